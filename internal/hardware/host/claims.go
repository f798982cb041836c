package host

import (
	"fmt"
	"io/fs"
	"regexp"
	"strconv"
)

// A Function is a job of the system's that takes pins of the header.
type Function string

// The functions, named as they read in a sentence.
const (
	SPI     Function = "the SPI bus"
	I2C     Function = "the I2C bus"
	I2S     Function = "I2S sound"
	Serial  Function = "the serial console"
	OneWire Function = "1-Wire"
)

// A Claim is a Function that is switched on. Kernels from before July 2026 hand
// most of these pins over when asked, and the function breaks. Later ones refuse.
type Claim struct {
	Function Function
	GPIOs    []int
	// Release switches it off from the next boot. It is nil if that takes an overlay that only the owner can pick out.
	Release *BootChange
}

// Claims returns what the system is using the header for. Each 1-Wire bus is a claim of its own.
func Claims(root fs.FS) (claims []Claim) {
	boot := ReadBoot(root)
	add := func(function Function, release BootChange, gpios ...int) {
		release.Why = fmt.Sprintf("Switch %s off, to free its pins", function)
		if claims = append(claims, Claim{function, gpios, &release}); boot.Predates && !boot.Lacks(release) {
			claims[len(claims)-1].Release = nil // It was tried at this boot.
		}
	}
	if SPIEnabled(root) {
		add(SPI, BootChange{Add: []string{"dtparam=spi=off"}}, 7, 8, 9, 10, 11)
	}
	if exists(root, "dev/i2c-1") || exists(root, "sys/bus/i2c/devices/i2c-1") {
		add(I2C, BootChange{Add: []string{"dtparam=i2c_arm=off"}}, 2, 3)
	}
	if devices, _ := fs.Glob(root, "sys/bus/platform/devices/*.i2s"); devices != nil {
		// A sound card's overlay switches it on whatever the dtparam says.
		if add(I2S, BootChange{Add: []string{"dtparam=i2s=off"}}, 18, 19, 20, 21); boot.Param("i2s") != "on" {
			claims[len(claims)-1].Release = nil
		}
	}
	if SerialConsole(root) {
		add(Serial, BootChange{Remove: serialConsole.FindAllString(boot.CommandLine, -1)}, 14, 15)
	}
	if ModuleLoaded(root, "w1_gpio") {
		overlays := boot.Overlays("w1-gpio", "gpiopin", "pullup", "extpullup")
		if overlays == nil { // taken out since the boot, or loaded in another way
			overlays = []Overlay{{}}
		}
		for _, overlay := range overlays {
			gpio, err := strconv.Atoi(lastValue(overlay.params, "gpiopin"))
			if err != nil {
				gpio = 4 // the overlay's default
			}
			if add(OneWire, BootChange{Drop: overlay.Lines}, gpio); overlay.SharesLine {
				claims[len(claims)-1].Release = nil
			}
		}
	}
	return claims
}

var serialConsole = regexp.MustCompile(`\bconsole=(serial0|ttyAMA0|ttyS0)(,\w*)?\b`)
