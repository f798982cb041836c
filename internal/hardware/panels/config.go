package panels

import (
	"cmp"
	"errors"

	"periph.io/x/conn/v3/physic"

	"lifepanel/display"
)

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

	HUB75 HUB75Config
}

// Mounting is which way up a panel or module is. The default is UpsideDown for
// MAX7219 modules, whose connectors demand it, and Upright for others.
type Mounting string

// The mountings.
const (
	Upright    Mounting = "upright"
	UpsideDown Mounting = "upside-down"
)

// KeyError reports an impossible setting.
type KeyError struct {
	// Key is spelled as in the config file: "display.width".
	Key     string
	Problem string
}

func (e *KeyError) Error() string { return e.Key + ": " + e.Problem }

// keyed turns a driver's complaint about an option into one about the key of that name.
func keyed(err error) error {
	if bad, ok := errors.AsType[*display.OptionError](err); ok {
		return &KeyError{Key: "display." + bad.Option, Problem: bad.Problem}
	}
	return err
}

func (c Config) orientation() display.Orientation {
	return display.Orientation{Rotate: c.Rotate, Mirror: c.Mirror}
}

// size returns the picture's size, given that of the usual panel before rotation.
func (c Config) size(usualWidth, usualHeight int) (width, height int) {
	width, height = c.orientation().Size(usualWidth, usualHeight)
	return cmp.Or(c.Width, width), cmp.Or(c.Height, height)
}

func (c Config) tone() display.Tone {
	return display.Tone{Gamma: c.Gamma, WhiteBalance: c.WhiteBalance, CurrentLimit: c.CurrentLimit}
}

func (c Config) clock() physic.Frequency { return physic.Frequency(c.SPIHz) * physic.Hertz }
