package power

import (
	"math"
	"slices"
	"time"
)

const (
	// glimmer is the least brightness that a dark room leaves, in percent, and leastShare the least part of the set one.
	glimmer, leastShare = 2, 0.02
	// fullLux is the light of a room that gets all of the set brightness.
	fullLux = 200
	// ownLux is the most that the panel is taken to add to a reading, for each percent of its brightness.
	ownLux = 1
	// slack is the factor by which readings may waver without effect.
	slack = 1.3
	// shareStep is the factor by which the brightness may move at each reading.
	shareStep = 1.04
	// The sensor is read at restingInterval, and at movingInterval while the brightness follows it.
	restingInterval, movingInterval = 2 * time.Second, 300 * time.Millisecond
)

// room is what a light sensor has told. The sensor is not read while the panel is
// dark, so the panel comes back at a glimmer, and jumps to the first new reading.
type room struct {
	sensed bool      // a sensor works
	recent []float64 // its last readings in lux, the newest first
	share  float64   // of the set brightness
}

// dim returns a set brightness as the room's light leaves it.
func (r *room) dim(percent int) int {
	if !r.sensed {
		return percent
	}
	return max(int(float64(percent)*r.share+0.5), min(percent, glimmer))
}

// shareFor grows more slowly than the light, so that a panel cannot hold itself at full brightness by its own.
func shareFor(lux float64) float64 {
	return min(max(math.Pow(max(lux, 0)/fullLux, 0.7), leastShare), 1)
}

// Sense takes a reading of the light sensor, and returns how long to wait for the next.
//
// A reading is the room's light and an unknown part of the panel's. So the panel dims only if all of
// it would be too little, and brightens only if the room's part must be enough. In a steady room
// it therefore never turns back, whatever is on show. Three readings must agree, so a shadow does nothing.
func (p *Power) Sense(lux float64) time.Duration {
	r := &p.room
	if r.recent == nil {
		*r = room{true, []float64{lux, lux, lux}, shareFor(lux)}
		return restingInterval
	}
	copy(r.recent[1:], r.recent)
	r.recent[0] = lux
	most := shareFor(slices.Max(r.recent))
	least := shareFor((slices.Min(r.recent) - ownLux*float64(p.Brightness())) / slack)
	wanted := min(max(r.share, least), most)
	if r.share = min(max(wanted, r.share/shareStep), r.share*shareStep); r.share != wanted {
		return movingInterval
	}
	return restingInterval
}

// LoseSensor goes back to the set brightness, because there is no sensor or it has failed.
func (p *Power) LoseSensor() { p.room = room{} }

// Lux returns the last reading, or nil without a sensor and while the panel is dark.
func (p *Power) Lux() *float64 {
	if p.room.recent == nil {
		return nil
	}
	return new(math.Round(10*p.room.recent[0]) / 10)
}
