package panels_test

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"lifepanel/display"
	"lifepanel/internal/hardware/panels"
	"lifepanel/internal/testenv/ledmodel"
	"lifepanel/internal/testenv/reference"
)

// stream is what another library sent to show a picture.
type stream struct {
	Name   string
	Config struct {
		Device           string
		BlockOrientation int  `json:"block_orientation"`
		ReverseOrder     bool `json:"reverse_order"`
		RotateDegrees    int  `json:"rotate_degrees"`
		RotationDegrees  *int `json:"rotation_degrees"`
		Layout           display.Course
		Brightness       float64
		Hz               int `json:"spi_hz"`
	}
	Width, Height     int
	PixelFormat       string `json:"pixel_format"`
	Image             []string
	Init, Frame, Halt []string
	ChipSelect        struct{ Init, Frame, Halt []int } `json:"chip_select"`
}

func forEachStream(t *testing.T, test func(*testing.T, stream)) {
	files, err := filepath.Glob(reference.Path(t, "spi", "streams", "*.json"))
	if err != nil || len(files) < 26 {
		t.Fatalf("found %d streams, want 26 or more: %v", len(files), err)
	}
	for _, file := range files {
		var s stream
		data, err := os.ReadFile(file)
		must(t, err)
		must(t, json.Unmarshal(data, &s))
		t.Run(s.Name, func(t *testing.T) { test(t, s) })
	}
}

func (s stream) picture(t *testing.T) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, s.Width, s.Height))
	for y, row := range s.Image {
		if s.PixelFormat == "mono" {
			row = strings.NewReplacer("#", "ffffff ", ".", "000000 ").Replace(row)
		}
		for x, pixel := range strings.Fields(row) {
			rgb := unhex(t, pixel)
			img.SetRGBA(x, y, color.RGBA{rgb[0], rgb[1], rgb[2], 255})
		}
	}
	return img
}

func unhex(t *testing.T, text string) []byte {
	data, err := hex.DecodeString(text)
	must(t, err)
	return data
}

// settings returns the config and brightness that mean what the other library was told.
func (s stream) settings() (panels.Config, int) {
	c := panels.Config{Width: s.Width, Height: s.Height, Gamma: 1, Layout: s.Config.Layout}
	switch s.Config.Device {
	case "max7219":
		c.Type, c.Rotate = panels.MAX7219, s.Config.RotateDegrees
		c.ModuleRotate = map[int]int{-90: 0, 0: 270, 90: 180, 180: 90}[s.Config.BlockOrientation]
		if s.Config.ReverseOrder {
			c.Start = display.TopRight
		}
		return c, 50
	case "apa102":
		c.Type, c.CurrentLimit = panels.APA102, display.NoCurrentLimit
		return c, 22
	case "ws2812":
		c.Type, c.CurrentLimit, c.SPIBits = panels.WS2812, display.NoCurrentLimit, 8
	case "unicornhathd":
		c.Type = panels.UnicornHATHD
		if turn := s.Config.RotationDegrees; turn != nil {
			c.Mirror, c.Rotate = true, (630-*turn)%360 // Pimoroni's coordinates are a mirror image
		}
		return c, int(100 * s.Config.Brightness)
	case "unicornhatmini":
		c.Type = panels.UnicornHATMini
	}
	return c, 100
}

func hexLines(transfers []ledmodel.Transfer) (lines []string, selects []int) {
	for _, transfer := range transfers {
		lines, selects = append(lines, hex.EncodeToString(transfer.Data)), append(selects, transfer.ChipSelect)
	}
	return lines, selects
}

