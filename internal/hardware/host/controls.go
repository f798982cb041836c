package host

import (
	"context"
	"fmt"

	"periph.io/x/conn/v3/gpio"

	"lifepanel/input"
)

// gestureQueue is how many gestures may wait for a slow receiver: about a
// minute of the fastest turning.
const gestureQueue = 4096

// ReadControls calls emit for each gesture, in order and on the caller's
// goroutine, until ctx ends (it then returns nil) or the lines fail. The pins
// are free again when it returns. Without pins it opens nothing and waits.
// A slow emit loses no edges, but it must return once ctx has ended.
func ReadControls(ctx context.Context, c input.Config, emit func(input.Gesture)) error {
	if err := c.Validate(); err != nil {
		return err
	}
	if len(c.Used()) == 0 {
		<-ctx.Done()
		return nil
	}
	lines, err := openLines(c.Used(), c.Pull())
	if err != nil {
		return err
	}
	defer lines.Close()
	return relay(ctx, lines, c, emit)
}

// relay reads the lines on a goroutine that does nothing else.
func relay(ctx context.Context, lines input.Lines, c input.Config, emit func(input.Gesture)) error {
	gestures := make(chan input.Gesture, gestureQueue)
	var err error
	go func() {
		defer close(gestures)
		err = input.Read(ctx, lines, c, func(g input.Gesture) { gestures <- g })
	}()
	for g := range gestures {
		if ctx.Err() == nil {
			emit(g)
		}
	}
	return err
}

// WatchPins takes the pins as inputs and reports their levels as input.Watch
// does, until ctx ends.
func WatchPins(ctx context.Context, pins []input.Pin, pull gpio.Pull, changed func(input.Levels)) error {
	lines, err := openLines(pins, pull)
	if err != nil {
		return err
	}
	defer lines.Close()
	return input.Watch(ctx, lines, pins, changed)
}

// explainRefusal names the busy pin, which the kernel's error does not.
func explainRefusal(pins []input.Pin, err error) error {
	owners, _ := PinOwners() // without them the plain error still stands
	for _, pin := range pins {
		if owner, busy := owners[pin]; busy {
			return fmt.Errorf("%s is in use by %q; move the control to another pin, or run 'lifepanel doctor'", pin, owner)
		}
	}
	return fmt.Errorf("taking the controls' pins: %w", err)
}
