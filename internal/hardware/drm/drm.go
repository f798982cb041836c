// Package drm finds the DPI output among the kernel's display cards, sets a mode
// on it and flips pages.
package drm

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"unsafe"

	"golang.org/x/sys/unix"
)

var (
	// ErrNoOutput means that no card has a DPI connector.
	ErrNoOutput = errors.New("no display card has a DPI output")
	// ErrHeld means that another program is the card's master.
	ErrHeld = errors.New("another program, such as a desktop, holds the display card")
	// ErrSwitchedOff means that the connector offers no mode. The kernel has then not learnt its pixel format either.
	ErrSwitchedOff = errors.New("the DPI output is switched off")
)

// A Mode is the timing of a frame. Clock is in Hz. What the totals add is shared
// equally between the front porch, the sync pulse and the back porch.
type Mode struct{ Clock, Width, Height, TotalWidth, TotalHeight int }

// Refresh returns the frames in a second.
func (m Mode) Refresh() float64 { return float64(m.Clock) / float64(m.TotalWidth*m.TotalHeight) }

func (m Mode) String() string {
	return fmt.Sprintf("%dx%d at %.0f Hz (a pixel clock of %g MHz)", m.Width, m.Height, m.Refresh(), float64(m.Clock)/1e6)
}

// A Card is an open display card that has a DPI output. It belongs to one goroutine.
type Card struct {
	// Path is the device file.
	Path string

	fd int
	// ioctl is the kernel's, or a test's.
	ioctl func(fd int, request uintptr, argument unsafe.Pointer) unix.Errno
	// otherCRTCs feed the other outputs, such as HDMI.
	otherCRTCs      []uint32
	connector, crtc uint32
	crtcIndex       int
	buffers         [2]uint32
	mapped          [][]byte
	flipping        bool
}

// Open returns the card with the DPI output. The first to open a card is its master until it closes it.
func Open() (*Card, error) {
	paths, _ := filepath.Glob("/dev/dri/card*") // The pattern is valid.
	failure := ErrNoOutput
	for _, path := range paths {
		fd, err := unix.Open(path, unix.O_RDWR|unix.O_CLOEXEC|unix.O_NONBLOCK, 0)
		if err != nil {
			failure = &fs.PathError{Op: "open", Path: path, Err: err}
			continue
		}
		c := &Card{Path: path, fd: fd, ioctl: ioctl}
		// A card that only renders, as the Pi 4 has one, refuses the questions.
		if c.findOutput() {
			return c, nil
		}
		_ = unix.Close(fd) // Nothing was done with it.
	}
	return nil, failure
}

// Close gives the card up. The kernel then takes the pages off the output.
func (c *Card) Close() (err error) {
	for _, memory := range c.mapped {
		err = errors.Join(err, unix.Munmap(memory))
	}
	c.mapped = nil
	return errors.Join(err, unix.Close(c.fd))
}

// HasConsole reports whether the kernel's console is on the card. It takes the output whenever no program has it.
func (c *Card) HasConsole() bool {
	_, err := os.Stat(filepath.Join("/sys/class/drm", filepath.Base(c.Path), "device/graphics"))
	return !errors.Is(err, fs.ErrNotExist)
}

func ioctl(fd int, request uintptr, argument unsafe.Pointer) unix.Errno {
	_, _, errno := unix.Syscall(unix.SYS_IOCTL, uintptr(fd), request, uintptr(argument))
	return errno
}

// call makes the request with the given number, whose argument the kernel reads and writes.
func call[T any](c *Card, number uintptr, argument *T) error {
	const readWrite, drm = 3 << 30, 'd' << 8
	request := readWrite | unsafe.Sizeof(*argument)<<16 | drm | number
	for {
		switch errno := c.ioctl(c.fd, request, unsafe.Pointer(argument)); errno {
		case 0:
			return nil
		case unix.EINTR:
		default:
			return errno
		}
	}
}

// address returns where a list is for the kernel. It stays there until it is unpinned.
func address[T any](pinner *runtime.Pinner, list []T) uint64 {
	pinner.Pin(&list[0])
	return uint64(uintptr(unsafe.Pointer(&list[0])))
}

func (c *Card) findOutput() bool {
	var pinner runtime.Pinner
	defer pinner.Unpin()
	const most = 32 // the bits in a mask of CRTCs or connectors
	crtcs, connectors, encoders := make([]uint32, most), make([]uint32, most), make([]uint32, most)
	card := resources{crtcs: address(&pinner, crtcs), connectors: address(&pinner, connectors), crtcCount: most, connectorCount: most}
	if call(c, getResources, &card) != nil {
		return false
	}
	for _, id := range connectors[:min(card.connectorCount, most)] {
		// With room for a mode, the kernel does not probe the connector, which can make a monitor blink.
		output := connector{id: id, encoders: address(&pinner, encoders), encoderCount: most, modes: address(&pinner, make([]modeInfo, 1)), modeCount: 1}
		if call(c, getConnector, &output) != nil || output.kind != connectorDPI {
			continue
		}
		feed := encoder{id: encoders[0]}
		if call(c, getEncoder, &feed) != nil {
			continue
		}
		crtcs := crtcs[:min(card.crtcCount, most)]
		for i, crtc := range crtcs {
			if feed.possibleCRTCs>>i&1 != 0 {
				c.connector, c.crtc, c.crtcIndex = id, crtc, i
				c.otherCRTCs = slices.Concat(crtcs[:i], crtcs[i+1:])
				return true
			}
		}
	}
	return false
}

// isMaster asks for something that only the master may, and that means nothing.
func (c *Card) isMaster() bool {
	var magic uint32
	return !errors.Is(call(c, authMagic, &magic), unix.EACCES)
}

// probe makes the kernel ask the connector for its modes, which is when it learns the pixel format. It needs the master.
func (c *Card) probe() error {
	output := connector{id: c.connector}
	if err := call(c, getConnector, &output); err != nil {
		return c.failed("probe the output", err)
	}
	if output.modeCount == 0 {
		return ErrSwitchedOff
	}
	return nil
}

func (c *Card) failed(action string, err error) error {
	return fmt.Errorf("%s: cannot %s: %w", c.Path, action, err)
}
