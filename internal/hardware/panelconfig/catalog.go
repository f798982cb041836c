package panelconfig

import (
	"cmp"
	"slices"

	"lifepanel/display"
	"lifepanel/input"
)

// A Catalog is what a reader of configs must know of the drivers. Package panels has it.
type Catalog struct {
	Types      []Type
	SPIDevices []SPIDevice
	HUB75      HUB75Options
	// Describe checks a config and opens nothing. An impossible key is a [*display.OptionError].
	Describe func(Config) (Info, error)
}

// HUB75Options is the driver's choices and limits. Each list of choices has the default first.
type HUB75Options struct {
	Wirings, Arrangements, Multiplexings, RowAddresses, Chips []string
	// Signals names the elements of [HUB75.Pins].
	Signals []string

	MaxParallel, DefaultPlanes, MaxPlanes, MinRefresh, MaxRefresh, MaxSlowdown, NoSlowdown int
}

// Info is what can be known of a panel without touching it.
type Info struct {
	// Width and Height are those of the picture, after rotation.
	Width, Height int
	Mono          bool
	// MaxFPS is the highest frame rate worth drawing at.
	MaxFPS int
	// Pins are the GPIOs that the panel takes, and DefaultInput controls that avoid them.
	Pins         []PinUse
	DefaultInput input.Pins
	// Keys are those of [display] that the panel reads, besides its type, size and brightness.
	Keys []string
	// LeastCurrent is the lowest current limit, in mA, that can light a chain of LEDs. It is 0 for other panels.
	LeastCurrent int

	// SPIDevices are the device files that an SPI panel opens, and SPITransfer
	// the least that the kernel's SPI buffer must hold for it, in bytes.
	SPIDevices  []SPIDevice
	SPITransfer int
	// ChipSelected means that the panel takes a transfer as ended when its chip select rises.
	ChipSelected bool
	// SteadyClock is for LEDs that read the length of each pulse. RGBW is for those that may have a fourth, white, channel.
	SteadyClock, RGBW bool
	// Backend refreshes a panel that stores no picture on a Pi Zero to 4, and Pi5Backend on a Pi 5. Other panels have none.
	Backend, Pi5Backend *Backend

	Guide Guide
	// Caution is empty, or says why settings that are valid may spoil the picture.
	Caution string
}

// Signal returns what the panel has on a GPIO, or "" if it leaves that free.
func (i Info) Signal(gpio input.Pin) string {
	if at := slices.IndexFunc(i.Pins, func(use PinUse) bool { return use.GPIO == int(gpio) }); at >= 0 {
		return i.Pins[at].Signal
	}
	return ""
}

// A Backend is what one way of refreshing a HUB75 panel asks of the machine.
type Backend struct {
	// Devices are the files that it opens. It works best through the last.
	Devices []string
	// UsesProcessor means that a thread moves every bit. UsesPWM means that the PWM block times the light.
	UsesProcessor, UsesPWM bool
	// UsesDPI means that the display output does both, which takes a display card and no special rights.
	UsesDPI bool
}

// A Guide is what there is to say about connecting a panel, beyond its pins.
type Guide struct {
	HAT     bool                 // plugs onto the header and needs no wires
	FedByPi bool                 // small enough for the header's 5 V
	Buttons map[input.Pin]string // the board's own
	Socket  string               // a drawing of the panel's connector
	Notes   []string
}

// A PinUse is a GPIO that a panel takes.
type PinUse struct {
	GPIO     int
	Signal   string // as printed on the panel: "DIN", "R1"
	Reserved bool   // taken, but no wire goes there
}

// SmoothFPS is the frame rate beyond which nothing looks better.
const SmoothFPS = 60

// DescribeVirtual describes a panel without hardware: the terminal, or none at all.
func DescribeVirtual(c Config) (Info, error) {
	info := Info{Width: cmp.Or(c.Width, 64), Height: cmp.Or(c.Height, 32), MaxFPS: SmoothFPS}
	return info, display.Layout{Width: info.Width, Height: info.Height, Orientation: c.Orientation()}.Validate()
}
