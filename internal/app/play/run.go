package play

import (
	"image"
	"slices"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/autopilot"
	"lifepanel/patterns"
)

// GraphLength is how many past populations a run keeps.
const GraphLength = 128

// Run is one board from its start to its end.
type Run struct {
	Name         string
	Start, Board *engine.Board
	// Altered is set when the rule changed on the way, so that Start does not lead to Board.
	Altered bool
	Played  time.Duration      // time on show, without pauses
	Outlook *autopilot.Outlook // nil until foreseen

	populations []int
}

// NewRun returns a run at its start, which it never changes.
func NewRun(name string, start *engine.Board) *Run {
	return &Run{Name: name, Start: start, Board: start.Clone()}
}

func (r *Run) step() {
	if len(r.populations) == 2*GraphLength {
		r.populations = append(r.populations[:0], r.populations[GraphLength:]...)
	}
	r.populations = append(r.populations, r.Board.Population())
	r.Board.Step()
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

// PatternOf returns a board's live cells, with their rule and edges.
func PatternOf(name string, board *engine.Board) *patterns.Pattern {
	p := patterns.FromBoard(board)
	p.Name, p.Board = name, image.Point{}
	if *p.Edges == engine.Wrap { // otherwise the distance to an edge is part of the future
		p.Box = image.Rectangle{}
	}
	return p
}
