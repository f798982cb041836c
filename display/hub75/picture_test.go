package hub75_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"lifepanel/display"
	"lifepanel/display/hub75"
	"lifepanel/internal/testenv/hub75test"
	"lifepanel/internal/testenv/reference"
)

func recorded(tb testing.TB, opts hub75.Opts, brightness int, picture image.Image) (*hub75test.Panel, string) {
	tb.Helper()
	var text bytes.Buffer
	check(tb, hub75.Record(&text, opts, brightness, picture))
	panel := must(hub75test.NewPanel(opts))
	check(tb, panel.Replay(bytes.NewReader(text.Bytes())))
	check(tb, panel.Err())
	return panel, text.String()
}

func TestRecordingsAreExact(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range reference.Scale(4, 80, 400) {
		opts := anyOpts(random, reference.Scale(1024, 4096, 32768), false)
		t.Run(fmt.Sprint(opts), func(t *testing.T) {
			picture := noise(random, opts.Width, opts.Height)
			panel, _ := recorded(t, opts, 100, picture)
			got := litTimes(panel, opts, 1)
			unit := got[0][0] / wantLevel(255, opts.Planes)
			if unit < 1 {
				t.Fatalf("white is lit for %v ns", got[0])
			}
			compare(t, got, picture, opts.Planes, unit, 0, 0)
		})
	}
}

func TestEveryBackEndShowsAnyPicture(t *testing.T) {
	for i, s := range setups {
		random := rand.New(rand.NewPCG(2, uint64(i)))
		for range reference.Scale(1, 5, 25) {
			opts := anyOpts(random, reference.Scale(512, 2048, 8192), s.method == hub75.ByPWM)
			t.Run(fmt.Sprint(s.name, opts), func(t *testing.T) {
				b := newBench(t, s, opts).start()
				if b.Timing().Method != s.method {
					t.Fatalf("timed by %s: %v", b.Timing().Method, b.Fallback())
				}
				picture, brightness := noise(random, opts.Width, opts.Height), pick(random, 100, 1+random.IntN(100))
				b.show(picture, brightness)
				// Over 16 refreshes a plane is out by at most half the shortest pulse.
				compare(t, b.light(16), picture, opts.Planes, float64(b.Timing().Unit)*float64(brightness)/100, 0.002, 2.1*float64(opts.Planes))
				if got := b.board.Stats.Pulse; got < 48 {
					t.Errorf("a pulse of %v ns is too short for the LED drivers", got)
				}
			})
		}
	}
}

func TestOrdinaryPanelsNeedOnlyTheirSize(t *testing.T) {
	for _, c := range []struct{ width, height, scan int }{{32, 16, 8}, {32, 32, 16}, {64, 32, 16}, {64, 64, 32}, {128, 32, 16}, {128, 64, 32}, {256, 64, 32}} {
		o := must(hub75.Opts{Width: c.width, Height: c.height}.Resolve())
		if o.Scan() != c.scan || o.Columns() != c.width || (o.Pins[hub75.E] != 0) != (c.scan == 32) {
			t.Errorf("%v: 1/%d scan, %d columns, E on %d", c, o.Scan(), o.Columns(), o.Pins[hub75.E])
		}
	}
}

func TestEveryMultiplexingAndRowAddress(t *testing.T) {
	picture := static(32, 16)
	for i, multiplexing := range hub75.Multiplexings()[1:] {
		opts := hub75.Opts{Width: 32, Height: 16, Multiplexing: multiplexing, RowAddress: hub75.RowAddresses()[i%len(hub75.RowAddresses())]}
		panel, _ := recorded(t, opts, 100, picture)
		got := litTimes(panel, opts, 1)
		compare(t, got, picture, 8, got[0][0]/255, 0, 0)
	}
}

func TestLevels(t *testing.T) {
	opts := hub75.Opts{Width: 16, Height: 16, Planes: 11, WhiteBalance: display.WhiteBalance{100, 50, 100}}
	values := []uint8{255, 0, 1, 8, 16, 32, 64, 96, 128, 160, 192, 224, 254}
	levels := []time.Duration{2047, 0, 1, 7, 14, 31, 91, 202, 380, 640, 998, 1469, 2026}
	picture := filled(opts, color.RGBA{})
	for x, v := range values {
		picture.SetRGBA(x, 0, color.RGBA{v, v, v, 255})
	}
	panel, _ := recorded(t, opts, 100, picture)
	unit := panel.Lit(0, 0)[0] / 2047
	for x, level := range levels {
		if got := panel.Lit(x, 0); got[0] != level*unit || (2*got[1]-got[0]).Abs() > unit {
			t.Errorf("value %d is lit for %v, want %d times %v and green half that", values[x], got, level, unit)
		}
	}
}

