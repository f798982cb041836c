package hub75_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"lifepanel/display/hub75"
	"lifepanel/internal/testenv/hub75test"
)

func TestDPIStallOnAStillPictureEndsDarkAndRecovers(t *testing.T) {
	b := newDPIBench(t, hub75.Pi3, small, hub75test.PinsLow).open()
	b.put(white, 100)
	b.frame()
	for _, pixel := range b.out.Pages[b.out.Shown][0] {
		if b.out.Hold(pixel<<4, 1); b.panel.Enabled() && !b.panel.Blank() {
			break // with a row lit
		}
	}
	b.out.Stalled = true
	if err := b.Heal(); err == nil || !strings.Contains(err.Error(), "has stopped") {
		t.Errorf("got %v", err)
	}
	b.mustBeParted()

	b.out.Stalled = false
	b.panel.Reset()
	if b.open().put(white, 100); b.frame()[0][0] == 0 {
		t.Error("it stays dark")
	}
}

func TestEveryDPIClockDividesWholly(t *testing.T) {
	for board, sources := range map[hub75.Board][]int{hub75.Pi3: {19_200_000, 500_000_000}, hub75.Pi4: {54_000_000}} {
		for slowdown := range hub75.MaxSlowdown + 1 {
			mode := must(hub75.Opts{Width: 16, Height: 16, Planes: 4, Slowdown: slowdown}.DPIMode(board))
			// The kernel rounds the divisor down to 256ths.
			if !slices.ContainsFunc(sources, func(source int) bool { return int64(source)<<8/int64(mode.Clock)%256 == 0 }) {
				t.Errorf("board %d, slowdown %d: %d Hz takes a fractional divisor", board, slowdown, mode.Clock)
			}
		}
	}
}

func TestPIOStallEndsDark(t *testing.T) {
	for _, hangs := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			b := newBench(t, pi5PIO, small).start()
			b.show(white, 100)
			b.each(1, func(int) {})
			synctest.Wait()
			check(t, b.Heal())
			b.board.PIO.Hang = make(chan struct{})
			if !hangs {
				close(b.board.PIO.Hang)
			}
			b.board.Free()
			var err error
			for range 3 {
				time.Sleep(time.Second)
				synctest.Wait()
				err = b.Heal()
			}
			if !errors.Is(err, hub75.ErrPIOStalled) || errors.Is(err, syscall.ETIMEDOUT) == hangs {
				t.Errorf("hangs %t: got %v", hangs, err)
			}
			if err := b.Close(); errors.Is(err, hub75.ErrStuck) != hangs || b.panel.Enabled() || !b.panel.Blank() {
				t.Errorf("hangs %t: Close says %v, OE low %t, latches empty %t", hangs, err, b.panel.Enabled(), b.panel.Blank())
			}
			if b.Dev = nil; hangs {
				close(b.board.PIO.Hang)
				synctest.Wait()
			}
		})
	}
}

func TestMeasuredRefreshIsWhatThePanelSees(t *testing.T) {
	for _, s := range []setup{pi3PWM, pi3Software, pi5PIO} {
		b := newBench(t, s, hub75.Opts{Width: 16, Height: 16, Planes: 2, Refresh: 1000})
		b.board.StoreCost = 200
		if b.start().board.Run(time.Second); b.Measured().Refresh != 0 {
			t.Errorf("%s: %+v before anything was lit", s.name, b.Measured())
		}
		// Waking late, or a kernel that pauses between transfers, makes the real rate differ from the plan.
		b.board.Latency, b.board.PIO.Blocking, b.board.PIO.Gap = 600*time.Microsecond, true, 300*time.Microsecond
		b.show(white, 10)
		var times []time.Duration
		b.each(70, func(int) { times = append(times, b.board.Now()) })
		seen, got := 64/(times[69]-times[5]).Seconds(), b.Measured()
		if math.Abs(got.Refresh/seen-1) > 0.02 || seen > 900 || got.LongestGap > 3*time.Millisecond {
			t.Errorf("%s: %+v, and the panel saw %.1f Hz", s.name, got, seen)
		}

		check(t, b.SetBrightness(0))
		b.board.Run(time.Second)
		b.show(white, 10)
		b.each(3, func(int) {})
		b.board.Stall(30 * time.Millisecond)
		b.each(3, func(int) {})
		if gap := b.Measured().LongestGap; gap < 30*time.Millisecond || gap > 40*time.Millisecond {
			t.Errorf("%s: after a dark second and a stall of 30 ms, the longest gap is %v", s.name, gap)
		}
	}
}
