package play

import (
	"fmt"
	"image"
	"image/color"
	"testing"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/render/viewport"
)

// puppet makes the move that it is given, once.
type puppet struct {
	board *engine.Board
	view  viewport.View
	move  Move
	due   time.Time
}

func (p *puppet) Board() *engine.Board { return p.board }
func (p *puppet) View() viewport.View  { return p.view }
func (p *puppet) Due() time.Time       { return p.due }

func (p *puppet) Perform(now time.Time) (Move, time.Duration) {
	p.due = now.Add(time.Second)
	return p.move, 0
}

func TestAPerformersMovesReachThePanel(t *testing.T) {
	for _, move := range []Move{Replaced, Panned, Cut} {
		p, board := playing(t, "cross_fade = false\nfade = false", Opening{Start: lone(t)}), soup(t, 40, "life")
		board.Clear()
		actor := &puppet{board: board, move: move}
		if board.Set(25, 25, 1); move == Replaced {
			actor.board = soup(t, 40, "life")
			actor.board.Clear()
		}
		p.Show(Perform("puppet", actor))
		p.frame()
		actor.board, actor.view.Corner = board, image.Pt(20, 20)
		p.Tick(p.now.Add(time.Second))
		p.Advance(true)
		expect(t, "the corner", p.window().Min, image.Pt(20, 20))
		expect(t, "a frame is due", p.frame() != nil, true)
		p.Tick(p.now.Add(5 * time.Second))
		p.Picture.Repaint()
		expect(t, fmt.Sprint("the cell is dark after move ", move), p.frame().RGBAAt(5, 5) == color.RGBA{A: 255}, false)
	}
}

func TestDrawingOnAPerformerOrCopyingItTakesItsBoardAsItStands(t *testing.T) {
	actor := &puppet{board: soup(t, 40, "life"), view: viewport.View{Corner: image.Pt(3, 4)}}
	r := Perform("puppet", actor)
	actor.board.Advance(7)
	want := actor.board.Grid()
	c := r.Copy()
	expect(t, "the copy has the cells, from generation 0", c.Board.Grid().Equal(want) && c.Board.Generation() == 0 && c.Performer == nil, true)
	r.Edit((*engine.Board).Clear)
	expect(t, "the performer after an edit", r.Performer, nil)
	expect(t, "its own board is untouched", actor.board.Grid().Equal(want), true)
	expect(t, "the view", r.View.Corner, image.Pt(3, 4))
}
