package panels

import (
	"errors"
	"strings"
	"testing"
	"testing/fstest"
)

func TestMovingCoreClockIsRefusedWithItsCure(t *testing.T) {
	for _, c := range []struct{ model, chip, config, cure string }{
		{"Zero W", "bcm2835", "dtparam=spi=on", `\ncore_freq=250\n'`},
		{"3 Model B", "bcm2837", "[pi4]\ncore_freq=250", `\ncore_freq=250\n'`},
		{"3 Model B", "bcm2837", "core_freq=250", ""},
		{"4 Model B", "bcm2711", "core_freq=500", `\ncore_freq=500\ncore_freq_min=500\n'`},
		{"4 Model B", "bcm2711", "core_freq_min=500", ""},
		{"4 Model B", "bcm2711", "force_turbo=1", ""},
		{"4 Model B", "bcm2711", "", ""}, // Without a config.txt nothing is known.
		{"2 Model B", "bcm2837", "dtparam=spi=on", ""},
		{"5 Model B", "bcm2712", "dtparam=spi=on", ""},
	} {
		root := fstest.MapFS{
			"proc/device-tree/model":      {Data: []byte("Raspberry Pi " + c.model)},
			"proc/device-tree/compatible": {Data: []byte("brcm," + c.chip)},
		}
		if c.config != "" {
			root["boot/firmware/config.txt"] = &fstest.MapFile{Data: []byte(c.config)}
		}
		if err := checkCoreClock(root); (err == nil) != (c.cure == "") || err != nil && !strings.Contains(err.Error(), c.cure) {
			t.Errorf("Pi %s with %q: got %v, want the cure %q", c.model, c.config, err, c.cure)
		}
	}
}

func TestWS2812IsSentNothingOnAMovingClock(t *testing.T) {
	moving, usual := errors.New("the clock moves"), coreClockFault
	coreClockFault = func() error { return moving }
	defer func() { coreClockFault = usual }()
	config := Config{Type: WS2812}
	if _, err := Open(config, nil); !errors.Is(err, moving) {
		t.Errorf("Open says %v", err)
	}
	if err := Blank(config); !errors.Is(err, moving) {
		t.Errorf("Blank says %v", err)
	}
}
