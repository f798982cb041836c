package engine

import (
	"encoding/binary"
	"math/bits"
)

// A table whose tree would be too large is run from its list of transitions instead.

// The limits of such a list, with its symmetries and bound variables spelled out.
const (
	maxListed   = 1 << 17
	maxListBits = 1 << 26
)

// listedTransition has the states allowed at each level of a tree, lowest first.
type listedTransition struct {
	sets [9]setID
	next State
}

// list returns the next state of each transition, and for each level and state a
// row of 32-bit masks, with a bit for each transition that allows that state there.
func (c *tableCompiler) list() (nexts, masks string, err error) {
	levels := c.hood.neighbours + 1
	most := min(maxListed, maxListBits/(levels*c.states))
	var all []listedTransition
	var spell func(t listedTransition, id int32, level int)
	spell = func(t listedTransition, id int32, level int) {
		if level == 0 {
			t.next = c.conditions[id].next
			all = append(all, t)
		}
		for _, way := range c.conditions[id].choices {
			if len(all) <= most {
				t.sets[level-1] = way.set
				spell(t, way.rest, level-1)
			}
		}
	}
	c.lists++
	for _, id := range c.transitions {
		if whole := &c.conditions[id]; whole.listed != c.lists {
			whole.listed = c.lists
			spell(listedTransition{}, id, levels)
		}
	}
	if len(all) > most {
		return "", "", errTableTooLarge
	}
	rowBytes := (len(all) + 31) / 32 * 4
	next, mask := make([]byte, len(all)), make([]byte, levels*c.states*rowBytes)
	for i, t := range all {
		next[i] = byte(t.next)
		for row := range levels * c.states {
			if c.sets[t.sets[row/c.states]].has(State(row % c.states)) {
				mask[row*rowBytes+i/8] |= 1 << (i % 8)
			}
		}
	}
	return string(next), string(mask), nil
}

// transitionList finds the first transition that matches a cell, 32 at a time.
type transitionList struct {
	nexts          string
	masks          []uint32
	states, levels int
}

func newTransitionList(c tableContent) *transitionList {
	l := &transitionList{c.nexts, make([]uint32, len(c.masks)/4), c.states, c.neighbours + 1}
	for i := range l.masks {
		l.masks[i] = binary.LittleEndian.Uint32([]byte(c.masks[4*i:][:4]))
	}
	return l
}

func (l *transitionList) step(b *Board) { stepRows(b, l) }

func (l *transitionList) cost(board *layout, cells int64) int64 {
	const perMask = 5
	return cells * int64(board.cellCost+perMask*len(l.nexts)/32)
}

func (l *transitionList) walk(next []uint8, _ []uint32, above, level, below []uint8) {
	var last [9]uint8
	for x := range next {
		around := [9]uint8{level[x+1], below[x+1], level[x+2], level[x], above[x+1], below[x+2], below[x], above[x+2], above[x]}
		if x > 0 && around == last {
			next[x] = next[x-1]
		} else {
			next[x], last = l.match(&around), around
		}
	}
}

// match returns the next state for the states at each level, lowest first.
func (l *transitionList) match(around *[9]uint8) uint8 {
	words := (len(l.nexts) + 31) / 32
	for i, matches := range l.masks[int(around[0])*words:][:words] {
		for level := 1; matches != 0 && level < l.levels; level++ {
			matches &= l.masks[(level*l.states+int(around[level]))*words+i]
		}
		if matches != 0 {
			return l.nexts[32*i+bits.TrailingZeros32(matches)]
		}
	}
	return around[0]
}
