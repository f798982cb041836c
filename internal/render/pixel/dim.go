package pixel

import "lifepanel/display"

// Dimmer darkens the board behind a screen.
type Dimmer struct {
	weights [256]uint16 // by a colour's peak
	// A colour with none of these bits is too dark to be worth weighing, and turns black.
	seen Color
}

// Dimming is the full effect. Live cells land just above display.MinLive, and
// trails fall away steeply below it.
var Dimming = func() (d Dimmer) {
	const floor = display.MinLive
	for peak := range d.weights {
		if peak < floor {
			d.weights[peak] = uint16(Whole * peak * peak * peak / (floor * floor * floor))
		} else {
			d.weights[peak] = uint16(scaleTo(uint8(peak), uint8(floor+(peak-floor)/8)))
		}
	}
	d.seen = litBits | litBits>>1
	return d
}()

// PartDimming returns depth/Whole of the full effect.
func PartDimming(depth uint32) (d Dimmer) {
	for peak, weight := range &Dimming.weights {
		d.weights[peak] = uint16(Whole - (Whole-uint32(weight))*depth/Whole)
	}
	d.seen = ^Black
	return d
}

// Apply stays out of line so that its loop has the registers to itself.
//
//go:noinline
func (d *Dimmer) Apply(row []Color) {
	seen := d.seen
	for x, c := range row {
		if c&seen == 0 {
			row[x] = Black
		} else {
			row[x] = c.Scaled(uint32(d.weights[c.peak()]))
		}
	}
}
