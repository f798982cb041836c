// Package report is what the appliance says of itself, to a terminal or a script. The JSON names are a public interface.
package report

import (
	"fmt"
	"strconv"
	"time"

	"lifepanel/engine"
)

// Status describes the appliance. The comments on its fields are printed in docs/reference/status.md.
type Status struct {
	// Title names the pattern or the rule on show.
	Title string `json:"title"`
	// Width and Height are the board's, in cells.
	Width  int `json:"width"`
	Height int `json:"height"`
	// Rule and Edges are those on show. RuleName may be empty.
	Rule     string       `json:"rule"`
	RuleName string       `json:"rule_name"`
	Edges    engine.Edges `json:"edges"`
	// Pattern is a pattern's name, or "random", "drawing", "record", "message" and so on.
	Pattern string `json:"pattern"`
	// Generation and Population are current. Shares has each Virus colony's cells.
	Generation int64 `json:"generation"`
	Population int   `json:"population"`
	Shares     []int `json:"shares,omitempty"`
	// Playing, Speed, Brightness and Locked are as set.
	Playing    bool    `json:"playing"`
	Speed      float64 `json:"speed"`
	Brightness int     `json:"brightness"`
	Locked     bool    `json:"locked"`
	// BrightnessNow is what the off switch (On), the night hours (Night), the schedule and the room's light leave.
	BrightnessNow int  `json:"brightness_now"`
	On            bool `json:"on"`
	Night         bool `json:"night"`
	// DarkBecause is "off", "night", "schedule" or "brightness", or empty while the panel is lit.
	DarkBecause Darkness `json:"dark_because"`
	// Fate is how the run will end: Kind is "extinct", "still" or "cycle", from generation Since, with a Period;
	// or "running" if no end is in sight.
	Fate engine.Fate `json:"fate"`
	// FateKnown is false while that is being worked out. Settled is true once it has come about.
	FateKnown bool `json:"fate_known"`
	Settled   bool `json:"settled"`
	// View has the cells on the panel: X, Y, Width and Height, which may cross a wrapped edge; Zoom; and Manual,
	// if the owner is steering.
	View View `json:"view"`
	// Palette and Playlist are those in force; the latter may be "none".
	Palette  string `json:"palette"`
	Playlist string `json:"playlist"`
	// PlaylistWaiting is true while the owner has taken over. PlaylistResumes is the seconds until it goes on by itself, or null.
	PlaylistWaiting bool `json:"playlist_waiting"`
	PlaylistResumes *int `json:"playlist_resumes"`
	// Time is the local time in RFC 3339, or empty while unknown. TimeZone is a name, like "Europe/London".
	Time     string `json:"time"`
	TimeZone string `json:"time_zone"`
	// Timer is the seconds left, rounded up: 0 while it rings, and null without one.
	Timer *int `json:"timer"`
	// Progress is the percentage from "ctl progress", or null.
	Progress *float64 `json:"progress"`
	// Lux is the light sensor's last reading: null without one, and while the panel is dark.
	Lux *float64 `json:"lux"`
	// Clock is the time on the panel, such as "09:41", while that face stands; otherwise empty.
	Clock string `json:"clock"`
	// Screen is "board", "toast", "message", "time", "timer", "timer/end", "menu", "menu/speed", "editor", "draw" and so on.
	Screen string `json:"screen"`
	// Display is the kind of panel.
	Display string `json:"display"`

	// Turns, Gestures, Frames and Runs count from the start. Anticlockwise clicks are negative.
	Turns    int64 `json:"turns"`
	Gestures int64 `json:"gestures"`
	Frames   int64 `json:"frames"`
	Runs     int64 `json:"runs"`

	// Settings has each key's Value and Source: "default", "config" or "device".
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
