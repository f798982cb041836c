package camera

import (
	"lifepanel/engine"
)

const (
	// lookAhead is how many legs are weighed before the first of them is decided.
	lookAhead = 8
	// The sizes of the pieces of work. A step of a large board cannot be divided, and is more.
	cellsPerPiece, routesPerPiece = 1 << 16, 8
)

// phase is what a planner does next.
type phase uint8

const (
	running    phase = iota // its board, to the next generation that is looked at
	tabulating              // the sample that it has just seen
	forecasting
	searching
)

// planner runs a board ahead, one leg after another, and searches for the best
// route through them. It works in small pieces.
type planner struct {
	setup    setup
	board    *engine.Board
	glimpse  glimpse
	forecast forecast
	search   search

	phase        phase
	sample, seen int  // the sample of the leg that is being taken, and its generations that have been read
	later        bool // this leg is sampled later than the last
}

// begin starts on a board, which it takes over, with routes that end at a
// generation which the board has not passed. It reuses the planner's memory.
func (p *planner) begin(s setup, b *engine.Board, generation int64, starts ...*route) {
	p.setup, p.board = s, b
	p.forecast.setup, p.search.forecast = &p.setup, &p.forecast
	p.forecast.start, p.forecast.trail = generation, p.forecast.trail[:0]
	p.phase, p.sample, p.seen, p.later = running, 0, 0, false
	p.search.reset(starts...)
}

// work does one piece.
func (p *planner) work() {
	f := &p.forecast
	switch p.phase {
	case running:
		p.run()
	case tabulating:
		if !f.samples[p.sample].fill(&p.glimpse, max(cellsPerPiece/4/p.board.Width(), 1)) {
			return
		}
		if p.sample++; p.sample == samples {
			p.phase = forecasting
		} else {
			p.phase = running
		}
	case forecasting:
		f.complete()
		p.search.begin()
		p.phase = searching
	case searching:
		if p.search.extend(routesPerPiece) {
			p.nextLeg()
		}
	}
}

func (p *planner) nextLeg() {
	p.forecast.start += int64(p.setup.leg)
	p.phase, p.sample, p.later = running, 0, !p.later
}

// betweenLegs reports whether the routes may be decided on.
func (p *planner) betweenLegs() bool { return p.phase != searching }

func (p *planner) run() {
	f, b := &p.forecast, p.board
	// Every second leg is sampled later, or phases of the commonest periods would never be seen.
	gone := (2*p.sample + 1) * f.leg / (2 * samples)
	if p.later {
		gone += len(p.glimpse.planes)
	}
	wanted := f.start + int64(gone-len(p.glimpse.planes)+1+p.seen)
	b.Advance(min(wanted-b.Generation(), max(cellsPerPiece/b.StepCost(), 1)))
	if b.Generation() < wanted {
		return
	}
	p.glimpse.read(b, p.seen)
	if p.seen++; p.seen == len(p.glimpse.planes) {
		s := &f.samples[p.sample]
		s.gone = gone
		s.begin(&p.setup, &p.glimpse)
		p.phase, p.seen = tabulating, 0
	}
}
