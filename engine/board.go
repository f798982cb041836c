package engine

import (
	"errors"
	"fmt"
	"image"
	"slices"
)

// AgeLimit is the largest [Config.MaxAge].
const AgeLimit = 1_000_000

// Config is all that decides how a board behaves, apart from its cells.
type Config struct {
	Width, Height int // each from 1 to MaxSide
	Rule          Rule
	Edges         Edges
	// MaxAge is the age at which a cell dies; 0 is never. A cell is aged 0 in
	// the generation in which it is born or placed, so it is seen MaxAge times.
	MaxAge int
	// Seed decides the luck of rules that involve chance: see [Family.UsesSeed].
	Seed uint64
	// Shift is, on a ShiftedTorus, how many cells to the right something moves as it
	// crosses the bottom (X), or down as it crosses the right side (Y). One of them
	// must be 0. On the mirrored sides of a Klein bottle, if their length is even,
	// any shift counts as one cell. [New] drops a shift that does not count.
	Shift image.Point
}

func (c Config) check() error {
	if err := checkSize(c.Width, c.Height); err != nil {
		return err
	}
	switch {
	case c.Rule == nil:
		return errors.New("no rule given: use Life or ParseRule")
	case c.Edges > UprightTube:
		return fmt.Errorf("unknown edges %d: use wrap, wall or open", c.Edges)
	case c.Shift.X != 0 && c.Shift.Y != 0:
		return fmt.Errorf("the shift %v moves both pairs of sides: make one of its numbers 0", c.Shift)
	case c.MaxAge < 0 || c.MaxAge > AgeLimit:
		return fmt.Errorf("maximum age %d is out of range: use 1 to %d, or 0 for never", c.MaxAge, AgeLimit)
	}
	return nil
}

// Board is a rectangle of cells that evolves under a rule. Make one with [New].
type Board struct {
	layout
	config     Config
	stepper    stepper
	generation int64
	cells      []word
	luck       random // the stream of chance; zero in families that use no seed

	// The rest is working space, whose contents mean nothing between calls.
	next    []word
	current strip    // the column being stepped; here, it need not be allocated
	void    []word   // a column of dead cells: what lies beyond a wall
	tallies []tally  // a column of neighbour counts for each state plane, and one for their sum
	strays  []stray  // room for every word that holds hidden cells
	view    []uint64 // what Words returns
	bytes   []uint8  // rows of unpacked cells, for the families that need them
	sums    []uint32 // likewise rows of sums
	lenia   *leniaSpace
}

// New returns an empty board at generation 0.
func New(c Config) (*Board, error) {
	if err := c.check(); err != nil {
		return nil, err
	}
	c.Shift = c.usedShift()
	b := &Board{layout: newLayout(c), config: c, stepper: c.Rule.compile()}
	b.allocate()
	b.Clear()
	return b, nil
}

// allocate fits the board's memory to its layout, reusing what it can.
func (b *Board) allocate() {
	b.cells = zeroed(b.cells, b.planes()*b.size)
	b.next = zeroed(b.next, len(b.cells))
	b.void = zeroed(b.void, b.stride)
	b.current.sums = zeroed(b.current.sums, b.stride)
	b.tallies = zeroed(b.tallies, (b.statePlanes+1)*b.height)
	b.strays = zeroed(b.strays, b.marginWords())
	b.view = zeroed(b.view, (b.config.Width+63)/64*b.config.Height)
	if b.unpacks {
		b.bytes = zeroed(b.bytes, byteRows*b.byteRowLength())
		b.sums = zeroed(b.sums, b.width)
	}
}

func zeroed[T any](s []T, length int) []T {
	if cap(s) < length {
		return make([]T, length)
	}
	clear(s[:length])
	return s[:length]
}

// Config returns the board's configuration.
func (b *Board) Config() Config { return b.config }

// Width returns the number of columns.
func (b *Board) Width() int { return b.config.Width }

// Height returns the number of rows.
func (b *Board) Height() int { return b.config.Height }

// Rule returns the board's rule.
func (b *Board) Rule() Rule { return b.config.Rule }

// Generation returns the number of steps taken since the board was last filled.
func (b *Board) Generation() int64 { return b.generation }

// SetGeneration renumbers the present generation. It has no effect on the cells
// or their future.
func (b *Board) SetGeneration(n int64) { b.generation = n }

// Step advances one generation. It does not allocate, except that a board
// may take working space at its first step under Larger than Life or Lenia.
func (b *Board) Step() {
	if b.joined {
		joinSeams(b, b.cells[:b.statePlanes*b.size], b.reach)
	}
	b.stepper.step(b)
	if b.config.MaxAge > 0 {
		for layer := range b.layers {
			b.growOlder(b.cells, b.next, layer, b.config.MaxAge)
		}
	}
	if b.kind == DyingStates {
		b.decay(b.cells, b.next)
	}
	b.cells, b.next = b.next, b.cells
	if b.margin > 0 {
		tidyMargin(b)
	}
	b.generation++
}

// tidyMargin removes from the margin all that should not outlast a step.
func tidyMargin(b *Board) {
	if b.joined {
		partSeams(b)
	}
	if b.config.Edges.leaks() {
		dropStrays(b)
	}
}

// Advance takes n steps.
func (b *Board) Advance(n int64) {
	for range n {
		b.Step()
	}
}

// Clear kills every cell and returns to generation 0, and to the start of a
// Genetic rule's luck.
func (b *Board) Clear() {
	clear(b.cells)
	b.generation, b.luck = 0, 0
	if b.usesSeed {
		b.luck = newRandom(^b.config.Seed) // unrelated to a soup of the same seed
	}
}

// Clone returns an independent copy, which has the same future.
func (b *Board) Clone() *Board {
	clone := new(Board)
	clone.CopyFrom(b)
	return clone
}

// CopyFrom makes b a copy of src, configuration and generation included. It
// allocates only if src needs more memory than b has.
func (b *Board) CopyFrom(src *Board) {
	reshape := b.layout != src.layout
	b.layout, b.config, b.stepper = src.layout, src.config, src.stepper
	b.generation, b.luck = src.generation, src.luck
	if reshape {
		b.allocate()
	}
	copy(b.cells, src.cells)
}

// Equal reports whether two boards agree in all that decides their future: size,
// rule, edges, maximum age, cells, ages, cells hidden beyond open edges, and a
// Genetic rule's luck. Their generation numbers may differ.
func (b *Board) Equal(other *Board) bool {
	if !b.sameState(other) { // which is the quicker to tell
		return false
	}
	mine, theirs := b.config, other.config
	mine.Seed, theirs.Seed = 0, 0 // where the seed matters, it is part of the luck
	return mine == theirs
}

func (b *Board) sameState(other *Board) bool {
	return b.luck == other.luck && slices.Equal(b.cells, other.cells)
}