func TestBytesAgreeWithOtherLibraries(t *testing.T) {
	forEachStream(t, func(t *testing.T, s stream) {
		config, brightness := s.settings()
		b := connect(t, config, brightness, nil)
		start, startSelects := hexLines(b.Take())
		b.draw(t, s.picture(t))
		sent := b.Take()
		must(t, b.Halt())
		halt, haltSelects := hexLines(b.Take())

		var recording strings.Builder
		must(t, panels.Record(config, brightness, s.picture(t), &recording))
		lines, _ := hexLines(sent)
		same(t, "recording", strings.Join(slices.Concat(start, []string{"# frame"}, lines, []string{""}), "\n"), recording.String())

		if s.Config.Hz != 0 {
			same(t, "clock", s.Config.Hz, sent[0].Hz)
		}
		switch config.Type {
		case panels.WS2812, panels.APA102:
			// The padding is longer than the others'; the models hold it to the parts' needs.
			core := func(data []byte) []byte { return bytes.Trim(data, "\x00") }
			same(t, "transfers", 1, len(sent))
			same(t, "LED bytes", core(unhex(t, s.Frame[0])), core(sent[0].Data))
			return
		case panels.UnicornHATMini:
			// Pimoroni leaves the dimmer at 1 of 63.
			same(t, "dimmer", []string{"373f", "373f"}, []string{lines[1], lines[3]})
			frame, selects := hexLines([]ledmodel.Transfer{sent[0], sent[2]})
			same(t, "chip selects", [][]int{s.ChipSelect.Init, s.ChipSelect.Frame, s.ChipSelect.Halt}, [][]int{startSelects, selects, haltSelects})
			lines = frame
		}
		same(t, "frame", s.Frame, lines)
		if len(s.Init) > 0 {
			same(t, "start", s.Init, start)
		}
		if len(s.Halt) > 0 {
			same(t, "halt", s.Halt, halt)
		}
	})
}

// The models are what the drivers are judged by, so they are judged here, without the drivers.
func TestModelsShowWhatOtherLibrariesMeant(t *testing.T) {
	forEachStream(t, func(t *testing.T, s stream) {
		var model ledmodel.Panel
		light := func(value uint8) float64 { return float64(value) / 255 }
		grid := ledmodel.Grid(s.Width, s.Height, ledmodel.Walk{Zigzag: s.Config.Layout == "rows-serpentine"})
		switch s.Config.Device {
		case "max7219":
			module := ledmodel.FC16().Turned(map[int]int{-90: 0, 0: 1, 90: 2, 180: 3}[s.Config.BlockOrientation])
			chain := module.Tiled(s.Width/8, s.Height/8, ledmodel.Walk{FromRight: s.Config.ReverseOrder}, false)
			model = ledmodel.NewMAX7219(chain.Turned(s.Config.RotateDegrees / 90))
			light = func(value uint8) float64 { return float64(value) / 255 * 15 / 32 }
		case "apa102":
			model = ledmodel.NewAPA102(grid, "bgr")
			light = func(value uint8) float64 { return float64(value) / 255 * 7 / 31 }
			s.Frame = append(s.Frame, "00000000") // luma leaves out what an SK9822 needs
		case "ws2812":
			leds := ledmodel.NewWS2812(grid, "grb")
			leds.Part, model = ledmodel.FirstWS2812, leds
		case "unicornhathd":
			if s.Config.RotationDegrees != nil {
				return // mirrored coordinates, which no mounting of the board gives
			}
			model = ledmodel.NewUnicornHD(0)
		case "unicornhatmini":
			model = ledmodel.NewUnicornMini(0)
			light = func(value uint8) float64 { return float64(value>>2) / 63 / 63 }
		}
		play := func(lines []string, selects []int) {
			selects = append(selects, make([]int, len(lines))...)
			for i, line := range lines {
				must(t, model.Receive(ledmodel.Transfer{ChipSelect: selects[i], Hz: s.Config.Hz, Data: unhex(t, line)}))
			}
		}
		play(s.Init, s.ChipSelect.Init)
		same(t, "dark after start", true, ledmodel.Dark(model))
		play(s.Frame, s.ChipSelect.Frame)
		wantLights(t, model, s.picture(t), light, 1e-9)
		play(s.Halt, s.ChipSelect.Halt)
		same(t, "dark after halt", len(s.Halt) > 0, ledmodel.Dark(model))
	})
}

func same[T any](t testing.TB, what string, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}
