package hub75test

import "lifepanel/display/hub75"

// pins is the header: what each pin is joined to, and the registers that say so.
type pins struct {
	board *Board
	// outputs and enables are the processor's levels and, on an RP1, directions.
	outputs, enables uint32
	// The pins that follow the processor, the PWM block, PIO and the display output.
	byCPU, byPWM, byPIO, byDPI uint32

	functions [3]uint32  // of a Pi Zero to 4
	controls  [28]uint32 // of an RP1, as is padsOn
	padsOn    uint32
}

func (p *pins) driven() uint32 {
	return p.byCPU&p.enables | p.byPWM | p.byDPI | p.byPIO&p.board.PIO.directions
}

func (p *pins) levels() uint32 {
	levels := p.outputs&p.byCPU | p.board.PIO.levels&p.byPIO | p.board.DPI.levels&p.byDPI
	if p.byPWM != 0 && p.board.pwm.high() {
		levels |= p.byPWM
	}
	return levels & p.driven()
}

// rejoined follows a change in what drives the pins.
func (p *pins) rejoined() {
	b := p.board
	b.Stats.Driven |= p.driven()
	const bridge = 1<<4 | 1<<18
	if b.panel.opts.Wiring == hub75.AdafruitHATPWM && p.driven()&bridge == bridge {
		b.panel.fault("GPIO4 and GPIO18 are soldered together, and both were driven")
	}
	b.drive()
}

type bcmBlock pins

func (g *bcmBlock) Read(offset uint32) uint32 {
	g.board.access(8)
	if offset < 12 {
		return g.functions[offset/4]
	}
	return 0
}

func (g *bcmBlock) Write(writes []hub75.Write) {
	for _, w := range writes {
		switch w.Offset {
		case 0x1C:
			g.outputs |= w.Value
		case 0x28:
			g.outputs &^= w.Value
		case 0, 4, 8:
			g.functions[w.Offset/4] = w.Value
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
	if offset < 8*28 && offset%8 == 4 {
		return g.controls[offset/8]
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
			g.controls[offset/8] = w.Value
		case offset >= 0x20004 && offset < 0x20004+4*28:
			pin := (offset - 0x20004) / 4
			g.padsOn = g.padsOn&^(1<<pin) | (^w.Value>>7&1)<<pin
		default:
			g.board.panel.fault("a store to RP1 register %#x, which would disturb other pins", offset)
		}
		if w.Offset != 0x12000 && w.Offset != 0x13000 {
			p.followControls()
		}
		p.stored(w)
	}
}

func (p *pins) followControls() {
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
