package play

import (
	"time"

	"lifepanel/engine"
	"lifepanel/internal/autopilot"
	"lifepanel/internal/autopilot/aquarium"
	"lifepanel/internal/library"
	"lifepanel/internal/render/screen"
	"lifepanel/internal/settings"
)

// Source is where the cells of a run come from.
type Source uint8

// The sources.
const (
	Soup     Source = iota // random cells
	Pattern                // a pattern of the library
	Fleet                  // many copies of a small ship of the library
	Drawing                // cells that the owner changed by hand
	Loaded                 // a file that a script sent
	Record                 // a soup that set a record
	Clock                  // the time of day
	Aquarium               // Lenia's creatures, with a keeper
	Kept                   // cells that were stored as a favourite; once they are ready, the source is what it was then
	Next                   // whatever comes next in a playlist
)

// Request says what to play. It is a plain value, which can be kept and played again.
type Request struct {
	Source  Source
	Pattern *library.Entry // for the sources that begin from one
	Rule    engine.Rule    // of a soup, or in place of the pattern's own
	Cast    aquarium.Cast  // for the aquarium
	Scene   string         // names the cells that are Kept
	Look    settings.Look
	// Ready is nil until the cells have been made. With it, the request gives the same run every time.
	Ready *Opening
	// Quick leaves out a pattern's wait for its title, its close-up and its slow motion.
	Quick bool
	// Backwards turns Next round, to the item before the one whose After is given.
	Backwards bool

	Item
}

// Item is a request's part in a playlist. It is zero for what the owner asks for.
type Item struct {
	Playlist string
	// After is the place in the playlist of the item that follows.
	After   int
	Caption screen.Text
	Length  time.Duration // 0 leaves it to the run
	// Curated items come from a built-in playlist that knows how they look best, so the owner's edges do not apply.
	Curated bool
	// Unasked items are a surprise to the owner. They play only until the generation Dull, and their captions only when text is due.
	Unasked bool
	Dull    int64
	// Impression is how such an item looked in its rehearsal, and Unlike is those that it must differ from.
	Impression autopilot.Impression
	Unlike     autopilot.Recent
}
