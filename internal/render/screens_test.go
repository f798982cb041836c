package render

import (
	"bytes"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/render/pixel"
	"lifepanel/internal/render/screen"
	"lifepanel/internal/render/viewport"
	"lifepanel/internal/testenv/reference"
)

// sample is a screen, and the time after its appearance at which its golden frame is taken.
type sample struct {
	name   string
	screen screen.Screen
	after  time.Duration
}

func switches(title string, width, n int, on ...int) screen.Column {
	column := screen.Column{Title: title}
	for i := range n {
		entry := screen.Entry{Text: screen.Text{Label: strconv.Itoa(i), Value: "off"}, Gauge: screen.Gauge{Max: 1}}
		if width > 0 {
			entry.Label = strconv.FormatInt(int64(1<<width+n-1-i), 2)[1:]
		}
		if slices.Contains(on, i) {
			entry.Value, entry.Gauge.Value = "on", 1
		}
		column.Entries = append(column.Entries, entry)
	}
	return column
}

func choices(title string, most int, values ...string) screen.Column {
	column := screen.Column{Title: title}
	for i, value := range values {
		label := []string{"xA", "xB", "AB", "BA", "AC", "CA"}[i]
		column.Entries = append(column.Entries, screen.Entry{Text: screen.Text{Label: label, Value: value}, Gauge: screen.Gauge{Value: i % most, Max: most}})
	}
	return column
}

// hintOf pairs up controls and their actions.
func hintOf(words ...string) (h screen.Hint) {
	for pair := range slices.Chunk(words, 2) {
		h = append(h, screen.Phrase{Control: pair[0], Action: pair[1]})
	}
	return h
}

func itemsOf(texts ...screen.Text) (items []screen.Item) {
	for _, text := range texts {
		items = append(items, screen.Item{Text: text})
	}
	return items
}

