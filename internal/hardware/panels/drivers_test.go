package panels_test

import (
	"errors"
	"image"
	"image/color"
	"math"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"lifepanel/display"
	"lifepanel/internal/hardware/panels"
	"lifepanel/internal/testenv/ledmodel"
)

func TestLifeCycle(t *testing.T) {
	forEachKind(t, func(t *testing.T, c panels.Config, model ledmodel.Panel) {
		b := connect(t, c, 40, model)
		same(t, "dark at the start", true, ledmodel.Dark(model))
		img := soup(b.Bounds(), random(1))
		b.draw(t, img)
		same(t, "shows the picture", true, shows(model, img))

		must(t, b.SetBrightness(0))
		must(t, b.Heal())
		same(t, "dark at brightness 0", true, ledmodel.Dark(model))
		must(t, b.SetBrightness(1))
		same(t, "shows the picture at 1%", true, shows(model, img))

		must(t, b.Halt())
		same(t, "dark when halted", true, ledmodel.Dark(model))
		must(t, b.Heal())
		must(t, b.SetBrightness(50))
		same(t, "stays dark", true, ledmodel.Dark(model))
		b.draw(t, img)
		same(t, "shows the picture again", true, shows(model, img))

		for _, percent := range []int{-1, 101} {
			if _, ok := errors.AsType[*display.OptionError](b.SetBrightness(percent)); !ok {
				t.Errorf("brightness %d was accepted", percent)
			}
		}
	})
}

func TestStartClearsWhatACrashLeft(t *testing.T) {
	forEachKind(t, func(t *testing.T, c panels.Config, model ledmodel.Panel) {
		b := connect(t, c, 40, model)
		b.draw(t, image.White)
		connect(t, c, 40, model)
		same(t, "dark", true, ledmodel.Dark(model))
	})
}

func TestDrawClipsAndKeepsTheRest(t *testing.T) {
	forEachKind(t, func(t *testing.T, c panels.Config, model ledmodel.Panel) {
		b := connect(t, c, 40, model)
		want := soup(b.Bounds(), random(1))
		b.draw(t, want)
		patch := image.NewGray(image.Rect(10, 10, 20, 20))
		patch.SetGray(13, 12, color.Gray{255})
		must(t, b.Draw(image.Rect(-2, -1, 3, 2), patch, image.Pt(10, 10)))
		for i := range 6 {
			want.Set(i%3, i/3, color.Black)
		}
		want.Set(1, 1, color.White)
		same(t, "shows the patched picture", true, shows(model, want))
	})
}

func TestNothingIsSentForAStillPicture(t *testing.T) {
	forEachKind(t, func(t *testing.T, c panels.Config, _ ledmodel.Panel) {
		b := connect(t, c, 100, nil)
		img := soup(b.Bounds(), random(1))
		b.draw(t, img)
		b.Take()
		b.draw(t, img)
		must(t, b.SetBrightness(100))
		if c.Type != panels.MAX7219 {
			for range 1000 {
				must(t, b.Heal())
			}
		}
		same(t, "transfers", 0, len(b.Take()))
	})
}

func TestBrightnessNeverStepsBack(t *testing.T) {
	if testing.Short() {
		t.Skip("500 frames are slow under an emulator")
	}
	forEachKind(t, func(t *testing.T, c panels.Config, model ledmodel.Panel) {
		b := connect(t, c, 0, model)
		must(t, b.Draw(image.Rect(0, 0, 1, 1), image.White, image.Point{}))
		last := 0.0
		for percent := 1; percent <= 100; percent++ {
			must(t, b.SetBrightness(percent))
			light := model.Lights()[0][0][0]
			if light == 0 || light < last || math.Abs(light-float64(percent)/100) > 1.0/30 {
				t.Fatalf("%d%% gives %.3f of full light, after %.3f", percent, light, last)
			}
			last = light
		}
	})
}

// Whichever transfer is lost, and whatever is asked next, the panel ends up right.
func TestRecoveryFromALostTransfer(t *testing.T) {
	forEachKind(t, func(t *testing.T, c panels.Config, model ledmodel.Panel) {
		b, r := connect(t, c, 40, model), random(1)
		for lost := 0; ; lost++ {
			for _, next := range []string{"draw", "heal", "brightness", "halt"} {
				before, after := soup(b.Bounds(), r), soup(b.Bounds(), r)
				b.draw(t, before)
				count := 0
				b.Fault = func(ledmodel.Transfer) error {
					if count++; count == lost+1 {
						return syscall.EIO
					}
					return nil
				}
				err := b.Draw(b.Bounds(), after, image.Point{})
				if b.Fault = nil; count <= lost {
					same(t, "some transfers were lost", true, lost > 0)
					return
				}
				same(t, "the fault is reported", true, errors.Is(err, syscall.EIO))
				if chips, ok := model.(*ledmodel.MAX7219); ok {
					chips.Scramble(r)
				}
				switch next {
				case "draw":
					after = before
					b.draw(t, after)
				case "heal":
					must(t, b.Heal())
				case "brightness":
					must(t, b.SetBrightness(40))
				case "halt":
					after = filled(b.Bounds(), color.Black)
					must(t, b.Halt())
				}
				if !shows(model, after) {
					t.Fatalf("wrong picture after losing transfer %d, then %s", lost, next)
				}
			}
		}
	})
}

