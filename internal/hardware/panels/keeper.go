package panels

import (
	"image"
	"time"

	"lifepanel/display"
)

// TendEvery is how often [Keeper.Tend] is due, also while the picture is still.
const TendEvery = time.Second

// A Keeper keeps an open panel showing the right thing. It belongs to one goroutine.
type Keeper struct {
	device     Device
	brightness int
	refreshes  uint64
}

// Keep takes over a device as [Open] returns it.
func Keep(device Device) *Keeper { return &Keeper{device: device} }

// Show puts a picture on the panel. One of another size was made for another panel, and is ignored.
func (k *Keeper) Show(picture *image.RGBA, brightness int) error {
	if picture.Rect != k.device.Bounds() {
		return nil
	}
	// Dim before drawing and brighten after, so that no picture shows brighter than it should.
	if err := k.setBrightness(min(brightness, k.brightness)); err != nil {
		return err
	}
	if err := k.device.Draw(picture.Rect, picture, image.Point{}); err != nil {
		return err
	}
	return k.setBrightness(brightness)
}

func (k *Keeper) setBrightness(percent int) error {
	if percent == k.brightness {
		return nil
	}
	k.brightness = percent
	return k.device.SetBrightness(percent)
}

// Tend repairs what noise did to the panel, and reports a scan that has stopped.
func (k *Keeper) Tend() error {
	if scanner, ok := k.device.(display.Scanner); ok && scanner.Err() != nil {
		return scanner.Err()
	}
	if healer, ok := k.device.(display.Healer); ok {
		return healer.Heal()
	}
	return nil
}

// Progressed reports whether any refreshing that the panel needs has gone on since the last call.
func (k *Keeper) Progressed() bool {
	scanner, ok := k.device.(display.Scanner)
	if !ok {
		return true
	}
	before := k.refreshes
	k.refreshes = scanner.Refreshes()
	return k.refreshes != before
}

// Close leaves the panel dark and frees the hardware.
func (k *Keeper) Close() error { return k.device.Close() }
