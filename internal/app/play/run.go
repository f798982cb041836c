package play

import (
	"image"
	"slices"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/autopilot"
	"lifepanel/internal/autopilot/staging"
	"lifepanel/internal/render/viewport"
	"lifepanel/internal/settings"
	"lifepanel/patterns"
)

// GraphLength is how many past populations a run keeps.
const GraphLength = 128

// Opening is all that is needed to play a run from its start.
type Opening struct {
	Name    string
	Start   *engine.Board // never changed
	Script  staging.Script
	Framing Framing
	Look    settings.Look
}

// Run is one board from its start to its end.
type Run struct {
	Opening
	Board *engine.Board
	// Altered is set when the rule changed on the way, so that Start does not lead to Board.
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
	if altered || first.tick > r.tick {
		first.tick, first.board = r.tick, board.Clone()
	}
	r.past = timeline{first}
	return r
}

func (r *Run) origin() origin { return origin{r.Start, r.Altered, r.Edited} }

// Copy returns a run that stays as this one is now. To be small, it has no checkpoints.
func (r *Run) Copy() *Run {
	c := *r
	c.Detach()
	c.Board, c.populations, c.manual = c.Board.Clone(), nil, false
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

// Tick returns the number of generations so far, counted through edits.
func (r *Run) Tick() int64 { return r.tick }

// FirstTick returns the earliest tick that the run can go back to.
func (r *Run) FirstTick() int64 { return r.past[0].tick }

// TickOf returns the tick of a generation, as they are numbered since the last edit.
// A later edit that lies in the way is forgotten.
func (r *Run) TickOf(generation int64) int64 {
	zero := r.tick - r.Board.Generation()
	if edit := r.nextEdit(); edit >= 0 && r.past[edit].tick <= zero+generation {
		r.past = r.past[:edit]
	}
	return zero + generation
}

// nextEdit returns the index of the first edit that the run has gone back over, or -1.
func (r *Run) nextEdit() int {
	zero := r.tick - r.Board.Generation()
	return slices.IndexFunc(r.past, func(m mark) bool { return m.tick > r.tick && m.tick-m.board.Generation() != zero })
}

// LeavesLastEdit reports whether going to a tick is going back over the newest edit.
func (r *Run) LeavesLastEdit(tick int64) bool {
	return tick < r.tick-r.Board.Generation() && r.nextEdit() < 0
}

// changed records that the board has been edited or given another rule, which makes a new future.
func (r *Run) changed(board *engine.Board) {
	r.dropFuture()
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
