package power

import (
	"time"

	"lifepanel/internal/app/state"
)

// handTime is a time that the owner set, on a display that could not learn it.
type handTime struct {
	wall time.Time // in UTC, which has no summer time to begin on a wrong date
	at   time.Time // on the loop's clock
}

// Wall returns the time on the wall.
func (p *Power) Wall() time.Time {
	switch {
	case p.hand != nil && !p.timeKnown:
		return p.hand.wall.Add(p.now.Sub(p.hand.at))
	case p.Zone == nil:
		return p.now
	}
	return p.now.In(p.Zone)
}

// TimeKnown reports whether Wall can be believed.
func (p *Power) TimeKnown() bool { return p.timeKnown || p.hand != nil }

// Synchronised reports whether the system knows the time, so that the owner need not set it.
func (p *Power) Synchronised() bool { return p.timeKnown }

// SetTime takes the owner's word for the time, until the system learns it or is started again.
func (p *Power) SetTime(day time.Weekday, hour, minute int) {
	year, month, date := p.now.Date()
	today := time.Date(year, month, date, hour, minute, 0, 0, time.UTC)
	p.hand = &handTime{today.AddDate(0, 0, int(day-today.Weekday())), p.now}
}

// StoreTime returns what a restart of the daemon needs of a time set by hand, or nil.
func (p *Power) StoreTime(boot string) *state.HandTime {
	if p.hand == nil || p.timeKnown || boot == "" {
		return nil
	}
	return &state.HandTime{Boot: boot, Ahead: p.Wall().Sub(p.now).Round(time.Second)}
}

// RecallTime takes up what StoreTime gave, unless the system has been off since.
func (p *Power) RecallTime(stored *state.HandTime, boot string) {
	if stored != nil && stored.Boot == boot {
		p.hand = &handTime{p.now.Add(stored.Ahead).UTC(), p.now}
	}
}
