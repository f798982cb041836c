package play

import (
	"image"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/render"
	"lifepanel/internal/render/screen"
	"lifepanel/internal/render/strokes"
	"lifepanel/internal/render/viewport"
)

// A Performer moves a run on at times of its own, in place of the steady pace and the camera.
type Performer interface {
	// Board must only be read. It may be another one after Replaced.
	Board() *engine.Board
	View() viewport.View
	// Due returns when Perform should next be called.
	Due() time.Time
	// Perform makes the move that is due. For a step, interval is the time until the next, or 0 if the board now stands.
	Perform(now time.Time) (move Move, interval time.Duration)
}

// A Stroker is a Performer that has lines lit over its board, as the clock has.
type Stroker interface {
	// Strokes returns the same figure until it changes, which it may do with any move. It may be nil.
	Strokes() *strokes.Figure
}

// Frame returns the run under what overlay gives, or nil if the last picture still stands.
func (p *Player) Frame(lit bool, overlay func() screen.Screen) *image.RGBA {
	var figure *strokes.Figure
	if s, ok := p.Run.Performer.(Stroker); ok {
		figure = s.Strokes()
	}
	p.Picture.renderer.SetStrokes(figure)
	return p.Picture.Frame(p.now, lit, overlay)
}

// Move is what a Performer has done.
type Move uint8

// The moves.
const (
	Waited   Move = iota // nothing that can be seen
	Stepped              // made a generation
	Replaced             // filled the board afresh
	Panned               // moved the view a little
	Cut                  // moved the view to another place
	Relit                // changed its strokes, and no cell
	Finished
)

// Perform returns the run of a performer.
func Perform(name string, p Performer) *Run {
	r := Resume(Opening{Name: name, Start: p.Board().Clone()}, p.Board(), false)
	r.Performer, r.View = p, new(p.View())
	return r
}

func (p *Player) perform() {
	r := p.Run
	for !r.Finished && !p.now.Before(r.Performer.Due()) {
		move, interval := r.Performer.Perform(p.now)
		switch move {
		case Waited:
			continue
		case Stepped:
			if p.Picture.renderer.Stepped(p.now, r.Board, interval); interval == 0 {
				p.Picture.renderer.Paused(p.now)
			}
		case Replaced:
			r.Board = r.Performer.Board()
			p.Picture.begin(p.now, r.Board)
			p.Lens.set(r.Performer.View(), render.Pan)
		case Panned:
			p.Lens.set(r.Performer.View(), render.Pan)
		case Cut:
			p.Lens.set(r.Performer.View(), render.CrossFade)
		case Finished:
			r.Finished = true
		}
		p.Picture.stepped = true
	}
}

// Detach makes the run an ordinary one, on a copy of the performer's board as it stands.
func (r *Run) Detach() {
	if r.Performer != nil {
		view, opening := r.View, r.Opening
		opening.Start = r.Board.Clone()
		opening.Start.SetGeneration(0)
		*r = *NewRun(opening)
		r.View = view
	}
}
