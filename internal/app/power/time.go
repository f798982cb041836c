package power

import (
	"time"

	"lifepanel/internal/app/state"
)

// handTime is a time that the owner set, on a display that could not learn it.
type handTime struct {
	// reading is the date and time that they gave, held as if in UTC. It is their
	// wall's whatever the zone, so choosing the right zone later does not move the clock.
	reading time.Time
	at      time.Time // on the loop's clock
}

// Wall returns the time on the wall.
func (p *Power) Wall() time.Time {
	wall := p.Zone.In(p.now)
	if p.hand == nil || p.timeKnown {
		return wall
	}
	r := p.hand.reading
	return time.Date(r.Year(), r.Month(), r.Day(), r.Hour(), r.Minute(), r.Second(), r.Nanosecond(), wall.Location()).Add(p.now.Sub(p.hand.at))
}

// TimeKnown reports whether Wall can be believed.
func (p *Power) TimeKnown() bool { return p.timeKnown || p.hand != nil }

// Synchronised reports whether the system knows the time, so that the owner need not set it.
func (p *Power) Synchronised() bool { return p.timeKnown }

// SetTime takes the owner's word for the local time, until the system learns it or is started again.
func (p *Power) SetTime(year int, month time.Month, day, hour, minute int) {
	p.hand = &handTime{time.Date(year, month, day, hour, minute, 0, 0, time.UTC), p.now}
}

// StoreTime notes what a restart of the daemon in the same boot needs to know the time.
func (p *Power) StoreTime(m *state.Memory, boot string) {
	switch {
	case p.timeKnown:
		m.TimeKnownIn = boot
	case p.hand != nil && boot != "":
		at := p.now.UTC().Add(-p.now.Sub(p.hand.at))
		m.HandTime = &state.HandTime{Boot: boot, At: at, Ahead: p.hand.reading.Sub(at)}
	}
}

// RecallTime takes up what StoreTime noted, unless the system has been off since. A clock that has been set
// stays set, although the kernel stops saying so some hours after it last heard from a time server.
func (p *Power) RecallTime(m *state.Memory, boot string) {
	p.timeKnown = p.timeKnown || boot != "" && m.TimeKnownIn == boot
	if stored := m.HandTime; stored != nil && stored.Boot == boot {
		at := p.now
		if !stored.At.IsZero() {
			at = p.now.Add(stored.At.Sub(p.now)) // the same moment, on the loop's clock
		}
		p.hand = &handTime{at.UTC().Add(stored.Ahead), at}
	}
}
