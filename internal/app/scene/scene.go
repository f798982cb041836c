// Package scene decides what plays and what follows it. Each way for a run to
// come about is a Scene, and the Director keeps one on show.
package scene

import (
	"time"

	"lifepanel/internal/app/play"
	"lifepanel/internal/app/state"
	"lifepanel/internal/settings"
)

// Scene is the reason that a run is on show.
type Scene interface {
	traits() traits
	// timeLimit returns how long the run may last without settling, or 0 for no limit.
	timeLimit(d *Director, r *play.Run) time.Duration
	// sequel returns what follows the run, or nil if it stays, and the least time that it is on show.
	sequel(d *Director, r *play.Run) (next func(), least time.Duration)
	// refit goes on with a board of the size that the settings now give.
	refit(d *Director, r *play.Run)
}

type traits struct {
	origin state.Origin
	// random scenes are made from the settings for soups and follow them. The
	// search works for them, and they can set records.
	random bool
	// kept scenes begin again after a power cut. A soup must not, or every cut would bring the same one back.
	kept bool
	// unsaved scenes have cells that may exist nowhere else, which are never dropped or swapped for livelier ones.
	unsaved bool
	// listed scenes are stops of a playlist, and end when it does.
	listed bool
	// passing scenes stand in for the owner's, which waits. They ignore the pause and the autopilot's switch, and give no notices.
	passing bool
}

// stored has the scenes that the state file can name, besides the stops of playlists.
var stored = []Scene{soup{}, pattern{}, drawing{}, replay{}}

// soup is random cells, one lot after another.
type soup struct{}

func (soup) traits() traits                 { return traits{origin: state.FromSoup, random: true} }
func (soup) refit(d *Director, _ *play.Run) { d.beginChosen() }

func (soup) timeLimit(d *Director, r *play.Run) time.Duration {
	if r.Endless() {
		return d.set.Autopilot.TimeLimit
	}
	return 0
}

func (soup) sequel(d *Director, _ *play.Run) (func(), time.Duration) {
	if d.Playlists.Name() == settings.TourPlaylist { // asking for a soup is the way back to it
		return d.Playlists.next, 0
	}
	return d.beginSoup, 0
}

// pattern is the one that life.pattern names. What the owner chose replays if it wears out, and otherwise stays.
type pattern struct{}

func (pattern) traits() traits                               { return traits{origin: state.FromLibrary, kept: true} }
func (pattern) timeLimit(*Director, *play.Run) time.Duration { return 0 }
func (pattern) refit(d *Director, _ *play.Run)               { d.beginChosen() }

func (pattern) sequel(d *Director, r *play.Run) (func(), time.Duration) {
	if r.Start.Population() == 0 {
		return d.Playlists.next, 0
	}
	return preview{}.sequel(d, r)
}

// drawing is cells that the owner drew or loaded, and that may exist nowhere else.
type drawing struct{ pattern }

func (drawing) traits() traits { return traits{origin: state.FromOwner, kept: true, unsaved: true} }

func (s drawing) refit(d *Director, r *play.Run) {
	// One that does not fit, or has a grid of its own, goes on as it is, and the panel is a window on it.
	config := d.Maker.Config()
	if p := play.PatternOf(r.Name, r.Start, false); !r.Framing.Grid && p.Fits(config.Width, config.Height) == nil {
		d.beginPattern(s, ready(p), config, nil)
	}
}

// replay is a record, played once.
type replay struct{}

func (replay) traits() traits                                          { return traits{origin: state.FromRecords} }
func (replay) timeLimit(*Director, *play.Run) time.Duration            { return 0 }
func (replay) sequel(d *Director, _ *play.Run) (func(), time.Duration) { return d.Playlists.next, 0 }
func (replay) refit(*Director, *play.Run)                              {}

// preview is what a menu shows behind its selected row.
type preview struct{ pattern }

func (preview) traits() traits { return traits{passing: true} }

func (preview) sequel(d *Director, r *play.Run) (func(), time.Duration) {
	if r.Outlook.Ash && r.Outlook.Fate.Since > 0 {
		return d.replay, 0
	}
	return nil, 0
}
