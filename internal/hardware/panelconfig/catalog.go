package panelconfig

import (
	"cmp"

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

	// SPIDevices are the device files that an SPI panel opens, and SPITransfer
	// the least that the kernel's SPI buffer must hold for it, in bytes.
	SPIDevices  []SPIDevice
	SPITransfer int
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
