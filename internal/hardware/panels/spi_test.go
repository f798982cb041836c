package panels

import (
	"errors"
	"image"
	"io/fs"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"testing/fstest"

	"periph.io/x/conn/v3/spi"

	"lifepanel/display"
	"lifepanel/internal/hardware/panelconfig"
	"lifepanel/internal/testenv/ledmodel"
)

func TestImpossibleConfigsNameTheirKey(t *testing.T) {
	for _, test := range []struct {
		config    Config
		key, hint string
	}{
		{Config{Type: "oled"}, "type", "max7219"},
		{Config{Width: -1}, "width", "1 to 1024"},
		{Config{Type: None, Height: 1 << 30}, "height", "1 to 1024"},
		{Config{Type: MAX7219, Width: 30}, "width", "such as 32"},
		{Config{Type: MAX7219, Rotate: 45}, "rotate", "90"},
		{Config{Type: MAX7219, ModuleRotate: 360}, "module_rotate", "90"},
		{Config{Type: MAX7219, Layout: "spiral"}, "layout", "rows"},
		{Config{Type: MAX7219, SPIHz: 11e6}, "spi_hz", "10000000"},
		{Config{Type: MAX7219, SPIDevice: "x"}, "spi_device", "/dev/spidev0.0"},
		{Config{Type: WS2812, SPIDevice: "/dev/spidev1.0"}, "spi_device", "timing"},
		{Config{Type: WS2812, Width: 128, Height: 64}, "width", "fewer LEDs"},
		{Config{Type: WS2812, SPIBits: 5}, "spi_bits", "3, 4 or 8"},
		{Config{Type: WS2812, SPIHz: 1e6}, "spi_hz", "2700000"},
		{Config{Type: WS2812, Width: 24, PanelWidth: 16}, "panel_width", "one panel"},
		{Config{Type: WS2812, PanelHeight: 2000}, "height", "1 to 1024"},
		{Config{Type: WS2812, PanelStart: "middle"}, "panel_start", "top-left"},
		{Config{Type: WS2812, ColorOrder: "rgg"}, "color_order", "once each"},
		{Config{Type: WS2812, CurrentLimit: 276}, "current_limit", "277 mA"},
		{Config{Type: APA102, ColorOrder: "grbw"}, "color_order", "bgr"},
		{Config{Type: APA102, Gamma: 0.5}, "gamma", "1 (no correction)"},
		{Config{Type: APA102, WhiteBalance: display.WhiteBalance{100, 0, 50}}, "white_balance", "1 to 100"},
		{Config{Type: UnicornHATHD, Width: 32}, "width", "leave width and height out"},
		{Config{Type: UnicornHATMini, Rotate: 90, Height: 7}, "height", "7x17"},
	} {
		_, err := Describe(test.config)
		if bad, ok := errors.AsType[*display.OptionError](err); !ok || bad.Option != test.key || !strings.Contains(bad.Problem, test.hint) {
			t.Errorf("%+v: got %v; want display.%s and %q", test.config, err, test.key, test.hint)
		}
		if _, opened := Open(test.config, slog.Default()); opened == nil || opened.Error() != err.Error() {
			t.Errorf("%+v: Open gives %v, Describe %v", test.config, opened, err)
		}
	}
}

func TestSizesAndRates(t *testing.T) {
	for config, want := range map[Config][3]int{
		{}:                                     {64, 32, 60},
		{Type: None, Width: 5}:                 {5, 32, 60},
		{Type: MAX7219}:                        {32, 8, 60},
		{Type: MAX7219, Rotate: 90}:            {8, 32, 60},
		{Type: WS2812}:                         {16, 16, 60},
		{Type: WS2812, Width: 32, Height: 32}:  {32, 32, 23},
		{Type: APA102, Width: 64, Height: 64}:  {64, 64, 12},
		{Type: UnicornHATHD}:                   {16, 16, 60},
		{Type: UnicornHATMini}:                 {17, 7, 60},
		{Type: UnicornHATMini, Rotate: 270}:    {7, 17, 60},
		{Type: MAX7219, Gamma: 9, SPIBits: 99}: {32, 8, 60},
	} {
		info, err := Describe(config)
		if got := [3]int{info.Width, info.Height, info.MaxFPS}; err != nil || got != want || info.Mono != (config.Type == MAX7219) {
			t.Errorf("%+v: got %+v, %v; want %v", config, info, err, want)
		}
	}
}

