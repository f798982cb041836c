package cells

import (
	"image"
	"slices"
	"time"

	"lifepanel/internal/render/pixel"
)

const (
	// samePans is the number of pans in a row that must give a picture seen before, to bring out the marks.
	samePans = 2
	// The marks stay for groundTime and groundGenerations after a pan, which bridges the steps of a slow ship.
	groundTime, groundGenerations = 1500 * time.Millisecond, 16
	groundFadeTime                = 400 * time.Millisecond
)

// ground is the marks, fixed to the board, that show the window moving over
// empty space. Without them a ship that is followed would seem to stand still.
type ground struct {
	pictures     [16]uint32 // hashes of the window after the last pans, newest first
	pans         int        // in a row that repeated a picture
	across       bool       // the window has moved sideways in those
	since, until time.Time  // the marks show between these, and then fade
}

// repeats takes note of the window's live cells after a pan, and reports whether it has seen them before.
func (g *ground) repeats(live plane) bool {
	picture := uint32(1)
	for _, word := range live {
		picture = hash(picture + word)
	}
	repeats := slices.Contains(g.pictures[:], picture)
	copy(g.pictures[1:], g.pictures[:])
	g.pictures[0] = picture
	return repeats
}

// panned takes note of a pan, and of whether all that is in the window has come along.
func (g *ground) panned(now time.Time, by image.Point, following bool, interval time.Duration) {
	if !following {
		g.pans = 0
		return
	}
	g.across = by.X != 0 || g.across && (g.pans > 0 || g.level(now) > 0)
	if g.pans = min(g.pans+1, samePans); g.pans == samePans {
		g.since, g.until = now.Add(-g.level(now)), now.Add(groundTime+groundGenerations*interval)
	}
}

// level returns how far the marks have faded in, from 0 to groundFadeTime.
func (g *ground) level(now time.Time) time.Duration {
	if g.until.IsZero() {
		return 0
	}
	return max(min(now.Sub(g.since), g.until.Add(groundFadeTime).Sub(now), groundFadeTime), 0)
}

// stop lets the marks fade from now on.
func (g *ground) stop(now time.Time) {
	if now.Before(g.until) {
		g.until = now
	}
}

// drawGround draws the marks, and returns the time until they change.
func (l *Layer) drawGround(now time.Time, out []pixel.Color) time.Duration {
	g := &l.ground
	if g.until.IsZero() || l.tracker.history {
		return pixel.Never
	}
	left, level := g.until.Sub(now), g.level(now)
	wait := left
	switch {
	case !l.style.Fade && left > 0:
		level = groundFadeTime
	case !l.style.Fade || left <= -groundFadeTime:
		g.until = time.Time{}
		return pixel.Never
	case level < groundFadeTime:
		wait = 0
	}
	if l.mono {
		l.blender.drawDashes(out, g.across)
	} else {
		// Darker than any live cell, so that a mark cannot pass for one.
		ink := pixel.Of(l.style.Palette.Text).AtLeast(1).Faintest()
		l.blender.drawSpecks(out, ink.Scaled(uint32(pixel.Whole*7/8*level/groundFadeTime)))
	}
	return wait
}

// mark lights an LED, unless the board has.
func (s *blender) mark(out []pixel.Color, led image.Point, ink pixel.Color) {
	if led.In(s.view.Shown) && out[led.Y*s.panel.X+led.X].Light() < ink.Light() && !out[led.Y*s.panel.X+led.X].Lit() {
		out[led.Y*s.panel.X+led.X] = ink
	}
}

// drawSpecks draws one mark in each patch of the board, at a place that looks random.
func (s *blender) drawSpecks(out []pixel.Color, ink pixel.Color) {
	v, patch := &s.view, 8 // a power of two
	if v.Size.X*v.Size.Y < 4*patch*patch {
		patch = 4
	}
	for y := range v.Size.Y {
		row := (v.First.Y + y) % v.Grid.Max.Y
		for part := range stretches(v) {
			for left := part.board &^ (patch - 1); left < part.board+part.length; left += patch {
				chance := int(hash(uint32(row&^(patch-1))<<16+uint32(left)) >> 8)
				x := left + chance&(patch-1) - part.board
				if (chance>>8^row)&(patch-1) == 0 && x >= 0 && x < part.length {
					s.mark(out, image.Pt(part.window+x, y).Mul(v.Zoom.LEDs()).Add(v.Origin), ink)
				}
			}
		}
	}
}

// drawDashes draws a dashed line along the bottom, or else the left side. On a
// monochrome panel, specks would be taken for cells.
func (s *blender) drawDashes(out []pixel.Color, across bool) {
	const period, gap = 8, 2 // LEDs
	v, side := &s.view, s.view.Zoom.LEDs()
	start, step := image.Pt(v.Origin.X, v.Shown.Max.Y-1), image.Pt(1, 0)
	first, count, round := v.First.X, v.Size.X, v.Grid.Max.X
	if !across {
		start, step = image.Pt(v.Shown.Min.X, v.Origin.Y), image.Pt(0, 1)
		first, count, round = v.First.Y, v.Size.Y, v.Grid.Max.Y
	}
	for i := range count * side {
		if (first*side+i)%(round*side)%period >= gap {
			s.mark(out, start.Add(step.Mul(i)), pixel.White)
		}
	}
}
