package autopilot

import "lifepanel/engine"

// symmetry is a way in which a soup repeats itself.
type symmetry uint8

const (
	mirrored      symmetry = iota // left to right
	halfTurn                      // about the centre
	mirroredTwice                 // left to right and top to bottom
	kaleidoscope                  // and about the diagonals, if the board is square
	symmetries
)

// source returns the cell that (x, y) copies. A cell that others copy is its own source.
func (s symmetry) source(x, y, width, height int) (int, int) {
	farX, farY := width-1-x, height-1-y
	switch s {
	case mirrored:
		return min(x, farX), y
	case halfTurn:
		if farY < y || farY == y && farX < x {
			return farX, farY
		}
		return x, y
	}
	x, y = min(x, farX), min(y, farY)
	if s == kaleidoscope && width == height {
		return min(x, y), max(x, y)
	}
	return x, y
}

// impose makes the board symmetric, if its rule treats the plane alike in all directions.
func (s symmetry) impose(b *engine.Board) {
	if family := b.Rule().Family(); family.Scrolls() || family.StateKind() == engine.ColonyStates {
		return // history scrolls one way, and a mirror would wipe out whole colonies
	} else if family.Smooth() {
		return // half of an egg does not hatch
	} else if family.StateKind() == engine.PlainStates && b.Rule().States() > 2 {
		return // states may stand for directions, or for parts of a circuit
	}
	for y := range b.Height() {
		for x := range b.Width() {
			if fromX, fromY := s.source(x, y, b.Width(), b.Height()); fromX != x || fromY != y {
				b.Set(x, y, b.At(fromX, fromY))
			}
		}
	}
}
