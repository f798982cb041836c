package hub75

import (
	"cmp"
	"slices"

	"lifepanel/display"
)

// Limits and defaults of [Opts].
const (
	DefaultPlanes = 8
	MaxPlanes     = 11
	MinRefresh    = 30
	MaxRefresh    = 2000
	MaxSlowdown   = 10
	MaxParallel   = 3

	// NoSlowdown asks for a slowdown of 0, since zero means the board's default.
	NoSlowdown = -1

	// maxColumns bounds the shift register of one chain.
	maxColumns = 1024
)

// Opts describes the panels and how to drive them. Width and Height are enough
// for one ordinary panel on the regular wiring. Opts is comparable.
type Opts struct {
	// Width and Height are those of the picture, as its viewer sees it.
	Width, Height int
	display.Orientation

	// PanelWidth and PanelHeight are the size of one panel, before any rotation.
	// What is zero is worked out from the picture and the arrangement.
	PanelWidth, PanelHeight int
	// Parallel is the number of chains driven side by side; zero means one.
	Parallel     int
	Arrangement  Arrangement
	Multiplexing Multiplexing
	RowAddress   RowAddress
	Chip         Chip
	// ColorOrder names the colours that the panel's R, G and B lines really light.
	ColorOrder   display.ColorOrder
	WhiteBalance display.WhiteBalance

	Wiring Wiring
	// Pins moves signals away from where the wiring has them.
	Pins Pins

	// Planes is the number of bits to a colour channel; zero means DefaultPlanes.
	Planes int
	// Refresh is in Hz. Zero means 240, or 120 on a single core, lowered as far as
	// long chains need.
	Refresh int
	// Slowdown n makes each half of the clock last at least n+1 register stores,
	// and for n above 0 a whole period 2n+3. Zero means the board's default,
	// raised until that period is 40 ns or more.
	Slowdown int
}

// Resolve returns o with every default filled in that does not depend on the
// board, and with Pins holding exactly the pins that will be driven. Errors are
// of type [*display.OptionError].
func (o Opts) Resolve() (Opts, error) {
	o.Parallel = cmp.Or(o.Parallel, 1)
	o.Arrangement = cmp.Or(o.Arrangement, Row)
	o.Multiplexing = cmp.Or(o.Multiplexing, NoMultiplexing)
	o.RowAddress = cmp.Or(o.RowAddress, Binary)
	o.Chip = cmp.Or(o.Chip, Plain)
	o.ColorOrder = cmp.Or(o.ColorOrder, display.RGB)
	o.WhiteBalance = cmp.Or(o.WhiteBalance, display.WhiteBalance{100, 100, 100})
	o.Wiring = cmp.Or(o.Wiring, Regular)
	o.Planes = cmp.Or(o.Planes, DefaultPlanes)
	for _, step := range []func() error{o.checkValues, o.resolvePanel, o.checkPanel, o.resolvePins} {
		if err := step(); err != nil {
			return Opts{}, err
		}
	}
	return o, nil
}

func (o *Opts) checkValues() error {
	if !o.ColorOrder.Valid() || o.ColorOrder.HasWhite() {
		return display.BadOption("color_order", `%q does not suit a HUB75 panel; use r, g and b once each, as in "rbg"`, o.ColorOrder)
	}
	slowdown := o.Slowdown
	if slowdown == NoSlowdown {
		slowdown = 0
	}
	return cmp.Or(
		within("width", o.Width, 1, display.MaxSide),
		within("height", o.Height, 1, display.MaxSide),
		o.Validate(),
		within("white_balance", slices.Min(o.WhiteBalance[:]), 1, 100),
		within("white_balance", slices.Max(o.WhiteBalance[:]), 1, 100),
		within("parallel", o.Parallel, 1, MaxParallel),
		within("planes", o.Planes, 1, MaxPlanes),
		within("refresh", cmp.Or(o.Refresh, MinRefresh), MinRefresh, MaxRefresh),
		within("slowdown", slowdown, 0, MaxSlowdown),
		among("arrangement", o.Arrangement, Arrangements()),
		among("multiplexing", o.Multiplexing, Multiplexings()),
		among("row_address", o.RowAddress, RowAddresses()),
		among("chip", o.Chip, Chips()),
		among("wiring", o.Wiring, Wirings()),
	)
}

