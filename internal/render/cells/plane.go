package cells

import (
	"math/bits"

	"lifepanel/engine"
)

// wordCells is the number of cells to a word of a plane: a register's worth on ARMv6.
const wordCells = 32

// plane has one bit for each cell. Rows are padded to whole words, and so are
// the per-cell slices beside it: cell i is bit i%32 of word i/32. Walking the
// set bits spares the work on dead cells, which are most of a board.
type plane []uint32

// lowest returns the position of the lowest set bit of a word that is not zero.
func lowest(word uint32) uint { return uint(bits.TrailingZeros32(word)) % wordCells }

func (p plane) has(i int) bool { return p[i/wordCells]>>(i%wordCells)&1 != 0 }

// wordOf returns the values of the cells of one word, in a form that needs no bounds checks.
func wordOf[T any](cells []T, word int) *[wordCells]T {
	return (*[wordCells]T)(cells[word*wordCells:])
}

// shape is the size of a board and the padding of its rows.
type shape struct {
	width, height int
	words         int // to a row
}

func shapeOf(width, height int) shape {
	return shape{width: width, height: height, words: (width + wordCells - 1) / wordCells}
}

func (s shape) newPlane() plane    { return make(plane, s.words*s.height) }
func (s shape) paddedCells() int   { return s.words * s.height * wordCells }
func (s shape) index(x, y int) int { return y*s.words*wordCells + x }

// row returns the words of row y.
func (s shape) row(p plane, y int) plane { return p[y*s.words : (y+1)*s.words] }

// read fills p with the cells of b that are not dead.
func (s shape) read(p plane, b *engine.Board) {
	for y := range s.height {
		words, row := b.Words(y), s.row(p, y)
		for i := range row {
			row[i] = uint32(words[i/2])
			if i%2 == 1 {
				row[i] = uint32(words[i/2] >> wordCells)
			}
		}
	}
}

// invert exchanges dead and live cells in row y, and leaves the padding clear.
func (s shape) invert(p plane, y int) {
	row := s.row(p, y)
	for i := range row {
		row[i] = ^row[i]
	}
	row[len(row)-1] &= ^uint32(0) >> (s.words*wordCells - s.width)
}
