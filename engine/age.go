package engine

// growOlder adds one to the age of each cell of a layer that is alive in both
// generations, and kills those that reach the maximum. The age of every other
// cell is zero, so that boards with the same future have the same bits.
func (b *Board) growOlder(layer int) {
	cells, next, size := b.cells, b.next, b.size
	lives, livesEnd := layer*size, (layer+b.livePlanes)*size
	ages, agesEnd := b.firstAgePlane(layer)*size, b.firstAgePlane(layer+1)*size
	oldest := uint(b.config.MaxAge - 1)
	start, stride := 0, 1
	if b.scrolls { // only the bottom row lives; the rest is history
		start, stride = b.height, b.stride
	}
	for i := start; i < size; i += stride {
		var was, is word
		for at := lives + i; at < livesEnd; at += size {
			was, is = was|cells[at], is|next[at]
		}
		tooOld := was & is
		for at, digits := ages+i, oldest; at < agesEnd; at, digits = at+size, digits>>1 {
			tooOld &^= cells[at] ^ spread(digits)
		}
		for at := lives + i; at < livesEnd; at += size {
			next[at] &^= tooOld
		}
		survivors := was & is &^ tooOld
		for at, carry := ages+i, survivors; at < agesEnd; at += size {
			next[at] = (cells[at] ^ carry) & survivors
			carry &= cells[at]
		}
	}
}

// age returns the age of a cell in a layer, or 0 where ages are not counted.
func (b *Board) age(layer, x, y int) uint {
	return b.number(b.cells, b.firstAgePlane(layer), b.agePlanes, x, y)
}

// ages reports whether a layer has a cell at (x, y) that grows older.
func (b *Board) ages(layer, x, y int) bool {
	return b.number(b.cells, layer, b.livePlanes, x, y) != 0 && (!b.scrolls || y == b.height-1)
}

// decay moves each dying cell on by one state, starts those that have just died,
// and takes back the births on cells that are still dying.
func (b *Board) decay() {
	cells, next, size := b.cells, b.next, b.size
	end, last := b.statePlanes*size, uint(b.states-2)
	for i := range size {
		dying, gone := word(0), ^word(0)
		for at, digits := i+size, last; at < end; at, digits = at+size, digits>>1 {
			dying |= cells[at]
			gone &^= cells[at] ^ spread(digits)
		}
		next[i] &^= dying
		carry := dying | cells[i]&^next[i]
		for at := i + size; at < end; at += size {
			next[at] = (cells[at] ^ carry) &^ gone
			carry &= cells[at]
		}
	}
}
