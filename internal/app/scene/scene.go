// Package scene decides what plays and what follows it.
//
// A request says what to play. Once it has been prepared and has a run, it is a
// scene. The Director keeps one scene on show, and interludes lie over that.
package scene

import (
	"context"
	"image"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/app/play"
	"lifepanel/internal/app/state"
	"lifepanel/internal/autopilot/aquarium"
	"lifepanel/internal/settings"
)

// kind is how the requests of one source are played.
type kind struct {
	// prepare makes the cells. It is slow, and runs off the loop on a Maker of its own.
	prepare func(*Maker, context.Context, *play.Request) error
	// perform is for a scene that keeps its own time, and is not stored. It runs on the loop.
	perform func(*Maker, play.Request) (*play.Run, error)
	// keeper is for a scene that adds cells as it goes, and so sees to it that it stays lively.
	keeper func(b *engine.Board, panel image.Point) *aquarium.Keeper
	origin state.Origin
	// lasting scenes begin again after a power cut. A soup must not, or every cut would bring the same one back.
	lasting bool
	// owners scenes have cells that the owner brought, which are never swapped for livelier ones.
	owners bool
}

var kinds map[play.Source]kind

func init() { // since a favourite is prepared by way of this table
	kinds = map[play.Source]kind{
		play.Soup:     {prepare: (*Maker).prepareSoup, origin: state.FromSoup},
		play.Pattern:  {prepare: (*Maker).preparePattern, origin: state.FromLibrary, lasting: true},
		play.Fleet:    {prepare: (*Maker).prepareFleet, origin: state.FromFleet},
		play.Drawing:  {prepare: (*Maker).preparePattern, origin: state.FromHand, lasting: true, owners: true},
		play.Loaded:   {prepare: (*Maker).preparePattern, origin: state.FromScript, lasting: true, owners: true},
		play.Aquarium: {prepare: (*Maker).prepareAquarium, keeper: aquarium.NewKeeper, origin: state.FromAquarium},
		play.Kept:     {prepare: (*Maker).prepareKept},
		play.Record:   {origin: state.FromRecords},
		play.Clock:    {perform: (*Maker).performClock},
	}
}

// sourceOf takes an unknown origin for cells of the owner's.
func sourceOf(origin state.Origin) play.Source {
	for source, kind := range kinds {
		if kind.origin == origin && origin != "" {
			return source
		}
	}
	return play.Loaded
}

const (
	// LongestItem ends an item with no length of its own, if it is a rule or a pattern that never settles.
	LongestItem = time.Minute
	// An item that settles at once is on show for shortestItem, or for shortestCycle if it cycles.
	shortestItem, shortestCycle = 8 * time.Second, 15 * time.Second
)

// scene is a request and the run that plays it.
type scene struct {
	play.Request
	run *play.Run // nil until it is on show
	// id stays the same through replays, changes of rule and the strokes of one drawing.
	id    int64
	taken taken
	// unfiled says that the run starts from cells made by hand that are not in the Recent folder yet.
	unfiled bool
	undone  bool // Undo has brought it back, and it has not been drawn on since

	won    bool    // the last colony left has been announced
	told   bool    // so has the end, which a replay does not repeat
	ending *ending // nil until the run has settled
}

// source is Drawing for as long as the run is past an edit, since stepping back can take that away again.
// A cast of the aquarium that the owner has taken over is a soup of its rule.
func (s *scene) source() play.Source {
	if s.run != nil && s.run.Edited {
		return play.Drawing
	}
	if s.Source == play.Aquarium && !s.listed() {
		return play.Soup
	}
	return s.Source
}

// listed reports whether the scene is an item of a playlist, which the owner has not taken over.
func (s *scene) listed() bool { return s.Playlist != "" }

// soup reports whether the scene is made from the settings for soups. Such scenes follow one another and can set records.
func (s *scene) soup() bool { return s.source() == play.Soup && !s.listed() }

func (s *scene) lasting() bool { return kinds[s.source()].lasting && !s.listed() }

// again returns the scene as it was at its start, to be played once more.
func (s *scene) again() *scene {
	again := *s
	again.Source, again.run, again.ending, again.Quick = s.source(), nil, nil, false
	if s.run != nil {
		again.Ready, again.Look = new(s.run.Opening), s.run.Look
	}
	return &again
}

// timeLimit returns how long the run may last without settling, or 0 for no limit.
func (s *scene) timeLimit(set *settings.Settings) time.Duration {
	switch r := s.run; {
	case r.Spent:
		return 1
	case s.soup() && r.Endless():
		return set.Autopilot.TimeLimit
	case s.Dull > 0:
		left := float64(s.Dull-r.Board.Generation()) / r.Look.Over(*set).Life.Speed
		return max(min(s.Length, r.Played+time.Duration(left*float64(time.Second))), 1)
	case s.listed() && s.Length == 0 && r.Performer == nil && (r.Endless() || s.Source == play.Soup):
		return LongestItem
	}
	return s.Length
}

// leastTime returns how long a run that has settled is on show in all. One that has burnt out does not wait for its length.
func (s *scene) leastTime(set *settings.Settings) time.Duration {
	switch o := s.run.Outlook; {
	case !s.listed():
		return 0
	case s.Length > 0 && (!wearsOut(s.run) || s.Unasked):
		return s.timeLimit(set)
	case o.Fate.Kind == engine.Cycle:
		return shortestCycle
	}
	return shortestItem
}

// wearsOut reports whether a run is known to turn to ash, having begun as something else.
func wearsOut(r *play.Run) bool { return r.Outlook != nil && r.Outlook.Ash && r.Outlook.Fate.Since > 0 }

// sequel is what follows a scene that is over.
type sequel uint8

const (
	stays       sequel = iota
	replays            // the same scene from its start
	anotherSoup        // even if a playlist is waiting
	movesOn            // to the playlist's next item, or else to what the settings name
)

func (s *scene) sequel() sequel {
	switch {
	case s.soup():
		return anotherSoup
	case !s.lasting(), s.run.Start.Population() == 0:
		return movesOn
	case wearsOut(s.run):
		return replays
	}
	return stays
}
