package camera

import (
	"cmp"
	"image"
	"math"
)

// leg is a straight piece of the camera's path. It gives the shots after
// generation start, up to and including end.
type leg struct {
	start, end int64
	from       Shot
	cut        bool // from is not where the last leg ended
	// The corner covers move in span generations, though the leg may end sooner.
	move image.Point
	span int
}

// shot returns the shot at a generation. After its end the leg stands still.
func (l *leg) shot(s *setup, generation int64) Shot {
	gone := int(min(max(generation, l.start), l.end) - l.start)
	return s.place(l.from.Corner.Add(l.move.Mul(gone).Div(l.span)), l.from.Zoom)
}

func (l *leg) moves() bool { return l.move != image.Point{} }

// longAgo is a generation that no rule remembers.
const longAgo = math.MinInt64 / 4

// pose is the camera between two legs, with what the next one must know of the past.
type pose struct {
	shot    Shot
	move    image.Point // of the last leg
	heading [2]heading  // across and down
	cutAt   int64       // the start of the last leg that began with a cut
}

// heading is the way in which the camera last moved along an axis.
type heading struct {
	sign  int
	until int64
}

func atRest(shot Shot) pose {
	return pose{shot: shot, cutAt: longAgo}
}

// after returns the pose at the end of a leg.
func (p pose) after(s *setup, l *leg) pose {
	p.shot, p.move = l.shot(s, l.end), l.move
	if l.cut {
		p.cutAt, p.heading = l.start, [2]heading{}
	}
	for i, move := range [...]int{l.move.X, l.move.Y} {
		if move != 0 {
			p.heading[i] = heading{cmp.Compare(move, 0), l.end}
		}
	}
	return p
}

// turnsBack reports whether a move that starts at a generation reverses, on
// either axis, one that ended less than within generations before.
func (p *pose) turnsBack(move image.Point, start, within int64) bool {
	return p.heading[0].sign*move.X < 0 && start-p.heading[0].until < within ||
		p.heading[1].sign*move.Y < 0 && start-p.heading[1].until < within
}

// renumber adds to every generation that the pose remembers.
func (p *pose) renumber(by int64) {
	p.cutAt += by
	p.heading[0].until += by
	p.heading[1].until += by
}
