package input

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"periph.io/x/conn/v3/gpio"
)

var _ Lines = gpio.Group(nil)

type event struct {
	pin  Pin
	edge gpio.Edge
	at   time.Time
}

// fakeLines behaves as a gpioioctl.LineSet does, which periph's own fakes do
// not: levels run ahead of the queue, a full queue drops its oldest edge, a
// timeout is an error, and a Halt between two waits is lost.
type fakeLines struct {
	pins   []Pin
	events chan event
	halt   chan struct{}
	latest time.Time // of the edge last read

	mu        sync.Mutex
	levels    Levels
	waits     int
	stalls    int           // waits that are to expire without looking at the queue
	lostHalts int           // Halts that are to be lost
	onSample  func()        // runs once, just before the levels are read
	stall     time.Duration // for which the reader is kept from its next edge
	failure   error
}

func newFakeLines(pins []Pin) *fakeLines {
	return &fakeLines{pins: pins, levels: ^Levels(0), events: make(chan event, 16*len(pins)), halt: make(chan struct{})}
}

func (f *fakeLines) locked(do func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	do()
}

func (f *fakeLines) drive(pin Pin, high bool) {
	f.locked(func() { f.levels = f.levels.With(pin, high) })
	if len(f.events) == cap(f.events) {
		<-f.events
	}
	f.events <- event{pin, map[bool]gpio.Edge{true: gpio.RisingEdge, false: gpio.FallingEdge}[high], time.Now()}
}

func (f *fakeLines) Read(gpio.GPIOValue) (bits gpio.GPIOValue, err error) {
	var hook func()
	f.locked(func() { hook, f.onSample = f.onSample, nil })
	if hook != nil {
		hook()
	}
	f.locked(func() {
		for i, pin := range f.pins {
			if f.levels.High(pin) {
				bits |= 1 << i
			}
		}
	})
	return bits, nil
}

func (f *fakeLines) WaitForEdge(timeout time.Duration) (_ int, _ gpio.Edge, err error) {
	events := f.events
	f.locked(func() {
		f.waits++
		err = f.failure
		if f.stalls > 0 {
			f.stalls, events = f.stalls-1, nil
		}
	})
	if timeout <= 0 {
		err = fmt.Errorf("a timeout of %v waits for ever or reads nothing", timeout)
	}
	if err != nil {
		return 0, gpio.NoEdge, err
	}
	select {
	case e := <-events:
		var stall time.Duration
		f.locked(func() { stall, f.stall = f.stall, 0 })
		time.Sleep(stall)
		f.latest = e.at
		return int(e.pin), e.edge, nil
	case <-f.halt:
	case <-time.After(timeout):
	}
	return 0, gpio.NoEdge, &os.PathError{Op: "read", Path: "gpio-lineset", Err: os.ErrDeadlineExceeded}
}

func (f *fakeLines) EdgeAge() time.Duration { return time.Since(f.latest) }

func (f *fakeLines) Halt() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.lostHalts--; f.lostHalts < 0 {
		select {
		case f.halt <- struct{}{}:
		default:
		}
	}
	return nil
}

// reading runs Read while do works the lines, and returns the gestures.
func reading(t *testing.T, do func(*fakeLines)) (got []Gesture) {
	synctest.Test(t, func(t *testing.T) {
		lines := newFakeLines(allPins.Used())
		ctx, cancel := context.WithCancel(t.Context())
		done := make(chan error)
		go func() { done <- Read(ctx, lines, Config{Pins: allPins}, func(g Gesture) { got = append(got, g) }) }()
		time.Sleep(time.Second)
		do(lines)
		time.Sleep(time.Second)
		cancel()
		asked := time.Now()
		if err := <-done; err != nil {
			t.Error(err)
		}
		if took := time.Since(asked); took > 10*ms {
			t.Errorf("stopping took %v", took)
		}
	})
	return got
}

var clockwiseEdges = []struct {
	pin  Pin
	high bool
}{{20, false}, {21, false}, {20, true}, {21, true}}

