package staging

import (
	"image"

	"lifepanel/engine"
	"lifepanel/patterns"
)

// Room around a pattern in a world of its own, in cells on each side.
const (
	// restingMargin keeps the sides of a wrapped world from touching.
	restingMargin = 2
	// travelMargin lets a ship, or what a gun fires, be seen on its way.
	travelMargin = 24
	// growthMargin is for a pattern that is still spreading when its survey ends.
	growthMargin = 64
	// gunSwell is how far the fixed parts of a gun may lie from where its cells began.
	gunSwell = 8
)

func (s *survey) isShip() bool { return s.period > 0 && s.shift != image.Point{} && !s.now.Empty() }

// repeatsFromStart reports whether the pattern is a still life, an oscillator or a ship.
func (s *survey) repeatsFromStart() bool { return s.period > 0 && s.since == 0 }

// contained reports whether the cells keep within their reach, as far as is known.
func (s *survey) contained() bool {
	return !s.unseen && !s.isShip() && (s.period > 0 || 2*s.grewAt < s.plane.Generation())
}

// resting returns the bounds of all that has come to rest.
func (s *survey) resting() image.Rectangle { return restingBounds(s.plane).Sub(s.origin) }

// sendsOnlyShips reports whether a pattern that spreads stays where it is, and
// sends out no more than streams of ships, as a gun does.
func (s *survey) sendsOnlyShips(p *patterns.Pattern, resting image.Rectangle) bool {
	const cellsPerGeneration = 2 // a gun for the heavyweight ship makes less than one
	grown := int64(s.plane.Population() - 2*p.Cells.Population())
	return resting.In(s.start.Inset(-gunSwell)) && grown < cellsPerGeneration*s.plane.Generation()
}

// edgesFor returns the owner's board with edges between which the pattern does
// what it does on the plane, if there are any. The owner's come first.
func (s *survey) edgesFor(p *patterns.Pattern, w world, o Options) (world, bool) {
	choices := []engine.Edges{w.edges, engine.Wall, engine.Open}
	switch {
	case o.KeepEdges || s.unseen:
		choices = choices[:1]
	case s.isShip():
		choices = []engine.Edges{engine.Wrap}
	case !s.contained() && s.sendsOnlyShips(p, s.resting()):
		w.edges = engine.Open
		return w, true
	case !s.contained():
		choices = []engine.Edges{engine.Open}
	}
	for _, w.edges = range choices {
		if s.runsTrue(p, w) {
			return w, true
		}
	}
	return w, false
}

// runsTrue reports whether a world shows what the plane did at the end of the survey.
func (s *survey) runsTrue(p *patterns.Pattern, w world) bool {
	board, err := w.place(p, engine.Config{Rule: s.plane.Rule()})
	if err != nil {
		return false
	}
	whole := image.Rectangle{Max: w.size}
	offset := liveBounds(board).Min.Sub(s.start.Min)
	if s.reach.Add(offset).In(whole.Inset(engine.Reach(board.Rule()))) { // no edge has been felt
		return true
	}
	if !s.isShip() && w.edges != engine.Open && !s.reach.Add(offset).In(whole) { // even if only a spark is cut off
		return false
	}
	if board.StepCost()*s.plane.Generation() > 2*surveyWork {
		return s.isShip() && fits(s.extent.Add(image.Pt(2, 2)), w.size) || w.edges == engine.Open
	}
	board.Advance(s.plane.Generation())
	if s.isShip() {
		return board.Population() == s.plane.Population() && w.edges == engine.Wrap
	}
	return board.Grid().Equal(s.plane.Grid().Crop(whole.Sub(offset).Add(s.origin)))
}

// room returns a world of its own for the pattern.
func (s *survey) room(p *patterns.Pattern) world {
	var box image.Rectangle
	edges := engine.Open
	switch {
	case s.unseen:
		box, edges = s.start.Inset(-travelMargin), engine.Wrap
	case s.isShip() && s.since == 0:
		swell := s.extent.Sub(s.start.Size())
		box, edges = s.start.Inset(-travelMargin-max(swell.X, swell.Y)/2), engine.Wrap
	case s.isShip(): // it has to be built first
		box, edges = s.reach.Inset(-travelMargin), engine.Wrap
	case s.period > 0:
		box, edges = s.reach.Inset(-restingMargin), engine.Wall
	case s.contained():
		box = s.reach.Inset(-travelMargin)
	default:
		switch resting := s.resting(); {
		case resting.Empty(): // all is on the move, as in a rake or an explosion
			box = s.reach.Intersect(s.start.Inset(-2 * growthMargin)).Inset(-travelMargin)
		case s.sendsOnlyShips(p, resting):
			box = s.start.Union(resting).Inset(-travelMargin)
		default:
			box = s.start.Union(resting).Inset(-growthMargin)
		}
	}
	box = box.Inset(-farReach(s.plane.Rule()))
	box.Min.X, box.Max.X = trim(box.Min.X, box.Max.X, s.start.Min.X, s.start.Max.X)
	box.Min.Y, box.Max.Y = trim(box.Min.Y, box.Max.Y, s.start.Min.Y, s.start.Max.Y)
	if edges == engine.Wall && !s.reach.In(box) {
		edges = engine.Open // whose hidden margin gives a little more
	}
	return world{box.Size(), edges, box}
}

// trim shortens a span to [MaxSide], evenly at both ends as far as the part to keep allows.
func trim(from, to, keepFrom, keepTo int) (int, int) {
	if excess := to - from - MaxSide; excess > 0 {
		from = max(min(from+excess/2, keepFrom), keepTo-MaxSide)
		to = from + MaxSide
	}
	return from, to
}
