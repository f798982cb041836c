package hub75_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"lifepanel/display"
	"lifepanel/display/hub75"
	"lifepanel/internal/testenv/hub75test"
)

// dpiBench is the DPI driver on a model board, whose pixels last a nanosecond.
type dpiBench struct {
	*hub75.DPI
	*bench
	out *hub75test.DPI
}

func newDPIBench(tb testing.TB, board hub75.Board, opts hub75.Opts, blanking hub75test.Blanking) *dpiBench {
	b := &dpiBench{bench: newBench(tb, setup{board: board}, opts)}
	b.out = &b.board.DPI
	b.out.Blanking = blanking
	b.board.Free()
	return b
}

func (b *dpiBench) open() *dpiBench {
	b.tb.Helper()
	var err error
	b.DPI, err = hub75.NewDPI(b.hw, b.out, b.opts)
	check(b.tb, err)
	// Pins that are joined one by one clock in parts of a row, in the dark.
	b.mustHaveBeenDark("while starting")
	b.panel.Reset()
	return b
}

func (b *dpiBench) put(picture *image.RGBA, brightness int) {
	b.tb.Helper()
	check(b.tb, b.SetBrightness(brightness))
	check(b.tb, b.Draw(picture.Rect, picture, image.Point{}))
}

// frame returns the pixels for which each channel is lit in the first whole frame of the latest picture.
func (b *dpiBench) frame() [][3]float64 {
	b.tb.Helper()
	check(b.tb, b.Heal())
	b.panel.Forget()
	b.out.Play()
	check(b.tb, b.panel.Err())
	return litTimes(b.panel, b.opts, 1)
}

func (b *dpiBench) mustHaveBeenDark(when string) {
	b.tb.Helper()
	if slices.ContainsFunc(litTimes(b.panel, b.opts, 1), func(lit [3]float64) bool { return lit != [3]float64{} }) {
		b.tb.Fatalf("the panel was lit %s", when)
	}
}

func (b *dpiBench) mustBeParted() {
	b.tb.Helper()
	if b.out.Joined() != 0 || b.panel.Enabled() || !b.panel.Blank() {
		b.tb.Fatalf("pins %#x follow the output, OE low %t, latches empty %t", b.out.Joined(), b.panel.Enabled(), b.panel.Blank())
	}
}

func anyDPIOpts(random *rand.Rand, board hub75.Board) hub75.Opts {
	for {
		o := anyOpts(random, 64*64, false)
		o.RowAddress, o.Slowdown, o.Refresh = hub75.Binary, pick(random, 0, 0, 1), pick(random, 0, 0, 150, 600)
		if _, err := o.DPIMode(board); err == nil {
			return o
		}
	}
}

// Each picture is painted over an earlier one, so this also holds the rewriting of changes against the whole.
// A single pixel of light on a wrong row fails it.
func TestDPIRebuildsRandomPictures(t *testing.T) {
	random, displays := rand.New(rand.NewPCG(19, 1)), 16
	if testing.Short() {
		displays = 2
	}
	for i := range displays {
		board := pick(random, hub75.PiZero, hub75.Pi4)
		opts := anyDPIOpts(random, board)
		t.Logf("board %d, %+v", board, opts)
		b := newDPIBench(t, board, opts, i%2 == 0).open()
		for range 4 {
			picture := noise(random, opts.Width, opts.Height)
			if random.IntN(3) == 0 {
				b.put(picture, random.IntN(100))
			}
			b.put(picture, 100)
			got, top := b.frame(), float64(int(1)<<b.opts.Planes-1)
			if unit := got[0][0] / top; unit*1e9/float64(b.out.Mode.Clock) < 48 {
				t.Fatalf("the shortest pulse is %v pixels at %d Hz", unit, b.out.Mode.Clock)
			}
			compare(t, got, picture, b.opts.Planes, got[0][0]/top, 0, 0)
		}
		if m := b.out.Mode; refreshOf(m) < float64(opts.Refresh) || m.Width > 2048 && board != hub75.Pi4 {
			t.Errorf("the mode is %+v", m)
		}
		if pins := b.opts.Pins.Mask(0, hub75.Signal(len(b.opts.Pins)-1)); b.out.Joined() != pins || b.board.Stats.Driven != pins {
			t.Errorf("pins %#x are joined and %#x have been driven, want the panel's %#x", b.out.Joined(), b.board.Stats.Driven, pins)
		}
		check(t, b.Close())
		b.mustBeParted()
	}
}

