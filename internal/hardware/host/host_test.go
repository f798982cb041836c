package host

import (
	"context"
	"encoding/binary"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
	"periph.io/x/conn/v3/gpio"

	"lifepanel/input"
	"lifepanel/internal/testenv/reference"
)

func tree(files ...string) fstest.MapFS {
	root := fstest.MapFS{}
	for pair := range slices.Chunk(files, 2) {
		root[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return root
}

func TestDetect(t *testing.T) {
	const compatible = "proc/device-tree/compatible"
	for want, root := range map[Board]fs.FS{
		{}:                tree(),
		{"", NotPi, 16}:   tree(compatible, "rockchip,rk3399\x00", "sys/devices/system/cpu/present", "0-15\n"),
		{"", BCM2835, 1}:  tree(compatible, "raspberrypi,model-zero-w\x00brcm,bcm2835\x00"),
		{"", BCM2836, 4}:  tree(compatible, "brcm,bcm2709\x00"),
		{"", BCM2837, 4}:  tree(compatible, "raspberrypi,3-model-b\x00brcm,bcm2837\x00brcm,bcm2836\x00"),
		{"", BCM2711, 4}:  tree("sys/firmware/devicetree/base/compatible", "raspberrypi,400\x00brcm,bcm2711\x00"),
		{"5", BCM2712, 4}: tree(compatible, "raspberrypi,5-model-b\x00brcm,bcm2712\x00", "proc/device-tree/model", "5\x00"),
	} {
		if got := Detect(root); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestProbes(t *testing.T) {
	const compatible = "proc/device-tree/compatible"
	mounts := tree("proc/mounts", "/dev/a /boot vfat rw\noverlayroot / overlay rw\n")
	modules := tree("proc/modules", "snd 1 1 snd_bcm2835, Live\nw1_gpio 1 0 - Live\n")
	console := func(chip, cmdline string) bool {
		return SerialConsole(tree("proc/device-tree/compatible", "brcm,"+chip, "proc/cmdline", cmdline))
	}
	for claim, holds := range map[string]bool{
		"time of a PC":              TimeIsSet(tree()),
		"time after a sync":         TimeIsSet(tree(compatible, "brcm,bcm2837", "run/systemd/timesync/synchronized", "")),
		"time from a chip":          TimeIsSet(tree(compatible, "brcm,bcm2837", "sys/class/rtc/rtc0/since_epoch", "1790000000")),
		"no time without a battery": !TimeIsSet(tree(compatible, "brcm,bcm2712", "sys/class/rtc/rtc0/since_epoch", "41")),
		"overlay":                   OnOverlay(mounts, "/etc/config.toml") && OnOverlay(mounts, "/bootleg") && !OnOverlay(mounts, "/boot/config.toml"),
		"I2S":                       slices.Equal(Claims(tree("sys/bus/platform/devices/3f203000.i2s", ""))[0].GPIOs, []int{18, 19, 20, 21}),
		"module":                    ModuleLoaded(modules, "w1_gpio"),
		"a mention is no module":    !ModuleLoaded(modules, "snd_bcm2835") && !ModuleLoaded(modules, "w1"),
		"SPI":                       SPIEnabled(tree("dev/spidev0.0", "")),
		"boot flash is not the bus": !SPIEnabled(tree("dev/spidev10.0", "")),
		"buffer":                    SPIBufferSize(tree("sys/module/spidev/parameters/bufsiz", "65536\n")) == 65536,
		"default buffer":            SPIBufferSize(tree()) == 4096,
		"console":                   console("bcm2711", "quiet console=ttyS0,115200 console=tty1"),
		"port off":                  !console("bcm2711", "8250.nr_uarts=0 console=ttyS0,115200 console=tty1"),
		"other port":                console("bcm2835", "8250.nr_uarts=0 console=ttyAMA0,115200"),
		"screen console":            !console("bcm2711", "console=tty1"),
		"Pi 5 debug socket":         !console("bcm2712", "console=ttyAMA10,115200"),
	} {
		if !holds {
			t.Error(claim)
		}
	}
}

func TestHeader(t *testing.T) {
	var odd, even []string
	for position := 1; position < HeaderPins; position += 2 {
		odd, even = append(odd, HeaderName(position)), append(even, HeaderName(position+1))
	}
	got := strings.ReplaceAll(strings.Join(odd, " ")+"\n"+strings.Join(even, " "), "GPIO", "")
	const want = "3.3V 2 3 4 GND 17 27 22 3.3V 10 9 11 GND 0 5 6 13 19 26 GND\n" +
		"5V 5V GND 14 15 18 GND 23 24 GND 25 8 7 1 GND 12 GND 16 20 21"
	if got != want || HeaderPosition(10) != 19 || HeaderPosition(28) != 0 {
		t.Errorf("the header is\n%s", got)
	}
}

func TestChooseChip(t *testing.T) {
	choose := func(labels ...string) (chip, error) {
		return chooseChip(labels, func(label string) (chip, error) {
			if label == "closed" {
				return chip{}, fs.ErrPermission
			}
			return chip{label: label}, nil
		})
	}
	for want, labels := range map[string][]string{
		"pinctrl-rp1":     {"gpio-brcmstb@107d508500", "closed", "pinctrl-rp1"},
		"pinctrl-bcm2711": {"pinctrl-bcm2711", "raspberrypi-exp-gpio", "pinctrl-bcm2711"},
		"pinctrl-a-sim":   {"pinctrl-bcm2835", "pinctrl-a-sim"},
	} {
		if got, err := choose(labels...); err != nil || got.label != want {
			t.Errorf("of %v chose %q, %v", labels, got.label, err)
		}
	}
	twins := func(name string) (chip, error) { return chip{name: name, label: "pinctrl-bcm2835"}, nil }
	if got, _ := chooseChip([]string{"gpiochip0", "gpiochip10", "gpiochip2"}, twins); got.name != "gpiochip10" {
		t.Errorf("of three with one label chose %s", got.name)
	}
	if _, err := choose("INT34BB:00"); !errors.Is(err, ErrNoGPIO) {
		t.Errorf("a laptop's chip gave %v", err)
	}
	if _, err := choose("closed"); err == nil || !strings.Contains(err.Error(), "usermod -aG gpio") {
		t.Errorf("a closed chip gave %v", err)
	}
}

func TestRequestsCarryTheirSize(t *testing.T) {
	if unsafe.Sizeof(chipInfo{}) != chipInfoRequest>>16&0x3FFF || unsafe.Sizeof(lineInfo{}) != lineInfoRequest>>16&0x3FFF ||
		unsafe.Offsetof(lineInfo{}.flags) != 72 || unsafe.Sizeof(lineRequest{}) != getLinesRequest>>16&0x3FFF ||
		unsafe.Offsetof(lineRequest{}.count) != 560 || unsafe.Sizeof(lineEvent{}) != 48 {
		t.Error("a structure differs from the kernel's")
	}
}

func TestAnEdgeThatWaitedKeepsItsTime(t *testing.T) {
	queue, kernel, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer kernel.Close()
	lines := &lineSet{File: queue}
	defer lines.Close()
	var now unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_MONOTONIC, &now)
	if err := binary.Write(kernel, binary.NativeEndian, lineEvent{nanoseconds: uint64(now.Nano() - 1e9), kind: 2, offset: 5}); err != nil {
		t.Fatal(err)
	}
	// A deadline that has passed is what a stalled reader wakes up to.
	pin, edge, err := lines.WaitForEdge(-time.Second)
	if age := lines.EdgeAge(); err != nil || pin != 5 || edge != gpio.FallingEdge || age < time.Second || age > time.Minute {
		t.Errorf("got GPIO%d, %v, %v ago, %v", pin, edge, age, err)
	}
	if _, _, err := lines.WaitForEdge(time.Millisecond); !errors.Is(err, os.ErrDeadlineExceeded) {
		t.Errorf("an empty queue gave %v", err)
	}
}

func TestNoPinsTouchNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
		defer cancel()
		if err := ReadControls(ctx, input.Config{}, nil); err != nil || ctx.Err() == nil {
			t.Errorf("returned early with %v", err)
		}
	})
}

