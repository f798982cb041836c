package settings

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"lifepanel/input"
	"lifepanel/internal/hardware/panelconfig"
	"lifepanel/internal/text"
)

func init() {
	addKeys("HUB75 panels; most need none of these",
		hub75Choice(spec{key: "display.wiring", example: "adafruit-hat", aliases: []string{"hardware_mapping", "gpio_mapping", "hat"},
			help: "regular, adafruit-hat, adafruit-hat-pwm or custom."},
			func(s *Settings) (*string, []string) { return &s.Display.HUB75.Wiring, s.catalog.HUB75.Wirings }),
		spec{key: "display.pins", example: "OE=12, E=26",
			help: `Signals that are not where the wiring has them, by BCM number: "OE=12, E=26".`,
			set:  setHUB75Pins},
		hub75Choice(spec{key: "display.arrangement", example: "u", aliases: []string{"pixel_mapper", "chain"},
			help: "How chained panels lie: row, u, column or serpentine."},
			func(s *Settings) (*string, []string) {
				return &s.Display.HUB75.Arrangement, s.catalog.HUB75.Arrangements
			}),
		spec{key: "display.parallel", example: "2", aliases: []string{"chains"},
			help: "Chains driven side by side, 1 to 3.",
			set: fromCatalog(func(c *panelconfig.Catalog) reader[int] { return whole(1, c.HUB75.MaxParallel) },
				func(s *Settings, v int) { s.Display.HUB75.Parallel = v }),
			resolved: func(*Settings) string { return "1" }},
		hub75Choice(spec{key: "display.multiplexing", example: "stripe", aliases: []string{"scan", "mux"},
			help: "For outdoor panels, whose picture comes in scrambled bands: stripe, checkered and more. Setup finds it."},
			func(s *Settings) (*string, []string) {
				return &s.Display.HUB75.Multiplexing, s.catalog.HUB75.Multiplexings
			}),
		hub75Choice(spec{key: "display.row_address", example: "abc", aliases: []string{"row_addr_type"},
			help: "binary, ab, one-low, abc, sm5266 or abc-step."},
			func(s *Settings) (*string, []string) {
				return &s.Display.HUB75.RowAddress, s.catalog.HUB75.RowAddresses
			}),
		hub75Choice(spec{key: "display.chip", example: "fm6126a", aliases: []string{"panel_type"},
			help: "plain, fm6126a or fm6127: try the others if the panel stays black."},
			func(s *Settings) (*string, []string) { return &s.Display.HUB75.Chip, s.catalog.HUB75.Chips }),
		spec{key: "display.planes", example: "11", aliases: []string{"pwm_bits", "bits", "depth"},
			help: "Bits to a colour channel, 1 to 11.",
			set: fromCatalog(func(c *panelconfig.Catalog) reader[int] { return whole(1, c.HUB75.MaxPlanes, "bits") },
				func(s *Settings, v int) { s.Display.HUB75.Planes = v }),
			resolved: func(s *Settings) string { return fmt.Sprint(s.catalog.HUB75.DefaultPlanes) }},
		spec{key: "display.refresh", example: "400", aliases: []string{"limit_refresh", "refresh_rate", "hz"},
			help: "30 to 2000 Hz. Unset, it is 240 (120 on a Zero without dpi), or less for long chains.",
			set: fromCatalog(func(c *panelconfig.Catalog) reader[int] { return whole(c.HUB75.MinRefresh, c.HUB75.MaxRefresh, "Hz") },
				func(s *Settings, v int) { s.Display.HUB75.Refresh = v })},
		spec{key: "display.slowdown", example: "2", aliases: []string{"gpio_slowdown", "slowdown_gpio"},
			help: "0 to 10: raise it if pixels sparkle or smear. Unset, it suits the board.",
			set: fromCatalog(func(c *panelconfig.Catalog) reader[int] { return whole(0, c.HUB75.MaxSlowdown) },
				func(s *Settings, v int) { s.Display.HUB75.Slowdown = cmp.Or(v, s.catalog.HUB75.NoSlowdown) })},
		spec{key: "display.timing", example: "software", aliases: []string{"no_hardware_pulse"},
			help: "auto; software, which leaves PWM or PIO to other programs; or dpi (experimental), which uses the display output of a Zero to 4.",
			set: to(oneOf("auto", "software", "dpi"), func(s *Settings, v string) {
				s.Display.HUB75.SoftwareTiming, s.Display.HUB75.DPI = v == "software", v == "dpi"
			}),
			resolved: func(*Settings) string { return "auto" }},
	)
}

// hub75Choice completes the row of a key that takes one of the driver's choices, the first by default.
func hub75Choice(row spec, field func(*Settings) (value *string, choices []string)) spec {
	row.set = func(s *Settings, text string) (string, error) {
		value, choices := field(s)
		return to(oneOf(choices...), func(_ *Settings, v string) { *value = v })(s, text)
	}
	row.resolved = func(s *Settings) string { _, choices := field(s); return choices[0] }
	return row
}

// setHUB75Pins reads a list such as "OE=12, E=26".
func setHUB75Pins(s *Settings, written string) (string, error) {
	pins := panelconfig.HUB75{}.Pins
	item := func(written string) (string, error) {
		name, number, _ := strings.Cut(written, "=")
		pin, err := parsePin(strings.TrimSpace(number))
		for i, signal := range s.catalog.HUB75.Signals {
			switch {
			case fold(name) != fold(signal):
			case err != nil || pin == input.NoPin:
				return "", fmt.Errorf(`%s needs a BCM number from %d to %d, as in "%[1]s=26"`, signal, input.MinPin, input.MaxPin)
			case pins[i] != 0:
				return "", errors.New(signal + " is given twice; keep one")
			default:
				pins[i] = uint8(pin)
				return fmt.Sprintf("%s=%d", signal, pin), nil
			}
		}
		return "", fmt.Errorf(`%q is not a signal; write "E=26", with OE, CLK, LAT, A to E, R1, G1, B1, R2, G2 or B2, `+
			"and _2 or _3 after a colour of another chain", text.Line(name, shownLength))
	}
	return to(list(parsed(item)), func(s *Settings, _ []string) { s.Display.HUB75.Pins = pins })(s, written)
}
