package hub75_test

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"math/rand/v2"
	"strings"
	"syscall"
	"testing"
	"time"

	"go.uber.org/goleak"

	"lifepanel/display"
	"lifepanel/display/hub75"
)

var white = filled(small, color.RGBA{255, 255, 255, 255})

func TestImpossibleOptionsDriveNoPin(t *testing.T) {
	type opts = hub75.Opts
	for _, c := range []struct {
		option, remedy string
		opts
	}{
		{"width", "use 1 to", opts{}},
		{"height", "use 1 to", opts{Width: 64, Height: 1 << 30}},
		{"width", "multiple of 8", opts{Width: 60, Height: 32}},
		{"height", "[16 32 64]", opts{Width: 64, Height: 48}},
		{"width", "[16 32 64]", opts{Width: 48, Height: 64, Orientation: display.Orientation{Rotate: 90}}},
		{"rotate", "quarter", opts{Width: 64, Height: 32, Orientation: display.Orientation{Rotate: 45}}},
		{"panel_width", "add up", opts{Width: 96, Height: 32, PanelWidth: 64}},
		{"panel_width", "multiple of 8", opts{Width: 96, Height: 32, PanelWidth: -32}},
		{"panel_height", "arrangement", opts{Width: 64, Height: 64, PanelHeight: 32}},
		{"height", "3 whole", opts{Width: 64, Height: 64, Parallel: 3}},
		{"width", "too long", opts{Width: 1024, Height: 64, Arrangement: hub75.U}},
		{"parallel", "one chain", opts{Width: 64, Height: 64, Parallel: 2, Wiring: hub75.AdafruitHAT}},
		{"parallel", "1 to 3", opts{Width: 64, Height: 64, Parallel: 4}},
		{"planes", "1 to 11", opts{Width: 64, Height: 32, Planes: 12}},
		{"slowdown", "0 to 10", opts{Width: 64, Height: 32, Slowdown: -2}},
		{"color_order", "once each", opts{Width: 64, Height: 32, ColorOrder: "rgbw"}},
		{"white_balance", "1 to 100", opts{Width: 64, Height: 32, WhiteBalance: display.WhiteBalance{0, 1, 1}}},
		{"multiplexing", "stripe", opts{Width: 64, Height: 32, Multiplexing: "1"}},
		{"row_address", "4 addresses", opts{Width: 64, Height: 32, RowAddress: hub75.OneLow}},
		{"chip", "16 columns", opts{Width: 40, Height: 32, Chip: hub75.FM6127}},
		{"wiring", "pin for OE", opts{Width: 64, Height: 32, Wiring: hub75.Custom}},
		{"pins", "both on GPIO22", opts{Width: 64, Height: 32, Pins: hub75.Pins{hub75.CLK: 22}}},
		{"pins", "2 to 27", opts{Width: 64, Height: 32, Pins: hub75.Pins{hub75.A: 40}}},
		{"pins", "soldered", opts{Width: 64, Height: 32, Wiring: hub75.AdafruitHATPWM, Pins: hub75.Pins{hub75.A: 4}}},
		{"refresh", "or less", opts{Width: 256, Height: 64, Refresh: 1000}},
	} {
		for _, s := range []setup{pi3PWM, pi5PIO} {
			b := newBench(t, s, small)
			_, err := hub75.New(b.hw, c.opts)
			if bad, ok := errors.AsType[*display.OptionError](err); !ok || bad.Option != c.option || !strings.Contains(bad.Problem, c.remedy) {
				t.Errorf("%v: got %v, want a complaint about %s with %q", c.opts, err, c.option, c.remedy)
			}
			if b.board.Stats.Driven != 0 || b.board.PIO.InUse() {
				t.Errorf("%v: pins %#x were driven; PIO in use: %t", c.opts, b.board.Stats.Driven, b.board.PIO.InUse())
			}
		}
	}
}

func TestOnlyThePanelsPinsAreDriven(t *testing.T) {
	for _, s := range setups {
		for wiring, want := range map[hub75.Wiring]uint32{hub75.Regular: 0x9c60f90, hub75.AdafruitHAT: 0xce33070, hub75.AdafruitHATPWM: 0xce73060} {
			b := newBench(t, s, hub75.Opts{Width: 16, Height: 16, Wiring: wiring}).start()
			if got := b.board.Stats.Driven; got != want {
				t.Errorf("%s, %s: drove %#x, want %#x", s.name, wiring, got, want)
			}
		}
	}
}

func TestBridgeIsLetGoFirst(t *testing.T) {
	for _, s := range []setup{pi3PWM, pi5PIO} {
		b := newBench(t, s, hub75.Opts{Width: 16, Height: 16, Wiring: hub75.AdafruitHATPWM})
		b.board.Free()
		// The other wiring leaves GPIO4 driven, and the model objects if GPIO18 joins it.
		for _, wiring := range []hub75.Wiring{hub75.AdafruitHAT, hub75.AdafruitHATPWM, hub75.AdafruitHAT} {
			check(t, must(hub75.New(b.hw, hub75.Opts{Width: 16, Height: 16, Wiring: wiring, Planes: 1})).Close())
			if err := b.panel.Err(); err != nil && strings.Contains(err.Error(), "soldered") {
				t.Errorf("%s: %v", s.name, err)
			}
			b.panel.Reset()
		}
	}
}

