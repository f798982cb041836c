// Package camera chooses the part of a large world that the panel shows.
//
// A planner runs a copy of the board ahead, measures where the action will be,
// and weighs many routes made of straight legs. A [Camera] plays the best one
// back, generation by generation. Where things move smoothly, a follower takes
// the place of both. Nothing here changes a board.
package camera

import (
	"cmp"
	"image"
	"math"
	"slices"

	"lifepanel/engine"
	"lifepanel/internal/render/viewport"
)

// Shot is the part of the world on show.
type Shot struct {
	// Corner is the window's top left cell. It is 0 along an axis on which the
	// window holds the whole world, unless the family is smooth. A window may cross
	// the seam of a wrapped world, but never a wall or an open edge.
	Corner image.Point
	Zoom   viewport.Zoom
	// Fraction is as in [viewport.View]. It is zero unless the family is smooth.
	Fraction image.Point
}

// View returns the shot as the renderer takes it.
func (s Shot) View() viewport.View {
	return viewport.View{Corner: s.Corner, Zoom: s.Zoom, Fraction: s.Fraction}
}

// Options say what a world is filmed for.
type Options struct {
	Panel image.Point     // in LEDs
	Zooms []viewport.Zoom // those that the camera may choose from; none means 1
	Speed float64         // generations a second
}

// Auto returns every zoom, for [Options.Zooms].
func Auto() []viewport.Zoom {
	return []viewport.Zoom{viewport.Quarter, viewport.Half, viewport.One, viewport.Two, viewport.Four}
}

// Centered returns a shot of the middle of a board, or of the middle of its
// bottom row if the rule scrolls, at the allowed zoom nearest to 1.
func Centered(b *engine.Board, o Options) Shot {
	s := newSetup(b.Config(), o)
	return s.centered()
}

// Framing returns a shot centred on some cells of a board, at the closest allowed
// zoom that holds them, or at the one nearest to 1 if none does.
func Framing(b *engine.Board, o Options, cells image.Rectangle) Shot {
	s := newSetup(b.Config(), o)
	holding := slices.DeleteFunc(slices.Clone(s.zooms), func(z viewport.Zoom) bool { return !s.holds(cells, z) })
	if len(holding) == 0 {
		return s.framing(cells, s.zooms[0])
	}
	return s.framing(cells, slices.Max(holding))
}

// The limits that keep the camera calm.
const (
	// shortestLeg is the generations for which a course is held. It has many
	// divisors, so that most speeds come out as even steps.
	shortestLeg = 24
	// At high speeds a leg lasts at least legSeconds.
	legSeconds = 1
	// Cuts, which include changes of zoom, are at least this far apart.
	cutGenerations, cutSeconds = 200, 10
	// The picture slides by at most so many LEDs a second on each axis. The higher
	// limit is for keeping up with a ship.
	roamingLEDs, chasingLEDs = 10, 20
)

// axis is the width or the height of a world.
type axis struct {
	length int
	wraps  bool
	// scrolls is set for the height under a rule that scrolls, which lives at its end.
	scrolls bool
}

// place returns the nearest position that a window may start at.
func (a axis) place(start, window int) int {
	switch {
	case window >= a.length:
		return 0
	case a.scrolls:
		return a.length - window
	case a.wraps:
		return a.wrap(start)
	}
	return min(max(start, 0), a.length-window)
}

// wrap brings a position that is beyond the seam back into the world.
func (a axis) wrap(position int) int {
	for position < 0 { // seldom more than once, and ARMv6 has no division
		position += a.length
	}
	for position >= a.length {
		position -= a.length
	}
	return position
}

// way returns the shortest way from one position to another.
func (a axis) way(from, to int) int {
	if !a.wraps {
		return to - from
	}
	return a.wrap(to-from+a.length/2) - a.length/2
}

// allow returns as much of a move as a window can make.
func (a axis) allow(start, window, move int) int {
	if a.wraps && window < a.length {
		return move
	}
	return a.place(start+move, window) - start
}

// setup is all that stays the same while one world is filmed.
type setup struct {
	x, y  axis
	panel image.Point
	// zooms are those worth using. The first is the usual one, the nearest to 1.
	zooms  []viewport.Zoom
	speed  float64 // generations a second
	leg    int     // generations in a leg
	cutGap int64   // least generations between two cuts
}

