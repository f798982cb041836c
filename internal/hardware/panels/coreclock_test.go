package panels

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"lifepanel/internal/hardware/host"
)

// The owner follows the advice. Until the reboot the clock still moves, and blank must send nothing.
func TestACureCountsOnlyFromTheNextBoot(t *testing.T) {
	config := &fstest.MapFile{ModTime: time.Unix(500, 0)}
	root := fstest.MapFS{
		"proc/device-tree/model":      {Data: []byte("Raspberry Pi 4 Model B")},
		"proc/device-tree/compatible": {Data: []byte("brcm,bcm2711")},
		"proc/stat":                   {Data: []byte("btime 1000")},
		"boot/firmware/config.txt":    config,
	}
	expect := func(want string) {
		t.Helper()
		if got := fmt.Sprint(checkCoreClock(root, host.ClockRange{})); !strings.Contains(got, want) {
			t.Errorf("got %s, want %q", got, want)
		}
	}
	expect(`\ncore_freq=500\ncore_freq_min=500\n'`)
	config.Data, config.ModTime = []byte("core_freq=500\ncore_freq_min=500"), time.Unix(1500, 0)
	expect("only from the next boot")
	root["proc/stat"].Data = []byte("btime 2000")
	expect("<nil>")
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
