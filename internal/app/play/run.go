package play

import (
	"image"
	"slices"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/autopilot"
	"lifepanel/internal/autopilot/aquarium"
	"lifepanel/internal/autopilot/staging"
	"lifepanel/internal/render/viewport"
	"lifepanel/internal/settings"
	"lifepanel/patterns"
)

// GraphLength is how many past populations a run keeps.
const GraphLength = 128

// DrawingName is the name of cells that were changed by hand.
const DrawingName = "drawing"

// Opening is all that is needed to play a run from its start.
type Opening struct {
	Name    string
	Title   string        // for the panel, if it differs from the name
	Warning string        // that the pattern does not run as its file asks
	Start   *engine.Board // never changed
	Script  staging.Script
	Framing Framing
	Look    settings.Look
}

// Run is one board from its start to its end.
type Run struct {
	Opening
	Board *engine.Board
	// Altered is set when the rule changed or a keeper added cells on the way, so that Start does not lead to Board.
	Altered bool
	// Edited is set when cells were changed by hand on the way.
	Edited  bool
	Played  time.Duration      // time on show, without pauses
	Outlook *autopilot.Outlook // nil until foreseen
	// View is the part of the board that was last on the panel, or nil before the run has been shown.
	View *viewport.View
	// Performer is nil for an ordinary run. Finished is set when it has no more to do.
	Performer Performer
	Finished  bool
	// Keeper, unless it is nil, adds to the cells and takes the place of foresight. Spent is set while it says that the run is over.
	Keeper *aquarium.Keeper
	Spent  bool

	manual      bool // the owner has taken the view over
	tick        int64
	past        timeline
	populations []int
}

// NewRun returns a run at its start.
func NewRun(o Opening) *Run { return Resume(o, o.Start.Clone(), false) }

// Resume returns a run that has come as far as board, which it takes over.
func Resume(o Opening, board *engine.Board, altered bool) *Run {
	r := &Run{Opening: o, Board: board, Altered: altered, tick: board.Generation()}
	first := mark{tick: o.Start.Generation(), board: o.Start, change: true, origin: r.origin()}
	r.past = timeline{first}
	if altered || first.tick > r.tick {
		r.past[0].tick, r.past[0].board = r.tick, board.Clone()
	} else if first.tick < r.tick {
		r.past = append(r.past, mark{tick: r.tick, board: board.Clone(), origin: first.origin})
	}
	return r
}

func (r *Run) origin() origin { return origin{r.Name, r.Title, r.Start, r.Altered, r.Edited} }

// Edit changes cells by hand. They are the start of the run from now on.
func (r *Run) Edit(change func(*engine.Board)) {
	r.Detach()
	change(r.Board)
	r.Board.SetGeneration(0)
	r.Opening = Opening{Name: DrawingName, Start: r.Board.Clone(), Framing: r.Framing, Look: r.Look}
	r.Altered, r.Edited, r.populations = false, true, nil
	r.changed(r.Start)
}

// Alter carries the cells on under another rule, other edges or another age limit.
func (r *Run) Alter(config engine.Config) error {
	start, err := r.Start.With(config)
	if err != nil {
		return err
	}
	board, err := r.Board.With(config)
	if err != nil {
		return err
	}
	r.Start, r.Script = start, staging.Script{}
	r.Board, r.Altered = board, board.Generation() > 0
	r.changed(board.Clone())
	return nil
}

// Copy returns a run that stays as this one is now. To be small, it has no checkpoints.
func (r *Run) Copy() *Run {
	c := *r
	c.Detach()
	c.Board, c.populations, c.manual, c.Keeper, c.Spent = c.Board.Clone(), nil, false, nil, false
	first, last := c.past[0], c.past[c.lastChange()]
	c.past = slices.DeleteFunc(slices.Clone(c.past), func(m mark) bool { return !m.change && m.tick != first.tick })
	if Weight(c.Board)*len(c.past) > marksBytes/4 {
		c.past = timeline{last}
	}
	return &c
}

// lastChange returns the index of the earliest mark that leads to the board by steps alone.
func (r *Run) lastChange() int {
	at := r.past.at(r.tick)
	for at > 0 && !r.past[at].change {
		at--
	}
	return at
}

// LastChange returns the earliest board that leads to the present one by steps alone. It must not be changed.
func (r *Run) LastChange() *engine.Board { return r.past[r.lastChange()].board }

// Tick returns the number of generations so far, counted through edits.
func (r *Run) Tick() int64 { return r.tick }

// changed records that the board has been edited or given another rule, which makes a new future.
func (r *Run) changed(board *engine.Board) {
	r.dropFuture()
	r.Outlook, r.Played, r.Keeper, r.Spent = nil, 0, nil, false
	r.past = r.past.with(mark{tick: r.tick, board: board, change: true, origin: r.origin()})
}

func (r *Run) dropFuture() { r.past = r.past[:r.past.at(r.tick)+1] }

// changesNext reports whether the next tick is a change that the run has gone back over.
func (r *Run) changesNext() bool {
	next := r.past[r.past.at(r.tick+1)]
	return next.change && next.tick > r.tick
}

func (r *Run) step(moveOn func(*engine.Board)) {
	if len(r.populations) == 2*GraphLength {
		r.populations = append(r.populations[:0], r.populations[GraphLength:]...)
	}
	r.populations = append(r.populations, r.Board.Population())
	moveOn(r.Board)
	if r.tick++; r.tick-r.past[r.past.at(r.tick)].tick >= markEvery {
		r.past = r.past.with(mark{tick: r.tick, board: r.Board.Clone(), origin: r.origin()})
	}
}

// tend lets the keeper do its work after a step, and reports whether that changed the cells.
func (r *Run) tend() bool {
	if r.Keeper == nil {
		return false
	}
	event := r.Keeper.Tend(r.Board)
	if r.Spent = event == aquarium.Over; event == aquarium.Arrived {
		r.dropFuture()
		r.Altered = true
		r.past = r.past.with(mark{tick: r.tick, board: r.Board.Clone(), change: true, origin: r.origin()})
	}
	return event == aquarium.Arrived
}

// Populations returns those of the last generations, ending with the present one.
func (r *Run) Populations() []int {
	return append(slices.Clone(r.populations[max(len(r.populations)-GraphLength, 0):]), r.Board.Population())
}

// Settled reports whether the run has entered its final cycle.
func (r *Run) Settled() bool {
	return r.Outlook != nil && r.Outlook.Fate.Kind != engine.Running && r.Board.Generation() >= r.Outlook.Fate.Since
}

// Endless reports that no end is in sight. On a small board even a chaotic rule
// must repeat in the end, and the search favours the soups that take longest
// over it, so under rules other than Life a far end counts as none.
func (r *Run) Endless() bool {
	const far = 20_000 // generations: over half an hour at the default speed
	return r.Outlook == nil || r.Outlook.Fate.Kind == engine.Running ||
		r.Outlook.Fate.Since >= far && !autopilot.IsLife(r.Board.Config())
}

// PatternOf returns a board's live cells, with their rule and edges. With
// keepGrid it names the board's size too, and will run on no other.
func PatternOf(name string, board *engine.Board, keepGrid bool) *patterns.Pattern {
	p := patterns.FromBoard(board)
	p.Name = name
	if keepGrid {
		return p
	}
	p.Board = image.Point{}
	if *p.Edges == engine.Wrap { // otherwise the distance to an edge is part of the future
		p.Box = image.Rectangle{}
	}
	return p
}
