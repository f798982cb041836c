package panels

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"sync"

	"periph.io/x/conn/v3/spi"
)

// haltTries is how often Close tries to darken a panel whose transfers fail.
const haltTries = 3

var errClosed = fmt.Errorf("the panel is not open: %w", fs.ErrClosed)

// spiDevice is a driver together with the ports it runs on. It is safe for
// concurrent use, and keeps the driver off closed ports, on which periph panics.
type spiDevice struct {
	Driver
	mu    sync.Mutex
	ports []spi.PortCloser // nil once closed
}

func (d *spiDevice) use(action func() error) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.ports == nil {
		return errClosed
	}
	return action()
}

func (d *spiDevice) Draw(r image.Rectangle, src image.Image, at image.Point) error {
	return d.use(func() error { return d.Driver.Draw(r, src, at) })
}

func (d *spiDevice) SetBrightness(percent int) error {
	return d.use(func() error { return d.Driver.SetBrightness(percent) })
}

func (d *spiDevice) Heal() error { return d.use(d.Driver.Heal) }

func (d *spiDevice) Halt() error { return d.use(d.Driver.Halt) }

func (d *spiDevice) Close() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.ports == nil {
		return nil
	}
	// A MAX7219 that noise has put into its test mode stays lit when shut down.
	// If healing fails, so will Halt, which reports it.
	_ = d.Driver.Heal()
	var err error
	for range haltTries {
		if err = d.Driver.Halt(); err == nil {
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