// samples returns every kind of screen, as it appears at the given time.
func samples(at time.Time) []sample {
	hint := hintOf("Turn", "move", "Push", "choose", "Hold", "back")
	speed := screen.Text{Label: "Speed", Value: "10/s", Short: "10"}
	items := []screen.Text{
		{Label: "Pattern", Value: "Gosper glider gun"}, {Label: "Rule", Value: "Life"}, speed,
		{Label: "Brightness", Value: "40%", Short: "40"}, {Label: "Palette", Value: "Age"}, {Label: "Edges", Value: "Wrap"},
		{Label: "Zoom", Value: "1"}, {Label: "Random"}, {Label: "Clear"}, {Label: "Draw"}, {Label: "Info"},
	}
	rows := itemsOf(items...)
	for i, icon := range []screen.Icon{
		screen.PatternIcon, screen.RuleIcon, screen.SpeedIcon, screen.BrightnessIcon, screen.PaletteIcon, screen.EdgesIcon,
		screen.ZoomIcon, screen.RandomIcon, screen.ClearIcon, screen.DrawIcon, screen.InfoIcon,
	} {
		rows[i].Icon = icon
	}
	history := make([]int, 100)
	for i := range history {
		history[i] = 400 - 2*i + max(i%37, 37-i%37)*5 + i*i%13
	}
	glider, _ := engine.NewGrid(3, 3)
	for _, p := range []image.Point{{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}} {
		glider.Set(p.X, p.Y, 1)
	}
	life := []screen.Column{switches("S", 0, 9, 2, 3), switches("B", 0, 9, 3, 6)}
	genetic := []screen.Column{choices("child", 3, "none", "A", "B", "none", "A", "B"), choices("chance", 20, "0%", "25%", "80%", "80%", "100%", "70%")}
	stats := &screen.Stats{Generation: 1034, Population: 87, History: history, Hint: hintOf("Push", "close"), Since: at}
	found := &screen.Toast{Text: screen.Text{Label: "Found", Value: "Beacon"}, Icon: screen.StarIcon, Mark: image.Rect(3, 2, 7, 6), Since: at}
	preview := &screen.Menu{Title: "Oscillator", Items: itemsOf([]screen.Text{{Label: "Toad"}, {Label: "Pulsar"}, {Label: "Clock"}}...), Selected: 1, Preview: true, Hint: hint, Since: at}
	menu := &screen.Menu{Title: "Menu", Items: rows, Selected: 2, Hint: hint, Since: at}
	return []sample{
		{"board", nil, 0},
		{"pause", &screen.Toast{Text: screen.Text{Label: "Pause"}, Icon: screen.PauseIcon, Since: at}, 0},
		{"step", &screen.Toast{Text: screen.Text{Label: "Gen", Value: "12"}, Icon: screen.StepIcon, Since: at}, 0},
		{"random", &screen.Toast{Text: screen.Text{Label: "Pattern", Value: "Random"}, Icon: screen.RandomIcon, Since: at}, 0},
		{"speed", &screen.Toast{Text: speed, Gauge: screen.Gauge{Value: 12, Max: 20}, Since: at}, 0},
		{"rule", &screen.Toast{Text: screen.Text{Label: "Rule", Value: "HighLife"}, Since: at}, 0},
		{"pattern", &screen.Toast{Text: items[0], Since: at}, 0},
		{"hinted", &screen.Toast{Text: screen.Text{Label: "Pattern", Value: "Glider"}, Hint: hintOf("Hold", "new soup"), Since: at}, 0},
		{"notice", &screen.Toast{Text: screen.Text{Label: "Period 2", Value: "gen 1034", Short: "Period 2 gen 1034"}, Notice: true, Since: at}, 0},
		{"warning", &screen.Toast{Text: screen.Text{Label: "Config", Value: "Error in config", Short: "Error"}, Icon: screen.WarningIcon, Since: at}, 0},
		{"mark", found, 4 * time.Second},
		{"stats", stats, 0},
		{"stats later", stats, 5 * time.Second},
		{"menu", menu, 0},
		{"menu later", menu, time.Second},
		{"menu idle", menu, 3800 * time.Millisecond},
		{"menu end", &screen.Menu{Title: "Menu", Items: rows, Selected: 9, Hint: hint, Since: at}, 0},
		{"preview", preview, 0},
		{"adjust", &screen.Adjust{Text: items[3], Gauge: screen.Gauge{Value: 4, Max: 10}, Hint: hintOf("Turn", "change", "Push", "done"), Since: at}, 0},
		{"canvas hint", &screen.Canvas{Cursor: image.Pt(4, 3), Hint: hintOf("Turn", "move", "Push", "mark", "Hold", "tools"), Opened: at, Since: at}, 0},
		{"canvas", &screen.Canvas{Cursor: image.Pt(4, 3), Since: at}, 0},
		{"stamp", &screen.Canvas{Cursor: image.Pt(4, 3), Axis: screen.Down, Stamp: glider, Since: at}, 0},
		{"editor on", &screen.Editor{Rule: "B36/S23", Columns: life, Row: 3, Hint: hint, Since: at}, 0},
		{"editor off", &screen.Editor{Rule: "B36/S23", Columns: life, Column: 1, Row: 5, Hint: hint, Since: at}, 0},
		{"editor done", &screen.Editor{Rule: "B36/S23", Columns: life, Done: true, Hint: hint, Since: at}, 0},
		{"editor bits", &screen.Editor{Rule: "W30", Columns: []screen.Column{switches("bits", 3, 8, 3, 4, 5, 6)}, Row: 3, Hint: hint, Since: at}, 0},
		{"editor layers", &screen.Editor{Rule: "two-layer/B5/S4-7", Columns: []screen.Column{switches("S", 0, 18, 4, 5, 6, 7), switches("B", 0, 18, 5)}, Row: 4, Hint: hint, Since: at}, 0},
		{"editor genetic", &screen.Editor{Rule: "genetic/xB-A25/AB-B80", Columns: genetic, Column: 1, Row: 2, Hint: hint, Since: at}, 0},
		{"pan", &screen.Pan{Since: at}, 0},
	}
}

// awkward returns screens that a careless caller might send.
func awkward(at time.Time) []sample {
	long := screen.Text{Label: strings.Repeat("Wide ", 40), Value: "\x1b[2J生\xff" + strings.Repeat("M", 300)}
	huge, _ := engine.NewGrid(500, 300)
	huge.Set(499, 299, 1)
	var all []sample
	for _, s := range []screen.Screen{
		&screen.Toast{}, &screen.Stats{}, &screen.Menu{}, &screen.Adjust{}, &screen.Canvas{}, &screen.Editor{}, &screen.Pan{Control: screen.PanZoom}, &screen.Pan{Control: screen.PanDown},
		&screen.Toast{Text: long, Icon: "no such", Gauge: screen.Gauge{Value: math.MaxInt32, Max: math.MaxInt32}, Since: at.Add(time.Hour)},
		&screen.Toast{Text: long, Mark: image.Rect(-900, 5, 900, 7000), Gauge: screen.Gauge{Value: -1, Max: 1}},
		&screen.Stats{Generation: math.MaxInt64, Population: 1 << 24, History: []int{0, 1 << 24, 0}, Hint: hintOf("", long.Label)},
		&screen.Stats{History: []int{0, 0}, Since: at},
		&screen.Menu{Items: []screen.Item{{Text: long, Icon: "no such"}}, Selected: 9, Title: long.Value, Since: at},
		&screen.Menu{Items: make([]screen.Item, 1000), Selected: -1, Preview: true, Since: at},
		&screen.Adjust{Text: long, Hint: hintOf("", ""), Since: at},
		&screen.Canvas{Cursor: image.Pt(-5, 9000), Stamp: huge, Hint: hintOf(long.Value, ""), Opened: at, Since: at},
		&screen.Editor{Columns: make([]screen.Column, 3), Column: 7, Row: -3, Since: at},
		&screen.Editor{Columns: []screen.Column{switches("", 0, 5), switches("bits", 5, 32, 31)}, Column: 1, Row: 31, Since: at},
		&screen.Editor{Columns: []screen.Column{switches("", 0, 5)}, Row: 99, Since: at},
	} {
		all = append(all, sample{screen: s})
	}
	return all
}