func within(option string, value, lowest, highest int) error {
	if value < lowest || value > highest {
		return display.BadOption(option, "%d is out of range; use %d to %d", value, lowest, highest)
	}
	return nil
}

func among[T ~string](option string, value T, known []T) error {
	if !slices.Contains(known, value) {
		return display.BadOption(option, "%q is unknown; use one of %q", value, known)
	}
	return nil
}

// side is one dimension of the unrotated display, with the options to blame for it.
type side struct {
	option, panelOption string
	leds                int
	panel               *int
}

// blame names the panel's option if it was given, else the picture's.
func (s side) blame() string {
	if *s.panel != 0 {
		return s.panelOption
	}
	return s.option
}

// resolvePanel settles the size of one panel. Along one side of the display the
// number of panels is fixed by the arrangement; along the other runs the chain.
func (o *Opts) resolvePanel() error {
	across := side{"width", "panel_width", o.Width, &o.PanelWidth}
	down := side{"height", "panel_height", o.Height, &o.PanelHeight}
	if o.Rotate%180 != 0 {
		across.option, down.option = down.option, across.option
		across.leds, down.leds = down.leds, across.leds
	}
	widthOption, heightOption := across.blame(), down.blame()

	fixed, along, count, usual := down, across, o.Parallel, []int{64, 32}
	switch {
	case o.Arrangement == U:
		count *= 2
	case o.Arrangement != Row:
		fixed, along, usual = across, down, []int{32, 16}
	}
	if along == across && along.leds <= 128 {
		usual = nil
	}
	if fixed.leds%count != 0 || *fixed.panel != 0 && *fixed.panel*count != fixed.leds {
		return display.BadOption(fixed.blame(), "a %s of %d LEDs is not %d whole panel(s), as arrangement %q with parallel = %d needs; "+
			"check the size, or choose another arrangement", fixed.option, fixed.leds, count, o.Arrangement, o.Parallel)
	}
	*fixed.panel = fixed.leds / count
	if *along.panel == 0 {
		*along.panel = along.leds
		if i := slices.IndexFunc(usual, func(leds int) bool { return along.leds%leds == 0 }); i >= 0 {
			*along.panel = usual[i]
		}
	}

	if o.PanelWidth < 16 || o.PanelWidth > 128 || o.PanelWidth%8 != 0 {
		return display.BadOption(widthOption, "no HUB75 panel is %d LEDs wide; use a multiple of 8 from 16 to 128, such as 32 or 64, "+
			"and for a chain give panel_width", o.PanelWidth)
	}
	heights := []int{16, 32, 64}
	if o.Multiplexing != NoMultiplexing {
		heights = []int{16, 20, 32, 40, 64}
	}
	if !slices.Contains(heights, o.PanelHeight) {
		return display.BadOption(heightOption, "no HUB75 panel with multiplexing %q is %d LEDs high; use one of %v, "+
			"and for stacked panels set arrangement or parallel", o.Multiplexing, o.PanelHeight, heights)
	}
	if along.leds%*along.panel != 0 {
		return display.BadOption(along.panelOption, "panels of %d LEDs do not add up to the display's %d; "+
			"give the size of one panel, before any rotation", *along.panel, along.leds)
	}
	if o.Columns() > maxColumns {
		return display.BadOption(along.option, "a chain of %d columns is too long to refresh; keep it to %d, or use parallel chains",
			o.Columns(), maxColumns)
	}
	return nil
}

func (o *Opts) checkPanel() error {
	if o.RowAddress == OneLow && o.Scan() != 4 {
		return display.BadOption("row_address", "%q has only 4 addresses, and this panel needs %d; "+
			"it is for multiplexed panels 16 LEDs high, so set multiplexing or choose another", OneLow, o.Scan())
	}
	if o.Chip != Plain && o.Columns()%16 != 0 {
		return display.BadOption("chip", "%q drives 16 columns, and this chain has %d; check the width", o.Chip, o.Columns())
	}
	return nil
}

// Scan returns the number of row addresses: 16 for a panel of 1/16 scan. It
// needs resolved options.
func (o Opts) Scan() int {
	if o.Multiplexing != NoMultiplexing {
		return o.PanelHeight / 4
	}
	return o.PanelHeight / 2
}

// Columns returns the length of one chain's shift register. It needs resolved options.
func (o Opts) Columns() int { return o.Width * o.Height / (2 * o.Scan() * o.Parallel) }
