package app

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"lifepanel/engine"
	"lifepanel/input"
	"lifepanel/internal/autopilot"
	"lifepanel/internal/library"
	"lifepanel/internal/render/screen"
	"lifepanel/internal/settings"
	"lifepanel/internal/testenv/reference"
)

// skim waits as the daemon does, but draws no frames.
func (d *desk) skim(duration time.Duration, each func(lasts time.Duration)) {
	for end := d.now().Add(duration); d.now().Before(end); {
		d.player.SetRunning(d.running(), d.screens().Covered())
		d.director.DirectSearch(d.running())
		for d.pilot.Work() > 0 {
			continue
		}
		wake := d.wakeWithoutFrames()
		if wake.IsZero() || wake.After(end) {
			wake = end
		}
		if each != nil {
			each(wake.Sub(d.now()))
		}
		d.Advance(wake)
	}
}

func TestEveryRuleOfTheRoundIsSeenAlive(t *testing.T) {
	sizes := [][2]int{{8, 8}, {32, 8}, {64, 32}}
	for _, size := range sizes[:reference.Scale(1, 2, 3)] {
		for _, speed := range []int{10, 60} {
			d := newDesk(t, panel(size[0], size[1])+fmt.Sprintf("[life]\nspeed = %d\n", speed))
			for range d.director.Maker.Rules() {
				d.ui.Gesture(press(input.Rule))
				d.run().Outlook = new(autopilot.Outlook) // spares the foresight, which 2.5 s do not need
				boards := map[string]bool{}
				for end := d.now().Add(2500 * time.Millisecond); d.now().Before(end); d.Advance(d.player.Wake()) {
					d.player.SetRunning(true, false)
					boards[fmt.Sprint(d.run().Board.Grid())] = true
				}
				if d.Status().Population == 0 || len(boards) < 3 {
					t.Errorf("%v at %d a second: %s showed %d boards and left %d cells", size, speed, d.Caption().Rule, len(boards), d.Status().Population)
				}
			}
		}
	}
}

func TestWhenANewRuleKeepsTheCells(t *testing.T) {
	const deadly = "B8/S8"
	for _, c := range []struct {
		what, rule string
		prepare    func(*desk)
		keeps      bool
	}{
		{"a lively soup", "highlife", func(*desk) {}, true},
		{"a doomed soup", deadly, func(*desk) {}, false},
		{"a soup that would be noise to the ants", "langtons-ant", func(d *desk) { d.mustSet(settings.Rule, "wireworld") }, false},
		{"a paused soup", deadly, func(d *desk) { d.do(press(input.Play)) }, true},
		{"a drawing", deadly, func(d *desk) { d.load("3o!") }, true},
		{"without the autopilot", deadly, func(d *desk) { d.mustSet(settings.Autopilot, "false") }, true},
	} {
		d := newDesk(t, panel(64, 32))
		c.prepare(d)
		cells := d.run().Board.Grid()
		d.mustSet(settings.Rule, c.rule)
		expect(t, c.what+" keeps its cells", d.run().Board.Grid().Equal(cells), c.keeps)
		expect(t, "rule", d.run().Board.Rule(), d.set.Life.Rule)
	}
}

func TestPatternWaitsForItsTitleThenPlaysSlowlyAndPauses(t *testing.T) {
	for _, config := range []string{panel(8, 8), matrix, panel(64, 32)} {
		d := newDesk(t, config+"[life]\nspeed = 60\n")
		d.mustSet(settings.Pattern, "gliders-make-a-block")
		script := d.run().Script
		bare := map[int64]time.Duration{}
		first := d.run()
		for d.run() == first && d.Status().Generation <= script.PauseAt {
			d.skim(50*time.Millisecond, func(lasts time.Duration) {
				if generation := d.run().Board.Generation(); d.toast() == "" {
					bare[generation] += lasts
				} else if generation > 0 {
					t.Fatalf("%q covers generation %d", d.toast(), generation)
				}
			})
		}
		if script.PauseAt < 2 || bare[0] < 800*time.Millisecond || bare[1] < 200*time.Millisecond || bare[script.PauseAt] < 2*time.Second {
			t.Errorf("%+v stood for %v", script, bare)
		}
		expect(t, "the owner's settings", fmt.Sprint(d.set.Life.Speed, d.set.Life.Zoom, d.Status().Playing), "60 1 true")
	}
}

