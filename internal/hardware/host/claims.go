package host

import (
	"cmp"
	"fmt"
	"io/fs"
	"strconv"
	"strings"
)

// A Function is a job of the system's that takes pins of the header.
type Function string

// The functions, named as they read in a sentence.
const (
	SPI     Function = "the SPI bus"
	I2C     Function = "the I2C bus"
	Serial  Function = "the serial console"
	OneWire Function = "1-Wire"
)

// A Claim is a Function that is switched on. The kernel does not defend most
// of these pins: it hands them over when asked, and the function breaks.
type Claim struct {
	Function Function
	GPIOs    []int
	// Release is the shell command that switches it off from the next boot.
	Release string
}

// Claims returns what the system is using the header for.
func Claims(root fs.FS) []Claim {
	boot := ReadBoot(root)
	var claims []Claim
	if SPIEnabled(root) {
		claims = append(claims, Claim{SPI, []int{7, 8, 9, 10, 11}, boot.AddCommand("dtparam=spi=off")})
	}
	if exists(root, "dev/i2c-1") || exists(root, "sys/bus/i2c/devices/i2c-1") {
		claims = append(claims, Claim{I2C, []int{2, 3}, boot.AddCommand("dtparam=i2c_arm=off")})
	}
	if SerialConsole(root) {
		release := fmt.Sprintf(`sudo sed -i -E 's/console=(serial0|ttyAMA0|ttyS0)[^ ]* ?//g' %s/cmdline.txt`, boot.Dir)
		claims = append(claims, Claim{Serial, []int{14, 15}, release})
	}
	if ModuleLoaded(root, "w1_gpio") {
		file, overlay := boot.Overlay("w1-gpio")
		_, rest, _ := strings.Cut(overlay, "gpiopin=")
		number, _, _ := strings.Cut(rest, ",")
		gpio, err := strconv.Atoi(number)
		if err != nil {
			gpio = 4 // the overlay's default
		}
		release := `sudo sed -i '/^ *dtoverlay=w1-gpio/s/^/#/' ` + cmp.Or(file, boot.Dir+"/config.txt")
		claims = append(claims, Claim{OneWire, []int{gpio}, release})
	}
	return claims
}
