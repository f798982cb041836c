// Package report is what the appliance says of itself, to a terminal or a script. The JSON names are a public interface.
package report

import (
	"fmt"
	"strconv"
	"time"

	"lifepanel/engine"
)

// Status describes the appliance.
type Status struct {
	// Title names the pattern or the rule of the scene on show.
	Title      string       `json:"title"`
	Width      int          `json:"width"` // of the board, in cells
	Height     int          `json:"height"`
	Rule       string       `json:"rule"`
	RuleName   string       `json:"rule_name"`
	Pattern    string       `json:"pattern"`
	Edges      engine.Edges `json:"edges"`
	Generation int64        `json:"generation"`
	Population int          `json:"population"`
	Shares     []int        `json:"shares,omitempty"`
	Playing    bool         `json:"playing"`
	Speed      float64      `json:"speed"`
	Brightness int          `json:"brightness"`
	// BrightnessNow is Brightness after the schedule, night hours and the off switch.
	BrightnessNow int      `json:"brightness_now"`
	On            bool     `json:"on"`
	Night         bool     `json:"night"`
	DarkBecause   Darkness `json:"dark_because"`
	// Fate is how the run will end, or has ended if Settled.
	Fate engine.Fate `json:"fate"`
	// FateKnown is false while the fate is still being worked out.
	FateKnown bool   `json:"fate_known"`
	Settled   bool   `json:"settled"`
	View      View   `json:"view"`
	Palette   string `json:"palette"`
	// Playlist is the one in force, or "none". It is waiting while the owner has taken over.
	Playlist        string `json:"playlist"`
	PlaylistWaiting bool   `json:"playlist_waiting"`
	// PlaylistResumes is the seconds until a playlist that waits goes on by itself, or nil.
	PlaylistResumes *int `json:"playlist_resumes"`
	// Time is the local time in RFC 3339, or empty while it is not known. TimeZone is a name such as "Europe/London".
	Time     string `json:"time"`
	TimeZone string `json:"time_zone"`
	// Lux is the light sensor's last reading, or nil without one and while the panel is dark.
	Lux *float64 `json:"lux"`
	// Clock is the time on the panel, such as "09:41", while that face stands.
	Clock   string `json:"clock"`
	Locked  bool   `json:"locked"`
	Screen  string `json:"screen"`
	Display string `json:"display"`

	// Counts since the daemon started. Turns is signed: clockwise is positive.
	Turns    int64 `json:"turns"`
	Gestures int64 `json:"gestures"`
	Frames   int64 `json:"frames"`
	Runs     int64 `json:"runs"`

	Settings map[string]Setting `json:"settings"`
}

// View is the part of the board on the panel, in cells. It may run over the seam of a board that wraps.
type View struct {
	X      int     `json:"x"`
	Y      int     `json:"y"`
	Width  int     `json:"width"`
	Height int     `json:"height"`
	Zoom   float64 `json:"zoom"`
	// Manual is set while the owner has taken the view over from the camera.
	Manual bool `json:"manual"`
}

// Setting is a key's value and where it came from: "default", "config" or "device".
type Setting struct {
	Value  string `json:"value"`
	Source string `json:"source"`
}

// Record is a run worth seeing again.
type Record struct {
	Kind   string    `json:"kind"` // "longest" or "rarest"
	Title  string    `json:"title"`
	Life   int64     `json:"life"` // generations until it settled
	Width  int       `json:"width"`
	Height int       `json:"height"`
	Date   time.Time `json:"date"`
}

// Caption is what a terminal prints under the picture.
type Caption struct {
	Rule       string  `json:"rule"`
	Pattern    string  `json:"pattern"`
	Generation int64   `json:"generation"`
	Population int     `json:"population"`
	Speed      float64 `json:"speed"`
	State      string  `json:"state"` // "playing", "paused", "off"...
	// Screen is the text on the panel and its hint, which a small panel can only scroll.
	Screen  string `json:"screen,omitempty"`
	Problem string `json:"problem,omitempty"`
}

// String returns the status line.
func (c Caption) String() string {
	switch {
	case c.Screen != "":
		return c.Screen
	case c.Problem != "":
		return fmt.Sprintf("gen %d  %s  !  %s", c.Generation, c.State, c.Problem)
	}
	return fmt.Sprintf("%s  %s  gen %d  pop %d  %s/s  %s",
		c.Rule, c.Pattern, c.Generation, c.Population, strconv.FormatFloat(c.Speed, 'f', -1, 64), c.State)
}
