package show

import (
	"context"
	"errors"
	"image"
	"time"

	"lifepanel/display"
	"lifepanel/internal/daemon/console"
	"lifepanel/internal/hardware/panels"
)

// Hold shows a picture until ctx ends or the panel fails. Either way it closes the panel, which leaves it dark.
func Hold(ctx context.Context, panel panels.Device, frame *image.RGBA, brightness int) (err error) {
	defer func() { err = errors.Join(err, panel.Close()) }()
	if err := panel.SetBrightness(brightness); err != nil {
		return err
	}
	if err := panel.Draw(panel.Bounds(), frame, image.Point{}); err != nil {
		return err
	}
	for err == nil {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(time.Second):
		}
		if healer, ok := panel.(display.Healer); ok {
			err = healer.Heal()
		}
		if scanner, ok := panel.(display.Scanner); ok && err == nil {
			err = scanner.Err()
		}
	}
	return err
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
