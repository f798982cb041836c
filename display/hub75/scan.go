package hub75

import (
	"sync/atomic"
	"time"
)

// Everything that the scan loop calls may run while the Go runtime believes the
// thread to be in a system call (see shielded). Such code must be go:nosplit,
// and must not allocate, store a pointer, panic, or divide 64-bit numbers,
// which on ARMv6 is a call into the runtime. Methods reached through an
// interface need pointer receivers, because the compiler's wrappers can split.

// output is a way of working the pins.
type output interface {
	Clock
	// Write raises and lowers pins other than OE.
	Write(writes []Write)
	// light starts a pulse, and may return before its end.
	light(p pulse)
	// settle waits until the panel is dark. It is false if that cannot be known.
	settle() bool
	// flush ends a refresh, and with wait returns only once the hardware has it. It is false if the hardware has failed.
	flush(wait bool) bool
}

const (
	// fresh marks a frame in the mailbox that the scan has not yet taken.
	fresh = 4
	// darkPoll is how often a dark panel looks for a new frame.
	darkPoll = 20 * time.Millisecond
	// wakeEvery is how many refreshes pass between writes to the LED drivers'
	// registers, which a panel switched on after the Pi has missed.
	wakeEvery = 512
)

// scanner is the scan loop and its state.
type scanner struct {
	// Shared with other threads, through sync/atomic.
	mailbox   uint32 // the frame that is neither drawn on nor shown
	stop      uint32
	parked    uint32 // set while the latches hold zeros and nothing is lit
	refreshes uint32

	frames [3]frame
	meter  *rateMeter

	// The rest belongs to the scan thread.
	out   output
	clock Clock // passes also while out sends nothing
	port
	Timing
	slot, minSleep time.Duration
	oneCore        bool

	planes, rows, columns, chains int
	clk, colourPins               uint32
	colours                       [MaxParallel][64]uint32
	selects                       [][]Write
	selectEachLatch               bool
	deselect, wake, latch         []Write
	burst                         []Write
	burstColumns                  [][3]Write // the same memory
	zeros                         []byte

	shown  uint32
	levels uint32  // of the colour lines
	held   content // in the panel's latches
	count  uint32  // refreshes that lit the panel
	due    time.Duration
}

// run refreshes the panel until stop is set, and leaves it dark. It is false if
// the hardware failed.
//
//go:nosplit
func (s *scanner) run() bool {
	ok := s.start()
	for ok && atomic.LoadUint32(&s.stop) == 0 {
		if atomic.LoadUint32(&s.mailbox)&fresh != 0 {
			s.shown = atomic.SwapUint32(&s.mailbox, s.shown) &^ fresh
		}
		if f := &s.frames[s.shown]; f.dark {
			ok = s.park()
			s.clock.Sleep(darkPoll)
		} else {
			ok = s.refresh(f)
		}
		atomic.AddUint32(&s.refreshes, 1)
	}
	return ok && s.park()
}

// start brings a panel in any state to a dark one. All pins but OE must be low.
//
//go:nosplit
func (s *scanner) start() bool {
	s.out.Write(s.deselect)
	s.out.Write(s.wake)
	return s.park()
}

// park latches zeros, so that the panel stays dark even if OE is let go.
//
//go:nosplit
func (s *scanner) park() bool {
	if atomic.LoadUint32(&s.parked) != 0 {
		return true
	}
	s.shift(s.zeros)
	if !s.out.settle() {
		return false
	}
	s.out.Write(s.latch)
	if !s.out.flush(true) {
		return false
	}
	atomic.StoreUint32(&s.parked, 1)
	return true
}

// refresh shows a frame once. Every row starts on a fixed schedule, so that work
// saved on one changes nobody's share of the light.
//
//go:nosplit
func (s *scanner) refresh(f *frame) bool {
	began := s.out.Now()
	wasDark := atomic.SwapUint32(&s.parked, 0) != 0
	if wasDark || began-s.due > s.Period>>2 {
		// Making up for a long absence would show as a flash.
		s.due = began
	}
	if !s.streams {
		s.meter.running = s.meter.running && !wasDark
		s.meter.note(began)
	}
	if s.count++; s.count%wakeEvery == 0 && len(s.wake) > 0 {
		if !s.out.settle() {
			return false
		}
		s.out.Write(s.wake)
		s.levels = 0
	}
	s.held = unknown
	var slept time.Duration
	for row := range s.rows {
		if !s.row(f, row) {
			return false
		}
		s.due += s.slot
		if left := s.due - s.out.Now(); left > s.minSleep {
			s.out.Sleep(left)
			slept += left - s.minSleep>>1 // That much goes on switching threads.
		}
	}
	ok := s.out.flush(false)
	if !s.streams {
		s.rest(s.out.Now()-began-slept, slept)
	}
	return ok
}

