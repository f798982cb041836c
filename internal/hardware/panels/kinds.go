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
	"lifepanel/input"
	"lifepanel/internal/hardware/panelconfig"
)

// The types of panel.
const (
	Terminal            = panelconfig.Terminal
	None           Type = "none"
	MAX7219        Type = "max7219"
	WS2812         Type = "ws2812"
	APA102         Type = "apa102"
	UnicornHATHD   Type = "unicorn-hat-hd"
	UnicornHATMini Type = "unicorn-hat-mini"
	HUB75          Type = "hub75"
)

// Kinds has a row for each type of panel.
var Kinds = []Kind{
	{Terminal, "no LEDs: draw in the terminal", NoLEDs, planVirtual, ""},
	{None, "no display at all", NoLEDs, planVirtual, ""},
	{MAX7219, "8x8 blocks of one colour, often four on a board", Modules, onSPI(planMAX7219), chainKeys + "module_rotate module_mirror"},
	{WS2812, "NeoPixel, WS2812B, SK6812: colour, one data wire", Strip, onSPI(planWS2812), stripKeys + "spi_bits"},
	{APA102, "DotStar, SK9822: colour, data and clock wires", Strip, onSPI(planAPA102), stripKeys},
	{UnicornHATHD, "Pimoroni's 16x16", FixedBoard, onSPI(planUnicornHD), spiKeys + toneKeys},
	{UnicornHATMini, "Pimoroni's 17x7, with four buttons", FixedBoard, onSPI(planUnicornMini), spiKeys + toneKeys},
	{HUB75, "video-wall panel with a 16-pin ribbon", RibbonChain, planHUB75, hub75Keys},
}

// The keys of [display] that kinds read.
const (
	spiKeys   = "rotate mirror spi_hz "
	toneKeys  = "gamma white_balance current_limit "
	chainKeys = spiKeys + "spi_device layout start panel_return "
	stripKeys = chainKeys + toneKeys + "color_order panel_width panel_height panel_layout panel_start "
	hub75Keys = "rotate mirror color_order white_balance panel_width panel_height " +
		"wiring pins arrangement parallel multiplexing row_address chip planes refresh slowdown timing"
)

// Advice that several kinds share.
const (
	ownSupply   = "Feed the panel from a 5 V supply of its own, not from the header, and join that supply's ground to the Pi's."
	stripSupply = ownSupply + " Put 1000 uF across it."
	shifter     = "The Pi's 3.3 V signals mostly work; a 74AHCT125 in them makes sure."
	pressOn     = "Press the board onto all 40 pins. It takes its power from the Pi."
)

func planMAX7219(c Config) (spiPlan, error) {
	opts := max7219.Opts{
		Orientation: c.Orientation(), Module: display.Orientation{Rotate: c.ModuleRotate, Mirror: c.ModuleMirror},
		Chain: display.Path{Course: c.Layout, Start: c.Start}, FlipModules: c.Return != panelconfig.Upright, Clock: spiClock(c),
	}
	opts.Width, opts.Height = c.Size(32, 8)
	if err := opts.Validate(); err != nil {
		return spiPlan{}, err
	}
	// Four modules draw up to 1.3 A with every LED at full.
	guide := panelconfig.Guide{FedByPi: opts.Width*opts.Height <= 4*8*8, Notes: []string{"Use the end marked DIN, not DOUT. CS may be marked LOAD. " + shifter}}
	if !guide.FedByPi {
		guide.Notes = append(guide.Notes, ownSupply)
	}
	return spiPlan{Info{
		Width: opts.Width, Height: opts.Height, Mono: true, SPIDevices: []SPIDevice{c.SPIDevice}, Guide: guide,
		SPITransfer: opts.TransferSize(), MaxFPS: frameRate(8*opts.TransferSize(), cmp.Or(opts.Clock, max7219.DefaultClock)),
	}, spiSignals{data: "DIN", clock: "CLK", selects: []string{"CS"}}, onePort(max7219.New, &opts, &opts.Brightness)}, nil
}

