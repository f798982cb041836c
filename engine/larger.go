package engine

import (
	"math"
	"slices"
)

// maxRadius is the largest range of a Larger than Life rule, as in Golly.
const maxRadius = 500

// larger is a Larger than Life rule, which counts the live cells within a radius.
type larger struct {
	radius, states  int
	middle          int // 1 if a cell counts itself
	survival, birth countList
	shape           shape
}

// interval is the counts from low to high, both included.
type interval struct{ low, high int }

func (i interval) has(count uint32) bool { return count-uint32(i.low) <= uint32(i.high-i.low) }

// never is an interval that no count reaches.
var never = interval{math.MaxInt32, math.MaxInt32}

func (larger) Family() Family      { return LargerThanLife }
func (r larger) States() int       { return r.states }
func (larger) controls() []control { return nil }
func (r larger) reach() int        { return r.radius }

func (r larger) compile() stepper {
	self := 1 - r.middle // the steppers count the middle in any case
	if r.shape.ownMiddle() {
		self = 0
	}
	birth, survival := r.birth.intervals(), r.survival.intervals()
	lives := slices.Repeat([][2]interval{{never, never}}, max(len(birth), len(survival), 1))
	for n, i := range birth {
		lives[n][0] = i
	}
	for n, i := range survival {
		lives[n][1] = interval{i.low + self, i.high + self}
	}
	if r.shape == "M" && r.radius <= maxLaneRadius && len(birth) == 1 && len(survival) == 1 {
		return &lanes{r.radius, newLaneTest(lives[0][0]), newLaneTest(lives[0][1])}
	}
	parts, _ := r.shape.rectangles(r.radius) // which parsing has checked
	return &summing{lives, parts}
}

// summing steps a Larger than Life rule. It keeps, for the rows within reach, how
// many cells live above and to the left of each place. Four of those sums give the
// count of a rectangle, so a square neighbourhood costs the same at any range.
type summing struct {
	lives [][2]interval // for a dead and a live cell, lowest first
	parts []rectangle
}

// The working space of summing is a ring of rows of sums, and one row of counts.
func (l *layout) sumRows() int      { return 2*l.reach + 2 }
func (l *layout) sumRowLength() int { return l.width + 2*l.reach + 1 }

func (s *summing) cost(l *layout, cells int64) int64 {
	const perSum, perCell, perRectangle = 6, 10, 4
	return perSum*int64(l.sumRowLength())*int64(l.height+2*l.reach) + cells*int64(perCell+perRectangle*(len(s.parts)+len(s.lives)-1))
}

func (s *summing) step(b *Board) {
	r, length, rows := b.reach, b.sumRowLength(), b.sumRows()
	// At a long range this is megabytes, which the many copies that are never stepped must not carry.
	if need := (rows + 1) * length; len(b.sums) < need {
		b.sums = zeroed(b.sums, need)
	}
	sumsTo := func(y int) []uint32 { return b.sums[(y+r+1)%rows*length:][:length] }
	cells, next := b.byteRow(0), b.byteRow(1)
	clear(sumsTo(-r - 1))
	for y := -2 * r; y < b.height; y++ {
		b.readRow(cells, 1, y+r)
		addUp(sumsTo(y+r), sumsTo(y+r-1), cells)
		if y < 0 {
			continue
		}
		from, to := 0, b.width
		if s.lives[0][0].low > 0 {
			from, to = occupied(sumsTo(y-r-1), sumsTo(y+r), r).reached(r, b.width)
		}
		counts := b.sums[rows*length:][from:to]
		clear(counts)
		for _, part := range s.parts {
			addRectangles(counts, sumsTo(y + part.top - 1)[from+r+part.left:], sumsTo(y + part.bottom)[from+r+part.left:], part.right-part.left+1, part.weight)
		}
		b.readRow(cells, 1, y)
		clear(next)
		for i := range s.lives {
			markLiving(next[from:to], cells[r+from:], counts, &s.lives[i])
		}
		b.writeRow(next, 1, y, span{from, to})
	}
}

// addUp makes a row of sums from the one above. Sum x leaves out cell x.
func addUp(sums, above []uint32, cells []uint8) {
	sums[0] = 0
	sums, above = sums[1:], above[1:]
	above, cells = above[:len(sums)], cells[:len(sums)]
	var inRow uint32
	for x := range sums {
		inRow += uint32(cells[x])
		sums[x] = above[x] + inRow
	}
}

// occupied returns the columns of the board that have live cells between two rows of sums.
func occupied(upper, lower []uint32, reach int) span {
	from, to := 0, len(lower)-1
	total := lower[to] - upper[to]
	if total == 0 {
		return noSpan
	}
	for lower[from+1] == upper[from+1] {
		from++
	}
	for lower[to-1]-upper[to-1] == total {
		to--
	}
	return span{from - reach, to - reach}
}

// addRectangles adds to each count the live cells between two rows of sums, from its column eastwards.
// A count below zero wraps round to beyond any interval.
func addRectangles(counts, upper, lower []uint32, width, weight int) {
	upperEast, lowerEast := upper[width:][:len(counts)], lower[width:][:len(counts)]
	upper, lower = upper[:len(counts)], lower[:len(counts)]
	for x := range counts {
		counts[x] += (lowerEast[x] - lower[x] - upperEast[x] + upper[x]) * uint32(weight)
	}
}

// markLiving sets the cells whose count is in the interval for their state.
func markLiving(next, cells []uint8, counts []uint32, lives *[2]interval) {
	next, cells = next[:len(counts)], cells[:len(counts)]
	for x, count := range counts {
		var state uint8
		if lives[cells[x]&1].has(count) {
			state = 1
		}
		next[x] |= state
	}
}
