package doctor

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"lifepanel/input"
	"lifepanel/internal/daemon/control"
	"lifepanel/internal/hardware/host"
	"lifepanel/internal/hardware/panels"
	"lifepanel/internal/settings"
)

var update = flag.Bool("update", false, "rewrite the expected reports")

var summerMorning = time.Date(2027, time.July, 1, 9, 41, 0, 0, time.FixedZone("Europe/London", 3600))

// A fixture is a Pi's files, with the config in config.toml.
type fixture fstest.MapFS

func load(t *testing.T, board string) fixture {
	archive, err := txtar.ParseFile(filepath.Join("testdata", board+".txtar"))
	if err != nil {
		t.Fatal(err)
	}
	f := fixture{}
	for _, file := range archive.Files {
		f.put(file.Name, string(file.Data))
	}
	return f
}

func (f fixture) put(name, text string) {
	file := &fstest.MapFile{Data: []byte(text), Mode: 0o644}
	if stat := new(syscall.Stat_t); strings.HasPrefix(name, "dev/") {
		_, _ = fmt.Sscanf(text, "%o %d", &file.Mode, &stat.Gid)
		file.Sys = stat
	} else if strings.HasPrefix(name, "proc/device-tree/") {
		file.Data = []byte(strings.ReplaceAll(text, "\n", "\x00"))
	}
	f[name] = file
}

func (f fixture) examine(t *testing.T, m Machine) []Finding {
	file, err := settings.Parse(panels.Catalog, "config.toml", f["config.toml"].Data)
	if err != nil {
		t.Fatal(err)
	}
	m.Root, m.Now = fstest.MapFS(f), summerMorning
	return Examine(m, file.Settings())
}

