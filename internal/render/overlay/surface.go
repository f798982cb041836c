package overlay

import (
	"image"

	"lifepanel/internal/render/pixel"
	"lifepanel/internal/render/viewport"
)

// room is the class of a panel's size, which decides each screen's layout.
type room uint8

const (
	oneLine   room = iota // 8x8, 17x7, 32x8
	twoLines              // 16x16, 32x16, 8x32
	manyLines             // 32x32 and up
)

// tall is the height from which a large panel has rows to spare.
const tall = 48

// inks are the colours of screens. On a colour panel all of them are lit, so
// that nothing drawn over a live cell leaves its LED dark. On a monochrome
// one, faint, glow and shade are black.
type inks struct {
	text, accent pixel.Color
	muted        pixel.Color // text of lesser weight
	dull         pixel.Color // hints, and counts that are off
	key          pixel.Color // the controls that a hint names
	note         pixel.Color // the accent, muted
	faint        pixel.Color // tracks and what is switched off
	glow         pixel.Color // a ground in the accent's hue
	shade        pixel.Color // live cells behind text
}

// surface is the panel as the screens see it. Its coordinates are dots, which
// are single LEDs except on panels so large that such text would be lost.
type surface struct {
	inks
	pixels []pixel.Color // nil when only measuring
	size   image.Point   // in LEDs
	mono   bool
	dot    int // LEDs to a dot's side
	w, h   int // in dots
	room   room
	inset  int // dots that a highlight needs beyond one on each side
	view   viewport.Viewport
	dimmed bool // the board has been dimmed in this frame
}

func box(x, y, width, height int) image.Rectangle {
	return image.Rectangle{Min: image.Pt(x, y), Max: image.Pt(x+width, y+height)}
}

// band returns whole rows.
func (p *surface) band(y, height int) image.Rectangle { return box(0, y, p.w, height) }

// leds returns the LEDs of some dots. The last dots take in the LEDs left over.
func (p *surface) leds(dots image.Rectangle) image.Rectangle {
	r := image.Rectangle{Min: dots.Min.Mul(p.dot), Max: dots.Max.Mul(p.dot)}
	if dots.Max.X == p.w {
		r.Max.X = p.size.X
	}
	if dots.Max.Y == p.h {
		r.Max.Y = p.size.Y
	}
	return r
}

// clip returns the part of some LEDs that can be drawn on.
func (p *surface) clip(leds image.Rectangle) image.Rectangle {
	if p.pixels == nil {
		return image.Rectangle{}
	}
	return leds.Intersect(image.Rectangle{Max: p.size})
}

func (p *surface) row(leds image.Rectangle, y int) []pixel.Color {
	return p.pixels[y*p.size.X+leds.Min.X : y*p.size.X+leds.Max.X]
}

func (p *surface) fill(dots image.Rectangle, ink pixel.Color) { p.fillLEDs(p.leds(dots), ink) }

func (p *surface) fillLEDs(leds image.Rectangle, ink pixel.Color) {
	leds = p.clip(leds)
	for y := leds.Min.Y; y < leds.Max.Y; y++ {
		pixel.Fill(p.row(leds, y), ink)
	}
}

// clearForText prepares some dots for text: live cells turn to shade, and the rest black.
func (p *surface) clearForText(dots image.Rectangle) {
	leds := p.clip(p.leds(dots))
	for y := leds.Min.Y; y < leds.Max.Y; y++ {
		pixel.Flatten(p.row(leds, y), p.shade)
	}
}

// cover prepares the whole panel for text.
func (p *surface) cover() { p.dimAround(p.band(0, p.h)) }

// dimAround dims the board but for a band of rows, which becomes ground for text.
func (p *surface) dimAround(band image.Rectangle) {
	leds := p.leds(band)
	p.dim(box(0, 0, p.size.X, leds.Min.Y), &pixel.Dimming)
	p.dim(box(0, leds.Max.Y, p.size.X, p.size.Y), &pixel.Dimming)
	p.clearForText(band)
	p.dimmed = !p.mono
}

func (p *surface) dim(leds image.Rectangle, by *pixel.Dimmer) {
	if p.mono {
		return
	}
	leds = p.clip(leds)
	for y := leds.Min.Y; y < leds.Max.Y; y++ {
		by.Apply(p.row(leds, y))
	}
}

// fillSquares paints squares of the board, which may run over its edges and wrap.
func (p *surface) fillSquares(squares image.Rectangle, ink pixel.Color) {
	for leds := range p.view.LEDs(squares) {
		p.fillLEDs(leds, ink)
	}
}

func (p *surface) fillCell(cell image.Point, ink pixel.Color) {
	p.fillSquares(p.view.Squares(box(cell.X, cell.Y, 1, 1)), ink)
}
