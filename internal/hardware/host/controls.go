package host

import (
	"context"
	"fmt"
	"slices"

	"periph.io/x/conn/v3/gpio"
	"periph.io/x/host/v3/gpioioctl"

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

// openLines requests the pins as one set. periph's single pins would have a
// queue each, with no order between them, and on a Pi 5 are not safe to touch.
func openLines(pins []input.Pin, pull gpio.Pull) (*gpioioctl.LineSet, error) {
	if err := Init(); err != nil {
		return nil, err
	}
	header, err := findHeaderChip()
	if err != nil {
		return nil, err
	}
	at := slices.IndexFunc(gpioioctl.Chips, func(c *gpioioctl.GPIOChip) bool { return c.Name() == header.name })
	if at < 0 {
		return nil, fmt.Errorf("%s appeared after lifepanel started; restart lifepanel", header.path)
	}
	found := gpioioctl.Chips[at]
	// periph asks for lines by the kernel's names, which old device trees do not
	// spell GPIOn, and would take a missing name for some other line.
	names := make([]string, len(pins))
	for i, pin := range pins {
		if int(pin) < found.LineCount() {
			names[i] = found.ByNumber(int(pin)).Name()
		}
		if names[i] == "" || found.ByName(names[i]).Number() != int(pin) {
			return nil, fmt.Errorf("%s has no name of its own on %s; use another pin, or update the system's device tree", pin, header.path)
		}
	}
	if err := occupyStandardInput(); err != nil {
		return nil, err
	}
	lines, err := found.LineSet(gpioioctl.LineInput, gpio.BothEdges, pull, names...)
	if err != nil {
		return nil, explainRefusal(pins, err)
	}
	return lines, nil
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
