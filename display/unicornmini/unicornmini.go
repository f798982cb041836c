// Package unicornmini drives the Pimoroni Unicorn HAT Mini, a 17x7 colour panel
// on two Holtek HT16D35A chips.
package unicornmini

import (
	"cmp"
	"fmt"

	"periph.io/x/conn/v3/physic"
	"periph.io/x/conn/v3/spi"

	"lifepanel/display"
	"lifepanel/display/internal/bus"
	"lifepanel/display/internal/colorpanel"
)

// The board's size in LEDs.
const (
	Width  = 17
	Height = 7
)

const (
	// DefaultClock is the rate that the maker's own library uses.
	DefaultClock = 600 * physic.KiloHertz
	// TransferSize is the length in bytes of one chip's half of a frame.
	TransferSize = 2 + ramSize

	name        = "unicorn-hat-mini"
	leftColumns = 9
)

// led assumes 20 mA a channel, lit one line of eight at a time. The maker gives no figure.
var led = colorpanel.LED{Order: display.RGB, Bits: 6, Levels: 63, ChannelMicroamps: 20_000 / 8}

// Opts describes how the board is mounted and lit.
type Opts struct {
	display.Orientation
	Tone display.Tone
	// Brightness is in percent; 0 is dark.
	Brightness int
	// Clock is the SPI clock; zero means DefaultClock.
	Clock physic.Frequency
}

// Validate returns a [*display.OptionError] for the first thing that is impossible.
func (o *Opts) Validate() error {
	return cmp.Or(o.Orientation.Validate(), led.CheckTone(o.Tone, Width*Height), display.CheckBrightness(o.Brightness),
		bus.CheckClock(o.Clock, 100*physic.KiloHertz, 6*physic.MegaHertz))
}

// panel lets Dev embed the shared methods without exporting the field.
type panel = colorpanel.Panel

// Dev is a board. It is a [display.Panel] and a [display.Healer].
type Dev struct {
	*panel
	chips   [2]chip
	halting bool
}

// New returns a dark panel. The ports are those of chip selects 0 and 1.
func New(left, right spi.Port, opts *Opts) (*Dev, error) {
	if err := opts.Validate(); err != nil {
		return nil, err
	}
	d := &Dev{chips: [2]chip{{first: 0, end: leftColumns}, {first: leftColumns, end: Width}}}
	var err error
	for i, port := range []spi.Port{left, right} {
		if d.chips[i].conn, err = bus.Connect(name, port, cmp.Or(opts.Clock, DefaultClock), TransferSize); err != nil {
			return nil, err
		}
	}
	layout := display.Layout{Orientation: opts.Orientation}
	layout.Width, layout.Height = opts.Size(Width, Height)
	if d.panel, err = colorpanel.New(name, layout, opts.Tone, led, opts.Brightness, d.send); err != nil {
		return nil, err
	}
	for i := range d.chips {
		if err := d.chips[i].start(); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return d, nil
}

// Halt clears the picture and turns both chips off.
func (d *Dev) Halt() error {
	d.halting = true
	defer func() { d.halting = false }()
	return d.panel.Halt()
}

// send goes on to the second chip if the first fails, so that one fault cannot keep both lit.
func (d *Dev) send(values []uint8, level int) error {
	if d.halting {
		return cmp.Or(d.chips[0].stop(), d.chips[1].stop())
	}
	// Light that moves from right to left must go out before it comes on, or
	// both halves would draw their share of the current limit at once.
	first, second := &d.chips[0], &d.chips[1]
	if second.loadOf(values, level) < second.load {
		first, second = second, first
	}
	return cmp.Or(first.show(values, level), second.show(values, level))
}
