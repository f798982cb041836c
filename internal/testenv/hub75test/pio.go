package hub75test

import (
	"encoding/binary"
	"math"
	"math/bits"
	"syscall"
	"time"
	"unsafe"
)

// PIO models /dev/pio0: the kernel's requests and DMA queue, in front of one state machine.
type PIO struct {
	// Starve, if set, is asked before each word how long it is late.
	Starve func() time.Duration
	// Fail, if set, may refuse a request. A transfer refused with EINTR is half done.
	Fail func(request uint32) error
	// Blocking makes a transfer return only once it has been played, as it does before the kernels of
	// mid-2026, and Gap passes before the next can start. Otherwise a transfer waits only for room in the queue.
	Blocking bool
	Gap      time.Duration
	// Hang, if set, holds each transfer until it is closed. The transfer then fails.
	Hang chan struct{}
	// Sent counts the bytes transferred.
	Sent int

	board *Board
	machine
	claimed, loaded      bool
	bufferSize, capacity int
	queue                [][]uint32
}

// InUse reports whether a state machine is claimed or a program loaded.
func (p *PIO) InUse() bool { return p.claimed || p.loaded }

// pioMachine is the one that is free. It is not 0, so that a driver must use the number it is given.
const pioMachine = 2

// Ioctl implements [hub75.PIO].
func (p *PIO) Ioctl(request uint32, argument []byte) (int, error) {
	if int(request>>16&0x3FFF) != len(argument) {
		return 0, syscall.EINVAL
	}
	var refusal error
	if p.Fail != nil {
		refusal = p.Fail(request)
	}
	const transfer = 0x40086601 + bits.UintSize/8<<16
	if request == transfer && p.Hang != nil {
		<-p.Hang
		return 0, syscall.ETIMEDOUT
	}
	if request == transfer && (refusal == nil || refusal == syscall.EINTR) { //nolint:errorlint // An errno is never wrapped here.
		return 0, p.transfer(argument, refusal)
	}
	if refusal != nil {
		return 0, refusal
	}
	half := func(i int) uint32 { return uint32(binary.LittleEndian.Uint16(argument[2*i:])) }
	word := func(i int) uint32 { return binary.LittleEndian.Uint32(argument[4*i:]) }
	pins := &p.board.pins
	mine, myBit := p.claimed && half(0) == pioMachine, p.claimed && half(0) == 1<<pioMachine
	switch {
	case request == 0x40026614 && half(0) == 0 && !p.claimed && cap(argument) >= 4:
		p.claimed = true
		return pioMachine, nil
	case request == 0x40026615 && myBit:
		p.claimed = false
	case request == 0x4044660B && half(0) <= 32 && half(1) == 0 && !p.loaded:
		for i := range half(0) {
			p.program[i] = half(2 + int(i))
		}
		p.loaded = true
	case request == 0x4004660C && p.loaded:
		p.loaded = false
	case request == 0x40086600 && mine && half(1) == 0 && half(2)%4 == 0 && half(3) >= 1 && half(3) <= 4:
		p.bufferSize, p.capacity = int(half(2)), int(half(3))
	case request == 0x40026621 && mine:
		p.queue = nil
	case request == 0x4014661E && mine:
		return 0, p.configure(half(1), word(1), word(2), word(3), word(4))
	case request == 0x400C6623 && mine:
		p.levels = p.levels&^word(2) | word(1)&word(2)
	case request == 0x400C6624 && mine:
		p.directions = p.directions&^word(2) | word(1)&word(2)
	case request == 0x40046625 && myBit:
		p.enabled = argument[2] != 0
	case request == 0x40046633 && half(0) < 28:
		if !p.board.Wires.refuses(half(0), false) {
			pins.controls[half(0)] = pins.controls[half(0)]&^0x1F | half(1)
		}
		pins.padsOn |= 1 << half(0)
	case request == 0x40046635 && half(0) < 28:
		pins.controls[half(0)] = pins.controls[half(0)]&^0x3000 | half(1)<<12
	case request == 0x40046639 && half(0) < 28 && half(1) < 4:
	default:
		return 0, syscall.EINVAL
	}
	pins.applyControls()
	return 0, nil
}

func (p *PIO) transfer(argument []byte, interrupted error) error {
	size := int(binary.LittleEndian.Uint16(argument[4:]))
	if binary.LittleEndian.Uint32(argument) != pioMachine || size == 0 || size%4 != 0 || size > p.bufferSize || !p.enabled {
		return syscall.EINVAL
	}
	words := unsafe.Slice(*(**uint32)(unsafe.Pointer(&argument[8])), size/4)
	if interrupted != nil {
		words = words[:len(words)/2]
		binary.LittleEndian.PutUint16(argument[4:], uint16(size-4*len(words)))
		*(*uintptr)(unsafe.Pointer(&argument[8])) += uintptr(4 * len(words))
	}
	if len(words) > 0 {
		p.runUntil(math.MaxInt64, p.capacity)
		p.queue = append(p.queue, append([]uint32(nil), words...))
		p.Sent += 4 * len(words)
	}
	if p.Blocking {
		p.runUntil(math.MaxInt64, 0)
		p.board.idle(span(p.Gap))
	}
	p.board.checkIn()
	return interrupted
}

// runUntil runs the machine up to a time, or until it is out of data or fewer
// than keep buffers are queued.
func (p *PIO) runUntil(until picoseconds, keep int) {
	for p.enabled && p.board.now < until && len(p.queue) >= keep {
		if !p.step(p, until) {
			return
		}
	}
}

// pull returns the next word, after whatever wait there is for it.
func (p *PIO) pull() (word uint32, ok bool) {
	var late time.Duration
	if p.Starve != nil {
		late = p.Starve()
	}
	if (late > 0 || len(p.queue) == 0) && p.board.panel.Enabled() {
		p.board.panel.fault("PIO stalled while OE was low")
	}
	if len(p.queue) == 0 {
		return 0, false
	}
	p.board.moveTo(p.board.now + span(late))
	word, p.queue[0] = p.queue[0][0], p.queue[0][1:]
	if len(p.queue[0]) == 0 {
		p.queue = p.queue[1:]
	}
	return word, true
}
