// Package hub75test has models of HUB75 panels and of the boards that drive
// them, for testing without either.
//
// A [Panel] is wired to GPIO levels and adds up how long each LED is lit. A
// [Board] is the registers in front of it, in simulated time. Both were written
// from the hardware's side, and share no logic with the driver.
package hub75test

import (
	"errors"
	"fmt"
	"image"
	"math"
	"math/bits"
	"time"

	"lifepanel/display/hub75"
)

// Panel models a display of HUB75 panels: shift registers, latches, row select
// and LEDs. It starts dark, with OE high and every other pin low.
//
// It shows whatever its wires tell it to, as a real one does, and separately
// notes each breach of the protocol.
type Panel struct {
	// Cut holds the GPIOs whose wires are missing. The panel sees them low.
	Cut uint32
	// OnRefresh, if set, is called before a row is lit that comes before the last one lit.
	OnRefresh func()

	opts                  hub75.Opts
	oe, clk, lat, address uint32
	colours               uint32
	rows                  rowSelect
	levels                uint32

	// shifted is a ring of the pins' levels at each clock, whose oldest is at next.
	shifted, latched []uint32
	next             int
	clocks           int // since the last latch
	latchedClocks    int // before it
	commandClocks    int // since LAT rose
	registers        map[int]uint16

	leds    []int // for each row address, column, chain and half, the pixel
	lit     [][3]time.Duration
	pending time.Duration // of light not yet added to lit
	lastRow int
	faults  []error
}

// NewPanel returns the display that opts describes. Give it other options than
// the driver's to see what a wrong configuration looks like.
func NewPanel(opts hub75.Opts) (*Panel, error) {
	o, err := opts.Resolve()
	if err != nil {
		return nil, err
	}
	mask := o.Pins.Mask
	p := &Panel{
		opts: o, oe: mask(hub75.OE, hub75.OE), clk: mask(hub75.CLK, hub75.CLK), lat: mask(hub75.LAT, hub75.LAT),
		address: mask(hub75.A, hub75.E), colours: mask(hub75.R1, hub75.Signal(len(o.Pins)-1)),
		rows:    rowSelect{kind: o.RowAddress, count: o.Scan()},
		shifted: make([]uint32, o.Columns()), latched: make([]uint32, o.Columns()),
		registers: map[int]uint16{}, leds: placeLEDs(o), lit: make([][3]time.Duration, o.Width*o.Height),
	}
	p.levels = p.oe
	return p, nil
}

// Set raises the pins in mask, bit n being GPIO n.
func (p *Panel) Set(mask uint32) { p.Drive(p.levels | mask) }

// Clear lowers the pins in mask.
func (p *Panel) Clear(mask uint32) { p.Drive(p.levels &^ mask) }

// Wait lets time pass.
func (p *Panel) Wait(d time.Duration) {
	if p.Enabled() {
		p.pending += d
	}
}

// Enabled reports whether OE is low.
func (p *Panel) Enabled() bool { return p.levels&p.oe == 0 }

// Blank reports whether the latches hold only zeros, so that OE cannot light anything.
func (p *Panel) Blank() bool {
	for _, levels := range p.latched {
		if levels != 0 {
			return false
		}
	}
	return true
}

// Drive changes all pins at one moment.
func (p *Panel) Drive(levels uint32) {
	levels &^= p.Cut
	changed, before := levels^p.levels, p.levels
	rose := changed & levels
	if changed&(p.oe|p.lat|p.address) != 0 {
		p.shine()
		if changed&(p.lat|p.address) != 0 && before&levels&p.oe == 0 {
			p.fault("LAT or the address changed while OE was low")
		}
	}
	p.levels = levels
	if changed&p.address != 0 {
		p.rows.drive(p.gather(levels, hub75.A, 5))
	}
	if rose&p.lat != 0 {
		p.commandClocks = 0
	}
	if rose&p.clk != 0 {
		if changed&(p.colours|p.lat) != 0 {
			p.fault("colours or LAT changed as CLK rose")
		}
		p.shifted[p.next] = before & p.colours
		if p.next++; p.next == len(p.shifted) {
			p.next = 0
		}
		p.clocks++
		if levels&p.lat != 0 {
			p.commandClocks++
		}
	}
	if changed&before&p.lat != 0 {
		p.latch()
	}
}

// gather returns the levels of n signals as the bits of a number.
func (p *Panel) gather(levels uint32, first hub75.Signal, n int) (value uint32) {
	for i, pin := range p.opts.Pins[first:][:n] {
		if pin != 0 {
			value |= levels >> pin & 1 << i
		}
	}
	return value
}

