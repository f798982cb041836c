package input

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"periph.io/x/conn/v3/gpio"
)

// A Pin is a BCM GPIO number from MinPin to MaxPin, or NoPin.
type Pin uint8

// GPIO 0 and 1 belong to a HAT's identity chip, and lines above 27 are inside
// the board, so neither can carry a control.
const (
	NoPin  Pin = 0
	MinPin Pin = 2
	MaxPin Pin = 27
)

// String gives "GPIO5" or "none".
func (p Pin) String() string {
	if p == NoPin {
		return "none"
	}
	return "GPIO" + strconv.Itoa(int(p))
}

// ParsePin reads "5", "GPIO5", "BCM 5" or "none", in any case.
func ParsePin(text string) (Pin, error) {
	word := normal(text)
	if word == "none" {
		return NoPin, nil
	}
	for _, prefix := range []string{"bcm", "gpio"} {
		word = strings.TrimLeft(strings.TrimPrefix(word, prefix), " _")
	}
	n, err := strconv.Atoi(word)
	switch {
	case err != nil:
		return NoPin, fmt.Errorf(`%q is not a pin; use a BCM number such as 5 or "GPIO5", or "none"`, text)
	case n < int(MinPin) || n > int(MaxPin):
		return NoPin, fmt.Errorf(`GPIO%d cannot carry a control; use a BCM number from %d to %d (not the position on the header), or "none"`,
			n, MinPin, MaxPin)
	}
	return Pin(n), nil
}

// Pins says where each control is wired. Any may be NoPin, but KnobA and
// KnobB, the encoder's two contacts, come as a pair.
type Pins struct {
	Play, Step, Rule, Pattern, Knob, KnobA, KnobB Pin
}

// A Wire is one member of Pins, named as a config file would: "play", "knob_a".
type Wire struct {
	Name string
	Pin  Pin
}

// Wires lists all seven members in order, absent ones included.
func (p Pins) Wires() []Wire {
	return []Wire{
		{"play", p.Play}, {"step", p.Step}, {"rule", p.Rule}, {"pattern", p.Pattern},
		{"knob", p.Knob}, {"knob_a", p.KnobA}, {"knob_b", p.KnobB},
	}
}

// Used lists the pins that have a control on them, in the order of Wires.
func (p Pins) Used() []Pin {
	var used []Pin
	for _, wire := range p.Wires() {
		if wire.Pin != NoPin {
			used = append(used, wire.Pin)
		}
	}
	return used
}

// An Encoder is a kind of rotary encoder, told apart by how many times its
// contacts change in one click.
type Encoder uint8

// The kinds of encoder.
const (
	FullStep    Encoder = iota // four changes a click
	HalfStep                   // two
	QuarterStep                // one
)

var encoderNames = [...]string{"full", "half", "quarter"}

func (e Encoder) String() string { return name(encoderNames[:], e) }

// ParseEncoder reads "full", "half" or "quarter", with or without "-step", in any case.
func ParseEncoder(text string) (Encoder, error) {
	word := strings.TrimRight(strings.TrimSuffix(normal(text), "step"), " -_")
	i := slices.Index(encoderNames[:], word)
	if i < 0 {
		return 0, fmt.Errorf("%q is not a kind of encoder; use full, half or quarter", text)
	}
	return Encoder(i), nil
}

// Config describes the controls. The zero value has none.
type Config struct {
	Pins
	Encoder    Encoder
	Reverse    bool // swaps clockwise and anticlockwise
	ActiveHigh bool // the switches close to 3.3 V and not to ground
	// NoRepeat makes Step like the other buttons, so that its Hold comes without a Press.
	NoRepeat bool
}

// Pull is the bias that the lines need so that an open switch reads as released.
func (c Config) Pull() gpio.Pull {
	if c.ActiveHigh {
		return gpio.PullDown
	}
	return gpio.PullUp
}

// Validate reports a pin that is out of range or used twice, half an encoder,
// and an active-high control on GPIO2 or GPIO3, which have fixed pull-ups.
func (c Config) Validate() error {
	owners := map[Pin]string{}
	for _, wire := range c.Wires() {
		switch {
		case wire.Pin == NoPin:
			continue
		case wire.Pin < MinPin || wire.Pin > MaxPin:
			return fmt.Errorf("%s is on %s; use a BCM number from %d to %d", wire.Name, wire.Pin, MinPin, MaxPin)
		case c.ActiveHigh && wire.Pin <= 3:
			return fmt.Errorf("%s is on %s, which the board pulls up, so with active_high it is always pressed; use another pin", wire.Name, wire.Pin)
		case owners[wire.Pin] != "":
			return fmt.Errorf("%s and %s are both on %s; move one of them", owners[wire.Pin], wire.Name, wire.Pin)
		}
		owners[wire.Pin] = wire.Name
	}
	if (c.KnobA == NoPin) != (c.KnobB == NoPin) {
		return errors.New(`an encoder needs both knob_a and knob_b; give both a pin, or make both "none"`)
	}
	if c.Encoder > QuarterStep {
		return fmt.Errorf("the encoder is %s; use full, half or quarter", c.Encoder)
	}
	return nil
}
