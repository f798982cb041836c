// Package power decides how bright the panel is: the off switch, night hours and waking.
package power

import (
	"cmp"
	"time"

	"lifepanel/internal/settings"
)

// WakeBrightness lights a panel whose brightness is set to 0, so that the owner can find the menu.
const WakeBrightness = 10

// Power is everything that dims the panel.
type Power struct {
	Settings *settings.Settings // read only
	Off      bool               // by the owner's switch
	// Needed lights the panel for a message, whatever the switch and the hour.
	Needed    bool
	Suspended bool // there is no panel to show anything on

	now   time.Time
	awake time.Time // when the last touch wears off, or zero if it has
}

// Advance brings the clock up to now.
func (p *Power) Advance(now time.Time) {
	p.now = now
	if !now.Before(p.awake) {
		p.awake = time.Time{}
	}
}

// Brightness returns the brightness for the panel at this moment, in percent.
func (p *Power) Brightness() int {
	switch day := p.Settings.Brightness; {
	case p.Needed:
		return cmp.Or(day, WakeBrightness)
	case p.Off:
		return 0
	case p.Night():
		return min(p.Settings.Night.Brightness, day)
	case day == 0 && !p.awake.IsZero():
		return WakeBrightness
	default:
		return day
	}
}

// Lit reports whether anything can be seen.
func (p *Power) Lit() bool { return p.Brightness() > 0 && !p.Suspended }

// Night reports that the night hours are on and nobody has woken the panel.
func (p *Power) Night() bool { return !p.Needed && p.awake.IsZero() && p.inNightHours() }

// Touch notes that the owner is there, and reports whether that woke the panel.
func (p *Power) Touch() bool {
	before := p.Brightness()
	p.Off = false
	if p.inNightHours() || p.Settings.Brightness == 0 {
		p.awake = p.now.Add(max(p.Settings.Night.Wake, time.Second))
	}
	return p.Brightness() != before
}

// inNightHours goes by the clock on the wall as it reads now, so that a jump
// of the clock or a change to summer time needs no care.
func (p *Power) inNightHours() bool {
	night := &p.Settings.Night
	if !night.Enabled {
		return false
	}
	hour, minute, _ := p.now.Clock()
	clock := time.Duration(hour)*time.Hour + time.Duration(minute)*time.Minute
	if night.From <= night.Until {
		return night.From <= clock && clock < night.Until
	}
	return night.From <= clock || clock < night.Until
}

// Wake returns when the brightness may next change by itself, or zero.
func (p *Power) Wake() time.Time {
	intoMinute := time.Duration(p.now.Second())*time.Second + time.Duration(p.now.Nanosecond())
	if minute := p.now.Add(time.Minute - intoMinute); p.Settings.Night.Enabled && (p.awake.IsZero() || minute.Before(p.awake)) {
		return minute
	}
	return p.awake
}
