package main

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"lifepanel/internal/clock/face"
	"lifepanel/internal/clock/timeline"
)

// The limits of the search for reactions.
const (
	longestReaction = 60 // generations from first contact
	widestReaction  = 30 // cells
	shortestDelay   = 8  // generations by which a third glider follows the first contact
	longestDelay    = 64
	farthestLane    = 12 // diagonals by which it may miss that place
)

// reaction builds or deletes the block at the origin. Its gliders first touch something in generation 0.
type reaction struct {
	gliders []timeline.Glider
	fire    timeline.Fire
}

func (r *reaction) builds() bool { return !r.fire.Ash.Empty() }

// newReaction runs gliders, with a block or nothing in their way. It returns nil unless
// they delete the block, or leave one where there was none, which is then moved to the origin.
func newReaction(gliders []timeline.Glider, target timeline.Patch) *reaction {
	fire, ok := timeline.Burn(together(gliders, target, 0), longestReaction, widestReaction)
	if !ok || fire.Ash.Empty() == target.Empty() {
		return nil
	}
	by := fire.Ash.Bounds.Min.Mul(-1)
	r := &reaction{fire: timeline.Fire{Ash: fire.Ash.Moved(by), Bounds: fire.Bounds.Add(by)}}
	for _, frame := range fire.Frames {
		r.fire.Frames = append(r.fire.Frames, frame.Moved(by))
	}
	for _, g := range gliders {
		// Name it by the last generation up to 0 in which it has its first shape.
		steps := -g.Generation >> 2
		r.gliders = append(r.gliders, g.Moved(by.Add(g.Way.Mul(steps)), 4*steps))
	}
	return r
}

// together returns a generation of some gliders and a still life as if none touched another.
func together(gliders []timeline.Glider, still timeline.Patch, generation int) timeline.Patch {
	for _, g := range gliders {
		still = still.Join(g.Patch(generation))
	}
	return still
}

// contact returns the first generation of a span that does not lead to the next in free flight.
func contact(gliders []timeline.Glider, still timeline.Patch, from, to int) (generation int, found bool) {
	for generation := from; generation <= to; generation++ {
		now := together(gliders, still, generation)
		if len(now.Cells()) < len(still.Cells())+5*len(gliders) || !now.Step().Equal(together(gliders, still, generation+1)) {
			return generation, true
		}
	}
	return 0, false
}

// collisions returns each way for one more glider to hit some others or a still life, all of which
// pass the origin in generation 0. They are delayed so that contact comes in generation 0.
func collisions(others []timeline.Glider, still timeline.Patch, ways []image.Point, delays int) (found [][]timeline.Glider) {
	for _, way := range ways {
		for lane := -farthestLane; lane <= farthestLane; lane++ {
			for delay := -delays; delay <= delays; delay++ {
				gliders := append(slices.Clone(others), gliderOn(way, lane, delay))
				if first, ok := contact(gliders, still, -48, 48); ok && first > -48 {
					for i, g := range gliders {
						gliders[i] = g.Moved(image.Point{}, -first)
					}
					found = append(found, gliders)
				}
			}
		}
	}
	return found
}

// gliderOn returns the glider that passes the origin in a generation, some diagonals to one side.
func gliderOn(way image.Point, lane, generation int) timeline.Glider {
	return timeline.Glider{Way: way, At: image.Pt(way.X*(lane-lane/2), -way.Y*(lane/2)), Generation: generation}
}

// symmetries are the eight ways to turn and flip the plane that keep the block at the origin in place.
func symmetries() (all []func(image.Point) image.Point) {
	for n := range 8 {
		all = append(all, func(p image.Point) image.Point {
			if n&1 != 0 {
				p.X = 1 - p.X
			}
			if n&2 != 0 {
				p.Y = 1 - p.Y
			}
			if n&4 != 0 {
				p.X, p.Y = p.Y, p.X
			}
			return p
		})
	}
	return all
}

