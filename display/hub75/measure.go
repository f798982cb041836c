package hub75

import (
	"sync/atomic"
	"time"
)

// Measured is what the driver has found out on this board.
type Measured struct {
	// PinsChecked means that the pins were read back, and that none is stuck or shorted.
	// It is false where they cannot be read. Nothing beyond a buffer is seen, nor a broken wire.
	PinsChecked bool
	// Refresh is in Hz, over the last 64 lit refreshes, or 0 until there have been so many.
	// With PIO it is the rate at which the kernel takes them.
	Refresh float64
	// LongestGap is the longest time so far from the start of a lit refresh to that of the next.
	LongestGap time.Duration
}

const (
	meterWindow = 64 // refreshes
	// meterShift turns nanoseconds into the meter's unit, which fits 32 bits and needs no division.
	meterShift = 10
)

// rateMeter times lit refreshes. One thread notes them, and any may read.
type rateMeter struct {
	window, longest uint32 // shared, through sync/atomic

	running           bool
	last, from, count uint32
}

// note is called as each lit refresh begins.
//
//go:nosplit
func (m *rateMeter) note(at time.Duration) {
	now := uint32(at >> meterShift)
	if !m.running {
		m.running, m.last, m.from, m.count = true, now, now, 0
		return
	}
	if now-m.last > m.longest {
		atomic.StoreUint32(&m.longest, now-m.last)
	}
	m.last = now
	if m.count++; m.count == meterWindow {
		atomic.StoreUint32(&m.window, now-m.from)
		m.from, m.count = now, 0
	}
}

// Measured returns the figures so far.
func (d *Dev) Measured() Measured {
	meter := d.scan.meter
	m := Measured{PinsChecked: d.check.readable, LongestGap: time.Duration(atomic.LoadUint32(&meter.longest)) << meterShift}
	if window := time.Duration(atomic.LoadUint32(&meter.window)) << meterShift; window > 0 {
		m.Refresh = meterWindow / window.Seconds()
	}
	return m
}

// stallTime is how long PIO may take no refresh. The slowest takes 1/30 s.
const stallTime = 2 * time.Second

// Heal implements [display.Healer]. Every refresh repairs the panel, so it only reports a
// fault, and finds the one that no request reports: a transfer to PIO that never returns.
func (d *Dev) Heal() error {
	count := d.Refreshes()
	d.mu.Lock()
	defer d.mu.Unlock()
	switch w := &d.watch; {
	case count != w.count || w.since.IsZero():
		w.count, w.since, w.calls = count, time.Now(), 0
	case w.calls == 0:
		w.calls++ // The whole process may have been stopped, and only just have woken.
	case d.scan.streams && !d.closed && time.Since(w.since) >= stallTime:
		d.hung.Store(true)
	}
	return d.Err()
}

// progress is when Heal last saw the count of refreshes change, and how often it has been called since.
type progress struct {
	count uint64
	since time.Time
	calls int
}
