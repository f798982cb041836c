package wiring

import (
	"slices"

	"lifepanel/display/hub75"
	"lifepanel/input"
	"lifepanel/internal/hardware/panelconfig"
	"lifepanel/internal/hardware/panels"
)

// A kind is what there is to say about connecting a panel, beyond its signals.
type kind struct {
	hat     bool                 // plugs onto the header and needs no wires
	fedByPi bool                 // small enough for the header's 5 V
	buttons map[input.Pin]string // the board's own
	socket  string               // a drawing of the panel's connector
	notes   []string
}

const (
	// maxFedLEDs is four MAX7219 modules, which draw up to 1.3 A with every LED at full.
	maxFedLEDs = 4 * 8 * 8

	ownSupply = "Feed the panel from a 5 V supply of its own, not from the header, and join that supply's ground to the Pi's."
	shifter   = "The Pi's 3.3 V signals mostly work; a 74AHCT125 in them makes sure."
	pressOn   = "Press the board onto all 40 pins. It takes its power from the Pi."

	ribbon = `The panel's INPUT socket (pin 1 is the ribbon's red wire):

     R1  1  2  G1
     B1  3  4  GND
     R2  5  6  G2
     B2  7  8  E, or GND
      A  9 10  B
      C 11 12  D
    CLK 13 14  LAT (STB)
     OE 15 16  GND
`
)

func describe(c panels.Config, info panels.Info) kind {
	switch c.Type {
	case panels.MAX7219:
		k := kind{fedByPi: info.Width*info.Height <= maxFedLEDs, notes: []string{"Use the end marked DIN, not DOUT. CS may be marked LOAD. " + shifter}}
		if !k.fedByPi {
			k.notes = append(k.notes, ownSupply)
		}
		return k
	case panels.WS2812:
		return kind{notes: []string{"Use the end marked DIN, through a resistor of 300 to 500 ohms. " + shifter, ownSupply + " Put 1000 uF across it."}}
	case panels.APA102:
		return kind{notes: []string{"Use the end marked DI and CI, not DO and CO. " + shifter, ownSupply + " Put 1000 uF across it."}}
	case panels.UnicornHATHD:
		return kind{hat: true, notes: []string{pressOn}}
	case panels.UnicornHATMini:
		return kind{hat: true, buttons: map[input.Pin]string{5: "A", 6: "B", 16: "X", 24: "Y"}, notes: []string{pressOn}}
	case panels.HUB75:
		return describeHUB75(hub75.Wiring(c.HUB75.Wiring), info)
	}
	return kind{}
}

func describeHUB75(wiring hub75.Wiring, info panels.Info) kind {
	has := func(signal string) bool {
		return slices.ContainsFunc(info.Pins, func(use panelconfig.PinUse) bool { return use.Signal == signal })
	}
	if wiring != hub75.AdafruitHAT && wiring != hub75.AdafruitHATPWM {
		k := kind{socket: ribbon, notes: []string{ownSupply + " Allow 3.5 A for every 32x32 LEDs."}}
		if has("R1_2") {
			k.notes = append(k.notes, "Signals ending in _2 or _3 go to the second or third chain. All chains share the others.")
		}
		return k
	}
	k := kind{hat: true, notes: []string{"Press the Adafruit board onto all 40 pins, run the ribbon to the panel's INPUT socket, " +
		"and feed the board's jack with 5 V: 3.5 A for every 32x32 LEDs."}}
	if wiring == hub75.AdafruitHATPWM {
		k.notes = append(k.notes, "This wiring needs a wire soldered from the board's pad 4 to its pad 18.")
	}
	if has("E") {
		k.notes = append(k.notes, "The panel has an E line: bridge the board's pad E to 8 with solder (to 16 for a few panels).")
	}
	return k
}