func TestColoursStayTrueWhenDim(t *testing.T) {
	opts := hub75.Opts{Width: 16, Height: 64}
	picture := filled(opts, color.RGBA{})
	for v := range 256 {
		picture.SetRGBA(v%16, v/16, color.RGBA{uint8(v), uint8(255 - v), display.MinLive, 255})
	}
	for _, s := range setups[:reference.Scale(1, len(setups), len(setups))] {
		t.Run(s.name, func(t *testing.T) {
			b := newBench(t, s, opts).start()
			b.show(picture, 5)
			// Within half a level, so every one of the 255 is still told from its neighbours.
			unit := float64(b.Timing().Unit) / 20
			compare(t, b.light(16), picture, 8, unit, 0, unit/2)

			check(t, b.SetBrightness(1))
			b.each(8, func(int) {})
			if got := b.light(16)[0][2]; got == 0 {
				t.Error("the dimmest live colour is dark at 1%")
			}
		})
	}
}

func TestPeriodIgnoresPictureAndBrightness(t *testing.T) {
	opts := hub75.Opts{Width: 64, Height: reference.Scale(16, 32, 64)}
	dot := filled(opts, color.RGBA{})
	dot.SetRGBA(0, 0, color.RGBA{255, 255, 255, 255})
	for _, s := range setups[:reference.Scale(1, len(setups), len(setups))] {
		t.Run(s.name, func(t *testing.T) {
			b := newBench(t, s, opts).start()
			for _, c := range []struct {
				picture    *image.RGBA
				brightness int
			}{{dot, 20}, {static(opts.Width, opts.Height), 100}} {
				b.show(c.picture, c.brightness)
				var began, took time.Duration
				var sleeps int
				b.each(11, func(i int) {
					if i == 6 {
						began = b.board.Now()
					}
					if took = b.board.Now() - began; i > 0 && b.board.Stats.Sleeps == sleeps && s.method != hub75.ByPIO {
						t.Error("a refresh went by without a sleep")
					}
					sleeps = b.board.Stats.Sleeps
				})
				if want := 4 * b.Timing().Period; (took - want).Abs() > want/500 {
					t.Errorf("at %d%% four refreshes took %v, want %v", c.brightness, took, want)
				}
			}
		})
	}
}

// feedAt makes the PIO's words arrive one to an interval, through a FIFO of eight.
func (b *bench) feedAt(interval time.Duration) {
	var taken [8]time.Duration
	var arrival time.Duration
	words := 0
	b.board.PIO.Starve = func() time.Duration {
		now, slot := b.board.Now(), &taken[words%len(taken)]
		arrival = max(arrival, *slot) + interval
		*slot = max(arrival, now)
		words++
		return *slot - now
	}
}

func TestPIOKeepsItsPeriodAtTheKernelsPace(t *testing.T) {
	opts := hub75.Opts{Width: 64, Height: reference.Scale(16, 64, 64)}
	b := newBench(t, pi5PIO, opts)
	b.feedAt(4 * time.Second / 27e6) // 27 MB/s
	b.start().show(static(opts.Width, opts.Height), 40)
	var ends []time.Duration
	b.each(3, func(int) { ends = append(ends, b.board.Now()) })
	if took, want := ends[2]-ends[1], b.Timing().Period; (took-want).Abs() > want/200 || want > time.Second/200 {
		t.Errorf("the busiest picture takes %v a refresh, want %v and at least 200 Hz", took, want)
	}
}

func TestPIOPutsFlickerBeforePace(t *testing.T) {
	for _, c := range []struct {
		opts    hub75.Opts
		leastHz time.Duration
	}{{hub75.Opts{Width: 128, Height: 64}, 200}, {hub75.Opts{Width: 64, Height: 64, Refresh: 400}, 400}} {
		if period := newBench(t, pi5PIO, c.opts).start().Timing().Period; period > time.Second/c.leastHz {
			t.Errorf("%dx%d: a refresh takes %v, want %d Hz or more", c.opts.Width, c.opts.Height, period, c.leastHz)
		}
	}
}

func TestFramesDoNotTear(t *testing.T) {
	for _, s := range []setup{pi3PWM, pi5PIO} {
		b := newBench(t, s, small).start()
		colours := []color.RGBA{{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}}
		seen := map[[3]bool]int{}
		b.panel.OnRefresh = func() {
			lit := func(ns [3]float64) [3]bool { return [3]bool{ns[0] > 0, ns[1] > 0, ns[2] > 0} }
			got := litTimes(b.panel, small, 1)
			if slices.ContainsFunc(got, func(ns [3]float64) bool { return lit(ns) != lit(got[0]) }) {
				t.Errorf("%s: a refresh mixes frames", s.name)
			}
			seen[lit(got[0])]++
			b.panel.Forget()
		}
		for i := range 31 {
			b.show(filled(small, colours[i%3]), 10)
			b.board.Run(b.Timing().Period * 3 / 7)
		}
		if len(seen) != 3 {
			t.Errorf("%s: refreshes showed %v, want three pure colours", s.name, seen)
		}
	}
}

