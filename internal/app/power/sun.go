package power

import (
	"fmt"
	"slices"
	"time"

	"lifepanel/internal/clock/sun"
	"lifepanel/internal/clock/zone"
	"lifepanel/internal/settings"
)

// almanac keeps the sun's times, so that they are worked out once a day.
type almanac struct {
	madeFor almanacPage
	days    [2*settings.Today + 1]sun.Day
}

type almanacPage struct {
	year, day int
	zone      *time.Location
	place     sun.Place
}

// minute goes by the clock on the wall as it reads, so that a jump of the clock or a change to summer time needs no care.
func (p *Power) minute(wall time.Time) settings.Now {
	hour, minute, _ := wall.Clock()
	now := settings.Now{Weekday: wall.Weekday(), Clock: time.Duration(hour)*time.Hour + time.Duration(minute)*time.Minute}
	if p.Settings.Night.FollowsSun() || slices.ContainsFunc(p.Settings.Schedule, settings.ScheduleEntry.FollowsSun) {
		page := almanacPage{wall.Year(), wall.YearDay(), wall.Location(), p.Settings.Place.Over(p.Zone.Place(wall))}
		if page != p.almanac.madeFor {
			p.almanac.madeFor = page
			for i := range p.almanac.days {
				p.almanac.days[i] = page.place.On(time.Date(page.year, time.January, page.day+i-settings.Today, 12, 0, 0, 0, page.zone))
			}
		}
		now.Sun = p.almanac.days
	}
	return now
}

// PlaceWarning says so if the settings follow the sun, and neither they nor the zone tell where.
func PlaceWarning(s *settings.Settings, z zone.Zone, now time.Time) error {
	if z.City != nil || s.Place.Latitude != nil && s.Place.Longitude != nil || s.SunHours() == nil {
		return nil
	}
	return fmt.Errorf("the time zone %s has no city, so sunrise and sunset are those of %v; set %s and %s, or choose a zone with 'sudo timedatectl set-timezone'",
		z.Name(now), s.Place.Over(z.Place(now)), settings.Latitude, settings.Longitude)
}
