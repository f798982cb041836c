package panels

import (
	"cmp"
	"fmt"
	"slices"

	"lifepanel/input"
	"lifepanel/internal/hardware/host"
)

// SPIDevice is the device file of one chip select on one SPI bus.
type SPIDevice string

const (
	spi0CE0 SPIDevice = "/dev/spidev0.0"
	spi0CE1 SPIDevice = "/dev/spidev0.1"
)

// SPIDevices returns the devices that every Raspberry Pi has on the same pins of its header.
func SPIDevices() []SPIDevice {
	return []SPIDevice{spi0CE0, spi0CE1, "/dev/spidev1.0", "/dev/spidev1.1", "/dev/spidev1.2"}
}

func (c Config) spiDevice() SPIDevice { return cmp.Or(c.SPIDevice, spi0CE0) }

// bus and chipSelect may be asked only of a device in SPIDevices.
func (d SPIDevice) bus() int        { return int(d[len(d)-3] - '0') }
func (d SPIDevice) chipSelect() int { return int(d[len(d)-1] - '0') }

// Enabler returns the line of config.txt that makes the device appear.
func (d SPIDevice) Enabler() string {
	if d.bus() == 0 {
		return "dtparam=spi=on"
	}
	return fmt.Sprintf("dtoverlay=spi1-%dcs", d.chipSelect()+1)
}

// usualControls are clear of SPI bus 0, I²C, the serial port and 1-Wire.
var usualControls = input.Pins{Play: 5, Step: 6, Rule: 13, Pattern: 16, Knob: 26, KnobA: 20, KnobB: 21}

// spiBuses has the GPIOs of each bus, and controls that avoid them.
var spiBuses = [...]struct {
	mosi, miso, clock int
	selects           []int
	controls          input.Pins
}{
	{10, 9, 11, []int{8, 7}, usualControls},
	{20, 19, 21, []int{18, 17, 16}, input.Pins{Play: 5, Step: 6, Rule: 13, Pattern: 12, Knob: 26, KnobA: 23, KnobB: 24}},
}

// spiSignals are the names that a panel gives to the lines of its bus. A line without one needs no wire.
type spiSignals struct {
	data, clock string
	selects     []string // one for each device
}

// pins returns every GPIO that the kernel takes for the devices, wired or not.
func (s spiSignals) pins(devices []SPIDevice) []host.PinUse {
	number := devices[0].bus()
	bus := spiBuses[number]
	use := func(gpio int, signal, line string) host.PinUse {
		return host.PinUse{GPIO: gpio, Signal: cmp.Or(signal, fmt.Sprintf("SPI%d %s", number, line)), Reserved: signal == ""}
	}
	pins := []host.PinUse{use(bus.mosi, s.data, "MOSI"), use(bus.clock, s.clock, "SCLK")}
	for chipSelect, gpio := range bus.selects {
		// Bus 1 is enabled with only as many chip selects as are needed.
		if number == 1 && chipSelect > devices[0].chipSelect() {
			break
		}
		signal := ""
		if i := slices.IndexFunc(devices, func(d SPIDevice) bool { return d.chipSelect() == chipSelect }); i >= 0 && s.selects != nil {
			signal = s.selects[i]
		}
		pins = append(pins, use(gpio, signal, fmt.Sprint("CE", chipSelect)))
	}
	return append(pins, use(bus.miso, "", "MISO"))
}
