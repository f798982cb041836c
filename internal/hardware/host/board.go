// Package host knows the Raspberry Pi underneath: which board it is, how it is
// set up, what is on its header, and how to read the controls there.
//
// Probes take the root of a file system, os.DirFS("/") on a real machine, and
// change nothing.
//
// Nothing in this module may import periph's root host package or bcm283x: as
// root on a Pi 5 that driver maps ordinary memory in place of the GPIO registers.
package host

import (
	"io/fs"
	"slices"
	"strconv"
	"strings"
)

// A SoC is the main chip of a Raspberry Pi.
type SoC uint8

// The chips, oldest first.
const (
	NotPi   SoC = iota
	BCM2835     // Pi 1, Zero, Zero W
	BCM2836     // Pi 2
	BCM2837     // Pi 3, Zero 2 W
	BCM2711     // Pi 4, 400, Compute Module 4
	BCM2712     // Pi 5, 500, Compute Module 5
)

// socNames holds each chip's names in device trees; the first is the proper one.
var socNames = [...][]string{
	BCM2835: {"bcm2835", "bcm2708"},
	BCM2836: {"bcm2836", "bcm2709"},
	BCM2837: {"bcm2837", "bcm2710"},
	BCM2711: {"bcm2711", "bcm2838"},
	BCM2712: {"bcm2712"},
}

func (s SoC) String() string {
	if s == NotPi || int(s) >= len(socNames) {
		return "not a Raspberry Pi"
	}
	return strings.ToUpper(socNames[s][0])
}

// A Board is the computer that the program runs on.
type Board struct {
	Model string // as the device tree gives it; empty without one
	SoC   SoC
	Cores int // isolated ones included; 0 if unknown
}

// IsPi reports whether the board is a Raspberry Pi.
func (b Board) IsPi() bool { return b.SoC != NotPi }

// Detect identifies the board from its device tree.
func Detect(root fs.FS) Board {
	board := Board{Model: strings.TrimRight(deviceTree(root, "model"), "\x00")}
	for compatible := range strings.SplitSeq(deviceTree(root, "compatible"), "\x00") {
		chip, _ := strings.CutPrefix(compatible, "brcm,")
		for soc, names := range socNames {
			if board.SoC == NotPi && slices.Contains(names, chip) {
				board.SoC = SoC(soc)
			}
		}
	}
	// The file holds "0" or "0-3".
	present := text(root, "sys/devices/system/cpu/present")
	if last, err := strconv.Atoi(present[strings.LastIndexAny(present, "-,")+1:]); err == nil {
		board.Cores = last + 1
	} else if board.SoC == BCM2835 {
		board.Cores = 1
	} else if board.IsPi() {
		board.Cores = 4
	}
	return board
}

func deviceTree(root fs.FS, property string) string {
	return strings.TrimSpace(string(deviceTreeBytes(root, property)))
}

func deviceTreeBytes(root fs.FS, property string) []byte {
	value, err := fs.ReadFile(root, "proc/device-tree/"+property)
	if err != nil {
		value, _ = fs.ReadFile(root, "sys/firmware/devicetree/base/"+property)
	}
	return value
}

// text returns a small file's trimmed contents, or nothing if it cannot be read.
func text(root fs.FS, name string) string {
	data, _ := fs.ReadFile(root, name)
	return strings.TrimSpace(string(data))
}

func exists(root fs.FS, name string) bool {
	_, err := fs.Stat(root, name)
	return err == nil
}

// ModuleLoaded reports whether a kernel module, such as "snd_bcm2835", is loaded.
func ModuleLoaded(root fs.FS, module string) bool {
	for line := range strings.Lines(text(root, "proc/modules")) {
		if strings.HasPrefix(line, module+" ") {
			return true
		}
	}
	return false
}

// SPIEnabled reports whether the header's SPI bus is on, and so owns GPIO 7 to 11.
func SPIEnabled(root fs.FS) bool {
	return exists(root, "dev/spidev0.0") || exists(root, "sys/class/spi_master/spi0")
}

// defaultSPIBufferSize is spidev's own default, in bytes.
const defaultSPIBufferSize = 4096

// SPIBufferSize returns how many bytes one SPI transfer may carry.
func SPIBufferSize(root fs.FS) int {
	if size, err := strconv.Atoi(text(root, "sys/module/spidev/parameters/bufsiz")); err == nil && size > 0 {
		return size
	}
	return defaultSPIBufferSize
}

// SerialConsole reports whether the kernel's console is on GPIO 14 and 15.
func SerialConsole(root fs.FS) bool {
	ports := []string{"ttyAMA0", "ttyS0", "serial0"}
	words := strings.Fields(text(root, "proc/cmdline"))
	// On a Pi 5 serial0 is ttyAMA10, which has a socket of its own. On the others
	// the firmware still names ttyS0 when it has switched that port off.
	if Detect(root).SoC == BCM2712 || slices.Contains(words, "8250.nr_uarts=0") {
		ports = ports[:1]
	}
	for _, word := range words {
		value, isConsole := strings.CutPrefix(word, "console=")
		if port, _, _ := strings.Cut(value, ","); isConsole && slices.Contains(ports, port) {
			return true
		}
	}
	return false
}

// TakesDTParams reports whether the device tree is Raspberry Pi's own, and so obeys dtparam lines.
func TakesDTParams(root fs.FS) bool {
	return exists(root, "proc/device-tree/__overrides__") || exists(root, "sys/firmware/devicetree/base/__overrides__")
}

// OnOverlay reports whether an absolute path is on an overlay mount, where changes are usually lost at the next boot.
func OnOverlay(root fs.FS, file string) (overlay bool) {
	deepest := ""
	for line := range strings.Lines(text(root, "proc/mounts")) {
		fields := strings.Fields(line)
		if len(fields) > 2 && len(fields[1]) >= len(deepest) && strings.HasPrefix(file, strings.TrimSuffix(fields[1], "/")+"/") {
			deepest, overlay = fields[1], fields[2] == "overlay"
		}
	}
	return overlay
}
