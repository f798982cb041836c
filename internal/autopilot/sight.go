package autopilot

import (
	"image"
	"math/bits"
	"slices"

	"lifepanel/engine"
)

// sight is the part of a run that a panel shows: a window on its last three generations.
type sight struct {
	// planes hold the whole board, newest first, with a bit for each cell as [engine.Board.PackMarks] gives them.
	// Cell (x, y) is bit y*stride+x. The rows of a narrow board share a word, which makes it cheap to count.
	planes    [3][]uint64
	stride    int    // a power of two, or a multiple of 64
	rowStarts uint64 // the bits of a word at which narrow rows start
	board     image.Point
	window    image.Rectangle
}

func newSight(like *engine.Board, window image.Point) *sight {
	width := like.Width()
	s := &sight{stride: min(1<<bits.Len(uint(width-1)), (width+63)/64*64), board: image.Pt(width, like.Height())}
	s.window.Max = image.Pt(min(window.X, s.board.X), min(window.Y, s.board.Y))
	for bit := 0; bit < 64; bit += s.stride {
		s.rowStarts |= 1 << bit
	}
	for i := range s.planes {
		s.planes[i] = make([]uint64, (s.stride*s.board.Y+63)/64+1) // from reads one word too far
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
	b.PackMarks(s.planes[0], s.stride)
}

// from returns 64 bits of the newest plane, from the given one on.
func (s *sight) from(bit int) uint64 {
	at, skip := uint(bit)/64, uint(bit)%64
	return s.planes[0][at]>>skip | s.planes[0][at+1]<<(64-skip)
}

// bitsBetween returns a word whose bits are set from first up to end. Either may lie outside it.
func bitsBetween(first, end int) uint64 {
	return ^uint64(0) << uint(max(first, 0)) & (^uint64(0) >> uint(max(64-end, 0)))
}

// count returns the number of bits within an area, in the words that a function gives for each place in a plane.
func (s *sight) count(area image.Rectangle, word func(at int) uint64) (n int) {
	first, end := area.Min.Y*s.stride, area.Max.Y*s.stride
	if s.stride < 64 {
		columns := bitsBetween(area.Min.X, area.Max.X) * s.rowStarts
		for at := first / 64; 64*at < end; at++ {
			n += bits.OnesCount64(word(at) & columns & bitsBetween(first-64*at, end-64*at))
		}
		return n
	}
	for i := area.Min.X / 64; 64*i < area.Max.X; i++ {
		columns := bitsBetween(area.Min.X-64*i, area.Max.X-64*i)
		for at, last, step := first/64+i, end/64, s.stride/64; at < last; at += step {
			n += bits.OnesCount64(word(at) & columns)
		}
	}
	return n
}

// busy counts the cells of an area that differ from two generations before, which leaves out still lifes and blinkers.
func (s *sight) busy(area image.Rectangle) int {
	return s.count(area, func(at int) uint64 { return s.planes[0][at] ^ s.planes[2][at] })
}

// anyLit reports whether the newest generation has a mark anywhere. It is far quicker than counting the population.
func (s *sight) anyLit() bool {
	return slices.ContainsFunc(s.planes[0], func(word uint64) bool { return word != 0 })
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
	if s.window.Size() != s.board {
		return 0
	}
	width, twice := s.board.X, true
	for x := 0; 2*x < width; x += 64 { // the left half, 64 columns at a time
		n := min((width+1)/2-x, 64)
		columns := bitsBetween(0, n)
		for y := range s.board.Y {
			left, right := s.from(y*s.stride+x)&columns, s.from(y*s.stride+width-x-n)
			if left != bits.Reverse64(right)>>uint(64-n) {
				return 0
			}
			twice = twice && (2*y >= s.board.Y || left == s.from((s.board.Y-1-y)*s.stride+x)&columns)
		}
	}
	if twice {
		return 2
	}
	return 1
}

// hideDying darkens the cells of the newest generation that are dying, as a monochrome panel does.
func (s *sight) hideDying(b *engine.Board) {
	for at, word := range s.planes[0] {
		for ; word != 0; word &= word - 1 {
			if bit := 64*at + bits.TrailingZeros64(word); b.At(bit%s.stride, bit/s.stride) > 1 {
				s.planes[0][at] &^= word & -word
			}
		}
	}
}
