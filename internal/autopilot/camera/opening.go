package camera

import (
	"image"

	"lifepanel/engine"
)

// The work for an opening shot, as [engine.Board.StepCost] counts, is usually within openingWork. One leg is looked at
// in any case if that is within openingCost, which is enough for a rule table in the largest world.
const openingWork, openingCost = 1 << 25, 1 << 30

// Opening returns the best shot to start a run with. It looks ahead on a copy of
// the board for a bounded time, which is too long for a loop that must not wait.
func Opening(b *engine.Board, o Options) Shot {
	s := newSetup(b.Config(), o)
	steps := int(openingCost / b.StepCost())
	if !s.leavesChoice() || steps < shortestLeg {
		return Centered(b, o)
	}
	if b.Rule().Family().Smooth() {
		return smoothOpening(b, s)
	}
	// At a high speed legs are long, and in a large world short ones must do.
	affordable := int(openingWork / b.StepCost())
	if s.leg > affordable {
		s.leg, s.speed = shortestLeg, min(s.speed, shortestLeg/legSeconds)
	}
	legs := min(max(affordable/s.leg, 1), lookAhead)

	var p planner
	p.begin(s, b.Clone(), b.Generation())
	starts := p.openings(legs)
	p.board.CopyFrom(b)
	p.begin(s, p.board, b.Generation(), starts...)
	for p.search.legs < legs {
		p.work()
	}
	return p.search.favourite().back(legs).pose.shot
}

// What an opening is worth by itself. A pattern stands for a while before it runs.
const (
	standingWorth = 4 // for showing it whole
	// It is worth more for each doubling of the zoom. A pattern that keeps growing
	// will need another zoom in any case, so that may as well start close.
	closeWorth, growingCloseWorth = 0.6, 2.6
	centringWorth                 = 0.5   // for having it in the middle, unless it is about to need the room on one side
	tieBreak                      = 0.002 // of two that are as good the earlier wins
)

// openings looks some legs ahead, and returns a route for each shot that the run might open with.
func (p *planner) openings(legs int) (routes []*route) {
	s, f, generation, standing := &p.setup, &p.forecast, p.board.Generation(), p.standing()
	var sights []Shot
	room, early := standing, standing
	for leg := range legs {
		for p.phase != forecasting {
			p.work()
		}
		if f.complete(); leg == 0 {
			sights = f.sights()
		}
		if room = room.Union(f.trail.room()); leg < legs/2 {
			early = room
		}
		p.nextLeg()
	}
	perDoubling := float32(closeWorth)
	if !f.flies && 4*longer(room.Size()) > 5*longer(early.Size()) {
		perDoubling = growingCloseWorth
	}
	add := func(shot Shot, worth float32) {
		window := image.Rectangle{shot.Corner, shot.Corner.Add(s.windowSize(shot.Zoom))}
		if _, whole := s.overlap(window, standing); whole && !standing.Empty() && (shot.Zoom >= s.zooms[0] || !f.soup) {
			worth += standingWorth + perDoubling*float32(shot.Zoom)
		}
		routes = append(routes, &route{pose: s.opening(shot, generation), option: option{score: worth - tieBreak*float32(len(routes))}})
	}
	for _, zoom := range s.zooms {
		switch {
		case !f.flies && s.holds(room, zoom):
			add(s.framing(room, zoom), centringWorth)
			add(s.framing(standing, zoom), 0)
		case s.holds(standing, zoom):
			add(s.framing(standing, zoom), centringWorth)
		}
	}
	add(s.centered(), 0)
	for _, shot := range sights {
		add(shot, 0)
	}
	return routes
}

// standing returns the box around the subject as the board stands, before any work.
func (p *planner) standing() image.Rectangle {
	for i := range p.glimpse.planes {
		p.glimpse.read(p.board, i)
	}
	a := &p.forecast.samples[0].activity
	a.begin(&p.setup, &p.glimpse)
	a.fill(&p.glimpse, p.board.Height())
	return p.forecast.finder.find(a)
}

// opening returns the pose at the start of a run, which does not cut away at once.
func (s *setup) opening(shot Shot, generation int64) pose {
	const keptLegs = 2
	return pose{shot: shot, cutAt: generation + keptLegs*int64(s.leg) - s.cutGap}
}
