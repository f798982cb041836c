package hub75_test

import (
	"cmp"
	"errors"
	"math"
	"math/rand/v2"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"lifepanel/display/hub75"
	"lifepanel/internal/testenv/reference"
)

// These tests are of ways in which real boards and kernels are less obliging than their data sheets.

// Linux stops a real-time thread that takes 95% of a second. The load is not
// monotonic in the speed of the bus, so the speeds are swept.
func TestScanStaysUnderTheRealTimeLimit(t *testing.T) {
	opts := hub75.Opts{Width: reference.Scale(16, 16, 32), Height: 64}
	picture, worst := static(opts.Width, opts.Height), 0.0
	for _, s := range []setup{pi3Software, pi3PWM, setups[1], setups[7]}[:reference.Scale(1, 2, 4)] {
		for _, opts.Refresh = range []int{0, 600}[:reference.Scale(1, 1, 2)] {
			if s.board == hub75.PiZero && opts.Refresh != 0 {
				continue
			}
			b := newBench(t, s, opts).start()
			b.board.Latency = 0 // A late wake-up would only add to the rest.
			usual := b.board.StoreCost
			for slower := 1.0; slower < 4; slower *= 1 + float64(reference.Scale(100, 6, 4))/100 {
				b.board.StoreCost = usual * slower
				_, percent := b.load(picture, 100)
				if worst = max(worst, percent); percent > 94 {
					t.Errorf("%s, refresh %d, stores %.2f times as slow: %.1f%% of a core", s.name, opts.Refresh, slower, percent)
				}
			}
		}
	}
	t.Logf("at most %.1f%% of a core", worst)
}

// The ondemand governor moves a Pi 4's processor between 600 and 1800 MHz.
func TestSoftwareTimingFollowsTheBus(t *testing.T) {
	b := newBench(t, pi3Software, small).start()
	b.show(white, 25)
	usual := b.board.StoreCost
	for _, slower := range []float64{1.6, 3, 1, 1.0 / 3} {
		b.board.StoreCost = usual * slower
		b.each(1, func(int) {})
		compare(t, b.light(1), white, 8, float64(b.Timing().Unit)/4, 0.01, 0)
	}
}

func TestDefaultClockIsAtMost25MHz(t *testing.T) {
	for _, s := range setups {
		for _, faster := range []float64{1, 1.3, 2} {
			b := newBench(t, s, small)
			b.board.StoreCost /= faster
			b.start().show(noise(rand.New(rand.NewPCG(5, 0)), 16, 16), 5)
			if b.each(1, func(int) {}); b.board.Stats.Period < 40 {
				t.Errorf("%s at %.1f ns a store: a period of %.1f ns", s.name, b.board.StoreCost, b.board.Stats.Period)
			}
		}
	}
}

func TestPWMIsGivenTimeAndThreeTrials(t *testing.T) {
	const trial = 10 // words
	for lost, want := range map[int]hub75.Method{0: hub75.ByPWM, 2 * trial: hub75.ByPWM, 3 * trial: hub75.BySoftware} {
		b := newBench(t, pi3PWM, small)
		b.board.ClockStart, b.board.LosePWMWords = time.Millisecond, lost
		if b.start(); b.Timing().Method != want {
			t.Errorf("with %d words lost: timed by %s because %v", lost, b.Timing().Method, b.Fallback())
		}
	}
}

// While a transfer blocks, the next refresh must be built, or the panel is dark for that long.
func TestPIOBuildsOneRefreshWhileItSendsAnother(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBench(t, pi5PIO, small)
		b.board.PIO.Blocking, b.board.PIO.Gap = true, 100*time.Microsecond
		picture := static(16, 16)
		b.start().show(picture, 100)
		compare(t, b.light(16), picture, 8, float64(b.Timing().Unit), 0, 2)

		// The model holds the driver in a transfer. A refresh that is built meanwhile has the old picture.
		synctest.Wait()
		check(t, b.SetBrightness(0))
		b.panel.Forget()
		b.board.Run(100 * time.Millisecond)
		if got := float64(b.panel.Lit(0, 0)[0]) / float64(255*b.Timing().Unit); math.Abs(got-1) > 0.01 || b.panel.Enabled() || !b.panel.Blank() {
			t.Errorf("%.2f refreshes were ready, want 1 and then a dark panel", got)
		}
	})
}

func TestPIOThatCannotTakeThePins(t *testing.T) {
	for request, want := range map[uint32]hub75.Method{
		0x35: hub75.ByPIO, 0x39: hub75.ByPIO, // a pin's override and its drive
		0x24: hub75.BySoftware, 0x33: hub75.BySoftware, // the directions and a pin's function
	} {
		b := newBench(t, pi5PIO, small)
		b.board.PIO.Fail = func(r uint32) error {
			if r&0xFF == request {
				return syscall.EIO
			}
			return nil
		}
		if b.start(); b.Timing().Method != want || !errors.Is(cmp.Or(b.Fallback(), b.Warning()), syscall.EIO) {
			t.Errorf("request %#x refused: timed by %s because %v; warning %v", request, b.Timing().Method, b.Fallback(), b.Warning())
		}
		b.show(white, 100)
		compare(t, b.light(1), white, 8, float64(b.Timing().Unit), 0.01, 0)
	}
}