func TestDarkPanelRests(t *testing.T) {
	for _, s := range []setup{pi3PWM, pi3Software, pi5PIO} {
		for name, darken := range map[string]func(*bench){
			"brightness 0":  func(b *bench) { check(t, b.SetBrightness(0)) },
			"black picture": func(b *bench) { check(t, b.Draw(b.Bounds(), image.Black, image.Point{})) },
		} {
			b := newBench(t, s, small).start()
			b.show(white, 10)
			b.each(1, func(int) {})
			darken(b)
			b.board.Run(100 * time.Millisecond)
			before, sent, refreshes := b.board.Stats, b.board.PIO.Sent, b.Refreshes()
			b.board.Run(time.Second)
			after := b.board.Stats
			if after.Stores != before.Stores || b.board.PIO.Sent != sent || after.Sleeps-before.Sleeps > 50 || b.panel.Enabled() || !b.panel.Blank() {
				t.Errorf("%s, %s: from %+v to %+v", s.name, name, before, after)
			}
			if b.Refreshes() < refreshes+40 {
				t.Errorf("%s, %s: the count of refreshes stands still", s.name, name)
			}
			b.show(white, 10)
			if b.light(1)[0][0] == 0 {
				t.Errorf("%s, %s: it stays dark", s.name, name)
			}
		}
	}
}

func TestHaltAndClose(t *testing.T) {
	defer goleak.VerifyNone(t, goleak.IgnoreCurrent())
	b := newBench(t, pi3PWM, small).start()
	b.show(white, 50)
	b.each(1, func(int) {})
	b.board.Free()
	check(t, b.Halt())
	dev := b.Dev
	check(t, b.close())
	if dev.Close() != nil || dev.Halt() != nil || dev.SetBrightness(5) == nil || dev.Draw(dev.Bounds(), white, image.Point{}) == nil {
		t.Error("a closed panel must close and halt again, and refuse the rest")
	}
}

func TestStallLeavesHardwareTimedPanelDark(t *testing.T) {
	for _, s := range []setup{pi3PWM, pi5PIO} {
		b := newBench(t, s, small).start()
		b.show(white, 100)
		caughtLit := false
		for range 8 {
			b.board.Latency = -200 * time.Microsecond // The driver is held early, in the middle of its longest pulse.
			b.board.Run(b.Timing().Period / 8)
			caughtLit = caughtLit || b.panel.Enabled()
			b.board.Stall(8 * b.Timing().Period)
			if b.panel.Enabled() {
				t.Fatalf("%s: a row is still lit", s.name)
			}
		}
		if s == pi3PWM && !caughtLit {
			t.Error("no stall began while a row was lit")
		}
	}
}

func TestLateScanDoesNotFlash(t *testing.T) {
	b := newBench(t, pi3PWM, small).start()
	b.show(white, 10)
	b.each(2, func(int) {})
	b.board.Stall(time.Second)
	began := b.board.Now()
	b.each(6, func(int) {})
	if took := b.board.Now() - began; took < 4*b.Timing().Period {
		t.Errorf("six refreshes were crowded into %v", took)
	}
}

func TestPWMThatDoesNotWorkIsNotUsed(t *testing.T) {
	for _, c := range []struct {
		cause string
		spoil func(*bench)
	}{
		{"keep time", func(b *bench) { b.hw.PWM = slowed{&hub75.Memory{Words: make([]uint32, 1024)}, b.hw.GPIO} }},
		{"keep time", func(b *bench) { b.hw.PWM = constant(1 << 1) }},
		{"keep time", func(b *bench) { b.board.JamPWM = true }},
		{"does not stop", func(b *bench) { b.hw.Clocks = stuckClock{b.hw.Clocks} }},
		{"keep time", func(b *bench) { b.board.ClockStart = time.Hour }},
		{"not available", func(b *bench) { b.hw.Clocks = nil }},
	} {
		b := newBench(t, pi3PWM, small)
		b.board.StoreCost = 200
		c.spoil(b)
		b.start()
		if b.Timing().Method != hub75.BySoftware || !strings.Contains(b.Fallback().Error(), c.cause) {
			t.Errorf("timed by %s because %v, want software because %q", b.Timing().Method, b.Fallback(), c.cause)
		}
		b.show(white, 100)
		compare(t, b.light(1), white, 8, float64(b.Timing().Unit), 0.01, 0)
	}
}

// constant is a block whose registers all read the same.
type constant uint32

func (c constant) Read(uint32) uint32 { return uint32(c) }
func (constant) Write([]hub75.Write)  {}

