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
	"lifepanel/input"
	"lifepanel/internal/hardware/host"
)

// Type names a kind of panel as the config file does.
type Type string

// The kinds of panel.
const (
	Terminal       Type = "terminal"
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
// *KeyError or a *display.OptionError.
type kind interface {
	describe(c Config) (Info, error)
	open(c Config, log *slog.Logger) (Device, error)
	blank(c Config) error
	record(c Config, brightness int, img image.Image, w io.Writer) error
}

// Info is what can be known of a panel without touching it.
type Info struct {
	// Width and Height are those of the picture, after rotation.
	Width, Height int
	Mono          bool
	// MaxFPS is the highest frame rate worth drawing at.
	MaxFPS int
	// Pins are the GPIOs that the panel takes, and DefaultInput controls that avoid them.
	Pins         []host.PinUse
	DefaultInput input.Pins

	// SPIDevices are the device files that an SPI panel opens, and SPITransfer
	// the least that the kernel's SPI buffer must hold for it, in bytes.
	SPIDevices  []SPIDevice
	SPITransfer int
}

// smoothFPS is the frame rate beyond which nothing looks better.
const smoothFPS = 60

// Device is an open panel. It is also a [display.Healer] or [display.Scanner] where its driver is.
type Device interface {
	display.Panel
	// Close leaves the panel dark and frees the hardware. A second call does nothing.
	Close() error
}

// ErrBusy means that another process is driving the panel.
var ErrBusy = errors.New("another program is driving the panel")

// IsTerminal reports whether the picture goes to the terminal, as it does until a panel is configured.
func (t Type) IsTerminal() bool { return t == "" || t == Terminal }

// Types returns every kind of panel.
func Types() []Type {
	types := make([]Type, len(kinds))
	for i, row := range kinds {
		types[i] = row.name
	}
	return types
}

// Describe checks a config and opens nothing. Its errors are of type [*KeyError].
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
	return nil, Info{}, &KeyError{Key: "display.type", Problem: fmt.Sprintf("%q is unknown; use one of %q", c.Type, Types())}
}
