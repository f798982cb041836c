package camera

import (
	"cmp"
	"image"
	"slices"
)

// samples is how many moments of each leg are looked at.
const samples = 4

// sample is one moment of a leg.
type sample struct {
	activity
	gone    int             // generations since the leg began
	box     image.Rectangle // around the subject
	subject amount          // in the box
	front   image.Rectangle // where a puffer's engine is, else empty
	engine  int32           // the busy cells in the front
}

// forecast is what happens during one leg.
type forecast struct {
	*setup
	start   int64
	samples [samples]sample

	finder subjectFinder
	trail  trail
	soup   bool        // the subject is all over the world
	flies  bool        // the subject is a ship
	flight image.Point // and goes this far in a leg

	patches []spot // working space
	spots   []spot // the liveliest places, best first
	// A window has enough to see with this much of each kind, as a share of 1.
	perBusyCell, perWeight float32
}

// spot is the centre of a window, and how much that holds.
type spot struct {
	centre image.Point
	amount
}

// heat puts any action before any ash.
func (a amount) heat() int32 { return 16*a.busy + a.weight }

// complete works out the rest, once the samples' tables are full.
func (f *forecast) complete() {
	for i := range f.samples {
		s := &f.samples[i]
		s.box = f.finder.find(&s.activity)
		f.trail = f.trail.with(f.setup, f.start+int64(s.gone), s.box)
	}
	f.flight, f.flies = f.trail.flight(f.leg)
	room, side := f.inWorld(f.trail.room()), f.trail.advance()
	f.soup = 20*room.Dx() >= 19*f.x.length && 20*room.Dy() >= 19*f.y.length
	for i := range f.samples {
		s := &f.samples[i]
		s.front, s.engine = image.Rectangle{}, 0
		if side != (image.Point{}) && !f.flies && !s.box.Empty() {
			const fewestBusy = 10 // fewer are a glider that has yet to get clear
			if strip := f.inWorld(front(s.box, side)); s.in(strip).busy >= fewestBusy {
				s.front, s.engine = strip, s.in(strip).busy
			}
		}
		if !f.flies { // an oscillator is framed for all of its phases at once
			s.box = room
		}
		s.subject = s.in(s.box)
	}
	f.findSpots()

	// Where no window is lively, a lone glider or the thickest ash is all that can be asked for.
	var best amount
	if len(f.spots) > 0 {
		best = f.spots[0].amount
	}
	const fewestBusy, margin = 4, 1.4
	window := f.windowSize(f.zooms[0])
	f.perBusyCell = 1 / max(min(margin*float32(Lively(window.X*window.Y)), float32(best.busy)), fewestBusy)
	f.perWeight = 1 / max(float32(best.weight)/3, 1)
}

// Lively returns how many busy cells make a board or a window of so many cells worth watching.
func Lively(cells int) int {
	// One glider keeps about 6 cells busy, which only on a tiny board is a show.
	const cellsPerBusyCell, fewest, most = 48, 8, 64
	return min(max(cells/cellsPerBusyCell, fewest), most)
}

// findSpots looks over the world at the usual zoom, in a bounded number of steps.
func (f *forecast) findSpots() {
	const mostSteps, mostSpots = 32, 5
	zoom, s := f.zooms[0], &f.samples[samples/2]
	size := f.windowSize(zoom)
	measure := func(centre, size image.Point) spot {
		corner := centre.Sub(size.Div(2))
		corner = image.Pt(f.x.place(corner.X, size.X), f.y.place(corner.Y, size.Y))
		return spot{corner.Add(size.Div(2)), s.in(image.Rectangle{corner, corner.Add(size)})}
	}
	hotter := func(a, b spot) int { return cmp.Compare(b.heat(), a.heat()) }

	step := image.Pt(max((size.X+1)/2, f.x.length/mostSteps), max((size.Y+1)/2, f.y.length/mostSteps))
	patch := image.Pt(max(size.X, step.X), max(size.Y, step.Y))
	all := f.patches[:0]
	for y := step.Y / 2; y < f.y.length+step.Y/2; y += step.Y {
		for x := step.X / 2; x < f.x.length+step.X/2; x += step.X {
			if here := measure(image.Pt(x, y), patch); here.weight > 0 {
				all = append(all, here)
			}
		}
	}
	f.patches, f.spots = all, f.spots[:0]
	for len(all) > 0 && len(f.spots) < mostSpots {
		best := slices.MinFunc(all, hotter)
		all = slices.DeleteFunc(all, func(other spot) bool {
			way := f.way(best.centre, other.centre)
			return abs(way.X) < patch.X && abs(way.Y) < patch.Y
		})
		// Close in on the heart of the patch, by halving it until it is half of a window.
		for part := patch; part.X > max(size.X/2, 1) || part.Y > max(size.Y/2, 1); {
			whole, centre := part, best.centre
			part = image.Pt(max(part.X/2, size.X/2, 1), max(part.Y/2, size.Y/2, 1))
			spare := whole.Sub(part).Div(2)
			best = measure(centre, part)
			for i := range 9 {
				if here := measure(centre.Add(image.Pt((i%3-1)*spare.X, (i/3-1)*spare.Y)), part); hotter(here, best) < 0 {
					best = here
				}
			}
		}
		f.spots = append(f.spots, measure(best.centre, size))
	}
	slices.SortStableFunc(f.spots, hotter)
}
