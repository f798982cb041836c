package panels_test

import (
	"fmt"
	"image"
	"strings"
	"testing"
	"testing/synctest"

	"periph.io/x/conn/v3/physic"

	"lifepanel/display"
	"lifepanel/internal/hardware/panelconfig"
	"lifepanel/internal/hardware/panels"
	"lifepanel/internal/testenv/ledmodel"
)

func path(walk ledmodel.Walk) (display.Course, display.Corner) {
	pick := func(second bool, a, b string) string { return map[bool]string{false: a, true: b}[second] }
	return display.Course(pick(walk.Columns, "rows", "columns") + pick(walk.Zigzag, "", "-serpentine")),
		display.Corner(pick(walk.FromBottom, "top", "bottom") + pick(walk.FromRight, "-left", "-right"))
}

// mounted returns the wiring as it must stand for the orientation to be its cure.
func mounted(wiring ledmodel.Wiring, cure display.Orientation) ledmodel.Wiring {
	wiring = wiring.Turned((4 - cure.Rotate/90) % 4)
	if cure.Mirror {
		return wiring.Mirrored()
	}
	return wiring
}

func linear(value uint8) float64 { return float64(value) / 255 }

func TestStripsOfAnyWiring(t *testing.T) {
	r := random(1)
	for i := range trials(256) {
		leds, tiles, cure := ledmodel.Walks()[i%16], ledmodel.Walks()[i/16%16], display.Orientations()[r.IntN(8)]
		c := panels.Config{
			Rotate: cure.Rotate, Mirror: cure.Mirror, PanelWidth: 1 + r.IntN(4), PanelHeight: 1 + r.IntN(4),
			Return:     []panelconfig.Mounting{"", panelconfig.Upright, panelconfig.UpsideDown}[r.IntN(3)],
			ColorOrder: []display.ColorOrder{"rgb", "rbg", "grb", "gbr", "brg", "bgr", "grbw", "wrgb"}[r.IntN(8)],
			Gamma:      1, CurrentLimit: display.NoCurrentLimit,
		}
		c.Layout, c.Start = path(leds)
		c.PanelLayout, c.PanelStart = path(tiles)
		panel := ledmodel.Grid(c.PanelWidth, c.PanelHeight, leds)
		wiring := mounted(panel.Tiled(1+r.IntN(3), 1+r.IntN(3), tiles, c.Return == panelconfig.UpsideDown), cure)
		c.Width, c.Height = wiring.Size().X, wiring.Size().Y

		var model ledmodel.Panel = ledmodel.NewWS2812(wiring, string(c.ColorOrder))
		if c.Type = panels.WS2812; !c.ColorOrder.HasWhite() && r.IntN(2) == 0 {
			c.Type, model = panels.APA102, ledmodel.NewAPA102(wiring, string(c.ColorOrder))
		}
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			b := connect(t, c, 100, model)
			img := noise(b.Bounds(), r)
			b.draw(t, img)
			wantLights(t, model, img, linear, 1e-9)
		})
	}
}

func TestMAX7219OfAnyWiring(t *testing.T) {
	r := random(2)
	for i := range trials(128) {
		module, chain, cure := display.Orientations()[i%8], ledmodel.Walks()[i/8%16], display.Orientations()[r.IntN(8)]
		c := panels.Config{
			Type: panels.MAX7219, Rotate: cure.Rotate, Mirror: cure.Mirror, ModuleRotate: module.Rotate, ModuleMirror: module.Mirror,
			Return: []panelconfig.Mounting{"", panelconfig.Upright, panelconfig.UpsideDown}[r.IntN(3)],
		}
		c.Layout, c.Start = path(chain)
		wiring := mounted(mounted(ledmodel.FC16(), module).Tiled(1+r.IntN(4), 1+r.IntN(3), chain, c.Return != panelconfig.Upright), cure)
		c.Width, c.Height = wiring.Size().X, wiring.Size().Y
		model := ledmodel.NewMAX7219(wiring)
		b := connect(t, c, 1, model)
		img := soup(b.Bounds(), r)
		if b.draw(t, img); !shows(model, img) {
			t.Fatalf("%+v shows\n%s", c, strings.Join(ledmodel.Lit(model), "\n"))
		}
	}
}

// These are the settings for the module types of the MD_MAX72XX library, input on the right.
func TestNamedMAX7219Modules(t *testing.T) {
	for name, test := range map[string]struct {
		rotate int
		mirror bool
		place  func(digit, bit int) image.Point
	}{
		"FC-16":     {180, false, func(digit, bit int) image.Point { return image.Pt(7-bit, digit) }},
		"Parola":    {180, true, func(digit, bit int) image.Point { return image.Pt(bit, digit) }},
		"ICStation": {0, false, func(digit, bit int) image.Point { return image.Pt(bit, 7-digit) }},
		"Generic":   {90, false, func(digit, bit int) image.Point { return image.Pt(7-digit, 7-bit) }},
	} {
		var module ledmodel.Wiring
		for led := range 64 {
			module = append(module, test.place(led/8, led%8))
		}
		model := ledmodel.NewMAX7219(module.Tiled(4, 1, ledmodel.Walk{FromRight: true}, false))
		b := connect(t, panels.Config{Type: panels.MAX7219, Start: display.TopRight, ModuleRotate: test.rotate, ModuleMirror: test.mirror}, 1, model)
		img := soup(b.Bounds(), random(3))
		if b.draw(t, img); !shows(model, img) {
			t.Errorf("%s modules show the wrong picture", name)
		}
	}
}

func TestUnicornsAnyWayUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for quarters := range 4 {
			for kind, model := range map[panels.Type]ledmodel.Panel{
				panels.UnicornHATHD: ledmodel.NewUnicornHD(quarters), panels.UnicornHATMini: ledmodel.NewUnicornMini(quarters),
			} {
				b := connect(t, panels.Config{Type: kind, Rotate: (4 - quarters) % 4 * 90, Gamma: 1}, 100, model)
				img := noise(b.Bounds(), random(4))
				b.draw(t, img)
				wantLights(t, model, img, linear, 1.0/63)
			}
		}
	})
}

// The Pi divides its core clock by an even number, so the bus runs a little below the rate asked for.
func TestWS2812PulsesOnEveryPi(t *testing.T) {
	for bits, part := range map[int]ledmodel.WS2812Part{0: ledmodel.AnyWS2812, 3: ledmodel.FirstWS2812, 8: ledmodel.FirstWS2812} {
		b := connect(t, panels.Config{Type: panels.WS2812, Width: 3, Height: 2, Gamma: 1, SPIBits: bits}, 100, nil)
		img := noise(b.Bounds(), random(5))
		b.draw(t, img)
		sent := b.Take()[1]
		for _, core := range []physic.Frequency{200, 250, 400, 500} {
			hz := int(core * physic.MegaHertz / physic.Hertz)
			divisor := (hz + 2*sent.Hz - 1) / (2 * sent.Hz) * 2
			model := ledmodel.NewWS2812(ledmodel.Grid(3, 2, ledmodel.Walk{Zigzag: true}), "grb")
			model.Part, model.Part.Reset = part, ledmodel.AnyWS2812.Reset
			must(t, model.Receive(ledmodel.Transfer{Hz: hz / divisor, Data: sent.Data}))
			wantLights(t, model, img, linear, 1e-9)
		}
	}
}
