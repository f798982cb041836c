package setup

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"periph.io/x/conn/v3/spi"

	"lifepanel/display"
	"lifepanel/display/hub75"
	"lifepanel/internal/command/testcard"
	"lifepanel/internal/hardware/panels"
	"lifepanel/internal/testenv/hub75test"
	"lifepanel/internal/testenv/ledmodel"
)

// A desk has a model of a panel on it, which the real driver feeds.
type desk struct {
	// What the owner can read off the parts.
	kind       panels.Type
	tile       image.Point
	connection string
	ribbons    int

	connect func(panels.Config) (display.Panel, error)
	look    func() view
	unplug  func()
	opened  int
	// glances puts a look before the blink that follows it. The fake clock does
	// too, but the race detector cannot see that.
	glances atomic.Int32
}

// A view has a string for each row, with the initial of each LED's colour or a dot.
type view []string

func viewOf(img *image.RGBA) (v view) {
	for y := range img.Rect.Dy() {
		row := make([]byte, img.Rect.Dx())
		for x := range row {
			c := img.RGBAAt(x, y)
			row[x] = ".bgcrmyw"[min(c.R, 1)<<2|min(c.G, 1)<<1|min(c.B, 1)]
		}
		v = append(v, string(row))
	}
	return v
}

func (v view) size() image.Point { return image.Pt(len(v[0]), len(v)) }

func (v view) lit() (points []image.Point) {
	for y, row := range v {
		for x, led := range row {
			if led != '.' {
				points = append(points, image.Pt(x, y))
			}
		}
	}
	return points
}

func (v view) colour() string {
	all := []byte(strings.ReplaceAll(strings.Join(v, ""), ".", ""))
	name, plain := map[string]string{"": "dark", "r": "red", "g": "green", "b": "blue", "w": "white"}[string(slices.Compact(all))]
	if !plain {
		return "several"
	}
	return name
}

// shows compares the panel with a picture, but for shades too dim to judge.
func (d *desk) shows(img *image.RGBA) bool {
	seen, want := d.look(), viewOf(img)
	if seen.size() != want.size() {
		return false
	}
	for y, row := range want {
		for x := range row {
			if c := img.RGBAAt(x, y); seen[y][x] != row[x] && (row[x] == '.' || max(c.R, c.G, c.B) >= 128) {
				return false
			}
		}
	}
	return true
}

func (d *desk) showsCard() bool {
	size := d.look().size()
	return d.shows(testcard.Draw(size.X, size.Y, d.kind == panels.MAX7219))
}

type device struct {
	display.Panel
	desk *desk
}

func (d device) Draw(r image.Rectangle, src image.Image, at image.Point) error {
	d.desk.glances.Load()
	return d.Panel.Draw(r, src, at)
}

func (d device) Close() error {
	d.desk.opened--
	return d.Halt()
}

func (d *desk) open(c panels.Config) (panels.Device, error) {
	if d.opened > 0 {
		return nil, panels.ErrBusy
	}
	panel, err := d.connect(c)
	if err != nil {
		return nil, err
	}
	d.opened++
	return device{panel, d}, nil
}

// verify checks a config the next morning, on pictures that setup never showed.
func (d *desk) verify(t *testing.T, c panels.Config) {
	t.Helper()
	d.unplug()
	panel, err := d.open(c)
	if err != nil {
		t.Fatal(err)
	}
	defer panel.Close()
	inks := []color.RGBA{{A: 255}, white}
	if d.kind != panels.MAX7219 {
		inks = append(inks, primaries[:3]...)
	}
	random := rand.New(rand.NewPCG(1, 2))
	img := image.NewRGBA(panel.Bounds())
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			img.SetRGBA(x, y, inks[random.IntN(len(inks))])
		}
	}
	if err := errors.Join(panel.SetBrightness(50), panel.Draw(img.Rect, img, image.Point{})); err != nil {
		t.Fatal(err)
	}
	if !d.shows(img) {
		t.Errorf("the picture is wrong with %+v", c)
	}
}

// forgiving is real LEDs: they show something, whatever they are sent.
type forgiving struct{ ledmodel.Panel }

func (f forgiving) Receive(t ledmodel.Transfer) error {
	_ = f.Panel.Receive(t)
	return nil
}

func spiDesk(kind panels.Type, build func() ledmodel.Panel) *desk {
	model := build()
	return &desk{
		kind:   kind,
		look:   func() view { return ledmodel.Colors(model) },
		unplug: func() { model = build() },
		connect: func(c panels.Config) (display.Panel, error) {
			bus := &ledmodel.Bus{Panel: forgiving{model}}
			ports := []spi.Port{bus.Port(0)}
			if c.Type == panels.UnicornHATMini {
				ports = append(ports, bus.Port(1))
			}
			return panels.Connect(c, 0, ports...)
		},
	}
}

func moduleDesk(wiring ledmodel.Wiring) *desk {
	return spiDesk(panels.MAX7219, func() ledmodel.Panel { return ledmodel.NewMAX7219(wiring) })
}

func stripDesk(kind panels.Type, wiring ledmodel.Wiring, order string) *desk {
	return spiDesk(kind, func() ledmodel.Panel {
		if kind == panels.APA102 {
			return ledmodel.NewAPA102(wiring, order)
		}
		return ledmodel.NewWS2812(wiring, order)
	})
}

// scanned stands for the HUB75 driver's thread: it holds the picture, whose
// waveform is played into the model when somebody looks.
type scanned struct {
	display.Panel
	config     panels.Config
	picture    *image.RGBA
	brightness int
}

func (s *scanned) Bounds() image.Rectangle         { return image.Rectangle{Max: sizeOf(s.config)} }
func (s *scanned) SetBrightness(percent int) error { s.brightness = percent; return nil }
func (s *scanned) Halt() error                     { s.picture = nil; return nil }

func (s *scanned) Draw(_ image.Rectangle, src image.Image, _ image.Point) error {
	s.picture = src.(*image.RGBA)
	return nil
}

func hub75Desk(t *testing.T, truth hub75.Opts, cut ...hub75.Signal) *desk {
	truth, err := truth.Resolve()
	if err != nil {
		t.Fatal(err)
	}
	model, _ := hub75test.NewPanel(truth)
	for _, signal := range cut {
		model.Cut |= truth.Pins.Mask(signal, signal)
	}
	driver := &scanned{}
	return &desk{
		kind: panels.HUB75, tile: image.Pt(truth.PanelWidth, truth.PanelHeight), ribbons: truth.Parallel,
		connection: map[hub75.Wiring]string{hub75.Regular: "1", hub75.AdafruitHAT: "2", hub75.AdafruitHATPWM: "3"}[truth.Wiring],
		unplug:     model.PowerCycle,
		connect: func(c panels.Config) (display.Panel, error) {
			c.HUB75.Planes = 3 // full colours are the same on every plane, and fewer are quicker
			driver = &scanned{config: c}
			_, err := panels.Describe(c)
			return driver, err
		},
		look: func() view {
			model.Drive(truth.Pins.Mask(hub75.OE, hub75.OE)) // a recording starts from dark, with all else low
			model.Forget()
			if driver.picture != nil {
				var wave bytes.Buffer
				err := panels.Record(driver.config, driver.brightness, driver.picture, &wave)
				if err = errors.Join(err, model.Replay(&wave)); err != nil {
					t.Error(err)
				}
			}
			return viewOf(model.Image())
		},
	}
}
