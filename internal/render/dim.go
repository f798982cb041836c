package render

import "lifepanel/display"

// dimmer darkens the board behind a screen.
type dimmer struct {
	weights [256]uint16 // by a colour's peak
	// A colour with none of these bits is too dark to be worth weighing, and turns black.
	seen pixel
}

// dimming is the full effect. Live cells land just above display.MinLive, and
// trails fall away steeply below it.
var dimming = func() (d dimmer) {
	const floor = display.MinLive
	for peak := range d.weights {
		if peak < floor {
			d.weights[peak] = uint16(whole * peak * peak * peak / (floor * floor * floor))
		} else {
			d.weights[peak] = uint16(scaleTo(uint8(peak), uint8(floor+(peak-floor)/8)))
		}
	}
	d.seen = litBits | litBits>>1
	return d
}()

// partly returns depth/whole of the full effect.
func partly(depth uint32) (d dimmer) {
	for peak, weight := range &dimming.weights {
		d.weights[peak] = uint16(whole - (whole-uint32(weight))*depth/whole)
	}
	d.seen = ^black
	return d
}

// apply stays out of line so that its loop has the registers to itself.
//
//go:noinline
func (d *dimmer) apply(row []pixel) {
	seen := d.seen
	for x, c := range row {
		if c&seen == 0 {
			row[x] = black
		} else {
			row[x] = c.scaled(uint32(d.weights[c.peak()]))
		}
	}
}
