package report

import (
	"fmt"
	"time"
)

// Darkness is why the panel is dark. It is empty while the panel is lit.
type Darkness string

// The reasons.
const (
	DarkOff        Darkness = "off"
	DarkNight      Darkness = "night"
	DarkSchedule   Darkness = "schedule"
	DarkBrightness Darkness = "brightness"
)

var darkAdvice = map[Darkness]string{
	DarkOff:        "it is switched off; any touch or 'lifepanel ctl on' switches it on",
	DarkNight:      "these are the night hours; any touch or 'lifepanel ctl on' wakes it for a while",
	DarkSchedule:   "the schedule sets the brightness to 0; any touch or 'lifepanel ctl on' wakes it for a while",
	DarkBrightness: "display.brightness is 0; try 'lifepanel ctl set display.brightness 40'",
}

// Headline is one of the first lines of a report.
type Headline struct{ Label, Text string }

// Headlines say what plays, what the playlist is doing, and why the panel is dark.
func (s *Status) Headlines() []Headline {
	lines := []Headline{{"showing", s.Title}, {"playlist", s.Playlist + s.playlistWait()}}
	if s.Timer != nil {
		lines = append(lines, Headline{"timer", fmt.Sprint(time.Duration(*s.Timer)*time.Second, " left")})
	}
	if s.DarkBecause != "" {
		lines = append(lines, Headline{"dark", darkAdvice[s.DarkBecause]})
	}
	return lines
}

func (s *Status) playlistWait() string {
	switch {
	case s.PlaylistResumes != nil:
		left := time.Duration(*s.PlaylistResumes) * time.Second
		if now, err := time.Parse(time.RFC3339, s.Time); err == nil {
			return ", waiting until " + now.Add(left).Format("15:04") + ", or 'lifepanel ctl next'"
		}
		return fmt.Sprintf(", waiting for another %v, or 'lifepanel ctl next'", left)
	case !s.Playing && s.Playlist != "none":
		return ", waiting until the pause ends"
	case s.PlaylistWaiting:
		return ", waiting for 'lifepanel ctl next'"
	}
	return ""
}
