package hub75

import (
	"math"
	"time"
)

// The GPIO block of the Pi Zero to 4.
const (
	bcmSet   = 0x1C
	bcmClear = 0x28

	bcmInput  = 0
	bcmOutput = 1
	bcmAlt0   = 4
	bcmAlt5   = 2
)

// The Pi 5's RP1. Its registers are repeated at offsets that set or clear only the bits written.
const (
	rp1Control = 0x00004 // plus 8 a pin
	rp1Levels  = 0x10000
	rp1Enables = 0x10004
	rp1Pad     = 0x20004 // plus 4 a pin
	rp1Set     = 0x2000
	rp1Clear   = 0x3000

	rp1FunctionRIO = 5
	rp1FunctionPIO = 7
	// rp1Choice covers a control register's function and its overrides of level and direction.
	rp1Choice = 0xF01F
	// rp1OutputPad is 8 mA with fast edges and no pulls. The input stays on so that levels can be read.
	rp1OutputPad = 0x61
)

// gpio works the pins through their set and clear registers, and times light by
// counting stores.
type gpio struct {
	Registers
	clock      Clock
	board      Board
	rp1        bool
	set, clear uint32
	opts       *Opts

	// planned is what a probe took when the timing was planned, and current what it
	// takes now, in nanoseconds. The bus changes speed with the processor's load.
	planned, current uint32
	scale            uint32 // planned over current, in 256ths
	oe               uint32
	writes           [2]Write
}

const (
	probeStores = 1024
	// maxBusChange bounds how far light is rescaled. A governor moves a Pi 4 by a factor of three.
	maxBusChange = 4
)

func newGPIO(hw *Hardware, o *Opts) *gpio {
	g := &gpio{Registers: hw.GPIO, clock: hw.Clock, board: hw.Board, opts: o, oe: o.Pins.bit(OE), set: bcmSet, clear: bcmClear, scale: 256}
	if hw.Board == Pi5 {
		g.rp1, g.set, g.clear = true, rp1Levels+rp1Set, rp1Levels+rp1Clear
	}
	g.planned = g.probe(8)
	g.current = g.planned
	return g
}

// probe returns how many nanoseconds probeStores take, at the best of some tries.
// It stores zeros, which move no pin.
//
//go:nosplit
func (g *gpio) probe(tries int) uint32 {
	with, without := 8*time.Millisecond, time.Millisecond
	g.writes[0] = Write{g.clear, 0, probeStores - 1}
	for range tries {
		began := g.drained()
		g.Registers.Write(g.writes[:1])
		ended := g.drained()
		with, without = min(with, ended-began), min(without, g.drained()-ended)
	}
	return uint32(max(with-without, probeStores))
}

// drained returns the time once all stores have arrived. They queue on the way
// to an RP1, and a read waits behind them.
//
//go:nosplit
func (g *gpio) drained() time.Duration {
	if g.rp1 {
		g.Read(rp1Levels)
	}
	return g.clock.Now()
}

func (g *gpio) port(board Board) port {
	store := float64(g.planned) / probeStores
	slowdown := g.opts.slowdown(board, store)
	return port{
		method: BySoftware, set: g.set, clear: g.clear, repeat: slowdown,
		store: store, column: float64(2*slowdown+3) * store, pulse: 2 * store, tick: store,
	}
}

// claim makes the pins outputs, with OE high from the first moment and the rest low.
func (g *gpio) claim() error {
	pins := &g.opts.Pins
	if pin := g.opts.Bridged(); pin != 0 {
		g.direct(pin, false)
	}
	g.drive(pins[OE], true)
	put(g.Registers, g.clear, pins.all()&^g.oe)
	for _, pin := range pins[OE+1:] {
		if pin != 0 {
			g.direct(pin, true)
		}
	}
	return nil
}

// release leaves OE driven high: as an input it would be pulled low, which is lit.
func (g *gpio) release() error {
	g.drive(g.opts.Pins[OE], true)
	return nil
}

// output returns the function of a pin that the processor drives.
func (g *gpio) output() uint32 {
	if g.rp1 {
		return rp1FunctionRIO
	}
	return bcmOutput
}

func (g *gpio) functions() (oe, others uint32) { return g.output(), g.output() }

func (g *gpio) abandon() error            { return nil }
func (g *gpio) fault() error              { return nil }
func (g *gpio) warning() error            { return nil }
func (g *gpio) run(scan func() bool) bool { return scan() }

func (g *gpio) direct(pin uint8, out bool) {
	n := uint32(pin)
	switch {
	case !g.rp1 && out:
		g.choose(pin, bcmOutput)
	case !g.rp1:
		g.choose(pin, bcmInput)
	default:
		if out {
			put(g.Registers, rp1Enables+rp1Set, 1<<n)
			put(g.Registers, rp1Pad+4*n, rp1OutputPad)
		} else {
			put(g.Registers, rp1Enables+rp1Clear, 1<<n)
		}
		put(g.Registers, rp1Control+8*n, g.Read(rp1Control+8*n)&^rp1Choice|rp1FunctionRIO)
	}
}

// choose sets the function of a pin on a Pi Zero to 4.
func (g *gpio) choose(pin uint8, function uint32) {
	offset, shift := uint32(pin)/10*4, pin%10*3
	put(g.Registers, offset, g.Read(offset)&^(7<<shift)|function<<shift)
}

//go:nosplit
func (g *gpio) Write(writes []Write) { g.Registers.Write(writes) }

//go:nosplit
func (g *gpio) Now() time.Duration { return g.clock.Now() }

//go:nosplit
func (g *gpio) Sleep(d time.Duration) { g.clock.Sleep(d) }

//go:nosplit
func (g *gpio) light(p pulse) {
	stores := min((uint64(p.ticks)*uint64(g.scale)+128)>>8, math.MaxInt32)
	g.writes = [2]Write{{g.clear, g.oe, max(uint32(stores), 1) - 1}, {g.set, g.oe, 0}}
	g.Registers.Write(g.writes[:])
}

//go:nosplit
func (g *gpio) settle() bool { return true }

// flush follows changes in the speed of the bus, but not the noise of measuring it.
//
//go:nosplit
func (g *gpio) flush(bool) bool {
	took := min(max(g.probe(2), g.planned/maxBusChange), g.planned*maxBusChange)
	if margin := g.current / 8; took > g.current+margin || took < g.current-margin {
		g.current, g.scale = took, g.planned<<8/took
	}
	return true
}