func newSetup(c engine.Config, o Options) setup {
	const slowest, fastest = 0.01, 10_000
	wraps, scrolls := c.Edges == engine.Wrap, c.Rule.Family().Scrolls()
	s := setup{
		x: axis{length: c.Width, wraps: wraps}, y: axis{c.Height, wraps && !scrolls, scrolls},
		panel: image.Pt(max(o.Panel.X, 1), max(o.Panel.Y, 1)), speed: min(max(o.Speed, slowest), fastest),
		zooms: slices.Clone(o.Zooms),
	}
	s.leg = shortestLeg * int(math.Ceil(s.speed*legSeconds/shortestLeg))
	s.cutGap = max(cutGenerations, int64(math.Ceil(s.speed*cutSeconds)))

	if len(s.zooms) == 0 {
		s.zooms = append(s.zooms, viewport.One)
	}
	slices.SortFunc(s.zooms, func(a, b viewport.Zoom) int { return cmp.Or(abs(int(a))-abs(int(b)), int(b-a)) })
	usual, allowed := s.zooms[0], slices.Clone(s.zooms)
	s.zooms = slices.DeleteFunc(s.zooms, func(z viewport.Zoom) bool {
		const fewestCells = 4 // on a side, or a block would light the whole panel
		window := z.Window(s.panel)
		tooClose := z > usual && min(window.X, window.Y) < fewestCells
		tooWide := slices.Contains(allowed, z+1) && s.showsAll(z+1)
		// History fills any window under a rule that scrolls, so there is nothing to frame.
		return z != usual && (scrolls || tooClose || tooWide)
	})
	return s
}

// windowSize returns how many of the world's cells are on show at a zoom.
func (s *setup) windowSize(z viewport.Zoom) image.Point {
	size := z.Window(s.panel)
	return image.Pt(min(size.X, s.x.length), min(size.Y, s.y.length))
}

// holds reports whether a box has cells, and is no larger than the window at a zoom.
func (s *setup) holds(box image.Rectangle, z viewport.Zoom) bool {
	size := s.windowSize(z)
	return !box.Empty() && box.Dx() <= size.X && box.Dy() <= size.Y
}

func (s *setup) showsAll(z viewport.Zoom) bool {
	return s.windowSize(z) == image.Pt(s.x.length, s.y.length)
}

// leavesChoice reports whether there is more than one possible shot.
func (s *setup) leavesChoice() bool {
	size := s.windowSize(s.zooms[0])
	return len(s.zooms) > 1 || size.X < s.x.length || size.Y < s.y.length && !s.y.scrolls
}

// place returns the nearest possible shot to one with this corner.
func (s *setup) place(corner image.Point, z viewport.Zoom) Shot {
	size := s.windowSize(z)
	return Shot{Corner: image.Pt(s.x.place(corner.X, size.X), s.y.place(corner.Y, size.Y)), Zoom: z}
}

// around returns the nearest possible shot to one centred on a cell.
func (s *setup) around(centre image.Point, z viewport.Zoom) Shot {
	return s.place(centre.Sub(s.windowSize(z).Div(2)), z)
}

func (s *setup) centered() Shot { return s.around(image.Pt(s.x.length/2, s.y.length/2), s.zooms[0]) }

// framing returns the nearest possible shot to one with equal margins around a box.
func (s *setup) framing(box image.Rectangle, z viewport.Zoom) Shot {
	corner := box.Min.Sub(s.windowSize(z).Sub(box.Size()).Div(2))
	// The panel rounds the corner down to a whole LED, so round it to the nearest.
	merged := z.Cells()
	return s.place(image.Pt((corner.X+merged/2)&-merged, (corner.Y+merged/2)&-merged), z)
}

// correct returns the shot itself if it is possible, else the most like it.
func (s *setup) correct(shot Shot) Shot {
	if slices.Contains(s.zooms, shot.Zoom) {
		return s.place(shot.Corner, shot.Zoom)
	}
	return s.around(s.centre(shot), s.zooms[0])
}

func (s *setup) centre(shot Shot) image.Point {
	return shot.Corner.Add(s.windowSize(shot.Zoom).Div(2))
}

func (s *setup) way(from, to image.Point) image.Point {
	return image.Pt(s.x.way(from.X, to.X), s.y.way(from.Y, to.Y))
}

// allow returns as much of a move as the edges leave room for.
func (s *setup) allow(from Shot, move image.Point) image.Point {
	size := s.windowSize(from.Zoom)
	return image.Pt(s.x.allow(from.Corner.X, size.X, move.X), s.y.allow(from.Corner.Y, size.Y, move.Y))
}

// reach returns the most cells that a leg may cover on each axis: one in two
// generations, and no more than the given LEDs a second.
func (s *setup) reach(z viewport.Zoom, ledsPerSecond float64) int {
	return int(min(float64(s.leg/2), ledsPerSecond/z.Factor()*float64(s.leg)/s.speed))
}

func abs(n int) int { return max(n, -n) }

// longer returns the length of a move along the axis on which it is longer.
func longer(move image.Point) int { return max(abs(move.X), abs(move.Y)) }
