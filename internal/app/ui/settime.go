package ui

import (
	"fmt"
	"time"

	"lifepanel/internal/render/screen"
)

// timePart is one of the three things that the owner sets in turn.
type timePart struct {
	label string
	count int
}

var timeParts = [...]timePart{{"Day", 7}, {"Hour", 24}, {"Minute", 60}}

// settingTime is for a display that cannot learn the time. The day is for the schedule.
type settingTime struct {
	values [len(timeParts)]int
	at     int
}

// setTimeRow also says why the clock does not play.
func setTimeRow(u *UI) item {
	value := "Time not known"
	wall := u.Power.Wall()
	if u.Power.TimeKnown() {
		value = wall.Format("15:04")
	}
	return item{icon: screen.ClockIcon, text: labelled("Set time", value), choose: func() {
		u.Screens.open(&settingTime{values: [...]int{int(wall.Weekday()), wall.Hour(), wall.Minute()}})
	}}
}

func (*settingTime) name() string           { return "menu/Set time" }
func (*settingTime) timeout() time.Duration { return ReadingTimeout }

func (s *settingTime) handle(u *UI, m move) {
	switch {
	case m.kind == turn:
		s.values[s.at] = around(s.values[s.at], m.steps, timeParts[s.at].count)
	case m.kind == back:
		u.Screens.closeTop()
	case s.at < len(timeParts)-1:
		s.at++
	default:
		u.Power.SetTime(time.Weekday(s.values[0]), s.values[1], s.values[2])
		u.Director.Changed = true
		u.Screens.Close()
		u.Screens.Tell(screen.Say("Time", u.Power.Wall().Format("15:04")))
		u.Director.TimeChanged()
	}
}

func (s *settingTime) screen(u *UI) screen.Screen {
	part, value := timeParts[s.at], s.values[s.at]
	text := screen.Text{Label: part.label, Value: fmt.Sprintf("%02d:%02d", s.values[1], s.values[2]), Short: fmt.Sprintf("%02d", value)}
	if s.at == 0 {
		text.Value, text.Short = time.Weekday(value).String(), time.Weekday(value).String()[:3]
	}
	next := "next"
	if s.at == len(timeParts)-1 {
		next = "set"
	}
	return &screen.Adjust{Text: text, Gauge: screen.Gauge{Value: value + 1, Max: part.count}, Hint: u.hint("change", next, "back"), Since: u.Screens.touched}
}
