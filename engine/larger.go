package engine

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// maxRadius is the largest range of a Larger than Life rule, as in Golly.
const maxRadius = 500

// larger is a Larger than Life rule, which counts the live cells within a radius.
type larger struct {
	radius, states  int
	middle          int // 1 if a cell counts itself
	survival, birth interval
	shape           byte // 'M' for a square, 'N' for a diamond, 'C' for a circle
}

// interval is the counts from low to high, both included.
type interval struct{ low, high int }

func (i interval) has(count uint32) bool { return count-uint32(i.low) <= uint32(i.high-i.low) }

var (
	gollyLarger = regexp.MustCompile(`^R(\d+),C(\d+),M(\d+),S(\d+)\.\.(\d+),B(\d+)\.\.(\d+),N([MNC])$`)
	evansLarger = regexp.MustCompile(`^(\d+),(\d+),(\d+),(\d+),(\d+)$`)
)

// parseLarger reads "R5,C0,M1,S34..58,B34..45,NM", or Kellie Evans's "5,34,45,34,58".
func parseLarger(text string) (Rule, error) {
	text = evansLarger.ReplaceAllString(strings.ToUpper(text), "R$1,C0,M1,S$4..$5,B$2..$3,NM")
	if !numberFollows(text, "R") || !strings.Contains(text, ",") {
		return nil, ErrUnknownRule
	}
	parts := gollyLarger.FindStringSubmatch(text)
	if parts == nil {
		return nil, unsupported("this form of Larger than Life is not supported: write it as in R5,C0,M1,S34..58,B34..45,NM, ending in NM, NN or NC")
	}
	var problem error
	number := func(part int, what string, low, high int) int {
		n, err := parseWithin(parts[part], what, low, high)
		if problem == nil {
			problem = err
		}
		return n
	}
	r := larger{
		radius: number(1, "a range", 1, maxRadius), states: max(2, number(2, "a number of states", 0, maxStates)),
		middle: number(3, "a value for M", 0, 1), shape: parts[8][0],
	}
	size := 0
	for _, part := range r.rectangles() {
		size += (2*part.halfWidth + 1) * (part.bottom - part.top + 1)
	}
	const count = "a count in this neighbourhood"
	r.survival = interval{number(4, count, 0, size), number(5, count, 0, size)}
	r.birth = interval{number(6, count, 0, size), number(7, count, 0, size)}
	switch {
	case problem != nil:
		return nil, problem
	case r.survival.low > r.survival.high || r.birth.low > r.birth.high:
		return nil, errors.New("a range of counts runs backwards: put the smaller first, as in S34..58")
	}
	return r, nil
}

func (r larger) String() string {
	states := r.states
	if states == 2 {
		states = 0
	}
	return fmt.Sprintf("R%d,C%d,M%d,S%d..%d,B%d..%d,N%c", r.radius, states, r.middle, r.survival.low, r.survival.high, r.birth.low, r.birth.high, r.shape)
}

func (larger) Family() Family      { return LargerThanLife }
func (r larger) States() int       { return r.states }
func (larger) controls() []control { return nil }
func (r larger) reach() int        { return r.radius }

func (r larger) compile() stepper {
	self := 1 - r.middle // the steppers count the middle in any case
	survival := interval{r.survival.low + self, r.survival.high + self}
	if r.shape == 'M' && r.radius <= maxLaneRadius {
		return &lanes{r.radius, newLaneTest(r.birth), newLaneTest(survival)}
	}
	return &summing{[2]interval{r.birth, survival}, r.rectangles()}
}

// rectangle is some rows of a neighbourhood that are equally wide. Rows count from its middle.
type rectangle struct{ top, bottom, halfWidth int }

// rectangles cuts the neighbourhood, its middle included, into as few as it can.
func (r larger) rectangles() []rectangle {
	var all []rectangle
	for y := -r.radius; y <= r.radius; y++ {
		half := r.radius
		if r.shape == 'N' {
			half -= max(y, -y)
		}
		for r.shape == 'C' && half*half+y*y > r.radius*(r.radius+1) { // within the radius and a half
			half--
		}
		if last := len(all) - 1; last >= 0 && all[last].halfWidth == half {
			all[last].bottom = y
		} else {
			all = append(all, rectangle{y, y, half})
		}
	}
	return all
}

// summing steps a Larger than Life rule. It keeps, for the rows within reach, how
// many cells live above and to the left of each place. Four of those sums give the
// count of a rectangle, so a square neighbourhood costs the same at any range.
type summing struct {
	lives [2]interval // for a dead and a live cell
	parts []rectangle
}

// The working space of summing is a ring of rows of sums, and one row of counts.
func (l *layout) sumRows() int      { return 2*l.reach + 2 }
func (l *layout) sumRowLength() int { return l.width + 2*l.reach + 1 }

func (s *summing) cost(l *layout, cells int64) int64 {
	const perSum, perCell, perRectangle = 6, 10, 4
	return perSum*int64(l.sumRowLength())*int64(l.height+2*l.reach) + cells*int64(perCell+perRectangle*len(s.parts))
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
		if s.lives[0].low > 0 {
			from, to = occupied(sumsTo(y-r-1), sumsTo(y+r), r).reached(r, b.width)
		}
		counts := b.sums[rows*length:][from:to]
		clear(counts)
		for _, part := range s.parts {
			addRectangles(counts, sumsTo(y + part.top - 1)[from+r-part.halfWidth:], sumsTo(y + part.bottom)[from+r-part.halfWidth:], 2*part.halfWidth+1)
		}
		b.readRow(cells, 1, y)
		clear(next)
		s.apply(next[from:to], cells[r+from:], counts)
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
func addRectangles(counts, upper, lower []uint32, width int) {
	upperEast, lowerEast := upper[width:][:len(counts)], lower[width:][:len(counts)]
	upper, lower = upper[:len(counts)], lower[:len(counts)]
	for x := range counts {
		counts[x] += lowerEast[x] - lower[x] - upperEast[x] + upper[x]
	}
}

func (s *summing) apply(next, cells []uint8, counts []uint32) {
	next, cells = next[:len(counts)], cells[:len(counts)]
	for x, count := range counts {
		var state uint8
		if s.lives[cells[x]&1].has(count) {
			state = 1
		}
		next[x] = state
	}
}