func refreshOf(m hub75.DPIMode) float64 {
	return float64(m.Clock) / float64(m.TotalWidth*m.TotalHeight)
}

func greys() *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, 64, 64))
	for value := range 256 {
		img.SetRGBA(value%64, value/64, color.RGBA{uint8(value), uint8(value), uint8(value), 255})
	}
	return img
}

func TestDPIOnAZeroMatchesTheScannedShades(t *testing.T) {
	b := newDPIBench(t, hub75.PiZero, square, hub75test.PinsLow).open()
	if hz := refreshOf(b.out.Mode); hz < 240 {
		t.Errorf("%.0f Hz, want 240 or more", hz)
	}
	if testing.Short() {
		return
	}
	scanned := newBench(t, pi3PWM, square).start()
	scanned.show(greys(), 100)
	want := scanned.light(16)
	b.put(greys(), 100)
	got := b.frame()
	for value := range 256 {
		if got, want := 255*got[value][0]/got[255][0], 255*want[value][0]/want[255][0]; math.Abs(got-want) > 1 {
			t.Errorf("value %d has level %.2f, and %.2f when scanned", value, got, want)
		}
	}
}

func TestDPIDimsInProportionAndInOrder(t *testing.T) {
	for _, board := range []hub75.Board{hub75.PiZero, hub75.Pi4} {
		b, full := newDPIBench(t, board, square, hub75test.PinsLow).open(), 0.0
		for _, percent := range []int{100, 61, 40, 5, 1} {
			b.put(greys(), percent)
			got := b.frame()[:256]
			full = max(full, got[255][0])
			if want := full * float64(percent) / 100; math.Abs(got[255][0]-want) > max(want/200, 1) {
				t.Errorf("white at %d%% is lit for %v pixels, want %v", percent, got[255][0], want)
			}
			if !slices.IsSortedFunc(got, func(a, b [3]float64) int { return int(a[0] - b[0]) }) || got[0][0] != 0 || got[display.MinLive][0] == 0 {
				t.Errorf("at %d%% the shades are %v", percent, got)
			}
			if shades := len(slices.Compact(got)); percent == 5 && board == hub75.PiZero && shades != 65 {
				t.Errorf("%d shades at 5%%; the manual says 65", shades)
			}
		}
		b.put(greys(), 0)
		b.frame()
		b.mustHaveBeenDark("at brightness 0")
	}
}

// flipsOnly is an output that takes no time.
type flipsOnly struct{ *hub75test.DPI }

func (o flipsOnly) Flip(page int) error {
	o.Shown = page
	o.Flips++
	return nil
}
func (flipsOnly) Wait() error { return nil }

func TestDPIWritesOnlyChangesAndOnlyToTheHiddenPage(t *testing.T) {
	b, picture := newDPIBench(t, hub75.PiZero, square, hub75test.PinsLow), life(true)
	b.DPI = must(hub75.NewDPI(b.hw, flipsOnly{b.out}, square))
	for _, c := range []color.RGBA{{255, 255, 255, 255}, {}} {
		picture.SetRGBA(5, 5, c)
		b.put(picture, 100)
	}
	// No pin reads the top byte, and any store clears it.
	const mark = 1 << 31
	written := func(draw func()) (words [2]int) {
		for _, line := range slices.Concat(b.out.Pages[:]...) {
			for x := range line {
				line[x] |= mark
			}
		}
		shown := b.out.Shown
		draw()
		for i, page := range [2]int{shown, 1 - shown} {
			words[i] = len(slices.DeleteFunc(slices.Concat(b.out.Pages[page]...), func(pixel uint32) bool { return pixel&mark != 0 }))
		}
		return words
	}
	flips := b.out.Flips
	if words := written(func() { b.put(picture, 100); check(t, b.Heal()) }); words != [2]int{} || b.out.Flips != flips+1 {
		t.Errorf("a standing picture cost %v words and %d flips, want only the flip that shows the output to be running", words, b.out.Flips-flips)
	}
	picture.SetRGBA(5, 5, color.RGBA{0, 255, 255, 255})
	if words := written(func() { b.put(picture, 100) }); words != [2]int{0, 2 * 8} {
		t.Errorf("one pixel cost %v words of the shown and the hidden page, want none, and two for each plane", words)
	}
}

