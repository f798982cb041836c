package camera

import (
	"image"
	"slices"
)

// band is a run of rows, or of columns, that are not empty.
type band struct {
	start, end int
	amount
}

// subjectFinder finds the box around what is worth framing: everything, apart
// from small ships that have left something much larger. So a gun is the
// subject, and its stream of gliders is not.
type subjectFinder struct{ bands []band }

// find returns an empty box for an empty world.
func (f *subjectFinder) find(a *activity) image.Rectangle {
	box := image.Rect(0, 0, a.x.length, a.y.length)
	row := func(y int) amount { return a.in(image.Rect(box.Min.X, y, box.Max.X, y+1)) }
	column := func(x int) amount { return a.in(image.Rect(x, box.Min.Y, x+1, box.Max.Y)) }
	if box.Min.Y, box.Max.Y = f.extent(a.y, a.row, a.perTile.Y, row); box.Empty() {
		return image.Rectangle{}
	}
	box.Min.X, box.Max.X = f.extent(a.x, a.column, a.perTile.X, column)
	return box
}

// extent returns the shortest stretch of an axis that holds the subject, given
// the tiles before each position and the amount in each line across it.
func (f *subjectFinder) extent(a axis, tiles []int32, perTile int, line func(int) amount) (start, end int) {
	// Where lines share a tile, the first has the amount of them all.
	bands := f.bands[:0]
	for i := range a.length {
		if tiles[i] == tiles[i+1] {
			continue
		}
		here := line(i)
		if here.weight == 0 {
			continue
		}
		if len(bands) == 0 || bands[len(bands)-1].end < i {
			bands = append(bands, band{start: i})
		}
		last := &bands[len(bands)-1]
		last.end, last.amount = min(i+perTile, a.length), last.plus(here)
	}
	if f.bands = bands; len(bands) == 0 {
		return 0, 0
	}
	if last := len(bands) - 1; a.wraps && last > 0 && bands[0].start == 0 && bands[last].end == a.length {
		bands[last].end, bands[last].amount = a.length+bands[0].end, bands[last].plus(bands[0].amount)
		bands = bands[1:]
	}
	bands = withoutStrays(a, bands)
	start, end = bands[0].start, bands[len(bands)-1].end
	for i := 1; a.wraps && i < len(bands); i++ {
		if from, to := bands[i].start, bands[i-1].end+a.length; to-from < end-start {
			start, end = from, to
		}
	}
	return start, end
}

// withoutStrays drops the bands that hold only a small ship or two, unless nothing else is going on.
func withoutStrays(a axis, bands []band) []band {
	// A glider weighs about 20, of which a quarter is busy cells. Still lifes have none.
	const heaviestStray, weightPerBusyCell, timesLighter = 60, 7, 2
	var heaviest int32
	for _, b := range bands {
		heaviest = max(heaviest, b.weight)
	}
	stray := func(b band) bool {
		leaving := !a.wraps && (b.start == 0 || b.end == a.length) && b.weight <= heaviestStray/2 // too little is left to tell
		return b.weight <= heaviestStray && timesLighter*b.weight < heaviest && (b.weight <= weightPerBusyCell*b.busy || leaving)
	}
	if !slices.ContainsFunc(bands, func(b band) bool { return b.busy > 0 && !stray(b) }) {
		return bands
	}
	return slices.DeleteFunc(bands, stray)
}

// sighting is the subject's box in one generation.
type sighting struct {
	generation int64
	box        image.Rectangle // it does not jump at a seam, so it may lie far outside the world
}

// trail is the latest sightings of the subject, oldest first.
type trail []sighting

// The sightings that tell a ship's speed, and those that tell the room which anything else takes.
const shipSightings, roomSightings = 2*samples + 1, 6 * samples

