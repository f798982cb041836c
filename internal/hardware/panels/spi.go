package panels

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"log/slog"
	"os"
	"slices"

	"periph.io/x/conn/v3/spi"
	"periph.io/x/conn/v3/spi/spitest"

	"lifepanel/display"
	"lifepanel/internal/hardware/host"
)

// Driver is the driver of an SPI panel.
type Driver interface {
	display.Panel
	display.Healer
}

// spiPlan is a valid config of an SPI panel. Its Info lacks the pins, and any usual controls.
type spiPlan struct {
	Info
	signals spiSignals
	start   func(ports []spi.Port, brightness int) (Driver, error)
}

// onSPI completes the plan of a panel on an SPI bus.
func onSPI(plan func(Config) (spiPlan, error)) func(Config) (Info, driver, error) {
	return func(c Config) (Info, driver, error) {
		if c.SPIDevice = cmp.Or(c.SPIDevice, spi0CE0); !slices.Contains(spiDevices, c.SPIDevice) {
			return Info{}, nil, display.BadOption("spi_device", "%q is unknown; use one of %q", c.SPIDevice, spiDevices)
		}
		p, err := plan(c)
		if err != nil {
			return Info{}, nil, err
		}
		p.Pins, p.ChipSelected = p.signals.pins(p.SPIDevices), p.signals.selects != nil
		p.DefaultInput = cmp.Or(p.DefaultInput, spiBuses[p.SPIDevices[0].Bus()].controls)
		return p.Info, p, nil
	}
}

func (p spiPlan) open(log *slog.Logger) (Device, error) {
	if p.Caution != "" {
		log.Warn(p.Caution)
	}
	if p.SteadyClock {
		if err := coreClockFault(); err != nil {
			return nil, err
		}
	}
	root := os.DirFS("/")
	return p.openWith(func(device SPIDevice) (spi.PortCloser, error) {
		port, err := openSpidev(root, device)
		// If a frame does not fit the buffer, the driver refuses and nothing is sent.
		if buffer := SPIBuffer(root); err == nil && p.SteadyClock && p.SPITransfer <= buffer {
			port = &timedPort{PortCloser: port, buffer: buffer, mayMove: host.Detect(root).HasMovingSPIClock()}
		}
		return port, err
	})
}

func (p spiPlan) openWith(openPort func(SPIDevice) (spi.PortCloser, error)) (_ Device, err error) {
	d := &spiDevice{}
	var ports []spi.Port
	for _, device := range p.SPIDevices {
		port, err := openPort(device)
		if err != nil {
			return nil, errors.Join(err, d.release())
		}
		d.ports, ports = append(d.ports, port), append(ports, port)
	}
	if d.Driver, err = p.start(ports, 0); err != nil {
		return nil, errors.Join(err, d.release())
	}
	return d, nil
}

// spiDevice is a driver together with the ports it runs on.
type spiDevice struct {
	Driver
	ports []spi.PortCloser // nil once closed
}

func (d *spiDevice) proof() Proof {
	for _, port := range d.ports {
		if timed, ok := port.(*timedPort); ok {
			return Proof{SPIClock: timed.measured, PlannedSPIClock: timed.planned}
		}
	}
	return Proof{}
}

func (d *spiDevice) Close() (err error) {
	if d.ports == nil {
		return nil
	}
	// A MAX7219 that noise has put into its test mode stays lit when shut down.
	// If healing fails, so will Halt, which reports it.
	_ = d.Heal()
	for range 3 { // A failed transfer is worth repeating, to leave the panel dark.
		if err = d.Halt(); err == nil {
			break
		}
	}
	return errors.Join(err, d.release())
}

func (d *spiDevice) release() (err error) {
	for _, port := range d.ports {
		err = errors.Join(err, port.Close())
	}
	d.ports = nil
	return err
}

// blank relies on every driver starting dark.
func (p spiPlan) blank() error {
	d, err := p.open(slog.New(slog.DiscardHandler))
	if err != nil {
		return err
	}
	return d.Close()
}

func (p spiPlan) record(brightness int, img image.Image, w io.Writer) error {
	var text hexLines
	var ports []spi.Port
	for range p.SPIDevices {
		ports = append(ports, spitest.NewRecordRaw(&text))
	}
	driver, err := p.start(ports, brightness)
	if err != nil {
		return err
	}
	text.WriteString("# frame\n")
	if err := driver.Draw(driver.Bounds(), img, img.Bounds().Min); err != nil {
		return err
	}
	_, err = text.WriteTo(w)
	return err
}

// hexLines takes whole SPI transfers, and keeps a line of hex for each.
type hexLines struct{ bytes.Buffer }

func (h *hexLines) Write(transfer []byte) (int, error) {
	fmt.Fprintf(&h.Buffer, "%x\n", transfer)
	return len(transfer), nil
}

// Connect starts the driver of an SPI panel on the given ports, one for each of
// its Info.SPIDevices, in place of the machine's own.
func Connect(c Config, brightness int, ports ...spi.Port) (Driver, error) {
	_, d, err := plan(c)
	p, ok := d.(spiPlan)
	if err != nil || !ok || len(ports) != len(p.SPIDevices) {
		return nil, cmp.Or(err, fmt.Errorf("a display of type %q cannot run on %d SPI ports", c.Type, len(ports)))
	}
	return p.start(ports, brightness)
}
