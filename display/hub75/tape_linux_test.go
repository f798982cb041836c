package hub75_test

import (
	"image"
	"sync/atomic"
	"testing"
	"time"

	"lifepanel/display/hub75"
)

// tape is a script of accesses that the models saw, with their answers. It stands
// in for all the registers and the clock, and follows the script for as long as
// the scan does.
type tape struct {
	hub75.Nosplit
	events []event
	n      int
	ended  uint32
}

type event struct {
	kind byte // a block's letter for a write, in lower case for a read; 'n' for now; 's' for sleep
	hub75.Write
	answer time.Duration
}

// replay checks the next event against the script, and returns its answer.
//
//go:nosplit
func (t *tape) replay(kind byte, w hub75.Write) time.Duration {
	if t.n == len(t.events) || t.ended != 0 {
		atomic.StoreUint32(&t.ended, 1)
		return 1 << 1 // an empty FIFO
	}
	e := &t.events[t.n]
	if e.kind != kind || e.Offset != w.Offset || e.Value != w.Value || e.Repeat != w.Repeat {
		atomic.StoreUint32(&t.ended, 1)
		return 1 << 1
	}
	t.n++
	return e.answer
}

//go:nosplit
func (t *tape) Now() time.Duration { return t.replay('n', hub75.Write{}) }

//go:nosplit
func (t *tape) Sleep(d time.Duration) {
	if d == 20*time.Millisecond {
		// The dark scan waits for the picture, however long that takes here.
		var clock hub75.SystemClock
		clock.Sleep(100 * time.Microsecond)
		return
	}
	t.replay('s', hub75.Write{Value: uint32(d)})
}

type tapeBlock struct {
	hub75.Nosplit
	tape *tape
	kind byte
}

//go:nosplit
func (b *tapeBlock) Read(offset uint32) uint32 {
	return uint32(b.tape.replay(b.kind|0x20, hub75.Write{Offset: offset}))
}

//go:nosplit
func (b *tapeBlock) Write(writes []hub75.Write) {
	for _, w := range writes {
		b.tape.replay(b.kind, w)
	}
}

// tap passes everything on to a model, and writes the script for a tape.
type tap struct {
	hub75.Registers
	hub75.Clock
	tape *tape
	kind byte
}

func (t tap) note(kind byte, w hub75.Write, answer time.Duration) time.Duration {
	t.tape.events = append(t.tape.events, event{kind, w, answer})
	return answer
}

func (t tap) Now() time.Duration { return t.note('n', hub75.Write{}, t.Clock.Now()) }

func (t tap) Sleep(d time.Duration) {
	if d != 20*time.Millisecond {
		t.note('s', hub75.Write{Value: uint32(d)}, 0)
	}
	t.Clock.Sleep(d)
}

func (t tap) Read(offset uint32) uint32 {
	return uint32(t.note(t.kind|0x20, hub75.Write{Offset: offset}, time.Duration(t.Registers.Read(offset))))
}

func (t tap) Write(writes []hub75.Write) {
	for _, w := range writes {
		t.note(t.kind, w, 0)
	}
	t.Registers.Write(writes)
}

// The models are ordinary Go, so with them the scan runs in the runtime's sight.
// This shows that out of its sight it makes the very same accesses. A call that
// could split the stack would be fatal here.
func TestShieldedScanDoesWhatTheModelsSaw(t *testing.T) {
	needShield(t)
	for _, s := range []setup{pi3PWM, pi3Software, {"Pi 5 software", hub75.Pi5, hub75.BySoftware}} {
		t.Run(s.name, func(t *testing.T) {
			opts := hub75.Opts{Width: 16, Height: 32, Parallel: 2, Chip: hub75.FM6127, RowAddress: hub75.ShiftABC, Refresh: 1000, Planes: 9}
			picture, script := static(16, 32), &tape{}
			b := newBench(t, s, opts)
			hw := hub75.Hardware{Board: s.board, GPIO: &tapeBlock{tape: script, kind: 'G'}, Clock: script}
			b.hw.GPIO, b.hw.Clock = tap{b.hw.GPIO, nil, script, 'G'}, tap{nil, b.hw.Clock, script, 0}
			if s.method == hub75.ByPWM {
				b.hw.PWM, b.hw.Clocks = tap{b.hw.PWM, nil, script, 'P'}, tap{b.hw.Clocks, nil, script, 'C'}
				hw.PWM, hw.Clocks = &tapeBlock{tape: script, kind: 'P'}, &tapeBlock{tape: script, kind: 'C'}
			}
			b.start().show(picture, 30)
			compare(t, b.light(16), picture, 9, float64(b.Timing().Unit)*0.3, 0.002, 19)
			length := len(script.events)
			check(t, b.close())
			script.events = script.events[:length]

			dev := must(hub75.New(hw, opts))
			await(t, "the scan to leave the runtime's sight", runAsSyscall)
			check(t, dev.Draw(dev.Bounds(), picture, image.Point{}))
			check(t, dev.SetBrightness(30))
			await(t, "the end of the script", func() bool { return atomic.LoadUint32(&script.ended) != 0 })
			check(t, dev.Close())
			if script.n != length {
				t.Errorf("after %d of %d accesses the scan did not make %+v", script.n, length, script.events[script.n])
			}
		})
	}
}
