package census

import (
	"image"
	"slices"

	"lifepanel/engine"
)

// longestPeriod is the longest period that is recognised, and so how many
// generations it can take for two parts of one object to meet.
const longestPeriod = 60

// space is the shape of a board.
type space struct {
	size image.Point
	wrap bool
}

// locate returns where on the board a point lies, if it does.
func (s space) locate(p image.Point) (image.Point, bool) {
	board := image.Rectangle{Max: s.size}
	switch {
	case p.In(board):
		return p, true
	case s.wrap:
		return p.Mod(board), true
	}
	return p, false
}

// around appends the indexes of a cell and of its neighbours.
func (s space) around(cells []int32, cell int32) []int32 {
	width := int32(s.size.X)
	at := image.Pt(int(cell%width), int(cell/width))
	if at.In(image.Rectangle{Max: s.size}.Inset(1)) {
		up, down := cell-width, cell+width
		return append(cells, up-1, up, up+1, cell-1, cell, cell+1, down-1, down, down+1)
	}
	for i := range 9 {
		if p, ok := s.locate(at.Add(image.Pt(i%3-1, i/3-1))); ok {
			cells = append(cells, int32(p.Y*s.size.X+p.X))
		}
	}
	return cells
}

// part is a set of cells that runs the same with the rest of the board removed.
type part struct {
	cells []image.Point
	lasts bool
}

// clans is a union-find forest over the cells that were alive at the start,
// numbered from 1. Every later cell belongs to the clan of its parents.
type clans []int32

func (c clans) root(member int32) int32 {
	for c[member] != member {
		c[member] = c[c[member]]
		member = c[member]
	}
	return member
}

func (c clans) join(members []int32) {
	for _, member := range members[1:] {
		c[c.root(member)] = c.root(members[0])
	}
}

// oneHoldsThree reports whether exactly three of the members are of one clan.
func (c clans) oneHoldsThree(members []int32) bool {
	return slices.ContainsFunc(members, func(member int32) bool {
		kin := 0
		for _, other := range members {
			if c.root(other) == c.root(member) {
				kin++
			}
		}
		return kin == 3
	})
}

// crowd is the clans, padded with zeros, around a dead cell with too many neighbours for a birth.
type crowd [8]int32

type descendant struct{ cell, clan int32 }

// separate splits the live cells into parts by running them and noting which
// affect each other: they touch, have a child together, or one keeps the other
// from having one. Distance alone cannot tell a bi-block, which is two
// objects, from an aircraft carrier, which is one.
func (s space) separate(grid *engine.Grid) []part {
	var first []image.Point
	var living, next []descendant
	family := clans{0}
	for y := range s.size.Y {
		for x, state := range grid.Row(y) {
			if state != 0 {
				first = append(first, image.Pt(x, y))
				living = append(living, descendant{int32(y*s.size.X + x), int32(len(family))})
				family = append(family, int32(len(family)))
			}
		}
	}

	clanAt := make([]int32, s.size.X*s.size.Y)
	seenAt := make([]uint8, len(clanAt)) // the last generation in which a cell was decided
	crowds := make(map[crowd]bool)
	var inOrder []crowd
	var near, window, members []int32
	for generation := uint8(1); generation <= longestPeriod; generation++ {
		for _, d := range living {
			clanAt[d.cell] = family.root(d.clan)
		}
		for _, d := range living {
			near = s.around(near[:0], d.cell)
			for _, cell := range near {
				if seenAt[cell] == generation {
					continue
				}
				seenAt[cell] = generation
				window, members = s.around(window[:0], cell), members[:0]
				for _, other := range window {
					if clanAt[other] != 0 {
						members = append(members, clanAt[other])
					}
				}
				alive := clanAt[cell] != 0
				if alive || len(members) == 3 {
					family.join(members)
				} else if len(members) > 3 && slices.Min(members) != slices.Max(members) {
					var c crowd
					if copy(c[:], members); !crowds[c] {
						crowds[c], inOrder = true, append(inOrder, c)
					}
				}
				if len(members) == 3 || alive && len(members) == 4 { // the count includes the cell itself
					next = append(next, descendant{cell, members[0]})
				}
			}
		}
		for _, d := range living {
			clanAt[d.cell] = 0
		}
		living, next = next, living[:0]
	}
	family.joinCrowds(inOrder)
	return family.parts(first, living)
}

// joinCrowds joins each clan that alone would give birth to those that prevent it.
func (c clans) joinCrowds(crowds []crowd) {
	for again := true; again; {
		again = false
		for _, crowd := range crowds {
			members := slices.DeleteFunc(crowd[:], func(clan int32) bool { return clan == 0 })
			if c.oneHoldsThree(members) {
				c.join(members)
				again = true
			}
		}
	}
}

func (c clans) parts(first []image.Point, last []descendant) []part {
	var parts []part
	index := make(map[int32]int)
	for i, cell := range first {
		root := c.root(int32(i + 1))
		if _, ok := index[root]; !ok {
			index[root], parts = len(parts), append(parts, part{})
		}
		parts[index[root]].cells = append(parts[index[root]].cells, cell)
	}
	for _, d := range last {
		parts[index[c.root(d.clan)]].lasts = true
	}
	return parts
}