func TestScrambledMAX7219Heals(t *testing.T) {
	model := ledmodel.NewMAX7219(ledmodel.FC16().Tiled(4, 1, ledmodel.Walk{}, false))
	b, r := connect(t, panels.Config{Type: panels.MAX7219}, 40, model), random(1)
	b.draw(t, soup(b.Bounds(), r))
	want := ledmodel.Picture(model)
	for range trials(20) {
		model.Scramble(r)
		must(t, b.Heal())
		same(t, "picture", want, ledmodel.Picture(model))
	}
	b.Fault = func(ledmodel.Transfer) error {
		same(t, "picture while healthy chips are healed", want, ledmodel.Picture(model))
		return nil
	}
	must(t, b.Heal())
}

func TestMonoThreshold(t *testing.T) {
	model := ledmodel.NewMAX7219(ledmodel.FC16())
	b := connect(t, panels.Config{Type: panels.MAX7219, Width: 8}, 40, model)
	for ink, lit := range map[color.RGBA]bool{{127, 127, 127, 255}: false, {128, 0, 0, 255}: true, {0, 128, 0, 255}: true, {0, 0, 128, 255}: true} {
		b.draw(t, image.NewUniform(ink))
		same(t, "lit", lit, !ledmodel.Dark(model))
		same(t, "white in the colour model", lit, b.ColorModel().Convert(ink) == color.White)
	}
}

func TestDimAPA102KeepsItsColours(t *testing.T) {
	model := ledmodel.NewAPA102(ledmodel.Grid(1, 1, ledmodel.Walk{}), "bgr")
	b := connect(t, panels.Config{Type: panels.APA102, Width: 1, Height: 1}, 0, model)
	b.draw(t, image.NewUniform(color.RGBA{255, 160, 90, 255}))
	for percent := 1; percent <= 100; percent++ {
		must(t, b.SetBrightness(percent))
		light := model.Lights()[0][0]
		for channel, value := range []float64{255, 160, 90} {
			if want := math.Pow(value/255, display.DefaultGamma); math.Abs(light[channel]/light[0]/want-1) > 0.03 {
				t.Errorf("at %d%% channel %d is %.4f of red, want %.4f", percent, channel, light[channel]/light[0], want)
			}
		}
	}
}

func TestSmallBuffer(t *testing.T) {
	start := func(c panels.Config, bus *ledmodel.Bus) (panels.Driver, error) {
		bus.Limit = 4096
		return panels.Connect(c, 40, ports(t, c, bus)...)
	}
	for _, c := range []panels.Config{{Width: 32}, {ColorOrder: "grbw"}, {Width: 322, Height: 1}, {Width: 436, Height: 1, SPIBits: 3}} {
		c.Type = panels.WS2812
		bus := &ledmodel.Bus{}
		if _, err := start(c, bus); err == nil || !strings.Contains(err.Error(), "spidev.bufsiz=65536") || len(bus.Take()) > 0 {
			t.Errorf("%+v: got %v, want a refusal that names the setting", c, err)
		}
	}
	for _, c := range []panels.Config{{}, {Width: 321, Height: 1}, {Width: 435, Height: 1, SPIBits: 3}} {
		c.Type = panels.WS2812
		_, err := start(c, &ledmodel.Bus{})
		must(t, err)
	}

	model := ledmodel.NewAPA102(ledmodel.Grid(40, 32, ledmodel.Walk{Zigzag: true}), "bgr")
	bus := &ledmodel.Bus{Panel: model}
	driver, err := start(panels.Config{Type: panels.APA102, Width: 40, Height: 32}, bus)
	must(t, err)
	img := soup(driver.Bounds(), random(1))
	bench{driver, bus}.draw(t, img)
	same(t, "an APA102 frame sent in pieces shows", true, shows(model, img))
}

func TestUnicornHDIsGivenTimeForEachFrame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		b := connect(t, panels.Config{Type: panels.UnicornHATHD}, 40, nil)
		b.draw(t, image.White)
		same(t, "time to the second frame", time.Second/120, time.Since(start))
		time.Sleep(time.Second / 60)
		start = time.Now()
		b.draw(t, image.Black)
		same(t, "wait at 60 frames a second", 0, time.Since(start))
	})
}

func TestAPA102RecoversFromATornTransfer(t *testing.T) {
	for arrived := 1; arrived < 16; arrived++ {
		model := ledmodel.NewAPA102(ledmodel.Grid(3, 1, ledmodel.Walk{}), "bgr")
		b := connect(t, panels.Config{Type: panels.APA102, Width: 3, Height: 1}, 40, model)
		b.Fault = func(transfer ledmodel.Transfer) error {
			must(t, model.Receive(ledmodel.Transfer{Data: transfer.Data[:arrived]}))
			return syscall.EIO
		}
		same(t, "fails", true, b.Draw(b.Bounds(), image.White, image.Point{}) != nil)
		b.Fault = nil
		must(t, b.Heal())
		same(t, "picture", []string{"www"}, ledmodel.Colors(model))
	}
}
