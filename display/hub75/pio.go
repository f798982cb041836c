package hub75

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"
	"runtime"
	"sync/atomic"
	"syscall"
	"time"
	"unsafe"
)

// The requests of /dev/pio0. The size of the argument is added when one is made.
const (
	pioConfigXfer   = 0x00
	pioXferData     = 0x01
	pioAddProgram   = 0x0B
	pioRemove       = 0x0C
	pioClaim        = 0x14
	pioUnclaim      = 0x15
	pioInit         = 0x1E
	pioClearFIFOs   = 0x21
	pioSetPins      = 0x23
	pioSetPinDirs   = 0x24
	pioSetEnabled   = 0x25
	pioSetFunction  = 0x33
	pioSetOutOver   = 0x35
	pioSetDrive     = 0x39
	pioRequestFlags = 0x40006600
)

const (
	// Larger transfers time out on early kernels.
	pioBufferWords = 65532 / 4
	// pioBuffers is how many transfers a recent kernel queues. An older one
	// returns from each only when it has been played.
	pioBuffers = 4
)

// pio drives the pins from a state machine of the Pi 5's PIO block.
type pio struct {
	pioStream
	device  PIO
	clock   Clock
	opts    *Opts
	machine uint16
	program []uint16
	// meter is fed by run, since the time of the scan is only that of the words.
	meter *rateMeter

	// err is the first request to fail. Later ones are not made.
	err      error
	argument []byte
	ignored  error

	// The scan builds a refresh in words while run sends the one before from spare.
	// Meanwhile only run makes requests.
	spare  []uint32
	built  chan []uint32
	failed atomic.Bool
	// sent is the machine's time at the end of each of the last few flushes.
	sent [pioBuffers + 3]time.Duration
}

// pioSlowdown returns the slowdown in force. At its fastest the machine outruns
// the kernel and waits for words, so a busy picture refreshes more slowly and
// looks dimmer. By default it therefore keeps to the kernel's pace, unless that
// would cost so much of the refresh rate that every picture flickered.
func pioSlowdown(o *Opts) uint32 {
	const (
		feed = 148 * time.Nanosecond // a word, at the kernel's 27 MB/s
		// paced is the least slowdown at which a word lasts that long.
		paced = (feed/pioCycle-pioRunCycles)/2 + 1 - pioFastestHalf
	)
	busiest := time.Duration(o.Scan()*o.Planes*o.Columns()) * feed
	period := time.Second / time.Duration(cmp.Or(o.Refresh, defaultRefresh))
	if o.Slowdown == 0 && busiest <= period*6/10 {
		return uint32(paced)
	}
	return o.slowdown(Pi5, minClockPeriod) // The program is never too fast.
}

// newPIO takes a state machine and loads the program, with no pin joined to it yet.
func newPIO(hw *Hardware, o *Opts, meter *rateMeter) (*pio, error) {
	half := pioFastestHalf + pioSlowdown(o)
	p := &pio{device: hw.PIO, clock: hw.Clock, opts: o, meter: meter, program: pioProgram(uint16(half)), argument: make([]byte, 0, 128)}
	p.pioStream = pioStream{clk: o.Pins.bit(CLK), controls: o.Pins.Mask(LAT, E), half: time.Duration(half), levels: o.Pins.bit(OE)}

	p.machine = uint16(p.call("claim a state machine", pioClaim, 0))
	if p.err != nil {
		return nil, p.err
	}
	var code [2 + 32]uint16
	code[0] = uint16(len(p.program)) // code[1] is the address, 0.
	copy(code[2:], p.program)
	if p.call("load the program", pioAddProgram, code[:]...); p.err != nil {
		err := p.err
		p.err = nil
		p.call("free the state machine", pioUnclaim, 1<<p.machine)
		return nil, err
	}
	p.call("set up DMA", pioConfigXfer, p.machine, 0, 4*pioBufferWords, pioBuffers)
	p.call("clear the FIFO", pioClearFIFOs, p.machine)
	const joinFIFOs, shiftRight, autopull = 1 << 30, 1 << 19, 1 << 17
	p.call32("set up the state machine", pioInit,
		1<<16, // every cycle
		uint32(len(p.program)-1)<<12,
		joinFIFOs|shiftRight|autopull,
		1<<29|1<<26|pioPins<<20|uint32(o.Pins[CLK])<<10|uint32(o.Pins[OE])<<5)
	if err := p.err; err != nil {
		_ = p.abandon()
		return nil, err
	}
	// A word for each column of each plane is the worst that a picture can ask.
	p.words = make([]uint32, 0, o.Scan()*o.Planes*(o.Columns()+16))
	p.spare, p.built = make([]uint32, 0, cap(p.words)), make(chan []uint32)
	return p, nil
}

// call makes a request whose argument is 16-bit fields.
func (p *pio) call(purpose string, request uint32, fields ...uint16) int {
	p.argument = p.argument[:0]
	for _, field := range fields {
		p.argument = binary.LittleEndian.AppendUint16(p.argument, field)
	}
	return p.ioctl(purpose, request)
}

