package render

import (
	"image"
	"math"
	"time"

	"lifepanel/display"
	"lifepanel/internal/render/palette"
	"lifepanel/internal/render/screen"
)

const never = time.Duration(math.MaxInt64)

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
	text, accent pixel
	muted        pixel // text of lesser weight
	dull         pixel // hints, and counts that are off
	key          pixel // the controls that a hint names
	note         pixel // the accent, muted
	faint        pixel // tracks and what is switched off
	glow         pixel // a ground in the accent's hue
	shade        pixel // live cells behind text
}

// painter draws screens. Its coordinates are dots, which are single LEDs
// except on panels so large that such text would be lost.
type painter struct {
	inks
	pixels []pixel // nil when only measuring
	size   image.Point
	mono   bool
	dot    int // LEDs to a dot's side
	w, h   int // in dots
	room   room

	// The rest belongs to one frame.
	now     time.Time
	view    view
	wait    time.Duration // until the picture next changes
	reading time.Duration // that the screen needs
	dimmed  bool
}

func (p *painter) setUp(pixels []pixel, size image.Point, mono bool, colors *palette.Palette) {
	dot := max(min(size.X/64, size.Y/tall), 1)
	*p = painter{pixels: pixels, size: size, mono: mono, dot: dot, w: size.X / dot, h: size.Y / dot}
	switch {
	case p.h >= 30 && p.w >= 30:
		p.room = manyLines
	case p.h >= 14:
		p.room = twoLines
	}
	if mono {
		p.inks = inks{text: white, accent: white, muted: white, dull: white, note: white, key: white, faint: black, glow: black, shade: black}
		return
	}
	text, accent := pixelOf(colors.Text).atLeast(livePeak), pixelOf(colors.Accent).atLeast(livePeak)
	p.inks = inks{
		text: text, accent: accent, muted: text.withPeak(0x98), dull: text.withPeak(0x60), note: accent.withPeak(0xa0),
		key: pixelOf(colors.Colors[0]).atLeast(1).withPeak(0x90), faint: text.faintest(),
		glow: accent.withPeak(display.MinLive + 8), shade: pixelOf(colors.Shade).atLeast(display.MinLive),
	}
	if colors.Scheme != palette.ByAge { // a wheel has no first colour that could stand for it
		p.key = p.note
	}
}

func (p *painter) begin(now time.Time, v view) {
	p.now, p.view, p.wait, p.reading, p.dimmed = now, v, never, 0, false
}

func (p *painter) screen(s screen.Screen) {
	switch s := s.(type) {
	case *screen.Toast:
		p.toast(s)
	case *screen.Stats:
		p.stats(s)
	case *screen.Menu:
		p.menu(s)
	case *screen.Adjust:
		p.adjust(s)
	case *screen.Canvas:
		p.canvas(s)
	case *screen.Editor:
		p.editor(s)
	}
}

// wake notes that the picture changes after d.
func (p *painter) wake(d time.Duration) { p.wait = min(p.wait, d) }

// age returns the time since t, within limits that keep sums of times from overflowing.
func (p *painter) age(t time.Time) time.Duration {
	if t.IsZero() && !p.now.IsZero() {
		t = time.Unix(0, 0)
	}
	return min(max(p.now.Sub(t), 0), never/2)
}

// page returns which of several pages shows at the given age, and for how long
// it has. Once all have had their time it returns len(lengths).
func (p *painter) page(age time.Duration, lengths ...time.Duration) (int, time.Duration) {
	for i, length := range lengths {
		if age < length {
			p.wake(length - age)
			return i, age
		}
		age -= length
	}
	return len(lengths), age
}

// cycle is page for pages that come round again.
func (p *painter) cycle(age time.Duration, lengths ...time.Duration) (int, time.Duration) {
	var round time.Duration
	for _, length := range lengths {
		round += length
	}
	return p.page(age%round, lengths...)
}

func box(x, y, width, height int) image.Rectangle {
	return image.Rectangle{Min: image.Pt(x, y), Max: image.Pt(x+width, y+height)}
}

// band returns whole rows.
func (p *painter) band(y, height int) image.Rectangle { return box(0, y, p.w, height) }

// leds returns the LEDs of some dots. The last dots take in the LEDs left over.
func (p *painter) leds(dots image.Rectangle) image.Rectangle {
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
func (p *painter) clip(leds image.Rectangle) image.Rectangle {
	if p.pixels == nil {
		return image.Rectangle{}
	}
	return leds.Intersect(image.Rectangle{Max: p.size})
}

func (p *painter) row(leds image.Rectangle, y int) []pixel {
	return p.pixels[y*p.size.X+leds.Min.X : y*p.size.X+leds.Max.X]
}

func (p *painter) fill(dots image.Rectangle, ink pixel) { p.fillLEDs(p.leds(dots), ink) }

func (p *painter) fillLEDs(leds image.Rectangle, ink pixel) {
	leds = p.clip(leds)
	for y := leds.Min.Y; y < leds.Max.Y; y++ {
		fill(p.row(leds, y), ink)
	}
}

// ground prepares some dots for text: live cells turn to shade, and the rest black.
func (p *painter) ground(dots image.Rectangle) {
	leds := p.clip(p.leds(dots))
	for y := leds.Min.Y; y < leds.Max.Y; y++ {
		flatten(p.row(leds, y), p.shade)
	}
}

// cover prepares the whole panel for text.
func (p *painter) cover() {
	p.ground(p.band(0, p.h))
	p.dimmed = !p.mono
}

// dimAround dims the board but for a band of rows, which becomes ground for text.
func (p *painter) dimAround(band image.Rectangle) {
	leds := p.leds(band)
	p.dim(box(0, 0, p.size.X, leds.Min.Y), &dimming)
	p.dim(box(0, leds.Max.Y, p.size.X, p.size.Y), &dimming)
	p.ground(band)
	p.dimmed = !p.mono
}

func (p *painter) dim(leds image.Rectangle, by *dimmer) {
	if p.mono {
		return
	}
	leds = p.clip(leds)
	for y := leds.Min.Y; y < leds.Max.Y; y++ {
		by.apply(p.row(leds, y))
	}
}
