package main

import (
	"image"
	"iter"
	"math/bits"

	"lifepanel/internal/clock/timeline"
)

// siteSet is a set of up to 128 sites, by number.
type siteSet [2]uint64

func (s siteSet) with(site int) siteSet    { s[site/64] |= 1 << (site % 64); return s }
func (s siteSet) without(site int) siteSet { s[site/64] &^= 1 << (site % 64); return s }
func (s siteSet) and(t siteSet) siteSet    { return siteSet{s[0] & t[0], s[1] & t[1]} }
func (s siteSet) minus(t siteSet) siteSet  { return siteSet{s[0] &^ t[0], s[1] &^ t[1]} }
func (s siteSet) empty() bool              { return s == siteSet{} }
func (s siteSet) count() int               { return bits.OnesCount64(s[0]) + bits.OnesCount64(s[1]) }

func (s siteSet) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(64*i + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// sites is the places where blocks may stand. They are so far apart that no cell
// touches two blocks, so what disturbs one does not depend on the others.
type sites struct {
	corners []image.Point
	full    *timeline.Timeline // one generation, with a block on every site
	area    image.Rectangle    // the cells that are in a block or touch one, and those between
	owners  []uint8            // for each cell of the area, the site that it is in or touches
}

func newSites(corners []image.Point) *sites {
	s := &sites{corners: corners}
	for site := range corners {
		s.area = s.area.Union(s.block(site).Bounds.Inset(-1))
	}
	s.full = timeline.New(s.area.Inset(-widestReaction), 0)
	s.owners = make([]uint8, s.area.Dx()*s.area.Dy())
	for site := range corners {
		s.full.Toggle(0, s.block(site))
		for p := range points(s.block(site).Bounds.Inset(-1)) {
			s.owners[s.index(p)] = uint8(site)
		}
	}
	return s
}

func (s *sites) index(p image.Point) int { return (p.Y-s.area.Min.Y)*s.area.Dx() + p.X - s.area.Min.X }

// near returns the site whose block has or touches a cell.
func (s *sites) near(p image.Point) int { return int(s.owners[s.index(p)]) }

func (s *sites) block(site int) timeline.Patch { return timeline.Block.Moved(s.corners[site]) }

// disturbedBy returns the other sites that must be empty for a reaction to work on a site.
func (s *sites) disturbedBy(r *reaction, site int) (disturbed siteSet) {
	at := s.corners[site]
	note := func(p timeline.Patch) {
		for cell := range s.full.Clashes(0, p) {
			other := uint(s.near(cell))
			disturbed[other/64] |= 1 << (other % 64)
		}
	}
	s.full.Toggle(0, s.block(site))
	for _, frame := range r.fire.Frames {
		note(frame.Moved(at))
	}
	for _, g := range r.gliders {
		g = g.Moved(at, 0)
		for generation := g.Entry(s.area.Inset(-1)); generation < 0; generation++ {
			note(g.Patch(generation))
		}
	}
	s.full.Toggle(0, s.block(site))
	return disturbed
}