func (t trail) with(s *setup, generation int64, box image.Rectangle) trail {
	if box.Empty() {
		return t[:0]
	}
	if len(t) > 0 {
		last := t[len(t)-1].box
		box = box.Add(middle(last).Add(s.way(middle(last), middle(box))).Sub(middle(box)))
	}
	if len(t) == roomSightings {
		t = slices.Delete(t, 0, 1)
	}
	return append(t, sighting{generation, box})
}

// flight returns the cells that the subject covers in a leg, if it flies as a whole.
func (t trail) flight(leg int) (move image.Point, flies bool) {
	if len(t) < samples {
		return move, false
	}
	recent := t[max(len(t)-shipSightings, 0):]
	first, last := recent[0], recent[len(recent)-1]
	near, far := last.box.Min.Sub(first.box.Min), last.box.Max.Sub(first.box.Max)
	both, generations := near.Add(far), int(last.generation-first.generation)
	// The box of a ship changes a little with its phase. The slowest to be noticed goes 1 cell in 16 generations.
	flown := min(longer(near), longer(far), longer(both)/2)
	if flown < max(2, generations/16) || longer(far.Sub(near)) > max(2, flown/2) {
		return move, false
	}
	for i := 1; i < len(recent); i++ {
		step := middle(recent[i].box).Sub(middle(recent[i-1].box))
		if longer(step) > int(recent[i].generation-recent[i-1].generation)+2 { // faster than light, so another object
			return move, false
		}
	}
	perLeg := func(twice int) int {
		if abs(twice) <= 2 { // a change of phase
			return 0
		}
		return (twice*leg + generations*twice/abs(twice)) / (2 * generations)
	}
	return image.Pt(perLeg(both.X), perLeg(both.Y)), true
}

// advance returns the side on which the subject grows steadily, as a puffer does,
// as a step towards it. It is zero if there is none, or if the far side keeps up.
func (t trail) advance() (side image.Point) {
	const slowest = 5 // generations for a cell, which lets in c/4
	if len(t) < 2*samples {
		return side
	}
	recent := t[max(len(t)-4*samples, 0):]
	first, mid, last := recent[0], recent[len(recent)/2], recent[len(recent)-1]
	fastest := 0
	for _, towards := range [...]image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
		keepsPace := func(from, to sighting) bool {
			gain, generations := edge(to.box, towards)-edge(from.box, towards), int(to.generation-from.generation)
			return slowest*gain >= generations && gain <= generations
		}
		away := towards.Mul(-1)
		gain, behind := edge(last.box, towards)-edge(first.box, towards), edge(last.box, away)-edge(first.box, away)
		if gain > fastest && 2*behind < gain && keepsPace(first, mid) && keepsPace(mid, last) {
			side, fastest = towards, gain
		}
	}
	return side
}

// edge returns how far a box reaches towards a side.
func edge(box image.Rectangle, side image.Point) int {
	return max(box.Min.X*side.X, box.Max.X*side.X) + max(box.Min.Y*side.Y, box.Max.Y*side.Y)
}

// front returns the strip of a box along a side.
func front(box image.Rectangle, side image.Point) image.Rectangle {
	const depth = 10
	return box.Intersect(box.Add(image.Pt(side.X*max(box.Dx()-depth, 0), side.Y*max(box.Dy()-depth, 0))))
}

// room returns the box around all of the sightings.
func (t trail) room() (box image.Rectangle) {
	for _, s := range t {
		box = box.Union(s.box)
	}
	return box
}

func middle(box image.Rectangle) image.Point { return box.Min.Add(box.Size().Div(2)) }

// inWorld returns a box as it lies in the world: starting within it, and no larger.
func (s *setup) inWorld(box image.Rectangle) image.Rectangle {
	if !s.x.wraps {
		return box.Intersect(image.Rect(0, 0, s.x.length, s.y.length))
	}
	corner := image.Pt(s.x.wrap(box.Min.X), s.y.wrap(box.Min.Y))
	return image.Rectangle{corner, corner.Add(image.Pt(min(box.Dx(), s.x.length), min(box.Dy(), s.y.length)))}
}
