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
	"lifepanel/internal/app/scene"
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
	place := fmt.Sprint(d.power.Off, d.screens().Busy(), d.set.Locked)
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
	case *screen.Pan:
		place += fmt.Sprint(top.Control)
	case *screen.Editor:
		place += fmt.Sprint(top.Column, top.Row, top.Done)
	case *screen.Canvas:
		place += fmt.Sprint(top.Axis, top.Stamp != nil)
	}
	return place
}

func (d *desk) previewing() bool { return d.director.Interludes.Showing(scene.Preview) }

// gestureWithoutPreviews leaves slow work undone while a list is open, which the search has no time for.
func (d *desk) gestureWithoutPreviews(g input.Gesture) {
	d.ui.Gesture(g)
	if _, listing := d.screens().Top().(*screen.Menu); !listing {
		for ; len(d.jobs) > 0; d.jobs = d.jobs[1:] {
			d.jobs[0]()()
		}
	}
}

// effects makes a gesture and names what it did.
func (d *desk) effects(g input.Gesture) []string {
	before, run, saves := d.Status(), d.run(), len(d.drawn)
	if c, ok := d.screens().Top().(*screen.Canvas); ok {
		d.pen = *c
	}
	pen := d.pen
	d.gestureWithoutPreviews(g)
	d.director.Asides.Steer(true, true)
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
	note("step back", d.run() == run && after.Generation == before.Generation-1)
	note("undo", strings.HasPrefix(d.toast(), "Undo"))
	note("previous", strings.HasPrefix(d.toast(), "Previous"))
	note("keep a rule", strings.HasPrefix(d.toast(), "Kept"))
	note("pan across", before.Screen == "pan" && after.View.X != before.View.X && after.View.Zoom == before.View.Zoom)
	note("pan down", before.Screen == "pan" && after.View.Y != before.View.Y && after.View.Zoom == before.View.Zoom)
	note("zoom by hand", before.Screen == "pan" && after.View.Zoom != before.View.Zoom)
	note("follow", before.View.Manual && !after.View.Manual)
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
	file := parse(t, panel(8, 8)+"[life]\nworld = '12x12'\ncamera = 'fixed'\n")
	seed := boot(t, file, Memory{}, noon)
	soup := seed.FinalMemory().Run // which spares each of the many starts a search for one
	for len(seed.Records()) == 0 {
		seed.skim(time.Second, nil)
	}
	want := []string{
		"pause", "step", "off", "on", "clear", "restart", "random", "replay", "save", "play a drawing",
		"cursor across", "cursor down", "toggle", "stamp", "turn a stamp", "screen stats", "screen menu/info",
		"undo", "previous", "step back", "pan across", "pan down", "zoom by hand", "follow", "keep a rule",
		"screen time", "screen timer",
	}
	for _, key := range []settings.Key{
		settings.Speed, settings.Brightness, settings.Palette, settings.Edges, settings.Zoom,
		settings.Density, settings.MaxAge, settings.Autopilot, settings.World, settings.Lock, settings.PlaylistKey,
	} {
		want = append(want, "set "+string(key))
	}
	for _, p := range seed.director.Maker.Library.Entries() {
		want = append(want, "pattern "+p.Name)
	}
	for _, preset := range engine.Presets() {
		if preset.Fits(seed.set.Panel.Width, seed.set.Panel.Height) {
			want = append(want, "rule "+preset.Rule.String())
		}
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
					d := boot(t, file, Memory{Run: soup, Records: seed.director.Records.Records}, noon)
					d.putOff()
					d.player.Step() // so that there is a generation to go back to
					for _, earlier := range queue[0] {
						if c, ok := d.screens().Top().(*screen.Canvas); ok {
							d.pen = *c
						}
						d.gestureWithoutPreviews(earlier)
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
	for i := 0; d.set.Locked && i < 4; i++ {
		d.ui.Gesture(hold(back.Control))
	}
	const deepest = 4
	from := d.place()
	for range deepest {
		if d.screens().Busy() || d.power.Off {
			d.ui.Gesture(back)
		}
	}
	if d.screens().Busy() || d.Brightness() == 0 || d.set.Locked {
		d.t.Fatalf("from %q the owner is trapped at %q", from, d.place())
	}
}

func TestRandomUseNeverPanicsOrTraps(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 6))
	configs := []string{matrix, panel(8, 8), panel(1, 1), panel(17, 7), panel(5, 33), matrix + "[life]\ntour = true\nzoom = 2\n",
		matrix + "[life]\nworld = '40x40'\nzoom = 'auto'\n", panel(8, 8) + "[life]\nworld = 'auto'\nzoom = 0.5\ncamera = 'fixed'\n"}
	d := newDesk(t, matrix)
	// Slow work comes back at any later moment.
	var out []func() func()
	background := func(work func() func()) { out = append(out, work) }
	d.director.SetBackground(background)
	for i := range reference.Scale(300, 3_000, 20_000) {
		switch n := random.IntN(1000); {
		case n < 550:
			d.do(knobAlone[random.IntN(3)])
		case n < 600:
			d.do(hold(input.Knob))
		case n < 700:
			d.do(twist(random.IntN(41) - 20))
		case n < 710:
			d.ui.Step(int64(random.IntN(200) - 120))
		case n < 725:
			_ = []func() error{d.ui.Undo, d.ui.Previous}[random.IntN(2)]() // there may be nothing earlier
		case n < 730:
			d.do(input.Gesture{Kind: input.Turn, Control: input.Knob, Steps: 1, Pressed: true})
		case n < 740 && d.set.Locked:
			d.backOut(knobAlone)
		case n < 950:
			d.do(buttonsAlone[min(random.IntN(8), random.IntN(8))])
		case n < 960:
			d.ui.Paint(image.Pt(random.IntN(40)-4, random.IntN(40)-4), random.IntN(2) == 0)
		case n < 965:
			d.changes.SetConfig(parse(t, configs[random.IntN(len(configs))]))
		case n < 967:
			d = d.reboot(configs[random.IntN(len(configs))], d.FinalMemory())
			d.director.SetBackground(background)
			out = nil
		case n < 969:
			d.changes.Reset()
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
		for len(out) > 0 && random.IntN(3) > 0 {
			work := out[0]
			out = out[1:]
			work()()
		}
		d.publish()
		if len(out) > 5 { // one for each kind of job
			t.Fatalf("%d jobs are out at once", len(out))
		}
		if board := d.run().Board; max(board.Width(), board.Height()) > settings.MaxWorldSide || d.previewing() && !d.screens().Busy() {
			t.Fatalf("a %dx%d board on %+v, previewing: %v", board.Width(), board.Height(), d.set.Panel, d.previewing())
		}
		if saved := d.changes.layers.Saved(); i%20 == 0 {
			if warnings := settings.NewLayers(panels.Catalog, parse(t, saved.Config), nil, saved).Warnings(); warnings != nil {
				t.Fatalf("the controls asked for what the settings refuse: %v", warnings)
			}
		}
	}
}
