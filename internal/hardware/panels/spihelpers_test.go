package panels_test

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/rand/v2"
	"testing"
	"testing/synctest"

	"periph.io/x/conn/v3/spi"

	"lifepanel/internal/hardware/panels"
	"lifepanel/internal/testenv/ledmodel"
	"lifepanel/internal/testenv/reference"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// bench is a driver with a model at the other end of its bus.
type bench struct {
	panels.Driver
	*ledmodel.Bus
}

func connect(t testing.TB, c panels.Config, brightness int, model ledmodel.Panel) bench {
	t.Helper()
	bus := &ledmodel.Bus{Panel: model}
	driver, err := panels.Connect(c, brightness, ports(t, c, bus)...)
	must(t, err)
	return bench{driver, bus}
}

func ports(t testing.TB, c panels.Config, bus *ledmodel.Bus) (ports []spi.Port) {
	t.Helper()
	info, err := panels.Describe(c)
	must(t, err)
	for chipSelect := range info.SPIDevices {
		ports = append(ports, bus.Port(chipSelect))
	}
	return ports
}

func (b bench) draw(t testing.TB, img image.Image) {
	t.Helper()
	must(t, b.Draw(b.Bounds(), img, image.Point{}))
}

// forEachKind runs a test on each SPI panel, at its defaults and on the hardware that they are meant for.
func forEachKind(t *testing.T, test func(t *testing.T, c panels.Config, model ledmodel.Panel)) {
	serpentine := ledmodel.Grid(16, 16, ledmodel.Walk{Zigzag: true})
	for kind, model := range map[panels.Type]ledmodel.Panel{
		panels.MAX7219:        ledmodel.NewMAX7219(ledmodel.FC16().Tiled(4, 1, ledmodel.Walk{}, false)),
		panels.WS2812:         ledmodel.NewWS2812(serpentine, "grb"),
		panels.APA102:         ledmodel.NewAPA102(serpentine, "bgr"),
		panels.UnicornHATHD:   ledmodel.NewUnicornHD(0),
		panels.UnicornHATMini: ledmodel.NewUnicornMini(0),
	} {
		t.Run(string(kind), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) { test(t, panels.Config{Type: kind}, model) })
		})
	}
}

// trials returns how many random cases to run: a tenth under an emulator, and many more when asked to be thorough.
func trials(usual int) int { return reference.Scale(usual/10, usual, usual*30) }

func random(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 1)) }

func paint(bounds image.Rectangle, ink func() color.RGBA) *image.RGBA {
	img := image.NewRGBA(bounds)
	for i := range bounds.Dx() * bounds.Dy() {
		img.SetRGBA(i%bounds.Dx(), i/bounds.Dx(), ink())
	}
	return img
}

func noise(bounds image.Rectangle, r *rand.Rand) *image.RGBA {
	return paint(bounds, func() color.RGBA { return color.RGBA{uint8(r.Uint32()), uint8(r.Uint32()), uint8(r.Uint32()), 255} })
}

// soup has half its pixels white and the rest black.
func soup(bounds image.Rectangle, r *rand.Rand) *image.RGBA {
	return paint(bounds, func() color.RGBA {
		value := uint8(255 * r.IntN(2))
		return color.RGBA{value, value, value, 255}
	})
}

func filled(bounds image.Rectangle, ink color.Color) *image.RGBA {
	img := image.NewRGBA(bounds)
	draw.Draw(img, bounds, image.NewUniform(ink), image.Point{}, draw.Src)
	return img
}

// wantLights fails unless every channel of every LED gives the light that its value should.
func wantLights(t testing.TB, model ledmodel.Panel, img *image.RGBA, light func(uint8) float64, tolerance float64) {
	t.Helper()
	lights := model.Lights()
	same(t, "size", img.Rect.Size(), image.Pt(len(lights[0]), len(lights)))
	for y, row := range lights {
		for x, got := range row {
			for channel, value := range img.Pix[img.PixOffset(x, y):][:3] {
				if math.Abs(got[channel]-light(value)) > tolerance {
					t.Fatalf("(%d,%d) is %v and gives %.4f; want %.4f in channel %d", x, y, img.At(x, y), got, light(value), channel)
				}
			}
		}
	}
}

// shows reports whether exactly those LEDs are lit whose pixels are not black.
func shows(model ledmodel.Panel, img *image.RGBA) bool {
	lights := model.Lights()
	if img.Rect.Size() != image.Pt(len(lights[0]), len(lights)) {
		return false
	}
	for y, row := range lights {
		for x, light := range row {
			if c := img.RGBAAt(x, y); (c.R|c.G|c.B != 0) != (light != ledmodel.Light{}) {
				return false
			}
		}
	}
	return true
}