// rest tops the sleep of a refresh up to a little over 1/16 of it, however slow the bus has
// become: Linux stops a real-time thread that takes 95% of a second.
//
//go:nosplit
func (s *scanner) rest(worked, slept time.Duration) {
	owed := worked>>4 + worked>>7 - slept
	if s.oneCore && slept == 0 {
		owed = worked // Everything else needs that core too.
	}
	if owed > 0 {
		// A thread that was stopped has not worked all that time.
		s.out.Sleep(min(owed, s.Period>>1+darkPoll) + s.minSleep)
	}
}

// row lights the planes of one row, shortest first, so that the thread can sleep
// through the longest.
//
//go:nosplit
func (s *scanner) row(f *frame, row int) bool {
	pulses := &f.pulses[(s.count+uint32(row))%phases]
	selected := false
	for plane := range s.planes {
		// Stepped row registers must see every row, lit or not.
		if pulses[plane].words == 0 && (selected || plane < s.planes-1) {
			continue
		}
		name := f.contents[row][plane]
		changed := name != s.held
		if changed {
			s.shift(f.bits[(plane>>3*s.rows+row)*s.chains*s.columns*8+plane&7:])
		}
		if !s.out.settle() {
			return false
		}
		if !selected || changed && s.selectEachLatch {
			s.out.Write(s.selects[row])
			selected = true
		}
		if changed {
			s.out.Write(s.latch)
			s.held = name
		}
		if pulses[plane].words != 0 {
			s.out.light(pulses[plane])
		}
	}
	return true
}

// shift clocks out one plane of a row, whose columns are every eighth byte of bits.
//
//go:nosplit
func (s *scanner) shift(bits []byte) {
	n := 3 * s.columns
	if s.repeat == 0 {
		n = s.fillFewest(bits)
	} else {
		s.fillEvenly(bits)
	}
	s.burst[n] = Write{s.clear, s.clk, s.repeat}
	first := 0
	if s.burst[0].Value == s.clk {
		first = 1 // CLK is low already.
	}
	s.out.Write(s.burst[first : n+1])
}

// column returns the colour pins that are high for the column at an offset in bits.
//
//go:nosplit
func (s *scanner) column(bits []byte, at int) uint32 {
	want := s.colours[0][bits[at]&63]
	if s.chains > 1 {
		want |= s.colours[1][bits[at+8*s.columns]&63]
		if s.chains > 2 {
			want |= s.colours[2][bits[at+16*s.columns]&63]
		}
	}
	return want
}

// fillEvenly gives every column of the burst its three writes: CLK and colours
// down, colours up, CLK up. With no colour to raise, the second keeps the clock slow.
// All but two masks a column are in place from the start.
//
//go:nosplit
func (s *scanner) fillEvenly(bits []byte) {
	columns, levels, clk := s.burstColumns, s.levels, s.clk
	for i := range columns {
		want := s.column(bits, 8*i)
		columns[i][0].Value, columns[i][1].Value = clk|levels&^want, want&^levels
		levels = want
	}
	s.levels = levels
}

// fillFewest is for slowdown 0. It leaves out the second write where it would
// do nothing, and returns the length of the burst.
//
//go:nosplit
func (s *scanner) fillFewest(bits []byte) (n int) {
	levels := s.levels
	for i := range s.columns {
		want, w := s.column(bits, 8*i), s.burst[n:n+3:n+3]
		w[0].Offset, w[0].Value = s.clear, s.clk|levels&^want
		w[1].Offset, w[1].Value = s.set, s.clk
		if n += 2; want&^levels != 0 {
			w[2], w[1].Value = w[1], want&^levels
			n++
		}
		levels = want
	}
	s.levels = levels
	return n
}
