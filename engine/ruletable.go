package engine

import (
	"encoding/binary"
	"fmt"
	"image/color"
	"strconv"
	"unique"
	"unsafe"
)

// ruleTable is a rule from one of Golly's .rule files. Its content is interned,
// so that rules compare by content however large they are.
type ruleTable struct{ unique.Handle[tableContent] }

type tableContent struct {
	name       string
	states     int
	neighbours int // 4 or 8
	// nodes is a decision tree with shared branches. Each node is its level and
	// then a branch for each state, all as 16-bit numbers. The branches of level 1
	// are next states, and the others are earlier nodes. The root is last.
	nodes string
	// A table that is too large for a tree has these instead: see [tableCompiler.list].
	// The source is its @TABLE section, without comments.
	nexts, masks, source string
	// colors has red, green, blue and alpha for each state, or is empty.
	colors string
}

// treeOrder returns the places that the levels of a tree ask about, root first. It is Golly's order.
func treeOrder(neighbours int) []int {
	return []int{northWest, northEast, southWest, southEast, north, west, east, south, centre}[8-neighbours:]
}

func (c *tableContent) nodeCount() int { return len(c.nodes) / (2 * (c.states + 1)) }

// field returns the level of a node for i = 0, and else its branch for state i-1.
func (c *tableContent) field(node, i int) int {
	at := 2 * (node*(c.states+1) + i)
	return int(c.nodes[at]) | int(c.nodes[at+1])<<8
}

func (r ruleTable) String() string    { return r.Value().name }
func (ruleTable) Family() Family      { return RuleTable }
func (r ruleTable) States() int       { return r.Value().states }
func (ruleTable) controls() []control { return nil }

// Colors returns the colour that a rule table gives to each state, or nil if the
// rule has no colours. A state that it leaves out is transparent.
func Colors(r Rule) []color.RGBA {
	t, ok := r.(ruleTable)
	if !ok || t.Value().colors == "" {
		return nil
	}
	colors := make([]color.RGBA, t.States())
	for i := range colors {
		c := t.Value().colors[4*i:]
		colors[i] = color.RGBA{c[0], c[1], c[2], c[3]}
	}
	return colors
}

// TableText returns a .rule file that [ParseTable] reads back as r, and that Golly
// reads too. It is empty for a rule that needs none, because [ParseRule] reads its String.
func TableText(r Rule) string {
	t, ok := r.(ruleTable)
	if !ok {
		return ""
	}
	if _, builtIn := PresetOf(r); builtIn {
		return ""
	}
	return t.text()
}

func (r ruleTable) text() string {
	c := r.Value()
	text := fmt.Appendf(nil, "@RULE %s\n", c.name)
	if c.nodes == "" {
		text = fmt.Appendf(text, "@TABLE\n%s%s", listNote, c.source)
	} else {
		text = fmt.Appendf(text, "@TREE\nnum_states=%d\nnum_neighbors=%d\nnum_nodes=%d\n", c.states, c.neighbours, c.nodeCount())
	}
	for node := range c.nodeCount() {
		for i := range c.states + 1 {
			text = append(strconv.AppendInt(text, int64(c.field(node, i)), 10), ' ')
		}
		text[len(text)-1] = '\n'
	}
	if c.colors != "" {
		text = append(text, "@COLORS\n"...)
	}
	for state, color := range Colors(r) {
		if color.A != 0 {
			text = fmt.Appendf(text, "%d %d %d %d\n", state, color.R, color.G, color.B)
		}
	}
	return string(text)
}

func (r ruleTable) compile() stepper {
	c := r.Value()
	if c.nodes == "" {
		return newTransitionList(c)
	}
	t := &tree{make([]uint32, 0, c.nodeCount()*c.states+maxStates), uint32((c.nodeCount() - 1) * c.states), c.neighbours == 8}
	for node := range c.nodeCount() {
		scale := c.states
		if c.field(node, 0) == 1 {
			scale = 1
		}
		for state := range c.states {
			t.branches = append(t.branches, uint32(c.field(node, 1+state)*scale))
		}
	}
	t.branches = append(t.branches, make([]uint32, maxStates)...) // see follow
	return t
}

// tree steps a rule table, by walking from the root to a next state for each cell.
type tree struct {
	branches []uint32 // each is where a node's own branches begin, or in the end a state
	root     uint32
	corners  bool
}