func TestSmallPatternIsFramedUnlessTheOwnerSetTheZoom(t *testing.T) {
	for life, want := range map[string]float64{"": 4, "zoom = 1": 1} {
		d := newDesk(t, panel(64, 64)+"[life]\n"+life)
		d.mustSet(settings.Pattern, "blinker")
		expect(t, "zoom", d.Status().View.Zoom, want)
		expect(t, "board", d.Status().Width, 64)
	}
}

func TestAPressCutsStagingShort(t *testing.T) {
	d := newDesk(t, matrix+"[life]\nspeed = 7\n")
	d.mustSet(settings.Pattern, "gliders-make-a-block")
	d.do(twist(1))
	d.wait(time.Second)
	expect(t, "generation", d.Status().Generation, 10)
}

func TestPatternButtonVisitsWhatFitsWithSoupsBetween(t *testing.T) {
	d := newDesk(t, panel(8, 8))
	dir := d.useFolder(map[string]string{"[1].rle": "3o!", "'Snark'.rle": "3o!", "_random.rle": "3o!", "gone.rle": "3o!", "zebra.rle": "3o!"})
	if err := os.Remove(filepath.Join(dir, "gone.rle")); err != nil {
		t.Fatal(err)
	}
	var seen, want []string
	for _, e := range d.fitting() {
		want = append(want, e.Name)
	}
	d.do(press(input.Pattern))
	expect(t, "hint", d.screens().Overlay().(*screen.Toast).Hint.String(), "Hold: soup")
	for sinceSoup := 0; len(seen) < len(want); d.do(press(input.Pattern)) {
		name := d.set.Life.Pattern
		if sinceSoup++; name == settings.RandomPattern {
			sinceSoup = 0
			continue
		}
		if sinceSoup > 10 || d.Status().Pattern != name && name != "gone" {
			t.Fatalf("%s is on show for %s, %d presses after a soup", d.Status().Pattern, name, sinceSoup)
		}
		if saved := d.changes.layers.Saved(); d.reboot(panel(8, 8), Memory{Settings: saved}).set.Life.Pattern != name {
			t.Errorf("%s does not outlast a restart", name)
		}
		seen = append(seen, name)
	}
	if !slices.Equal(seen, want) {
		t.Errorf("saw %q, want %q", seen, want)
	}
}

func TestLongListShowsTheSelectedRow(t *testing.T) {
	d := newDesk(t, matrix)
	files := map[string]string{}
	for i := range 200 {
		files[fmt.Sprintf("p%03d.rle", i)] = "3o!"
	}
	d.useFolder(files)
	d.pick("Pattern", "file")
	for _, want := range []string{"p070", "p140", "p010"} {
		d.do(twist(70))
		menu := d.screens().Top().(*screen.Menu)
		expect(t, "row", menu.Items[menu.Selected].Label, want)
		expect(t, "preview", d.Status().Pattern, want)
	}
}

func TestUnaskedTextTakesATenthOfTheTimeAtMost(t *testing.T) {
	for _, config := range []string{panel(8, 8), matrix, panel(16, 16)} {
		for _, life := range []string{"", "speed = 60", "pattern = 'eater-eats-glider'", "pattern = 'die-hard'"} {
			d := newDesk(t, config+"[life]\n"+life)
			length := time.Duration(reference.Scale(2, 4, 20)) * time.Minute
			var text, owed time.Duration
			var last screen.Screen
			notices := 0
			d.skim(length, func(lasts time.Duration) {
				toast := d.screens().Overlay()
				if toast != nil {
					text += lasts
				}
				if toast != nil && toast != last {
					if notices++; strings.HasPrefix(d.toast(), "Found") { // which is paid for afterwards
						owed = d.player.Picture.ReadingTime(toast.(*screen.Toast))
					}
					if strings.HasPrefix(life, "pattern") && strings.HasPrefix(d.toast(), "Found") {
						t.Errorf("%s: %q", life, d.toast())
					}
				}
				last = toast
			})
			if text-owed > length/10 || notices == 0 || notices > 1 && strings.HasPrefix(life, "pattern") {
				t.Errorf("%q %q: %d notices took %v of %v", config, life, notices, text, length)
			}
		}
	}
}

