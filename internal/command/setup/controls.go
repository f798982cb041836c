package setup

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"lifepanel/input"
	"lifepanel/internal/hardware/host"
	"lifepanel/internal/hardware/panels"
)

// askedClicks is how far the owner is asked to turn the knob. One click more
// or less still tells the three kinds of encoder apart.
const askedClicks = 4

// A learner finds the controls by watching every pin that nothing else uses.
type learner struct {
	*session
	free    []input.Pin
	taken   []string // why other pins are not watched
	learned input.Config
	watch   *watch // nil until the first control is asked for
}

// findControls returns the controls, or nil to leave them as current has them.
func (s *session) findControls(ctx context.Context, panel panels.Info, current input.Config) (*input.Config, error) {
	l := &learner{session: s}
	if err := l.findFreePins(panel); err != nil {
		return nil, err
	}
	usual := 0
	if len(panel.Guide.Buttons) > 0 || len(l.free) == 0 {
		usual = 1
	}
	s.say("Now the controls. As it stands: %s.", listControls(current))
	choice, err := s.choose(ctx, "Shall I learn them?", usual,
		"yes, I will press each one", "leave them as they stand", "none: there are no buttons and no knob")
	switch {
	case err != nil || choice == 1:
		return nil, err
	case choice == 2:
		return &input.Config{}, nil
	case len(l.free) == 0:
		s.say("No pin is free for them. %s", strings.Join(l.taken, " "))
		return &input.Config{}, nil
	}
	s.say("Press Enter to skip a control that you do not have. If you use one and nothing happens here, type n.")
	defer l.stopWatch()
	pins := &l.learned.Pins
	for _, button := range []struct {
		name string
		pin  *input.Pin
	}{
		{"the play button", &pins.Play}, {"the step button", &pins.Step}, {"the rule button", &pins.Rule},
		{"the pattern button", &pins.Pattern}, {"the knob itself", &pins.Knob},
	} {
		if err := l.learnButton(ctx, button.name, button.pin); err != nil {
			return nil, err
		}
	}
	if err := l.learnKnob(ctx); err != nil {
		return nil, err
	}
	l.learned.ActiveHigh = l.learned.ActiveHigh && len(l.learned.Used()) > 0
	return &l.learned, nil
}

// findFreePins leaves out the system's pins, since merely watching one would break what uses it.
func (l *learner) findFreePins(panel panels.Info) error {
	owners, err := l.PinOwners()
	if err != nil {
		return err
	}
	for pin := input.MinPin; pin <= input.MaxPin; pin++ {
		owner := owners[pin]
		for _, claim := range l.Claims {
			if slices.Contains(claim.GPIOs, int(pin)) {
				owner = string(claim.Function)
			}
		}
		switch {
		case panel.Signal(pin) != "":
		case owner != "":
			l.taken = append(l.taken, fmt.Sprintf("%s is taken by %s.", pin, owner))
		default:
			l.free = append(l.free, pin)
		}
	}
	return nil
}

func (l *learner) learnButton(ctx context.Context, name string, pin *input.Pin) error {
	for {
		l.say("Press %s once.", name)
		t, reply, err := l.listen(ctx, func(t trace) bool { return len(t.pushed(l.free)) > 0 })
		if err != nil {
			return err
		}
		pushed := t.pushed(l.free)
		switch {
		case reply != nil && *reply != "":
			l.nothingHappens()
			continue
		case len(pushed) == 0:
			return nil
		case len(pushed) > 1:
			l.say("Several pins changed: %v. Are two wires touching?", pushed)
			continue
		}
		activeHigh := !t[len(t)-1].levels.High(pushed[0])
		impossible := input.Config{Pins: input.Pins{Play: pushed[0]}, ActiveHigh: activeHigh}.Validate() != nil
		switch used := l.learned.Used(); {
		case impossible:
			l.say("The board pulls %s up, so a switch there must close to ground. Rewire it, or skip it.", pushed[0])
		case slices.Contains(used, pushed[0]):
			l.say("That one, on %s, has a job already.", pushed[0])
		case len(used) > 0 && activeHigh != l.learned.ActiveHigh:
			l.say("That one, on %s, closes to %s, but the others to %s. They must all be alike: rewire it, or skip it.",
				pushed[0], rail(activeHigh), rail(l.learned.ActiveHigh))
		default:
			*pin, l.learned.ActiveHigh = pushed[0], activeHigh
			fmt.Fprintf(l.Out, "%s (pin %d), closing to %s\n", *pin, host.HeaderPosition(int(*pin)), rail(activeHigh))
			return nil
		}
	}
}

func rail(activeHigh bool) string {
	if activeHigh {
		return "3.3 V"
	}
	return "ground"
}

// nothingHappens tries the other bias, since a switch to 3.3 V cannot move a
// line that is pulled up. Once a control is known, the bias is too.
func (l *learner) nothingHappens() {
	if len(l.learned.Used()) == 0 {
		l.learned.ActiveHigh = !l.learned.ActiveHigh
		l.say("I will listen for a switch that closes to %s instead.", rail(l.learned.ActiveHigh))
		if l.learned.ActiveHigh {
			return
		}
	}
	l.say("Check that it is wired between a GPIO and %s. A button with four legs works across its diagonal. %s",
		rail(l.learned.ActiveHigh), strings.Join(l.taken, " "))
}

func (l *learner) learnKnob(ctx context.Context) error {
	pins := slices.DeleteFunc(slices.Clone(l.free), func(p input.Pin) bool { return slices.Contains(l.learned.Used(), p) })
	for len(pins) >= 2 {
		l.say("Turn the knob clockwise by exactly %d clicks, then press Enter. (If it has no clicks, give it half a turn.)", askedClicks)
		t, reply, err := l.listen(ctx, func(trace) bool { return false })
		if err != nil {
			return err
		}
		moved := slices.DeleteFunc(slices.Clone(pins), func(p input.Pin) bool { return t.changes(p) == nil })
		switch {
		case len(moved) == 0 && *reply == "":
			return nil
		case len(moved) == 0:
			l.nothingHappens()
			continue
		case len(moved) != 2:
			l.say("A knob moves two pins, but I saw %v. Check both its outer legs, and the common one between them.", moved)
			continue
		}
		a, b := moved[0], moved[1]
		if err := (input.Config{Pins: input.Pins{KnobA: a, KnobB: b}, ActiveHigh: l.learned.ActiveHigh}).Validate(); err != nil {
			l.say("That cannot work: %v.", err)
			continue
		}
		if t.travel(a, b) < 0 {
			a, b = b, a
		}
		switch quarters := t.travel(a, b); {
		case quarters >= 4*(askedClicks-1):
			l.learned.Encoder = input.FullStep
		case quarters >= 2*(askedClicks-1):
			l.learned.Encoder = input.HalfStep
		case quarters >= askedClicks-1:
			l.learned.Encoder = input.QuarterStep
		default:
			l.say("It went back and forth, but not round. If you did turn it, its common leg may be swapped with another.")
			continue
		}
		l.learned.KnobA, l.learned.KnobB = a, b
		fmt.Fprintf(l.Out, "A %s-step knob on %s and %s\n", l.learned.Encoder, a, b)
		return nil
	}
	return nil
}

func listControls(c input.Config) string {
	var wires []string
	for _, wire := range c.Wires() {
		if wire.Pin != input.NoPin {
			wires = append(wires, fmt.Sprintf("%s on %s", wire.Name, wire.Pin))
		}
	}
	if wires == nil {
		return "none"
	}
	return strings.Join(wires, ", ")
}
