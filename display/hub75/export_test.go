package hub75

import (
	"image"
)

// Nosplit, embedded in a test's registers or clock, lets the driver use them out
// of the runtime's sight, as it does the real ones.
type Nosplit struct{}

func (*Nosplit) nosplit() {}

const RaceDetector = raceDetector

// SystemClock is the clock of a scan on real hardware.
type SystemClock = systemClock

// Shift returns a function that does the processor's part of one refresh, at slowdown 1.
func Shift(opts Opts, picture *image.RGBA) func() {
	o, _ := opts.Resolve()
	s, _ := newScanner(&o, port{store: 1, tick: 1, repeat: 1}, false, nil)
	e := newEncoder(&o)
	f := e.newFrame()
	e.encode(&f, picture)
	f.pulses.fill(&s.port, s.Unit, o.Planes, 100)
	s.out = &noOutput{}
	return func() { s.refresh(&f) }
}
