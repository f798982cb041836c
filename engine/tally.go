package engine

// tally holds a number from 0 to 8 for each cell of a word, a binary digit in each field.
type tally struct{ ones, twos, fours, eights word }

// add3 adds three bits in every place of a word.
func add3(a, b, c word) (ones, twos word) {
	odd := a ^ b
	return odd ^ c, a&b | odd&c
}

// total adds up three numbers of two digits, whose sum is at most 8.
func total(a1, a2, b1, b2, c1, c2 word) (ones, twos, fours, eights word) {
	odd1, odd2 := a1^b1, a2^b2
	carry, two, four := a1&b1|odd1&c1, odd2^c2, a2&b2|odd2&c2
	return odd1 ^ c1, two ^ carry, four ^ two&carry, four & two & carry
}

// countAll counts the eight neighbours of every cell in a strip.
func countAll(dst []tally, s *strip) {
	rows := s.flank()
	for y := range dst {
		three, t := (*[3]flanked)(rows[y:]), &dst[y]
		above1, above2 := three[0].sum()
		below1, below2 := three[2].sum()
		t.ones, t.twos, t.fours, t.eights = total(above1, above2, below1, below2, three[1].ones, three[1].twos)
	}
}

// countSome counts the neighbours of every cell in a strip, for a neighbourhood
// of fewer than eight.
func countSome(dst []tally, s *strip, hood neighbourhood) {
	members := uint(hood.members())
	straight := spread(members / north)
	falling, rising := spread(members/northWest), spread(members/northEast)
	nw, n, ne := s.row(0)
	w, self, e := s.row(1)
	for y := range dst {
		sw, below, se := s.row(y + 2)
		above1, above2 := add3(nw&falling, n&straight, ne&rising)
		below1, below2 := add3(sw&rising, below&straight, se&falling)
		t := &dst[y]
		t.ones, t.twos, t.fours, t.eights = total(above1, above2, below1, below2, (w^e)&straight, w&e&straight)
		nw, n, ne, w, self, e = w, self, e, sw, below, se
	}
}

// plus returns the sum of two tallies, and the places where that is 16.
func (t tally) plus(u tally) (sum tally, sixteens word) {
	carry := t.ones & u.ones
	sum.ones = t.ones ^ u.ones
	sum.twos, carry = add3(t.twos, u.twos, carry)
	sum.fours, carry = add3(t.fours, u.fours, carry)
	sum.eights, sixteens = add3(t.eights, u.eights, carry)
	return sum, sixteens
}

// compare returns the places where t is more than u, and those where it is fewer.
func (t tally) compare(u tally) (more, fewer word) {
	d1, d2, d4, d8 := t.ones^u.ones, t.twos^u.twos, t.fours^u.fours, t.eights^u.eights
	more = ((d1&t.ones&^d2|d2&t.twos)&^d4|d4&t.fours)&^d8 | d8&t.eights // the highest digit that differs decides
	return more, (d1 | d2 | d4 | d8) &^ more
}

// tallyColumn returns one of the board's columns of tallies.
func (b *Board) tallyColumn(i int) []tally { return b.tallies[i*b.height : (i+1)*b.height] }

// countPlanes counts the eight neighbours in each state plane of a column, into
// the tally column of that number. It returns the bits of the column that are cells.
func countPlanes(b *Board, column int) (mask word) {
	for p := range b.statePlanes {
		countAll(b.tallyColumn(p), b.strip(p, column))
	}
	return b.current.mask()
}