func TestSoupAfterClearPlays(t *testing.T) {
	d := newDesk(t, matrix)
	d.pick("Clear")
	d.do(hold(input.Pattern))
	expect(t, "playing after Clear", d.Status().Playing, true)
	d.pick("Clear")
	d.do(press(input.Pattern))
	expect(t, "a pattern too", d.Status().Playing, true)
	d.do(press(input.Play), hold(input.Pattern))
	expect(t, "playing after the owner's own pause", d.Status().Playing, false)
}

func pressedTwist(steps int) input.Gesture {
	g := twist(steps)
	g.Pressed = true
	return g
}

func TestBrightnessTakesOneGesture(t *testing.T) {
	d := newDesk(t, matrix)
	d.do(pressedTwist(1))
	expect(t, "brightness and speed", fmt.Sprint(d.Brightness(), d.set.Life.Speed), "50 10")
}

func TestDrawingAndSavingAGliderTakesUnderTwentyClicks(t *testing.T) {
	d := newDesk(t, matrix)
	push, tools, right, left, down := press(input.Knob), hold(input.Knob), twist(1), twist(-1), pressedTwist(1)
	d.do(push, right, right, push, tools, right, push)
	d.do(push, right, down, push, down, push, left, push, left, push)
	d.do(tools, push)
	expect(t, "gestures", d.Status().Gestures, 19)
	if len(d.drawn) != 1 || !d.drawn[0].Cells.Equal(library.Builtin().Lookup("glider").Ready().Cells) {
		t.Errorf("saved %v", d.drawn)
	}
}

func TestEveryMenuRowHasAnIconOfItsOwn(t *testing.T) {
	for _, path := range [][]string{nil, {"Board"}, {"Look"}, {"Settings"}, {"About"}} {
		d := newDesk(t, panel(8, 8)+variety)
		d.do(press(input.Knob))
		if path != nil {
			d.pick(path...)
		}
		icons := map[screen.Icon]bool{screen.NoIcon: true}
		for _, row := range d.screens().Top().(*screen.Menu).Items {
			expect(t, row.Label+"'s icon is taken", icons[row.Icon], false)
			icons[row.Icon] = true
		}
	}
}

func TestLock(t *testing.T) {
	for _, control := range []input.Control{input.Knob, input.Play, input.Step} {
		d := newDesk(t, matrix)
		d.pick("Lock")
		d = d.reboot(matrix, d.FinalMemory())
		before := d.Caption()
		d.do(slices.Concat(knobAlone, buttonsAlone, []input.Gesture{hold(control), hold(control), twist(1), hold(control)})...)
		d.ui.Paint(image.Pt(1, 1), false)
		d.ui.Key(d.ui.Clear)
		expect(t, "under curious hands", d.Caption(), before)
		d.wait(6 * time.Second)
		d.do(hold(control), hold(control))
		expect(t, "after two holds", d.Status().Locked, true)
		d.do(hold(control))
		expect(t, "locked, on and playing", fmt.Sprint(d.Status().Locked, d.Status().On, d.Status().Playing), "false true true")
	}
}

func TestEditedRulesAreKeptByName(t *testing.T) {
	const config = matrix + "[rules]\nslow-fire = 'B3/S2378'\n"
	d := newDesk(t, config)
	for _, clicks := range []int{0, 1} {
		d.mustSet(settings.Rule, "life")
		d.do(hold(input.Rule), twist(clicks), press(input.Knob), twist(-1-clicks), press(input.Knob))
		expect(t, "toast", d.toast(), fmt.Sprint("Kept as mine-", 1+clicks))
	}
	d.changes.Reset()
	d = d.reboot(config, d.FinalMemory())
	var round []string
	for range d.director.Maker.Rules() {
		d.do(press(input.Rule))
		round = append(round, d.Status().RuleName)
	}
	expect(t, "the end of the round", fmt.Sprint(round[len(round)-4:]), "[mine-1 mine-2 slow-fire life]")
	d.mustSet(settings.Rule, "Mine 2")
	expect(t, "by name", d.run().Board.Rule(), engine.WithDial(engine.Life(), 1, 1))
	d.changes.Reset("rules.mine-2")
	expect(t, "forgotten", len(d.set.Rules), 2)
}
