package camera

import (
	"sync"

	"lifepanel/engine"
)

const (
	// decidedLegs is how far the path is settled beyond the generation on show.
	decidedLegs = 2
	// With less than hurrySeconds of the path left, a leg is decided on whatever has been seen.
	hurrySeconds = 0.2
	// After a plan has come too late, the next starts recoveryLegs ahead.
	recoveryLegs = 2
	// A planner that is lostLegs behind the board on show gets a new copy.
	lostLegs = 4
)

// Camera films one board after another. One goroutine calls Film, Stop and Shot,
// which never wait for planning. Another, or the same, calls Work to do that.
type Camera struct {
	wake func()

	mu      sync.Mutex
	filming bool
	path    path
	order   *order // until the planner takes it
	began   int64  // the generation of the last order
	reached int64  // the generation of the planner's board
	outrun  bool   // a leg has come too late, and the planner has not got ahead since
	asleep  bool   // Work has found nothing to do

	planner  *planner  // only Work touches it
	follower *follower // nil unless it takes the planner's place; Work never touches it
}

// order tells the planner to start again.
type order struct {
	board      *engine.Board // nil to stop
	generation int64         // at which the first leg starts
	from       pose
}

// New returns a camera that calls wake, which must not block, when there is something for Work to do again.
func New(wake func()) *Camera {
	c := &Camera{wake: wake, asleep: true}
	c.path.rest(0, atRest(Shot{}))
	return c
}

// Film starts to plan for b, of which it takes a copy. Call it whenever the
// board's future or the options change, with the shot that is on the panel. If
// that is the camera's own, it finishes its course first. A shot that the options
// or the world do not allow is corrected at once.
func (c *Camera) Film(b *engine.Board, o Options, from Shot) {
	s, now := newSetup(b.Config(), o), b.Generation()
	if b.Rule().Family().Smooth() {
		last := c.follower
		c.Stop()
		c.follower = newFollower(s, from, now)
		if last != nil && now > 0 && last.shot().Corner == from.Corner && last.zoom == c.follower.zoom {
			c.follower.axes = last.axes // so that it glides on through a change of rule
		}
		return
	}
	c.follower = nil
	var board *engine.Board
	if s.leavesChoice() {
		board = b.Clone()
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	p := &c.path
	newRun := now == 0
	shot := s.correct(from)
	goesOn := c.filming && !newRun && p.shot() == shot && s.x == p.setup.x && s.y == p.setup.y && s.panel == p.setup.panel
	if p.interrupt(now); !goesOn {
		_, last := p.last()
		pose := s.opening(shot, now)
		if !newRun {
			pose.cutAt = last.cutAt
		}
		p.rest(now, pose)
		p.cut = shot != from
	}
	p.setup, c.filming, c.outrun = s, true, false
	c.give(board)
}

// Stop ends planning until the next call of Film, and leaves the shot as it is.
func (c *Camera) Stop() {
	c.follower = nil
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.filming {
		c.filming, c.path.ahead, c.path.leg.end = false, nil, min(c.path.leg.end, c.path.shown)
		c.give(nil)
	}
}

// give orders a plan that goes on from the end of the path.
func (c *Camera) give(board *engine.Board) {
	generation, from := c.path.next(c.path.shown)
	c.order, c.began, c.reached = &order{board, generation, from}, c.path.shown, c.path.shown
	c.asleep = false
	c.wake()
}

// Shot returns the shot for the generation that b, the board being filmed, has
// come to, and whether there has been a cut since the last call. If the plan is
// late the shot stays as it was.
func (c *Camera) Shot(b *engine.Board) (shot Shot, crossFade bool) {
	if c.follower != nil {
		cut := c.follower.follow(b)
		return c.follower.shot(), cut
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	p := &c.path
	p.advance(b.Generation())
	switch {
	case !c.filming || !p.setup.leavesChoice():
	case p.shown-c.reached > lostLegs*int64(p.setup.leg) && b.Generation() == p.shown:
		c.give(b.Clone())
	case c.asleep && c.wantsLegs():
		c.asleep = false
		c.wake()
	}
	crossFade, p.cut = p.cut, false
	return p.shot(), crossFade
}

// left returns the generations for which the path is settled.
func (c *Camera) left() int64 {
	last, _ := c.path.last()
	return last.end - c.path.shown
}

func (c *Camera) wantsLegs() bool { return c.left() < decidedLegs*int64(c.path.setup.leg) }

// Due reports whether Work may have something to do.
func (c *Camera) Due() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return !c.asleep
}

// Work does one small piece of planning, and reports whether there was any to do.
func (c *Camera) Work() bool {
	if !c.exchange() {
		return false
	}
	c.planner.work()
	return true
}

// exchange takes the planner its orders and the path its legs, and reports whether more are wanted.
func (c *Camera) exchange() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if o := c.order; o != nil {
		if c.order = nil; o.board == nil {
			c.planner = nil // and its memory
		} else {
			if c.planner == nil {
				c.planner = new(planner)
			}
			c.planner.begin(c.path.setup, o.board, o.generation, &route{pose: o.from})
		}
	}
	if c.planner == nil {
		c.asleep = true
		return false
	}
	for c.planner.betweenLegs() && c.mayDecide() {
		if next := c.planner.search.decide(); !c.path.add(next) {
			c.recover(next)
		}
	}
	c.reached, c.asleep = c.planner.board.Generation(), !c.wantsLegs()
	c.outrun = c.outrun && !c.asleep
	return !c.asleep
}

func (c *Camera) mayDecide() bool {
	legs := c.planner.search.legs
	hurry := c.path.shown > c.began && float64(c.left()) <= hurrySeconds*c.path.setup.speed
	return legs >= lookAhead || legs > 0 && hurry
}

// recover starts again further on, after a leg has come too late.
func (c *Camera) recover(late leg) {
	p, b := &c.path, c.planner.board
	// For a planner that cannot get ahead, a stale cut is the only way to the action.
	if start, _ := p.next(p.shown); late.cut && c.outrun {
		p.add(leg{start: start, end: start + shortestLeg, from: late.from, cut: true, span: shortestLeg})
	}
	c.outrun = true
	generation, from := p.next(max(p.shown+recoveryLegs*int64(p.setup.leg), b.Generation()))
	c.planner.begin(p.setup, b, generation, &route{pose: from})
}
