// Package panels is the one table of the kinds of panel. It turns the [display]
// settings into a description of a panel, an open device, or a recording.
package panels

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"log/slog"
	"slices"
	"strings"

	"lifepanel/display"
	"lifepanel/display/none"
	"lifepanel/internal/hardware/panelconfig"
)

type (
	// Type names a kind of panel.
	Type = panelconfig.Type
	// Config is the [display] table.
	Config = panelconfig.Config
	// Info is what a Config amounts to.
	Info = panelconfig.Info
	// SPIDevice is the file of one chip select.
	SPIDevice = panelconfig.SPIDevice
)

// A Kind is all that differs between types of panel. Nothing else tests a panel's type.
type Kind struct {
	Type Type
	// Looks tells an owner how to know the panel, and Build tells setup what to ask about it.
	Looks string
	Build Build
	// plan checks a config, and reports an impossible key as a *display.OptionError. It opens nothing.
	plan func(Config) (Info, driver, error)
	// keys names, with spaces between, what plan reads besides the size.
	keys string
}

// Build is how a kind of panel is put together.
type Build uint8

// The builds.
const (
	NoLEDs      Build = iota
	Modules           // a chain of 8x8 blocks of one colour
	Strip             // a chain of single LEDs, perhaps through several panels
	FixedBoard        // one size, which can only be turned
	RibbonChain       // HUB75 panels
)

// A driver does the work of [Open], [Blank] and [Record] for one valid config.
type driver interface {
	open(log *slog.Logger) (Device, error)
	blank() error
	record(brightness int, img image.Image, w io.Writer) error
}

// Device is an open panel. It is also a [display.Healer] or [display.Scanner] where its driver is.
// It belongs to one goroutine.
type Device interface {
	display.Panel
	// Close leaves the panel dark and frees the hardware. A second call does nothing.
	Close() error
}

// ErrBusy means that another process is driving the panel.
var ErrBusy = errors.New("another program is driving the panel")

// Catalog is what package settings needs to read the [display] table.
var Catalog = &panelconfig.Catalog{Types: types(), SPIDevices: spiDevices, HUB75: hub75Options(), Describe: Describe}

func types() (names []Type) {
	for _, kind := range Kinds {
		names = append(names, kind.Type)
	}
	return names
}

// Describe checks a config and opens nothing. An impossible key is a [*display.OptionError].
func Describe(c Config) (Info, error) {
	info, _, err := plan(c)
	return info, err
}

// Open returns the panel, black and at brightness 0. It may be called again
// after Close. The terminal is not opened here.
func Open(c Config, log *slog.Logger) (Device, error) {
	_, d, err := plan(c)
	if err != nil {
		return nil, err
	}
	return d.open(log)
}

// Blank darkens a panel that a crashed process may have left lit.
func Blank(c Config) error {
	_, d, err := plan(c)
	if err != nil {
		return err
	}
	return d.blank()
}

// Record writes what the driver would send to start the panel and show img. It opens no hardware.
func Record(c Config, brightness int, img image.Image, w io.Writer) error {
	_, d, err := plan(c)
	if err != nil {
		return err
	}
	return keyed(d.record(brightness, img, w))
}

func plan(c Config) (Info, driver, error) {
	i := slices.IndexFunc(Kinds, func(k Kind) bool { return k.Type == cmp.Or(c.Type, Terminal) })
	if i < 0 {
		return Info{}, nil, keyed(display.BadOption("type", "%q is unknown; use one of %q", c.Type, types()))
	}
	info, d, err := Kinds[i].plan(c)
	info.Keys = strings.Fields(Kinds[i].keys)
	return info, d, keyed(err)
}

// keyed makes a driver's complaint about an option name the key as the config file does.
func keyed(err error) error {
	if bad, ok := errors.AsType[*display.OptionError](err); ok {
		return fmt.Errorf("display.%w", bad)
	}
	return err
}

// virtual is a panel without hardware: the terminal, or none at all.
type virtual struct {
	*none.Dev
	kind Type
}

func planVirtual(c Config) (Info, driver, error) {
	info, err := panelconfig.DescribeVirtual(c)
	return info, virtual{none.New(info.Width, info.Height), cmp.Or(c.Type, Terminal)}, err
}

func (v virtual) open(*slog.Logger) (Device, error) {
	if v.kind.IsTerminal() {
		return nil, errors.New("the terminal is not a device; open it as a console")
	}
	return v, nil
}

func (virtual) Close() error { return nil }
func (virtual) blank() error { return nil }

func (v virtual) record(int, image.Image, io.Writer) error {
	return fmt.Errorf("a display of type %q sends nothing to record; use a config whose display.type is a real panel", v.kind)
}
