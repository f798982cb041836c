package power

import (
	"time"

	"lifepanel/internal/app/state"
)

// Scheduled is what the schedule asks for. The zero value leaves all to the settings.
type Scheduled struct {
	Playlist   string
	Brightness *int // percent
}

// entries has the numbers of the schedule's entries that decide the playlist and the brightness, or 0.
type entries struct{ playlist, brightness int }

// inForce returns what the schedule asks for at a time on the wall, and which entries do so. Later entries win.
func (p *Power) inForce(wall time.Time) (s Scheduled, by entries) {
	if len(p.Settings.Schedule) == 0 || !p.TimeKnown() {
		return s, by
	}
	now := p.minute(wall)
	for i := range p.Settings.Schedule {
		e := &p.Settings.Schedule[i]
		if !e.Covers(&now) {
			continue
		}
		if e.Playlist != "" {
			s.Playlist, by.playlist = e.Playlist, e.Number
		}
		if e.Brightness != nil {
			s.Brightness, by.brightness = e.Brightness, e.Number
		}
	}
	return s, by
}

// Scheduled returns what the schedule asks for now, less what the owner has overruled.
func (p *Power) Scheduled() Scheduled {
	wall := p.Wall()
	s, _ := p.inForce(wall)
	if p.Overruled.Playlist.Has(wall) {
		s.Playlist = ""
	}
	if p.Overruled.Brightness.Has(wall) {
		s.Brightness = nil
	}
	return s
}

// OverrulePlaylist gives the owner's playlist the say until the present entry of the schedule ends.
func (p *Power) OverrulePlaylist() {
	if p.Scheduled().Playlist != "" {
		p.Overruled.Playlist = p.restOf(func(by entries) int { return by.playlist })
	}
}

// OverruleBrightness does the same for their brightness.
func (p *Power) OverruleBrightness() {
	if p.Scheduled().Brightness != nil {
		p.Overruled.Brightness = p.restOf(func(by entries) int { return by.brightness })
	}
}

// restOf returns the time from now for which an entry goes on deciding. One that does so for over a week always will.
func (p *Power) restOf(entry func(entries) int) state.Period {
	const overAWeek, century = 8 * 24 * time.Hour, 100
	now := p.Wall().Truncate(time.Minute)
	_, first := p.inForce(now)
	for at := now; at.Sub(now) < overAWeek; at = at.Add(time.Minute) {
		if _, by := p.inForce(at); entry(by) != entry(first) {
			return state.Period{From: now, Until: at}
		}
	}
	return state.Period{From: now, Until: now.AddDate(century, 0, 0)}
}

// Obey ends all overruling.
func (p *Power) Obey() { p.Overruled = state.Overruled{} }

// DayBrightness returns the brightness outside the night: the schedule's, or else the owner's.
func (p *Power) DayBrightness() int {
	if b := p.Scheduled().Brightness; b != nil {
		return *b
	}
	return p.Settings.Brightness
}
