package hub75test

import "lifepanel/display/hub75"

// pwmBlock is the first PWM channel, fed from its FIFO, and its clock.
type pwmBlock struct {
	board          *Board
	control, ticks uint32
	clock, divisor uint32
	fifo           [16]uint32
	queued         int
	word           uint32 // being sent
	wordEnd        picoseconds
	started        picoseconds // when the clock runs from
}

const (
	pwmEnable = 1 << 0
	pwmInvert = 1 << 4
	pwmFIFO   = 1 << 5
	pwmClear  = 1 << 6
)

func (p *pwmBlock) high() bool {
	return (p.control&pwmEnable != 0 && p.word != 0) != (p.control&pwmInvert != 0)
}

// tick is zero if the clock does not run from PLLD.
func (p *pwmBlock) tick() picoseconds {
	if p.clock != 0x16 || p.board.JamPWM {
		return 0
	}
	megahertz := picoseconds(500)
	if p.board.kind == hub75.Pi4 {
		megahertz = 750
	}
	return picoseconds(p.divisor) * 1e6 / 4096 / megahertz
}

// runUntil sends words. When the FIFO is dry the last word is repeated.
func (p *pwmBlock) runUntil(until picoseconds) {
	for p.control&(pwmEnable|pwmFIFO) == pwmEnable|pwmFIFO && p.queued > 0 && p.wordEnd <= until && p.tick() != 0 {
		p.board.moveTo(max(p.wordEnd, p.board.now))
		p.word = p.fifo[0]
		p.queued = copy(p.fifo[:], p.fifo[1:p.queued])
		if p.ticks < 2 || p.word != 0 && p.word != p.ticks {
			p.board.panel.fault("a PWM word of %d with a range of %d is not a plain pulse", p.word, p.ticks)
		}
		p.wordEnd = p.board.now + picoseconds(p.ticks)*p.tick()
		p.board.drive()
	}
}

func (p *pwmBlock) Read(offset uint32) uint32 {
	p.board.access(8)
	if offset == 0x04 && p.queued == 0 {
		return 1 << 1
	}
	return 0
}

func (p *pwmBlock) Write(writes []hub75.Write) {
	for _, w := range writes {
		for range w.Repeat + 1 {
			switch {
			case w.Offset == 0x00:
				if p.control = w.Value; p.control&pwmEnable == 0 {
					p.word, p.wordEnd = 0, 0
				}
				if w.Value&pwmClear != 0 {
					p.queued = 0
				}
				p.board.drive()
			case w.Offset == 0x10:
				p.ticks = w.Value
			case w.Offset == 0x18 && p.board.now < p.started+10_000*nanosecond:
			case w.Offset == 0x18 && p.board.LosePWMWords > 0:
				p.board.LosePWMWords--
			case w.Offset == 0x18 && p.queued < len(p.fifo):
				p.fifo[p.queued] = w.Value
				p.queued++
			default:
				p.board.panel.fault("a store to PWM register %#x, or to a full FIFO", w.Offset)
			}
			p.board.access(1)
		}
	}
}

type clockBlock pwmBlock

func (c *clockBlock) Read(offset uint32) uint32 {
	c.board.access(8)
	switch {
	case offset != 0xA0:
		return 0
	case c.board.now < c.started:
		return c.clock
	}
	return c.clock | c.clock&0x10<<3 // Busy while it runs.
}

func (c *clockBlock) Write(writes []hub75.Write) {
	for _, w := range writes {
		switch running := c.clock&0x10 != 0; {
		case w.Value>>24 != 0x5A:
		case w.Offset == 0xA0:
			if c.clock = w.Value & 0xFF; !running && c.clock&0x10 != 0 {
				c.started = c.board.now + span(c.board.ClockStart)
			}
		case w.Offset == 0xA4 && !running:
			c.divisor = w.Value & 0xFFFFFF
		default:
			c.board.panel.fault("a store to clock register %#x, or to the divisor of a running clock", w.Offset)
		}
		c.board.access(w.Repeat + 1)
	}
}
