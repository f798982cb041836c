package engine

import "math/bits"

func (b *Board) contains(x, y int) bool {
	return uint(x) < uint(b.config.Width) && uint(y) < uint(b.config.Height)
}

// At returns a cell's state. Cells outside the board are dead.
func (b *Board) At(x, y int) State {
	if !b.contains(x, y) {
		return 0
	}
	return b.state(x, y)
}

// Set changes a cell's state and makes it newborn. A state that the rule lacks
// counts as 1. Outside the board Set does nothing.
func (b *Board) Set(x, y int, s State) {
	if !b.contains(x, y) {
		return
	}
	if int(s) >= b.states {
		s = 1
	}
	b.setState(x, y, s)
}

// state is At for any cell of the layout, hidden ones too.
func (b *Board) state(x, y int) State {
	return b.kind.decode(b.number(b.cells, 0, b.statePlanes, x, y))
}

// setState is Set for any cell of the layout and a state that the rule has.
func (b *Board) setState(x, y int, s State) {
	b.setNumber(b.cells, 0, b.planes(), x, y, 0)
	b.setNumber(b.cells, 0, b.statePlanes, x, y, b.kind.encode(s))
}

// Load clears the board and copies g onto it, with g's top left corner at
// (x, y). Cells that fall outside are left out.
func (b *Board) Load(g *Grid, x, y int) {
	b.Clear()
	for row := range g.height {
		for column, s := range g.Row(row) {
			if s != 0 {
				b.Set(x+column, y+row, s)
			}
		}
	}
}

// Grid returns a copy of the cells.
func (b *Board) Grid() *Grid {
	g := new(Grid)
	b.ReadGrid(g)
	return g
}

// ReadGrid copies the cells into dst, which takes the board's size. It allocates
// only if dst is too small.
func (b *Board) ReadGrid(dst *Grid) {
	dst.width, dst.height = b.config.Width, b.config.Height
	dst.cells = zeroed(dst.cells, dst.width*dst.height)
	for y := range dst.height {
		row := dst.Row(y)
		for x := 0; x < len(row); x += 64 {
			part := row[x:min(x+64, len(row))]
			unpack(part, b.run(b.cells, x, y, len(part)))
			// In every family the first plane is worth 1, and the others add to it.
			for p := 1; p < b.statePlanes; p++ {
				worth := b.kind.decode(1 << p)
				for set := b.run(b.plane(b.cells, p), x, y, len(part)); set != 0; set &= set - 1 {
					s := &part[bits.TrailingZeros64(set)]
					if b.kind == DyingStates && *s != 0 {
						*s-- // each plane's worth includes the 1 that dying states start from
					}
					*s += worth
				}
			}
		}
	}
}

// unpacked holds, for each byte, its bits as cells. It is never written again.
var unpacked = func() (table [256][8]State) {
	for n := range table {
		for bit := range 8 {
			table[n][bit] = State(n >> bit & 1)
		}
	}
	return table
}()

func unpack(dst []State, cells uint64) {
	for ; len(dst) >= 8; dst, cells = dst[8:], cells>>8 {
		*(*[8]State)(dst) = unpacked[uint8(cells)]
	}
	if len(dst) > 0 {
		copy(dst, unpacked[uint8(cells)][:])
	}
}

// Words returns row y, which must exist, with a bit set for each cell whose
// state is not 0: cell x is bit x%64 of word x/64. The slice belongs to the
// board, and holds good until the board changes. Words does not allocate.
func (b *Board) Words(y int) []uint64 {
	count := (b.config.Width + 63) / 64
	row := b.view[y*count : (y+1)*count : (y+1)*count]
	if b.statePlanes == 1 && b.margin == 0 { // the words are there, and need only gathering
		clear(row)
		for column, at := 0, y+1; at < b.size; column, at = column+1, at+b.stride {
			row[uint(column)*wordBits/64] |= uint64(b.cells[at]) << (uint(column) * wordBits % 64)
		}
		return row
	}
	for i := range row {
		row[i] = b.union(0, b.statePlanes, 64*i, y)
	}
	return row
}

// Marks is [Board.Words] for watching where things happen. Under a rule table much
// goes on among cells that never die, such as WireWorld's. There, a cell's bit is set
// if its state has an odd number of binary ones, so that most changes of state show.
// Where states are levels, it is set for a value of a quarter or more.
// The slice holds good until the board changes, or Words is called for the row.
func (b *Board) Marks(y int) []uint64 {
	row := b.Words(y)
	if b.kind == LevelStates {
		for i := range row {
			row[i] = b.union(firstSolidPlane, solidPlanes, 64*i, y)
		}
	}
	if b.marksStates {
		for i := range row {
			row[i] = 0
			for p := range b.statePlanes {
				row[i] ^= b.union(p, 1, 64*i, y)
			}
		}
	}
	return row
}

// PackMarks overwrites dst with the [Board.Marks] of every row, so that cell (x, y) is bit y*stride+x.
// The stride must be at least the width, and a power of two or a multiple of 64.
func (b *Board) PackMarks(dst []uint64, stride int) {
	clear(dst)
	if b.columns == 1 && b.margin == 0 && b.kind != LevelStates && !b.marksStates { // a row is one word of each plane
		for p := range b.statePlanes {
			for y, row := range b.cells[p*b.size+1:][:b.config.Height] {
				bit := uint(y * stride)
				dst[bit/64] |= uint64(row) << (bit % 64)
			}
		}
		return
	}
	for y := range b.config.Height {
		bit := uint(y * stride)
		for i, marks := range b.Marks(y) {
			dst[bit/64+uint(i)] |= marks << (bit % 64)
		}
	}
}

// union returns the cells in sight, up to 64 from (x, y) eastwards, that are
// set in any of count planes from first.
func (b *Board) union(first, count, x, y int) uint64 {
	var cells uint64
	for p := first; p < first+count; p++ {
		cells |= b.run(b.cells[p*b.size:], x, y, min(64, b.config.Width-x))
	}
	return cells
}

// Population returns the number of cells whose state is not 0. As in Golly,
// that includes the dying cells of Generations rules.
func (b *Board) Population() int { return b.countSet(0, b.statePlanes) }

// countSet counts the cells in sight that are set in any of count planes from first.
func (b *Board) countSet(first, count int) int {
	n := 0
	if count == 1 && b.margin == 0 {
		for _, w := range b.plane(b.cells, first) {
			n += bits.OnesCount(w)
		}
		return n
	}
	for x := 0; x < b.config.Width; x += 64 {
		for y := range b.config.Height {
			n += bits.OnesCount64(b.union(first, count, x, y))
		}
	}
	return n
}
