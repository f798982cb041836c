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

	"lifepanel/display"
	"lifepanel/internal/hardware/panelconfig"
)

// The plain types that this package works on.
type (
	Type      = panelconfig.Type
	Config    = panelconfig.Config
	Info      = panelconfig.Info
	SPIDevice = panelconfig.SPIDevice
)

// The kinds of panel.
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

// kinds has a row for each kind of panel, in the order in which they are offered.
var kinds = []struct {
	name Type
	kind
}{
	{Terminal, virtualKind{}},
	{None, virtualKind{}},
	{MAX7219, spiKind(planMAX7219)},
	{WS2812, spiKind(planWS2812)},
	{APA102, spiKind(planAPA102)},
	{UnicornHATHD, spiKind(planUnicornHD)},
	{UnicornHATMini, spiKind(planUnicornMini)},
	{HUB75, hub75Kind{}},
}

// kind is what the functions of the same names do for one kind of panel. Only
// describe is given a config that may be impossible. It reports that with a
// *display.OptionError.
type kind interface {
	describe(c Config) (Info, error)
	open(c Config, log *slog.Logger) (Device, error)
	blank(c Config) error
	record(c Config, brightness int, img image.Image, w io.Writer) error
}

// Device is an open panel. It is also a [display.Healer] or [display.Scanner] where its driver is.
type Device interface {
	display.Panel
	// Close leaves the panel dark and frees the hardware. A second call does nothing.
	Close() error
}

// ErrBusy means that another process is driving the panel.
var ErrBusy = errors.New("another program is driving the panel")

// Describe checks a config and opens nothing. An impossible key is a [*display.OptionError].
func Describe(c Config) (Info, error) {
	_, info, err := resolve(c)
	return info, err
}

// Open returns the panel, black and at brightness 0. It may be called again
// after Close. The terminal is not opened here.
func Open(c Config, log *slog.Logger) (Device, error) {
	k, _, err := resolve(c)
	if err != nil {
		return nil, err
	}
	return k.open(c, log)
}

// Blank darkens a panel that a crashed process may have left lit.
func Blank(c Config) error {
	k, _, err := resolve(c)
	if err != nil {
		return err
	}
	return k.blank(c)
}

// Record writes what the driver would send to start the panel and show img. It opens no hardware.
func Record(c Config, brightness int, img image.Image, w io.Writer) error {
	k, _, err := resolve(c)
	if err != nil {
		return err
	}
	return k.record(c, brightness, img, w)
}

func resolve(c Config) (kind, Info, error) {
	for _, row := range kinds {
		if row.name == cmp.Or(c.Type, Terminal) {
			info, err := row.describe(c)
			return row.kind, info, keyed(err)
		}
	}
	return nil, Info{}, keyed(display.BadOption("type", "%q is unknown; use one of %q", c.Type, types()))
}

// keyed makes a driver's complaint about an option name the key as the config file does.
func keyed(err error) error {
	if bad, ok := errors.AsType[*display.OptionError](err); ok {
		return fmt.Errorf("display.%w", bad)
	}
	return err
}

func types() (names []Type) {
	for _, row := range kinds {
		names = append(names, row.name)
	}
	return names
}

// Catalog is what package settings needs to read the [display] table.
var Catalog = &panelconfig.Catalog{Types: types(), SPIDevices: spiDevices, HUB75: hub75Options(), Describe: Describe}
