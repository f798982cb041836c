package panels

import (
	"cmp"
	"image"
	"io"
	"slices"

	"lifepanel/display"
	"lifepanel/display/hub75"
	"lifepanel/display/hub75/rpi"
	"lifepanel/input"
	"lifepanel/internal/hardware/panelconfig"
)

// HUB75Opts returns the driver's options, not yet resolved.
func HUB75Opts(c Config) hub75.Opts {
	h := c.HUB75
	opts := hub75.Opts{
		Orientation: c.Orientation(), PanelWidth: c.PanelWidth, PanelHeight: c.PanelHeight,
		ColorOrder: c.ColorOrder, WhiteBalance: c.WhiteBalance,
		Wiring: hub75.Wiring(h.Wiring), Pins: h.Pins, Parallel: h.Parallel, Arrangement: hub75.Arrangement(h.Arrangement),
		Multiplexing: hub75.Multiplexing(h.Multiplexing), RowAddress: hub75.RowAddress(h.RowAddress), Chip: hub75.Chip(h.Chip),
		Planes: h.Planes, Refresh: h.Refresh, Slowdown: h.Slowdown,
	}
	opts.Width, opts.Height = c.Size(cmp.Or(c.PanelWidth, 64), cmp.Or(c.PanelHeight, 32))
	return opts
}

func hub75Options() panelconfig.HUB75Options {
	o := panelconfig.HUB75Options{
		Wirings: names(hub75.Wirings()), Arrangements: names(hub75.Arrangements()), Multiplexings: names(hub75.Multiplexings()),
		RowAddresses: names(hub75.RowAddresses()), Chips: names(hub75.Chips()),
		MaxParallel: hub75.MaxParallel, DefaultPlanes: hub75.DefaultPlanes, MaxPlanes: hub75.MaxPlanes,
		MinRefresh: hub75.MinRefresh, MaxRefresh: hub75.MaxRefresh, MaxSlowdown: hub75.MaxSlowdown, NoSlowdown: hub75.NoSlowdown,
	}
	for signal := range hub75.Signal(len(hub75.Pins{})) {
		o.Signals = append(o.Signals, signal.String())
	}
	return o
}

func names[T ~string](values []T) (names []string) {
	for _, v := range values {
		names = append(names, string(v))
	}
	return names
}

// hub75Plan is a valid config of HUB75 panels.
type hub75Plan struct {
	Info
	opts     hub75.Opts // resolved
	software bool       // the owner wants neither the PWM block nor PIO used
}

func planHUB75(c Config) (Info, driver, error) {
	opts, err := HUB75Opts(c).Resolve()
	if err != nil {
		return Info{}, nil, err
	}
	if c.PanelLayout != "" {
		return Info{}, nil, display.BadOption("panel_layout", "is for LED strips; for HUB75 panels set arrangement to one of %q", hub75.Arrangements())
	}
	info := Info{
		Width: opts.Width, Height: opts.Height, MaxFPS: panelconfig.SmoothFPS, DefaultInput: hub75Controls(opts), Guide: hub75Guide(opts),
		Backend: backends[hub75.BySoftware], Pi5Backend: backends[hub75.ByPIO],
	}
	if oe := opts.Pins[hub75.OE]; !c.HUB75.SoftwareTiming && (oe == 18 || oe == 12) {
		info.Backend = backends[hub75.ByPWM]
	}
	for signal, pin := range opts.Pins {
		if pin != 0 {
			info.Pins = append(info.Pins, panelconfig.PinUse{GPIO: int(pin), Signal: hub75.Signal(signal).String()})
		}
	}
	if opts.Bridged() != 0 { // An Adafruit board may have the wire, whichever of its wirings is chosen.
		info.Pins = append(info.Pins, panelconfig.PinUse{GPIO: int(opts.Bridged()), Signal: "bridge to OE", Reserved: true})
	}
	if c.HUB75.DPI {
		return planDPI(info, opts)
	}
	return info, hub75Plan{info, opts, c.HUB75.SoftwareTiming}, nil
}

