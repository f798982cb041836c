// Package hub75 drives HUB75 LED panels from the header of a Raspberry Pi, Zero
// to 5, without cgo.
//
// Such a panel stores no picture and lights two rows at a time, so a [Dev] keeps
// a thread refreshing it. Shades come from bit planes, each lit twice as long as
// the one before, and brightness from scaling those times. The PWM block or the
// Pi 5's PIO times them where it can, and the processor otherwise.
//
// A [DPI] needs no such thread: the display output of a Pi Zero to 4 repeats a
// whole refresh from a frame buffer. It is experimental.
//
// The driver is handed its [Hardware]: package rpi opens the real thing.
// [Record] needs none.
package hub75

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"lifepanel/display"
)

// backend is an output together with its setting up and taking down.
type backend interface {
	output
	port(Board) port
	// run calls scan, on this thread or beside it, and returns its result once the hardware has all that it made.
	run(scan func() bool) bool
	// claim takes the pins, with the panel dark.
	claim() error
	// functions are those that claim gives to the pins.
	functions() (oe, others uint32)
	// release follows claim and leaves the panel dark; abandon takes its place if there was none.
	release() error
	abandon() error
	// fault explains why settle or flush was false.
	fault() error
	// warning is a failure that claim went on from.
	warning() error
}

// scanTimeout is how long the scan thread may take to answer.
const scanTimeout = 5 * time.Second

var (
	errClosed = errors.New("hub75: the panel is closed")
	// ErrStuck means that the scan has not ended. Its [Thread] is lost until the process ends.
	ErrStuck = errors.New("hub75: the scan thread does not answer")
	// ErrPIOStalled means that a transfer to PIO has failed or hung. The pins still work without PIO.
	ErrPIOStalled = errors.New("PIO has stopped taking refreshes")
)

// Dev is a display of HUB75 panels. It is safe for concurrent use.
type Dev struct {
	scan              *scanner
	fallback, warning error
	bounds            image.Rectangle
	done              chan struct{}
	err               error    // set before done is closed
	check             pinCheck // without registers if PIO is the only way to the pins
	hung              atomic.Bool

	mu        sync.Mutex
	encoder   *encoder
	canvas    *image.RGBA
	drawing   uint32 // the frame that the next picture goes into
	pulses    pulseTable
	lit       bool // the brightness is above 0
	refreshes uint64
	watch     progress
	closed    bool
	guarded   chan struct{}
}

var (
	_ display.Panel   = (*Dev)(nil)
	_ display.Scanner = (*Dev)(nil)
	_ display.Healer  = (*Dev)(nil)
)

// New takes the pins and starts the scan, with a black picture at brightness 0.
// What is impossible is refused, as a [*display.OptionError], before any pin is driven.
// So is a wiring that would drive both ends of a wire from GPIO4 to GPIO18. The pins
// are then read back, and one that is stuck or shorted is refused with the panel dark.
func New(hw Hardware, opts Opts) (*Dev, error) {
	o, err := opts.Resolve()
	if err != nil {
		return nil, err
	}
	if _, known := boards[hw.Board]; !known {
		return nil, fmt.Errorf("hub75: %d is not a board", hw.Board)
	}
	d := &Dev{bounds: image.Rect(0, 0, o.Width, o.Height), done: make(chan struct{})}
	shield := shieldable(&hw)
	meter := &rateMeter{}
	out, err := d.choose(hw, &o, shield, meter)
	if err != nil {
		return nil, err
	}
	port := out.port(hw.Board)
	clock := cmp.Or[Clock](hw.Clock, &runtimeClock{})
	if d.scan, err = newScanner(&o, port, hw.Board == PiZero, clock); err != nil {
		return nil, cmp.Or(err, out.abandon())
	}
	if d.check.gpio != nil {
		if err := d.check.run(); err != nil {
			return nil, errors.Join(fmt.Errorf("hub75: %w", err), out.abandon())
		}
	}
	run := d.scan.run
	d.scan.out, d.scan.clock, d.scan.meter = out, clock, meter
	if shield && !port.streams {
		run, d.scan.clock = d.scan.shielded, cmp.Or[Clock](hw.Clock, &systemClock{})
	}
	d.canvas, d.encoder = image.NewRGBA(d.bounds), newEncoder(&o)
	for i := range d.scan.frames {
		d.scan.frames[i] = d.encoder.newFrame()
	}

	claimed := make(chan error)
	job := func() {
		defer close(d.done)
		defer func() {
			failed := d.err != nil
			d.err = cmp.Or(d.err, out.release())
			if failed && port.overlaps {
				// The other pins still work, and a row left in the latches would light at the next reboot.
				d.scan.park()
			}
		}()
		err := out.claim()
		if err == nil {
			err = d.check.switched(out.functions())
		}
		claimed <- err
		if err == nil && !out.run(run) {
			d.err = fmt.Errorf("hub75: %w", out.fault())
		}
	}
	if !start(hw.Thread, job) {
		return nil, cmp.Or(errors.New("hub75: the thread is still scanning another panel"), out.abandon())
	}
	if err := <-claimed; err != nil {
		<-d.done
		if !port.streams || hw.GPIO == nil {
			return nil, fmt.Errorf("hub75: %w", err)
		}
		hw.PIO = nil
		software, softwareErr := New(hw, opts)
		if softwareErr == nil {
			software.fallback = err
		}
		return software, softwareErr
	}
	d.warning = cmp.Or(d.check.warning, out.warning())
	return d, nil
}

