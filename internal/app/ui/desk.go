package ui

import (
	"errors"
	"slices"
	"strings"
	"time"

	"lifepanel/internal/app/scene"
	"lifepanel/internal/clock/timer"
	"lifepanel/internal/render/screen"
	"lifepanel/internal/settings"
)

const timeAction settings.Action = "time"

// mayGlance reports that a gesture has nothing to do before it shows the time, such as switching on or ending a message.
func (u *UI) mayGlance() bool {
	on := &u.Director.Interludes
	return u.Power.TimeKnown() && !u.Power.Off && !u.Settings.Locked && !u.Screens.Busy() && !on.OnTop(scene.Message) && !on.OnTop(scene.Alarm)
}

// showTime gives a glance at the clock. Over a menu, or on a panel too small for the clock, a toast stands in for it.
func (u *UI) showTime() error {
	switch {
	case u.Power.Off:
		return errors.New("the panel is switched off; 'lifepanel ctl on' switches it on")
	case !u.Power.TimeKnown():
		u.Screens.Tell(screen.Warn("Time", "Not known: Set time is in the menu", "Time not known"))
		return scene.ErrTimeUnknown
	case u.Screens.Busy() || u.Director.Asides.Glances.Begin() != nil:
		layout := map[int]string{12: "3:04", 24: "15:04"}[u.Settings.Clock.Hours]
		u.Screens.Tell(screen.Say("Time", u.Power.Wall().Format(layout)))
	default:
		u.Screens.toasts = nil
	}
	return nil
}

// timerMinutes are the lengths that the knob offers.
var timerMinutes = []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 20, 25, 30, 35, 40, 45, 50, 55, 60, 75, 90, 120, 180}

const usualTimerMinutes = 5

func timerRow(u *UI) item {
	return item{icon: screen.MaxAgeIcon, choose: func() { openTimer(u) }, text: func() screen.Text {
		text := screen.Text{Label: "Timer"}
		if left, running := u.Director.Asides.Timer.Left(); running {
			text.Value = lengthText(left).Value
		}
		return text
	}}
}

func lengthText(length time.Duration) screen.Text {
	label, _ := timer.Label(length)
	if strings.ContainsAny(label, ":h") {
		return screen.Text{Value: label}
	}
	return screen.Text{Value: label + " min", Short: label}
}

// openTimer asks for a length, or offers what can be done with a timer that runs.
func openTimer(u *UI) {
	t, set := &u.Director.Asides.Timer, func() { u.Screens.open(&settingTimer{u.timerMinutes}) }
	if _, running := t.Left(); !running {
		set()
		return
	}
	u.Screens.open(&list{id: "menu/Timer", title: "Timer", rows: rowsOf(
		command(u, screen.MaxAgeIcon, "Show", t.Show),
		command(u, screen.ClearIcon, "Stop", func() {
			t.Stop()
			u.Screens.Tell(screen.Say("Timer", "Stopped").With(screen.ClearIcon))
		}),
		submenu(screen.RestartIcon, "Set again", set),
	)})
}

// settingTimer is the screen that starts a timer.
type settingTimer struct{ minutes int }

func (*settingTimer) name() string           { return "menu/Set timer" }
func (*settingTimer) timeout() time.Duration { return MenuTimeout }

func (s *settingTimer) handle(u *UI, m move) {
	switch m.kind {
	case turn:
		s.minutes = along(timerMinutes, s.minutes, m.steps)
	case back:
		u.Screens.closeTop()
	case accept:
		u.timerMinutes = s.minutes
		u.Screens.Close()
		u.Director.Asides.Timer.Start(time.Duration(s.minutes)*time.Minute, true)
	}
}

func (s *settingTimer) screen(u *UI) screen.Screen {
	text := lengthText(time.Duration(s.minutes) * time.Minute)
	text.Label = "Timer"
	gauge := screen.Gauge{Value: slices.Index(timerMinutes, s.minutes) + 1, Max: len(timerMinutes)}
	return &screen.Adjust{Text: text, Gauge: gauge, Hint: u.hint("change", "start", "back"), Since: u.Screens.touched}
}
