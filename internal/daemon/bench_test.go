package daemon

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"lifepanel/input"
	"lifepanel/internal/autopilot"
	"lifepanel/internal/daemon/control"
	"lifepanel/internal/library"
)

// BenchmarkGestureToFrame times a gesture from the controls' goroutine to the
// Draw of its frame on a 64x64 panel, in real time and with the search running.
func BenchmarkGestureToFrame(b *testing.B) {
	for _, speed := range []float64{0.1, 10, 240} {
		b.Run(fmt.Sprint("speed=", speed), func(b *testing.B) {
			r := start(b, fmt.Sprintf("[display]\ntype='none'\nwidth=64\nheight=64\n[life]\nspeed=%v\n", speed),
				func(p *parts) { p.pilot = autopilot.NewPilot(1, autopilot.DefaultTries) })
			// A frame does not say which gesture it answers, but its brightness can.
			lit := make(chan time.Time, 1)
			r.change(func() { r.onBrightness = func(int) { lit <- time.Now() } })
			var waits []time.Duration
			for steps := 1; b.Loop(); steps = -steps {
				time.Sleep(time.Duration(3+len(waits)%11) * time.Millisecond)
				select {
				case <-lit:
				default:
				}
				began := time.Now()
				r.gestures <- input.Gesture{Kind: input.Turn, Steps: steps, Pressed: true}
				// Brightness rises after the draw, but falls before it.
				if waited := (<-lit).Sub(began); steps > 0 {
					waits = append(waits, waited)
				}
			}
			reportWaits(b, waits)
		})
	}
}

func reportWaits(b *testing.B, waits []time.Duration) {
	slices.Sort(waits)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(waits[len(waits)/2].Seconds()*1000, "ms-median")
	b.ReportMetric(waits[len(waits)*99/100].Seconds()*1000, "ms-p99")
}

// BenchmarkGestureAtTheLimits times random gestures until their frames are handed to the panel,
// with as many files, palettes, rules and stops as are allowed, and a script that asks for the status.
func BenchmarkGestureAtTheLimits(b *testing.B) {
	dir := b.TempDir()
	for i := range 20_000 {
		if err := os.WriteFile(filepath.Join(dir, fmt.Sprintf("p%05d.rle", i)), []byte("bo$2bo$3o!"), 0o600); err != nil {
			b.Fatal(err)
		}
	}
	files := library.Scan(dir)
	var stops, tables strings.Builder
	for i := range 256 {
		fmt.Fprintf(&stops, "'%s%d',", [...]string{"misspelt-", "W"}[i%2], i)
		fmt.Fprintf(&tables, "rules.r%d = 'W%d'\npalettes.p%d.colors = [%s]\n", i, i, i, strings.Repeat("'#123456',", 16))
	}
	for i := range 8 {
		fmt.Fprintf(&tables, "playlists.l%d.items = [%s]\n", i, strings.Repeat("{rule='r7',palette='p200',for='1m'},", 256))
	}
	for _, world := range []string{"panel", "1024x1024"} {
		b.Run("world="+world, func(b *testing.B) {
			w := start(b, fmt.Sprintf("%s[display]\ntype='none'\nwidth=64\nheight=64\n[life]\nworld='%s'\ntour=[%s]\n", &tables, world, &stops),
				func(p *parts) { p.pilot = autopilot.NewPilot(1, autopilot.DefaultTries) })
			w.post(func() { w.patterns.setLibrary(files) })
			w.spawn(func() {
				for w.ctx.Err() == nil {
					_, _ = w.Handle(w.ctx, control.Request{Op: control.OpStatus}) // fails only at the end
					time.Sleep(50 * time.Millisecond)
				}
			})
			gestures := []input.Gesture{
				pressKnob, pressKnob, {Kind: input.Hold, Control: input.Knob}, {Kind: input.Turn, Steps: 1}, {Kind: input.Turn, Steps: -1},
				{Control: input.Rule}, {Control: input.Pattern}, {Kind: input.Hold, Control: input.Pattern},
			}
			random := rand.New(rand.NewPCG(1, 2))
			var waits []time.Duration
			for b.Loop() {
				time.Sleep(time.Duration(3+len(waits)%11) * time.Millisecond)
				g, began := gestures[random.IntN(len(gestures))], time.Now()
				w.post(func() { w.app.Controls().Gesture(g) })
				waits = append(waits, time.Since(began))
			}
			reportWaits(b, waits)
		})
	}
}