// slowed lets the model's time pass while plain memory is polled.
type slowed struct {
	hub75.Registers
	timed hub75.Registers
}

func (s slowed) Read(offset uint32) uint32 { s.timed.Read(0); return s.Registers.Read(offset) }

type stuckClock struct{ hub75.Registers }

func (s stuckClock) Read(offset uint32) uint32 { return s.Registers.Read(offset) | 1<<7 }

func (b *bench) awaitFault(want string) {
	b.tb.Helper()
	b.board.Free()
	for deadline := time.Now().Add(time.Minute); b.Err() == nil && time.Now().Before(deadline); {
		time.Sleep(time.Millisecond)
	}
	if err := b.Draw(b.Bounds(), white, image.Point{}); err == nil || !strings.Contains(err.Error(), want) {
		b.tb.Errorf("Draw says %v, want %q", err, want)
	}
	if b.close() == nil {
		b.tb.Error("Close hides the fault")
	}
}

func TestPWMJammedWhileLit(t *testing.T) {
	b := newBench(t, pi3PWM, small)
	b.board.StoreCost = 100
	b.start().show(white, 100)
	b.board.Latency = -200 * time.Microsecond
	if b.board.Run(1); !b.panel.Enabled() {
		t.Fatal("the driver is not held while a row is lit")
	}
	b.board.JamPWM = true
	b.awaitFault("snd_bcm2835")
}

const transferRequest = 0x6601

func TestPIOStarvedAndInterrupted(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 0))
	b := newBench(t, pi5PIO, small)
	b.board.PIO.Starve = func() time.Duration { return pick(random, 0, 0, time.Microsecond, 30*time.Microsecond) }
	b.board.PIO.Fail = func(uint32) error { return pick[error](random, nil, syscall.EINTR) }
	picture := static(16, 16)
	b.start().show(picture, 100)
	compare(t, b.light(16), picture, 8, float64(b.Timing().Unit), 0, 2)
	b.board.PIO.Starve = nil
}

// careless takes out the instruction that raises OE, which leaves that to the next word.
type careless struct{ hub75.PIO }

func (c careless) Ioctl(request uint32, argument []byte) (int, error) {
	const addProgram = 0x4044660B
	if request == addProgram {
		copy(argument, bytes.Replace(argument, []byte{0x01, 0xE0}, []byte{0x42, 0xA0}, 1))
	}
	return c.PIO.Ioctl(request, argument)
}

func TestPIOModelCatchesAStallWhileLit(t *testing.T) {
	b := newBench(t, pi5PIO, small)
	b.hw.PIO = careless{b.hw.PIO}
	b.board.PIO.Starve = func() time.Duration { return time.Microsecond }
	b.start().show(white, 100)
	b.each(1, func(int) {})
	b.board.Free()
	check(t, b.Close())
	if err := b.panel.Err(); err == nil || !strings.Contains(err.Error(), "stalled while OE was low") {
		t.Errorf("got %v", err)
	}
	b.panel.Reset()
}

func TestPIOCutsLongRefreshes(t *testing.T) {
	if testing.Short() {
		t.Skip("takes a large panel")
	}
	b := newBench(t, pi5PIO, hub75.Opts{Width: 128, Height: 64}).start()
	picture := static(128, 64)
	b.show(picture, 100)
	compare(t, b.light(1), picture, 8, float64(b.Timing().Unit), 0, 20)
}

func TestPIOFailures(t *testing.T) {
	for refused := range 5 {
		b := newBench(t, pi5PIO, small)
		calls := -1
		b.board.PIO.Fail = func(uint32) error {
			if calls++; calls == refused {
				return syscall.EBUSY
			}
			return nil
		}
		if b.start(); b.Timing().Method != hub75.BySoftware || !errors.Is(b.Fallback(), syscall.EBUSY) || b.board.PIO.InUse() {
			t.Errorf("request %d refused: timed by %s because %v; PIO in use: %t", refused, b.Timing().Method, b.Fallback(), b.board.PIO.InUse())
		}
	}

	b := newBench(t, pi5PIO, small).start()
	b.show(white, 100)
	b.each(1, func(int) {})
	b.board.PIO.Fail = func(request uint32) error {
		if request&0xFFFF == transferRequest {
			return syscall.ETIMEDOUT
		}
		return nil
	}
	b.awaitFault("cannot send a refresh")
}

func TestMemoryStaysInBounds(t *testing.T) {
	words := make([]uint32, 4)
	memory := &hub75.Memory{Words: words[:3]}
	memory.Write(nil)
	memory.Write([]hub75.Write{{Offset: 0, Value: 1}, {Offset: 12, Value: 9}, {Offset: 8, Value: 2, Repeat: 3}, {Offset: 1 << 31, Value: 9}, {Offset: 0, Value: 3}})
	if [4]uint32(words) != [4]uint32{3, 0, 2, 0} || memory.Read(8) != 2 || memory.Read(12) != 0 {
		t.Errorf("memory holds %v", words)
	}
}
