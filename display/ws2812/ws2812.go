// Package ws2812 drives panels of WS2812, WS2812B and SK6812 LEDs, RGB or RGBW,
// from the data line of an SPI port.
//
// These LEDs have no clock: they read the length of each pulse. On a Raspberry
// Pi before the 5 the core clock must therefore be pinned, or the bus slows at
// idle and every bit reads as 1, which is full white whatever the current limit.
package ws2812

import (
	"cmp"
	"encoding/binary"

	"periph.io/x/conn/v3/physic"
	"periph.io/x/conn/v3/spi"

	"lifepanel/display"
	"lifepanel/display/internal/bus"
	"lifepanel/display/internal/colorpanel"
)

const name = "ws2812"

// Opts describes a panel. Only the layout's size must be given.
type Opts struct {
	Layout display.Layout
	Tone   display.Tone
	// Order is empty for "grb". RGBW LEDs mostly take "grbw".
	Order display.ColorOrder
	// Brightness is in percent; 0 is dark.
	Brightness int

	// SPIBits is how many SPI bits make one pulse: 3, 4 or 8. Zero means 4.
	// Three makes shorter frames, but its 0 is longer than the newest LEDs are rated for.
	SPIBits int
	// Clock is the SPI clock. Zero means 2.4, 3 or 6.4 MHz, to suit SPIBits.
	Clock physic.Frequency
}

// waveform is a way to make the two pulses out of SPI bits.
type waveform struct {
	bits      int
	zero, one uint64
	clock     physic.Frequency
}

func (o *Opts) waveform() (waveform, bool) {
	switch o.SPIBits {
	case 3:
		return waveform{3, 0b100, 0b110, 2400 * physic.KiloHertz}, true
	case 0, 4:
		// Pulses of 333 and 667 ns are within the ratings of every generation of these LEDs.
		return waveform{4, 0b1000, 0b1100, 3 * physic.MegaHertz}, true
	case 8:
		return waveform{8, 0xC0, 0xF0, 6400 * physic.KiloHertz}, true
	}
	return waveform{}, false
}

func (o *Opts) led() colorpanel.LED {
	return colorpanel.LED{Order: cmp.Or(o.Order, display.GRB), Bits: 8, Levels: 1, ChannelMicroamps: 20_000, IdleMicroamps: 1000}
}

// Validate returns a [*display.OptionError] for the first thing that is impossible.
func (o *Opts) Validate() error {
	wave, ok := o.waveform()
	if !ok {
		return display.BadOption("spi_bits", "%d is not possible; use 3, 4 or 8", o.SPIBits)
	}
	if err := o.Layout.Validate(); err != nil {
		return err
	}
	// A slower clock would stretch zeros into ones, which no current limit can guard against.
	return cmp.Or(o.led().CheckTone(o.Tone, o.Layout.Width*o.Layout.Height), display.CheckBrightness(o.Brightness),
		bus.CheckClock(o.Clock, wave.clock/10*9, wave.clock/10*12))
}

// LeastCurrent returns the lowest current limit, in mA, under which every LED can be lit.
func (o *Opts) LeastCurrent() int { return o.led().LeastCurrent(o.Layout.Width * o.Layout.Height) }

// Rate returns the SPI clock that valid options ask for.
func (o *Opts) Rate() physic.Frequency {
	wave, _ := o.waveform()
	return cmp.Or(o.Clock, wave.clock)
}

// resetSize returns how many zero bytes hold the line low for the 300 µs that
// end a frame, and no fewer than that takes at the LEDs' nominal 800 kbit/s.
func (o *Opts) resetSize() int {
	wave, _ := o.waveform()
	return max(30*wave.bits, int((o.Rate()/physic.Hertz*300+7_999_999)/8_000_000))
}

// TransferSize returns the length in bytes of a frame, which must fit the port's buffer.
func (o *Opts) TransferSize() int {
	wave, _ := o.waveform()
	return 2*o.resetSize() + o.Layout.Width*o.Layout.Height*len(o.led().Order)*wave.bits
}

// panel lets Dev embed the shared methods without exporting the field.
type panel = colorpanel.Panel

// Dev is a panel. It is a [display.Panel] and a [display.Healer].
type Dev struct {
	*panel
	conn spi.Conn

	// wire has a reset before the data too, because the line may rest high between transfers.
	wire   []byte
	reset  int
	bits   int
	pulses [256]uint64 // for each channel value, its bytes on the wire, from the top down
}

// New returns a dark panel. A pause within a frame would make the LEDs start
// over, so it returns a [*display.BufferError] if a frame does not fit one transfer.
func New(port spi.Port, opts *Opts) (*Dev, error) {
	if err := opts.Validate(); err != nil {
		return nil, err
	}
	conn, err := bus.Connect(name, port, opts.Rate(), opts.TransferSize())
	if err != nil {
		return nil, err
	}
	wave, _ := opts.waveform()
	d := &Dev{conn: conn, wire: make([]byte, opts.TransferSize()), reset: opts.resetSize(), bits: wave.bits}
	for value := range d.pulses {
		for bit := range 8 {
			pulse := wave.zero
			if value&(0x80>>bit) != 0 {
				pulse = wave.one
			}
			d.pulses[value] |= pulse << (64 - (bit+1)*wave.bits)
		}
	}
	if d.panel, err = colorpanel.New(name, opts.Layout, opts.Tone, opts.led(), opts.Brightness, d.send); err != nil {
		return nil, err
	}
	if err := d.Halt(); err != nil {
		return nil, err
	}
	return d, nil
}

func (d *Dev) send(values []uint8, _ int) error {
	// Each store runs past its value's bytes with zeros, which the next one overwrites.
	wire, at, step := d.wire, d.reset, d.bits
	for _, value := range values {
		binary.BigEndian.PutUint64(wire[at:at+8], d.pulses[value])
		at += step
	}
	return d.conn.Tx(wire, nil)
}