// backends has a row for each way of refreshing the panels.
var backends = map[hub75.Method]*panelconfig.Backend{
	hub75.BySoftware: {Devices: []string{rpi.GPIOMem}, UsesProcessor: true},
	hub75.ByPWM:      {Devices: []string{rpi.GPIOMem}, UsesProcessor: true, UsesPWM: true},
	hub75.ByPIO:      {Devices: []string{rpi.RP1GPIOMem, rpi.PIODevice}},
	hub75.ByDPI:      {Devices: []string{rpi.GPIOMem}, UsesDPI: true},
}

const ribbonSocket = `The panel's INPUT socket (pin 1 is the ribbon's red wire):

     R1  1  2  G1
     B1  3  4  GND
     R2  5  6  G2
     B2  7  8  E, or GND
      A  9 10  B
      C 11 12  D
    CLK 13 14  LAT (STB)
     OE 15 16  GND
`

func hub75Guide(opts hub75.Opts) panelconfig.Guide {
	if opts.Wiring != hub75.AdafruitHAT && opts.Wiring != hub75.AdafruitHATPWM {
		notes := []string{ownSupply + " Allow 3.5 A for every 32x32 LEDs."}
		if opts.Parallel > 1 {
			notes = append(notes, "Signals ending in _2 or _3 go to the second or third chain. All chains share the others.")
		}
		return panelconfig.Guide{Socket: ribbonSocket, Notes: notes}
	}
	notes := []string{"Press the Adafruit board onto all 40 pins, run the ribbon to the panel's INPUT socket, " +
		"and feed the board's jack with 5 V: 3.5 A for every 32x32 LEDs."}
	if opts.Wiring == hub75.AdafruitHATPWM {
		notes = append(notes, "This wiring needs a wire soldered from the board's pad 4 to its pad 18.")
	}
	if opts.Pins[hub75.E] != 0 {
		notes = append(notes, "The panel has an E line: bridge the board's pad E to 8 with solder (to 16 for a few panels).")
	}
	return panelconfig.Guide{HAT: true, Notes: notes}
}

// hub75Controls returns controls on pins that the panels leave free. Where there
// are too few for all, the knob comes first, since it reaches everything.
func hub75Controls(opts hub75.Opts) input.Pins {
	free := func(pin input.Pin) bool {
		return !slices.Contains(opts.Pins[:], uint8(pin)) && uint8(pin) != opts.Bridged()
	}
	for _, controls := range []input.Pins{
		usualControls,
		{Play: 7, Step: 8, Rule: 9, Pattern: 10, Knob: 11, KnobA: 19, KnobB: 25}, // an Adafruit board
		{Knob: 26, KnobA: 16, KnobB: 21},                                         // two chains
	} {
		if !slices.ContainsFunc(controls.Used(), func(pin input.Pin) bool { return !free(pin) }) {
			return controls
		}
	}
	// I²C, 1-Wire and the serial port are left to their usual jobs.
	var controls input.Pins
	spare := slices.DeleteFunc([]input.Pin{26, 20, 21, 5, 6, 13, 16, 19, 12, 25, 24, 23, 22, 27, 17, 18, 11, 10, 9, 8, 7},
		func(pin input.Pin) bool { return !free(pin) })
	if len(spare) >= 3 {
		wanted := []*input.Pin{&controls.Knob, &controls.KnobA, &controls.KnobB, &controls.Play, &controls.Step, &controls.Rule, &controls.Pattern}
		for i := range min(len(spare), len(wanted)) {
			*wanted[i] = spare[i]
		}
	}
	return controls
}

func (p hub75Plan) record(brightness int, img image.Image, w io.Writer) error {
	return hub75.Record(w, p.opts, brightness, img)
}
