// Package render turns a board, and the screen over it, into frames for the
// panel: package cells colours the board, package strokes lights the clock's
// digits, and package overlay draws on top. Time is always passed in.
package render

import (
	"image"
	"time"

	"lifepanel/internal/render/cells"
	"lifepanel/internal/render/overlay"
	"lifepanel/internal/render/palette"
	"lifepanel/internal/render/pixel"
	"lifepanel/internal/render/screen"
	"lifepanel/internal/render/strokes"
)

// Style is how the board looks.
type Style = cells.Style

// NoTrail is the Style.Trail for none.
const NoTrail = cells.NoTrail

// Move is the way from one view to the next.
type Move = cells.Move

// The moves.
const (
	Pan       = cells.Pan
	CrossFade = cells.CrossFade
)

// Renderer draws the frames of one panel. It is not safe for concurrent use.
type Renderer struct {
	*cells.Layer
	strokes    strokes.Layer
	overlay    overlay.Overlay
	img        *image.RGBA
	pixels     []pixel.Color // img's memory
	mono       bool
	background pixel.Color
	mark       image.Rectangle // in cells
	markInk    pixel.Color
}

// New returns a renderer for a panel of the given size in LEDs. It shows the
// top left of a board, or all of one that fits, until SetView says otherwise.
func New(width, height int, mono bool) *Renderer {
	img, pixels := pixel.NewImage(max(width, 1), max(height, 1))
	r := &Renderer{Layer: cells.New(img.Rect.Size(), mono), img: img, pixels: pixels, mono: mono}
	r.SetStyle(Style{})
	return r
}

// SetStyle changes the look from the next frame on.
func (r *Renderer) SetStyle(s Style) {
	if len(s.Palette.Colors) == 0 {
		s.Palette = palette.Builtin()[0]
	}
	if r.background = pixel.Of(s.Background).Unlit(); r.mono {
		r.background = pixel.Black
	}
	if r.markInk = pixel.Of(s.Palette.Text).Scaled(pixel.Whole / 2); r.mono {
		r.markInk = pixel.White
	}
	r.Layer.SetStyle(s)
	r.strokes.SetUp(r.img.Rect.Size(), r.mono, s.Fade, &s.Palette)
	r.overlay.SetUp(r.pixels, r.img.Rect.Size(), r.mono, s.Fade, &s.Palette)
}

// SetStrokes lights a figure over the board from the next frame on, or none if it is nil.
func (r *Renderer) SetStrokes(f *strokes.Figure) { r.strokes.Set(f) }

// SetMark outlines some cells of the board from the next frame on, or none if the rectangle is empty.
func (r *Renderer) SetMark(cells image.Rectangle) { r.mark = cells }

// drawMark puts the outline behind the live cells.
func (r *Renderer) drawMark() {
	view := r.Viewport()
	box := view.Squares(r.mark)
	for _, side := range [...]image.Rectangle{
		image.Rect(box.Min.X, box.Min.Y, box.Max.X, box.Min.Y+1), image.Rect(box.Min.X, box.Max.Y-1, box.Max.X, box.Max.Y),
		image.Rect(box.Min.X, box.Min.Y, box.Min.X+1, box.Max.Y), image.Rect(box.Max.X-1, box.Min.Y, box.Max.X, box.Max.Y),
	} {
		for leds := range view.LEDs(side) {
			for i := range leds.Dx() * leds.Dy() {
				if led := &r.pixels[(leds.Min.Y+i/leds.Dx())*r.img.Rect.Dx()+leds.Min.X+i%leds.Dx()]; !led.Lit() {
					*led = r.markInk
				}
			}
		}
	}
}

// ForgetStrokes keeps the figure of the last frame from fading out in the next.
func (r *Renderer) ForgetStrokes() { r.strokes.Forget() }

// Frame draws the board with s over it. The image is reused by the next call.
// Next is when the picture changes by itself, at least a sixtieth of a second
// on, or the zero time if it stays as it is.
func (r *Renderer) Frame(now time.Time, s screen.Screen) (img *image.RGBA, next time.Time) {
	_, drawing := s.(*screen.Canvas)
	wait := r.Draw(now, r.pixels, drawing)
	if !r.mark.Empty() && !drawing {
		r.drawMark()
	}
	wait = min(wait, r.strokes.Draw(now, r.pixels, r.Viewport()))
	if wait = min(wait, r.overlay.Draw(now, s, r.Layer)); wait != pixel.Never {
		next = now.Add(max(wait, pixel.FrameTime))
	}
	if r.background != pixel.Black {
		pixel.Underlay(r.pixels, r.background)
	}
	return r.img, next
}

// ReadingTime returns how long s must show to be read on this panel, scrolling included.
func (r *Renderer) ReadingTime(s screen.Screen) time.Duration {
	return r.overlay.ReadingTime(s, r.Viewport())
}
