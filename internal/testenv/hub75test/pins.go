package hub75test

import (
	"slices"

	"lifepanel/display/hub75"
)

// pins is the header: what each pin is joined to, and the registers that say so.
type pins struct {
	board *Board
	// outputs and enables are the processor's levels and, on an RP1, directions.
	outputs, enables uint32
	// The pins that follow the processor, the PWM block, PIO and the display output.
	byCPU, byPWM, byPIO, byDPI uint32

	functions      [3]uint32  // of a Pi Zero to 4
	controls, pads [28]uint32 // of an RP1, as is padsOn
	padsOn         uint32

	// The pins with a pull resistor switched on, and the register that holds the next such setting on a Pi Zero to 3.
	up, down, nextPull uint32
	// charge is the last levels. midway is the pins that opposite pulls hold between the two, and noise what they read.
	charge, midway, noise uint32
}

func (p *pins) driven() uint32 {
	return p.byCPU&p.enables | p.byPWM | p.byDPI | p.byPIO&p.board.PIO.directions
}

// sent returns the levels that the driven pins are given.
func (p *pins) sent() uint32 {
	levels := p.outputs&p.byCPU | p.board.PIO.levels&p.byPIO | p.board.DPI.levels&p.byDPI
	if p.byPWM != 0 && p.board.pwm.high() {
		levels |= p.byPWM
	}
	return levels
}

// rejoined follows a change in what drives the pins.
func (p *pins) rejoined() {
	b := p.board
	b.Stats.Driven |= p.driven()
	if p.driven()&Bridge == Bridge && slices.Contains(b.Wires.Joined, Bridge) {
		b.panel.fault("GPIO4 and GPIO18 are soldered together, and both were driven")
	}
	b.drive()
}

type bcmBlock pins

func (g *bcmBlock) Read(offset uint32) uint32 {
	g.board.access(8)
	switch {
	case offset < 12:
		return g.functions[offset/4]
	case offset == 0x34:
		return (*pins)(g).read()
	case g.board.kind == hub75.Pi4 && (offset == 0xE4 || offset == 0xE8):
		var pulls uint32
		for i := range uint32(16) {
			pin := (offset-0xE4)*4 + i
			pulls |= (g.up>>pin&1 | g.down>>pin&1<<1) << (2 * i)
		}
		return pulls
	}
	return 0
}

// storePull reports whether this board has such a register.
func (g *bcmBlock) storePull(w hub75.Write) bool {
	pi4 := g.board.kind == hub75.Pi4
	for i := range uint32(32) {
		switch {
		case w.Offset == 0x94:
			g.nextPull = w.Value
		case w.Offset == 0x98 && w.Value>>i&1 != 0:
			(*pins)(g).setPull(i, g.nextPull == 2, g.nextPull == 1)
		case w.Offset >= 0xE4 && i < 16:
			(*pins)(g).setPull((w.Offset-0xE4)*4+i, w.Value>>(2*i)&3 == 1, w.Value>>(2*i)&3 == 2)
		}
	}
	return pi4 == (w.Offset >= 0xE4)
}

func (g *bcmBlock) Write(writes []hub75.Write) {
	for _, w := range writes {
		switch w.Offset {
		case 0x1C:
			g.outputs |= w.Value
		case 0x28:
			g.outputs &^= w.Value
		case 0, 4, 8:
			for i := range uint32(10) {
				if field := uint32(7) << (3 * i); !g.board.Wires.refuses(w.Offset/4*10+i, w.Value>>(3*i)&7 <= 1) {
					g.functions[w.Offset/4] = g.functions[w.Offset/4]&^field | w.Value&field
				}
			}
			g.byCPU, g.byPWM, g.byDPI, g.enables = 0, 0, 0, ^uint32(0)
			for pin := range 28 {
				switch function := g.functions[pin/10] >> (pin % 10 * 3) & 7; {
				case function == 1:
					g.byCPU |= 1 << pin
				case pin == 18 && function == 2, pin == 12 && function == 4:
					g.byPWM |= 1 << pin
				case function == 6:
					g.byDPI |= 1 << pin
				}
			}
			(*pins)(g).rejoined()
		case 0x94, 0x98, 0xE4, 0xE8:
			if !g.storePull(w) {
				g.board.panel.fault("a store to %#x, which sets the pulls of another board", w.Offset)
			}
		default:
			g.board.panel.fault("a store to GPIO register %#x", w.Offset)
		}
		(*pins)(g).stored(w)
	}
}

func (p *pins) stored(w hub75.Write) {
	p.board.drive()
	p.board.Stats.Stores += int(w.Repeat) + 1
	p.board.access(w.Repeat + 1)
}

type rp1Block pins

func (g *rp1Block) Read(offset uint32) uint32 {
	g.board.access(8)
	switch {
	case offset < 8*28 && offset%8 == 4:
		return g.controls[offset/8]
	case offset >= 0x20004 && offset < 0x20004+4*28:
		return g.pads[(offset-0x20004)/4]
	case offset == 0x10008:
		var inputsOn uint32
		for pin, pad := range g.pads {
			inputsOn |= pad >> 6 & 1 << pin
		}
		return (*pins)(g).read() & inputsOn
	}
	return 0
}

func (g *rp1Block) Write(writes []hub75.Write) {
	p := (*pins)(g)
	for _, w := range writes {
		switch offset := w.Offset; {
		case offset == 0x12000:
			g.outputs |= w.Value
		case offset == 0x13000:
			g.outputs &^= w.Value
		case offset == 0x12004:
			g.enables |= w.Value
		case offset == 0x13004:
			g.enables &^= w.Value
		case offset < 8*28 && offset%8 == 4:
			if !g.board.Wires.refuses(offset/8, true) {
				g.controls[offset/8] = w.Value
			}
		case offset >= 0x20004 && offset < 0x20004+4*28:
			pin := (offset - 0x20004) / 4
			g.padsOn = g.padsOn&^(1<<pin) | (^w.Value>>7&1)<<pin
			g.pads[pin] = w.Value
			p.setPull(pin, w.Value&8 != 0, w.Value&4 != 0)
		default:
			g.board.panel.fault("a store to RP1 register %#x, which would disturb other pins", offset)
		}
		if w.Offset != 0x12000 && w.Offset != 0x13000 {
			p.applyControls()
		}
		p.stored(w)
	}
}

func (p *pins) applyControls() {
	p.byCPU, p.byPIO = 0, 0
	for pin, control := range p.controls {
		switch control & 0xF01F {
		case 5:
			p.byCPU |= 1 << pin & p.padsOn
		case 7:
			p.byPIO |= 1 << pin & p.padsOn
		}
	}
	p.rejoined()
}
