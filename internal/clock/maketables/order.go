package main

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"

	"lifepanel/internal/clock/face"
	"lifepanel/internal/clock/timeline"
)

// move is a reaction at a site.
type move struct {
	*reaction
	site  int
	needs siteSet // the sites that must be empty
	lead  int     // generations from the one before its first glider is placed until contact
}

func (m *move) length() int { return m.lead + len(m.fire.Frames) }

// choice is the ways to delete the block on a site, or to build it.
type choice struct {
	moves []*move   // quickest first
	needs []siteSet // the least of their needs: none has another within it
}

// workshop is all that can be done to the faces of a layout.
type workshop struct {
	*sites
	layout            *face.Layout
	deletions, builds []choice // for each site
}

func newWorkshop(l *face.Layout, deletions, builds []*reaction) *workshop {
	var corners []image.Point
	for digit := '0'; digit <= '9'; digit++ {
		for _, corner := range blocksOf(l.Face(face.Time([]rune{digit, digit, digit, digit}))) {
			if !slices.Contains(corners, corner) {
				corners = append(corners, corner)
			}
		}
	}
	w := &workshop{sites: newSites(corners), layout: l}
	for site := range corners {
		w.deletions = append(w.deletions, w.movesAt(site, deletions))
		w.builds = append(w.builds, w.movesAt(site, builds))
	}
	return w
}

func (w *workshop) window() image.Rectangle { return image.Rectangle{Max: w.layout.Size} }

func (w *workshop) movesAt(site int, reactions []*reaction) (c choice) {
	for _, r := range reactions {
		// Two cells for gliders that are placed a little before contact, and one to keep clear of the wall.
		if !r.fire.Bounds.Add(w.corners[site]).In(w.window().Inset(3 - timeline.Margin)) {
			continue
		}
		m := &move{reaction: r, site: site, needs: w.disturbedBy(r, site)}
		for _, g := range r.gliders {
			m.lead = max(m.lead, 1-g.Moved(w.corners[site], 0).Entry(w.window()))
		}
		c.moves = append(c.moves, m)
		if !slices.ContainsFunc(c.needs, func(less siteSet) bool { return less.minus(m.needs).empty() }) {
			c.needs = append(slices.DeleteFunc(c.needs, func(more siteSet) bool { return m.needs.minus(more).empty() }), m.needs)
		}
	}
	slices.SortStableFunc(c.moves, func(a, b *move) int { return a.length() - b.length() })
	return c
}

func blocksOf(f face.Face) []image.Point {
	corners := slices.Clone(f.Colon)
	for _, g := range f.Glyphs {
		marks, _ := g.Font.Marks(g.Text)
		for _, mark := range marks {
			corners = append(corners, mark.Add(g.At))
		}
	}
	return corners
}

func (w *workshop) sitesOf(t face.Time) (set siteSet) {
	for _, corner := range blocksOf(w.layout.Face(t)) {
		set = set.with(w.near(corner))
	}
	return set
}

// task is one block to delete or to build.
type task struct {
	moves    []*move // all at its site
	standing siteSet // the other blocks, once all earlier tasks are done
}

// order returns tasks that turn one face into another if done one after another.
// Blocks that both faces have stay, unless they are in the way.
func (w *workshop) order(from, to siteSet, random *rand.Rand) (tasks []task, ok bool) {
	for kept := from.and(to); ; {
		// Building is taking the new face apart, backwards.
		building, inTheWay, ok := peel(to, kept, w.builds, random)
		if ok {
			if tasks, inTheWay, ok = peel(from, kept, w.deletions, random); ok {
				slices.Reverse(building)
				return append(tasks, building...), true
			}
		}
		if inTheWay.empty() {
			return nil, false
		}
		kept = kept.minus(inTheWay)
	}
}

// peel takes away blocks in a random order until only the kept ones stand.
// If it gets stuck, it names a few of those that are in the way.
func peel(standing, kept siteSet, choices []choice, random *rand.Rand) (tasks []task, inTheWay siteSet, ok bool) {
	for standing != kept {
		left := slices.Collect(standing.minus(kept).all())
		random.Shuffle(len(left), func(i, j int) { left[i], left[j] = left[j], left[i] })
		i := slices.IndexFunc(left, func(site int) bool {
			return slices.ContainsFunc(choices[site].needs, func(needs siteSet) bool { return needs.and(standing).empty() })
		})
		if i >= 0 {
			standing = standing.without(left[i])
			tasks = append(tasks, task{choices[left[i]].moves, standing})
			continue
		}
		least := math.Inf(1)
		for _, site := range left {
			for _, needs := range choices[site].needs {
				blocks := needs.and(kept)
				if cost := float64(needs.and(standing).count()); !blocks.empty() && cost < least {
					if cost += 1.5 * random.Float64(); cost < least {
						least, inTheWay = cost, blocks
					}
				}
			}
		}
		return nil, inTheWay, false
	}
	return tasks, siteSet{}, true
}
