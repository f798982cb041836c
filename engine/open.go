package engine

// Open edges work by letting the board run on in a hidden margin, so that what
// is partly in sight behaves as on an endless plane. After each step, a hidden
// cell is kept only if a chain of cells links it to one in sight. So a spaceship
// goes all at once when its last cell is out of sight, nothing piles up in the
// margin for the next one to hit, and a board that looks empty is empty.
const (
	// openMargin leaves room for twice the length of the heavyweight spaceship.
	openMargin = 16
	// linkReach is the longest link of a chain. Cells more than two apart cannot act
	// on each other in the next step, but ships such as the loafer have parts that
	// are three apart for a moment, and break up if the hidden one is removed.
	linkReach = 3
)

// stray is the hidden cells of one word that are not yet linked to a cell in sight.
type stray struct {
	column, row int // the row counts the guard
	cells       word
}

// marginWords returns an upper bound on the words of a plane that hold hidden cells.
func (l *layout) marginWords() int {
	if l.margin == 0 {
		return 0
	}
	sideColumns := 2*((l.margin+wordBits-1)/wordBits) + 1 // the east margin may straddle one more
	return min(l.size, sideColumns*l.height+2*l.margin*l.columns)
}

// dropStrays removes the hidden cells that have no link to a cell in sight.
func dropStrays(b *Board) {
	linked := b.plane(b.next, 0)
	strays := findStrays(b, linked)
	for grew := true; grew; {
		grew = false
		if b.joined && len(strays) > 0 { // a chain may cross the seam of a tube
			joinSeams(b, linked, linkReach)
		}
		left := strays[:0]
		for _, s := range strays {
			if found := s.cells & b.withinReach(linked, s.column, s.row); found != 0 {
				linked[s.column*b.stride+s.row] |= found
				s.cells &^= found
				grew = true
			}
			if s.cells != 0 {
				left = append(left, s)
			}
		}
		strays = left
	}
	for _, s := range strays {
		for at := s.column*b.stride + s.row; at < len(b.cells); at += b.size {
			b.cells[at] &^= s.cells
		}
	}
}

// findStrays writes the cells in sight to the plane seen, and returns the hidden ones.
func findStrays(b *Board, seen []word) []stray {
	copy(seen, b.cells)
	for p := 1; p < b.statePlanes; p++ {
		for i, w := range b.plane(b.cells, p) {
			seen[i] |= w
		}
	}
	strays := b.strays[:0]
	for column := range b.columns {
		inSight := b.inSight(column)
		rows := b.column(seen, 0, column)
		for row := 1; row <= b.height; row++ {
			if row == b.margin+1 && inSight == ^word(0) {
				row += b.config.Height // such a column is hidden only at its ends
			}
			cells := rows[row]
			if cells == 0 {
				continue
			}
			if uint(row-1-b.margin) < uint(b.config.Height) {
				cells &^= inSight
			}
			if cells != 0 {
				rows[row] &^= cells
				strays = append(strays, stray{column, row, cells})
			}
		}
	}
	return strays
}

// withinReach returns the places of one word that are at most linkReach from a cell of plane.
func (l *layout) withinReach(plane []word, column, row int) word {
	var west, middle, east word
	top := column * l.stride
	for i := top + max(row-linkReach, 0); i <= top+min(row+linkReach, l.height); i++ {
		middle |= plane[i]
		if i >= l.stride {
			west |= plane[i-l.stride]
		}
		if i+l.stride < len(plane) {
			east |= plane[i+l.stride]
		}
	}
	west, east = west>>(wordBits-linkReach), east<<(wordBits-linkReach)
	middle |= middle<<1 | middle>>1 // a reach of one, and below two more
	return middle | middle<<2 | middle>>2 | west | west>>1 | west>>2 | east | east<<1 | east<<2
}
