package hub75test

import "math/bits"

// Wires is what lies on the header besides the panel, rightly or wrongly. Bit n of a mask is GPIO n.
// It is to be set before the driver starts.
type Wires struct {
	// Joined has a mask for each group of pins that touch.
	Joined []uint32
	// StuckHigh and StuckLow touch a supply or ground. PulledUp have a resistor that is stronger than the Pi's.
	StuckHigh, StuckLow, PulledUp uint32
	// Unswitchable pins ignore every change of function but to an input or a plain output, and Locked pins those too.
	Unswitchable, Locked uint32
	// Emulated makes the pins read back what was last stored to them, whatever their function and pull, as in QEMU.
	Emulated bool
}

// Bridge is the wire that many owners of an Adafruit board solder on.
const Bridge = 1<<4 | 1<<18

// Fighting reports whether an output is now held against another, or against a short.
func (b *Board) Fighting() bool {
	p, w := &b.pins, &b.Wires
	high, low := p.sent()&p.driven()|w.StuckHigh, ^p.sent()&p.driven()|w.StuckLow
	for _, group := range w.Joined {
		if group&high != 0 && group&low != 0 {
			return true
		}
	}
	return high&low != 0
}

// levels returns what is on the header. A pin that nothing holds keeps its charge. Where outputs fight, low wins.
func (p *pins) levels() uint32 {
	w, driven := &p.board.Wires, p.driven()
	sent := p.sent() & driven
	levels := sent | (w.PulledUp|p.up|p.charge&^p.down)&^driven
	p.midway = 0
	for _, group := range w.Joined {
		high := p.charge&group == group
		switch {
		case group&driven != 0:
			high = group&driven&^sent == 0
		case group&w.PulledUp != 0:
			high = true
		case group&p.up != 0 && group&p.down != 0:
			p.midway |= group
		case group&(p.up|p.down) != 0:
			high = group&p.up != 0
		}
		if levels &^= group; high {
			levels |= group
		}
	}
	p.charge = levels&^w.StuckLow | w.StuckHigh
	return p.charge
}

// read returns the levels as the processor sees them. Pins that sit midway read differently each time.
func (p *pins) read() uint32 {
	if p.board.Wires.Emulated {
		return p.outputs
	}
	p.noise = bits.RotateLeft32(p.noise*0x9E3779B1+1, 7)
	return p.levels()&^(p.midway|p.byDPI) | p.noise&p.midway | p.board.DPI.sample()&p.byDPI
}

func (p *pins) setPull(pin uint32, up, down bool) {
	if p.up, p.down = p.up&^(1<<pin), p.down&^(1<<pin); up {
		p.up |= 1 << pin
	} else if down {
		p.down |= 1 << pin
	}
}

// refuses reports whether a pin ignores a change of function.
func (w *Wires) refuses(pin uint32, plain bool) bool {
	return w.Locked>>pin&1 != 0 || !plain && w.Unswitchable>>pin&1 != 0
}
