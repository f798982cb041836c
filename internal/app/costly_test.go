package app

import (
	"image"
	"testing"
	"time"

	"lifepanel/engine"
	"lifepanel/input"
	"lifepanel/internal/settings"
)

// costlyRule counts a wide circle, which is too much work for the loop even on a small board.
const costlyRule = "R120,C0,M1,S1..11000,B1..9000,NC"

// costlyDesk plays a drawing under that rule, and puts all slow work off.
func costlyDesk(t *testing.T) *desk {
	d := newDesk(t, panel(64, 64))
	d.load("bo$2bo$3o!")
	d.mustSet(settings.Rule, costlyRule)
	d.pilot.Stand(true)
	d.putOff()
	d.player.CutShort()
	d.publish()
	return d
}

// pass lets time go by with no slow work done.
func (d *desk) pass(duration time.Duration) {
	d.Advance(d.now().Add(duration))
	d.publish()
}

// work does the slow work that is waiting, but none that follows from it.
func (d *desk) work() {
	jobs := d.jobs
	d.jobs = nil
	for _, job := range jobs {
		job()()
		d.publish()
	}
}

func (d *desk) expectBoard(what string, want *engine.Board) {
	d.t.Helper()
	if got := d.run().Board; !got.Equal(want) || got.Generation() != want.Generation() {
		d.t.Fatalf("%s: generation %d has %d cells, want %d with %d", what, got.Generation(), got.Population(), want.Generation(), want.Population())
	}
}

func TestCostlyGenerationsAreMadeOffTheLoop(t *testing.T) {
	d := costlyDesk(t)
	want := d.run().Board.Clone()
	for range 3 {
		d.pass(time.Second)
		d.expectBoard("before the work is done", want)
		expect(t, "the player's wake meanwhile", d.player.Wake(), time.Time{})
		expect(t, "jobs", len(d.jobs), 1)
		d.work()
		expect(t, "the player wants waking", d.player.Wake().IsZero(), false)
		d.pass(0)
		want.Step()
		d.expectBoard("after it", want)
	}
	d.work()
	d.pass(time.Millisecond)
	d.expectBoard("before the next is due", want)
}

func TestCostlyGenerationIsDroppedWhenTheBoardChanges(t *testing.T) {
	for name, change := range map[string]func(*desk){
		"stroke":  func(d *desk) { d.ui.Paint(image.Pt(1, 1), false) },
		"edges":   func(d *desk) { d.mustSet(settings.Edges, "klein-bottle") },
		"rule":    func(d *desk) { d.mustSet(settings.Rule, "highlife") },
		"back":    func(d *desk) { d.ui.Step(-1); d.work() },
		"restart": func(d *desk) { d.director.Restart() },
	} {
		for _, done := range []bool{false, true} {
			d := costlyDesk(t)
			d.work()
			d.do(press(input.Step))
			expect(t, "the generation, straight after a step", d.Status().Generation, 1)
			if done {
				d.work()
			}
			change(d)
			want := d.run().Board.Clone()
			d.do(press(input.Step))
			for len(d.jobs) > 0 {
				d.work()
			}
			want.Step()
			d.expectBoard(name, want)
		}
	}
}
