package input

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"periph.io/x/conn/v3/gpio"
)

// Lines is the part of periph's gpio.Group that reading needs. A
// gpioioctl.LineSet, requested as inputs with both edges, provides it. One set
// has one event queue, which keeps the order of an encoder's edges.
//
// If a set also has a method EdgeAge() time.Duration, which tells how long ago
// the edge last returned happened, a push survives a stall of the reader.
type Lines interface {
	// Read returns the levels; bit i is the i-th line of the set.
	Read(mask gpio.GPIOValue) (gpio.GPIOValue, error)
	// WaitForEdge returns the BCM number and direction of the next edge. After
	// the timeout, or a Halt, its error is os.ErrDeadlineExceeded.
	WaitForEdge(timeout time.Duration) (number int, edge gpio.Edge, err error)
	// Halt ends a wait that is under way.
	Halt() error
}

const (
	// idleWait is the longest wait. Edges and Halt end it early, so it only
	// bounds how long a lost edge can go unnoticed.
	idleWait = 30 * time.Second
	// minWait keeps a timeout positive, since periph takes zero for "forever",
	// and long enough that a waiting edge is read before it expires.
	minWait = time.Millisecond
	// quietTime is the silence after which the real levels are compared with
	// those that the edges told of.
	quietTime = 50 * time.Millisecond
	// confirmations is how many such comparisons in a row must find the same
	// difference. One proves nothing: the levels run ahead of the queue, and on
	// a busy machine a wait can expire with edges still in it.
	confirmations = 3
)

// Read decodes the controls until ctx ends, when it returns nil, or the lines
// fail. The set must hold c.Used() in that order, biased by c.Pull(); the
// caller closes it afterwards. The kernel queues only 16 edges a line, so emit
// must return promptly. While nothing is touched, Read sleeps.
func Read(ctx context.Context, lines Lines, c Config, emit func(Gesture)) error {
	if err := c.Validate(); err != nil {
		return err
	}
	w, err := newWatcher(lines, c.Used())
	if err != nil {
		return err
	}
	d, err := NewDecoder(c, w.levels, emit)
	if err != nil {
		return err
	}
	return w.run(ctx, d)
}

// Watch is Read without the decoding: it calls changed with the levels of the
// set's pins at the start, and again after each change, bounce included.
func Watch(ctx context.Context, lines Lines, pins []Pin, changed func(Levels)) error {
	w, err := newWatcher(lines, pins)
	if err != nil {
		return err
	}
	changed(w.levels)
	return w.run(ctx, levelFunc(changed))
}

// A listener is what a watcher feeds; see Decoder for the methods.
type listener interface {
	Set(now time.Time, levels Levels)
	Tick(now time.Time)
	Deadline() time.Time
}

type levelFunc func(Levels)

func (f levelFunc) Set(_ time.Time, levels Levels) { f(levels) }
func (levelFunc) Tick(time.Time)                   {}
func (levelFunc) Deadline() time.Time              { return time.Time{} }

// A watcher follows the levels of a line set through its edges.
type watcher struct {
	lines   Lines
	pins    []Pin
	levels  Levels
	told    time.Time // the latest time that the listener has been given
	check   time.Time // when to compare levels with the real ones
	suspect Levels    // real levels that differed
	doubts  int       // how many times in a row they did
}

func newWatcher(lines Lines, pins []Pin) (*watcher, error) {
	w := &watcher{lines: lines, pins: pins}
	// The first wait sets up a field that Halt reads without a lock, so it comes
	// before anyone can halt. It also lets the pull resistors charge the wires,
	// and drops the edges that this causes.
	for end := time.Now().Add(settleTime); time.Now().Before(end); {
		if _, _, err := lines.WaitForEdge(settleTime); err != nil && !errors.Is(err, os.ErrDeadlineExceeded) {
			return nil, fmt.Errorf("waiting for the controls: %w", err)
		}
	}
	var err error
	w.levels, err = w.sample()
	w.check = time.Now().Add(quietTime)
	return w, err
}

func (w *watcher) run(ctx context.Context, to listener) error {
	defer haltWhenDone(ctx, w.lines)()
	for ctx.Err() == nil {
		timeout := max(time.Until(earlier(w.check, to.Deadline())), minWait)
		number, edge, err := w.lines.WaitForEdge(timeout)
		now := time.Now()
		switch {
		case err == nil:
			w.check, w.doubts = now.Add(quietTime), 0
			if timed, ok := w.lines.(interface{ EdgeAge() time.Duration }); ok {
				// What was due before the edge comes first. Time never runs backwards for the listener.
				now = now.Add(-min(max(timed.EdgeAge(), 0), now.Sub(w.told)))
				to.Tick(now)
			}
			// An edge says what the level is now. Two alike in a row are normal.
			w.move(now, w.levels.With(Pin(number), edge == gpio.RisingEdge), to)
		case !errors.Is(err, os.ErrDeadlineExceeded):
			return fmt.Errorf("waiting for the controls: %w", err)
		case now.Before(w.check):
			to.Tick(now)
		default:
			if err := w.compare(now, to); err != nil {
				return err
			}
		}
		w.told = now
	}
	return nil
}

func (w *watcher) move(now time.Time, levels Levels, to listener) {
	if levels == w.levels {
		to.Tick(now)
		return
	}
	w.levels = levels
	to.Set(now, levels)
}

// compare makes up for an edge that the kernel lost or mislabelled, which
// would otherwise leave a button down for ever.
func (w *watcher) compare(now time.Time, to listener) error {
	actual, err := w.sample()
	if err != nil {
		return err
	}
	if actual != w.suspect {
		w.suspect, w.doubts = actual, 0
	}
	w.doubts++
	if actual != w.levels && w.doubts < confirmations {
		w.check = now.Add(quietTime)
		to.Tick(now)
		return nil
	}
	w.check, w.doubts = now.Add(idleWait), 0
	w.move(now, actual, to)
	return nil
}

func (w *watcher) sample() (Levels, error) {
	bits, err := w.lines.Read(0)
	if err != nil {
		return 0, fmt.Errorf("reading the controls: %w", err)
	}
	var levels Levels
	for i, pin := range w.pins {
		levels = levels.With(pin, bits>>i&1 != 0)
	}
	return levels, nil
}

// haltWhenDone interrupts the waits on lines once ctx ends. periph loses a Halt
// that falls between two waits, so it is repeated until stop is called. When
// stop returns, the lines are no longer in use and may be closed.
func haltWhenDone(ctx context.Context, lines Lines) (stop func()) {
	stopped, finished := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(finished)
		select {
		case <-stopped:
			return
		case <-ctx.Done():
		}
		for {
			_ = lines.Halt() // if it cannot halt, the wait's own timeout ends it
			select {
			case <-stopped:
				return
			case <-time.After(minWait):
			}
		}
	}()
	return func() {
		close(stopped)
		<-finished
	}
}
