package autopilot

import (
	"image"
	"math/bits"

	"lifepanel/engine"
)

// sight is the part of a run that a panel shows: a window on its last three generations.
type sight struct {
	// planes hold the whole board, newest first, with a bit for each cell as [engine.Board.Marks] gives them.
	planes [3][]uint64
	words  int // in a row
	board  image.Point
	window image.Rectangle
}

func newSight(like *engine.Board, window image.Point) *sight {
	s := &sight{words: (like.Width() + 63) / 64, board: image.Pt(like.Width(), like.Height())}
	s.window.Max = image.Pt(min(window.X, s.board.X), min(window.Y, s.board.Y))
	for i := range s.planes {
		s.planes[i] = make([]uint64, s.words*s.board.Y)
	}
	return s
}

// centre puts the window in the middle of the board.
func (s *sight) centre() {
	s.window = s.window.Sub(s.window.Min).Add(s.board.Sub(s.window.Size()).Div(2))
}

// read takes in the next generation.
func (s *sight) read(b *engine.Board) {
	s.planes[0], s.planes[1], s.planes[2] = s.planes[2], s.planes[0], s.planes[1]
	for y := range s.board.Y {
		copy(s.planes[0][y*s.words:], b.Marks(y))
	}
}

// count returns the number of bits within an area, in the words that a function gives for each place in a plane.
func (s *sight) count(area image.Rectangle, word func(at int) uint64) (n int) {
	for i := area.Min.X / 64; 64*i < area.Max.X; i++ {
		mask := ^uint64(0) << max(area.Min.X-64*i, 0) & (^uint64(0) >> max(64*(i+1)-area.Max.X, 0))
		for y := area.Min.Y; y < area.Max.Y; y++ {
			n += bits.OnesCount64(word(y*s.words+i) & mask)
		}
	}
	return n
}

// busy counts the cells of an area that differ from two generations before, which leaves out still lifes and blinkers.
func (s *sight) busy(area image.Rectangle) int {
	return s.count(area, func(at int) uint64 { return s.planes[0][at] ^ s.planes[2][at] })
}

// follow stands in for the camera, at a fraction of its cost. It moves the window to the busiest of some places half a window apart.
func (s *sight) follow() {
	size, most := s.window.Size(), s.busy(s.window)
	last, stride := s.board.Sub(size), size.Add(image.Pt(1, 1)).Div(2)
	for y := 0; y < last.Y+stride.Y; y += stride.Y {
		for x := 0; x < last.X+stride.X; x += stride.X {
			place := image.Rectangle{Max: size}.Add(image.Pt(min(x, last.X), min(y, last.Y)))
			if busy := s.busy(place); busy > most {
				s.window, most = place, busy
			}
		}
	}
}

// mirrors returns 1 if the whole board is in sight and is its own mirror image from left to right, and 2 if from top to bottom too.
func (s *sight) mirrors() int {
	switch {
	case s.window.Size() != s.board || !s.has(mirrored):
		return 0
	case s.has(mirroredTwice):
		return 2
	}
	return 1
}

func (s *sight) has(symmetry symmetry) bool {
	lit := func(x, y int) uint64 { return s.planes[0][y*s.words+x/64] >> (x % 64) & 1 }
	for y := range s.board.Y {
		for x := range s.board.X {
			if lit(x, y) != lit(symmetry.source(x, y, s.board.X, s.board.Y)) {
				return false
			}
		}
	}
	return true
}

// hideDying darkens the cells of the newest generation that are dying, as a monochrome panel does.
func (s *sight) hideDying(b *engine.Board) {
	for at, word := range s.planes[0] {
		for ; word != 0; word &= word - 1 {
			if bit := bits.TrailingZeros64(word); b.At(at%s.words*64+bit, at/s.words) > 1 {
				s.planes[0][at] &^= 1 << bit
			}
		}
	}
}