func (p *Panel) latch() {
	p.clocks, p.latchedClocks = 0, p.clocks
	n := copy(p.latched, p.shifted[p.next:])
	copy(p.latched[n:], p.shifted)
	if p.commandClocks == 0 {
		return
	}
	if p.opts.Chip == hub75.Plain {
		p.fault("CLK rose while LAT was high")
		return
	}
	// Every chip on every line must be given the same word, high bit first.
	var word uint16
	for i, levels := range p.latched {
		if levels != 0 && levels != p.colours&^p.Cut || levels != p.latched[i%16] {
			p.fault("the LED drivers were given different words for register %d", p.commandClocks)
			return
		}
		word = word<<1 | uint16(min(levels, 1))
	}
	p.registers[p.commandClocks] = word
}

// awake reports whether the LED drivers have been told to light.
func (p *Panel) awake() bool {
	switch r := p.registers; p.opts.Chip {
	case hub75.FM6126A:
		return r[11] == 0x7FFF && r[12] == 0x0040
	case hub75.FM6127:
		return r[11] == 0xFFCE && r[12] == 0xE062 && r[10] == 0x5F00
	}
	return true
}

// PowerCycle makes the LED drivers forget their registers.
func (p *Panel) PowerCycle() { clear(p.registers) }

// shine adds the pending light to the LEDs that are switched on.
func (p *Panel) shine() {
	light := p.pending
	if p.pending = 0; light == 0 {
		return
	}
	rows := p.rows.selected()
	if bits.OnesCount64(rows) != 1 && !p.Blank() {
		p.fault("%d rows were selected while OE was low", bits.OnesCount64(rows))
	}
	if p.latchedClocks != len(p.shifted) && !p.Blank() {
		p.fault("a row was lit whose latch followed %d clocks, not %d", p.latchedClocks, len(p.shifted))
	}
	for ; rows != 0; rows &= rows - 1 {
		row := bits.TrailingZeros64(rows)
		if row < p.lastRow && p.OnRefresh != nil {
			p.OnRefresh()
		}
		if p.lastRow = row; p.awake() {
			p.shineRow(row, light)
		}
	}
}

func (p *Panel) shineRow(row int, light time.Duration) {
	var channels [3]int
	red, green, blue, _ := p.opts.ColorOrder.Positions()
	channels[red], channels[green], channels[blue] = 0, 1, 2
	halves := 2 * p.opts.Parallel
	for column, levels := range p.latched {
		if levels == 0 {
			continue
		}
		leds := p.leds[(row*len(p.latched)+column)*halves:]
		for lines := p.gather(levels, hub75.R1, 3*halves); lines != 0; lines &= lines - 1 {
			line := bits.TrailingZeros32(lines)
			p.lit[leds[line/3]][channels[line%3]] += light
		}
	}
}

// Lit returns how long the red, green and blue of a pixel have been lit since the last Forget.
func (p *Panel) Lit(x, y int) [3]time.Duration {
	p.shine()
	return p.lit[y*p.opts.Width+x]
}

// Forget sets every LED's lit time back to zero.
func (p *Panel) Forget() {
	p.pending = 0
	clear(p.lit)
}

// Reset forgets the light and the faults so far, for a waveform that was joined part-way.
func (p *Panel) Reset() {
	p.Forget()
	p.faults = nil
}

// Image returns what an eye would see, taking the brightest LED for full.
func (p *Panel) Image() *image.RGBA {
	p.shine()
	full := time.Duration(1)
	for _, light := range p.lit {
		full = max(full, light[0], light[1], light[2])
	}
	img := image.NewRGBA(image.Rect(0, 0, p.opts.Width, p.opts.Height))
	for i, light := range p.lit {
		for channel, d := range light {
			share := float64(d) / float64(full)
			lightness := 902.3 * share
			if lightness > 8 {
				lightness = 116*math.Cbrt(share) - 16
			}
			img.Pix[4*i+channel] = uint8(math.Round(lightness * 255 / 100))
		}
		img.Pix[4*i+3] = 0xFF
	}
	return img
}

func (p *Panel) fault(format string, args ...any) {
	const plenty = 5
	if len(p.faults) < plenty {
		p.faults = append(p.faults, fmt.Errorf(format, args...))
	}
}

// Err returns the first few breaches of the protocol, or nil.
func (p *Panel) Err() error {
	p.shine()
	return errors.Join(p.faults...)
}
