package camera

import (
	"image"
	"slices"
)

// path plays legs back as the generations come. Where it has none it stands still.
type path struct {
	setup setup
	shown int64 // the latest generation on show
	// leg is the latest to have begun, and before is the pose that it began from.
	leg    leg
	before pose
	ahead  []leg
	cut    bool // one has begun since the last shot was taken
}

// rest starts a path afresh.
func (p *path) rest(generation int64, from pose) {
	p.shown, p.before, p.ahead, p.cut = generation, from, p.ahead[:0], false
	p.leg = leg{start: generation, end: generation, from: from.shot, span: shortestLeg}
}

// interrupt drops the legs that have not begun, and ends the present one as soon
// as its course has been held for long enough. The generation on show gets a new number.
func (p *path) interrupt(generation int64) {
	by := generation - p.shown
	p.shown, p.ahead = generation, p.ahead[:0]
	p.before.renumber(by)
	p.leg.start += by
	p.leg.end = min(p.leg.end+by, max(generation, p.leg.start+shortestLeg))
}

// advance moves on to a generation.
func (p *path) advance(generation int64) {
	p.shown = max(p.shown, generation)
	for len(p.ahead) > 0 && p.ahead[0].start < p.shown {
		p.before, p.leg = p.before.after(&p.setup, &p.leg), p.ahead[0]
		p.cut = p.cut || p.leg.cut
		p.ahead = slices.Delete(p.ahead, 0, 1)
	}
}

func (p *path) shot() Shot { return p.leg.shot(&p.setup, p.shown) }

// last returns the last leg that is known, and the pose at its end.
func (p *path) last() (*leg, pose) {
	last, pose := &p.leg, p.before.after(&p.setup, &p.leg)
	for i := range p.ahead {
		last = &p.ahead[i]
		pose = pose.after(&p.setup, last)
	}
	return last, pose
}

// next returns the first generation, from the given one on, at which a further leg may start, and from what pose.
func (p *path) next(earliest int64) (int64, pose) {
	last, pose := p.last()
	if earliest <= last.end {
		return last.end, pose
	}
	// Standing still in between is a course too, and must be held like any other.
	if pose.move = (image.Point{}); last.moves() || last.end-last.start < shortestLeg {
		earliest = max(earliest, last.end+shortestLeg)
	}
	return earliest, pose
}

// add takes the next leg of a plan, and reports whether that came in time. It did
// if all that it would have shown by now is what has been shown.
func (p *path) add(l leg) bool {
	if l.start < p.shown && (l.cut || l.move.Mul(int(min(p.shown, l.end)-l.start)).Div(l.span) != image.Point{}) {
		return false
	}
	p.ahead = append(p.ahead, l)
	p.advance(p.shown)
	return true
}
