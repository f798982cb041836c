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
	"lifepanel/internal/app/state"
	"lifepanel/internal/app/ui"
	"lifepanel/internal/hardware/panels"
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
	place := fmt.Sprint(d.power.Off, d.screens().Busy())
	if !d.screens().Busy() {
		return place
	}
	place += d.screens().Name()
	switch top := d.screens().Top().(type) {
	case *screen.Menu:
		place += fmt.Sprint(top.Selected)
		if top.Title == "Tools" {
			place += fmt.Sprint(top.Items)
		}
	case *screen.Editor:
		place += fmt.Sprint(top.Column, top.Row, top.Done)
	case *screen.Canvas:
		place += fmt.Sprint(top.Axis, top.Stamp != nil)
	}
	return place
}

func (d *desk) previewing() bool { return d.run() != d.director.Owners() }

// effects makes a gesture and names what it did.
func (d *desk) effects(g input.Gesture) []string {
	before, run, saves := d.Status(), d.run(), len(d.drawn)
	if c, ok := d.screens().Top().(*screen.Canvas); ok {
		d.pen = *c
	}
	pen := d.pen
	d.ui.Gesture(g)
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
	note("pattern "+after.Pattern, !d.previewing())
	note("rule "+after.Rule, !d.previewing())
	note("pause", before.Playing && !after.Playing && after.Generation == before.Generation)
	note("step", d.run() == run && after.Generation == before.Generation+1)
	note("off", before.On && !after.On)
	note("on", !before.On && after.On)
	note("clear", after.Population == 0)
	note("restart", d.run() != run && d.run().Start == run.Start)
	note("random", !d.previewing() && d.origin() == state.FromSoup && d.run().Start != run.Start && after.Rule == before.Rule)
	note("replay", d.origin() == state.FromRecords)
	note("save", len(d.drawn) > saves)
	note("play a drawing", strings.HasPrefix(before.Screen, "draw") && after.Playing)
	if c, ok := d.screens().Overlay().(*screen.Canvas); ok && !pen.Opened.IsZero() {
		note("cursor across", c.Cursor.X != pen.Cursor.X)
		note("cursor down", c.Cursor.Y != pen.Cursor.Y)
		note("toggle", c.Stamp == nil && after.Population != before.Population && after.Population > 0)
		note("stamp", c.Stamp != nil && after.Population > before.Population)
		note("turn a stamp", before.Screen == "draw/tools" && c.Stamp != pen.Stamp)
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
	for _, p := range seed.director.Maker.Fitting() {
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
					d := boot(t, file, Memory{Records: seed.director.Records.Records}, noon)
					for _, earlier := range queue[0] {
						if c, ok := d.screens().Top().(*screen.Canvas); ok {
							d.pen = *c
						}
						d.ui.Gesture(earlier)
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
		if d.screens().Busy() || d.power.Off {
			d.ui.Gesture(back)
		}
	}
	if d.screens().Busy() || d.Brightness() == 0 {
		d.t.Fatalf("from %q the owner is trapped at %q", from, d.place())
	}
}

func TestRandomUseNeverPanicsOrTraps(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 6))
	configs := []string{matrix, panel(8, 8), panel(1, 1), panel(17, 7), panel(5, 33), matrix + "[life]\ntour = true\nzoom = 2\n"}
	d := newDesk(t, matrix)
	for i := range reference.Scale(1_000, 10_000, 100_000) {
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
			d.ui.Paint(image.Pt(random.IntN(40)-4, random.IntN(40)-4), random.IntN(2) == 0)
		case n < 965:
			d.SetConfig(parse(t, configs[random.IntN(len(configs))]))
		case n < 967:
			d = d.reboot(configs[random.IntN(len(configs))], d.FinalMemory())
		case n < 969:
			d.Reset()
		case n < 972:
			d.backOut([][]input.Gesture{knobAlone, buttonsAlone}[random.IntN(2)])
		case n < 974:
			d.Advance(d.now().Add(ui.DrawingTimeout))
			expect(t, "screens left open", d.screens().Busy(), false)
		default:
			for range 5 {
				d.pilot.Work()
				d.Advance(d.now().Add(time.Duration(random.IntN(2000)) * time.Millisecond))
			}
		}
		d.publish()
		if board := d.run().Board; !d.director.Maker.FitsPanel(board.Width(), board.Height()) || d.previewing() && !d.screens().Busy() {
			t.Fatalf("a %dx%d board on %+v, previewing: %v", board.Width(), board.Height(), d.set.Panel, d.previewing())
		}
		if saved := d.layers.Saved(); i%20 == 0 {
			if warnings := settings.NewLayers(panels.Catalog, parse(t, saved.Config), nil, saved).Warnings(); warnings != nil {
				t.Fatalf("the controls asked for what the settings refuse: %v", warnings)
			}
		}
	}
}
