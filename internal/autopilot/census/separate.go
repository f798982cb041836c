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

// groups is a union-find forest over the cells that were alive at the start,
// numbered from 1. Every later cell belongs to the group of its parents.
type groups []int32

func (c groups) root(member int32) int32 {
	for c[member] != member {
		c[member] = c[c[member]]
		member = c[member]
	}
	return member
}

func (c groups) join(members []int32) {
	for _, member := range members[1:] {
		c[c.root(member)] = c.root(members[0])
	}
}

// oneHoldsThree reports whether exactly three of the members are of one group.
func (c groups) oneHoldsThree(members []int32) bool {
	return slices.ContainsFunc(members, func(member int32) bool {
		same := 0
		for _, other := range members {
			if c.root(other) == c.root(member) {
				same++
			}
		}
		return same == 3
	})
}

// crowd is the groups, padded with zeros, around a dead cell with too many neighbours for a birth.
type crowd [8]int32

type descendant struct{ cell, group int32 }

// separate splits the live cells into parts by running them and noting which
// affect each other: they touch, have a child together, or one keeps the other
// from having one. Distance alone cannot tell a bi-block, which is two
// objects, from an aircraft carrier, which is one.
func (s space) separate(grid *engine.Grid) []part {
	var first []image.Point
	var living, next []descendant
	forest := groups{0}
	for y := range s.size.Y {
		for x, state := range grid.Row(y) {
			if state != 0 {
				first = append(first, image.Pt(x, y))
				living = append(living, descendant{int32(y*s.size.X + x), int32(len(forest))})
				forest = append(forest, int32(len(forest)))
			}
		}
	}

	start := slices.Clone(living)
	groupAt := make([]int32, s.size.X*s.size.Y)
	seenAt := make([]uint8, len(groupAt)) // the last generation in which a cell was decided
	crowds := make(map[crowd]bool)
	var inOrder []crowd
	var near, window, members []int32
	for generation := uint8(1); generation <= longestPeriod; generation++ {
		for _, d := range living {
			groupAt[d.cell] = forest.root(d.group)
		}
		// Once every cell is back in its own group, the generations to come join nothing new.
		if generation > 1 && len(living) == len(first) && forest.unchanged(start, groupAt) {
			break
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
					if groupAt[other] != 0 {
						members = append(members, groupAt[other])
					}
				}
				alive := groupAt[cell] != 0
				if alive || len(members) == 3 {
					forest.join(members)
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
			groupAt[d.cell] = 0
		}
		living, next = next, living[:0]
	}
	forest.joinCrowds(inOrder)
	return forest.parts(first, living)
}

// unchanged reports whether each cell of the start is alive, and in the group that it began in.
func (c groups) unchanged(start []descendant, groupAt []int32) bool {
	return !slices.ContainsFunc(start, func(d descendant) bool { return groupAt[d.cell] != c.root(d.group) })
}

// joinCrowds joins each group that alone would give birth to those that prevent it.
func (c groups) joinCrowds(crowds []crowd) {
	for again := true; again; {
		again = false
		for _, crowd := range crowds {
			members := slices.DeleteFunc(crowd[:], func(group int32) bool { return group == 0 })
			if c.oneHoldsThree(members) {
				c.join(members)
				again = true
			}
		}
	}
}

func (c groups) parts(first []image.Point, last []descendant) []part {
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
		parts[index[c.root(d.group)]].lasts = true
	}
	return parts
}
