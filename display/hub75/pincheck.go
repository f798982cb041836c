package hub75

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"lifepanel/display"
)

// ErrNoWire is a warning: the wiring is [AdafruitHATPWM], and GPIO4 is not joined to GPIO18.
var ErrNoWire = errors.New(`wiring "adafruit-hat-pwm" needs a wire from GPIO4 to GPIO18, and there is none, so an Adafruit board stays dark; ` +
	`solder it, or set wiring = "adafruit-hat" under [display]`)

// ErrGroundedAddress is in the error for an address line, C to E, that stays low. Panels with fewer lines have ground there.
var ErrGroundedAddress = errors.New("a panel that has ground on that line needs another height, multiplexing or row_address")

// The pins that many owners of an Adafruit board join with a wire.
const wireFrom, wireTo = 4, 18

// tries is how often a pin must read wrong to be believed, since the kernel or noise may move it once.
const tries = 3

// A pinCheck finds what is wrong with the pins before the scan drives them all.
// It acts only on readings that cannot be chance. Where levels cannot be read, as
// on an emulator or while an unpowered panel holds them all down, it finds nothing.
type pinCheck struct {
	*gpio
	// readable means that pins were seen to follow what they were driven to.
	readable bool
	warning  error
}

// run leaves OE driven high and the other pins pulled down. After an error nothing is driven against a fault, and the panel is dark.
func (c *pinCheck) run() error {
	pins, bridged := &c.opts.Pins, c.opts.Bridged()
	if bridged != 0 {
		c.letGo(bridged, pullUp)
	}
	c.letGo(pins[OE], pullUp)
	c.pause(settleTime)
	for _, pin := range pins[OE+1:] {
		if pin != 0 {
			c.letGo(pin, pullDown)
		}
	}
	switch {
	case slices.Contains(pins[:], wireFrom) && slices.Contains(pins[:], wireTo) && c.hasWire():
		return display.BadOption("wiring", "GPIO4 and GPIO18 are joined, and %q would drive them against each other; on an Adafruit board with that wire, "+
			"set wiring = %q under [display]; on any other, look for a short between %s and %s", c.opts.Wiring, AdafruitHATPWM, c.signal(wireFrom), c.signal(wireTo))
	case c.opts.Wiring == AdafruitHATPWM && bridged != 0 && c.areApart(bridged, pins[OE]):
		c.warning = ErrNoWire
	}
	return c.readBack()
}

// lead pulls two inputs opposite ways, and then takes the follower's resistor away.
// On a wire it goes to the leader's level; by itself it keeps its charge.
func (c *pinCheck) lead(leader, follower uint8, to pull) (leaderThere, followerThere bool) {
	c.setPull(leader, to)
	c.setPull(follower, pullUp+pullDown-to)
	c.pause(settleTime) // Two joined pins now sit midway, and must not be read.
	c.setPull(follower, noPull)
	levels := c.settled()
	if to == pullDown {
		levels = ^levels
	}
	return levels>>leader&1 != 0, levels>>follower&1 != 0
}

// hasWire reports whether each of the two pins follows the other both up and down.
// Pins that are apart fail the first round, in which OE stays high.
func (c *pinCheck) hasWire() bool {
	a, b := uint8(wireTo), uint8(wireFrom)
	if b == c.opts.Pins[OE] {
		a, b = b, a
	}
	follows := func(leader, follower uint8, to pull) bool {
		leaderThere, followerThere := c.lead(leader, follower, to)
		return leaderThere && followerThere
	}
	joined := follows(a, b, pullUp) && follows(a, b, pullDown) && follows(b, a, pullUp) && follows(b, a, pullDown)
	for _, pin := range []uint8{a, b} {
		if joined || pin == c.opts.Pins[OE] {
			c.setPull(pin, pullUp)
		} else {
			c.setPull(pin, pullDown)
		}
	}
	return joined
}

// areApart reports whether the follower stayed low beside a high leader, though its own resistor can raise it.
func (c *pinCheck) areApart(leader, follower uint8) bool {
	leaderThere, followerThere := c.lead(leader, follower, pullUp)
	c.setPull(follower, pullUp)
	return leaderThere && !followerThere && c.settled()>>follower&1 != 0
}

