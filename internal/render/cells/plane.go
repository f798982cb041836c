package cells

import (
	"image"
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

func (p plane) has(i int) bool { return p[uint(i)/wordCells]>>(uint(i)%wordCells)&1 != 0 }

// word returns count bits from bit i on, or a word's worth if that is fewer.
func (p plane) word(i, count int) uint32 {
	at, bit := uint(i)/wordCells, uint(i)%wordCells
	word := p[at] >> bit
	if bit != 0 && count > int(wordCells-bit) {
		word |= p[at+1] << ((wordCells - bit) % wordCells)
	}
	if count < wordCells {
		word &= 1<<(uint(count)%wordCells) - 1
	}
	return word
}

// add sets, from bit i on, the bits that are set among count of source from bit from on.
func (p plane) add(i int, source plane, from, count int) {
	for count > 0 {
		bit := uint(i) % wordCells
		n := min(count, int(wordCells-bit))
		p[uint(i)/wordCells] |= source.word(from, n) << bit
		i, from, count = i+n, from+n, count-n
	}
}

// meets reports whether some bit is set in both planes.
func (p plane) meets(q plane) bool {
	for i, word := range p {
		if word&q[i] != 0 {
			return true
		}
	}
	return false
}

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
func (s shape) cells() int         { return s.width * s.height }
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

// columns returns the bits of word i of a row that lie from column left up to right.
func columns(i, left, right int) uint32 {
	below := func(x int) uint32 { return uint32(uint64(1)<<min(max(x-i*wordCells, 0), wordCells) - 1) }
	return below(right) &^ below(left)
}

// cover sets all cells of p but those of a rectangle.
func (s shape) cover(p plane, except image.Rectangle) {
	for i := range s.words {
		all, spared := columns(i, 0, s.width), columns(i, except.Min.X, except.Max.X)
		for y := range s.height {
			if p[y*s.words+i] = all; y >= except.Min.Y && y < except.Max.Y {
				p[y*s.words+i] &^= spared
			}
		}
	}
}

// scrollPlane gives each cell of p the bit of the one that lies by further on, or 0 if there is none.
func (s shape) scrollPlane(p, scratch plane, by image.Point) {
	copy(scratch, p)
	clear(p)
	kept := image.Rect(0, 0, s.width, s.height)
	kept = kept.Intersect(kept.Sub(by))
	for y := kept.Min.Y; y < kept.Max.Y; y++ {
		p.add(s.index(kept.Min.X, y), scratch, s.index(kept.Min.X+by.X, y+by.Y), kept.Dx())
	}
}

// scrollCells is scrollPlane for a value to each cell. Where there is none, it leaves any value.
func scrollCells[T any](s shape, cells []T, by image.Point) {
	if offset := s.index(by.X, by.Y); max(offset, -offset) < len(cells) {
		copy(cells[max(-offset, 0):], cells[max(offset, 0):])
	}
}
