package hub75

import (
	"slices"
	"time"
	"unsafe"
)

// newScanner prepares a scan of resolved options. It touches no hardware. With a
// clock, the plan allows for the time that this processor takes over the loop itself.
func newScanner(o *Opts, p port, oneCore bool, clock Clock) (*scanner, error) {
	s := &scanner{
		port: p, planes: o.Planes, rows: o.Scan(), columns: o.Columns(), chains: o.Parallel,
		clk: o.Pins.bit(CLK), colourPins: o.Pins.Mask(R1, Signal(len(o.Pins)-1)),
		selectEachLatch: o.RowAddress == ShiftABC,
		deselect:        deselectRows(o, &p), wake: wakeChips(o, &p),
		latch: []Write{{p.set, o.Pins.bit(LAT), p.repeat}, {p.clear, o.Pins.bit(LAT), p.repeat}},
		zeros: make([]byte, 8*o.Columns()*o.Parallel),
		meter: &rateMeter{}, shown: 1, mailbox: 2, minSleep: 10 * time.Microsecond, oneCore: oneCore,
	}
	columns := slices.Repeat([][3]Write{{{p.clear, 0, 0}, {p.set, 0, p.repeat}, {p.set, s.clk, p.repeat}}}, s.columns+1)
	s.burstColumns, s.burst = columns[:s.columns], unsafe.Slice(&columns[0][0], 3*len(columns))
	for chain := range s.chains {
		for value := range s.colours[chain] {
			s.colours[chain][value] = o.Pins.spread(R1+Signal(6*chain), value)
		}
	}
	plan := planner{port: &p, planes: s.planes, rows: s.rows, oneCore: oneCore}
	plan.shift = float64(s.columns)*p.column + p.cost(s.latch[:1])
	plan.perPlane = p.cost(s.latch) + p.pulse
	for row := range s.rows {
		s.selects = append(s.selects, selectRow(o, &p, row))
		plan.perRow = max(plan.perRow, p.cost(s.selects[row]))
	}
	if s.selectEachLatch {
		plan.perPlane += plan.perRow
	}
	if clock != nil && !p.streams {
		// Half as much again, for a processor that will run slower when idle.
		plan.shift += 1.5 * float64(s.measureRow(clock)) / float64(s.planes)
	}
	if oneCore {
		// A shorter sleep would be used up by switching to another thread and back.
		s.minSleep = 40 * time.Microsecond
	}
	if p.streams {
		s.minSleep = 0
	}
	var err error
	s.Timing, err = plan.plan(o.Refresh)
	s.slot = s.Period / time.Duration(s.rows)
	return s, err
}

// measureRow returns how long the processor takes over the hardest row, stores aside.
func (s *scanner) measureRow(clock Clock) time.Duration {
	f := &frame{bits: make([]byte, (s.rows+1)*len(s.zeros)), contents: make([][16]content, 1)}
	for i := range f.bits {
		f.bits[i] = 7 << (i / 8 % 2 * 3)
	}
	for plane := range s.planes {
		f.contents[0][plane], f.pulses[0][plane] = content(1+plane), pulse{1, 1}
	}
	s.out = &noOutput{}
	best := time.Second
	for range 8 {
		s.held = unknown
		began := clock.Now()
		s.row(f, 0)
		best = min(best, clock.Now()-began)
	}
	s.levels = 0
	return best
}

// noOutput is an output that does nothing and takes no time.
type noOutput struct{}

func (*noOutput) Write([]Write)       {}
func (*noOutput) light(pulse)         {}
func (*noOutput) settle() bool        { return true }
func (*noOutput) flush(bool) bool     { return true }
func (*noOutput) Now() time.Duration  { return 0 }
func (*noOutput) Sleep(time.Duration) {}
