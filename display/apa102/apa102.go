// Package apa102 drives panels of APA102 (DotStar) and SK9822 LEDs.
//
// Brightness goes to the LEDs' own 5-bit dimmer as far as possible, so that a
// dim picture keeps all eight bits of its colours.
package apa102

import (
	"cmp"

	"periph.io/x/conn/v3/physic"
	"periph.io/x/conn/v3/spi"

	"lifepanel/display"
	"lifepanel/display/internal/bus"
	"lifepanel/display/internal/colorpanel"
)

const (
	// DefaultClock is slow enough for long chains, in which the clock signal degrades.
	DefaultClock = 2 * physic.MegaHertz

	name      = "apa102"
	startSize = 4    // zero bytes that begin a frame, and that make an SK9822 show the last one
	ledMark   = 0xE0 // the three bits above each LED's level
)

// Opts describes a panel. Only the layout's size must be given.
type Opts struct {
	Layout display.Layout
	Tone   display.Tone
	// Order is empty for "bgr".
	Order display.ColorOrder
	// Brightness is in percent; 0 is dark.
	Brightness int
	// Clock is the SPI clock; zero means DefaultClock.
	Clock physic.Frequency
}

func (o *Opts) led() colorpanel.LED {
	return colorpanel.LED{Order: cmp.Or(o.Order, display.BGR), Bits: 8, Levels: 31, ChannelMicroamps: 20_000, IdleMicroamps: 1000}
}

// Validate returns a [*display.OptionError] for the first thing that is impossible.
func (o *Opts) Validate() error {
	if err := o.Layout.Validate(); err != nil {
		return err
	}
	if o.Order.HasWhite() {
		return display.BadOption("color_order", `%q has a white channel, which these LEDs lack; most take "bgr"`, o.Order)
	}
	return cmp.Or(o.led().CheckTone(o.Tone, o.Layout.Width*o.Layout.Height), display.CheckBrightness(o.Brightness),
		bus.CheckClock(o.Clock, 100*physic.KiloHertz, 32*physic.MegaHertz))
}

// LeastCurrent returns the lowest current limit, in mA, under which every LED can be lit.
func (o *Opts) LeastCurrent() int { return o.led().LeastCurrent(o.Layout.Width * o.Layout.Height) }

// FrameSize returns the length in bytes of a frame. It may go in several transfers.
func (o *Opts) FrameSize() int {
	// Each LED delays the data by half a clock, so the last needs count/2 more of them.
	count := o.Layout.Width * o.Layout.Height
	return startSize + 4*count + startSize + (count+15)/16
}

// panel lets Dev embed the shared methods without exporting the field.
type panel = colorpanel.Panel

// Dev is a panel. It is a [display.Panel] and a [display.Healer].
type Dev struct {
	*panel
	conn  spi.Conn
	wire  []byte
	chunk int  // the most bytes in one transfer
	torn  bool // a failed transfer may have stopped in the middle of an LED
}

// New returns a dark panel.
func New(port spi.Port, opts *Opts) (*Dev, error) {
	if err := opts.Validate(); err != nil {
		return nil, err
	}
	conn, err := bus.Connect(name, port, cmp.Or(opts.Clock, DefaultClock), 1)
	if err != nil {
		return nil, err
	}
	d := &Dev{conn: conn, wire: make([]byte, opts.FrameSize()), chunk: cmp.Or(bus.Limit(conn), opts.FrameSize())}
	if d.panel, err = colorpanel.New(name, opts.Layout, opts.Tone, opts.led(), opts.Brightness, d.send); err != nil {
		return nil, err
	}
	if err := d.Halt(); err != nil {
		return nil, err
	}
	return d, nil
}

func (d *Dev) send(values []uint8, level int) error {
	if d.torn {
		// Finish that LED with zeros, so that it does not swallow the frame's start.
		if err := d.conn.Tx(d.wire[:startSize], nil); err != nil {
			return err
		}
	}
	for leds := d.wire[startSize:]; len(values) >= 3; values, leds = values[3:], leds[4:] {
		*(*[4]byte)(leds) = [4]byte{ledMark | byte(level), values[0], values[1], values[2]}
	}
	d.torn = true
	for at := 0; at < len(d.wire); at += d.chunk {
		if err := d.conn.Tx(d.wire[at:min(at+d.chunk, len(d.wire))], nil); err != nil {
			return err
		}
	}
	d.torn = false
	return nil
}
