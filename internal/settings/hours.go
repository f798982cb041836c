package settings

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"golang.org/x/text/width"

	"lifepanel/internal/clock/sun"
)

// Anchor is what a Moment is counted from.
type Anchor uint8

// The anchors.
const (
	Midnight Anchor = iota
	Sunrise
	Sunset
)

// longestOffset bounds how far a moment may be from sunrise or sunset.
const longestOffset = 6 * time.Hour

// Moment is a time of day, such as 22:00 or sunset+30m.
type Moment struct {
	Anchor Anchor
	Offset time.Duration // whole minutes; after Midnight, from 0 to 24 hours
}

func (m Moment) String() string {
	name := [...]string{Sunrise: "sunrise", Sunset: "sunset"}[m.Anchor]
	switch {
	case m.Anchor == Midnight:
		return timeOfDay().format(m.Offset)
	case m.Offset > 0:
		return name + "+" + formatDuration(m.Offset)
	case m.Offset < 0:
		return name + formatDuration(m.Offset)
	}
	return name
}

func (m Moment) on(d sun.Day) time.Duration {
	return [...]time.Duration{Sunrise: d.Rise, Sunset: d.Set}[m.Anchor] + m.Offset
}

// season returns the earliest and the latest that a moment is taken to be. Sunrise
// counts as 03:00 to noon, and sunset as noon to midnight, whatever their offsets.
func (m Moment) season() (earliest, latest time.Duration) {
	switch m.Anchor {
	case Sunrise:
		return 3 * time.Hour, day / 2
	case Sunset:
		return day / 2, day
	}
	return m.Offset, m.Offset
}

var sunSyntax = regexp.MustCompile(`^(sunrise|sunset)\s*(?:([-+−–])\s*(.*))?$`)

func parseMoment(text string) (Moment, error) {
	parts := sunSyntax.FindStringSubmatch(strings.ToLower(width.Fold.String(text)))
	if parts == nil {
		clock, err := timeOfDay().parse(text)
		if err != nil {
			err = fmt.Errorf(`%w, or else "sunrise" or "sunset", as in "sunset+30m"`, err)
		}
		return Moment{Offset: clock}, err
	}
	m := Moment{Anchor: Sunrise}
	if parts[1] == "sunset" {
		m.Anchor = Sunset
	}
	if parts[2] == "" {
		return m, nil
	}
	var err error
	if m.Offset, err = duration(0, longestOffset, "").parse(parts[3]); err != nil || m.Offset%time.Minute != 0 {
		return m, errors.New(`must be within 6h of the sun, in whole minutes and with the unit, such as "sunset+30m" or "sunrise-1h"`)
	}
	if parts[2] != "+" {
		m.Offset = -m.Offset
	}
	return m, nil
}

// Hours is a part of the day, which may run into the next.
type Hours struct{ From, Until Moment }

// FollowsSun reports whether either end is counted from sunrise or sunset.
func (h Hours) FollowsSun() bool { return h.From.Anchor != Midnight || h.Until.Anchor != Midnight }

// same reports whether the two ends are one moment, which could mean all day or never.
func (h Hours) same() bool {
	return h.From.Anchor == h.Until.Anchor && h.From.Offset%day == h.Until.Offset
}

// overnight reports whether the hours end on the next day. That must not change with
// the season, or "sunset" until "21:00" would last 23 hours on a summer's day.
func (h Hours) overnight() bool {
	if h.From.Anchor == h.Until.Anchor {
		return h.Until.Offset <= h.From.Offset
	}
	earliestStart, _ := h.From.season()
	_, latestEnd := h.Until.season()
	return latestEnd <= earliestStart
}

// On returns when the hours begin and end, counted from 00:00 on the day that they belong to.
// On some days the sun leaves no time between the two, and until is not after from.
func (h Hours) On(today, tomorrow sun.Day) (from, until time.Duration) {
	if h.overnight() {
		return h.From.on(today), day + h.Until.on(tomorrow)
	}
	return h.From.on(today), h.Until.on(today)
}

// Today is the index in Now.Sun of the present date.
const Today = 2

// Now is a minute as the clock on the wall reads it, with the sun's times on the dates around it.
type Now struct {
	Weekday time.Weekday
	Clock   time.Duration // since 00:00
	Sun     [2*Today + 1]sun.Day
}

// covers reports whether hours that belong to one of the days are in force.
func (h Hours) covers(days Days, now *Now) bool {
	for i := range len(now.Sun) - 1 {
		from, until := h.On(now.Sun[i], now.Sun[i+1])
		clock := now.Clock + time.Duration(Today-i)*day
		if from <= clock && clock < until && days.has(now.Weekday+7+time.Weekday(i-Today)) {
			return true
		}
	}
	return false
}