// call32 makes a request whose argument is the machine's number and 32-bit fields.
func (p *pio) call32(purpose string, request uint32, fields ...uint32) {
	p.argument = binary.LittleEndian.AppendUint32(p.argument[:0], uint32(p.machine))
	for _, field := range fields {
		p.argument = binary.LittleEndian.AppendUint32(p.argument, field)
	}
	p.ioctl(purpose, request)
}

// ioctl sends the argument. It has room to spare, because the kernel takes a
// positive result for a number of bytes to copy back.
func (p *pio) ioctl(purpose string, request uint32) int {
	for p.err == nil {
		result, err := p.device.Ioctl(pioRequestFlags|uint32(len(p.argument))<<16|request, p.argument)
		switch {
		case err == nil:
			return result
		case !errors.Is(err, syscall.EINTR):
			p.err = fmt.Errorf("PIO: cannot %s: %w", purpose, err)
		}
		// After a signal the argument says how far a transfer got, so it goes again as it is.
	}
	return 0
}

func (p *pio) port(Board) port { return p.pioStream.port() }

func (p *pio) claim() error {
	pins, bridged := p.opts.Pins.all(), only(1<<p.opts.Bridged(), p.opts.Bridged() != 0)
	p.call32("set the pins", pioSetPins, p.opts.Pins.bit(OE), pins)
	p.call32("make the pins outputs", pioSetPinDirs, pins, pins|bridged)
	// The bridged pin is let go before OE is driven, and OE is high before anything else moves.
	for _, pin := range append([]uint8{p.opts.Bridged()}, p.opts.Pins[:]...) {
		if pin != 0 {
			const normal, eightMilliamps = 0, 2
			p.call("take a pin", pioSetFunction, uint16(pin), rp1FunctionPIO)
			if p.err != nil {
				break
			}
			// A pin works without these, and Raspberry Pi's own library ignores their results.
			p.call("clear a pin's override", pioSetOutOver, uint16(pin), normal)
			p.ignored, p.err = cmp.Or(p.ignored, p.err), nil
			p.call("set a pin's drive", pioSetDrive, uint16(pin), eightMilliamps)
			p.ignored, p.err = cmp.Or(p.ignored, p.err), nil
		}
	}
	p.call("start the state machine", pioSetEnabled, 1<<p.machine, 1)
	return p.err
}

// run keeps this thread, which may be real-time, for sending. A kernel that blocks
// in each transfer would otherwise leave the panel dark while the next is built.
func (p *pio) run(scan func() bool) (ok bool) {
	go func() {
		defer close(p.built)
		ok = scan()
	}()
	for words := range p.built {
		if words == nil {
			p.meter.running = false // The scan has parked.
		} else {
			p.meter.note(p.clock.Now())
		}
		p.send(words)
		p.failed.Store(p.err != nil)
	}
	return ok && p.err == nil
}

func (p *pio) flush(wait bool) bool {
	// run takes each item only when it has sent the one before.
	if p.built <- p.words; wait {
		p.built <- nil
	}
	p.words, p.spare, p.inRun = p.spare[:0], p.words, false
	copy(p.sent[:], p.sent[1:])
	p.sent[len(p.sent)-1] = p.Now()
	return !p.failed.Load()
}

func (p *pio) send(refresh []uint32) {
	for words := refresh; len(words) > 0; {
		n := min(len(words), pioBufferWords)
		p.argument = binary.LittleEndian.AppendUint32(p.argument[:0], uint32(p.machine))
		p.argument = binary.LittleEndian.AppendUint32(p.argument, uint32(4*n))
		// The words are on the heap, where they do not move.
		address := uint64(uintptr(unsafe.Pointer(&words[0])))
		p.argument = binary.LittleEndian.AppendUint64(p.argument, address)[:8+bits.UintSize/8]
		p.ioctl("send a refresh", pioXferData)
		words = words[n:]
	}
	runtime.KeepAlive(refresh)
}

func (p *pio) functions() (oe, others uint32) { return rp1FunctionPIO, rp1FunctionPIO }
func (p *pio) fault() error                   { return fmt.Errorf("%w (%w)", ErrPIOStalled, p.err) }
func (p *pio) warning() error                 { return p.ignored }

// release lets the queue drain and stops the machine, leaving OE high whatever it was doing.
func (p *pio) release() error {
	for left := p.Now() - p.sent[0] + time.Millisecond; left > 0 && p.Now() > 0; left -= darkPoll {
		p.clock.Sleep(min(left, darkPoll))
	}
	p.err = nil
	p.call("stop the state machine", pioSetEnabled, 1<<p.machine, 0)
	stopped := p.err
	p.err = nil
	p.call32("raise OE", pioSetPins, p.opts.Pins.bit(OE), p.opts.Pins.bit(OE))
	return cmp.Or(stopped, p.err, p.abandon())
}

func (p *pio) abandon() error {
	p.err = nil
	p.call("unload the program", pioRemove, uint16(len(p.program)), 0)
	p.call("free the state machine", pioUnclaim, 1<<p.machine)
	return p.err
}
