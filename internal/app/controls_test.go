package app

import (
	"slices"
	"testing"
	"time"

	"lifepanel/engine"
	"lifepanel/input"
	"lifepanel/internal/settings"
)

const endlessGlider = matrix + "[life]\npattern = 'glider'\nautopilot = false\n"

func TestPlayPauseAndStep(t *testing.T) {
	d := newDesk(t, endlessGlider)
	d.wait(time.Second)
	expect(t, "generation after a second", d.Status().Generation, 10)
	d.do(press(input.Play))
	expect(t, "toast", d.toast(), "Pause")
	d.wait(time.Minute)
	expect(t, "generation when paused", d.Status().Generation, 10)
	d.do(press(input.Play), press(input.Step), hold(input.Step), input.Gesture{Kind: input.Repeat, Control: input.Step})
	d.wait(time.Minute)
	expect(t, "generation after a held step", d.Status().Generation, 13)
	expect(t, "playing", d.Status().Playing, false)
}

func TestPausedOrDarkMakesNoFramesAndNeverWakes(t *testing.T) {
	for _, g := range []input.Gesture{press(input.Play), hold(input.Play)} {
		d := newDesk(t, panel(16, 16))
		d.wait(time.Second)
		d.do(g)
		d.wait(10 * time.Second)
		frames := d.Status().Frames
		expect(t, "wake", d.Wake(), time.Time{})
		d.wait(time.Hour)
		expect(t, "frames", d.Status().Frames, frames)
	}
}

func TestRuleButtonKeepsTheCellsAndGoesRound(t *testing.T) {
	d := newDesk(t, panel(16, 16))
	d.do(press(input.Step))
	cells := d.run().Board.Grid()
	d.do(press(input.Rule))
	expect(t, "toast", d.toast(), "Rule HighLife")
	expect(t, "same cells", d.run().Board.Grid().Equal(cells), true)
	expect(t, "generation", d.Status().Generation, 1)
	seen := map[string]bool{}
	round := slices.DeleteFunc(engine.Presets(), func(p engine.Preset) bool { return !p.Fits(16, 16) })
	for range round {
		seen[d.Status().Rule] = true
		d.do(press(input.Rule), press(input.Step))
	}
	expect(t, "rules seen", len(seen), len(round))
	expect(t, "rule after a round", d.Status().RuleName, "highlife")
}

func TestPatternBringsItsRuleAndLeavesTheOwners(t *testing.T) {
	d := newDesk(t, panel(64, 32)+"[life]\nrule = 'maze'\nedges = 'wall'\n")
	d.mustSet(settings.Pattern, "gosper-glider-gun")
	expect(t, "the gun's rule", d.Status().RuleName, "life")
	expect(t, "the gun's edges", d.Status().Edges, engine.Open)
	d.do(hold(input.Pattern))
	expect(t, "the soup's rule", d.Status().RuleName, "maze")
	expect(t, "the soup's edges", d.Status().Edges, engine.Wall)

	d.mustSet(settings.Pattern, "glider")
	d.mustSet(settings.Rule, "maze")
	expect(t, "a rule asked for afterwards", d.Status().RuleName, "maze")

	d = newDesk(t, panel(16, 16)+"[life]\nrule = 'highlife'\npattern = 'glider'\n")
	expect(t, "a rule written beside the pattern", d.Status().RuleName, "highlife")
}

func TestSpeedScaleIsEvenAndStopsAtItsEnds(t *testing.T) {
	d := newDesk(t, endlessGlider+"speed = 12\n")
	d.do(twist(1))
	expect(t, "one click up from 12", d.Status().Speed, 15)
	expect(t, "toast", d.toast(), "Speed 15/s")
	d.do(twist(-1000))
	expect(t, "slowest", d.Status().Speed, 0.1)
	for before := 0.1; before < 240; before = d.Status().Speed {
		d.do(twist(1))
		if ratio := d.Status().Speed / before; ratio < 1.3 || ratio > 1.6 {
			t.Fatalf("a click from %v multiplies by %v", before, ratio)
		}
	}
	d.do(twist(1))
	expect(t, "fastest", d.Status().Speed, 240)
}

func TestTurningTheKnobDoesNotStarveTheBoard(t *testing.T) {
	d := newDesk(t, endlessGlider+"speed = 1\n")
	for i := range 100 {
		d.do(twist(1 - 2*(i%2)))
		d.wait(100 * time.Millisecond)
	}
	expect(t, "generations in 10 s between 1 and 1.5 a second", d.Status().Generation, 12)
}

func TestZoomAndPanelChangeTheBoard(t *testing.T) {
	d := newDesk(t, panel(64, 32))
	d.mustSet(settings.Zoom, "4")
	expect(t, "size", [2]int{d.Status().Width, d.Status().Height}, [2]int{16, 8})
	d.mustSet(settings.Zoom, "1")
	d.load("20o!")
	d.mustSet(settings.Zoom, "4")
	expect(t, "cells of a drawing too wide for the zoom", d.Status().Population, 20)
	d.changes.SetConfig(parse(t, matrix))
	d.publish()
	expect(t, "frame width", d.shown.Rect.Dx(), 32)
	expect(t, "view width", d.Status().View.Width, 8)
}

func TestTheRuleButtonPassesOverRulesThatNeedMoreRoom(t *testing.T) {
	for config, want := range map[string]string{
		panel(32, 8):  "life",
		panel(32, 32): "cyclic",
		panel(32, 8) + "[life]\nworld = '64x64'\n": "cyclic",
	} {
		d := newDesk(t, config)
		d.mustSet(settings.Rule, "langtons-ant")
		d.do(press(input.Rule))
		expect(t, "the rule after the ant", d.Status().RuleName, want)
	}
	d := newDesk(t, panel(32, 8)+"[life]\nrule = 'bosco'\n")
	expect(t, "the owner's rule is in the menu", slices.Contains(d.director.Maker.Rules(), d.set.Life.Rule), true)
}
