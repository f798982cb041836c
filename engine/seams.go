package engine

import "image"

// Edges other than Wrap, Wall and Open work alike for every family. The board has
// a hidden margin, as under open edges. For the length of a step, the part of it
// beyond a seam holds copies of the cells on the seam's other side.

// seams reports which sides of a board are joined by way of its margin.
func (e Edges) seams() (leftAndRight, topAndBottom bool) {
	return e > Open && e != Tube, e > Open && e != UprightTube
}

// leaks reports whether cells can leave by some side.
func (e Edges) leaks() bool { return e == Open || e == Tube || e == UprightTube }

func wrapped(n, length int) int {
	// A place is seldom more than a lap away, and ARMv6 cannot divide.
	for n < 0 {
		n += length
	}
	for n >= length {
		n -= length
	}
	return n
}

// usedShift returns the shift in its simplest form, and zero if the edges take none.
func (c Config) usedShift() image.Point {
	switch {
	case c.Edges == ShiftedTorus:
		return image.Pt(c.Shift.X%c.Width, c.Shift.Y%c.Height)
	case c.Edges == KleinBottle && c.Shift.X != 0 && c.Width%2 == 0:
		return image.Pt(1, 0)
	case c.Edges == KleinBottleSides && c.Shift.Y != 0 && c.Height%2 == 0:
		return image.Pt(0, 1)
	}
	return image.Point{}
}

// across returns the cell that a place beyond a seam stands for.
func (c *Config) across(x, y int) (int, int) {
	w, h := c.Width, c.Height
	inX, inY := wrapped(x, w), wrapped(y, h)
	switch c.Edges {
	case Tube:
		return x, inY
	case UprightTube:
		return inX, y
	case Sphere:
		return acrossSphere(x, y, w, h)
	}
	lapsX, lapsY := (x-inX)/w, (y-inY)/h
	if c.Edges == ShiftedTorus {
		return wrapped(inX+lapsY*c.Shift.X, w), wrapped(inY+lapsX*c.Shift.Y, h)
	}
	// Golly 3.3 shifts a Klein bottle this way, though its manual draws the other.
	if lapsY%2 != 0 && c.Edges != KleinBottleSides {
		inX = wrapped(w-1-inX-c.Shift.X, w)
	}
	if lapsX%2 != 0 && c.Edges != KleinBottle {
		inY = wrapped(h-1-inY-c.Shift.Y, h)
	}
	return inX, inY
}

func acrossSphere(x, y, w, h int) (int, int) {
	switch {
	case uint(x) < uint(w) && y < 0:
		x, y = -1-y, x*h/w
	case uint(x) < uint(w):
		x, y = w-1-(y-h), x*h/w
	case uint(y) < uint(h) && x < 0:
		x, y = y*w/h, -1-x
	case uint(y) < uint(h):
		x, y = y*w/h, h-1-(x-w)
	}
	return min(max(x, 0), w-1), min(max(y, 0), h-1) // beyond a corner lies the corner itself
}

// joinSeams copies the cells of some planes to the places, up to a depth beyond the seams, that stand for them.
func joinSeams(b *Board, planes []word, depth int) {
	c := &b.config
	leftAndRight, topAndBottom := c.Edges.seams()
	sides, ends := depth, depth
	if !leftAndRight {
		sides = b.margin
	}
	if !topAndBottom {
		ends = b.margin
	}
	join := func(left, right, y int) {
		for x := left; x < right; x++ {
			from, fromBit := b.locate(c.across(x, y))
			to, toBit := b.locate(x, y)
			for at := 0; at < len(planes); at += b.size {
				planes[at+to] |= planes[at+from] >> fromBit & 1 << toBit
			}
		}
	}
	for y := -ends; y < c.Height+ends; y++ {
		if topAndBottom && uint(y) >= uint(c.Height) {
			join(-sides, c.Width+sides, y)
		} else if leftAndRight {
			join(-sides, 0, y)
			join(c.Width, c.Width+sides, y)
		}
	}
}

// partSeams empties the margin beyond the seams.
func partSeams(b *Board) {
	leftAndRight, topAndBottom := b.config.Edges.seams()
	for column := range b.columns {
		keep := b.inSight(column)
		for p := range b.planes() {
			rows := b.column(b.cells, p, column)[1:][:b.height]
			if topAndBottom {
				clear(rows[:b.margin])
				clear(rows[b.height-b.margin:])
			}
			if leftAndRight && keep != ^word(0) {
				for y := range rows {
					rows[y] &= keep
				}
			}
		}
	}
}
