package hub75_test

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"lifepanel/display"
	"lifepanel/display/hub75"
	"lifepanel/engine"
	"lifepanel/internal/testenv/hub75test"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// A setup is a board and the way it is to time light.
type setup struct {
	name   string
	board  hub75.Board
	method hub75.Method
}

var (
	pi3PWM      = setup{"Pi 3 PWM", hub75.Pi3, hub75.ByPWM}
	pi3Software = setup{"Pi 3 software", hub75.Pi3, hub75.BySoftware}
	pi5PIO      = setup{"Pi 5 PIO", hub75.Pi5, hub75.ByPIO}
	setups      = []setup{
		{"Zero PWM", hub75.PiZero, hub75.ByPWM}, {"Zero software", hub75.PiZero, hub75.BySoftware},
		{"Pi 2 PWM", hub75.Pi2, hub75.ByPWM}, pi3PWM, pi3Software, {"Pi 4 PWM", hub75.Pi4, hub75.ByPWM},
		pi5PIO, {"Pi 5 software", hub75.Pi5, hub75.BySoftware},
	}
)

var small = hub75.Opts{Width: 16, Height: 16}

// bench is the driver on a model board with a model panel.
type bench struct {
	tb testing.TB
	*hub75.Dev
	opts  hub75.Opts
	hw    hub75.Hardware
	board *hub75test.Board
	panel *hub75test.Panel
}

func newBench(tb testing.TB, s setup, opts hub75.Opts) *bench {
	b := &bench{tb: tb, opts: must(opts.Resolve()), panel: must(hub75test.NewPanel(opts))}
	b.board = hub75test.NewBoard(s.board, b.panel)
	b.hw = b.board.Hardware()
	if s.method == hub75.BySoftware {
		b.hw.PWM, b.hw.PIO = nil, nil
	}
	return b
}

// start starts the driver. When the test ends, it must leave the panel dark and have broken no rule.
func (b *bench) start() *bench {
	b.tb.Helper()
	var err error
	b.Dev, err = hub75.New(b.hw, b.opts)
	check(b.tb, err)
	b.board.Run(0)
	b.tb.Cleanup(func() {
		if b.Dev != nil {
			check(b.tb, b.close())
		}
	})
	return b
}

func (b *bench) close() error {
	b.panel.OnRefresh = nil
	b.board.Free()
	err := b.Close()
	b.Dev = nil
	if b.panel.Enabled() || !b.panel.Blank() || b.board.PIO.InUse() {
		b.tb.Errorf("after Close: OE low %t, latches empty %t, PIO in use %t", b.panel.Enabled(), b.panel.Blank(), b.board.PIO.InUse())
	}
	if err := b.panel.Err(); err != nil {
		b.tb.Error(err)
	}
	return err
}

func (b *bench) show(picture image.Image, brightness int) {
	b.tb.Helper()
	check(b.tb, b.Draw(b.Bounds(), picture, image.Point{}))
	check(b.tb, b.SetBrightness(brightness))
}

// each calls f at the end of each of the next n refreshes.
func (b *bench) each(n int, f func(i int)) {
	b.tb.Helper()
	i := 0
	b.panel.OnRefresh = func() {
		if i < n {
			f(i)
		}
		i++
	}
	for deadline := b.board.Now() + time.Duration(n+10)*10*b.Timing().Period + time.Second; i < n; {
		if b.board.Run(b.Timing().Period / 4); b.board.Now() > deadline {
			b.tb.Fatalf("%d of %d refreshes came: %v", i, n, b.panel.Err())
		}
	}
	b.panel.OnRefresh = nil
}

// light returns each channel's mean lit time, in nanoseconds, over n whole refreshes.
func (b *bench) light(n int) (ns [][3]float64) {
	b.tb.Helper()
	b.each(n+1, func(i int) {
		switch i {
		case 0:
			b.panel.Forget()
		case n:
			ns = litTimes(b.panel, b.opts, n)
		}
	})
	return ns
}

func litTimes(panel *hub75test.Panel, o hub75.Opts, refreshes int) [][3]float64 {
	ns := make([][3]float64, o.Width*o.Height)
	for i := range ns {
		for channel, d := range panel.Lit(i%o.Width, i/o.Width) {
			ns[i][channel] = float64(d) / float64(refreshes)
		}
	}
	return ns
}

// wantLevel is the slow and obvious CIE 1931 curve.
func wantLevel(value uint8, planes int) float64 {
	l := float64(value) / 2.55
	y := (l + 16) * (l + 16) * (l + 16) / (116 * 116 * 116)
	if l <= 8 {
		y = l / 902.3
	}
	level := math.Round(y * (math.Exp2(float64(planes)) - 1))
	if value >= display.MinLive {
		return max(level, 1)
	}
	return level
}

