package hub75

import "time"

// The PIO program takes words of 28 pin levels and a 4-bit count. A count of 1
// to 15 clocks those levels into so many columns. After a count of 0 comes a
// second word, which holds the levels for a number of cycles, lit if its bit 0 is
// set. CLK is the side-set pin and OE the SET pin; OE is high in every word.
//
// Only OUT can stall, and there is none between lowering OE and raising it, so
// a machine that runs out of data waits in the dark.
const (
	pioCycle = 5 * time.Nanosecond

	pioPins   = 28
	pioMaxRun = 15
	// A run of columns takes pioRunCycles besides its clocks, and a hold
	// pioHoldCycles besides its count.
	pioRunCycles  = 3
	pioHoldCycles = 9
	// pioLitCycles is how much longer than its count a hold is lit.
	pioLitCycles = 2
	// pioFastestHalf is half the clock's period, in cycles, at slowdown 0: 20 MHz.
	pioFastestHalf = 5
)

// pioProgram returns the program, to be loaded at address 0, for a clock whose
// halves last so many cycles. It wraps from its last instruction to its first.
func pioProgram(half uint16) []uint16 {
	const (
		jmp, out, mov, set      = 0x0000, 0x6000, 0xA000, 0xE000
		ifNoY, ifXThenDecrement = 3 << 5, 2 << 5
		pins, x, y              = 0 << 5, 1 << 5, 2 << 5
		fromY                   = 2
		clockHigh               = 1 << 12
		fetch, hold, column     = 0, 7, 10
	)
	delay := (half - 1) << 8
	return []uint16{
		fetch: out | pins | pioPins,
		out | x | (32 - pioPins),
		jmp | ifXThenDecrement | column,
		out | y | 1,
		out | x | 31,
		jmp | ifNoY | hold,
		set | pins,     // OE low
		hold:           jmp | ifXThenDecrement | hold,
		set | pins | 1, // OE high
		jmp | fetch,
		column: mov | y | fromY | delay,
		jmp | ifXThenDecrement | column | clockHigh | delay,
	}
}

// pioStream turns what the scan does into words for the program. Its clock is
// the machine's: the time that the words so far will take.
type pioStream struct {
	clk, controls uint32
	half          time.Duration // in cycles, as is elapsed
	elapsed       time.Duration

	levels uint32
	words  []uint32
	inRun  bool // the last word clocks columns
}

// Write takes the offsets bcmSet and bcmClear, and a store to last a cycle.
func (s *pioStream) Write(writes []Write) {
	for _, w := range writes {
		next := s.levels &^ w.Value
		if w.Offset == bcmSet {
			next = s.levels | w.Value&^s.clk
		}
		if w.Value&s.controls != 0 {
			if s.inRun {
				s.hold(s.half, false) // CLK falls before a control line moves.
			}
			s.levels = next
			s.hold(time.Duration(w.Repeat+1), false)
		}
		s.levels = next
		if w.Offset == bcmSet && w.Value&s.clk != 0 {
			s.clockColumn()
		}
	}
}

func (s *pioStream) clockColumn() {
	s.elapsed += 2 * s.half
	if last := len(s.words) - 1; s.inRun && s.words[last]&(1<<pioPins-1) == s.levels && s.words[last]>>pioPins < pioMaxRun {
		s.words[last] += 1 << pioPins
		return
	}
	s.words, s.inRun = append(s.words, s.levels|1<<pioPins), true
	s.elapsed += pioRunCycles
}

// hold keeps the levels for so many cycles, or for the fewest that the program can.
func (s *pioStream) hold(cycles time.Duration, lit bool) {
	count, flag := max(cycles-pioHoldCycles, 0), uint32(0)
	if lit {
		count, flag = cycles-pioLitCycles, 1
	}
	s.words, s.inRun = append(s.words, s.levels, uint32(count)<<1|flag), false
	s.elapsed += count + pioHoldCycles + time.Duration(flag)
}

func (s *pioStream) light(p pulse)         { s.hold(time.Duration(p.ticks), true) }
func (s *pioStream) settle() bool          { return true }
func (s *pioStream) Now() time.Duration    { return s.elapsed * pioCycle }
func (s *pioStream) Sleep(d time.Duration) { s.hold(d/pioCycle, false) }

func (s *pioStream) port() port {
	cycle, half := float64(pioCycle), float64(s.half)
	return port{
		method: ByPIO, streams: true, set: bcmSet, clear: bcmClear, repeat: uint32(s.half - 1),
		store: cycle, step: pioHoldCycles * cycle, column: (pioRunCycles + 2*half) * cycle,
		pulse: (pioHoldCycles + 1) * cycle, tick: cycle,
	}
}
