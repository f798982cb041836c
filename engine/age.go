package engine

// growOlder adds one to the age of each cell of a layer that is alive in both
// generations, and kills those that reach the maximum. The age of every other
// cell is zero, so that boards with the same future have the same bits.
func (l *layout) growOlder(cells, next []word, layer, maxAge int) {
	size := l.size
	lives, livesEnd := layer*size, (layer+l.livePlanes)*size
	ages, agesEnd := l.firstAgePlane(layer)*size, l.firstAgePlane(layer+1)*size
	oldest := uint(maxAge - 1)
	start, stride := 0, 1
	if l.scrolls { // only the bottom row lives; the rest is history
		start, stride = l.height, l.stride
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
func (l *layout) age(cells []word, layer, x, y int) uint {
	return l.number(cells, l.firstAgePlane(layer), l.agePlanes, x, y)
}

// ages reports whether a layer has a cell at (x, y) that grows older.
func (l *layout) ages(cells []word, layer, x, y int) bool {
	return l.number(cells, layer, l.livePlanes, x, y) != 0 && (!l.scrolls || y == l.height-1)
}

// decay moves each dying cell on by one state, starts those that have just died,
// and takes back the births on cells that are still dying.
func (l *layout) decay(cells, next []word) {
	size := l.size
	end, last := l.statePlanes*size, uint(l.states-2)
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
