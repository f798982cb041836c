package setup

import (
	"cmp"
	"context"
	"slices"
	"time"

	"periph.io/x/conn/v3/gpio"

	"lifepanel/input"
)

const (
	// shortestPush is longer than any gap in a contact's bounce.
	shortestPush = 15 * time.Millisecond
	// stillTime is the quiet after which a push is taken to be over.
	stillTime = 400 * time.Millisecond
	// maxSamples bounds a trace, should a pin chatter while the owner is away.
	maxSamples = 1 << 16
)

// A sample is the levels of all watched pins from some moment on.
type sample struct {
	at     time.Time
	levels input.Levels
}

// A trace is the levels at the start, and after each change.
type trace []sample

// changes returns when a pin changed.
func (t trace) changes(pin input.Pin) (times []time.Time) {
	for i := 1; i < len(t); i++ {
		if t[i].levels.High(pin) != t[i-1].levels.High(pin) {
			times = append(times, t[i].at)
		}
	}
	return times
}

// pushed returns the pins that changed and, a while later, changed again.
func (t trace) pushed(pins []input.Pin) []input.Pin {
	return slices.DeleteFunc(slices.Clone(pins), func(pin input.Pin) bool {
		times := t.changes(pin)
		for i := 1; i < len(times); i++ {
			if times[i].Sub(times[i-1]) >= shortestPush {
				return false
			}
		}
		return true
	})
}

// travel returns the quarter cycles that an encoder on a and b moved clockwise.
func (t trace) travel(a, b input.Pin) (quarters int) {
	config := input.Config{Pins: input.Pins{KnobA: a, KnobB: b}, Encoder: input.QuarterStep}
	decoder, err := input.NewDecoder(config, t[0].levels, func(g input.Gesture) { quarters += g.Steps })
	if err != nil {
		return 0
	}
	for _, s := range t {
		decoder.Set(s.at, s.levels)
	}
	decoder.Tick(decoder.Deadline())
	return quarters
}

// A watch follows the free pins under one bias, from one question to the next.
type watch struct {
	pull    gpio.Pull
	samples chan sample // closed once the pins are free again
	err     error       // why it was closed, if by a fault
	cancel  context.CancelFunc
	latest  sample
}

// startWatch returns once the pins are being watched.
func (l *learner) startWatch(ctx context.Context) error {
	w := &watch{pull: l.learned.Pull(), samples: make(chan sample, 1024)}
	ctx, w.cancel = context.WithCancel(ctx)
	go func() {
		defer close(w.samples)
		w.err = l.WatchPins(ctx, l.free, w.pull, func(levels input.Levels) { w.samples <- sample{time.Now(), levels} })
	}()
	l.watch = w
	var open bool
	if w.latest, open = <-w.samples; !open {
		return cmp.Or(w.err, ErrStopped)
	}
	return nil
}

func (l *learner) stopWatch() {
	if l.watch != nil {
		l.watch.cancel()
		for late := range l.watch.samples {
			l.watch.latest = late
		}
		l.watch = nil
	}
}

// catchUp adds the samples that are waiting to t.
func (w *watch) catchUp(t trace) trace {
	for range len(w.samples) {
		w.latest = <-w.samples
		t = append(t, w.latest)
	}
	return t
}

// listen prompts, and records the pins until the owner answers, or until they
// have gone still and enough says so. In that case reply is nil.
func (l *learner) listen(ctx context.Context, enough func(trace) bool) (t trace, reply *string, err error) {
	if l.watch == nil || l.watch.pull != l.learned.Pull() {
		l.stopWatch()
		if err := l.startWatch(ctx); err != nil {
			return nil, nil, err
		}
	}
	w := l.watch
	w.catchUp(nil)
	t = trace{w.latest}
	l.prompt("")
	for {
		select {
		case next, open := <-w.samples:
			if !open {
				return nil, nil, cmp.Or(w.err, ErrStopped)
			}
			if len(t) >= maxSamples {
				t = t[maxSamples/2:]
			}
			w.latest, t = next, append(t, next)
		case line, open := <-l.Answers:
			line, err := answer(line, open)
			return w.catchUp(t), &line, err
		case <-time.After(stillTime):
			if len(w.samples) == 0 && enough(t) {
				return t, nil, nil
			}
		}
	}
}
