//go:build rig

package rig

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"lifepanel/internal/testenv/reference"
	"lifepanel/rig/guest"
)

// desk is a MAX7219 display with all its controls, run by an ordinary user.
type desk struct {
	matrix
	start cells // the board at generation 0
}

// In the decoded SPI bytes a glider moves and each button does its work. No click of the knob is
// lost, and a restart comes back the same.
func TestMAX7219OnPi3(t *testing.T) {
	t.Parallel()
	g := guest.Borrow(t, guest.Pi3)
	// Raspberry Pi OS gives the header's chip a second name, on which periph stumbles.
	g.Run("ln -s gpiochip0 /dev/gpiochip4")
	g.Start(guest.Pi, matrixConfig(0))
	d := &desk{matrix: newMatrix()}
	runSteps(t, g, []step{
		{"a glider moves", d.gliderMoves},
		{"play pauses", d.playPauses},
		{"step advances one generation", d.stepAdvances},
		{"rule changes on the same cells", d.ruleChanges},
		{"pattern changes", d.patternChanges},
		{"every click of a fast spin arrives", d.clicksArrive},
		{"a restart comes back the same", d.restarts},
	})
}

// On ARMv6 too, a glider moves and play pauses it.
func TestMAX7219OnPiZero(t *testing.T) {
	t.Parallel()
	g := guest.Borrow(t, guest.PiZero)
	g.Start(guest.Pi, matrixConfig(0))
	d := &desk{matrix: newMatrix()}
	runSteps(t, g, []step{
		{"a glider moves", d.gliderMoves},
		{"play pauses", d.playPauses},
	})
}

func (d *desk) gliderMoves(t *testing.T, g *guest.Guest) {
	d.start = load(g, glider...)
	const lap = 128 // generations in which a glider comes round a 32x8 torus
	track := []cells{d.start}
	for len(track) < lap {
		track = append(track, track[len(track)-1].after(1))
	}
	places := map[int]bool{}
	g.Await(func() error {
		picture := d.look(t, g)
		if at := slices.IndexFunc(track, func(c cells) bool { return slices.Equal(c, picture) }); at >= 0 {
			places[at/4] = true
		}
		if len(places) < 3 {
			return fmt.Errorf("the glider has been seen in %d places; the matrix shows\n%v", len(places), picture)
		}
		return nil
	})
}

func (d *desk) playPauses(t *testing.T, g *guest.Guest) {
	if !g.Status().Playing {
		t.Fatal("paused before play was pressed")
	}
	paused := pause(g)
	// The toast lasts for several generations' time.
	d.await(t, g, d.start.after(paused.Generation))
	if now := g.Status(); now.Generation != paused.Generation {
		t.Errorf("generation %d became %d while paused", paused.Generation, now.Generation)
	}
	var printed guest.Status
	must(t, json.Unmarshal([]byte(g.Ctl("status --json")), &printed))
	equal(t, "what ctl prints", kept(printed), kept(g.Status()))
}

// stepOnce presses step on a paused board, and returns the new generation.
func stepOnce(t *testing.T, g *guest.Guest) int64 {
	t.Helper()
	before := g.Status()
	g.Press(stepPin)
	now := g.AwaitStatus("a gesture", func(s guest.Status) bool { return s.Gestures > before.Gestures })
	if now.Generation != before.Generation+1 || now.Playing {
		t.Fatalf("step at generation %d gave %+v", before.Generation, now)
	}
	return now.Generation
}

func (d *desk) stepAdvances(t *testing.T, g *guest.Guest) {
	for range 2 {
		d.await(t, g, d.start.after(stepOnce(t, g)))
	}
}

func (d *desk) ruleChanges(t *testing.T, g *guest.Guest) {
	// The ship is still in Life. Its centre has six neighbours, and so is born in HighLife.
	ship := load(g, "##.", "#.#", ".##")
	pause(g)
	d.await(t, g, ship)

	g.Press(rulePin)
	g.AwaitStatus("HighLife", func(s guest.Status) bool { return s.Rule == "B36/S23" })
	d.await(t, g, ship)
	stepOnce(t, g)
	d.await(t, g, centred("##.", "###", ".##"))
}

// simulated is the board that lifepanel sim expects for a status.
func simulated(t *testing.T, g *guest.Guest, s guest.Status) cells {
	t.Helper()
	var board struct{ Cells cells }
	text := g.Run(fmt.Sprintf("lifepanel sim --json --size 32x8 --rule '%s' --pattern '%s' --generations %d", s.Rule, s.Pattern, s.Generation))
	if err := json.Unmarshal([]byte(strings.ReplaceAll(text, "O", "#")), &board); err != nil {
		t.Fatal(err)
	}
	return board.Cells
}

func (d *desk) patternChanges(t *testing.T, g *guest.Guest) {
	g.Ctl("load block")
	for range 2 {
		before := g.Status().Pattern
		g.Press(patternPin)
		g.AwaitStatus("another pattern", func(s guest.Status) bool { return s.Pattern != before })
		board := simulated(t, g, pause(g))
		g.Await(func() error { return d.shows(t, g, board.through(g.Status().View)) }) // a small pattern gets a close-up
	}
}

func (d *desk) clicksArrive(t *testing.T, g *guest.Guest) {
	for _, clicks := range []int{reference.Scale(100, 100, 1000), -3} {
		before := g.Status()
		g.Turn(knobAPin, knobBPin, clicks)
		// A press queues behind the clicks, so once it shows, they have all been counted.
		g.Press(stepPin)
		now := g.AwaitStatus("a step", func(s guest.Status) bool { return s.Generation != before.Generation })
		if got := now.Turns - before.Turns; got != clicks {
			t.Errorf("%d clicks arrived as %d", clicks, got)
		}
		if now.Speed == before.Speed || now.Speed > before.Speed != (clicks > 0) {
			t.Errorf("%d clicks took the speed from %v to %v", clicks, before.Speed, now.Speed)
		}
	}
}

func (d *desk) restarts(t *testing.T, g *guest.Guest) {
	g.Ctl("set display.brightness 73")
	before := g.Status()
	board := simulated(t, g, before).through(before.View)
	d.await(t, g, board)
	if !strings.Contains(board.String(), "#") {
		t.Fatal("the board is empty, so a dark matrix would prove nothing")
	}
	g.Stop()
	d.assertDark(t, g)

	g.Start(guest.Pi, matrixConfig(0))
	d.await(t, g, board)
	if now := g.Status(); kept(now) != kept(before) {
		t.Errorf("came back as\n%+v\nwant\n%+v", kept(now), kept(before))
	}
	g.Press(playPin)
	g.AwaitStatus("playing", func(s guest.Status) bool { return s.Playing })
}

// kept is a status without the counters that start again with the process.
func kept(s guest.Status) guest.Status {
	s.Turns, s.Gestures, s.Frames, s.Screen = 0, 0, 0, ""
	return s
}
