package panels

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"log/slog"
	"os"
	"slices"

	"periph.io/x/conn/v3/spi"

	"lifepanel/display"
	"lifepanel/input"
)

// Driver is the driver of an SPI panel.
type Driver interface {
	display.Panel
	display.Healer
}

// spiPlan is a checked config of an SPI panel.
type spiPlan struct {
	width, height int
	mono          bool
	fps           int
	transfer      int // bytes that must go in one piece
	devices       []SPIDevice
	signals       spiSignals
	controls      input.Pins // if not those of the bus
	start         func(ports []spi.Port) (Driver, error)
}

// spiKind is a kind of panel on an SPI bus.
type spiKind func(c Config, brightness int) (spiPlan, error)

func (k spiKind) describe(c Config) (Info, error) {
	if !slices.Contains(spiDevices, chosenDevice(c)) {
		return Info{}, display.BadOption("spi_device", "%q is unknown; use one of %q", c.SPIDevice, spiDevices)
	}
	plan, err := k(c, 0)
	if err != nil {
		return Info{}, err
	}
	return Info{
		Width: plan.width, Height: plan.height, Mono: plan.mono, MaxFPS: plan.fps,
		Pins:         plan.signals.pins(plan.devices),
		DefaultInput: cmp.Or(plan.controls, spiBuses[plan.devices[0].Bus()].controls),
		SPIDevices:   plan.devices, SPITransfer: plan.transfer,
	}, nil
}

func (k spiKind) open(c Config, _ *slog.Logger) (Device, error) {
	if c.Type == WS2812 {
		if err := coreClockFault(); err != nil {
			return nil, err
		}
	}
	return k.openWith(c, func(device SPIDevice) (spi.PortCloser, error) { return openSpidev(os.DirFS("/"), device) })
}

func (k spiKind) openWith(c Config, openPort func(SPIDevice) (spi.PortCloser, error)) (Device, error) {
	plan, err := k(c, 0)
	if err != nil {
		return nil, err
	}
	d := &spiDevice{}
	var ports []spi.Port
	for _, device := range plan.devices {
		port, err := openPort(device)
		if err != nil {
			return nil, errors.Join(err, d.release())
		}
		d.ports, ports = append(d.ports, port), append(ports, port)
	}
	if d.Driver, err = plan.start(ports); err != nil {
		return nil, errors.Join(err, d.release())
	}
	return d, nil
}

// blank relies on every driver starting dark.
func (k spiKind) blank(c Config) error {
	d, err := k.open(c, nil)
	if err != nil {
		return err
	}
	return d.Close()
}

func (k spiKind) record(c Config, brightness int, img image.Image, w io.Writer) error {
	plan, err := k(c, brightness)
	if err != nil {
		return err
	}
	tape := &tape{}
	driver, err := plan.start(tape.ports(plan.devices))
	if err != nil {
		return err
	}
	tape.text.WriteString("# frame\n")
	if err := driver.Draw(driver.Bounds(), img, img.Bounds().Min); err != nil {
		return err
	}
	_, err = tape.text.WriteTo(w)
	return err
}

// Connect starts the driver of an SPI panel on the given ports, one for each of
// its Info.SPIDevices, in place of the machine's own.
func Connect(c Config, brightness int, ports ...spi.Port) (Driver, error) {
	k, info, err := resolve(c)
	if err != nil {
		return nil, err
	}
	planner, ok := k.(spiKind)
	if !ok || len(ports) != len(info.SPIDevices) {
		return nil, fmt.Errorf("a display of type %q cannot run on %d SPI ports", c.Type, len(ports))
	}
	plan, err := planner(c, brightness)
	if err != nil {
		return nil, err
	}
	return plan.start(ports)
}