func TestDrawKeepsWhatItDoesNotCover(t *testing.T) {
	b := newBench(t, pi3Software, small).start()
	want := static(16, 16)
	b.show(want, 100)
	patch := image.Rect(14, -3, 30, 2)
	check(t, b.Draw(patch, image.NewUniform(color.Gray{200}), image.Pt(5, 5)))
	for i := range 4 {
		want.SetRGBA(14+i%2, i/2, color.RGBA{200, 200, 200, 255})
	}
	compare(t, b.light(16), want, 8, float64(b.Timing().Unit), 0.002, 5)
}

func TestSlowdownKeepsItsPromise(t *testing.T) {
	for _, s := range []setup{pi3PWM, pi5PIO} {
		for n := range reference.Scale(2, 5, hub75.MaxSlowdown+1) {
			opts := small
			opts.Chip, opts.Slowdown = hub75.FM6127, n
			if n == 0 {
				opts.Slowdown = hub75.NoSlowdown
			}
			b := newBench(t, s, opts).start()
			b.show(noise(rand.New(rand.NewPCG(3, 0)), 16, 16), 5)
			b.each(1, func(int) {})
			half, period := float64(n+1)*7.5, float64(2*n+2+min(n, 1))*7.5
			if s == pi5PIO {
				half, period = float64(25+5*n), float64(50+10*n)
			}
			if got := b.board.Stats; min(got.High, got.Low, got.Setup) < half || got.Period != period {
				t.Errorf("%s, slowdown %d: %+v, want halves of %v ns and a period of %v", s.name, n, got, half, period)
			}
		}
	}
}

func TestPanelSwitchedOnLateIsWoken(t *testing.T) {
	if testing.Short() {
		t.Skip("takes 500 refreshes")
	}
	opts := hub75.Opts{Width: 16, Height: 16, Chip: hub75.FM6126A, Planes: 2}
	b := newBench(t, pi3Software, opts).start()
	picture := static(16, 16)
	b.show(picture, 100)
	b.panel.PowerCycle()
	if got := b.light(1)[0]; got != [3]float64{} {
		t.Fatalf("a sleeping panel is lit for %v", got)
	}
	b.board.Run(3 * time.Second)
	compare(t, b.light(1), picture, 2, float64(b.Timing().Unit), 0.002, 0)
}

func stores(text string) int {
	_, refresh, _ := strings.Cut(text, "# refresh\n")
	return strings.Count(refresh, "S ") + strings.Count(refresh, "C ")
}

// rivalStores is what rpi-rgb-led-matrix takes for any 64x64 picture in 8 planes, at slowdown 0.
const rivalStores = 49984

func TestStoreBudget(t *testing.T) {
	for _, colourful := range []bool{false, true} {
		if _, text := recorded(t, hub75.Opts{Width: 64, Height: 64}, 40, life(colourful)); stores(text) > rivalStores*70/100 {
			t.Errorf("a Life frame (colourful: %t) takes %d stores", colourful, stores(text))
		}
	}
}

// load shows a picture for some refreshes, and returns their rate and the share of a core they took.
func (b *bench) load(picture image.Image, brightness int) (hz, percent float64) {
	b.show(picture, brightness)
	var began, asleep time.Duration
	b.each(4, func(i int) {
		if i == 1 {
			began, asleep = b.board.Now(), b.board.Stats.Asleep
		}
		took := (b.board.Now() - began).Seconds()
		hz, percent = float64(i-1)/took, 100-100*(b.board.Stats.Asleep-asleep).Seconds()/took
	})
	return hz, percent
}

func TestModelledRefreshAndLoad(t *testing.T) {
	for _, c := range []struct {
		setup
		refresh, brightness int
		hz, maxPercent      float64
	}{
		{pi3PWM, 0, 40, 240, 34},
		{pi3PWM, 400, 100, 400, 90},
		{pi3Software, 0, 100, 240, 94}, // Linux stops a real-time thread at 95%.
		{setups[0], 0, 100, 120, 55},
		{setups[1], 0, 100, 120, 55},
	}[:reference.Scale(1, 5, 5)] {
		b := newBench(t, c.setup, hub75.Opts{Width: 64, Height: 64, Refresh: c.refresh}).start()
		if hz, percent := b.load(static(64, 64), c.brightness); math.Abs(hz-c.hz) > c.hz/200 || percent > c.maxPercent {
			t.Errorf("%+v: %.1f Hz on %.1f%% of a core", c, hz, percent)
		}
	}
}
