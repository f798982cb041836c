package engine

// kernel is a two-state rule on the cells around each cell.
type kernel interface {
	// column writes the next generation of a strip. The tallies are working space.
	column(dst []word, s *strip, tallies []tally)
}

// ringKernel is a faster kernel for the usual panel sizes, where a row of a
// wrapped board can be repeated to fill a word. Rotating that word then brings
// every cell its neighbour, across the edge too.
type ringKernel interface {
	// ring writes the next generation of rows, which has its guards filled.
	ring(dst, rows []word, repeat, mask word)
}

// planar steps the families that have one plane of live cells.
type planar struct {
	kernel kernel
	ring   ringKernel // the same rule, or nil
}

func (p *planar) step(b *Board) {
	if height := b.height; b.repeat != 0 && p.ring != nil {
		rows := b.cells[:height+2]
		rows[0], rows[height+1] = rows[height], rows[1]
		p.ring.ring(b.next[1:height+1], rows, b.repeat, 2<<(b.lastBit%wordBits)-1)
		rows[0], rows[height+1] = 0, 0
	} else {
		b.joinRows(1)
		for column := range b.columns {
			p.kernel.column(b.output(0, column), b.strip(0, column), b.tallyColumn(0))
		}
		b.partRows(1)
	}
}
