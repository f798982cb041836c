package ui

import (
	"time"

	"lifepanel/internal/render/screen"
)

// The parts of the date and the time, in the order that the owner sets them.
const (
	yearPart = iota
	monthPart
	dayPart
	hourPart
	minutePart
	timeParts
)

// The years that can be chosen.
const firstYear, lastYear = 2025, 2099

// settingTime is for a display that cannot learn the time. The date decides the weekday, summer time and the sun.
type settingTime struct {
	values [timeParts]int
	at     int
}

// setTimeRow also says why the clock does not play.
func setTimeRow(u *UI) item {
	value := "Time not known"
	if u.Power.TimeKnown() {
		value = u.Power.Wall().Format("15:04")
	}
	return item{icon: screen.ClockIcon, text: labelled("Set time", value), choose: func() {
		wall := u.Power.Wall()
		u.Screens.open(&settingTime{values: [...]int{min(max(wall.Year(), firstYear), lastYear), int(wall.Month()), wall.Day(), wall.Hour(), wall.Minute()}})
	}}
}

// timeRows gives Info the local time and its zone.
func timeRows(u *UI) []item {
	wall, value := u.Power.Wall(), "not known"
	if u.Power.TimeKnown() {
		value = wall.Format("15:04")
	}
	return []item{{text: labelled("Time", value)}, {text: labelled("Zone", u.Power.Zone.Name(wall))}}
}

func (*settingTime) name() string           { return "menu/Set time" }
func (*settingTime) timeout() time.Duration { return ReadingTimeout }

// choices returns the least value of a part, and how many it has.
func (s *settingTime) choices(part int) (least, count int) {
	days := time.Date(s.values[yearPart], time.Month(s.values[monthPart]+1), 0, 0, 0, 0, 0, time.UTC).Day()
	return [...]int{firstYear, 1, 1, 0, 0}[part], [...]int{lastYear - firstYear + 1, 12, days, 24, 60}[part]
}

func (s *settingTime) handle(u *UI, m move) {
	v := &s.values
	switch least, count := s.choices(s.at); {
	case m.kind == turn:
		v[s.at] = least + around(v[s.at]-least, m.steps, count)
	case m.kind == back:
		u.Screens.closeTop()
	case s.at < timeParts-1:
		_, days := s.choices(dayPart)
		s.at, v[dayPart] = s.at+1, min(v[dayPart], days)
	default:
		u.Power.SetTime(v[yearPart], time.Month(v[monthPart]), v[dayPart], v[hourPart], v[minutePart])
		u.Director.Changed = true
		u.Screens.Close()
		u.Screens.Tell(screen.Say("Time", u.Power.Wall().Format("15:04")))
		u.Director.TimeChanged()
	}
}

func (s *settingTime) screen(u *UI) screen.Screen {
	v := &s.values
	shown := time.Date(v[yearPart], time.Month(v[monthPart]), 1, v[hourPart], v[minutePart], 0, 0, time.UTC)
	if s.at >= dayPart { // by then it is one that the month has
		shown = shown.AddDate(0, 0, v[dayPart]-1)
	}
	layout := [...]screen.Text{
		{Label: "Year", Value: "2006", Short: "06"}, {Label: "Month", Value: "January", Short: "Jan"}, {Label: "Day", Value: "Mon 2", Short: "2"},
		{Label: "Hour", Value: "15:04", Short: "15"}, {Label: "Minute", Value: "15:04", Short: "04"},
	}[s.at]
	text := screen.Text{Label: layout.Label, Value: shown.Format(layout.Value), Short: shown.Format(layout.Short)}
	next := "next"
	if s.at == timeParts-1 {
		next = "set"
	}
	least, count := s.choices(s.at)
	return &screen.Adjust{Text: text, Gauge: screen.Gauge{Value: v[s.at] - least + 1, Max: count}, Hint: u.hint("change", next, "back"), Since: u.Screens.touched}
}
