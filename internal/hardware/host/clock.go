package host

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unsafe"
)

// ClockRange is the lowest and highest rate, in MHz, of the core clock, from
// which a Pi Zero to 4 divides its SPI clock. The kernel is told only the
// highest, so at any other rate SPI runs slow. The zero value is unknown.
type ClockRange struct{ Idle, Busy int }

// CoreClock is what is known of that clock.
type CoreClock struct {
	ClockRange
	// Steady means that the SPI clock is known to stay still. With Throttles it
	// does so only until the Pi overheats or its supply sags.
	Steady, Throttles bool
}

// HasMovingSPIClock reports whether the board's SPI clock follows its core clock.
func (b Board) HasMovingSPIClock() bool { return b.IsPi() && b.SoC != BCM2712 }

// CoreClock returns what the files will make of the clock at the next boot, and
// a change that holds it still.
func (b Boot) CoreClock(board Board) (c CoreClock, cure BootChange) {
	if !board.HasMovingSPIClock() {
		return CoreClock{Steady: true}, cure
	}
	usual, held := ClockRange{250, 250}, 250
	switch {
	case board.SoC == BCM2711:
		usual, held = ClockRange{200, 500}, 500
	case strings.Contains(board.Model, "Zero"), board.SoC == BCM2837 && !strings.Contains(board.Model, "Pi 2"):
		usual.Busy = 400
	}
	// rate is 0 if it cannot be told.
	rate := func(line bootLine, usual int) int {
		megahertz, _ := strconv.Atoi(cmp.Or(line.value, strconv.Itoa(usual)))
		if line.doubtful || !b.Found {
			return 0
		}
		return megahertz
	}
	c.Idle, c.Busy = rate(b.last("core_freq_min", "gpu_freq_min"), usual.Idle), rate(b.last("core_freq", "gpu_freq"), usual.Busy)
	if video := b.last("hdmi_enable_4kp60"); board.SoC == BCM2711 && (video.value == "1" || video.doubtful) {
		if held = 550; c.Busy != 0 {
			c.Busy = max(c.Busy, held)
		}
	}
	cure = BootChange{Why: "Hold the core clock still, which times the LEDs", Add: []string{fmt.Sprint("core_freq=", held)}}
	if c.Idle != held || board.SoC == BCM2711 {
		cure.Add = append(cure.Add, fmt.Sprint("core_freq_min=", held))
	}
	switch {
	case c.Idle <= 0 || c.Busy <= 0:
		c.ClockRange = ClockRange{}
	case c.Idle == c.Busy:
		c.Steady = true
	case b.isOn("force_turbo") || b.isOn("core_freq_fixed") || b.miniUARTHoldsClock(board):
		c.Steady, c.Throttles = true, true
	}
	return c, cure
}

// miniUARTHoldsClock reports whether the serial port of a Pi 3 is the one whose
// baud rate needs a still clock. Bluetooth has the other, unless an overlay says otherwise.
func (b Boot) miniUARTHoldsClock(board Board) bool {
	movesBluetooth := slices.ContainsFunc(b.lines, func(line bootLine) bool {
		return line.key == "dtoverlay" && (strings.Contains(line.value, "disable-bt") || strings.Contains(line.value, "miniuart-bt"))
	})
	return strings.Contains(board.Model, "Pi 3") && b.isOn("enable_uart") && !movesBluetooth
}

// Files that last for one boot. systemd-tmpfiles makes the marker, and only while the system starts.
const (
	runDir       = "run/lifepanel-host"
	bootMarker   = runDir + "/booting"
	clockVerdict = runDir + "/core-clock.json"
)

// RunningClock returns the clock of this boot, which an edit of config.txt does
// not change: the verdict of [NoteClock] if there is one. The firmware's rates
// are those of [FirmwareClock].
func RunningClock(root fs.FS, firmware ClockRange) (c CoreClock) {
	if json.Unmarshal([]byte(text(root, clockVerdict)), &c) == nil {
		return c
	}
	return judgeClock(root, firmware, false)
}

func judgeClock(root fs.FS, firmware ClockRange, booting bool) CoreClock {
	boot, board := ReadBoot(root), Detect(root)
	c, _ := boot.CoreClock(board)
	if !board.HasMovingSPIClock() {
		return c
	}
	if !booting && !boot.Predates {
		c = CoreClock{} // These may not be the files that the firmware read.
	}
	if firmware != (ClockRange{}) {
		// force_turbo keeps the clock at the top of its range, which may still be reported whole.
		turbo := c.Throttles && boot.isOn("force_turbo")
		c.ClockRange, c.Steady = firmware, firmware.Idle == firmware.Busy || turbo
		c.Throttles = c.Throttles && c.Steady
	}
	return c
}

// NoteClock stores this boot's verdict for every other process, unless there is
// one already. It needs root. The directory is "/" on a real machine.
func NoteClock(dir string, firmware ClockRange) error {
	root := os.DirFS(dir)
	booting := os.Remove(filepath.Join(dir, bootMarker)) == nil
	if exists(root, clockVerdict) || !Detect(root).HasMovingSPIClock() {
		return nil
	}
	verdict, _ := json.Marshal(judgeClock(root, firmware, booting)) // Numbers and flags cannot fail.
	return errors.Join(os.MkdirAll(filepath.Join(dir, runDir), 0o755), os.WriteFile(filepath.Join(dir, clockVerdict), verdict, 0o644))
}

// FirmwareClock asks the firmware for the clock's range. That takes Raspberry
// Pi's kernel, and on current systems root; otherwise the range is unknown.
func FirmwareClock() ClockRange {
	mailbox, err := os.Open("/dev/vcio")
	if err != nil {
		return ClockRange{}
	}
	defer mailbox.Close()
	const propertyRequest = 0xC0006400 | unsafe.Sizeof(uintptr(0))<<16
	return askClockRange(func(message *[8]uint32) error { return ioctl(mailbox, propertyRequest, unsafe.Pointer(message)) })
}

func askClockRange(send func(message *[8]uint32) error) ClockRange {
	const lowestRate, highestRate, coreClock, answered = 0x30007, 0x30004, 4, 1 << 31
	megahertz := func(tag uint32) int {
		// The length and status of the message; a tag with its length and status; the clock and its rate; the end.
		message := [8]uint32{32, 0, tag, 8, 0, coreClock, 0, 0}
		if send(&message) != nil || message[1] != answered || message[4]&answered == 0 {
			return 0
		}
		return int((message[6] + 500_000) / 1e6)
	}
	if r := (ClockRange{megahertz(lowestRate), megahertz(highestRate)}); r.Idle > 0 && r.Busy > 0 {
		return r
	}
	return ClockRange{}
}

// Fault says why the clock is unfit for LEDs that read the length of pulses, or is nil.
func (c CoreClock) Fault() error {
	switch {
	case c.Steady:
		return nil
	case c.ClockRange == ClockRange{}:
		return errors.New("the core clock is not known to be steady on this boot, and one that moves can turn every LED full white")
	}
	return fmt.Errorf("the core clock moves between %d and %d MHz, which can turn every LED full white", c.Idle, c.Busy)
}
