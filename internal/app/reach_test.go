package app

import (
	"fmt"
	"image"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"lifepanel/engine"
	"lifepanel/input"
	"lifepanel/internal/render/screen"
	"lifepanel/internal/settings"
	"lifepanel/internal/testenv/reference"
)

var (
	knobAlone    = []input.Gesture{twist(1), twist(-1), press(input.Knob), hold(input.Knob)}
	buttonsAlone = []input.Gesture{
		press(input.Play), press(input.Step), press(input.Rule), press(input.Pattern),
		hold(input.Play), hold(input.Step), hold(input.Rule), hold(input.Pattern),
	}
)

// place names where the owner is: the open screens and the selection on each.
func (d *desk) place() string {
	place := fmt.Sprint(d.power.off)
	for _, m := range d.ui.modes {
		place += " " + m.name()
		switch m := m.(type) {
		case *list:
			place += fmt.Sprint(m.selected)
		case *editor:
			place += fmt.Sprint(m.at)
		case *canvas:
			place += fmt.Sprint(m.axis, m.stamp != nil)
		}
	}
	return place
}

// effects makes a gesture and names what it did.
func (d *desk) effects(g input.Gesture) []string {
	before, run, saves := d.Status(), d.run, len(d.drawn)
	var pen canvas
	if len(d.ui.modes) > 0 {
		if c, ok := d.ui.modes[0].(*canvas); ok {
			pen = *c
		}
	}
	d.Gesture(g)
	after := d.Status()
	effects := []string{"screen " + after.Screen}
	note := func(effect string, happened bool) {
		if happened {
			effects = append(effects, effect)
		}
	}
	for key, setting := range after.Settings {
		note("set "+key, setting.Value != before.Settings[key].Value)
	}
	note("pattern "+after.Pattern, d.parked == nil)
	note("rule "+after.Rule, d.parked == nil)
	note("pause", before.Playing && !after.Playing && after.Generation == before.Generation)
	note("step", d.run == run && after.Generation == before.Generation+1)
	note("off", before.On && !after.On)
	note("on", !before.On && after.On)
	note("clear", after.Population == 0)
	note("restart", d.run != run && d.run.start == run.start)
	note("random", d.parked == nil && d.run.origin == fromSoup && d.run.start != run.start && after.Rule == before.Rule)
	note("replay", d.run.origin == fromRecords)
	note("save", len(d.drawn) > saves)
	note("play a drawing", strings.HasPrefix(before.Screen, "draw") && after.Playing)
	if c, ok := d.screen().(*screen.Canvas); ok && !pen.opened.IsZero() {
		note("cursor across", c.Cursor.X != pen.cursor.X)
		note("cursor down", c.Cursor.Y != pen.cursor.Y)
		note("toggle", c.Stamp == nil && after.Population != before.Population && after.Population > 0)
		note("stamp", c.Stamp != nil && after.Population > before.Population)
		note("turn a stamp", before.Screen == "draw/tools" && c.Stamp != pen.stamp)
	}
	return effects
}