// compare demands unit nanoseconds for each level, give or take a share and a slack. Black must be black.
func compare(tb testing.TB, got [][3]float64, picture *image.RGBA, planes int, unit, share, slack float64) {
	tb.Helper()
	for i, channels := range got {
		for channel, ns := range channels {
			want := wantLevel(picture.Pix[4*i+channel], planes) * unit
			if math.Abs(ns-want) > want*share+slack || want == 0 && ns != 0 {
				tb.Fatalf("pixel %d, channel %d, value %d: lit for %.1f ns, want %.1f", i, channel, picture.Pix[4*i+channel], ns, want)
			}
		}
	}
}

// noise returns a picture with stretches of black, of one colour, and of any.
func noise(random *rand.Rand, width, height int) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	density, flat := random.Float64(), random.IntN(3) == 0
	var c color.RGBA
	for y := range height {
		if random.IntN(4) == 0 {
			continue
		}
		for x := range width {
			if !flat || c.A == 0 {
				c = color.RGBA{uint8(random.Uint32()), uint8(random.Uint32()), uint8(random.Uint32()), 255}
			}
			if random.Float64() < density {
				img.SetRGBA(x, y, c)
			}
		}
	}
	img.SetRGBA(0, 0, color.RGBA{255, 255, 255, 255})
	return img
}

// static returns the picture that takes the most work: any colour in every pixel.
func static(width, height int) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	_, _ = rand.NewChaCha8([32]byte{}).Read(img.Pix)
	copy(img.Pix, []byte{255, 255, 255, 255})
	return img
}

func filled(o hub75.Opts, c color.RGBA) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, o.Width, o.Height))
	for i := range o.Width * o.Height {
		img.SetRGBA(i%o.Width, i/o.Width, c)
	}
	return img
}

// life returns a 64x64 soup once it has thinned to 7.4%, as in the figures of
// rpi-rgb-led-matrix. It is in their one colour, or in many.
func life(colourful bool) *image.RGBA {
	board := must(engine.New(engine.Config{Width: 64, Height: 64, Rule: engine.Life()}))
	board.Soup(1, 35)
	for board.Population() > 64*64*74/1000 {
		board.Step()
	}
	img, colours := image.NewRGBA(image.Rect(0, 0, 64, 64)), static(64, 64)
	for i := range 64 * 64 {
		c := color.RGBA{40, 220, 120, 255}
		if colourful {
			c = colours.RGBAAt(i%64, i/64)
		}
		if board.At(i%64, i/64) != 0 {
			img.SetRGBA(i%64, i/64, c)
		}
	}
	return img
}

func pick[T any](random *rand.Rand, values ...T) T { return values[random.IntN(len(values))] }

// anyOpts returns a possible display of up to so many LEDs.
func anyOpts(random *rand.Rand, maxLEDs int, pwm bool) hub75.Opts {
	for {
		o := hub75.Opts{
			Orientation: pick(random, display.Orientations()...),
			PanelWidth:  pick(random, 16, 32, 40, 64, 80, 128), PanelHeight: pick(random, 16, 20, 32, 40, 64),
			Parallel: pick(random, 1, 1, 2, 3), Arrangement: pick(random, hub75.Arrangements()...),
			Multiplexing: pick(random, hub75.NoMultiplexing, pick(random, hub75.Multiplexings()...)),
			RowAddress:   pick(random, hub75.RowAddresses()...), Chip: pick(random, hub75.Chips()...),
			ColorOrder: pick(random, display.RGB, display.RBG, display.GRB, display.GBR, display.BRG, display.BGR),
			Wiring:     pick(random, hub75.Wirings()...),
			Planes:     1 + random.IntN(hub75.MaxPlanes), Slowdown: pick(random, 0, 0, hub75.NoSlowdown, 3, hub75.MaxSlowdown),
		}
		across, down := 1+random.IntN(3), o.Parallel
		switch o.Arrangement {
		case hub75.U:
			down *= 2
		case hub75.Column, hub75.Serpentine:
			across, down = down, across
		}
		o.Width, o.Height = o.Size(across*o.PanelWidth, down*o.PanelHeight)
		if o.Wiring == hub75.Custom {
			for signal, n := range random.Perm(len(o.Pins)) {
				o.Pins[signal] = uint8(2 + n)
			}
		}
		resolved, err := o.Resolve()
		if oe := resolved.Pins[hub75.OE]; err == nil && o.Width*o.Height <= maxLEDs && (!pwm || oe == 18 || oe == 12) {
			return o
		}
	}
}