func TestThousandFastClicks(t *testing.T) {
	got := reading(t, func(f *fakeLines) {
		for i := range 4000 {
			f.drive(clockwiseEdges[i%4].pin, clockwiseEdges[i%4].high)
			if i%7 == 0 { // bursts, so that the levels are ahead of the queue
				time.Sleep(ms)
			}
		}
	})
	if !slices.Equal(got, slices.Repeat([]Gesture{turn(1)}, 1000)) {
		t.Errorf("got %d gestures, not 1000 clockwise clicks", len(got))
	}
}

// Edges arrive between a timeout and the reading of the levels, and on a busy
// machine the next wait may miss them too. Believing the levels loses the click.
func TestEdgesDuringTheComparison(t *testing.T) {
	for stalls := range confirmations - 1 {
		got := reading(t, func(f *fakeLines) {
			f.locked(func() {
				f.onSample = func() {
					for _, e := range clockwiseEdges[:3] {
						f.drive(e.pin, e.high)
					}
					f.locked(func() { f.stalls = stalls })
				}
			})
			time.Sleep(2 * idleWait)
			f.drive(21, true)
		})
		if !slices.Equal(got, []Gesture{turn(1)}) {
			t.Errorf("with %d stalled waits: got %v, want one click", stalls, got)
		}
	}
}

func TestLostReleaseIsNotAHold(t *testing.T) {
	got := reading(t, func(f *fakeLines) {
		f.drive(5, false)
		time.Sleep(30 * ms)
		f.locked(func() { f.levels = f.levels.With(5, true) })
	})
	if !slices.Equal(got, []Gesture{{Kind: Press, Control: Play}}) {
		t.Errorf("got %v, want one press", got)
	}
}

func TestRepeatedEdgeIsNotAToggle(t *testing.T) {
	got := reading(t, func(f *fakeLines) {
		f.drive(13, false)
		time.Sleep(30 * ms)
		f.drive(13, false)
	})
	if !slices.Equal(got, []Gesture{{Kind: Hold, Control: Rule}}) {
		t.Errorf("got %v, want one hold", got)
	}
}

func TestIdleReaderSleepsYetStopsAtOnce(t *testing.T) {
	reading(t, func(f *fakeLines) {
		f.locked(func() { f.waits, f.lostHalts = 0, 2 })
		time.Sleep(time.Hour)
		f.locked(func() {
			if f.waits > 120 {
				t.Errorf("woke %d times in an idle hour", f.waits)
			}
		})
	})
}

func TestFailingLinesEndRead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		lines, gone := newFakeLines(allPins.Used()), errors.New("no such device")
		time.AfterFunc(time.Second, func() { lines.locked(func() { lines.failure = gone }) })
		if err := Read(t.Context(), lines, Config{Pins: allPins}, func(Gesture) {}); !errors.Is(err, gone) {
			t.Errorf("got %v", err)
		}
	})
}

func TestWatchReportsEveryChange(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		lines := newFakeLines([]Pin{4, 2})
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		time.AfterFunc(time.Second, func() {
			lines.drive(4, false)
			lines.drive(4, false)
			lines.drive(2, false)
		})
		var got []Levels
		if err := Watch(ctx, lines, lines.pins, func(l Levels) { got = append(got, l) }); err != nil {
			t.Error(err)
		}
		if want := []Levels{0b10100, 0b00100, 0}; !slices.Equal(got, want) {
			t.Errorf("got %b, want %b", got, want)
		}
	})
}

func TestPushesDuringAStallAreNotBounce(t *testing.T) {
	got := reading(t, func(f *fakeLines) {
		f.locked(func() { f.stall = 1500 * ms })
		for _, down := range []time.Duration{80 * ms, 700 * ms, 80 * ms} {
			f.drive(5, false)
			time.Sleep(down)
			f.drive(5, true)
			time.Sleep(100 * ms)
		}
	})
	if want := []Gesture{{Kind: Press, Control: Play}, {Kind: Hold, Control: Play}, {Kind: Press, Control: Play}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestActiveHighAvoidsTheFixedPullUps(t *testing.T) {
	for pin, refused := range map[Pin]bool{2: true, 3: true, 4: false} {
		if err := (Config{Pins: Pins{Step: pin}, ActiveHigh: true}).Validate(); (err != nil) != refused {
			t.Errorf("on %v: %v", pin, err)
		}
	}
}
