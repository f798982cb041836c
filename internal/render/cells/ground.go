package cells

import (
	"image"
	"time"

	"lifepanel/internal/render/pixel"
)

const (
	// emptyPans is the number of pans in a row, leaving no live cell behind, that brings out the marks.
	emptyPans = 3
	// The marks stay for groundTime and groundGenerations after a pan, which bridges the steps of a slow ship.
	groundTime, groundGenerations = 1500 * time.Millisecond, 16
	groundFadeTime                = 400 * time.Millisecond
)

// ground is the marks, fixed to the board, that show the window moving over
// empty space. Without them a ship that is followed would seem to stand still.
type ground struct {
	pans         int  // in a row over empty space
	across, down bool // the axes of those pans
	panExpires   time.Time
	since, until time.Time // the marks show between these, and then fade
}

// panned takes note of a pan, which left live cells behind or did not.
func (g *ground) panned(now time.Time, by image.Point, lost bool, interval time.Duration) {
	if by == (image.Point{}) {
		return
	}
	if lost || now.After(g.panExpires) {
		g.pans = 0
	}
	if g.pans == 0 && g.level(now) == 0 {
		g.across, g.down = false, false
	}
	if lost {
		return
	}
	g.across, g.down = g.across || by.X != 0, g.down || by.Y != 0
	g.panExpires = now.Add(groundTime + groundGenerations*interval)
	if g.pans = min(g.pans+1, emptyPans); g.pans == emptyPans {
		g.since, g.until = now.Add(-g.level(now)), g.panExpires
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
		l.stage.drawTicks(out, g.across, g.down)
	} else {
		// Darker than any live cell, so that a mark cannot pass for one.
		ink := pixel.Of(l.style.Palette.Text).AtLeast(1).Faintest()
		l.stage.drawSpecks(out, ink.Scaled(uint32(pixel.Whole*7/8*level/groundFadeTime)))
	}
	return wait
}

// mark lights an LED, unless the board has.
func (s *stage) mark(out []pixel.Color, led image.Point, ink pixel.Color) {
	if led.In(s.view.Shown) && out[led.Y*s.panel.X+led.X].Light() < ink.Light() && !out[led.Y*s.panel.X+led.X].Lit() {
		out[led.Y*s.panel.X+led.X] = ink
	}
}

// drawSpecks draws one mark in each patch of the board, at a place that looks random.
func (s *stage) drawSpecks(out []pixel.Color, ink pixel.Color) {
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

// drawTicks draws marks along the bottom and the left side, like a ruler's. On
// a monochrome panel, a mark anywhere else would be taken for a cell.
func (s *stage) drawTicks(out []pixel.Color, across, down bool) {
	v, side := &s.view, s.view.Zoom.LEDs()
	const apart = 8 // LEDs
	for x := 0; x < v.Size.X && across; x++ {
		if (v.First.X+x)%v.Grid.Max.X*side%apart == 0 {
			s.mark(out, image.Pt(v.Origin.X+x*side, v.Shown.Max.Y-1), pixel.White)
		}
	}
	for y := 0; y < v.Size.Y && down; y++ {
		if (v.First.Y+y)%v.Grid.Max.Y*side%apart == 0 {
			s.mark(out, image.Pt(v.Shown.Min.X, v.Origin.Y+y*side), pixel.White)
		}
	}
}
