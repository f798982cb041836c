package panels_test

import (
	"image"
	"image/color"
	"image/draw"
	"testing"
	"testing/synctest"

	"lifepanel/display"
	"lifepanel/internal/hardware/panels"
	"lifepanel/internal/testenv/ledmodel"
)

type meteredPanel interface {
	ledmodel.Panel
	Milliamps() float64
}

// fuse fails the test if the panel draws too much after any transfer.
type fuse struct {
	meteredPanel
	t     *testing.T
	limit int
}

func (f fuse) Receive(transfer ledmodel.Transfer) error {
	err := f.meteredPanel.Receive(transfer)
	if drawn := f.Milliamps(); drawn > float64(f.limit)+1e-6 {
		f.t.Fatalf("the panel draws %.2f mA, over the limit of %d", drawn, f.limit)
	}
	return err
}

func wantLiveLit(t *testing.T, model ledmodel.Panel, img *image.RGBA) {
	t.Helper()
	for y, row := range model.Lights() {
		for x, light := range row {
			if c := img.RGBAAt(x, y); max(c.R, c.G, c.B) >= display.MinLive && light == (ledmodel.Light{}) {
				t.Fatalf("(%d,%d) is %v but dark", x, y, c)
			}
		}
	}
}

func TestNoFrameExceedsTheLimitAndLiveCellsStayLit(t *testing.T) {
	r := random(1)
	for range trials(80) {
		c := panels.Config{Type: panels.WS2812, Width: 1 + r.IntN(9), Height: 1 + r.IntN(9), Layout: display.Rows, Gamma: 1 + 3*r.Float64()}
		c.WhiteBalance = display.WhiteBalance{1 + r.IntN(100), 1 + r.IntN(100), 1 + r.IntN(100)}
		c.ColorOrder = []display.ColorOrder{"grb", "grbw", "bgr"}[r.IntN(3)]
		wiring := ledmodel.Grid(c.Width, c.Height, ledmodel.Walk{})
		var model meteredPanel = ledmodel.NewWS2812(wiring, string(c.ColorOrder))
		if c.ColorOrder == "bgr" {
			c.Type, model = panels.APA102, ledmodel.NewAPA102(wiring, "bgr")
		}
		// Half the time the limit is the lowest that is accepted, where both promises are hardest to keep.
		for c.CurrentLimit = len(wiring); ; c.CurrentLimit++ {
			if _, err := panels.Describe(c); err == nil {
				break
			}
		}
		c.CurrentLimit += r.IntN(2) * r.IntN(20*len(wiring))

		b := connect(t, c, 1, fuse{model, t, c.CurrentLimit})
		for range 10 {
			img := noise(b.Bounds(), r)
			if r.IntN(3) == 0 {
				img = filled(b.Bounds(), []color.RGBA{{255, 255, 255, 255}, {display.MinLive, 0, 0, 255}, {0, 0, display.MinLive, 255}}[r.IntN(3)])
			}
			b.draw(t, img)
			wantLiveLit(t, model, img)
			must(t, b.SetBrightness([]int{1, 100, 1 + r.IntN(100)}[r.IntN(3)]))
			must(t, b.Heal())
			wantLiveLit(t, model, img)
		}
	}
}

func TestMinLiveAtOnePercent(t *testing.T) {
	forEachKind(t, func(t *testing.T, c panels.Config, model ledmodel.Panel) {
		b := connect(t, c, 1, model)
		level := uint8(display.MinLive)
		if c.Type == panels.MAX7219 {
			level = display.MonoThreshold
		}
		for letter, ink := range map[byte]color.RGBA{'r': {level, 9, 9, 255}, 'g': {9, level, 9, 255}, 'b': {9, 9, level, 255}} {
			img := filled(b.Bounds(), ink)
			b.draw(t, img)
			wantLiveLit(t, model, img)
			if got := ledmodel.Colors(model)[0][0]; got != letter && c.Type != panels.MAX7219 {
				t.Errorf("%v shows as %c", ink, got)
			}
		}
	})
}

func TestTheLimitIsOnByDefault(t *testing.T) {
	forEachKind(t, func(t *testing.T, c panels.Config, model ledmodel.Panel) {
		if strip, ok := model.(meteredPanel); ok {
			connect(t, c, 100, fuse{strip, t, display.DefaultCurrentLimit}).draw(t, image.White)
			if drawn := strip.Milliamps(); drawn < 0.9*display.DefaultCurrentLimit {
				t.Errorf("white draws only %.0f mA", drawn)
			}
			c.CurrentLimit = display.NoCurrentLimit
			connect(t, c, 100, model).draw(t, image.White)
			same(t, "mA without a limit", 256*61, strip.Milliamps())
		}
	})
}

func TestHealEasesTheLimitOnAStillPicture(t *testing.T) {
	model := ledmodel.NewWS2812(ledmodel.Grid(2, 2, ledmodel.Walk{}), "grb")
	b := connect(t, panels.Config{Type: panels.WS2812, Width: 2, Height: 2, CurrentLimit: 150}, 100, fuse{model, t, 150})
	b.draw(t, image.White)
	must(t, b.Draw(image.Rect(0, 1, 2, 2), image.Black, image.Point{}))
	same(t, "dimmed", true, model.Lights()[0][0][0] < 0.7)
	for range 15 * 60 {
		must(t, b.Heal())
	}
	same(t, "light a quarter of an hour later", ledmodel.Light{1, 1, 1}, model.Lights()[0][0])
}

// The Mini's picture and dimmer go in separate transfers, and what shows between them counts too.
func TestMiniKeepsToTheLimitBetweenTransfers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		model := ledmodel.NewUnicornMini(0)
		b := connect(t, panels.Config{Type: panels.UnicornHATMini, CurrentLimit: 100}, 100, fuse{meteredMini{model}, t, 100})
		must(t, b.Draw(image.Rect(0, 0, 1, 1), image.White, image.Point{}))
		b.draw(t, image.White)
		r := random(1)
		for i := range trials(100) {
			b.draw(t, filled(image.Rect(0, 0, 17, 7), color.Black))
			must(t, b.SetBrightness(99+i%2))
			for _, x := range []int{9, 0} { // the load moves from one chip to the other
				img := filled(b.Bounds(), color.Black)
				draw.Draw(img, image.Rect(x, 0, x+8, 7), noise(b.Bounds(), r), image.Point{}, draw.Src)
				b.draw(t, img)
			}
		}
	})
}

type meteredMini struct{ *ledmodel.UnicornMini }

func (m meteredMini) Milliamps() (total float64) {
	for _, row := range m.Lights() {
		for _, light := range row {
			total += 2.5 * (light[0] + light[1] + light[2])
		}
	}
	return total
}