func TestReports(t *testing.T) {
	for _, board := range []string{"zero-w", "pi3", "pi4", "pi5"} {
		findings := load(t, board).examine(t, Machine{UID: 1000, Groups: []int{1000, 27}})
		path, got := filepath.Join("testdata", board+".report"), Report(findings)
		if *update {
			if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		want, _ := os.ReadFile(path)
		if diff := cmp.Diff(string(want), got); diff != "" {
			t.Errorf("%s:\n%s", board, diff)
		}
		for _, f := range Only(findings, Problem, Warning) {
			if f.Cure == "" {
				t.Errorf("%s: no cure for %s", board, f)
			}
		}
	}
}

func TestVariations(t *testing.T) {
	const (
		hub75   = "[display]\ntype = 'hub75'\n"
		unicorn = "[display]\ntype = 'unicorn-hat-hd'"
		spi1    = "[display]\ntype = 'apa102'\nspi_device = '/dev/spidev1.0'"
		i2s     = "sys/bus/platform/devices/1f000a0000.i2s"
		release = "proc/sys/kernel/osrelease"
	)
	for _, test := range []struct {
		board   string
		changes []string // names and contents
		machine Machine
		want    string
	}{
		{"pi5", []string{"proc/device-tree/compatible", "rockchip,rk3399"}, Machine{}, "PROBLEM board This is not a Raspberry Pi"},
		{"pi5", []string{"config.toml", ""}, Machine{}, "sudo lifepanel setup"},
		{"pi5", []string{"config.toml", hub75}, Machine{}, "no /dev/pio0"},
		{"pi5", []string{"config.toml", hub75, "proc/modules", "snd_bcm2835 1"}, Machine{}, "ok sound module"},
		{"pi5", []string{"config.toml", "[display]\ntype = 'unicorn-hat-mini'"}, Machine{}, "/dev/spidev0.1 is missing"},
		{"pi5", []string{"config.toml", "[display]\ntype = 'apa102'\nspi_device = '/dev/spidev1.0'"}, Machine{}, `dtoverlay=spi1-1cs\n'`},
		{"pi5", []string{"etc/passwd", "lifepanel:x:9:9::/:"}, Machine{}, "sudo usermod -aG leds lifepanel"},
		{"pi5", nil, Machine{Daemon: measuring(control.Hardware{UnderVoltages: 1})}, "warning voltage"},
		{"pi3", []string{"config.toml", hub75, governorFile, "ondemand"}, Machine{}, "warning CPU governor"},
		{"pi5", nil, Machine{KernelLog: "hwmon hwmon3: Undervoltage detected!"}, "warning voltage"},
		{"pi5", nil, Machine{PinOwners: map[input.Pin]string{8: "spi0 CS0", 5: "lifepanel@7", 17: "fan"}}, "ok pins"},
		{"pi5", nil, Machine{PinOwners: map[input.Pin]string{20: "rotary@14"}}, `GPIO20 (input.knob_a): held by "rotary@14"`},
		{"pi5", []string{"proc/70/comm", "clock"}, Machine{PinOwners: map[input.Pin]string{5: "clock@70"}}, "sudo kill 70"},
		// The kernel names a line after its overlay and pin, which looks like a process.
		{"pi5", []string{"proc/14/comm", "ksoftirqd/0"}, Machine{PinOwners: map[input.Pin]string{20: "rotary@14"}}, `held by "rotary@14"`},
		{"pi4", []string{"boot/firmware/config.txt", "dtparam=spi=on\r\n"}, Machine{}, "only from the next boot. sudo reboot"},
		{"pi4", []string{"boot/firmware/config.txt", "force_turbo=1", "proc/stat", "btime 3000"}, Machine{}, "warning core clock It is held only until"},
		{"pi4", []string{"boot/firmware/config.txt", "core_freq_min=500"}, Machine{}, "holds it still, but only from the next boot. sudo reboot"},
		{"pi4", []string{"boot/firmware/config.txt", ""}, Machine{FirmwareClock: host.ClockRange{Idle: 500, Busy: 500}}, "steady now, but"},
		{"pi4", []string{"boot/firmware/config.txt", "dtparam=spi=on", "proc/stat", "btime 3000"}, Machine{}, "had dtparam=spi=on at this boot"},
		{"pi5", []string{"config.toml", spi1, "dev/spidev1.0", "666 0"}, Machine{PinOwners: map[input.Pin]string{19: host.Kernel, 20: host.Kernel, 21: host.Kernel}}, "ok pins"},
		{"pi5", nil, Machine{PinOwners: map[input.Pin]string{20: host.Kernel}}, `GPIO20 (input.knob_a): held by "the kernel"`},
		{"pi5", []string{i2s, ""}, Machine{}, "GPIO21 (input.knob_b): taken by I2S sound. Use other pins"},
		{"pi5", []string{i2s, "", "boot/firmware/config.txt", "dtparam=i2s=on"}, Machine{}, "dtparam=i2s=off"},
		{"pi5", []string{"config.toml", unicorn, release, "6.6.51+rpt-rpi-2712"}, Machine{}, "warning kernel"},
		{"pi5", []string{"config.toml", unicorn, release, "6.12.25+rpt-rpi-2712"}, Machine{}, "are enough. ok permissions"},
		{"pi5", []string{release, "6.6.51+rpt-rpi-2712"}, Machine{}, "are enough. ok core clock"},
		{"pi5", []string{"config.toml", "[display]\ntype = 'ws2812'\nspi_bits = 3"}, Machine{}, "warning panel With spi_bits = 3"},
		{"pi5", []string{"config.toml", "[night]\nfrom = '22:00'"}, Machine{}, "warning time of day"},
		{"pi3", []string{"config.toml", hub75 + "timing = 'software'", "sys/devices/system/cpu/cpufreq/policy0/scaling_governor", "ondemand"}, Machine{}, "warning CPU governor"},
		{"pi3", []string{"sys/devices/platform/soc/soc:firmware/get_throttled", "50005"}, Machine{}, "ok voltage"},
		{"pi3", []string{"boot/firmware/cmdline.txt", "modprobe.blacklist=ipv6"}, Machine{}, "modprobe.blacklist=ipv6,snd_bcm2835"},
		{"pi3", []string{"config.toml", hub75}, Machine{}, "ok serial console On, but"},
		{"pi3", []string{"config.toml", hub75 + "wiring = 'adafruit-hat'"}, Machine{}, "GPIO11 (input.knob): taken by the SPI bus"},
		{"zero-w", []string{"config.toml", hub75}, Machine{}, "has one core"},
		{"zero-w", []string{"proc/device-tree/model", "Raspberry Pi Model B Plus"}, Machine{}, "held at 250"},
		{"zero-w", []string{"boot/config.txt", "[pi0w]\ncore_freq=250 # for LEDs", "proc/stat", "btime 3000"}, Machine{}, "held at 250"},
		{"zero-w", []string{"sys/module/spidev/parameters/bufsiz", "8192"}, Machine{}, "ok SPI buffer"},
	} {
		f := load(t, test.board)
		for i := 0; i < len(test.changes); i += 2 {
			f.put(test.changes[i], test.changes[i+1])
			f[test.changes[i]].ModTime = time.Unix(2000, 0) // since the boot
		}
		if got := Report(f.examine(t, test.machine)); !strings.Contains(strings.Join(strings.Fields(got), " "), test.want) {
			t.Errorf("%s with %q: want %q in\n%s", test.board, test.changes, test.want, got)
		}
	}
}

// The commands that edit the boot files are run, on a copy. After a reboot,
// played from what the files then say, what they were for must be well.
func TestCuresCure(t *testing.T) {
	if testing.Short() {
		t.Skip("runs a shell")
	}
	for _, board := range []string{"zero-w", "pi3", "pi4"} {
		f, dir := load(t, board), t.TempDir()
		bootFiles, _ := fs.Sub(fstest.MapFS(f), "boot")
		if err := os.CopyFS(filepath.Join(dir, "boot"), bootFiles); err != nil {
			t.Fatal(err)
		}
		cured := map[string]bool{}
		for _, finding := range f.examine(t, Machine{}) {
			if !strings.Contains(finding.Cure, " /boot/") {
				continue
			}
			shell := exec.Command("sh", "-c", strings.NewReplacer("sudo ", "", " /boot/", " boot/").Replace(finding.Cure))
			shell.Dir, cured[finding.Check] = dir, true
			if out, err := shell.CombinedOutput(); err != nil {
				t.Errorf("%s: %v\n%s", finding.Cure, err, out)
			}
		}
		for name := range f {
			if data, err := os.ReadFile(filepath.Join(dir, name)); err == nil {
				f.put(name, string(data))
			}
		}
		for _, finding := range f.examine(t, Machine{}) {
			if finding.Change != nil {
				t.Errorf("%s: the edited files still lack %+v", board, *finding.Change)
			}
		}
		f.reboot(t)
		for _, finding := range Only(f.examine(t, Machine{}), Problem, Warning) {
			if cured[finding.Check] {
				t.Errorf("%s, after the cure:\n%s", board, finding)
			}
		}
		if len(cured) < 2 {
			t.Errorf("%s: cures were run only for %v", board, cured)
		}
	}
}

func (f fixture) reboot(t *testing.T) {
	boot := host.ReadBoot(fstest.MapFS(f))
	if strings.Contains(boot.CommandLine, "\n") || !strings.Contains(boot.CommandLine, "console=tty1 rootwait") {
		t.Errorf("cmdline.txt is spoilt: %q", boot.CommandLine)
	}
	f.put("proc/cmdline", boot.CommandLine)
	f.put("sys/module/spidev/parameters/bufsiz", boot.KernelValue("spidev.bufsiz"))
	for param, device := range map[string]string{"spi": "dev/spidev0.0", "i2c_arm": "dev/i2c-1"} {
		if delete(f, device); boot.Param(param) == "on" {
			f.put(device, "666 0")
		}
	}
	modules := ""
	if file, _ := boot.Overlay("w1-gpio"); file != "" {
		modules += "w1_gpio 1\n"
	}
	if boot.KernelValue("modprobe.blacklist") != host.SoundModule {
		modules += host.SoundModule + " 1\n"
	}
	f.put("proc/modules", modules)
}

func TestDebiansOwnDeviceTreeIsNotSentRoundInCircles(t *testing.T) {
	f := load(t, "pi4")
	delete(f, "proc/device-tree/__overrides__/spi")
	f.put("boot/firmware/config.txt", "dtparam=spi=on")
	if spi := f.examine(t, Machine{})[1]; !strings.Contains(spi.Text, "device tree is not Raspberry Pi's") || spi.Cure != "" {
		t.Errorf("got %s", spi)
	}
}
