package host

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unsafe"

	"golang.org/x/sys/unix"

	"lifepanel/input"
)

// headerLabel starts the label of the chip behind the header on every model:
// pinctrl-bcm2835, pinctrl-bcm2711, pinctrl-rp1. Its device number varies
// between kernels. Of several such chips the first by label counts,
// and of those with one label the last to be registered.
const headerLabel = "pinctrl-"

// Requests of the GPIO character device.
const (
	chipInfoRequest = 0x8044B401
	lineInfoRequest = 0xC100B405
)

type chipInfo struct {
	name, label [32]byte
	lines       uint32
}

type lineInfo struct {
	name, consumer [32]byte
	offset, _      uint32
	flags          uint64
	_              [176]byte
}

const lineUsed = 1 // in lineInfo.flags

// ErrNoGPIO means that the machine has no Raspberry Pi header.
var ErrNoGPIO = errors.New("this machine has no Raspberry Pi GPIO header")

// A chip is a GPIO character device that this process may open.
type chip struct{ path, name, label string }

func (c chip) outranks(other chip) bool {
	// Names end in a number, so the longer is the later.
	return cmp.Or(cmp.Compare(other.label, c.label), cmp.Compare(len(c.name), len(other.name)), cmp.Compare(c.name, other.name)) > 0
}

// findHeaderChip looks afresh each time, since a chip may appear, or be granted, late.
func findHeaderChip() (chip, error) {
	paths, _ := filepath.Glob("/dev/gpiochip*") // the pattern is well formed
	return chooseChip(paths, describeChip)
}

func chooseChip(paths []string, describe func(path string) (chip, error)) (chip, error) {
	var best chip
	failure := ErrNoGPIO
	for _, path := range paths {
		c, err := describe(path)
		switch {
		case errors.Is(err, fs.ErrPermission):
			failure = fmt.Errorf("%w; join the group gpio (sudo usermod -aG gpio $USER) and log in again", err)
		case err == nil && strings.HasPrefix(c.label, headerLabel) && (best == chip{} || c.outranks(best)):
			best = c
		}
	}
	if best == (chip{}) {
		return best, failure
	}
	return best, nil
}

func describeChip(path string) (chip, error) {
	f, err := os.Open(path)
	if err != nil {
		return chip{}, err
	}
	defer f.Close()
	var info chipInfo
	if err := ioctl(f, chipInfoRequest, unsafe.Pointer(&info)); err != nil {
		return chip{}, err
	}
	return chip{path, unix.ByteSliceToString(info.name[:]), unix.ByteSliceToString(info.label[:])}, nil
}

// Kernel is the owner of a pin that a driver has switched to another function. Such a pin bears no name.
const Kernel = "the kernel"

// PinOwners names the program or driver that holds each busy pin of the header.
func PinOwners() (map[input.Pin]string, error) {
	c, err := findHeaderChip()
	if err != nil {
		return nil, err
	}
	f, err := os.Open(c.path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	owners := map[input.Pin]string{}
	for pin := input.MinPin; pin <= input.MaxPin; pin++ {
		info := lineInfo{offset: uint32(pin)}
		if err := ioctl(f, lineInfoRequest, unsafe.Pointer(&info)); err != nil {
			return nil, fmt.Errorf("asking about %s: %w", pin, err)
		}
		if info.flags&lineUsed == 0 {
			continue
		}
		if owners[pin] = unix.ByteSliceToString(info.consumer[:]); owners[pin] == "" {
			owners[pin] = Kernel
		}
	}
	return owners, nil
}

func ioctl(f *os.File, request uintptr, arg unsafe.Pointer) error {
	return control(f, func(fd uintptr) error {
		if _, _, errno := unix.Syscall(unix.SYS_IOCTL, fd, request, uintptr(arg)); errno != 0 {
			return &fs.PathError{Op: "ioctl", Path: f.Name(), Err: errno}
		}
		return nil
	})
}

// control lends out a file's descriptor, and leaves its deadlines working.
func control(f *os.File, use func(fd uintptr) error) error {
	raw, err := f.SyscallConn()
	if err != nil {
		return err
	}
	closed := raw.Control(func(fd uintptr) { err = use(fd) })
	return cmp.Or(closed, err)
}
