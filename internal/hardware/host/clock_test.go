package host

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"
)

func pi(model, chip, config string) fstest.MapFS {
	return tree("proc/device-tree/model", "Raspberry Pi "+model, "proc/device-tree/compatible", "brcm,"+chip,
		"proc/device-tree/system/linux,revision", "\x00\xa0\x20\x82", // type 8, the Pi 3B
		"proc/stat", "cpu 1 2\nbtime 1000\n", "boot/firmware/config.txt", config)
}

func verdict(c CoreClock) string {
	switch {
	case c.Steady && c.Throttles:
		return "held while cool"
	case c.Steady:
		return "steady"
	case c.ClockRange == ClockRange{}:
		return "unknown"
	}
	return fmt.Sprintf("%d to %d", c.Idle, c.Busy)
}

func TestCoreClockOfConfig(t *testing.T) {
	chips := map[string]string{"Model B": "bcm2835", "Zero W": "bcm2835", "2 Model B": "bcm2837", "3 Model B": "bcm2837", "4 Model B": "bcm2711", "5 Model B": "bcm2712"}
	for _, c := range []struct{ model, config, want string }{
		{"Model B", "", "steady"},
		{"Model B", "core_freq=500", "250 to 500"},
		{"2 Model B", "", "steady"},
		{"2 Model B", "gpu_freq=400", "250 to 400"},
		{"Zero W", "", "250 to 400"},
		{"Zero W", "core_freq_min=300", "300 to 400"},
		{"3 Model B", "core_freq=250", "steady"},
		{"3 Model B", "gpu_freq=250", "steady"},
		{"3 Model B", "core_freq=250\ngpu_freq=400", "steady"},
		{"3 Model B", "core_freq=fast", "unknown"},
		{"3 Model B", "force_turbo=1", "held while cool"},
		{"3 Model B", "core_freq_fixed=1", "held while cool"},
		{"3 Model B", "enable_uart=1", "held while cool"},
		{"3 Model B", "enable_uart=1\ndtoverlay=disable-bt", "250 to 400"},
		{"3 Model B", "enable_uart=1\ndtoverlay=pi3-miniuart-bt", "250 to 400"},
		{"3 Model B", "[pi4]\ncore_freq=250", "250 to 400"},
		{"3 Model B", "[pi4]\n[pi3]\ncore_freq=250", "steady"},
		{"3 Model B", "[none]\n[pi3]\ncore_freq=250", "250 to 400"},
		{"3 Model B", "[gpio4=1]\n[pi3]\ncore_freq=250", "unknown"},
		{"3 Model B", "[gpio4=1]\nforce_turbo=1", "250 to 400"},
		{"3 Model B", "core_freq=250\n[EDID=DEL-U2412]\ncore_freq=400", "unknown"},
		{"3 Model B", "core_freq=250\n[pi4]\n[gpio4=1]\ncore_freq=400", "steady"},
		{"3 Model B", "[gpio4=1]\n[all]\ncore_freq=250", "steady"},
		{"3 Model B", "[board-type=0x08]\ncore_freq=250", "steady"},
		{"3 Model B", "[board-type=0x11]\ncore_freq=250", "250 to 400"},
		{"4 Model B", "core_freq=500", "200 to 500"},
		{"4 Model B", "core_freq_min=500", "steady"},
		{"4 Model B", "core_freq_min=500\nhdmi_enable_4kp60=1", "500 to 550"},
		{"4 Model B", "enable_uart=1", "200 to 500"},
		{"5 Model B", "core_freq=700", "steady"},
	} {
		root := pi(c.model, chips[c.model], c.config)
		got, cure := ReadBoot(root).CoreClock(Detect(root))
		if verdict(got) != c.want {
			t.Errorf("Pi %s with %q: %s, want %s", c.model, c.config, verdict(got), c.want)
		}
		cured := pi(c.model, chips[c.model], c.config+"\n[all]\n"+strings.Join(cure.Add, "\n"))
		if got := verdict(RunningClock(cured, ClockRange{})); got != "steady" || ReadBoot(cured).Lacks(cure) {
			t.Errorf("Pi %s with %q and then %q: %s", c.model, c.config, cure.Add, got)
		}
	}
	root := pi("3 Model B", "bcm2837", "")
	if delete(root, "boot/firmware/config.txt"); verdict(RunningClock(root, ClockRange{})) != "unknown" {
		t.Error("something is known without a config.txt")
	}
}

func TestOneVerdictForEachBoot(t *testing.T) {
	for _, c := range []struct {
		config   string
		booting  bool
		firmware ClockRange
		want     string
	}{
		{"core_freq=250", true, ClockRange{}, "steady"},
		{"core_freq=250", false, ClockRange{}, "unknown"}, // installed after the edit
		{"", true, ClockRange{}, "250 to 400"},
		{"", false, ClockRange{250, 250}, "steady"},
		{"core_freq=250", true, ClockRange{250, 400}, "250 to 400"},
		{"core_freq_fixed=1", true, ClockRange{250, 400}, "250 to 400"}, // firmware too old to know the key
		{"force_turbo=1", true, ClockRange{250, 400}, "held while cool"},
		{"force_turbo=1", false, ClockRange{250, 400}, "250 to 400"},
	} {
		root, dir := pi("3 Model B", "bcm2837", c.config), t.TempDir()
		if c.booting {
			root[bootMarker] = &fstest.MapFile{}
		}
		err := errors.Join(os.CopyFS(dir, root), NoteClock(dir, c.firmware))
		// Neither an edit, whatever its date, nor asking again changes it.
		for _, edit := range []string{"core_freq=250", ""} {
			file := filepath.Join(dir, "boot/firmware/config.txt")
			err = errors.Join(err, os.WriteFile(file, []byte(edit), 0o644), os.Chtimes(file, time.Unix(1, 0), time.Unix(1, 0)), NoteClock(dir, ClockRange{}))
			if got := verdict(RunningClock(os.DirFS(dir), ClockRange{})); err != nil || got != c.want {
				t.Errorf("%+v, edited to %q: %s, %v", c, edit, got, err)
			}
		}
	}
}

func TestFirmwareIsAskedForTheCoreClock(t *testing.T) {
	for want, rates := range map[ClockRange]map[uint32]uint32{
		{200, 500}: {0x30007: 200_000_000, 0x30004: 499_999_992},
		{}:         {0x30004: 500_000_000},
	} {
		got := askClockRange(func(m *[8]uint32) error {
			if m[1] = 1 << 31; rates[m[2]] != 0 && m[0] == 32 && m[5] == 4 {
				m[4], m[6] = 1<<31|8, rates[m[2]]
			}
			return nil
		})
		if got != want {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}