func (t *tree) step(b *Board) {
	for x := range b.width {
		b.sums[x] = t.root // where each cell starts, if there are no corners to pass
	}
	stepRows(b, t)
}

// rowWalker is a rule table made ready to run.
type rowWalker interface {
	// walk finds the next states of a row. The three rows begin one cell further
	// west than it. At is working space, with a number for each cell.
	walk(next []uint8, at []uint32, above, level, below []uint8)
}

func stepRows(b *Board, t rowWalker) {
	above, level, below, next := b.byteRow(0), b.byteRow(1), b.byteRow(2), b.byteRow(3)
	// Most tables leave empty space alone, which makes it free to cross.
	t.walk(next[:1], b.sums, emptyRow[:], emptyRow[:], emptyRow[:])
	quiet := next[0] == 0
	busyAbove, busy := b.readRow(above, b.statePlanes, -1), b.readRow(level, b.statePlanes, 0)
	for y := range b.height {
		busyBelow := b.readRow(below, b.statePlanes, y+1)
		from, to := 0, b.width
		if quiet {
			from, to = busyAbove.union(busy).union(busyBelow).reached(1, b.width)
		}
		clear(next)
		t.walk(next[from:to], b.sums, above[from:], level[from:], below[from:])
		b.writeRow(next, b.statePlanes, y, span{from, to})
		above, level, below, busyAbove, busy = level, below, above, busy, busyBelow
	}
}

// emptyRow is a cell and its two neighbours. It is never written.
var emptyRow [3]uint8

// walk gives the corners a pass of their own, because one loop would run out of
// registers. That leaves the node that each cell has reached in at.
func (t *tree) walk(next []uint8, at []uint32, above, level, below []uint8) {
	at = at[:len(next)]
	if t.corners {
		passCorners(&t.branches[0], at, t.root, above, below)
	}
	passSides(&t.branches[0], next, at, above[1:], level, below[1:])
}

// follow returns a node's branch for a state. A check of the index would add a fifth to
// the work on ARMv6, so the branches are padded instead: no branch plus a byte passes their end.
func follow(branches *uint32, node uint32, state uint8) uint32 {
	return *(*uint32)(unsafe.Add(unsafe.Pointer(branches), 4*uintptr(node+uint32(state))))
}

func passCorners(branches *uint32, at []uint32, root uint32, above, below []uint8) {
	nw, ne, sw, se := above[:len(at)], above[2:][:len(at)], below[:len(at)], below[2:][:len(at)]
	for x := range at {
		node := follow(branches, root, nw[x])
		node = follow(branches, node, ne[x])
		node = follow(branches, node, sw[x])
		at[x] = follow(branches, node, se[x])
	}
}

func passSides(branches *uint32, next []uint8, at []uint32, above, level, below []uint8) {
	next, above, below = next[:len(at)], above[:len(at)], below[:len(at)]
	west, self, level := level[0], level[1], level[2:][:len(at)]
	for x, node := range at {
		node = follow(branches, node, above[x])
		node = follow(branches, node, west)
		node = follow(branches, node, level[x])
		node = follow(branches, node, below[x])
		next[x] = uint8(follow(branches, node, self))
		west, self = self, level[x]
	}
}

// treeBuilder collects the nodes of a tree, and stores equal ones once.
type treeBuilder struct {
	states int
	nodes  []byte
	known  map[string]uint16
}

// maxBranches bounds the memory of a tree. The largest that comes with Golly has under 50,000.
const maxBranches = 1 << 21

// add returns the number of the node with these branches.
func (t *treeBuilder) add(level int, branches []uint16) (uint16, error) {
	start := len(t.nodes)
	t.nodes = binary.LittleEndian.AppendUint16(t.nodes, uint16(level))
	for _, branch := range branches {
		t.nodes = binary.LittleEndian.AppendUint16(t.nodes, branch)
	}
	if node, ok := t.known[string(t.nodes[start:])]; ok {
		t.nodes = t.nodes[:start]
		return node, nil
	}
	node := len(t.known)
	if node >= min(1<<16, maxBranches/t.states) {
		return 0, errTableTooLarge
	}
	t.known[string(t.nodes[start:])] = uint16(node)
	return uint16(node), nil
}

func newTreeBuilder(states int) *treeBuilder {
	return &treeBuilder{states: states, known: map[string]uint16{}}
}