func TestAnyScreenOnAnyPanel(t *testing.T) {
	sides := []int{1, 14, 30, 5, 8, 48, 2, 3, 6, 7, 13, 16, 29, 33, 47, 65}[:reference.Scale(3, 6, 16)]
	var sizes []image.Point
	for _, width := range sides {
		for _, height := range sides {
			sizes = append(sizes, image.Pt(width, height))
		}
	}
	if !testing.Short() {
		sizes = append(sizes, image.Pt(384, 192), image.Pt(8, 128), image.Pt(131, 99))
	}
	screens := slices.Concat(samples(epoch), awkward(epoch))
	for i, size := range sizes {
		view := viewport.View{Corner: image.Pt(i, -i), Zoom: viewport.Quarter + viewport.Zoom(i%5), Tile: i%3 == 0}
		fits := view.Zoom.Window(size)
		// Every other board is of the wrong size for its panel.
		b := newBoard(t, fits.X+i%2*7, max(fits.Y-i%2*3, 1), []string{"life", "quadlife"}[i/2%2], 30)
		for _, mono := range []bool{false, true} {
			s, boardless := newShow(panel{size.X, size.Y, mono}, usual, b), New(size.X, size.Y, mono)
			s.SetView(view, Pan)
			for j, sample := range screens {
				s.now = epoch.Add(time.Duration((i+j)%4) * 1700 * time.Millisecond)
				boardless.Frame(s.now, sample.screen)
				img, next := s.Frame(s.now, sample.screen)
				if img.Rect.Size() != size || !next.IsZero() && next.Sub(s.now) < time.Second/60 || s.ReadingTime(sample.screen) < 0 {
					t.Fatalf("screen %d at %v: size %v, next frame after %v", j, size, img.Rect, next.Sub(s.now))
				}
			}
		}
	}
}

// A frame drawn before the one that Frame announced must be the same as the last.
func TestNextMissesNoChange(t *testing.T) {
	panels, span := []panel{{8, 8, true}}, 4*time.Second
	if !testing.Short() {
		panels, span = []panel{{8, 8, true}, {16, 16, false}, {40, 30, false}}, 12*time.Second
	}
	for _, p := range panels {
		s := newShow(p, usual, newBoard(t, p.width, p.height, "life", 30))
		var last []byte
		for _, sample := range samples(epoch) {
			for now := epoch; now.Sub(epoch) < span; {
				img, next := s.Frame(now, sample.screen)
				last = append(last[:0], img.Pix...)
				if next.IsZero() {
					next = now.Add(time.Hour)
				}
				// Changes within a frame's time of each other are drawn together.
				if early := next.Add(-time.Millisecond); next.Sub(now) > frameTime {
					if img, _ = s.Frame(early, sample.screen); !bytes.Equal(img.Pix, last) {
						t.Fatalf("%v, %s: the frame of %v changed before %v", p, sample.name, now.Sub(epoch), next.Sub(epoch))
					}
				}
				now = next
			}
		}
	}
}

func TestTextThatFitsIsStill(t *testing.T) {
	for _, p := range designed {
		s := newShow(p, usual, newBoard(t, p.width, p.height, "life", 30))
		toast := &screen.Toast{Text: screen.Text{Label: "Age", Value: "10 gens", Short: "10"}, Since: s.now}
		if took := s.rest(t, toast); took != 0 || s.ReadingTime(toast) != lineTime {
			t.Errorf("%v: moves for %v, and takes %v to read", p, took, s.ReadingTime(toast))
		}
	}
}

func TestScrollingShowsAllTextWithinReadingTime(t *testing.T) {
	for _, p := range designed {
		s := newShow(p, usual, newBoard(t, p.width, p.height, "life", 0))
		// Two toasts that differ only in their last glyph must come to look different.
		a := &screen.Toast{Text: screen.Text{Label: "Rule", Value: "B1357/S1357/C12345678E"}, Since: epoch}
		b := &screen.Toast{Text: screen.Text{Label: "Rule", Value: "B1357/S1357/C12345678F"}, Since: epoch}
		differ := func(after time.Duration) bool {
			s.now = epoch.Add(after)
			return !bytes.Equal(bytes.Clone(s.frame(a).Pix), s.frame(b).Pix)
		}
		if reading := s.ReadingTime(a); differ(0) || !differ(reading-headStart) {
			t.Errorf("%v: the end of the text is not in view shortly before %v", p, reading)
		}
	}
}

