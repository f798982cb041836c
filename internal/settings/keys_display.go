package settings

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"lifepanel/display"
	"lifepanel/internal/hardware/panelconfig"
)

// The keys of [display] that every kind of panel has.
const (
	DisplayType   Key = "display.type"
	DisplayWidth  Key = "display.width"
	DisplayHeight Key = "display.height"
	DisplayRotate Key = "display.rotate"
	Brightness    Key = "display.brightness"
)

// The other keys of [display], but for those of HUB75 alone.
const (
	DisplayMirror       Key = "display.mirror"
	DisplayLayout       Key = "display.layout"
	DisplayStart        Key = "display.start"
	DisplayPanelWidth   Key = "display.panel_width"
	DisplayPanelHeight  Key = "display.panel_height"
	DisplayPanelLayout  Key = "display.panel_layout"
	DisplayPanelStart   Key = "display.panel_start"
	DisplayPanelReturn  Key = "display.panel_return"
	DisplayModuleRotate Key = "display.module_rotate"
	DisplayModuleMirror Key = "display.module_mirror"
	DisplayColorOrder   Key = "display.color_order"
	DisplayGamma        Key = "display.gamma"
	DisplayWhiteBalance Key = "display.white_balance"
	DisplayCurrentLimit Key = "display.current_limit"
	DisplaySPIDevice    Key = "display.spi_device"
	DisplaySPIHz        Key = "display.spi_hz"
	DisplaySPIBits      Key = "display.spi_bits"
)

func init() {
	addKeys("The panel",
		spec{key: DisplayType, example: "max7219", aliases: []string{"driver", "kind", "model", "panel"},
			help: "terminal, none, max7219, ws2812, apa102, unicorn-hat-hd, unicorn-hat-mini or hub75.",
			set: fromCatalog(func(c *panelconfig.Catalog) reader[panelconfig.Type] { return oneOf(c.Types...) },
				func(s *Settings, v panelconfig.Type) { s.Display.Type = v }),
			resolved: func(*Settings) string { return string(panelconfig.Terminal) }},
		spec{key: DisplayWidth, example: "32", aliases: []string{"columns", "cols", "size"},
			help:     "LEDs across, as you see the picture. Unset, the terminal and hub75 are 64x32.",
			set:      to(side(), func(s *Settings, v int) { s.Display.Width = v }),
			resolved: func(s *Settings) string { return strconv.Itoa(s.Panel.Width) }},
		spec{key: DisplayHeight, example: "8", aliases: []string{"rows", "size"},
			help:     "LEDs down.",
			set:      to(side(), func(s *Settings, v int) { s.Display.Height = v }),
			resolved: func(s *Settings) string { return strconv.Itoa(s.Panel.Height) }},
		spec{key: DisplayRotate, initial: "0", aliases: []string{"rotation", "orientation"},
			help: "Degrees to turn the picture clockwise: 0, 90, 180 or 270.",
			set:  to(quarterTurn(), func(s *Settings, v int) { s.Display.Rotate = v })},
		spec{key: DisplayMirror, initial: "false", aliases: []string{"flip", "flip_x"},
			help: "Swap the picture's left and right.",
			set:  to(boolean(), func(s *Settings, v bool) { s.Display.Mirror = v })},
		spec{key: Brightness, initial: "40", aliases: []string{"intensity"},
			help: "Percent; 0 is dark.",
			set:  to(percent(), func(s *Settings, v int) { s.Brightness = v })},
	)
	addKeys("How the panel is wired; 'lifepanel setup' finds these",
		spec{key: DisplayLayout, example: "rows-serpentine", aliases: []string{"serpentine", "zigzag", "snake"},
			help: "The way through the LEDs, or a max7219's modules: rows or columns, each also -serpentine.",
			set:  to(oneOf(display.Courses()...), func(s *Settings, v display.Course) { s.Display.Layout = v })},
		spec{key: DisplayStart, example: string(display.TopLeft), aliases: []string{"corner", "origin", "reverse", "reverse_order"},
			help: "The corner of the first LED or module: top-left, top-right, bottom-left or bottom-right.",
			set:  to(oneOf(display.Corners()...), func(s *Settings, v display.Corner) { s.Display.Start = v })},
		spec{key: DisplayModuleRotate, initial: "0", aliases: []string{"block_orientation", "module"},
			help: "max7219: degrees to turn each 8x8 block clockwise; 0 suits an FC-16.",
			set:  to(quarterTurn(), func(s *Settings, v int) { s.Display.ModuleRotate = v })},
		spec{key: DisplayModuleMirror, initial: "false",
			help: "max7219: mirror each 8x8 block.",
			set:  to(boolean(), func(s *Settings, v bool) { s.Display.ModuleMirror = v })},
		spec{key: DisplayColorOrder, example: "grb", aliases: []string{"order", "pixel_order", "rgb_sequence"},
			help: "The LEDs' order of colours; grbw for RGBW.",
			set:  to(colorOrder(), func(s *Settings, v display.ColorOrder) { s.Display.ColorOrder = v })},
	)
	addKeys("Several panels in one chain",
		spec{key: DisplayPanelWidth, example: "16", aliases: []string{"tile_width"},
			help: "LEDs across one panel, before any rotation.",
			set:  to(side(), func(s *Settings, v int) { s.Display.PanelWidth = v })},
		spec{key: DisplayPanelHeight, example: "8", aliases: []string{"tile_height"},
			help: "LEDs down one panel.",
			set:  to(side(), func(s *Settings, v int) { s.Display.PanelHeight = v })},
		spec{key: DisplayPanelLayout, example: "rows", aliases: []string{"tile_layout"},
			help: "The way from panel to panel, spelled as layout is.",
			set:  to(oneOf(display.Courses()...), func(s *Settings, v display.Course) { s.Display.PanelLayout = v })},
		spec{key: DisplayPanelStart, example: "top-left", aliases: []string{"tile_start"},
			help: "The corner of the first panel.",
			set:  to(oneOf(display.Corners()...), func(s *Settings, v display.Corner) { s.Display.PanelStart = v })},
		spec{key: DisplayPanelReturn, example: string(panelconfig.Upright),
			help: "Where a serpentine runs back, the panels or modules are upright or upside-down.",
			set:  to(oneOf(panelconfig.Upright, panelconfig.UpsideDown), func(s *Settings, v panelconfig.Mounting) { s.Display.Return = v })},
	)
	addKeys("Colour, power and bus of SPI panels",
		spec{key: DisplayGamma, example: "2.2",
			help: "1 to 4, usually 2.2; higher makes middle tones darker.",
			set:  to(number(1, 4), func(s *Settings, v float64) { s.Display.Gamma = v })},
		spec{key: DisplayWhiteBalance, example: "[100, 100, 100]", aliases: []string{"color_correction", "balance"},
			help: "Red, green and blue in percent; unset, 100 each.",
			set:  to(whiteBalance(), func(s *Settings, v display.WhiteBalance) { s.Display.WhiteBalance = v })},
		spec{key: DisplayCurrentLimit, example: "1000", aliases: []string{"max_current", "current_limit_ma", "milliamps", "power_limit"},
			help: `The most that the panel may draw, in mA, or "none". Unset, it is 1000, or what over 900 LEDs need to light.`,
			set:  to(currentLimit(), func(s *Settings, v int) { s.Display.CurrentLimit = v }),
			resolved: func(s *Settings) string {
				if !slices.Contains(s.Panel.Keys, "current_limit") {
					return ""
				}
				return strconv.Itoa(max(display.DefaultCurrentLimit, s.Panel.LeastCurrent))
			}},
		spec{key: DisplaySPIDevice, example: "/dev/spidev0.0", aliases: []string{"device", "port", "spi"},
			help: "max7219 and apa102: /dev/spidev0.0 (the usual one), 0.1, or 1.0 to 1.2.",
			set: fromCatalog(func(c *panelconfig.Catalog) reader[panelconfig.SPIDevice] { return oneOf(c.SPIDevices...) },
				func(s *Settings, v panelconfig.SPIDevice) { s.Display.SPIDevice = v })},
		spec{key: DisplaySPIHz, example: "1000000", aliases: []string{"spi_speed", "clock", "bus_speed_hz", "frequency"},
			help: "The SPI clock; unset, it suits the panel.",
			set:  to(whole(10_000, 32_000_000, "Hz"), func(s *Settings, v int) { s.Display.SPIHz = v })},
		spec{key: DisplaySPIBits, example: "4",
			help: "ws2812: SPI bits for each bit of colour: 3, 4 (the usual) or 8.",
			set:  to(oneOf(3, 4, 8), func(s *Settings, v int) { s.Display.SPIBits = v })},
	)
}