// spinning is an encoder on GPIO 2 and 3 that gives an edge every millisecond.
type spinning struct{ edges, limit int }

func (*spinning) Read(gpio.GPIOValue) (gpio.GPIOValue, error) { return 3, nil }
func (*spinning) Halt() error                                 { return nil }

func (s *spinning) WaitForEdge(timeout time.Duration) (int, gpio.Edge, error) {
	if s.edges == s.limit || timeout < 20*time.Millisecond { // still while the reader starts
		time.Sleep(timeout)
		return 0, gpio.NoEdge, os.ErrDeadlineExceeded
	}
	time.Sleep(time.Millisecond)
	s.edges++
	return 3 - s.edges%2, []gpio.Edge{gpio.RisingEdge, gpio.FallingEdge, gpio.FallingEdge, gpio.RisingEdge}[s.edges%4], nil
}

func TestSlowReceiverDoesNotHoldUpTheLines(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		lines, clicks := &spinning{limit: 4000}, 0
		err := relay(ctx, lines, input.Config{Pins: input.Pins{KnobA: 2, KnobB: 3}}, func(g input.Gesture) {
			if clicks += g.Steps; clicks == 1 {
				time.Sleep(58 * time.Second) // leaves too little time to read the edges afterwards
			}
		})
		if err != nil || clicks != 1000 {
			t.Errorf("%d clicks, %v", clicks, err)
		}
	})
}

func TestRegisterDriverIsNotLinked(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the go command")
	}
	list := exec.Command(reference.Tool(t, "go", "golang-go"), "list", "-deps", "lifepanel/cmd/lifepanel", "lifepanel/internal/hardware/host")
	list.Env = append(os.Environ(), "GOARCH=arm64")
	out, err := list.Output()
	if err != nil || !strings.Contains(string(out), "periph.io/x/host/v3/sysfs") {
		t.Fatalf("go list: %v\n%s", err, out)
	}
	if strings.Contains(string(out), "periph.io/x/host/v3/bcm283x") {
		t.Error("periph's bcm283x is linked in; as root on a Pi 5 it maps the wrong memory")
	}
}
