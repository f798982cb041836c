package engine

// stepper is a rule made ready to run. It is immutable, and shared by clones.
type stepper interface {
	// step writes the planes of live cells in b.next from b.cells, guards excepted.
	// The board itself sees to ages and dying states.
	step(b *Board)
}

// strip is one column of a plane with the columns on either side, all with guards.
type strip struct {
	west, middle, east []word
	westBit, eastBit   uint // where the eastmost cell lies in west and in middle
	sums               []flanked
}

// flanked is a row with the sum of the two cells beside each of its cells.
type flanked struct{ self, ones, twos word }

// sum returns the sum of each cell and the two beside it.
func (f *flanked) sum() (ones, twos word) { return f.ones ^ f.self, f.twos | f.ones&f.self }

// strip returns a column of the present generation, with what the edges put beside it.
// It holds good until the next call.
func (b *Board) strip(p, column int) *strip {
	s := &b.current
	plane, stride, last := b.plane(b.cells, p), b.stride, b.columns-1
	at := column * stride
	s.middle, s.westBit, s.eastBit = plane[at:at+stride], wordBits-1, wordBits-1
	s.west, s.east = b.void, b.void
	wraps := b.config.Edges == Wrap
	if column > 0 {
		s.west = plane[at-stride : at]
	} else if wraps {
		s.west, s.westBit = plane[last*stride:], b.lastBit
	}
	if column < last {
		s.east = plane[at+stride : at+2*stride]
		return s
	}
	s.eastBit = b.lastBit
	if wraps {
		s.east = plane[:stride]
	}
	return s
}

// row returns a row of the strip, with the neighbours to the west and to the
// east moved into each cell's place. Bits outside [strip.mask] mean nothing.
func (s *strip) row(y int) (west, middle, east word) {
	middle = s.middle[y]
	return middle<<1 | s.west[y]>>(s.westBit%wordBits), middle, middle>>1 | s.east[y]<<(s.eastBit%wordBits)
}

// flank returns every row of the strip, guards included, with its sums. This is a
// pass of its own because one loop that also added the rows up would run out of registers.
func (s *strip) flank() []flanked {
	sums := s.sums
	west, middle, east := s.west[:len(sums)], s.middle[:len(sums)], s.east[:len(sums)]
	westBit, eastBit := s.westBit%wordBits, s.eastBit%wordBits
	for y, self := range middle {
		w, e := self<<1|west[y]>>westBit, self>>1|east[y]<<eastBit
		sum := &sums[y]
		sum.self, sum.ones, sum.twos = self, w^e, w&e
	}
	return sums
}

// mask returns the bits of the column that are cells.
func (s *strip) mask() word { return 2<<(s.eastBit%wordBits) - 1 }

// joinRows fills the guards of the first planes with the rows from the far side,
// if the board wraps. [Board.partRows] must follow.
func (b *Board) joinRows(planes int) {
	if b.config.Edges != Wrap {
		return
	}
	cells, height := b.cells[:planes*b.size], b.height
	for top := 0; top < len(cells); top += height + 2 {
		cells[top], cells[top+height+1] = cells[top+height], cells[top+1]
	}
}

func (b *Board) partRows(planes int) {
	cells, height := b.cells[:planes*b.size], b.height
	for top := 0; top < len(cells); top += height + 2 {
		cells[top], cells[top+height+1] = 0, 0
	}
}

// output returns the rows of a column of the next generation, without guards.
func (b *Board) output(p, column int) []word {
	start := p*b.size + column*b.stride + 1
	return b.next[start : start+b.height]
}
