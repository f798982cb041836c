// Package unicornhd drives the Pimoroni Unicorn HAT HD, a 16x16 colour panel.
package unicornhd

import (
	"cmp"
	"time"

	"periph.io/x/conn/v3/physic"
	"periph.io/x/conn/v3/spi"

	"lifepanel/display"
	"lifepanel/display/internal/bus"
	"lifepanel/display/internal/colorpanel"
)

// The board's size in LEDs.
const (
	Width  = 16
	Height = 16
)

const (
	// DefaultClock is the rate that the maker's own library uses.
	DefaultClock = 9 * physic.MegaHertz
	// TransferSize is the length in bytes of a frame.
	TransferSize = 1 + 3*Width*Height

	name       = "unicorn-hat-hd"
	frameStart = 0x72
	// frameGap is the time that the board's processor is given to take a frame in.
	frameGap = time.Second / 120
)

// led assumes 20 mA a channel, lit one row of sixteen at a time. The maker gives no figure.
var led = colorpanel.LED{Order: display.RGB, Bits: 8, Levels: 1, ChannelMicroamps: 20_000 / Height}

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
		bus.CheckClock(o.Clock, 500*physic.KiloHertz, DefaultClock))
}

// panel lets Dev embed the shared methods without exporting the field.
type panel = colorpanel.Panel

// Dev is a board. It is a [display.Panel] and a [display.Healer]. A frame that
// follows another within 1/120 s waits out the rest of that time, so that the
// board does not miss it.
type Dev struct {
	*panel
	conn  spi.Conn
	wire  [TransferSize]byte
	ready time.Time
}

// New returns a dark panel.
func New(port spi.Port, opts *Opts) (*Dev, error) {
	if err := opts.Validate(); err != nil {
		return nil, err
	}
	conn, err := bus.Connect(name, port, cmp.Or(opts.Clock, DefaultClock), TransferSize)
	if err != nil {
		return nil, err
	}
	d := &Dev{conn: conn, wire: [TransferSize]byte{frameStart}}
	layout := display.Layout{Width: Width, Height: Height, Orientation: opts.Orientation}
	if d.panel, err = colorpanel.New(name, layout, opts.Tone, led, opts.Brightness, d.send); err != nil {
		return nil, err
	}
	if err := d.Halt(); err != nil {
		return nil, err
	}
	return d, nil
}

func (d *Dev) send(values []uint8, _ int) error {
	copy(d.wire[1:], values)
	time.Sleep(time.Until(d.ready))
	err := d.conn.Tx(d.wire[:], nil)
	d.ready = time.Now().Add(frameGap)
	return err
}
