package daemon

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"testing"
	"testing/synctest"
	"time"

	"lifepanel/input"
	"lifepanel/internal/daemon/control"
	"lifepanel/internal/testenv/reference"
)

// TestSoak runs the whole daemon in simulated time: autopilot by day, dark by
// night, and every few hours an owner who edits the config and plays with the
// controls. Small panels and slow speeds keep a month within a CI run.
func TestSoak(t *testing.T) {
	if testing.Short() {
		t.Skip("even one day takes seconds under emulation")
	}
	days := reference.Scale(0, 1, 30)
	synctest.Test(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(8, 8))
		config := func() string {
			return fmt.Sprintf("[display]\ntype = 'max7219'\nwidth = %d\nheight = 8\n[life]\nspeed = %v\nnotices = %v\ntour = %v\n"+
				"[night]\nfrom = '22:00'\nuntil = '07:00'\n",
				8<<random.IntN(3), []float64{0.1, 0.2, 0.5}[random.IntN(3)], random.IntN(8) == 0, random.IntN(8) == 0)
		}
		w := start(t, config())
		const visitsADay = 8
		var settled, peak footprint
		for visit := range days * visitsADay {
			for range 40 {
				g := input.Gesture{Kind: input.Turn, Control: input.Knob, Steps: random.IntN(9) - 4}
				if random.IntN(2) == 0 {
					g = input.Gesture{Kind: []input.Kind{input.Press, input.Press, input.Hold}[random.IntN(3)], Control: input.Control(random.IntN(5))}
				}
				w.gestures <- g
				pass(time.Duration(random.IntN(500)) * time.Millisecond)
			}
			// The owner leaves it playing, with nothing open.
			w.ask(control.Request{Op: control.OpHold, Name: "play"})
			if w.state().On {
				w.ask(control.Request{Op: control.OpHold, Name: "play"})
			}
			w.gestures <- pressKnob
			if synctest.Wait(); !w.state().Playing {
				w.ask(control.Request{Op: control.OpPress, Name: "play"})
			}
			w.ask(control.Request{Op: control.OpReset})
			w.ask(control.Request{Op: control.OpLoad, Name: "random"})
			w.config.fileChanged(configReading{data: []byte(config())})
			pass(24 * time.Hour / visitsADay)

			now := measure()
			if visit < visitsADay/2 {
				settled = settled.max(now)
			}
			peak = peak.max(now)
		}
		status := w.state()
		t.Logf("%d days, %d runs, %d frames, %d gestures; first half day %+v, peak %+v",
			days, status.Runs, status.Frames, status.Gestures, settled, peak)
		if peak.goroutines > settled.goroutines || peak.heap > settled.heap+512<<10 {
			t.Errorf("grew from %+v to %+v", settled, peak)
		}
		if status.Runs < int64(20*days) {
			t.Errorf("only %d runs", status.Runs)
		}
		expect(t, "log", w.logged(), "")
	})
}

type footprint struct {
	heap       uint64 // live bytes
	goroutines int
}

func (f footprint) max(g footprint) footprint {
	return footprint{max(f.heap, g.heap), max(f.goroutines, g.goroutines)}
}

func measure() footprint {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return footprint{stats.HeapAlloc, runtime.NumGoroutine()}
}
