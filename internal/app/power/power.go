// Package power decides how bright the panel is: the off switch, night hours,
// the schedule, the room's light and waking. It also keeps the time of day that these go by.
package power

import (
	"cmp"
	"time"

	"lifepanel/internal/app/state"
	"lifepanel/internal/clock/zone"
	"lifepanel/internal/report"
	"lifepanel/internal/settings"
)

// WakeBrightness lights a panel whose brightness is set to 0, so that the owner can find the menu.
const WakeBrightness = 10

// Power is everything that dims the panel.
type Power struct {
	Settings *settings.Settings // read only
	Off      bool               // by the owner's switch
	// Needed lights the panel for a message or a timer's end, whatever the switch and the hour.
	Needed bool
	// Glancing keeps the panel from being dark for any reason but the switch, without waking it.
	Glancing  bool
	Suspended bool // there is no panel to show anything on
	Zone      zone.Zone
	Overruled state.Overruled
	// TimeIsSet reports whether the clock can be trusted; until then there is no night or schedule. Nil always trusts it.
	TimeIsSet func() bool

	timeKnown bool
	timeAsked time.Time
	hand      *handTime
	almanac   almanac
	room      room
	now       time.Time
	awake     time.Time // when the last touch wears off, or zero if it has
}

// Advance brings the clock up to now.
func (p *Power) Advance(now time.Time) {
	p.now = now
	if !p.timeKnown && (p.timeAsked.IsZero() || now.Sub(p.timeAsked).Abs() >= time.Second) {
		p.timeKnown, p.timeAsked = p.TimeIsSet == nil || p.TimeIsSet(), now
	}
	if !now.Before(p.awake) {
		p.awake = time.Time{}
	}
	if p.room.sensed && !p.Lit() {
		p.room = room{sensed: true, share: leastShare}
	}
}

// Brightness returns the brightness for the panel at this moment, in percent.
func (p *Power) Brightness() int {
	switch day := p.room.dim(p.DayBrightness()); {
	case p.Needed:
		return cmp.Or(day, WakeBrightness)
	case p.Off:
		return 0
	case p.Night():
		night := min(p.Settings.Night.Brightness, p.room.dim(p.Settings.Brightness))
		if p.Glancing {
			return max(night, 1)
		}
		return night
	case day == 0 && (p.Glancing || !p.awake.IsZero()):
		return WakeBrightness
	default:
		return day
	}
}

// Darkness says why the brightness is 0, if it is.
func (p *Power) Darkness() report.Darkness {
	switch {
	case p.Brightness() > 0:
		return ""
	case p.Off:
		return report.DarkOff
	case p.Night() && p.Settings.Night.Brightness == 0:
		return report.DarkNight
	case !p.Night() && p.Scheduled().Brightness != nil:
		return report.DarkSchedule
	}
	return report.DarkBrightness
}

// Lit reports whether anything can be seen.
func (p *Power) Lit() bool { return p.Brightness() > 0 && !p.Suspended }

// LitFor reports whether a message would be seen, without the light that is lent to whatever is on show now.
func (p *Power) LitFor(waking bool) bool {
	then := *p
	then.Needed, then.Glancing = waking, false
	return then.Lit()
}

// Night reports that the night hours are on and nobody has woken the panel.
func (p *Power) Night() bool { return !p.Needed && p.awake.IsZero() && p.inNightHours() }

// Touch notes that the owner is there, and reports whether that woke the panel.
func (p *Power) Touch() bool {
	before := p.Brightness()
	p.Off = false
	if p.inNightHours() || p.DayBrightness() == 0 {
		p.awake = p.now.Add(max(p.Settings.Night.Wake, time.Second))
	}
	return p.Brightness() != before
}

func (p *Power) inNightHours() bool {
	if !p.Settings.Night.Enabled || !p.TimeKnown() {
		return false
	}
	now := p.minute(p.Wall())
	return p.Settings.Night.Covers(&now)
}

// Wake returns when the brightness or the schedule may next change by itself, or zero.
func (p *Power) Wake() time.Time {
	wall := p.Wall()
	intoMinute := time.Duration(wall.Second())*time.Second + time.Duration(wall.Nanosecond())
	if minute := p.now.Add(time.Minute - intoMinute); (p.Settings.Night.Enabled || p.Settings.Schedule != nil) && (p.awake.IsZero() || minute.Before(p.awake)) {
		return minute
	}
	return p.awake
}
