package control

import (
	"context"

	"lifepanel/input"
	"lifepanel/internal/daemon/console"
)

// ShowOn draws the frame and its caption in a terminal.
func (f *Frame) ShowOn(c *console.Console) error {
	img, err := f.Image()
	if err == nil {
		c.Show(img, f.Brightness, f.Caption.String())
	}
	return err
}

// ForwardKeys turns a terminal's keys and mouse into requests, until ctx ends
// or the owner quits. It reports whether they did.
func ForwardKeys(ctx context.Context, events <-chan console.Event, send func(Request)) (quit bool) {
	for {
		select {
		case <-ctx.Done():
			return false
		case event, open := <-events:
			if !open || event.Kind == console.Quit {
				return true
			}
			send(requestFor(event))
		}
	}
}

func requestFor(event console.Event) Request {
	switch gesture := event.Gesture; {
	case event.Kind == console.Clear:
		return Request{Op: OpClear, Key: true}
	case event.Kind != console.Gesture:
		return Request{Op: OpPaint, At: event.At, Drag: event.Kind == console.PaintMove}
	case gesture.Kind == input.Turn:
		return Request{Op: OpTurn, Number: gesture.Steps, Vertical: event.Vertical}
	case gesture.Kind == input.Press:
		return Request{Op: OpPress, Name: gesture.Control.String()}
	default:
		return Request{Op: OpHold, Name: gesture.Control.String()}
	}
}
