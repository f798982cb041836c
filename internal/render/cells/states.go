package cells

import (
	"image"
	"unsafe"

	"lifepanel/engine"
)

// states has the state of each cell, for rules with more than two. Unpacking
// them all is slow on a large board, so it keeps a copy of the board and
// unpacks what the window asks for.
type states struct {
	board    engine.Board
	grid     engine.Grid
	complete bool // grid has every cell of board
}

func (s *states) read(b *engine.Board) {
	s.board.CopyFrom(b)
	if s.complete = s.grid.Width() != b.Width() || s.grid.Height() != b.Height(); s.complete {
		s.board.ReadGrid(&s.grid)
	}
}

func (s *states) unpackAll() {
	if !s.complete {
		s.board.ReadGrid(&s.grid)
		s.complete = true
	}
}

// unpack makes row right for the live cells of a window, which may cross the seam.
func (s *states) unpack(window image.Rectangle, layout shape, live plane) {
	const slowerAlone = 4 // a cell asked for by itself costs about this many times as much
	if window.Dx()*window.Dy()*slowerAlone >= layout.cells() {
		s.unpackAll()
	}
	if s.complete {
		return
	}
	for y := window.Min.Y; y < window.Max.Y; y++ {
		y := y % layout.height
		row := s.grid.Row(y)
		for at := window.Min.X; at < window.Max.X; {
			left := at % layout.width
			count := min(window.Max.X-at, layout.width-left, wordCells)
			for cells := live.word(layout.index(left, y), count); cells != 0; cells &= cells - 1 {
				x := left + int(lowest(cells))
				row[x] = s.board.At(x, y)
			}
			at += count
		}
	}
}

func (s *states) row(y int) []uint8 {
	row := s.grid.Row(y)
	return unsafe.Slice((*uint8)(unsafe.SliceData(row)), len(row))
}
