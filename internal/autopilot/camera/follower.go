package camera

import (
	"image"
	"math"

	"lifepanel/engine"
	"lifepanel/internal/render/viewport"
)

// follower films a family whose things move smoothly, such as Lenia's creatures. They
// are few and hold their course, so it needs no plan: it is tied to one by a spring.
type follower struct {
	setup  setup
	zoom   viewport.Zoom
	shown  int64 // the generation that it has come to
	axes   [2]spring
	finder bodyFinder
	// rolling is set while the subject is so large that a seam would nearly always cut it.
	// It is then followed even along an axis on which the window holds the whole torus.
	rolling bool
}

// spring moves the window along one axis. Places are in cells, and speeds in cells a generation.
type spring struct {
	middle, speed  float64 // of the window
	subject, drift float64 // where the subject was last seen, and its speed over the last while
}

const (
	// driftGenerations is so long that a creature which swims in circles leaves the window at rest.
	driftGenerations = 30
	// A subject that seems to move faster than fastestSubject has split, merged or been exchanged.
	fastestSubject = 1.5
	fastestWindow  = 2
	// The spring takes so many generations to answer: the more room around the subject, the more.
	stiffest, slackest = 3, 10
)

func newFollower(s setup, from Shot, generation int64) *follower {
	if from.Zoom != s.correct(from).Zoom {
		from = s.correct(from)
	}
	f := &follower{setup: s, zoom: from.Zoom, shown: generation}
	size := s.windowSize(f.zoom)
	x, y := float64(from.Corner.X)+float64(size.X)/2, float64(from.Corner.Y)+float64(size.Y)/2
	f.axes = [2]spring{{middle: x, subject: x}, {middle: y, subject: y}}
	return f
}

// follow moves on to the generation of b, and reports whether it had to cut.
func (f *follower) follow(b *engine.Board) (cut bool) {
	const mostSteps = 8 // at a higher speed, or after a jump in time, the window goes straight there
	steps := b.Generation() - f.shown
	if f.shown += steps; steps == 0 {
		return false
	}
	subject, found := f.finder.nearest(b, &f.setup, [2]float64{f.axes[0].subject, f.axes[1].subject})
	size := f.setup.windowSize(f.zoom)
	// Between the two measures it stays as it is, since a creature's size wavers by a block.
	extent, half := max(subject.size[0], subject.size[1]), float64(min(f.setup.x.length, f.setup.y.length)/2)
	f.rolling = extent > half || f.rolling && extent >= half-blockSide
	windows, axes := [2]float64{float64(size.X), float64(size.Y)}, [2]axis{f.setup.x, f.setup.y}
	for i, a := range axes {
		// No part of the smallest world is so far that gliding there would be dull.
		far := max(windows[i], 40)
		cut = cut || found && math.Abs(a.offset(f.axes[i].middle, subject.middle[i])) > far
	}
	for i, a := range axes {
		s := &f.axes[i]
		follows := found && (f.rolling || windows[i] < float64(a.length))
		switch {
		case follows && (cut || steps < 0 || steps > mostSteps):
			s.middle, s.subject = subject.middle[i], subject.middle[i]
		case follows && subject.size[i] < float64(a.length):
			s.pull(a, subject.middle[i], min(max((windows[i]-subject.size[i]+blockSide)/2, stiffest), slackest), steps)
		default: // there is nothing to follow, or a maze with no middle, so it comes to rest
			s.drift = 0
			s.pull(a, s.middle, slackest, min(steps, mostSteps))
		}
	}
	return cut
}

// pull lets a critically damped spring draw the window for some generations.
func (s *spring) pull(a axis, subject, slack float64, steps int64) {
	moved := a.offset(s.subject, subject) / float64(steps)
	for range steps {
		if math.Abs(moved) < fastestSubject {
			s.drift += (moved - s.drift) / driftGenerations
		}
		s.speed += a.offset(s.middle+s.speed, subject)/(slack*slack) + 2*(s.drift-s.speed)/slack
		s.speed = min(max(s.speed, -fastestWindow), fastestWindow)
		s.middle += s.speed
	}
	if s.subject = subject; a.wraps {
		s.middle = a.offset(0, s.middle)
	}
}

// offset is [axis.way] between places that need not be whole cells.
func (a axis) offset(from, to float64) float64 {
	if !a.wraps {
		return to - from
	}
	return math.Remainder(to-from, float64(a.length))
}

func (f *follower) shot() Shot {
	size, square := f.zoom.Window(f.setup.panel), f.zoom.Cells()*viewport.Fractions
	place := func(a axis, middle float64, window int) (corner, fraction int) {
		at := int(math.Round((middle - float64(window)/2) * viewport.Fractions))
		fraction = at & (square - 1)
		switch corner = (at - fraction) / viewport.Fractions; {
		case a.wraps && window <= a.length:
			return a.wrap(corner), fraction
		case corner < 0 || corner+window >= a.length:
			return a.place(corner, window), 0
		}
		return corner, fraction
	}
	shot := Shot{Zoom: f.zoom}
	shot.Corner.X, shot.Fraction.X = place(f.setup.x, f.axes[0].middle, size.X)
	shot.Corner.Y, shot.Fraction.Y = place(f.setup.y, f.axes[1].middle, size.Y)
	return shot
}

// smoothOpening returns a shot of the creature nearest the middle, at the closest zoom up to 1 that will hold it once it has grown.
func smoothOpening(b *engine.Board, s setup) Shot {
	const growing = 40 // generations
	var finder bodyFinder
	first, found := finder.nearest(b, &s, [2]float64{float64(s.x.length) / 2, float64(s.y.length) / 2})
	if !found {
		return s.centered()
	}
	zoom := s.zooms[0]
	if len(s.zooms) > 1 {
		later := b.Clone()
		later.Advance(min(growing, openingCost/16/b.StepCost()))
		grown, _ := finder.nearest(later, &s, first.middle)
		// A body is measured in whole blocks, and a closer look is worth the loss of its fringe.
		body := image.Rect(0, 0, int(grown.size[0])-2*blockSide, int(grown.size[1])-2*blockSide)
		for _, wider := range s.zooms {
			if wider < zoom && !body.Empty() && !s.holds(body, zoom) {
				zoom = wider
			}
		}
	}
	return s.around(image.Pt(int(first.middle[0]), int(first.middle[1])), zoom)
}
