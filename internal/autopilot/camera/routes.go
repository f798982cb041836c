package camera

import (
	"cmp"
	"image"
	"slices"

	"lifepanel/internal/render/viewport"
)

// What the camera's own doings cost, in the units of [forecast.worth].
const (
	movingCost  = 0.09 // a leg that moves at all
	speedCost   = 0.06 // more for one that moves at roamingLEDs a second
	turningCost = 0.04 // any change of course
	returnCost  = 0.3  // going back the way it came, within returnLegs
	cutCost     = 0.9
	zoomingCost = 0.5 // more for each doubling or halving of the zoom in a cut
	// lockedCost is for keeping pace with a ship, which then seems to stand still.
	// It falls to nothing for a ship that drifts across the panel by driftLEDs in a leg.
	lockedCost = 0.45

	returnLegs, driftLEDs = 3, 3
)

const (
	// keptRoutes is how many routes are followed up, of those with a cut and of those without.
	keptRoutes = 80
	// hopeless is how far a route may fall behind the best of its kind.
	hopeless = 3
	// lastingLegs is for how much longer a route's last leg is expected to keep its worth.
	lastingLegs = 3
)

// route is a possible path, as a list from its last leg back to the first that is undecided.
type route struct {
	before *route
	leg    leg
	pose   pose // at its end
	option
}

// option is a leg that may be added to a route.
type option struct {
	score  float32 // of the route with this leg
	gain   float32 // of this leg, apart from the cost of changing to it
	hasCut bool    // in this leg or a recent one
}

// place stands for routes that end so alike that only the best of them is kept.
type place uint32

// search weighs the routes through one leg after another, and keeps the most promising.
type search struct {
	*forecast
	routes []*route // best first; they all end where the forecast begins
	legs   int      // undecided in each

	extended int // routes that have been tried on the forecast
	offers   []offer
	byPlace  map[place]int // indexes offers
	best     [2]float32    // of the offers without a cut and with one
	moves    []image.Point
}

// offer is a leg that is being weighed. Most never become a route.
type offer struct {
	before *route
	from   Shot
	move   image.Point
	cut    bool
	option
}

// reset forgets all routes but those that start from the given ones.
func (s *search) reset(starts ...*route) {
	s.routes, s.legs = append(s.routes[:0], starts...), 0
}

// begin starts on a new forecast.
func (s *search) begin() {
	s.extended, s.offers = 0, s.offers[:0]
	s.best = [2]float32{s.routes[0].score - 1e6, s.routes[0].score - 1e6}
	if s.byPlace == nil {
		s.byPlace = make(map[place]int)
	}
	clear(s.byPlace)
}

// extend tries some more routes on the forecast, and reports whether the leg is done.
func (s *search) extend(routes int) bool {
	if s.extended == len(s.routes) {
		s.offerCuts()
		s.keepBest()
		return true
	}
	for end := min(s.extended+routes, len(s.routes)); s.extended < end; s.extended++ {
		r := s.routes[s.extended]
		s.offerMoves(r, r.pose.shot, false)
	}
	return false
}

// offerCuts offers a cut to each place of interest, after the best route that may have one.
func (s *search) offerCuts() {
	i := slices.IndexFunc(s.routes, func(r *route) bool { return s.start-r.pose.cutAt >= s.cutGap })
	if i < 0 {
		return
	}
	r := s.routes[i]
	for _, shot := range s.sights() {
		way, size := s.way(r.pose.shot.Corner, shot.Corner), s.windowSize(shot.Zoom)
		// A cut to nearly the same picture looks like a fault.
		distant := abs(way.X) > size.X/2 || abs(way.Y) > size.Y/2
		if shot.Zoom != r.pose.shot.Zoom || distant && longer(way) > 2 {
			s.offerMoves(r, shot, true)
		}
	}
}

