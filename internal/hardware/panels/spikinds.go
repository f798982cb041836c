package panels

import (
	"cmp"

	"periph.io/x/conn/v3/physic"
	"periph.io/x/conn/v3/spi"

	"lifepanel/display"
	"lifepanel/display/apa102"
	"lifepanel/display/max7219"
	"lifepanel/display/unicornhd"
	"lifepanel/display/unicornmini"
	"lifepanel/display/ws2812"
	"lifepanel/internal/hardware/panelconfig"
)

// longestTransfer is what the SPI driver of a Pi sends in one piece, whatever spidev.bufsiz is.
const longestTransfer = 65532

func planMAX7219(c Config, brightness int) (spiPlan, error) {
	opts := &max7219.Opts{
		Orientation: c.Orientation(),
		Module:      display.Orientation{Rotate: c.ModuleRotate, Mirror: c.ModuleMirror},
		Chain:       display.Path{Course: c.Layout, Start: c.Start},
		FlipModules: c.Return != panelconfig.Upright,
		Brightness:  brightness,
		Clock:       spiClock(c),
	}
	opts.Width, opts.Height = c.Size(32, 8)
	if err := opts.Validate(); err != nil {
		return spiPlan{}, err
	}
	return spiPlan{
		width: opts.Width, height: opts.Height, mono: true,
		devices: []SPIDevice{chosenDevice(c)}, signals: spiSignals{data: "DIN", clock: "CLK", selects: []string{"CS"}},
		transfer: opts.TransferSize(), fps: frameRate(8*opts.TransferSize(), cmp.Or(opts.Clock, max7219.DefaultClock)),
		start: func(ports []spi.Port) (Driver, error) { return max7219.New(ports[0], opts) },
	}, nil
}

func planWS2812(c Config, brightness int) (spiPlan, error) {
	opts := &ws2812.Opts{Layout: stripLayout(c), Tone: tone(c), Order: c.ColorOrder, Brightness: brightness, SPIBits: c.SPIBits, Clock: spiClock(c)}
	if err := opts.Validate(); err != nil {
		return spiPlan{}, err
	}
	if size := opts.TransferSize(); size > longestTransfer {
		return spiPlan{}, display.BadOption("width", "a %dx%d frame takes %d bytes, and a Pi cannot send more than %d without a pause; use fewer LEDs",
			opts.Layout.Width, opts.Layout.Height, size, longestTransfer)
	}
	if chosenDevice(c).Bus() != 0 {
		return spiPlan{}, display.BadOption("spi_device", "%s cannot keep the timing of these LEDs; use %s", c.SPIDevice, spi0CE0)
	}
	return spiPlan{
		width: opts.Layout.Width, height: opts.Layout.Height,
		devices: []SPIDevice{chosenDevice(c)}, signals: spiSignals{data: "DIN"},
		transfer: opts.TransferSize(), fps: frameRate(opts.TransferSize(), opts.Rate()),
		start: func(ports []spi.Port) (Driver, error) { return ws2812.New(ports[0], opts) },
	}, nil
}

func planAPA102(c Config, brightness int) (spiPlan, error) {
	opts := &apa102.Opts{Layout: stripLayout(c), Tone: tone(c), Order: c.ColorOrder, Brightness: brightness, Clock: spiClock(c)}
	if err := opts.Validate(); err != nil {
		return spiPlan{}, err
	}
	return spiPlan{
		width: opts.Layout.Width, height: opts.Layout.Height,
		devices: []SPIDevice{chosenDevice(c)}, signals: spiSignals{data: "DI", clock: "CI"},
		transfer: 1, fps: frameRate(opts.FrameSize(), cmp.Or(opts.Clock, apa102.DefaultClock)),
		start: func(ports []spi.Port) (Driver, error) { return apa102.New(ports[0], opts) },
	}, nil
}

func planUnicornHD(c Config, brightness int) (spiPlan, error) {
	opts := &unicornhd.Opts{Orientation: c.Orientation(), Tone: tone(c), Brightness: brightness, Clock: spiClock(c)}
	width, height, err := fixedSize(c, unicornhd.Width, unicornhd.Height)
	return spiPlan{
		width: width, height: height,
		devices: []SPIDevice{spi0CE0}, signals: spiSignals{data: "MOSI", clock: "SCLK", selects: []string{"CS"}},
		transfer: unicornhd.TransferSize, fps: frameRate(unicornhd.TransferSize, cmp.Or(opts.Clock, unicornhd.DefaultClock)),
		start: func(ports []spi.Port) (Driver, error) { return unicornhd.New(ports[0], opts) },
	}, cmp.Or(opts.Validate(), err)
}

func planUnicornMini(c Config, brightness int) (spiPlan, error) {
	opts := &unicornmini.Opts{Orientation: c.Orientation(), Tone: tone(c), Brightness: brightness, Clock: spiClock(c)}
	width, height, err := fixedSize(c, unicornmini.Width, unicornmini.Height)
	controls := usualControls
	controls.Play, controls.Step, controls.Rule, controls.Pattern = 5, 6, 16, 24 // the board's A, B, X and Y
	return spiPlan{
		width: width, height: height, controls: controls,
		devices: []SPIDevice{spi0CE0, spi0CE1}, signals: spiSignals{data: "MOSI", clock: "SCLK", selects: []string{"CS0", "CS1"}},
		transfer: unicornmini.TransferSize, fps: frameRate(2*unicornmini.TransferSize, cmp.Or(opts.Clock, unicornmini.DefaultClock)),
		start: func(ports []spi.Port) (Driver, error) { return unicornmini.New(ports[0], ports[1], opts) },
	}, cmp.Or(opts.Validate(), err)
}

func stripLayout(c Config) display.Layout {
	layout := display.Layout{
		Orientation: c.Orientation(),
		LEDs:        display.Path{Course: cmp.Or(c.Layout, display.RowsSerpentine), Start: c.Start},
		PanelWidth:  c.PanelWidth, PanelHeight: c.PanelHeight,
		Panels:     display.Path{Course: c.PanelLayout, Start: c.PanelStart},
		FlipPanels: c.Return == panelconfig.UpsideDown,
	}
	layout.Width, layout.Height = c.Size(cmp.Or(c.PanelWidth, 16), cmp.Or(c.PanelHeight, 16))
	return layout
}

// fixedSize returns the picture's size on a board that comes in one size, and refuses any other.
func fixedSize(c Config, boardWidth, boardHeight int) (width, height int, err error) {
	width, height = c.Orientation().Size(boardWidth, boardHeight)
	const problem = "%d is wrong for a %s, whose picture is %dx%d; leave width and height out"
	switch {
	case c.Width != 0 && c.Width != width:
		err = display.BadOption("width", problem, c.Width, c.Type, width, height)
	case c.Height != 0 && c.Height != height:
		err = display.BadOption("height", problem, c.Height, c.Type, width, height)
	}
	return width, height, err
}

// frameRate returns how many frames of the given size the bus carries in a second, with a fifth of the time to spare.
func frameRate(bytes int, clock physic.Frequency) int {
	return int(min(max(int64(clock/physic.Hertz)/int64(10*bytes), 1), panelconfig.SmoothFPS))
}

func tone(c Config) display.Tone {
	return display.Tone{Gamma: c.Gamma, WhiteBalance: c.WhiteBalance, CurrentLimit: c.CurrentLimit}
}

func spiClock(c Config) physic.Frequency { return physic.Frequency(c.SPIHz) * physic.Hertz }
