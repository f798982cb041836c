package power

// Scheduled is what the schedule asks for. The zero value leaves all to the settings.
type Scheduled struct {
	Playlist   string
	Brightness *int // percent
}

// overruled has the numbers of the entries whose playlist and brightness the owner has changed. That lasts as long as the entry does.
type overruled struct{ playlist, brightness int }

// inForce returns what the schedule asks for at this minute, and which entries do so. Later entries win.
func (p *Power) inForce() (s Scheduled, by overruled) {
	if len(p.Settings.Schedule) == 0 {
		return s, by
	}
	now, known := p.minute()
	for i := range p.Settings.Schedule {
		e := &p.Settings.Schedule[i]
		if !known || !e.Covers(&now) {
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
	s, by := p.inForce()
	if by.playlist == p.overruled.playlist {
		s.Playlist = ""
	}
	if by.brightness == p.overruled.brightness {
		s.Brightness = nil
	}
	return s
}

// OverrulePlaylist gives the owner's playlist the say until the present entry of the schedule ends.
func (p *Power) OverrulePlaylist() {
	_, by := p.inForce()
	p.overruled.playlist = by.playlist
}

// OverruleBrightness does the same for their brightness.
func (p *Power) OverruleBrightness() {
	_, by := p.inForce()
	p.overruled.brightness = by.brightness
}

// Obey ends all overruling.
func (p *Power) Obey() { p.overruled = overruled{} }

func (p *Power) expireOverruling() {
	if p.overruled == (overruled{}) {
		return
	}
	_, by := p.inForce()
	if by.playlist != p.overruled.playlist {
		p.overruled.playlist = 0
	}
	if by.brightness != p.overruled.brightness {
		p.overruled.brightness = 0
	}
}

// DayBrightness returns the brightness outside the night: the schedule's, or else the owner's.
func (p *Power) DayBrightness() int {
	if b := p.Scheduled().Brightness; b != nil {
		return *b
	}
	return p.Settings.Brightness
}