// sights returns the shots that a leg might best start with, if it could start anywhere.
func (f *forecast) sights() (shots []Shot) {
	first := &f.samples[0]
	for i, zoom := range f.zooms {
		if !first.box.Empty() {
			box := first.box.Sub(f.flight.Mul(first.gone).Div(f.leg))
			shot := f.framing(box, zoom)
			shots = append(shots, shot)
			if f.flies { // with the whole window ahead of it
				spare := f.windowSize(zoom).Sub(box.Size()).Div(2).Sub(image.Pt(1, 1))
				lead := max(spare.X, spare.Y)
				if f.flight.X != 0 {
					lead = min(lead, spare.X)
				}
				if f.flight.Y != 0 {
					lead = min(lead, spare.Y)
				}
				ahead := image.Pt(cmp.Compare(f.flight.X, 0), cmp.Compare(f.flight.Y, 0)).Mul(max(lead, 0))
				shots = append(shots, f.place(shot.Corner.Add(ahead), zoom))
			}
		}
		if !first.front.Empty() {
			shots = append(shots, f.framing(first.front, zoom))
		}
		for j, spot := range f.spots {
			if i == 0 || j == 0 {
				shots = append(shots, f.around(spot.centre, zoom))
			}
		}
	}
	return shots
}

// offerMoves offers the legs that follow a route and start with a shot.
func (s *search) offerMoves(r *route, from Shot, cut bool) {
	roaming := s.reach(from.Zoom, roamingLEDs)
	perCell := speedCost * float32(from.Zoom.Factor()*s.speed/float64(s.leg)/roamingLEDs)
	for _, move := range s.movesFrom(from, roaming) {
		o := offer{before: r, from: from, move: move, cut: cut}
		var change float32
		switch {
		case cut:
			change = cutCost + zoomingCost*float32(abs(int(from.Zoom-r.pose.shot.Zoom)))
		case r.pose.turnsBack(move, s.start, int64(s.leg)):
			continue
		case r.pose.turnsBack(move, s.start, returnLegs*int64(s.leg)):
			change = returnCost
		case move != r.pose.move:
			change = turningCost
		}
		o.gain = s.worth(from, move)
		if move != (image.Point{}) {
			o.gain -= movingCost + perCell*float32(longer(move)) + s.locking(move, from.Zoom)
		}
		o.score = r.score + o.gain - change
		o.hasCut = cut || s.start+int64(s.leg)-r.pose.cutAt < s.cutGap
		s.consider(&o)
	}
}

// movesFrom returns the moves that are worth trying from a shot. Standing still is the first.
func (s *search) movesFrom(from Shot, roaming int) []image.Point {
	s.moves = append(s.moves[:0], image.Point{})
	try := func(move image.Point, reach int) {
		move = s.allow(from, image.Pt(min(max(move.X, -reach), reach), min(max(move.Y, -reach), reach)))
		if !slices.Contains(s.moves, move) {
			s.moves = append(s.moves, move)
		}
	}
	if s.flies {
		// Somewhat slower or faster than the ship, on its own heading.
		chasing, pace := s.reach(from.Zoom, chasingLEDs), max(longer(s.flight), 1)
		for _, gain := range [...]int{0, -1, 1, -2, 2, -3, 3, -pace / 2, pace / 2, pace} {
			try(s.flight.Mul(max(pace+gain, 0)).Div(pace), chasing)
		}
	}
	if box := s.samples[samples-1].box; s.holds(box, from.Zoom) {
		try(s.way(from.Corner, s.framing(box, from.Zoom).Corner), roaming)
	}
	steps := [...]int{0, roaming / 2, -roaming / 2, roaming, -roaming}
	for _, y := range steps {
		for _, x := range steps {
			try(image.Pt(x, y), roaming)
		}
	}
	// A small window loses its object by moving a few cells too far.
	if size, fine := s.windowSize(from.Zoom), roaming/4; min(size.X, size.Y) < 4*fine {
		for i := range 9 {
			try(image.Pt(i%3-1, i/3-1).Mul(fine), roaming)
		}
	}
	return s.moves
}

