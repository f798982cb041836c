package camera

import (
	"image"
	"math/bits"

	"lifepanel/engine"
)

// amount is how much there is to see in some cells.
type amount struct {
	// busy counts the cells that differ from two generations before, as the
	// autopilot does, which leaves out still lifes and blinkers.
	busy int32
	// weight counts the cells that were alive in any of three generations, and
	// those that changed in that time count changingWeight.
	weight int32
}

const changingWeight = 3

func (a amount) plus(b amount) amount  { return amount{a.busy + b.busy, a.weight + b.weight} }
func (a amount) minus(b amount) amount { return amount{a.busy - b.busy, a.weight - b.weight} }

// glimpse holds three generations in a row, with a bit for each cell as [engine.Board.Marks] gives them.
type glimpse struct {
	planes  [3][]uint64
	words   int      // in a row
	columns []uint64 // a bit for each column with a live cell
	rows    []uint64 // likewise
}

// read takes in a board as the first, second or third generation.
func (g *glimpse) read(b *engine.Board, nth int) {
	if nth == 0 {
		g.words = (b.Width() + 63) / 64
		g.columns, g.rows = zeroed(g.columns, g.words), zeroed(g.rows, (b.Height()+63)/64)
	}
	plane := resized(g.planes[nth], g.words*b.Height())
	g.planes[nth] = plane
	for y := range b.Height() {
		var all uint64
		for i, word := range b.Marks(y) {
			plane[i] = word
			g.columns[i] |= word
			all |= word
		}
		if all != 0 {
			g.rows[y/64] |= 1 << (y % 64)
		}
		plane = plane[g.words:]
	}
}

// mostTiles bounds the side of an activity's table, and so its memory and the time to fill it.
const mostTiles = 256

// activity tells the amount in any rectangle of a glimpse in constant time, by a
// table of sums. Empty rows and columns take no room in it, so it is exact to the
// cell unless more than mostTiles are in use, when neighbours share a tile.
type activity struct {
	x, y axis
	// column and row give, for each position up to the world's length, the tiles before it.
	column, row []int32
	perTile     image.Point // the columns and the rows that share a tile
	stride      int32
	sums        []amount // of the tiles above and to the left
	filled      int      // rows of the world that are in the table
}

// begin makes an empty table for a glimpse.
func (a *activity) begin(s *setup, g *glimpse) {
	a.x, a.y, a.filled = s.x, s.y, 0
	a.column, a.perTile.X = tiles(a.column, g.columns, s.x.length)
	a.row, a.perTile.Y = tiles(a.row, g.rows, s.y.length)
	a.stride = a.column[s.x.length] + 1
	a.sums = zeroed(a.sums, int(a.stride*(a.row[s.y.length]+1)))
}

// tiles deals the positions that are in use out to tiles. A position that is in
// use belongs to the tile that the next position has just before it.
func tiles(before []int32, used []uint64, length int) (_ []int32, perTile int) {
	count := 0
	for _, word := range used {
		count += bits.OnesCount64(word)
	}
	perTile = (count + mostTiles - 1) / mostTiles
	before = zeroed(before, length+1)
	begun, room := int32(0), 0
	for i := range length {
		if used[i/64]>>(i%64)&1 != 0 {
			if room == 0 {
				begun, room = begun+1, perTile
			}
			room--
		}
		before[i+1] = begun
	}
	return before, perTile
}

// fill adds up to so many more rows of the glimpse, and reports whether the table is complete.
func (a *activity) fill(g *glimpse, rows int) bool {
	for end := min(a.filled+rows, a.y.length); a.filled < end; a.filled++ {
		y := a.filled
		if a.row[y+1] == 0 {
			continue
		}
		sums := a.sums[a.row[y+1]*a.stride:][:a.stride]
		if g.rows[y/64]>>(y%64)&1 != 0 {
			for i := range g.words {
				first, second, third := g.planes[0][y*g.words+i], g.planes[1][y*g.words+i], g.planes[2][y*g.words+i]
				seen, always, busy := first|second|third, first&second&third, first^third
				for x := 64 * i; seen != 0; x, seen, always, busy = x+32, seen>>32, always>>32, busy>>32 {
					count(sums, a.column[x+1:], uint32(seen), uint32(always), uint32(busy))
				}
			}
		}
		if y+1 == a.y.length || a.row[y+2] != a.row[y+1] {
			accumulate(sums, a.sums[(a.row[y+1]-1)*a.stride:][:a.stride])
		}
	}
	return a.filled == a.y.length
}

// count adds 32 cells to their tiles. That many fit a register on any processor.
func count(sums []amount, tile []int32, seen, always, busy uint32) {
	for ; seen != 0; seen &= seen - 1 {
		bit := bits.TrailingZeros32(seen) & 31
		sum := &sums[tile[bit]]
		sum.busy += int32(busy >> bit & 1)
		sum.weight += changingWeight - (changingWeight-1)*int32(always>>bit&1)
	}
}

// accumulate turns a row of tiles into sums, given the sums of the row above.
func accumulate(row, above []amount) {
	var left amount
	for i, over := range above[:len(row)] {
		left = left.plus(row[i])
		row[i] = left.plus(over)
	}
}

// in returns the amount in a rectangle that starts within the world and is no
// larger than it. It may cross the seam of a wrapped world.
func (a *activity) in(r image.Rectangle) amount {
	switch {
	case r.Max.X > a.x.length:
		beyond := image.Rect(0, r.Min.Y, r.Max.X-a.x.length, r.Max.Y)
		r.Max.X = a.x.length
		return a.in(r).plus(a.in(beyond))
	case r.Max.Y > a.y.length:
		beyond := image.Rect(r.Min.X, 0, r.Max.X, r.Max.Y-a.y.length)
		r.Max.Y = a.y.length
		return a.in(r).plus(a.in(beyond))
	}
	left, right := a.column[r.Min.X], a.column[r.Max.X]
	top, bottom := a.row[r.Min.Y]*a.stride, a.row[r.Max.Y]*a.stride
	return a.sums[bottom+right].minus(a.sums[bottom+left]).minus(a.sums[top+right]).plus(a.sums[top+left])
}

// across is in for a rectangle that may start beyond the seam.
func (a *activity) across(r image.Rectangle) amount {
	return a.in(r.Add(image.Pt(a.x.wrap(r.Min.X), a.y.wrap(r.Min.Y)).Sub(r.Min)))
}

// resized returns a slice of a length, with any contents. It reuses s if that has the room.
func resized[T any](s []T, length int) []T {
	if cap(s) < length {
		return make([]T, length, length+length/8) // what grows by a little at a time should not leave much garbage
	}
	return s[:length]
}

func zeroed[T any](s []T, length int) []T {
	s = resized(s, length)
	clear(s)
	return s
}
