package host

import (
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
)

const (
	// DPIOverlay names the overlay that switches the DPI output on and takes no pins, and its node in the device tree.
	DPIOverlay = "lifepanel-dpi"
	// consoleKey, set to 0, keeps the kernel's console off every display card.
	consoleKey = "drm_kms_helper.fbdev_emulation"
)

// The reasons why the DPI output is unfit for a HUB75 panel.
var (
	// Other kernels ignore the overlay's pixel format, which would put the signals on the wrong pins.
	// Older ones may send leftover pixels once a killed program's pages are gone.
	ErrDPIKernel  = errors.New("the display output needs Raspberry Pi's kernel, 6.6.31 or later, and its device tree, as in Raspberry Pi OS")
	ErrDPITaken   = errors.New("another overlay has given the header's pins to the display output")
	ErrDPIOverlay = errors.New("the overlay " + DPIOverlay + " is not loaded")
	ErrDPIConsole = errors.New("the kernel's console is not kept off the display output, so after a crash its pixels would light the panel")
)

const releaseFile = "proc/sys/kernel/osrelease"

// piKernel matches the releases of Raspberry Pi's packages, such as 6.12.25+rpt-rpi-v8, and of rpi-update, such as 6.12.30-v8+.
var piKernel = regexp.MustCompile(`^[\d.]+(\+rpt-rpi-|-v[678].*\+$)`)

// KernelBefore reports whether the running kernel is known to be older than a version.
func KernelBefore(root fs.FS, major, minor, patch int) bool {
	running := make([]int, 3)
	_, err := fmt.Sscanf(text(root, releaseFile), "%d.%d.%d", &running[0], &running[1], &running[2])
	return err == nil && slices.Compare(running, []int{major, minor, patch}) < 0
}

// DPIFaults returns what, in the way that the system was booted, makes the DPI output unfit.
func DPIFaults(root fs.FS) (faults []error) {
	switch {
	case !TakesDTParams(root) || !piKernel.MatchString(text(root, releaseFile)) || KernelBefore(root, 6, 6, 31):
		return []error{ErrDPIKernel}
	case len(deviceTreeBytes(root, "soc/dpi@7e208000/pinctrl-0")) > 0:
		return []error{ErrDPITaken}
	case string(deviceTreeBytes(root, DPIOverlay+"/bus-format")) != "\x00\x00\x10\x0a":
		faults = append(faults, ErrDPIOverlay)
	}
	// That a card has no console now is not enough: at boot, the console comes a moment after the card.
	running := Boot{CommandLine: text(root, "proc/cmdline")}
	if !slices.Contains([]string{"0", "n", "N"}, running.KernelValue(consoleKey)) {
		faults = append(faults, ErrDPIConsole)
	}
	return faults
}

// ConsoleOff returns the change that cures [ErrDPIConsole].
func ConsoleOff() BootChange {
	return BootChange{Why: "Keep the text console off the panel, and with it off HDMI", Set: []string{consoleKey + "=0"}}
}