func planWS2812(c Config) (spiPlan, error) {
	const longestTransfer = 65532 // what a Pi's SPI driver sends in one piece, whatever spidev.bufsiz is
	opts := ws2812.Opts{Layout: stripLayout(c), Tone: tone(c), Order: c.ColorOrder, SPIBits: c.SPIBits, Clock: spiClock(c)}
	switch err := opts.Validate(); {
	case err != nil:
		return spiPlan{}, err
	case opts.TransferSize() > longestTransfer:
		return spiPlan{}, display.BadOption("width", "a %dx%d frame takes %d bytes, and a Pi cannot send more than %d without a pause; use fewer LEDs",
			opts.Layout.Width, opts.Layout.Height, opts.TransferSize(), longestTransfer)
	case c.SPIDevice.Bus() != 0:
		return spiPlan{}, display.BadOption("spi_device", "%s cannot keep the timing of these LEDs; use %s", c.SPIDevice, spi0CE0)
	}
	caution := ""
	if c.SPIBits == 3 {
		caution = "With spi_bits = 3, pulses cross from one byte to the next, and a Pi may pause between bytes. If colours are wrong, use 4."
	}
	return spiPlan{Info{
		Width: opts.Layout.Width, Height: opts.Layout.Height, SPIDevices: []SPIDevice{c.SPIDevice}, SteadyClock: true, RGBW: true, Caution: caution,
		SPITransfer: opts.TransferSize(), MaxFPS: frameRate(opts.TransferSize(), opts.Rate()), LeastCurrent: opts.LeastCurrent(),
		Guide: panelconfig.Guide{Notes: []string{"Use the end marked DIN, through a resistor of 300 to 500 ohms. " + shifter, stripSupply}},
	}, spiSignals{data: "DIN"}, onePort(ws2812.New, &opts, &opts.Brightness)}, nil
}

func planAPA102(c Config) (spiPlan, error) {
	opts := apa102.Opts{Layout: stripLayout(c), Tone: tone(c), Order: c.ColorOrder, Clock: spiClock(c)}
	if err := opts.Validate(); err != nil {
		return spiPlan{}, err
	}
	return spiPlan{Info{
		Width: opts.Layout.Width, Height: opts.Layout.Height, SPIDevices: []SPIDevice{c.SPIDevice},
		SPITransfer: 1, MaxFPS: frameRate(opts.FrameSize(), cmp.Or(opts.Clock, apa102.DefaultClock)), LeastCurrent: opts.LeastCurrent(),
		Guide: panelconfig.Guide{Notes: []string{"Use the end marked DI and CI, not DO and CO. " + shifter, stripSupply}},
	}, spiSignals{data: "DI", clock: "CI"}, onePort(apa102.New, &opts, &opts.Brightness)}, nil
}

func planUnicornHD(c Config) (spiPlan, error) {
	opts := unicornhd.Opts{Orientation: c.Orientation(), Tone: tone(c), Clock: spiClock(c)}
	width, height, err := fixedSize(c, unicornhd.Width, unicornhd.Height)
	return spiPlan{Info{
		Width: width, Height: height, SPIDevices: []SPIDevice{spi0CE0}, Guide: panelconfig.Guide{HAT: true, Notes: []string{pressOn}},
		SPITransfer: unicornhd.TransferSize, MaxFPS: frameRate(unicornhd.TransferSize, cmp.Or(opts.Clock, unicornhd.DefaultClock)),
	}, spiSignals{data: "MOSI", clock: "SCLK", selects: []string{"CS"}}, onePort(unicornhd.New, &opts, &opts.Brightness)}, cmp.Or(opts.Validate(), err)
}

func planUnicornMini(c Config) (spiPlan, error) {
	opts := unicornmini.Opts{Orientation: c.Orientation(), Tone: tone(c), Clock: spiClock(c)}
	width, height, err := fixedSize(c, unicornmini.Width, unicornmini.Height)
	controls := usualControls
	controls.Play, controls.Step, controls.Rule, controls.Pattern = 5, 6, 16, 24
	start := func(ports []spi.Port, brightness int) (Driver, error) {
		opts.Brightness = brightness
		return unicornmini.New(ports[0], ports[1], &opts)
	}
	return spiPlan{Info{
		Width: width, Height: height, SPIDevices: []SPIDevice{spi0CE0, spi0CE1}, DefaultInput: controls,
		SPITransfer: unicornmini.TransferSize, MaxFPS: frameRate(2*unicornmini.TransferSize, cmp.Or(opts.Clock, unicornmini.DefaultClock)),
		Guide: panelconfig.Guide{HAT: true, Buttons: map[input.Pin]string{5: "A", 6: "B", 16: "X", 24: "Y"}, Notes: []string{pressOn}},
	}, spiSignals{data: "MOSI", clock: "SCLK", selects: []string{"CS0", "CS1"}}, start}, cmp.Or(opts.Validate(), err)
}

// onePort returns the start of a driver that takes one port. The brightness is the field of opts.
func onePort[O any, D Driver](newDriver func(spi.Port, *O) (D, error), opts *O, brightness *int) func([]spi.Port, int) (Driver, error) {
	return func(ports []spi.Port, percent int) (Driver, error) {
		*brightness = percent
		return newDriver(ports[0], opts)
	}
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