func TestEveryScreenShowsItsHint(t *testing.T) {
	kinds := func(h screen.Hint) []screen.Screen {
		items := []screen.Text{{Label: "Brightness", Value: "40%"}}
		return []screen.Screen{
			&screen.Stats{Hint: h, Since: epoch},
			&screen.Menu{Items: itemsOf(items...), Hint: h, Since: epoch},
			&screen.Menu{Items: itemsOf(items...), Preview: true, Hint: h, Since: epoch},
			&screen.Adjust{Text: items[0], Hint: h, Since: epoch},
			&screen.Toast{Text: items[0], Hint: h, Since: epoch},
			&screen.Pan{Hint: h, Opened: epoch, Since: epoch},
			&screen.Canvas{Hint: h, Opened: epoch, Since: epoch},
			&screen.Editor{Columns: []screen.Column{switches("S", 0, 9)}, Hint: h, Since: epoch},
		}
	}
	for _, p := range designed {
		s := newShow(p, usual, newBoard(t, p.width, p.height, "life", 0))
		others := kinds(hintOf("Turn", "move", "Hold", "F"))
		for i, one := range kinds(hintOf("Turn", "move", "Hold", "E")) {
			seen := false
			for s.now = epoch; !seen && s.now.Sub(epoch) < 15*time.Second; s.now = s.now.Add(300 * time.Millisecond) {
				seen = !bytes.Equal(bytes.Clone(s.frame(one).Pix), s.frame(others[i]).Pix)
			}
			if !seen {
				t.Errorf("%v: %T never shows the end of its hint", p, one)
			}
		}
	}
}

// Whatever the owner moves or toggles must show in the very next frame.
func TestEveryChangeShowsAtOnce(t *testing.T) {
	var screens []screen.Screen
	items := []screen.Text{{Label: "Rule"}, {Label: "Speed"}, {Label: "Zoom"}}
	for i := range 3 {
		screens = append(screens,
			&screen.Menu{Items: itemsOf(items...), Selected: i, Since: epoch},
			&screen.Canvas{Cursor: image.Pt(2+i, 3), Since: epoch},
			&screen.Editor{Columns: []screen.Column{switches("S", 0, 9), switches("B", 0, 9)}, Column: i / 2, Row: i % 2, Since: epoch},
			&screen.Editor{Columns: []screen.Column{switches("S", 0, 9, i), switches("B", 0, 9)}, Row: i, Since: epoch},
			&screen.Editor{Columns: []screen.Column{choices("chance", 20, strconv.Itoa(70+10*i)+"%")}, Since: epoch},
			&screen.Editor{Columns: []screen.Column{switches("bits", 5, 32)}, Row: 15 + i, Since: epoch},
			&screen.Editor{Columns: []screen.Column{switches("bits", 5, 32, 15+i)}, Row: 15 + i, Since: epoch},
		)
	}
	screens = append(screens, nil, &screen.Canvas{Cursor: image.Pt(2, 3), Axis: screen.Down, Since: epoch})
	for _, p := range designed {
		seen := map[string]int{}
		for i, one := range screens {
			frame := string(newShow(p, usual, newBoard(t, p.width, p.height, "life", 0)).frame(one).Pix)
			if j, ok := seen[frame]; ok {
				t.Errorf("%v: screens %d and %d (%T) look the same", p, j, i, one)
			}
			seen[frame] = i
		}
	}
}

func TestMonoFramesAreBlackAndWhite(t *testing.T) {
	for _, p := range designed {
		s := newShow(panel{p.width, p.height, true}, usual, newBoard(t, p.width, p.height, "virus", 30))
		for _, sample := range samples(epoch) {
			s.now = epoch.Add(sample.after)
			s.frame(sample.screen)
			if i := slices.IndexFunc(s.pixels, func(c pixel.Color) bool { return c != pixel.Black && c != pixel.White }); i >= 0 {
				t.Fatalf("%v, %s: LED %d is %x", p, sample.name, i, s.pixels[i])
			}
		}
	}
}

// On a panel of twice the size, text takes the slow path that draws dot by dot.
func TestLargePanelsEnlargeScreens(t *testing.T) {
	b := newBoard(t, 64, 48, "life", 20)
	one, two := newShow(panel{64, 48, false}, usual, b), newShow(panel{128, 96, false}, usual, b)
	two.zoomTo(2)
	for _, sample := range samples(epoch) {
		one.frame(sample.screen)
		two.frame(sample.screen)
		for i, c := range two.pixels {
			if x, y := i%128, i/128; c != one.pixels[y/2*64+x/2] {
				t.Fatalf("%s: LED (%d, %d) differs", sample.name, x, y)
			}
		}
	}
}
