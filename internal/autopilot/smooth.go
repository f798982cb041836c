package autopilot

import "lifepanel/engine"

// Under a smooth rule a run does not repeat exactly. It ends by dying, or by coming so near to rest that it looks still.

const (
	// smoothHorizon is short, because each step is costly, and a creature that lives so long lives on.
	smoothHorizon = 3000
	// smoothEnough is the busy cells that make a generation lively. One creature is enough in any world, and only its outline is busy.
	smoothEnough = 12
	// MotionSpan is the number of generations between two looks of a [Motion].
	MotionSpan = 20
	// leastMotion is the share of a board's mass that must move between two looks. A creeping
	// maze moves less, and a creature that swims or spins several times as much.
	leastMotion = 0.08
)

// Motion tells whether a board whose states are levels is at rest. The zero value is ready for use.
type Motion struct{ before, now engine.Grid }

// Still compares a board with the one that it was last given, which should be [MotionSpan] generations earlier.
func (m *Motion) Still(b *engine.Board) bool {
	m.before, m.now = m.now, m.before
	b.ReadGrid(&m.now)
	var mass, moved int64
	for y := range b.Height() {
		for x, level := range m.now.Row(y) {
			old := m.before.At(x, y)
			mass, moved = mass+int64(level), moved+int64(max(level, old)-min(level, old))
		}
	}
	return float64(moved) <= leastMotion*float64(mass)
}

// smoothSeer stands in for an [engine.Seer].
type smoothSeer struct {
	board  *engine.Board
	origin int64
	motion Motion
}

// newSmoothSeer takes the board over.
func newSmoothSeer(b *engine.Board) *smoothSeer {
	s := &smoothSeer{board: b, origin: b.Generation()}
	s.motion.Still(b)
	return s
}

func (s *smoothSeer) look(generations int) (fate engine.Fate, known bool) {
	for b := s.board; generations > 0; generations-- {
		wasEmpty := b.Population() == 0
		b.Step()
		switch seen := b.Generation() - s.origin; {
		case wasEmpty && b.Population() == 0:
			return engine.Fate{Kind: engine.Extinct, Since: b.Generation() - 1, Period: 1}, true
		case seen%MotionSpan == 0 && s.motion.Still(b):
			return engine.Fate{Kind: engine.Still, Since: b.Generation() - MotionSpan, Period: 1}, true
		case seen == smoothHorizon:
			return fate, true
		}
	}
	return fate, false
}