func TestDPIStartsChipsThatGetPowerLate(t *testing.T) {
	opts := hub75.Opts{Width: 32, Height: 16, Chip: hub75.FM6126A}
	b, picture := newDPIBench(t, hub75.Pi3, opts, hub75test.PinsLow).open(), static(32, 16)
	b.put(picture, 100)
	check(t, b.Heal())
	b.panel.PowerCycle()
	got := b.frame()
	if got[0][0] == 0 {
		t.Fatal("the panel stays black")
	}
	compare(t, got, picture, 8, got[0][0]/255, 0, 0)
}

// joinWatcher notes the pins that follow the output after each store.
type joinWatcher struct {
	hub75.Registers
	out    *hub75test.DPI
	joined []uint32
}

func (w *joinWatcher) Write(writes []hub75.Write) {
	w.Registers.Write(writes)
	w.joined = slices.Compact(append(w.joined, w.out.Joined()))
}

func TestDPIJoinsOELastAndPartsItFirst(t *testing.T) {
	for _, wiring := range []hub75.Wiring{hub75.Regular, hub75.AdafruitHAT, hub75.AdafruitHATPWM} {
		b := newDPIBench(t, hub75.Pi3, hub75.Opts{Width: 16, Height: 16, Wiring: wiring}, hub75test.PinsLow)
		w := &joinWatcher{Registers: b.hw.GPIO, out: b.out}
		b.hw.GPIO = w
		check(t, b.open().Close())
		oe := uint32(1) << b.opts.Pins[hub75.OE]
		withOE := slices.DeleteFunc(w.joined, func(pins uint32) bool { return pins&oe == 0 })
		if len(withOE) != 1 || withOE[0] != b.board.Stats.Driven {
			t.Errorf("%s: OE was joined while the joined pins were %#x, want only with all of %#x", wiring, withOE, b.board.Stats.Driven)
		}
	}
}

func TestDPIIsDarkAfterEveryFailure(t *testing.T) {
	broken := errors.New("broken")
	for name, fail := range map[string]func(*dpiBench){
		// The kernel takes the page away between two frames, and the output runs on with every pin low.
		"killed": func(b *dpiBench) {
			b.panel.Forget()
			b.out.Hold(0, int(time.Second))
		},
		"frozen in mid-line, and restarted": func(b *dpiBench) {
			for _, pixel := range b.out.Pages[b.out.Shown][b.out.Mode.Height-1][:b.out.Mode.Width/2] {
				b.out.Hold(pixel<<4, 1)
			}
			b.DPI = must(hub75.NewDPI(b.hw, darkAtSetMode{b.out, b}, b.opts))
			b.out.Play()
		},
		"a flip fails": func(b *dpiBench) {
			b.out.Fail = broken
			if err := b.SetBrightness(50); !errors.Is(err, broken) || !errors.Is(b.Heal(), broken) {
				b.tb.Errorf("got %v, then %v", err, b.Heal())
			}
			b.partedFromNoise()
		},
		"the mode is refused": func(b *dpiBench) {
			b.out.Fail = broken
			if _, err := hub75.NewDPI(b.hw, b.out, b.opts); !errors.Is(err, broken) {
				b.tb.Errorf("got %v", err)
			}
			b.partedFromNoise()
		},
		"halted": func(b *dpiBench) {
			check(b.tb, b.Halt())
			b.panel.Forget()
			b.out.Play()
		},
		"closed": func(b *dpiBench) {
			check(b.tb, errors.Join(b.Close(), b.Close(), b.Halt()))
			if b.SetBrightness(1) == nil {
				b.tb.Error("a closed panel took a brightness")
			}
			b.partedFromNoise()
		},
	} {
		for _, blanking := range []hub75test.Blanking{hub75test.PinsLow, hub75test.PinsHeld} {
			t.Run(fmt.Sprint(name, ", held ", blanking), func(t *testing.T) {
				b := newDPIBench(t, hub75.PiZero, hub75.Opts{Width: 16, Height: 16, Chip: hub75.FM6126A, Refresh: 1000}, blanking).open()
				b.put(filled(b.opts, color.RGBA{255, 255, 255, 255}), 100)
				if b.frame()[0][0] == 0 {
					t.Fatal("the panel was not lit to begin with")
				}
				fail(b)
				b.mustHaveBeenDark("afterwards")
			})
		}
	}
}

