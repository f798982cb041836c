// Package settings reads the owner's config file and lays the changes made on
// the device over it.
//
// Every setting is one row of a table (see [spec]), and every value travels as
// text, so a value means the same in the file, in "ctl set" and in the state
// file. Nothing here writes the owner's file.
package settings

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"strings"
	"time"

	"lifepanel/engine"
	"lifepanel/input"
	"lifepanel/internal/hardware/panelconfig"
	"lifepanel/internal/render/palette"
)

// Settings is a complete and consistent set of values. Its slices are shared
// and must not be modified.
type Settings struct {
	Display    panelconfig.Config
	Panel      panelconfig.Info // what Display amounts to
	Brightness int              // percent
	Input      input.Config
	Gestures   Gestures
	Locked     bool // the controls do nothing
	Life       LifeSettings
	Variety    VarietySettings
	Autopilot  AutopilotSettings
	Night      NightSettings
	Place      PlaceSettings
	Sensor     Sensor // of the room's light
	Clock      ClockSettings
	Playlists  []Playlist        // the owner's
	Schedule   []ScheduleEntry   // in the file's order
	Rules      []NamedRule       // the owner's, by name
	Palettes   []palette.Palette // the built-in ones, then the owner's by name

	catalog *panelconfig.Catalog // what the keys of [display] may be
	tables  Tables               // reads no files, once the settings are complete
}

func (s *Settings) source() Reader { return Reader{s.catalog, s.tables} }

// String sums up the panel and what runs on it.
func (s Settings) String() string {
	summary := fmt.Sprintf("%s %dx%d, rule %v, pattern %s, speed %v",
		cmp.Or(s.Display.Type, panelconfig.Terminal), s.Panel.Width, s.Panel.Height, s.Life.Rule, s.Life.Pattern, s.Life.Speed)
	if s.Life.Playlist != NoPlaylist {
		summary += ", playlist " + s.Life.Playlist
	}
	return summary
}

// LifeSettings is the table [life].
type LifeSettings struct {
	Rule engine.Rule
	// Pattern is [RandomPattern] or a name. Pattern files come and go, so
	// whether there is one of that name is not checked here.
	Pattern     string
	Speed       float64 // generations a second
	Density     float64 // percent
	Edges       engine.Edges
	EdgesChosen bool // by the owner, and not the default
	Zoom        ZoomLevel
	ZoomChosen  bool
	World       WorldSize
	Camera      CameraMode
	MaxAge      int // generations; 0 is for ever
	Palette     palette.Palette
	// Palettes, if there are any, take turns from run to run. Palette is the first.
	Palettes        []palette.Palette
	ShufflePalettes bool
	Trail           int // generations
	Background      color.RGBA
	Playlist        string
	Autopilot       bool
	Tour            bool
	TourStops       []string // patterns and rules, unchecked like Pattern; none means all that fit
	Fade            bool
	CrossFade       bool
	Notices         bool
}

// RandomPattern is the pattern that stands for a random soup.
const RandomPattern = "random"

// IsRandom reports whether a name asks for a soup. Names like "_random" are files.
func IsRandom(name string) bool { return strings.EqualFold(strings.TrimSpace(name), RandomPattern) }

// The range of [Speed], in generations a second.
const (
	MinSpeed = 0.1
	MaxSpeed = 240
)

// AutopilotSettings is the table [autopilot].
type AutopilotSettings struct {
	CPU       int // percent of one core
	Hold      time.Duration
	TimeLimit time.Duration
	Symmetry  Symmetry
}

// Symmetry says how often the autopilot offers symmetric soups.
type Symmetry uint8

// The values of [AutopilotSymmetry].
const (
	SymmetryNever Symmetry = iota
	SymmetrySometimes
	SymmetryAlways
)

func (s Symmetry) String() string { return [...]string{"never", "sometimes", "always"}[s] }

// NightSettings is the table [night].
type NightSettings struct {
	Enabled bool
	Hours
	Brightness int
	Palette    *palette.Palette // nil keeps the day's
	Wake       time.Duration
}

// PanelSize returns the panel's width and height, in LEDs.
func (s *Settings) PanelSize() image.Point { return image.Pt(s.Panel.Width, s.Panel.Height) }