// readBack drives one pin at a time, with OE high and the rest pulled down.
func (c *pinCheck) readBack() error {
	pins := &c.opts.Pins
	put(c.Registers, c.clear, pins.all()&^pins.bit(OE))
	c.drive(pins[OE], true)
	resting := c.settled()
	var fault error
	for _, pin := range pins[OE+1:] {
		switch {
		case pin == 0:
		case resting>>pin&1 != 0 && c.lowersOE(pin): // The others that rest high have a resistor of their own, as GPIO2 does.
			return c.shorted(pins[OE], pin)
		default:
			fault = cmp.Or(fault, c.try(pin))
		}
	}
	switch {
	case !c.readable:
		return nil
	case c.function(pins[OE]) != c.output():
		return c.notSwitched(pins[OE])
	case c.settled()&pins.bit(OE) == 0:
		// Only empty latches can darken this panel.
		err := takePins(c.gpio)
		c.letGo(pins[OE], pullUp)
		return cmp.Or(err, c.stuckLow(pins[OE]))
	}
	return fault
}

// lowersOE reports whether OE falls with another pin. OE has only its resistor meanwhile, so a short harms nothing.
// If it does fall, both are left pulled up.
func (c *pinCheck) lowersOE(pin uint8) bool {
	oe := c.opts.Pins[OE]
	c.setPull(pin, pullUp)
	c.letGo(oe, pullUp)
	wasHigh := c.settled()>>oe&1 != 0
	c.drive(pin, false)
	fell := c.settled()>>oe&1 == 0
	if c.letGo(pin, pullUp); wasHigh && fell && c.settled()>>oe&1 != 0 {
		return true
	}
	c.drive(oe, true)
	c.setPull(pin, pullDown)
	return false
}

// try drives a pin low and then high, and returns what is wrong with it at every try.
func (c *pinCheck) try(pin uint8) (fault error) {
	for range tries {
		c.drive(pin, false)
		low := c.settled()
		c.drive(pin, true)
		high, function := c.settled(), c.function(pin)
		c.drive(pin, false)
		c.letGo(pin, pullDown)

		bit := uint32(1) << pin
		rose := high &^ low & c.opts.Pins.all()
		c.readable = c.readable || rose&bit != 0
		switch {
		case function != c.output():
			fault = c.notSwitched(pin)
		case high&bit == 0:
			fault = c.stuckLow(pin)
		case low&bit != 0:
			fault = fmt.Errorf("%s stays high when it is driven low; %s it for a short to a supply, or another board's output", c.name(pin), lookOver)
		case rose != bit:
			fault = c.shorted(pin, uint8(bits.TrailingZeros32(rose&^bit)))
		default:
			return nil
		}
	}
	return fault
}

// switched returns an error unless OE and the other pins have the functions that they were given.
func (c *pinCheck) switched(oe, others uint32) error {
	if !c.readable {
		return nil
	}
	for signal, pin := range c.opts.Pins {
		want := others
		if Signal(signal) == OE {
			want = oe
		}
		if pin != 0 && c.function(pin) != want {
			return c.notSwitched(pin)
		}
	}
	return nil
}

const lookOver = "switch the power off, and check"

func (c *pinCheck) signal(pin uint8) Signal { return Signal(slices.Index(c.opts.Pins[:], pin)) }

func (c *pinCheck) name(pin uint8) string { return fmt.Sprintf("GPIO%d (%s)", pin, c.signal(pin)) }

func (c *pinCheck) shorted(a, b uint8) error {
	return fmt.Errorf("%s is shorted to %s; %s their wires and solder", c.name(a), c.name(b), lookOver)
}

func (c *pinCheck) stuckLow(pin uint8) error {
	err := fmt.Errorf("%s stays low when it is driven high; unless the panel lacks power, %s it for a short to ground, or a wire in the wrong socket", c.name(pin), lookOver)
	if signal := c.signal(pin); signal >= C && signal <= E {
		return fmt.Errorf("%w; %w", err, ErrGroundedAddress)
	}
	return err
}

func (c *pinCheck) notSwitched(pin uint8) error {
	return fmt.Errorf("%s was not switched to its function; another program or overlay has it", c.name(pin))
}

// takePins makes the pins plain outputs, OE first and high, and latches zeros, as the scan does when it starts and ends.
func takePins(g *gpio) error {
	o := *g.opts
	o.Planes, o.Refresh = 1, 0 // which every board can scan
	s, err := newScanner(&o, g.port(g.board), false, nil)
	if err != nil {
		return err
	}
	s.out, err = g, g.claim()
	s.start()
	return cmp.Or(err, g.release())
}
