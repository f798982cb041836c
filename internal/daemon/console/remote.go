package console

import (
	"context"

	"lifepanel/input"
	"lifepanel/internal/daemon/control"
)

// ShowFrame draws a frame of the daemon's and its caption.
func (c *Console) ShowFrame(f *control.Frame) error {
	img, err := f.Image()
	if err == nil {
		c.Show(img, f.Brightness, f.Caption.String())
	}
	return err
}

// ForwardKeys turns a terminal's keys and mouse into requests, until ctx ends
// or the owner quits. It reports whether they did.
func ForwardKeys(ctx context.Context, events <-chan Event, send func(control.Request)) (quit bool) {
	for {
		select {
		case <-ctx.Done():
			return false
		case event, open := <-events:
			if !open || event.Kind == Quit {
				return true
			}
			send(requestFor(event))
		}
	}
}

func requestFor(event Event) control.Request {
	switch gesture := event.Gesture; {
	case event.Kind == Command:
		return event.Request
	case event.Kind != Gesture:
		return control.Request{Op: control.OpPaint, At: event.At, Drag: event.Kind == PaintMove}
	case gesture.Kind == input.Turn:
		return control.Request{Op: control.OpTurn, Number: gesture.Steps, Vertical: event.Vertical, Pressed: gesture.Pressed}
	case gesture.Kind == input.Press:
		return control.Request{Op: control.OpPress, Name: gesture.Control.String()}
	default:
		return control.Request{Op: control.OpHold, Name: gesture.Control.String()}
	}
}
