// Package max7219 drives chains of 8x8 LED modules built on the MAX7219 or MAX7221.
//
// The chips cannot be read, and noise or a dip in the supply can scramble their
// settings. Call [Dev.Heal] once a second to put them right.
package max7219

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/draw"

	"periph.io/x/conn/v3/spi"

	"lifepanel/display"
	"lifepanel/display/internal/bus"
)

const name = "max7219"

// The chip's registers.
const (
	regDigit0    = 0x01
	regDecode    = 0x09
	regIntensity = 0x0A
	regScanLimit = 0x0B
	regRunning   = 0x0C // 0 shuts the chip down
	regTest      = 0x0F // 1 lights everything, even when shut down
)

// Dev is a chain of modules. It is a [display.Panel] and a [display.Healer].
type Dev struct {
	conn       spi.Conn
	frame      *image.RGBA
	places     []uint32 // for each pixel, row by row: its byte in digits, times 8, plus its bit
	brightness int
	halted     bool
	failed     bool // a transfer went wrong, so nothing is known of the chips

	digits  []byte // the eight transfers of a frame, end to end
	sent    []byte // empty when the next frame must go out whatever it holds
	command []byte // one transfer
}

// New sets the chips up and leaves them blank.
func New(port spi.Port, opts *Opts) (*Dev, error) {
	if err := opts.Validate(); err != nil {
		return nil, err
	}
	size := opts.TransferSize()
	conn, err := bus.Connect(name, port, cmp.Or(opts.Clock, DefaultClock), size)
	if err != nil {
		return nil, err
	}
	d := &Dev{
		conn:       conn,
		frame:      image.NewRGBA(image.Rect(0, 0, opts.Width, opts.Height)),
		places:     make([]uint32, opts.Width*opts.Height),
		brightness: opts.Brightness,
		digits:     make([]byte, side*size),
		command:    make([]byte, size),
	}
	for i := range d.places {
		module, digit, bit := opts.place(i%opts.Width, i/opts.Width)
		// The first command of a transfer is pushed through to the farthest chip.
		d.places[i] = uint32((digit*size+size-1-2*module)*8 + bit)
	}
	d.encode()
	if err := d.Heal(); err != nil {
		return nil, err
	}
	d.sent = d.sent[:0]
	return d, nil
}

// String returns the kind of panel and its size.
func (d *Dev) String() string {
	return fmt.Sprintf("%s %dx%d", name, d.frame.Rect.Dx(), d.frame.Rect.Dy())
}

// ColorModel returns a model that gives white for a colour whose largest
// channel reaches [display.MonoThreshold], and black for any other.
func (d *Dev) ColorModel() color.Model { return monoModel }

var monoModel = color.ModelFunc(func(c color.Color) color.Color {
	if r, g, b, _ := c.RGBA(); max(r, g, b)>>8 >= display.MonoThreshold {
		return color.White
	}
	return color.Black
})

// Bounds returns the picture's size, from (0, 0).
func (d *Dev) Bounds() image.Rectangle { return d.frame.Rect }

// Draw changes the part r of the picture, and sends it unless no LED would change.
func (d *Dev) Draw(r image.Rectangle, src image.Image, at image.Point) error {
	draw.Draw(d.frame, r, src, at, draw.Src)
	d.encode()
	if d.failed || d.halted {
		d.halted = false
		return d.Heal()
	}
	if bytes.Equal(d.digits, d.sent) {
		return nil
	}
	return d.note(d.sendDigits())
}

// SetBrightness spreads 1 to 100 percent over the chip's sixteen steps. At 0 the chips are shut down.
func (d *Dev) SetBrightness(percent int) error {
	if err := display.CheckBrightness(percent); err != nil {
		return err
	}
	intensity, running := d.intensity(), d.running()
	d.brightness = percent
	switch {
	case d.failed:
		return d.Heal()
	case intensity == d.intensity() && running == d.running():
		return nil
	}
	return d.note(d.sendAll(regIntensity, d.intensity(), regRunning, d.running()))
}

// Heal sends every setting and the picture again. On healthy chips it cannot be seen.
func (d *Dev) Heal() error {
	// The chips wake last, because they power up with garbage in their digits.
	err := d.sendAll(regScanLimit, side-1, regDecode, 0, regTest, 0, regIntensity, d.intensity())
	if err == nil {
		err = d.sendDigits()
	}
	if err == nil {
		err = d.sendAll(regRunning, d.running())
	}
	return d.note(err)
}

// Halt shuts the chips down and clears them. Either darkens them, so it tries both.
func (d *Dev) Halt() error {
	clear(d.frame.Pix)
	d.encode()
	d.halted = true
	err := cmp.Or(d.sendAll(regRunning, 0), d.sendDigits())
	if err == nil && d.failed {
		return d.Heal()
	}
	return d.note(err)
}

// intensity returns the register's value. Its 0 is dim, not dark.
func (d *Dev) intensity() byte { return byte(max(d.brightness*16-1, 0) / 100) }

func (d *Dev) running() byte {
	if d.halted || d.brightness == 0 {
		return 0
	}
	return 1
}

// encode fills digits from the frame.
func (d *Dev) encode() {
	digits, size := d.digits, len(d.command)
	for digit := range side {
		for i := digit * size; i < (digit+1)*size; i += 2 {
			digits[i], digits[i+1] = byte(regDigit0+digit), 0
		}
	}
	for i, place := range d.places {
		pixel := (*[4]uint8)(d.frame.Pix[4*i:])
		digits[place/8] |= (pixel[0] | pixel[1] | pixel[2]) / display.MonoThreshold << (place % 8)
	}
}

// sendDigits needs a transfer for each digit, since the chips act only when chip select rises.
func (d *Dev) sendDigits() error {
	size := len(d.command)
	for digit := range side {
		if err := d.conn.Tx(d.digits[digit*size:][:size], nil); err != nil {
			return err
		}
	}
	d.sent = append(d.sent[:0], d.digits...)
	return nil
}

// sendAll sends each pair of register and value to every chip.
func (d *Dev) sendAll(pairs ...byte) error {
	for ; len(pairs) > 0; pairs = pairs[2:] {
		for i := 0; i < len(d.command); i += 2 {
			d.command[i], d.command[i+1] = pairs[0], pairs[1]
		}
		if err := d.conn.Tx(d.command, nil); err != nil {
			return err
		}
	}
	return nil
}

// note records how the last transfers went.
func (d *Dev) note(err error) error {
	if d.failed = err != nil; d.failed {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}
