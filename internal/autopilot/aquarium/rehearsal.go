package aquarium

import (
	"image"
	"math"

	"lifepanel/engine"
	"lifepanel/internal/autopilot"
)

// arrival is where an egg is laid, and how it is turned.
type arrival struct {
	place image.Point
	angle float64
}

// rehearsal hatches an egg on a copy of a board, a step at a time. The engine
// is exact, so what it sees is what the board itself will do.
type rehearsal struct {
	arrival
	species        engine.Species
	board          engine.Board
	motion         autopilot.Motion
	age, proof     int     // generations since the egg was laid, and how many it must live
	wanted         float64 // creatures, with the newcomer
	passed, failed bool
}

// begin lays the egg on a copy of b. Proof is a multiple of [autopilot.MotionSpan].
func (r *rehearsal) begin(b *engine.Board, species engine.Species, a arrival, proof int) {
	r.arrival, r.species, r.proof, r.age, r.passed, r.failed = a, species, proof, 0, false, false
	r.wanted = creatures(b, species) + 1
	r.board.CopyFrom(b)
	species.Egg.Lay(&r.board, a.place, a.angle)
	r.motion.Still(&r.board)
}

func (r *rehearsal) over() bool { return r.passed || r.failed }

func (r *rehearsal) step() {
	// Within growing generations an egg's mass swings widely. Later a creature's own swings by a tenth.
	const growing, wildSwing, grownSwing = 60, 0.8, 0.2
	if r.over() {
		return
	}
	r.board.Step()
	if r.age++; r.age%autopilot.MotionSpan != 0 {
		return
	}
	off := math.Abs(creatures(&r.board, r.species) - r.wanted)
	r.failed = r.motion.Still(&r.board) || off > wildSwing || r.age >= growing && off > grownSwing
	r.passed = !r.failed && r.age >= r.proof
}