// partedFromNoise puts pixels such as a console's on the output.
func (b *dpiBench) partedFromNoise() {
	b.tb.Helper()
	b.mustBeParted()
	b.panel.Forget()
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		b.out.Hold(random.Uint32(), 1)
	}
}

// darkAtSetMode demands that the pins have been taken back by the time the output is used.
type darkAtSetMode struct {
	*hub75test.DPI
	b *dpiBench
}

func (o darkAtSetMode) SetMode(mode hub75.DPIMode) ([2][][]uint32, error) {
	o.b.partedFromNoise()
	return o.DPI.SetMode(mode)
}

func TestDPIRefusesWithTheReason(t *testing.T) {
	for _, c := range []struct {
		board        hub75.Board
		opts         hub75.Opts
		option, says string
	}{
		{hub75.Pi5, square, "timing", "Pi Zero to 4"},
		{hub75.Pi4, hub75.Opts{Width: 64, Height: 96, Parallel: 3}, "parallel", "GPIO2"},
		{hub75.Pi4, hub75.Opts{Width: 64, Height: 32, Wiring: hub75.Custom, Pins: must(square.Resolve()).Pins}, "wiring", "usual pins"},
		{hub75.Pi4, hub75.Opts{Width: 64, Height: 32, Pins: hub75.Pins{hub75.LAT: 2}}, "pins", "usual pins"},
		{hub75.Pi4, hub75.Opts{Width: 64, Height: 64, RowAddress: hub75.ShiftABC}, "row_address", "blanking"},
		{hub75.Pi4, hub75.Opts{Width: 64, Height: 64, Chip: hub75.FM6127}, "chip", "fm6126a"},
		{hub75.Pi3, hub75.Opts{Width: 512, Height: 32}, "timing", "508 columns"},
		{hub75.Pi3, hub75.Opts{Width: 64, Height: 64, Refresh: 2000}, "refresh", "or less"},
		{hub75.Pi3, hub75.Opts{Width: 256, Height: 64, Planes: 11, Slowdown: 10}, "planes", "too slow"},
	} {
		b := newDPIBench(t, c.board, c.opts, hub75test.PinsLow)
		_, err := hub75.NewDPI(b.hw, b.out, c.opts)
		if bad, ok := errors.AsType[*display.OptionError](err); !ok || bad.Option != c.option || !strings.Contains(err.Error(), c.says) || b.board.Stats.Stores != 0 {
			t.Errorf("%+v: got %v after %d stores, want %s refused with %q", c.opts, err, b.board.Stats.Stores, c.option, c.says)
		}
	}
}

func TestRecordDPIRebuildsThePicture(t *testing.T) {
	opts, picture := hub75.Opts{Width: 32, Height: 16, Wiring: hub75.AdafruitHAT, Chip: hub75.FM6126A}, static(32, 16)
	var text bytes.Buffer
	check(t, hub75.RecordDPI(&text, opts, 100, picture))
	var clock, total int
	must(fmt.Fscanf(&text, "# dpi %d\n", &clock))
	panel := must(hub75test.NewPanel(opts))
	for line := range strings.Lines(text.String()) {
		total += must(strconv.Atoi(strings.Fields(line)[0]))
	}
	check(t, errors.Join(panel.Replay(&text), panel.Err()))
	got := litTimes(panel, opts, 1)
	if mode := must(opts.DPIMode(hub75.Pi3)); clock != mode.Clock || total != mode.TotalWidth*mode.TotalHeight || got[0][0] == 0 || !panel.Enabled() {
		t.Errorf("%d pixels at %d Hz light white for %v, want a frame of %+v that ends in low blanking", total, clock, got[0][0], mode)
	}
	compare(t, got, picture, 8, got[0][0]/255, 0, 0)
}
