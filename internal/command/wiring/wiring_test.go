package wiring

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"lifepanel/internal/hardware/host"
	"lifepanel/internal/hardware/panels"
	"lifepanel/internal/settings"
)

func draw(t *testing.T, config string) (string, settings.Settings) {
	t.Helper()
	file, err := settings.Parse(panels.Catalog, "config", []byte("[display]\n"+config))
	if err != nil {
		t.Fatal(err)
	}
	s := file.Settings()
	return Diagram(s.Display, s.Panel, s.Input), s
}

func TestEveryUsedPinIsLabelled(t *testing.T) {
	configs := []string{"type='hub75'\nparallel=3\nheight=96", "type='hub75'\nwiring='adafruit-hat-pwm'\nheight=64"}
	for _, kind := range panels.Catalog.Types {
		configs = append(configs, fmt.Sprintf("type=%q", kind))
	}
	for _, config := range configs {
		diagram, s := draw(t, config)
		used := map[int]bool{}
		for _, use := range s.Panel.Pins {
			used[use.GPIO] = true
		}
		for _, pin := range s.Input.Used() {
			used[int(pin)] = true
		}
		for gpio := range 28 {
			pattern := fmt.Sprintf(`\S +GPIO%d +%d [.*] `, gpio, host.HeaderPosition(gpio))
			if host.HeaderPosition(gpio)%2 == 0 {
				pattern = fmt.Sprintf(`[.*] %d +GPIO%d +\S`, host.HeaderPosition(gpio), gpio)
			}
			if regexp.MustCompile(pattern).MatchString(diagram) != used[gpio] {
				t.Errorf("GPIO%d is used: %t, but\n%s", gpio, used[gpio], diagram)
			}
		}
		for line := range strings.Lines(diagram) {
			if len(line) > 80 {
				t.Errorf("too wide for a terminal: %s", line)
			}
		}
	}
}

func TestWhatGoesWhere(t *testing.T) {
	for config, wants := range map[string][]string{
		"type='max7219'": {"panel DIN GPIO10 19 *", "* 24 GPIO8 panel CS", "* 2 5V panel VCC", "controls, common GND 39 *"},
		"type='max7219'\nwidth=64\n[input]\nactive_high=true": {". 2 5V GPIO2", "supply of its own", "controls, common 3.3V 17 *", "GND 39 ."},
		"type='ws2812'":                                  {"(keep free) GPIO11 23 .", "* 6 GND panel GND", ". 2 5V GPIO2"},
		"type='unicorn-hat-mini'":                        {"(button A: play) GPIO5 29 .", "(HAT: MOSI) GPIO10 19 ."},
		"type='hub75'\nheight=64":                        {"* 10 GPIO15 panel E", "OE 15 16 GND"},
		"type='hub75'\nheight=64\nwiring='adafruit-hat'": {"pad E to 8", "play button"},
	} {
		diagram, _ := draw(t, config)
		for _, want := range wants {
			if !strings.Contains(strings.Join(strings.Fields(diagram), " "), want) {
				t.Errorf("want %q in\n%s", want, diagram)
			}
		}
	}
}
