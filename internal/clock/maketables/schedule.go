package main

import (
	"math/rand/v2"

	"lifepanel/internal/clock/timeline"
)

const (
	// Lanes can cross this many cells outside the window, so gliders are followed from there.
	approach = 48
	// origin is the timeline's generation in which a change begins. Earlier ones hold the approach.
	origin = 4 * (approach + 2)
	// movesTried is how many ways to do a task are compared.
	movesTried = 12
)

// scheduler overlaps tasks in time.
type scheduler struct {
	*workshop
	history *timeline.Timeline
	booked  []booking
	end     int // of the last booking
	last    int // the last generation that is kept up to date
	// suspect is the generation of a move, counted from contact, that last clashed. It is tested first.
	suspect int
}

// booking is a move that makes contact in a generation of the timeline.
type booking struct {
	*move
	contact int
}

func (b booking) end() int { return b.contact + len(b.fire.Frames) }

// newScheduler returns a scheduler for changes of a face that take at most so many generations.
func newScheduler(w *workshop, standing siteSet, longest int) *scheduler {
	s := &scheduler{workshop: w, history: timeline.New(w.area.Inset(-approach), origin+longest), last: origin + longest}
	for site := range standing.all() {
		s.toggleBlock(site, 0)
	}
	return s
}

// toggleBlock adds or removes a block from a generation on.
func (s *scheduler) toggleBlock(site, from int) {
	for generation := from; generation <= s.last; generation++ {
		s.history.Toggle(generation, s.block(site))
	}
}

// schedule books each task in turn, as early as it can be done. It fails if that takes more than some generations.
func (s *scheduler) schedule(tasks []task, longest int, random *rand.Rand) (c timeline.Change, ok bool) {
	s.booked, s.end, s.last = s.booked[:0], origin, origin+longest
	defer func() {
		for _, b := range s.booked {
			s.toggle(b)
		}
	}()
	for _, t := range tasks {
		b, ok := s.earliest(t, random)
		if !ok {
			return c, false
		}
		s.toggle(b)
		s.booked, s.end = append(s.booked, b), max(s.end, b.end())
		for _, g := range b.gliders {
			c.Gliders = append(c.Gliders, g.Moved(s.corners[b.site], b.contact-origin))
		}
	}
	c.End = s.end - origin
	return c, true
}

// toggle adds a booking to the history, or takes it out again.
func (s *scheduler) toggle(b booking) {
	at := s.corners[b.site]
	for generation := -b.contact; generation < 0; generation++ {
		for _, g := range b.gliders {
			s.history.Toggle(b.contact+generation, g.Patch(generation).Moved(at))
		}
	}
	for generation, frame := range b.fire.Frames {
		s.history.Toggle(b.contact+generation, frame.Moved(at))
	}
	if b.builds() {
		s.toggleBlock(b.site, b.end())
	} else {
		s.toggleBlock(b.site, b.contact) // from then on it is part of the fire
	}
}

// earliest returns the way to do a task that ends first, if any ends in time.
func (s *scheduler) earliest(t task, random *rand.Rand) (best booking, found bool) {
	site, builds := t.moves[0].site, t.moves[0].builds()
	if !builds {
		s.toggleBlock(site, 0)
		defer s.toggleBlock(site, 0)
	}
	free := s.end // from this generation on, nothing else comes near the site
	for free > origin && s.history.Fits(free-1, s.block(site)) {
		free--
	}
	tried, latest := 0, s.last
	for _, m := range t.moves {
		if tried == movesTried || origin+m.length() > latest {
			break
		}
		if !m.needs.and(t.standing).empty() || found && random.IntN(4) == 0 {
			continue
		}
		tried++
		for b := (booking{m, max(origin+m.lead, free-len(m.fire.Frames))}); b.end() <= latest; b.contact++ {
			if s.fits(b) {
				best, found, latest = b, true, b.end()-1
			}
		}
	}
	return best, found
}

func (s *scheduler) fits(b booking) bool {
	if s.suspect >= -b.contact && s.suspect < len(b.fire.Frames) && !s.fitsIn(b, s.suspect) {
		return false
	}
	for generation := len(b.fire.Frames) - 1; generation >= -b.contact; generation-- {
		if !s.fitsIn(b, generation) {
			s.suspect = generation
			return false
		}
	}
	return true
}

// fitsIn tests one generation of a booking, counted from its contact.
func (s *scheduler) fitsIn(b booking, generation int) bool {
	at := s.corners[b.site]
	if generation >= 0 {
		return s.history.Fits(b.contact+generation, b.fire.Frames[generation].Moved(at))
	}
	for _, g := range b.gliders {
		if !s.history.Fits(b.contact+generation, g.Patch(generation).Moved(at)) {
			return false
		}
	}
	return true
}