// locking returns the cost of a move for making a ship seem to stand still or to slide sideways.
func (f *forecast) locking(move image.Point, zoom viewport.Zoom) float32 {
	if !f.flies {
		return 0
	}
	drift := f.flight.Sub(move)
	least := longer(drift)
	if f.flight.X != 0 {
		least = min(least, abs(drift.X))
	}
	if f.flight.Y != 0 {
		least = min(least, abs(drift.Y))
	}
	return lockedCost * max(1-float32(least)*float32(zoom.Factor())/driftLEDs, 0)
}

// consider keeps an offer if it is the best so far of those that end in its place.
func (s *search) consider(o *offer) {
	kind := o.kind()
	if o.score < s.best[kind]-hopeless {
		return
	}
	s.best[kind] = max(s.best[kind], o.score)
	// Places are a quarter of a window wide, so that the routes spread out. A ship needs every cell.
	size, end := s.windowSize(o.from.Zoom), o.from.Corner.Add(o.move)
	grain := 0
	for !s.flies && 8<<grain <= min(size.X, size.Y) {
		grain++
	}
	at := place(s.x.wrap(end.X)>>grain<<18 | s.y.wrap(end.Y)>>grain<<4 | int(o.from.Zoom-widest)<<1 | kind)
	if i, ok := s.byPlace[at]; !ok {
		s.byPlace[at], s.offers = len(s.offers), append(s.offers, *o)
	} else if o.score > s.offers[i].score {
		s.offers[i] = *o
	}
}

// kind is 1 for a route that is still paying off a cut, and 0 for the others.
// The kinds do not compete for a place, or few cuts would live to show their worth.
func (o *option) kind() int {
	if o.hasCut {
		return 1
	}
	return 0
}

// prospect is what a route may come to.
func (o *option) prospect() float32 { return o.score + lastingLegs*o.gain }

// keepBest makes routes of the best offers.
func (s *search) keepBest() {
	type rank struct {
		promise float32
		offer   int32
	}
	ranks := make([]rank, 0, len(s.offers))
	for i := range s.offers {
		if o := &s.offers[i]; o.score >= s.best[o.kind()]-hopeless {
			ranks = append(ranks, rank{o.score + o.gain, int32(i)})
		}
	}
	slices.SortFunc(ranks, func(a, b rank) int { return cmp.Or(cmp.Compare(b.promise, a.promise), int(a.offer-b.offer)) })
	s.routes = s.routes[:0]
	var kept [2]int
	top := max(s.best[0], s.best[1])
	for _, rank := range ranks {
		o := &s.offers[rank.offer]
		if kept[o.kind()]++; kept[o.kind()] > keptRoutes {
			continue
		}
		r := &route{before: o.before, option: o.option}
		r.leg = leg{start: s.start, end: s.start + int64(s.leg), from: o.from, cut: o.cut, move: o.move, span: s.leg}
		r.pose = o.before.pose.after(s.setup, &r.leg)
		r.score -= top // or a year's run would use up the digits
		s.routes = append(s.routes, r)
	}
	slices.SortStableFunc(s.routes, func(a, b *route) int { return cmp.Compare(b.score, a.score) })
	s.legs++
}

// back returns the route as it was so many legs before its end.
func (r *route) back(legs int) *route {
	for range legs {
		r = r.before
	}
	return r
}

// favourite returns the route with the best prospect.
func (s *search) favourite() *route {
	return slices.MaxFunc(s.routes, func(a, b *route) int { return cmp.Compare(a.prospect(), b.prospect()) })
}

// decide settles on the first undecided leg of the favourite, and drops the routes that go another way.
func (s *search) decide() leg {
	s.legs--
	first := s.favourite().back(s.legs)
	s.routes = slices.DeleteFunc(s.routes, func(r *route) bool { return r.back(s.legs) != first })
	first.before = nil
	return first.leg
}
