package timeline

import (
	"image"
	"math/bits"
	"slices"
)

// MaxWidth is the widest patch. With two cells on either side, a row still fits a word.
const MaxWidth = 60

// Patch is a few live cells on the endless plane. Its rows are never changed, so copies may share them.
type Patch struct {
	Bounds image.Rectangle // the least that holds the cells
	rows   []uint64        // bit 0 is the left column
}

// PatchOf returns a patch of cells, which must span no more than MaxWidth columns.
func PatchOf(cells []image.Point) Patch {
	var p Patch
	for _, c := range cells {
		p.Bounds = p.Bounds.Union(image.Rect(c.X, c.Y, c.X+1, c.Y+1))
	}
	p.rows = make([]uint64, p.Bounds.Dy())
	for _, c := range cells {
		p.rows[c.Y-p.Bounds.Min.Y] |= 1 << (c.X - p.Bounds.Min.X)
	}
	return p
}

// Block is the 2x2 still life, with its corner at the origin.
var Block = Patch{image.Rect(0, 0, 2, 2), []uint64{3, 3}}

// trimmed returns the patch of some rows, the first bit of which is at corner.
func trimmed(corner image.Point, rows []uint64) Patch {
	for len(rows) > 0 && rows[0] == 0 {
		rows, corner.Y = rows[1:], corner.Y+1
	}
	for len(rows) > 0 && rows[len(rows)-1] == 0 {
		rows = rows[:len(rows)-1]
	}
	if len(rows) == 0 {
		return Patch{}
	}
	var columns uint64
	for _, row := range rows {
		columns |= row
	}
	left := bits.TrailingZeros64(columns)
	for i := range rows {
		rows[i] >>= left
	}
	return Patch{image.Rect(left, 0, bits.Len64(columns), len(rows)).Add(corner), rows}
}

// Cells returns the live cells, row by row.
func (p Patch) Cells() (cells []image.Point) {
	for y, row := range p.rows {
		for ; row != 0; row &= row - 1 {
			cells = append(cells, p.Bounds.Min.Add(image.Pt(bits.TrailingZeros64(row), y)))
		}
	}
	return cells
}

// Empty reports whether no cell is alive.
func (p Patch) Empty() bool { return len(p.rows) == 0 }

// SameShape reports whether p is q, or q moved.
func (p Patch) SameShape(q Patch) bool { return slices.Equal(p.rows, q.rows) }

// Equal reports whether two patches have the same cells.
func (p Patch) Equal(q Patch) bool { return p.Bounds.Eq(q.Bounds) && p.SameShape(q) }

// Moved returns the patch in another place.
func (p Patch) Moved(by image.Point) Patch { return Patch{p.Bounds.Add(by), p.rows} }

// Join returns the cells of both patches, which together must span no more than MaxWidth columns.
func (p Patch) Join(q Patch) Patch {
	both := Patch{Bounds: p.Bounds.Union(q.Bounds)}
	both.rows = make([]uint64, both.Bounds.Dy())
	for _, part := range [...]Patch{p, q} {
		at := part.Bounds.Min.Sub(both.Bounds.Min)
		for y, row := range part.rows {
			both.rows[at.Y+y] |= row << at.X
		}
	}
	return both
}

// Step returns the next generation.
func (p Patch) Step() Patch {
	next := make([]uint64, len(p.rows)+2)
	var above, here uint64
	for y := range next {
		below := p.row(y) << 1
		next[y], above, here = life(above, here, below), here, below
	}
	return trimmed(p.Bounds.Min.Sub(image.Pt(1, 1)), next)
}

func (p Patch) row(y int) uint64 {
	if y >= len(p.rows) {
		return 0
	}
	return p.rows[y]
}

// life returns the next generation of the middle one of three rows, under B3/S23.
func life(above, here, below uint64) uint64 {
	add := func(a, b, c uint64) (ones, twos uint64) { return a ^ b ^ c, a&b | c&(a^b) }
	aboveOnes, aboveTwos := add(above<<1, above, above>>1)
	belowOnes, belowTwos := add(below<<1, below, below>>1)
	ones, carry := add(aboveOnes, belowOnes, here<<1^here>>1)
	twos, fours := add(aboveTwos, belowTwos, here<<1&(here>>1))
	return (twos ^ carry) &^ fours & (ones | here)
}

// Fire is the generations of some cells up to their end as one block or as nothing.
type Fire struct {
	Frames []Patch         // all before the end
	Ash    Patch           // a block, or empty
	Bounds image.Rectangle // of all that
}

// Burn runs a patch. It reports whether that ends as one block or as nothing within
// some generations, and within a square of the given side, at most MaxWidth.
func Burn(p Patch, generations, side int) (f Fire, ok bool) {
	f.Frames = make([]Patch, 0, generations)
	for {
		f.Bounds = f.Bounds.Union(p.Bounds)
		switch n := len(f.Frames); {
		case max(f.Bounds.Dx(), f.Bounds.Dy()) > side:
			return f, false
		case p.Empty() || p.SameShape(Block):
			f.Ash = p
			return f, true
		case n == generations || n >= 2 && p.Equal(f.Frames[n-2]): // the second: some other ash
			return f, false
		}
		f.Frames, p = append(f.Frames, p), p.Step()
	}
}

// Frame returns a generation of the fire, which after its end is the ash.
func (f *Fire) Frame(generation int) Patch {
	if generation < len(f.Frames) {
		return f.Frames[generation]
	}
	return f.Ash
}
