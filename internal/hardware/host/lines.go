package host

import (
	"errors"
	"fmt"
	"os"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
	"periph.io/x/conn/v3/gpio"

	"lifepanel/input"
)

// Requests, flags and structures of version 2 of the GPIO character device.
const (
	getLinesRequest  = 0xC250B407
	getValuesRequest = 0xC010B40E

	lineInput, lineBothEdges = 1 << 2, 1<<4 | 1<<5
	linePullUp, linePullDown = 1 << 8, 1 << 9
	risingEdgeEvent          = 1
)

type lineRequest struct {
	offsets  [64]uint32
	consumer [32]byte
	flags    uint64
	_        [264]byte
	count    uint32
	_        [24]byte
	fd       int32
}

type lineEvent struct {
	nanoseconds  uint64 // on the monotonic clock
	kind, offset uint32
	_            [32]byte
}

// lineSet is [input.Lines] with the time of each edge, which periph's own line
// set drops. One set has one queue, which keeps the order of an encoder's edges.
type lineSet struct {
	*os.File
	count int
	event lineEvent // the latest
}

func openLines(pins []input.Pin, pull gpio.Pull) (*lineSet, error) {
	header, err := findHeaderChip()
	if err != nil {
		return nil, err
	}
	chip, err := os.Open(header.path)
	if err != nil {
		return nil, err
	}
	defer chip.Close()
	request := lineRequest{flags: lineInput | lineBothEdges | linePullUp, count: uint32(len(pins))}
	if pull == gpio.PullDown {
		request.flags = lineInput | lineBothEdges | linePullDown
	}
	copy(request.consumer[:], fmt.Sprint("lifepanel@", os.Getpid()))
	for i, pin := range pins {
		request.offsets[i] = uint32(pin)
	}
	if err := ioctl(chip, getLinesRequest, unsafe.Pointer(&request)); err != nil {
		return nil, explainRefusal(pins, err)
	}
	// Only a file that does not block can have a deadline.
	if err := unix.SetNonblock(int(request.fd), true); err != nil {
		return nil, errors.Join(err, unix.Close(int(request.fd)))
	}
	return &lineSet{File: os.NewFile(uintptr(request.fd), header.path), count: len(pins)}, nil
}

func (l *lineSet) Read(gpio.GPIOValue) (gpio.GPIOValue, error) {
	values := struct{ bits, mask uint64 }{mask: 1<<l.count - 1}
	err := ioctl(l.File, getValuesRequest, unsafe.Pointer(&values))
	return gpio.GPIOValue(values.bits), err
}

func (l *lineSet) Halt() error { return l.SetReadDeadline(time.Unix(1, 0)) }

func (l *lineSet) WaitForEdge(timeout time.Duration) (int, gpio.Edge, error) {
	if err := l.SetReadDeadline(time.Now().Add(timeout)); err != nil {
		return 0, gpio.NoEdge, err
	}
	event := unsafe.Slice((*byte)(unsafe.Pointer(&l.event)), unsafe.Sizeof(l.event))
	_, err := l.File.Read(event)
	// After a stall the deadline passes without a look at the queue. A release
	// that waits there must come first, or its push would be taken for a hold.
	if errors.Is(err, os.ErrDeadlineExceeded) && control(l.File, func(fd uintptr) error { _, err := unix.Read(int(fd), event); return err }) == nil {
		err = nil
	}
	switch {
	case err != nil:
		return 0, gpio.NoEdge, err
	case l.event.kind == risingEdgeEvent:
		return int(l.event.offset), gpio.RisingEdge, nil
	}
	return int(l.event.offset), gpio.FallingEdge, nil
}

// EdgeAge returns how long ago the kernel saw the latest edge.
func (l *lineSet) EdgeAge() time.Duration {
	var now unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_MONOTONIC, &now) // That clock always exists.
	return time.Duration(now.Nano() - int64(l.event.nanoseconds))
}
