package camera

import (
	"image"

	"lifepanel/internal/render/viewport"
)

// What a view is worth. A leg in which the window is just lively is worth 1.
const (
	richWorth    = 0.2 // the most that more action than that adds
	centredWorth = 0.2 // for having it in the middle
	ashWorth     = 0.3 // for having any cells at all
	frontWorth   = 1.2 // for having a puffer's engine
	subjectWorth = 0.5 // for having all of the subject's cells
)

// Merged cells hide how the rule works, so they are only for a subject that needs them.
const (
	soupCost     = 2   // a soup has no shape to show
	needlessCost = 1.2 // the subject would fit at the next zoom
)

// widest is the zoom that tables begin with.
const widest = viewport.Quarter

// zoomWorth adds to the worth of a view, by whether the subject's box is wholly within it.
// So the closest zoom that holds the subject wins, and if none does, zoom 1.
var zoomWorth = [...]struct{ whole, part float32 }{
	viewport.Quarter - widest: {-0.2, -0.7},
	viewport.Half - widest:    {0.35, -0.45},
	viewport.One - widest:     {0.6, 0},
	viewport.Two - widest:     {0.8, -0.2},
	viewport.Four - widest:    {1, -0.3},
}

// worth returns what a leg is worth to someone who watches it.
func (f *forecast) worth(from Shot, move image.Point) float32 {
	size, merged := f.windowSize(from.Zoom), from.Zoom.Cells()
	zoom := zoomWorth[from.Zoom-widest]
	if merged > 1 && f.soup {
		zoom.whole, zoom.part = -soupCost, -soupCost
	}
	var sum float32
	for i := range f.samples {
		s := &f.samples[i]
		// A sample spans three generations, and the window is that of the middle one.
		corner := from.Corner.Add(f.partOf(move, s.gone-1))
		corner = image.Pt(f.x.wrap(corner.X)&-merged, f.y.wrap(corner.Y)&-merged)
		window := image.Rectangle{corner, corner.Add(size)}
		seen := s.in(window)
		if 4*seen.weight >= s.subject.weight && s.subject.weight > 0 {
			shared, whole := f.overlap(window, f.swept(i, move))
			if whole {
				sum += zoom.whole + f.wholeWorth(s, merged)
				continue
			}
			share := float32(s.across(shared).weight) / float32(s.subject.weight)
			sum += subjectWorth * min(share*share, 1)
		}
		sum += zoom.part + f.partWorth(s, window, seen)
	}
	return sum / samples
}

// wholeWorth is that of any window that holds the subject's box, so that nothing is gained by moving.
func (f *forecast) wholeWorth(s *sample, merged int) float32 {
	worth := f.plainWorth(s.subject) + subjectWorth + richWorth + centredWorth
	if s.engine > 0 {
		worth += frontWorth
	}
	if merged > 1 && 2*s.box.Dx() <= merged*f.panel.X && 2*s.box.Dy() <= merged*f.panel.Y {
		worth -= needlessCost
	}
	return worth
}

// partWorth is that of any other window, given what is in it.
func (f *forecast) partWorth(s *sample, window image.Rectangle, seen amount) float32 {
	worth := f.plainWorth(seen)
	if seen.busy == 0 {
		return worth
	}
	border := window.Size().Div(5)
	heart := image.Rectangle{window.Min.Add(border), window.Max.Sub(border)}
	busy := float32(seen.busy) * f.perBusyCell
	worth += richWorth*max(1-1/busy, 0) + centredWorth*min(busy, 1)*float32(s.across(heart).busy)/float32(seen.busy)
	if s.engine > 0 {
		for _, part := range [...]image.Rectangle{window, f.inWorld(heart)} {
			shared, _ := f.overlap(part, s.front)
			worth += frontWorth / 2 * min(float32(s.across(shared).busy)/float32(s.engine), 1)
		}
	}
	return worth
}

// swept returns a sample's box, widened by as far as a ship drifts across the
// window in the quarter of the leg that the sample stands for.
func (f *forecast) swept(nth int, move image.Point) image.Rectangle {
	s := &f.samples[nth]
	if !f.flies {
		return s.box
	}
	drift := f.flight.Sub(move)
	at := func(gone int) image.Rectangle { return s.box.Add(f.partOf(drift, gone-(s.gone-1))) }
	box := s.box.Union(at(nth * f.leg / samples)).Union(at((nth + 1) * f.leg / samples))
	spare := image.Pt(min(abs(drift.X), 1), min(abs(drift.Y), 1)) // for the phases that were not seen
	return f.inWorld(image.Rectangle{box.Min.Sub(spare), box.Max.Add(spare)})
}

// partOf returns, to the nearest cell, as much of a leg's move as takes some generations.
func (s *setup) partOf(move image.Point, generations int) image.Point {
	const one = 1 << 16
	part := generations * one / s.leg
	return image.Pt((move.X*part+one/2)>>16, (move.Y*part+one/2)>>16)
}

// plainWorth is that of some cells, wherever in the window they are.
func (f *forecast) plainWorth(seen amount) float32 {
	return min(float32(seen.busy)*f.perBusyCell, 1) + ashWorth*min(float32(seen.weight)*f.perWeight, 1)
}

// overlap returns the part of a window that a box covers, and whether that is all of the box.
func (s *setup) overlap(window, box image.Rectangle) (shared image.Rectangle, whole bool) {
	var wholeX, wholeY bool
	shared.Min.X, shared.Max.X, wholeX = s.x.overlap(window.Min.X, window.Max.X, box.Min.X, box.Max.X)
	shared.Min.Y, shared.Max.Y, wholeY = s.y.overlap(window.Min.Y, window.Max.Y, box.Min.Y, box.Max.Y)
	return shared, wholeX && wholeY
}

// overlap is that of a window and a box along one axis. If they meet at both of
// the window's ends, by way of a seam, it is the whole window.
func (a axis) overlap(start, end, boxStart, boxEnd int) (from, to int, whole bool) {
	if end-start == a.length {
		return boxStart, boxEnd, true
	}
	if a.wraps {
		if boxStart < start {
			boxStart, boxEnd = boxStart+a.length, boxEnd+a.length
		}
		switch {
		case boxStart >= end:
			boxStart, boxEnd = boxStart-a.length, boxEnd-a.length
		case boxEnd-a.length > start:
			return start, end, false
		}
	}
	from = min(max(start, boxStart), end)
	return from, max(min(end, boxEnd), from), start <= boxStart && boxEnd <= end
}