func TestDefaultControlsAvoidThePanel(t *testing.T) {
	for _, kind := range []Type{MAX7219, WS2812, APA102, UnicornHATHD, UnicornHATMini} {
		for _, device := range spiDevices {
			info, err := Describe(Config{Type: kind, SPIDevice: device})
			if kind == WS2812 && device.Bus() == 1 {
				continue
			}
			var pins []int
			for _, use := range info.Pins {
				pins = append(pins, use.GPIO)
			}
			for _, pin := range info.DefaultInput.Used() {
				pins = append(pins, int(pin))
			}
			slices.Sort(pins)
			if err != nil || len(slices.Compact(pins)) != len(info.Pins)+7 {
				t.Errorf("%s on %s: %v; pins %v, controls %v", kind, device, err, info.Pins, info.DefaultInput)
			}
		}
	}
	if info, _ := Describe(Config{Type: None}); len(info.Pins)+len(info.DefaultInput.Used()) != 0 {
		t.Errorf("no panel takes pins: %+v", info)
	}
	info, _ := Describe(Config{Type: MAX7219})
	want := []panelconfig.PinUse{
		{GPIO: 10, Signal: "DIN"}, {GPIO: 11, Signal: "CLK"}, {GPIO: 8, Signal: "CS"},
		{GPIO: 7, Signal: "SPI0 CE1", Reserved: true}, {GPIO: 9, Signal: "SPI0 MISO", Reserved: true},
	}
	if !slices.Equal(info.Pins, want) {
		t.Errorf("max7219 takes %v, want %v", info.Pins, want)
	}
}

func TestFailuresToOpenNameTheCure(t *testing.T) {
	path := filepath.Join(t.TempDir(), "spidev")
	_, missing := lockFile(path)
	if err := os.WriteFile(path, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	first, err := lockFile(path)
	if err != nil {
		t.Fatal(err)
	}
	_, busy := lockFile(path)
	for _, test := range []struct {
		device SPIDevice
		err    error
		cure   string
	}{
		{spi0CE0, missing, "dtparam=spi=on"},
		{"/dev/spidev1.1", missing, "dtoverlay=spi1-2cs"},
		{spi0CE0, &fs.PathError{Op: "open", Path: path, Err: syscall.EACCES}, "usermod -aG spi"},
		{spi0CE0, busy, "systemctl stop lifepanel"},
	} {
		if got := explain(test.device, test.err); !errors.Is(got, test.err) || !strings.Contains(got.Error(), test.cure) {
			t.Errorf("got %q, want %q", got, test.cure)
		}
	}
	first.Close()
	second, err := lockFile(path)
	if err != nil {
		t.Fatalf("a panel that was given up is still claimed: %v", err)
	}
	second.Close()
}

func TestSPIBufferAllowsForTheKernelsRounding(t *testing.T) {
	for bufsiz, want := range map[string]int{"": 4096, "65536\n": 65536, "5000\n": 4992} {
		if got := SPIBuffer(fstest.MapFS{"sys/module/spidev/parameters/bufsiz": {Data: []byte(bufsiz)}}); got != want {
			t.Errorf("bufsiz %q holds %d bytes, want %d", bufsiz, got, want)
		}
	}
}

func TestCloseLeavesEvenAFaultyPanelDark(t *testing.T) {
	model := ledmodel.NewMAX7219(ledmodel.FC16())
	bus := &ledmodel.Bus{Panel: model}
	for seed := range uint64(30) {
		device, err := mustPlan[spiPlan](t, Config{Type: MAX7219, Width: 8}).openWith(func(SPIDevice) (spi.PortCloser, error) {
			lock, err := os.Open(os.DevNull)
			return &spidev{PortCloser: bus.Port(0), lock: lock, buffer: 4096}, err
		})
		if err != nil {
			t.Fatal(err)
		}
		if err := errors.Join(device.SetBrightness(100), device.Draw(device.Bounds(), image.White, image.Point{})); err != nil {
			t.Fatal(err)
		}
		model.Scramble(rand.New(rand.NewPCG(seed, 0)))
		var count uint64
		bus.Fault = func(ledmodel.Transfer) error {
			if count++; count == seed {
				return syscall.EIO
			}
			return nil
		}
		if err := errors.Join(device.Close(), device.Close()); err != nil || !ledmodel.Dark(model) || bus.Open != 0 {
			t.Fatalf("losing transfer %d: error %v, dark %v, %d ports open", seed, err, ledmodel.Dark(model), bus.Open)
		}
		if err := device.(display.Healer).Heal(); !errors.Is(err, fs.ErrClosed) {
			t.Fatalf("Heal after Close: %v", err)
		}
		bus.Fault = nil
	}
}

func TestAFailedOpenKeepsNoPort(t *testing.T) {
	for _, broken := range []string{"second port", "transfers"} {
		bus := &ledmodel.Bus{Fault: func(ledmodel.Transfer) error { return syscall.EIO }}
		_, err := mustPlan[spiPlan](t, Config{Type: UnicornHATMini}).openWith(func(device SPIDevice) (spi.PortCloser, error) {
			if broken == "second port" && device == spi0CE1 {
				return nil, syscall.EIO
			}
			return bus.Port(device.ChipSelect()), nil
		})
		if !errors.Is(err, syscall.EIO) || bus.Open != 0 {
			t.Errorf("with broken %s: error %v, %d ports open", broken, err, bus.Open)
		}
	}
}

func mustPlan[P driver](t *testing.T, c Config) P {
	t.Helper()
	_, d, err := plan(c)
	if err != nil {
		t.Fatal(err)
	}
	return d.(P)
}