func start(t *Thread, job func()) bool {
	if t == nil {
		go func() {
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			job()
		}()
		return true
	}
	select {
	case t.jobs <- job:
		return true
	case <-time.After(scanTimeout):
		return false
	}
}

// choose returns the best backend that works, and notes why there is no better.
func (d *Dev) choose(hw Hardware, o *Opts, shield bool, meter *rateMeter) (backend, error) {
	given := hw.Clock
	if hw.GPIO != nil {
		if hw.Clock = cmp.Or[Clock](given, &runtimeClock{}); shield {
			hw.Clock = cmp.Or[Clock](given, &systemClock{})
		}
		d.check.gpio = newGPIO(&hw, o)
	}
	var better backend
	switch {
	case hw.Board == Pi5 && hw.PIO == nil:
		d.fallback = errors.New("PIO is not available")
	case hw.Board == Pi5:
		hw.Clock = cmp.Or[Clock](given, &runtimeClock{})
		better, d.fallback = newPIO(&hw, o, meter)
	case hw.GPIO != nil:
		better, d.fallback = newPWM(&hw, d.check.gpio)
	}
	switch {
	case better != nil && d.fallback == nil:
		return better, nil
	case hw.GPIO == nil:
		return nil, errors.Join(errors.New("hub75: there are no GPIO registers"), d.fallback)
	}
	return d.check.gpio, nil
}

// Timing returns how the panel is refreshed.
func (d *Dev) Timing() Timing { return d.scan.Timing }

// Fallback returns why light is timed in software, or nil if it is not.
func (d *Dev) Fallback() error { return d.fallback }

// Warning returns a failure that the driver went on from, or nil.
func (d *Dev) Warning() error { return d.warning }

func (d *Dev) String() string { return fmt.Sprintf("HUB75{%dx%d}", d.bounds.Dx(), d.bounds.Dy()) }

// ColorModel implements [display.Panel].
func (d *Dev) ColorModel() color.Model { return color.RGBAModel }

// Bounds implements [display.Panel].
func (d *Dev) Bounds() image.Rectangle { return d.bounds }

// Draw implements [display.Panel]. It does not wait: the picture appears, whole,
// with the next refresh.
func (d *Dev) Draw(r image.Rectangle, src image.Image, sp image.Point) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	draw.Draw(d.canvas, r, src, sp, draw.Src)
	return d.publish()
}

// SetBrightness implements [display.Panel]. Light is in proportion to percent.
func (d *Dev) SetBrightness(percent int) error {
	if err := display.CheckBrightness(percent); err != nil {
		return err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.pulses.fill(&d.scan.port, d.scan.Unit, d.scan.planes, percent)
	d.lit = percent > 0
	return d.publish()
}

// publish swaps a new frame for the one in the mailbox, which the scan is never reading.
func (d *Dev) publish() error {
	if d.closed {
		return errClosed
	}
	f := &d.scan.frames[d.drawing]
	f.dark = true
	if d.lit {
		d.encoder.encode(f, d.canvas)
		f.pulses = d.pulses
	}
	d.drawing = atomic.SwapUint32(&d.scan.mailbox, d.drawing|fresh) &^ fresh
	return d.Err()
}

// Halt implements [display.Panel]. It returns once the scan has gone dark.
func (d *Dev) Halt() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.closed {
		return nil
	}
	clear(d.canvas.Pix)
	err := d.publish()
	for deadline := time.Now().Add(scanTimeout); err == nil; err = d.Err() {
		if atomic.LoadUint32(&d.scan.mailbox)&fresh == 0 && atomic.LoadUint32(&d.scan.parked) != 0 {
			break
		}
		if time.Now().After(deadline) {
			return ErrStuck
		}
		time.Sleep(time.Millisecond)
	}
	return err
}

// Refreshes implements [display.Scanner].
func (d *Dev) Refreshes() uint64 {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.refreshes += uint64(atomic.LoadUint32(&d.scan.refreshes) - uint32(d.refreshes))
	return d.refreshes
}

// Err implements [display.Scanner]. After a fault the panel is dark.
func (d *Dev) Err() error {
	select {
	case <-d.done:
		return d.err
	default:
	}
	if d.hung.Load() {
		return fmt.Errorf("hub75: %w (a transfer has not returned)", ErrPIOStalled)
	}
	return nil
}

// Close ends the scan. It leaves zeros in the panel's latches and OE driven high.
func (d *Dev) Close() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.closed {
		return nil
	}
	d.closed = true
	defer d.unguard()
	atomic.StoreUint32(&d.scan.stop, 1)
	patience, err := scanTimeout, ErrStuck
	if d.hung.Load() {
		patience = 2 * darkPoll
	}
	select {
	case <-d.done:
		err = d.err
	case <-time.After(patience):
	}
	if err != nil && d.scan.streams && d.check.gpio != nil {
		// A failed PIO cannot shift zeros, or even be trusted to raise OE.
		err = errors.Join(err, takePins(d.check.gpio))
	}
	return err
}
