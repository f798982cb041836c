package panels

import (
	"image"
	"time"

	"lifepanel/display"
	"lifepanel/display/hub75"
)

// TendEvery is how often [Keeper.Tend] is due, also while the picture is still.
const TendEvery = time.Second

// A Keeper keeps an open panel showing the right thing. It belongs to one goroutine.
type Keeper struct {
	device     Device
	picture    *image.RGBA // the latest
	brightness int
	refreshes  uint64
}

// Keep takes over a device as [Open] returns it.
func Keep(device Device) *Keeper { return &Keeper{device: device} }

// Show puts a picture on the panel. One of another size was made for another panel, and is ignored.
// The picture must stay as it is until the next call.
func (k *Keeper) Show(picture *image.RGBA, brightness int) error {
	if picture.Rect != k.device.Bounds() {
		return nil
	}
	k.picture = picture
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

// An upgradable device may come to work better if it is opened again.
type upgradable interface {
	// upgrade returns nil until then.
	upgrade() (reopen func() (Device, error))
}

// Tend repairs what noise did to the panel, takes up better hardware that has
// appeared, and reports a scan that has stopped.
func (k *Keeper) Tend() error {
	if device, ok := k.device.(upgradable); ok && k.picture != nil {
		if reopen := device.upgrade(); reopen != nil {
			return k.replace(reopen)
		}
	}
	if scanner, ok := k.device.(display.Scanner); ok && scanner.Err() != nil {
		return scanner.Err()
	}
	if healer, ok := k.device.(display.Healer); ok {
		return healer.Heal()
	}
	return nil
}

func (k *Keeper) replace(reopen func() (Device, error)) error {
	if err := k.device.Close(); err != nil {
		return err
	}
	device, err := reopen()
	if err != nil {
		return err
	}
	picture, brightness := k.picture, k.brightness
	*k = Keeper{device: device}
	return k.Show(picture, brightness)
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

// Proof is what an open panel has found out about the board. A figure is 0 if it does not apply, or is not yet known.
type Proof struct {
	Timing hub75.Method
	hub75.Measured
	// The rates are in Hz.
	PlannedRefresh, SPIClock, PlannedSPIClock float64
	// Warning is a fault that the panel went on from.
	Warning error
}

// Proof returns the latest figures.
func (k *Keeper) Proof() Proof {
	if device, ok := k.device.(interface{ proof() Proof }); ok {
		return device.proof()
	}
	return Proof{}
}

// Close leaves the panel dark and frees the hardware.
func (k *Keeper) Close() error { return k.device.Close() }
