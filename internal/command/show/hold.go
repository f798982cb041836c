package show

import (
	"context"
	"errors"
	"image"
	"time"

	"lifepanel/internal/daemon/console"
	"lifepanel/internal/hardware/panels"
)

// Hold shows a picture until ctx ends or the panel fails. Either way it closes the panel, which leaves it dark.
func Hold(ctx context.Context, device panels.Device, frame *image.RGBA, brightness int) error {
	panel := panels.Keep(device)
	err := panel.Show(frame, brightness)
	for ; err == nil; err = panel.Tend() {
		select {
		case <-ctx.Done():
			return panel.Close()
		case <-time.After(panels.TendEvery):
		}
	}
	return errors.Join(err, panel.Close())
}

// HoldInTerminal shows a picture in this terminal until ctx ends or the user quits.
func HoldInTerminal(ctx context.Context, frame *image.RGBA, brightness int, status string) error {
	if !console.Available() {
		return errors.New("the display is the terminal, but the output does not go to one; name a panel in display.type, or choose a config with --config")
	}
	terminal, err := console.Open()
	if err != nil {
		return err
	}
	defer terminal.Close()
	terminal.QuitOnly()
	terminal.Show(frame, brightness, status)
	for {
		select {
		case <-ctx.Done():
			return nil
		case event := <-terminal.Events():
			if event.Kind == console.Quit {
				return nil
			}
		}
	}
}
