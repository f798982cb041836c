package panels

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"golang.org/x/sys/unix"
	"periph.io/x/conn/v3/physic"
	"periph.io/x/conn/v3/spi"
	"periph.io/x/host/v3/sysfs"

	"lifepanel/internal/hardware/host"
)

// spidev is a kernel SPI device that this process has to itself.
type spidev struct {
	spi.PortCloser
	lock   *os.File
	buffer int
	closed bool
}

// openSpidev does not start periph's drivers, so it also finds a device that appeared after the program started.
func openSpidev(root fs.FS, device SPIDevice) (spi.PortCloser, error) {
	// periph flattens errors to text, so the file is opened here first, to tell them apart.
	lock, err := lockFile(string(device))
	if err != nil {
		return nil, explain(device, err)
	}
	port, err := sysfs.NewSPI(device.Bus(), device.ChipSelect())
	if err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	return &spidev{PortCloser: port, lock: lock, buffer: SPIBuffer(root)}, nil
}

// SPIBuffer returns how many bytes one transfer may hold. The kernel rounds a
// transfer up to whole cache lines before it compares it with spidev.bufsiz.
func SPIBuffer(root fs.FS) int {
	const cacheLine = 128
	return max(host.SPIBufferSize(root)/cacheLine*cacheLine, 1)
}

// lockFile opens a device and claims it until it is closed. It returns ErrBusy if it is claimed already.
func lockFile(path string) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return nil, err
	}
	if err := unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB); err != nil {
		if errors.Is(err, unix.EWOULDBLOCK) {
			err = ErrBusy
		}
		return nil, errors.Join(&fs.PathError{Op: "lock", Path: path, Err: err}, file.Close())
	}
	return file, nil
}

// explain adds the cure to a failure to open a device.
func explain(device SPIDevice, err error) error {
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("SPI is off (%w); add the line %s to /boot/firmware/config.txt and reboot", err, device.Enabler())
	case errors.Is(err, fs.ErrPermission):
		return fmt.Errorf("%w; join the group spi with 'sudo usermod -aG spi $USER', then log in again", err)
	case errors.Is(err, ErrBusy):
		return fmt.Errorf("%w; stop it first (the service: 'sudo systemctl stop lifepanel')", err)
	}
	return err
}

func (s *spidev) Connect(clock physic.Frequency, mode spi.Mode, bits int) (spi.Conn, error) {
	conn, err := s.PortCloser.Connect(clock, mode, bits)
	return spidevConn{conn, s}, err
}

func (s *spidev) Close() error {
	s.closed = true
	return errors.Join(s.PortCloser.Close(), s.lock.Close())
}

// spidevConn knows the size of the kernel's buffer, which periph reads only when
// its drivers start, and keeps drivers off a closed port, on which periph panics.
type spidevConn struct {
	spi.Conn
	port *spidev
}

func (c spidevConn) MaxTxSize() int { return c.port.buffer }

func (c spidevConn) Tx(w, r []byte) error {
	if c.port.closed {
		return fs.ErrClosed
	}
	return c.Conn.Tx(w, r)
}
