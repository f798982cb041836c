// Package state is the format of the state file. All that reads an earlier
// release's files is in released.go, and testdata has files that prove it.
package state

import (
	"time"

	"lifepanel/engine"
	"lifepanel/internal/settings"
)

// Memory is what outlasts a restart.
type Memory struct {
	Settings   settings.Saved `json:"settings"`
	Paused     bool           `json:"paused,omitempty"`
	Off        bool           `json:"off,omitempty"`
	CustomRule string         `json:"custom_rule,omitempty"`
	// Places has, for each playlist that has played, the place of its next item.
	Places  map[string]int `json:"places,omitempty"`
	Run     *Run           `json:"run,omitempty"`
	Records Records        `json:"records,omitzero"`
	// Scenes has the cells of the favourites.
	Scenes []Scene `json:"scenes,omitempty"`
	// TakenOver says that a playlist is waiting for the owner to have done with Run.
	TakenOver bool      `json:"taken_over,omitempty"`
	HandTime  *HandTime `json:"hand_time,omitempty"`
	// TimeKnownIn is the boot of the system in which it was seen to know the time.
	TimeKnownIn string    `json:"time_known_in,omitempty"`
	Timer       *Timer    `json:"timer,omitempty"`
	Overruled   Overruled `json:"overruled,omitzero"`
	// Unfiled has the drawings that are still to be written to the Recent folder, oldest first.
	Unfiled []Board `json:"unfiled,omitempty"`
}

// During returns a memory with the timer and the time of day of another, which is in use. Those belong to no backup.
func (m Memory) During(running Memory) Memory {
	m.HandTime, m.TimeKnownIn, m.Timer = running.HandTime, running.TimeKnownIn, running.Timer
	return m
}

// Overruled says when a playlist and a brightness that were chosen on the device hold against the schedule.
type Overruled struct {
	Playlist   Period `json:"playlist,omitzero"`
	Brightness Period `json:"brightness,omitzero"`
}

// Period is a stretch of time on the wall. It has a start, because a clock that was set wrongly may be put back by years.
type Period struct {
	From  time.Time `json:"from"`
	Until time.Time `json:"until"`
}

// Has reports whether a time is in the period.
func (p Period) Has(t time.Time) bool { return !t.Before(p.From) && t.Before(p.Until) }

// HandTime is a time that the owner set. It holds for one boot of the system.
type HandTime struct {
	Boot string `json:"boot"`
	// At is when it was set, by the system's clock. Earlier releases left it out, which means now.
	At time.Time `json:"at,omitzero"`
	// Ahead is how far the owner's wall was then ahead of the system's clock in UTC.
	Ahead time.Duration `json:"ahead"`
}

// Timer is a countdown. It holds for one boot of the system.
type Timer struct {
	Boot   string        `json:"boot"`
	Length time.Duration `json:"length_ns"`
	Ends   time.Duration `json:"ends_ns"`        // on the system's monotonic clock
	Face   bool          `json:"face,omitempty"` // it is on show, and not a gauge
}

// Origin is where a run came from.
type Origin string

// The origins.
const (
	FromSoup     Origin = "soup"
	FromLibrary  Origin = "pattern"
	FromFleet    Origin = "fleet"
	FromAquarium Origin = "aquarium"
	FromHand     Origin = "hand"
	FromScript   Origin = "loaded"
	FromRecords  Origin = "record"
)

// Run is the run on show.
type Run struct {
	// Basis is the settings that it has taken up, and Again a set of those that it is still behind in.
	Basis   Basis  `json:"basis"`
	Again   uint8  `json:"again,omitempty"`
	Origin  Origin `json:"origin"`
	Name    string `json:"name"`
	Title   string `json:"title,omitempty"`
	Start   Board  `json:"start"`
	Board   Board  `json:"board,omitzero"` // without it the run begins again
	Altered bool   `json:"altered,omitempty"`
	// Unfiled says that Start was made by hand, and is not in the Recent folder yet.
	Unfiled bool `json:"unfiled,omitempty"`
	View    View `json:"view,omitzero"`
	Item    Item `json:"stop,omitzero"`
}

// Scene is the start of a run, which an item of a playlist names by its ID. It holds the
// cells and not a seed, so that it outlasts any change to the search or the library.
type Scene struct {
	ID     string `json:"id"`
	Origin Origin `json:"origin"`
	Name   string `json:"name"`
	Title  string `json:"title,omitempty"`
	Start  Board  `json:"start"`
	View   View   `json:"view,omitzero"`
}

// Item is a run's place in a playlist, if it has one, and the settings that it has of its own.
type Item struct {
	Playlist string        `json:"playlist"`
	After    int           `json:"after,omitempty"` // the place of the next
	Length   time.Duration `json:"length_ns,omitempty"`
	Dull     int64         `json:"until,omitempty"` // the generation from which it is dull
	Label    string        `json:"label,omitempty"`
	Caption  string        `json:"caption,omitempty"`
	Palette  string        `json:"palette,omitempty"`
	Speed    float64       `json:"speed,omitempty"`
	Tempo    float64       `json:"tempo,omitempty"`
	Zoom     string        `json:"zoom,omitempty"`
}

// View is how a run was shown. The zero value leaves it to the camera.
type View struct {
	X     int     `json:"x"`
	Y     int     `json:"y"`
	Zoom  float64 `json:"zoom"` // LEDs to a cell's side
	Grid  bool    `json:"grid,omitempty"`
	Tile  bool    `json:"tile,omitempty"`
	Close bool    `json:"close,omitempty"`
	Wide  bool    `json:"wide,omitempty"`
	Blur  uint8   `json:"blur,omitempty"` // 1 shortens trails, and 2 turns them off with the fades
}

// Basis is the settings that a run depends on. It is stored with the run, so
// that an edit made while the daemon was stopped is taken up like a live one.
type Basis struct {
	Pattern string       `json:"pattern"`
	Rule    string       `json:"rule"`
	Edges   engine.Edges `json:"edges"`
	MaxAge  int          `json:"max_age"`
	Density float64      `json:"density"`
	Room
	// Playlist is the one that the settings choose, or empty for "none".
	Playlist string `json:"playlist,omitempty"`
}

// Room is the settings that give the size of a board.
type Room struct {
	Width  int `json:"panel_width"`
	Height int `json:"panel_height"`
	Zoom   int `json:"zoom"` // 1, 2 or 4
	// Merge is 2 or 4 under zoom 0.5 or 0.25. World is life.world, or empty for "panel".
	Merge int    `json:"merge,omitempty"`
	World string `json:"world,omitempty"`
}

// Records are two lists, each best first. A list is replaced and never changed
// in place, because the state file's writer may still hold it.
type Records struct {
	Longest []Record `json:"longest,omitempty"`
	Rarest  []Record `json:"rarest,omitempty"`
}

// Record is a Life soup worth seeing again. It holds the cells and not a seed,
// so that it outlasts any change to the random generator.
type Record struct {
	Start  Board     `json:"start"`
	Width  int       `json:"width"`
	Height int       `json:"height"`
	Life   int64     `json:"life"`
	Date   time.Time `json:"date"`
	// Ending is the same for runs that merge, and 0 if not known.
	Ending uint64 `json:"ending,omitempty,string"`
	// Of a rare find only.
	Object string `json:"object,omitempty"`
	Code   string `json:"code,omitempty"`
	Rarity int    `json:"rarity,omitempty"`
}