// fromCatalog is like to, for a key whose values depend on the drivers.
func fromCatalog[T any](r func(*panelconfig.Catalog) reader[T], store func(*Settings, T)) setter {
	return func(s *Settings, text string) (string, error) { return to(r(s.catalog), store)(s, text) }
}

func side() reader[int] { return whole(1, display.MaxSide, "px", "LEDs") }

func quarterTurn() reader[int] { return oneOf(0, 90, 180, 270) }

func colorOrder() reader[display.ColorOrder] {
	return parsed(func(text string) (display.ColorOrder, error) {
		order, err := display.ParseColorOrder(text)
		if err != nil {
			err = errors.New(`must have r, g and b once each, as in "grb", and a w for RGBW LEDs`)
		}
		return order, err
	})
}

func whiteBalance() reader[display.WhiteBalance] {
	percents := list(whole(1, 100, "%"))
	return reader[display.WhiteBalance]{
		parse: func(text string) (display.WhiteBalance, error) {
			values, err := percents.parse(text)
			if err != nil || len(values) != len(display.WhiteBalance{}) {
				return display.WhiteBalance{}, errors.New("must be red, green and blue from 1 to 100 percent, such as [100, 85, 70]")
			}
			return display.WhiteBalance(values), nil
		},
		format: func(v display.WhiteBalance) string { return percents.format(v[:]) },
	}
}

// currentLimit takes only a word for no limit, since 0 could as well mean no current.
func currentLimit() reader[int] {
	const none = "none"
	milliamps := whole(1, 10_000_000, "mA")
	return reader[int]{
		parse: func(text string) (int, error) {
			if slices.Contains([]string{none, "off", "false"}, strings.ToLower(text)) {
				return display.NoCurrentLimit, nil
			}
			limit, err := milliamps.parse(text)
			if err != nil {
				err = errors.New(`must be a whole number of mA, such as 2000 for 2 A, or "none"`)
			}
			return limit, err
		},
		format: func(limit int) string {
			if limit == display.NoCurrentLimit {
				return none
			}
			return milliamps.format(limit)
		},
	}
}
