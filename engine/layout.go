package engine

import "math/bits"

// word is as wide as the processor's registers: ARMv6 has too few of them to
// work on 64 bits at a time. Nothing outside the package depends on its size.
type word = uint

const wordBits = bits.UintSize

// layout says where a board's bits lie in memory.
//
// A board is a stack of planes with one bit for each cell: first the planes that
// spell the state, then those that count ages. A plane is cut into columns one
// word wide, with the westmost cell in the lowest bit. A column is stored top to
// bottom, so that a kernel running down it reads memory in order and keeps the
// sums of the rows above in registers.
//
// Each column has a guard word above and below. Guards are zero except while
// [Board.joinRows] is in force, and so are the bits past the east side, so that
// equal boards have equal words.
type layout struct {
	traits            // of the rule's family
	margin        int // hidden cells on each side
	width, height int // in cells, with the margins
	columns       int
	stride        int  // words in a column, with its guards
	size          int  // words in a plane
	lastBit       uint // where the eastmost cell lies in the last column
	states        int
	statePlanes   int
	livePlanes    int // of those, how many hold the live cells of a layer
	agePlanes     int // for each layer
	// repeat multiplies a row into copies that fill a word, if the board is a
	// ring: wrapped, and of a width that divides the word. Otherwise it is 0.
	repeat word
	layers int  // cells that share a place, each with an age of its own
	reach  int  // how far away a cell's neighbours can be
	joined bool // the margin joins some sides: see [joinSeams]
}

func newLayout(c Config) layout {
	l := layout{traits: c.Rule.Family().describe().traits, states: c.Rule.States(), livePlanes: 1, layers: 1, reach: Reach(c.Rule)}
	l.statePlanes = bits.Len(l.kind.encode(State(l.states - 1)))
	if c.Edges.leaks() && !l.scrolls {
		l.margin = openMargin
	}
	if l.joined = c.Edges > Open && !l.scrolls; l.joined {
		l.margin = max(l.margin, l.reach)
	}
	if c.MaxAge > 0 {
		l.agePlanes = bits.Len(uint(c.MaxAge - 1))
	}
	if l.kind == LayerStates {
		l.layers = l.statePlanes
	} else if l.kind != DyingStates {
		l.livePlanes = l.statePlanes
	}
	l.width, l.height = c.Width+2*l.margin, c.Height+2*l.margin
	l.columns = (l.width + wordBits - 1) / wordBits
	l.stride = l.height + 2
	l.size = l.columns * l.stride
	l.lastBit = uint(l.width-1) % wordBits
	if c.Edges == Wrap && wordBits%l.width == 0 {
		l.repeat = ^word(0) / word(lowBits(l.width))
	}
	return l
}

func (l *layout) planes() int { return l.statePlanes + l.layers*l.agePlanes }

// firstAgePlane returns the plane with the lowest bit of a layer's ages.
func (l *layout) firstAgePlane(layer int) int { return l.statePlanes + layer*l.agePlanes }

func (l *layout) plane(cells []word, p int) []word { return cells[p*l.size : (p+1)*l.size] }

// column returns a column of a plane, with its guards.
func (l *layout) column(cells []word, p, column int) []word {
	start := p*l.size + column*l.stride
	return cells[start : start+l.stride]
}

// inSight returns the bits of a column that lie between the west and east margins.
func (l *layout) inSight(column int) word {
	west := column * wordBits
	return ^word(0) << max(l.margin-west, 0) &^ (^word(0) << max(l.width-l.margin-west, 0))
}

// locate returns the word of a plane and the bit that hold a cell. Here and
// below, (0, 0) is the first cell in sight and the margin lies around that.
func (l *layout) locate(x, y int) (index int, bit uint) {
	at := uint(x + l.margin)
	return int(at/wordBits)*l.stride + y + l.margin + 1, at % wordBits
}

// number reads the value that count planes from first spell for one cell.
func (l *layout) number(cells []word, first, count, x, y int) uint {
	i, bit := l.locate(x, y)
	var n uint
	for p := range count {
		n |= (cells[(first+p)*l.size+i] >> bit & 1) << p
	}
	return n
}

// setNumber is the reverse of number.
func (l *layout) setNumber(cells []word, first, count, x, y int, n uint) {
	i, bit := l.locate(x, y)
	for p := range count {
		w := &cells[(first+p)*l.size+i]
		*w = *w&^(1<<bit) | (n>>p&1)<<bit
	}
}

// run returns count cells of a plane, at most 64, from (x, y) eastwards.
func (l *layout) run(plane []word, x, y, count int) uint64 {
	i, bit := l.locate(x, y)
	cells := uint64(plane[i] >> bit)
	for got := wordBits - int(bit); got < count; got += wordBits {
		i += l.stride
		cells |= uint64(plane[i]) << (got & 63)
	}
	return cells & lowBits(count)
}

// addRun sets bits of a plane from (x, y) eastwards. They must fit the row.
func (l *layout) addRun(plane []word, x, y int, cells uint64) {
	for i, bit := l.locate(x, y); cells != 0; i, bit = i+l.stride, 0 {
		plane[i] |= word(cells) << bit
		cells >>= wordBits - bit
	}
}

// lowBits returns a number whose lowest count bits are set, from 1 to 64.
func lowBits(count int) uint64 { return ^uint64(0) >> ((64 - count) & 63) }

// spread returns a word of copies of the lowest bit of n.
func spread(n uint) word { return -(n & 1) }
