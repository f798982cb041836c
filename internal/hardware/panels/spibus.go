package panels

import (
	"cmp"
	"fmt"
	"slices"

	"lifepanel/input"
	"lifepanel/internal/hardware/panelconfig"
)

const (
	spi0CE0 SPIDevice = "/dev/spidev0.0"
	spi0CE1 SPIDevice = "/dev/spidev0.1"
)

// spiDevices are those that every Raspberry Pi has on the same pins of its header.
var spiDevices = []SPIDevice{spi0CE0, spi0CE1, "/dev/spidev1.0", "/dev/spidev1.1", "/dev/spidev1.2"}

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
func (s spiSignals) pins(devices []SPIDevice) []panelconfig.PinUse {
	number := devices[0].Bus()
	bus := spiBuses[number]
	use := func(gpio int, signal, line string) panelconfig.PinUse {
		return panelconfig.PinUse{GPIO: gpio, Signal: cmp.Or(signal, fmt.Sprintf("SPI%d %s", number, line)), Reserved: signal == ""}
	}
	pins := []panelconfig.PinUse{use(bus.mosi, s.data, "MOSI"), use(bus.clock, s.clock, "SCLK")}
	for chipSelect, gpio := range bus.selects {
		// Bus 1 is enabled with only as many chip selects as are needed.
		if number == 1 && chipSelect > devices[0].ChipSelect() {
			break
		}
		signal := ""
		if i := slices.IndexFunc(devices, func(d SPIDevice) bool { return d.ChipSelect() == chipSelect }); i >= 0 && s.selects != nil {
			signal = s.selects[i]
		}
		pins = append(pins, use(gpio, signal, fmt.Sprint("CE", chipSelect)))
	}
	return append(pins, use(bus.miso, "", "MISO"))
}