// TestEverythingIsReachable searches every place breadth first, with half of the controls at a time.
func TestEverythingIsReachable(t *testing.T) {
	if testing.Short() {
		t.Skip("the search takes a few seconds")
	}
	file := parse(t, panel(8, 8))
	seed := boot(t, file, Memory{}, noon)
	seed.until("a record", time.Hour, func() bool { return len(seed.Records()) > 0 })
	want := []string{
		"pause", "step", "off", "on", "clear", "restart", "random", "replay", "save", "play a drawing",
		"cursor across", "cursor down", "toggle", "stamp", "turn a stamp", "screen stats", "screen menu/info",
	}
	for _, key := range []settings.Key{
		settings.Speed, settings.Brightness, settings.Palette, settings.Edges, settings.Zoom,
		settings.Density, settings.MaxAge, settings.Autopilot, settings.Tour,
	} {
		want = append(want, "set "+string(key))
	}
	for _, p := range seed.fitting() {
		want = append(want, "pattern "+p.Name)
	}
	for _, preset := range engine.Presets() {
		want = append(want, "rule "+preset.Rule.String())
	}
	for i, part := range engine.Dials(engine.Life()) {
		want = append(want, "rule "+engine.WithDial(engine.Life(), i, 1-part.Value).String())
	}

	for name, gestures := range map[string][]input.Gesture{"knob": knobAlone, "buttons": buttonsAlone} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			reached, visited := map[string]bool{}, map[string]bool{}
			for queue := [][]input.Gesture{nil}; len(queue) > 0; queue = queue[1:] {
				for _, g := range gestures {
					d := boot(t, file, Memory{Records: seed.records}, noon)
					for _, earlier := range queue[0] {
						d.Gesture(earlier)
					}
					for _, effect := range d.effects(g) {
						reached[effect] = true
					}
					if place := d.place(); !visited[place] {
						visited[place] = true
						queue = append(queue, append(queue[0][:len(queue[0]):len(queue[0])], g))
						d.backOut(gestures)
					}
				}
			}
			for _, effect := range want {
				if !reached[effect] {
					t.Errorf("%q cannot be reached", effect)
				}
			}
			t.Logf("%d places, %d effects", len(visited), len(want))
		})
	}
}

// backOut checks that going back a few times leads to a lit board.
func (d *desk) backOut(gestures []input.Gesture) {
	d.t.Helper()
	back := hold(input.Knob)
	if gestures[0].Kind != input.Turn {
		back = press(input.Pattern)
	}
	const deepest = 4
	from := d.place()
	for range deepest {
		if len(d.ui.modes) > 0 || d.power.off {
			d.Gesture(back)
		}
	}
	if len(d.ui.modes) > 0 || d.Brightness() == 0 {
		d.t.Fatalf("from %q the owner is trapped at %q", from, d.place())
	}
}

func TestRandomUseNeverPanicsOrTraps(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 6))
	configs := []string{matrix, panel(8, 8), panel(1, 1), panel(17, 7), panel(5, 33), matrix + "[life]\ntour = true\nzoom = 2\n"}
	d := newDesk(t, matrix)
	for range reference.Scale(1_000, 10_000, 100_000) {
		switch n := random.IntN(1000); {
		case n < 550:
			d.do(knobAlone[random.IntN(3)])
		case n < 600:
			d.do(hold(input.Knob))
		case n < 700:
			d.do(twist(random.IntN(41) - 20))
		case n < 950:
			d.do(buttonsAlone[min(random.IntN(8), random.IntN(8))])
		case n < 960:
			d.Paint(image.Pt(random.IntN(40)-4, random.IntN(40)-4), random.IntN(2) == 0)
		case n < 965:
			d.SetConfig(parse(t, configs[random.IntN(len(configs))]))
		case n < 967:
			d = d.reboot(configs[random.IntN(len(configs))], d.FinalMemory())
		case n < 969:
			d.Reset()
		case n < 972:
			d.backOut([][]input.Gesture{knobAlone, buttonsAlone}[random.IntN(2)])
		case n < 974:
			d.Advance(d.now.Add(drawingPatience))
			expect(t, "screens left open", len(d.ui.modes), 0)
		default:
			for range 5 {
				d.pilot.Work()
				d.Advance(d.now.Add(time.Duration(random.IntN(2000)) * time.Millisecond))
			}
		}
		d.publish()
		if board := d.run.board; !d.fitsPanel(board.Width(), board.Height()) || d.parked != nil && len(d.ui.modes) == 0 {
			t.Fatalf("a %dx%d board on %+v, previewing: %v", board.Width(), board.Height(), d.set.Panel, d.parked != nil)
		}
		if strings.HasPrefix(d.toast(), "Refused") {
			t.Fatalf("the controls asked for what the settings refuse: %s", d.toast())
		}
	}
}
