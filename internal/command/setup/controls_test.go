package setup

import (
	"context"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"periph.io/x/conn/v3/gpio"

	"lifepanel/input"
	"lifepanel/internal/hardware/host"
)

// A switchboard is the header, with switches from its pins to one rail or the other.
type switchboard struct {
	mu      sync.Mutex
	closed  map[input.Pin]bool
	toPower map[input.Pin]bool
	module  input.Pin // has a pull-down resistor of its own
	report  func()
	watched []input.Pin
}

func (b *switchboard) watch(ctx context.Context, pins []input.Pin, pull gpio.Pull, changed func(input.Levels)) error {
	b.mu.Lock()
	b.watched = append(b.watched, pins...)
	b.report = func() {
		var levels input.Levels
		for _, pin := range pins {
			levels = levels.With(pin, b.closed[pin] && b.toPower[pin] || !b.closed[pin] && pull == gpio.PullUp && pin != b.module)
		}
		changed(levels)
	}
	b.report()
	b.mu.Unlock()
	<-ctx.Done()
	b.mu.Lock()
	defer b.mu.Unlock()
	b.report = func() {}
	return nil
}

// move changes a contact, with bounce.
func (b *switchboard) move(pin input.Pin, closed bool) {
	for _, state := range []bool{closed, !closed, closed} {
		b.mu.Lock()
		b.closed[pin] = state
		b.report()
		b.mu.Unlock()
		time.Sleep(time.Millisecond)
	}
	time.Sleep(20 * time.Millisecond)
}

func (b *switchboard) push(pin input.Pin, length time.Duration) {
	b.move(pin, true)
	time.Sleep(length)
	b.move(pin, false)
	time.Sleep(time.Second)
}

func (b *switchboard) turn(first, second input.Pin, quarters int) {
	for range quarters {
		if b.closed[first] == b.closed[second] {
			b.move(first, !b.closed[first])
		} else {
			b.move(second, !b.closed[second])
		}
	}
}

// wired returns an owner who has the given controls, turns the knob by clicks, and says so when nothing happens.
func wired(truth input.Config, clicks int) (*owner, *switchboard) {
	board := &switchboard{closed: map[input.Pin]bool{}, toPower: map[input.Pin]bool{}}
	for _, pin := range truth.Used() {
		board.toPower[pin] = truth.ActiveHigh
	}
	o := &owner{desk: moduleDesk(fc16()), says: map[string][]string{"Shall I learn them?": {""}}}
	o.adjust = func(env *Env) {
		env.WatchPins = board.watch
		env.Claims = []host.Claim{{Function: host.Serial, GPIOs: []int{14, 15}}}
		env.PinOwners = func() (map[input.Pin]string, error) { return map[input.Pin]string{18: "fan"}, nil }
	}
	o.hands = func(question string) (string, bool) {
		for i, name := range []string{"play", "step", "rule", "pattern", "knob"} {
			if !strings.Contains(question, "Press the "+name) {
				continue
			}
			pin := truth.Wires()[i].Pin
			if pin == input.NoPin || strings.Contains(question, "or skip it") || strings.Contains(question, "is taken by") {
				return "", true
			}
			board.push(pin, time.Duration(i)*300*time.Millisecond)
			o.mu.Lock()
			defer o.mu.Unlock()
			return "n", o.screen.Len() == o.read
		}
		if truth.KnobA == input.NoPin {
			return "", true
		}
		board.turn(truth.KnobA, truth.KnobB, clicks*4>>truth.Encoder)
		if truth.ActiveHigh && !strings.Contains(o.screen.String(), "3.3 V") {
			return "n", true
		}
		return "", true
	}
	return o, board
}

func TestControlsAreLearned(t *testing.T) {
	all := input.Pins{Play: 27, Step: 12, Rule: 17, Pattern: 22, Knob: 4, KnobA: 24, KnobB: 23}
	for i, truth := range []input.Config{
		{Pins: all},
		{Pins: all, Encoder: input.HalfStep, ActiveHigh: true},
		{Pins: input.Pins{KnobA: 5, KnobB: 6}, Encoder: input.QuarterStep},
		{Pins: input.Pins{KnobA: 6, KnobB: 5}, Encoder: input.HalfStep, ActiveHigh: true},
		{Pins: input.Pins{Step: 5, Pattern: 26}},
		{},
	} {
		for _, clicks := range []int{askedClicks - 1, askedClicks, askedClicks + 1} {
			o, board := wired(truth, clicks)
			if got := o.succeed(t).Input; got != truth {
				t.Errorf("case %d, %d clicks: got %+v\n%s", i, clicks, got, &o.screen)
			}
			for _, pin := range []input.Pin{7, 8, 9, 10, 11, 14, 15, 18} {
				if slices.Contains(board.watched, pin) {
					t.Errorf("%s was taken from the panel or the system", pin)
				}
			}
		}
	}
}

func TestMiswiredControls(t *testing.T) {
	o, board := wired(input.Config{Pins: input.Pins{Play: 5, Step: 6, Rule: 14, Pattern: 13}}, 0)
	board.toPower[6] = true
	if got := o.succeed(t).Input; got != (input.Config{Pins: input.Pins{Play: 5, Pattern: 13}}) {
		t.Errorf("got %+v", got)
	}
	o.saw(t, "GPIO14 is taken by the serial console.")
}

func TestModuleShowsItsPolarity(t *testing.T) {
	alone := input.Config{Pins: input.Pins{Step: 6}, ActiveHigh: true}
	o, board := wired(alone, 0)
	board.module = 6
	if got := o.succeed(t).Input; got != alone || strings.Contains(o.screen.String(), "instead") {
		t.Errorf("got %+v\n%s", got, &o.screen)
	}

	o, board = wired(input.Config{Pins: input.Pins{Play: 5, Step: 6}}, 0)
	board.module, board.toPower[6] = 6, true
	if got := o.succeed(t).Input; got != (input.Config{Pins: input.Pins{Play: 5}}) {
		t.Errorf("beside a plain button: got %+v", got)
	}
	o.saw(t, "closes to 3.3 V, but the others to ground")
}

func TestButtonHeldAtTheStartKeepsItsPolarity(t *testing.T) {
	truth := input.Config{Pins: input.Pins{Play: 5}}
	o, board := wired(truth, 0)
	board.closed[5] = true
	hands := o.hands
	o.hands = func(question string) (string, bool) {
		board.move(5, false)
		return hands(question)
	}
	if got := o.succeed(t).Input; got != truth {
		t.Errorf("got %+v", got)
	}
}

func TestOneButtonHasOneJob(t *testing.T) {
	o, _ := wired(input.Config{Pins: input.Pins{Play: 5, Step: 5}}, 0)
	o.says["has a job already"] = []string{""}
	if got := o.succeed(t).Input; got != (input.Config{Pins: input.Pins{Play: 5}}) {
		t.Errorf("got %+v", got)
	}
	o.saw(t, "has a job already")
}
