package engine

import (
	"fmt"
	"image"
	"math/bits"
)

// Family is a kind of automaton. It says what the values of [State] mean.
type Family uint8

const (
	// LifeLike rules count live neighbours: all eight, the four orthogonal, the
	// four diagonal, or six as on a hexagonal grid.
	LifeLike Family = iota
	// Generations rules are LifeLike or NonTotalistic rules in which a cell takes
	// some generations to die, and meanwhile neither counts nor can be born.
	Generations
	// NonTotalistic rules depend on where the live neighbours are.
	NonTotalistic
	// OneDimensional rules make a new bottom row from the last one.
	OneDimensional
	// TwoLayer rules run on two stacked boards, where each cell has 17 neighbours.
	TwoLayer
	// Virus rules set two to four colonies, each with its own rule, on one board.
	Virus
	// Genetic rules breed a new bottom row from parents of three sexes, by chance.
	Genetic
	// LargerThanLife rules count the live cells within a range of up to 500. They may have dying states.
	LargerThanLife
	// RuleTable rules list the next state for the states around a cell: see [ParseTable].
	RuleTable
	// Lenia rules are Bert Chan's Life with smooth cells, whose values grow or shrink a little at each step.
	Lenia
)

// descriptor is all that shared code knows about a family. The rest (spelling,
// stepping and the editor's dials) is in the methods of the family's [Rule].
type descriptor struct {
	name string
	traits
	// parse reads a rule without spaces, or returns ErrUnknownRule if it is not in the family's notation.
	// It is nil for a family that has no notation.
	parse func(text string) (Rule, error)
	// sow fills an empty area with a soup. The chance is in the units of [random.choose].
	sow func(b *Board, area image.Rectangle, source random, chance uint64)
	// adopt chooses a state for a live cell that comes from another family. If nil, that is 1.
	adopt func(b *Board, x, y int) State
}

type traits struct {
	kind              StateKind
	scrolls, usesSeed bool
	unpacks           bool // its stepper works on rows of bytes
	marksStates       bool // see [Board.Marks]
	smooth            bool // see [Family.Smooth]
	cellCost          int  // see [Board.StepCost]; from the counts of ARMv6 instructions
}

// families is never written. A notation is offered to the last row first, because
// the first rows take anything with a slash in it.
var families = [...]descriptor{
	LifeLike:       {"life-like", traits{cellCost: 1}, parseCounts, sowLayers, nil},
	Generations:    {"generations", traits{kind: DyingStates, cellCost: 3}, parseCounts, sowLayers, nil},
	NonTotalistic:  {"non-totalistic", traits{cellCost: 5}, parseMap, sowLayers, nil},
	OneDimensional: {"one-dimensional", traits{scrolls: true, cellCost: 1}, parseLinear, sowLayers, nil},
	TwoLayer:       {"two-layer", traits{kind: LayerStates, cellCost: 9}, parseTwoLayer, sowLayers, stateByPlace},
	Virus:          {"virus", traits{kind: ColonyStates, cellCost: 13}, parseVirus, sowColonies, colonyAt},
	Genetic:        {"genetic", traits{scrolls: true, usesSeed: true, cellCost: 1}, parseGenetic, sowStates, stateByPlace},
	LargerThanLife: {"larger-than-life", traits{kind: DyingStates, unpacks: true, cellCost: 9}, parseLarger, sowLayers, nil},
	RuleTable:      {"rule-table", traits{unpacks: true, marksStates: true, cellCost: 32}, nil, sowStates, nil},
	Lenia:          {"lenia", traits{kind: LevelStates, unpacks: true, smooth: true, cellCost: 100}, parseLenia, sowEggs, fullLevel},
}

func (f Family) describe() *descriptor {
	if int(f) < len(families) {
		return &families[f]
	}
	return &descriptor{name: fmt.Sprintf("Family(%d)", uint8(f))}
}

// String returns the family's name in lower case, such as "life-like".
func (f Family) String() string { return f.describe().name }

// Scrolls reports whether only the bottom row lives, with its history above it.
func (f Family) Scrolls() bool { return f.describe().scrolls }

// UsesSeed reports whether stepping involves chance, which [Config.Seed] decides.
func (f Family) UsesSeed() bool { return f.describe().usesSeed }

// Smooth reports whether things move by fractions of a cell. Such a run hardly ever
// repeats exactly, so it is idle to look for its [Fate] unless it dies.
func (f Family) Smooth() bool { return f.describe().smooth }

// StateKind returns what the states above 1 stand for.
func (f Family) StateKind() StateKind { return f.describe().kind }

// StateKind says what a family's states above 1 stand for, and so how to colour them.
type StateKind uint8

const (
	// PlainStates are further kinds of live cell, if the rule has any.
	PlainStates StateKind = iota
	// DyingStates run from just dead to nearly gone.
	DyingStates
	// LayerStates have a bit for each layer in which the cell is alive.
	LayerStates
	// ColonyStates are colonies that compete for the board: see [Board.Leader].
	ColonyStates
	// LevelStates are values from nearly 0 to 1, which is [FullLevel].
	LevelStates
)

const (
	// FullLevel is the state of a cell whose value is 1, where states are [LevelStates].
	FullLevel State = 255
	// The two highest of its planes hold the cells that are solid, and not a faint fringe.
	firstSolidPlane, solidPlanes = 6, 2
)

// LiveStates returns how many of a rule's states are alive, and so worth drawing. They start at 1.
func LiveStates(r Rule) int {
	if r.Family().StateKind() == DyingStates {
		return 1
	}
	return r.States() - 1
}

// Reach returns how many columns or rows away a cell's neighbours can be.
func Reach(r Rule) int {
	if far, ok := r.(interface{ reach() int }); ok {
		return far.reach()
	}
	return 1
}

// encode returns the bits that stand for a state, one for each state plane.
func (k StateKind) encode(s State) uint {
	switch {
	case s > 1 && k == DyingStates: // a plane of live cells, then a count of the steps since death
		return uint(s-1) << 1
	case s > 1 && k == ColonyStates: // a plane for each colony
		return 1 << (s - 1)
	}
	return uint(s)
}

// decode is the reverse of encode.
func (k StateKind) decode(code uint) State {
	switch {
	case code > 1 && k == DyingStates:
		return State(code>>1 + 1)
	case k == ColonyStates:
		return State(bits.Len(code))
	}
	return State(code)
}