func turnPatch(p timeline.Patch, turn func(image.Point) image.Point) timeline.Patch {
	cells := p.Cells()
	for i, c := range cells {
		cells[i] = turn(c)
	}
	return timeline.PatchOf(cells)
}

func turnGliders(gliders []timeline.Glider, turn func(image.Point) image.Point) (turned []timeline.Glider) {
	for _, g := range gliders {
		want := turnPatch(g.Patch(0), turn)
		for phase := range 4 {
			g := timeline.Glider{Way: turn(g.Way).Sub(turn(image.Point{})), Generation: -phase}
			if got := g.Patch(0); got.SameShape(want) {
				turned = append(turned, g.Moved(want.Bounds.Min.Sub(got.Bounds.Min), 0))
			}
		}
	}
	return turned
}

// distinctPairs returns the collisions of two gliders, leaving out those that are another turned or flipped.
func distinctPairs() (pairs [][]timeline.Glider) {
	seen := map[string]bool{}
	key := func(p timeline.Patch) string { return fmt.Sprint(p.Moved(p.Bounds.Min.Mul(-1)).Cells()) }
	first := []timeline.Glider{{Way: image.Pt(1, 1)}}
	for _, pair := range collisions(first, timeline.Patch{}, []image.Point{{-1, 1}, {-1, -1}}, 24) {
		if p := together(pair, timeline.Patch{}, 0); !seen[key(p)] {
			for _, turn := range symmetries() {
				seen[key(turnPatch(p, turn))] = true
			}
			pairs = append(pairs, pair)
		}
	}
	return pairs
}

// findDeletions returns the ways to delete a block with one glider.
func findDeletions() (deletions []*reaction) {
	for _, one := range collisions(nil, timeline.Block, timeline.Ways[:], 0) {
		if r := newReaction(one, timeline.Block); r != nil {
			deletions = append(deletions, r)
		}
	}
	return deletions
}

// findBuilds returns the useful ways to build a block with two gliders or three.
func findBuilds() []*reaction {
	var builds []*reaction
	var none timeline.Patch
	for _, pair := range distinctPairs() {
		if r := newReaction(pair, none); r != nil {
			builds = append(builds, r)
		}
		bounds := together(pair, none, 0).Bounds
		centre := bounds.Min.Add(bounds.Size().Div(2))
		for _, way := range timeline.Ways {
			for p := range points(image.Rect(-farthestLane, shortestDelay, farthestLane+1, longestDelay)) {
				three := append(slices.Clone(pair), gliderOn(way, p.X, p.Y).Moved(centre, 0))
				if r := newReaction(three, none); r != nil {
					if _, early := contact(three, none, -48, -1); !early {
						builds = append(builds, r)
					}
				}
			}
		}
	}
	return leastDemanding(builds)
}

// leastDemanding returns the reactions in every orientation, except each that
// disturbs all the neighbouring blocks that a quicker one does.
func leastDemanding(all []*reaction) (kept []*reaction) {
	slices.SortStableFunc(all, func(a, b *reaction) int {
		return cmp.Or(len(a.fire.Frames)-len(b.fire.Frames), len(a.gliders)-len(b.gliders))
	})
	var corners []image.Point
	for p := range points(image.Rect(-5, -5, 6, 6)) {
		corners = append(corners, p.Mul(face.BlockPitch))
	}
	lattice := newSites(corners)
	origin := slices.Index(corners, image.Point{})
	var demands []siteSet
	for _, r := range all {
		disturbed := lattice.disturbedBy(r, origin)
		for _, turn := range symmetries() {
			var demand siteSet
			for site := range disturbed.all() {
				demand = demand.with(lattice.near(turn(corners[site])))
			}
			if !slices.ContainsFunc(demands, func(less siteSet) bool { return less.minus(demand).empty() }) {
				demands = append(demands, demand)
				kept = append(kept, newReaction(turnGliders(r.gliders, turn), timeline.Patch{}))
			}
		}
	}
	return kept
}
