// Package panelconfig has the [display] settings as plain data. It imports no
// driver, so that the settings and the state machine need none.
package panelconfig

import (
	"cmp"
	"fmt"

	"lifepanel/display"
)

// Type names a kind of panel as the config file does.
type Type string

// Terminal is the type until another has been configured.
const Terminal Type = "terminal"

// IsTerminal reports whether the picture goes to the terminal.
func (t Type) IsTerminal() bool { return t == "" || t == Terminal }

// Config is the [display] table of the config file, without the brightness. It
// can be compared with ==. A field's zero value asks for the default of the
// kind of panel, and a kind ignores the fields that mean nothing to it.
type Config struct {
	// Type is empty until a panel has been configured, which counts as Terminal.
	Type Type
	// Width and Height are those of the picture as the owner sees it.
	Width, Height int
	Rotate        int
	Mirror        bool

	// Layout and Start are the path of the chain: through the LEDs of one panel,
	// or for a MAX7219 through its modules.
	Layout display.Course
	Start  display.Corner

	// PanelWidth and PanelHeight are the size of one of several chained panels, before rotation.
	PanelWidth, PanelHeight int
	// PanelLayout and PanelStart are the path from panel to panel.
	PanelLayout display.Course
	PanelStart  display.Corner
	// Return says how panels or modules are mounted where a serpentine chain of them runs back.
	Return Mounting

	// ModuleRotate and ModuleMirror correct each block of a MAX7219, compared with an FC-16.
	ModuleRotate int
	ModuleMirror bool

	ColorOrder   display.ColorOrder
	Gamma        float64
	WhiteBalance display.WhiteBalance
	// CurrentLimit is in mA, or display.NoCurrentLimit.
	CurrentLimit int

	SPIDevice SPIDevice
	SPIHz     int
	SPIBits   int

	HUB75 HUB75
}

// Orientation returns how the picture is laid on the panel.
func (c Config) Orientation() display.Orientation {
	return display.Orientation{Rotate: c.Rotate, Mirror: c.Mirror}
}

// Size returns the picture's size, given that of the usual panel before rotation.
func (c Config) Size(usualWidth, usualHeight int) (width, height int) {
	width, height = c.Orientation().Size(usualWidth, usualHeight)
	return cmp.Or(c.Width, width), cmp.Or(c.Height, height)
}

// Mounting is which way up a panel or module is. The default is UpsideDown for
// MAX7219 modules, whose connectors demand it, and Upright for others.
type Mounting string

// The mountings.
const (
	Upright    Mounting = "upright"
	UpsideDown Mounting = "upside-down"
)

// HUB75 holds the keys that only a HUB75 panel has. They mean what the driver's
// options of the same names do; [HUB75Options] has the values that they may take.
type HUB75 struct {
	Wiring, Arrangement, Multiplexing, RowAddress, Chip string
	Parallel, Planes, Refresh, Slowdown                 int
	// Pins has the GPIO of each signal that is not where the wiring has it.
	Pins [26]uint8
	// SoftwareTiming leaves the PWM block or PIO alone, without a warning.
	SoftwareTiming bool
	// DPI has the display output refresh the panel.
	DPI bool
}

// SPIDevice is the device file of one chip select on one SPI bus.
type SPIDevice string

// Bus may be asked only of a device in the [Catalog].
func (d SPIDevice) Bus() int { return int(d[len(d)-3] - '0') }

// ChipSelect may be asked only of a device in the [Catalog].
func (d SPIDevice) ChipSelect() int { return int(d[len(d)-1] - '0') }

// Enabler returns the line of config.txt that makes the device appear.
func (d SPIDevice) Enabler() string {
	if d.Bus() == 0 {
		return "dtparam=spi=on"
	}
	return fmt.Sprintf("dtoverlay=spi1-%dcs", d.ChipSelect()+1)
}
