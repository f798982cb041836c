// Package input turns the edges of GPIO lines, and terminal keys, into
// gestures: presses, holds and turns of four buttons and a rotary encoder.
//
// A [Decoder] does the work and has no clock or hardware of its own. [Read]
// feeds one from a periph line set.
package input

import (
	"fmt"
	"slices"
	"strings"
)

// A Control is a button, or the knob with its push switch.
type Control uint8

// The controls.
const (
	Play Control = iota
	Step
	Rule
	Pattern
	Knob
)

var controlNames = [...]string{"play", "step", "rule", "pattern", "knob"}

func (c Control) String() string { return name(controlNames[:], c) }

// ParseControl reads a control's name, in any case.
func ParseControl(text string) (Control, error) {
	i := slices.Index(controlNames[:], normal(text))
	if i < 0 {
		return 0, fmt.Errorf("%q is not a control; use play, step, rule, pattern or knob", text)
	}
	return Control(i), nil
}

// A Kind is what was done to a control.
type Kind uint8

// The kinds of gesture. A Press comes on release, unless a Hold came first.
// Step alone presses on the way down, and then sends a Hold and Repeats.
const (
	Press Kind = iota
	Hold
	Repeat
	Turn
)

func (k Kind) String() string { return name([]string{"press", "hold", "repeat", "turn"}, k) }

// A Gesture is one thing the owner did.
type Gesture struct {
	Kind    Kind
	Control Control
	Steps   int // clicks of a Turn; positive is clockwise
	// Pressed is set for a Turn with the knob pushed in. That push then gives no Press, nor a Hold if it has not yet.
	Pressed bool
}

// String gives the gesture as "press play" or "turn -1".
func (g Gesture) String() string {
	if g.Kind == Turn {
		return fmt.Sprintf("turn %+d", g.Steps)
	}
	return g.Kind.String() + " " + g.Control.String()
}

func turn(steps int) Gesture { return Gesture{Kind: Turn, Control: Knob, Steps: steps} }

// KeyGesture returns the gesture that a terminal key stands for. A key is its
// character or one of "space", "enter", "esc", "up", "down", "left" and
// "right", in any case. Terminals do not report releases, so holds have keys
// of their own: O (off or on), E (edit the rule), R (random) and Esc (back).
func KeyGesture(key string) (Gesture, bool) {
	switch strings.ToLower(key) {
	case " ", "space":
		return Gesture{Kind: Press, Control: Play}, true
	case "o":
		return Gesture{Kind: Hold, Control: Play}, true
	case "n":
		return Gesture{Kind: Press, Control: Step}, true
	case "u":
		return Gesture{Kind: Press, Control: Rule}, true
	case "e":
		return Gesture{Kind: Hold, Control: Rule}, true
	case "p":
		return Gesture{Kind: Press, Control: Pattern}, true
	case "r":
		return Gesture{Kind: Hold, Control: Pattern}, true
	case "enter":
		return Gesture{Kind: Press, Control: Knob}, true
	case "esc":
		return Gesture{Kind: Hold, Control: Knob}, true
	case "up", "right":
		return turn(1), true
	case "down", "left":
		return turn(-1), true
	}
	return Gesture{}, false
}

func name[T ~uint8](names []string, value T) string {
	if int(value) < len(names) {
		return names[value]
	}
	return fmt.Sprintf("unknown(%d)", uint8(value))
}

func normal(text string) string { return strings.ToLower(strings.TrimSpace(text)) }
