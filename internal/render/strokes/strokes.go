// Package strokes lights the lines of a figure, such as the clock's digits, so that it
// can be read whatever the cells are doing. It changes only the picture, never the board.
package strokes

import (
	"image"
	"time"

	"lifepanel/display"
	"lifepanel/internal/render/palette"
	"lifepanel/internal/render/pixel"
	"lifepanel/internal/render/viewport"
)

// Figure is a set of lines, in the cells of a board. It must not change once it has been set.
type Figure struct {
	Lines []image.Rectangle
	// Beaded lines are dimmer where no cell lives, so that the cells show on them.
	Beaded bool
	// Marks are drawn like lines, in a quieter colour. The clock's colon is one.
	Marks []image.Rectangle
	// Clearing is kept dark around both on a panel of one colour, which cannot dim other cells.
	Clearing []image.Rectangle
}

// part is what an LED shows of a figure.
type part uint8

const (
	outside part = iota
	clearing
	line
	mark
)

const (
	// glow is the strength of a beaded line between its cells, out of pixel.Whole.
	glow = 150
	// fullLight is the sum of its channels from which a cell counts as fully lit.
	fullLight = 256
	// The largest channel of each ink. That of the lines may be more.
	linePeak, markPeak, strayPeak = 0xe0, 0x90, 0x78
)

// fadeTime is how long one figure takes to give way to the next.
const fadeTime = 400 * time.Millisecond

// Layer draws a figure over the cells of one panel. The zero value has none.
type Layer struct {
	panel      image.Point
	mono, fade bool
	inks       [mark + 1]pixel.Color

	wanted, shown *Figure
	view          viewport.Viewport
	parts         []part        // of shown in view, by LED
	last, old     []pixel.Color // the last picture, and the one that is fading out
	fadeEnds      time.Time     // zero unless one is
}

// SetUp gives the layer its panel and its look.
func (l *Layer) SetUp(panel image.Point, mono, fade bool, p *palette.Palette) {
	l.panel, l.mono, l.fade = panel, mono, fade && !mono
	old, young := p.Accent, p.Colors[len(p.Colors)/5]
	if p.Scheme == palette.ByAge {
		old = p.Colors[len(p.Colors)-1]
	}
	// Cells off the lines look young whatever their age, or the next digit's blocks would spoil this one.
	stray := pixel.Of(young).AtLeast(1).WithPeak(strayPeak)
	l.inks = [...]pixel.Color{stray, stray, pixel.Of(old).AtLeast(linePeak), pixel.Of(p.Text).AtLeast(1).WithPeak(markPeak)}
}

// Set chooses the figure of the next frame, or none.
func (l *Layer) Set(f *Figure) { l.wanted = f }

// Forget drops the figure that was last drawn, with no fade.
func (l *Layer) Forget() { l.shown, l.fadeEnds = nil, time.Time{} }

// Draw lays the figure over the board's pixels, and returns the time until it changes by itself, or pixel.Never.
func (l *Layer) Draw(now time.Time, out []pixel.Color, view viewport.Viewport) time.Duration {
	if l.wanted != l.shown || l.shown != nil && view != l.view {
		l.change(now, out, view)
	}
	if l.shown == nil && l.fadeEnds.IsZero() {
		return pixel.Never
	}
	if l.shown != nil {
		l.paint(out)
	}
	wait := pixel.Never
	if left := min(l.fadeEnds.Sub(now), fadeTime); left > 0 {
		pixel.MixAll(out, out, l.old, uint32(left*pixel.Whole/fadeTime))
		wait = 0
	} else {
		l.fadeEnds = time.Time{}
	}
	copy(l.last, out)
	return wait
}

// change takes up the wanted figure in a view, and starts the fade from what was on show.
func (l *Layer) change(now time.Time, out []pixel.Color, view viewport.Viewport) {
	if l.parts == nil {
		l.parts, l.last, l.old = make([]part, len(out)), make([]pixel.Color, len(out)), make([]pixel.Color, len(out))
	}
	if l.shown == nil && l.fadeEnds.IsZero() {
		copy(l.last, out)
	}
	if l.shown, l.view = l.wanted, view; l.fade {
		l.old, l.last, l.fadeEnds = l.last, l.old, now.Add(fadeTime)
	}
	if clear(l.parts); l.shown != nil {
		l.place(l.shown.Clearing, clearing)
		l.place(l.shown.Lines, line)
		l.place(l.shown.Marks, mark)
	}
}

func (l *Layer) place(areas []image.Rectangle, p part) {
	for _, cells := range areas {
		for leds := range l.view.LEDs(l.view.Squares(cells)) {
			for y := leds.Min.Y; y < leds.Max.Y; y++ {
				for x := leds.Min.X; x < leds.Max.X; x++ {
					l.parts[y*l.panel.X+x] = p
				}
			}
		}
	}
}

func (l *Layer) paint(out []pixel.Color) {
	unlit := [mark + 1]uint32{line: pixel.Whole, mark: pixel.Whole} // the strength of each ink where no cell lives
	if l.shown.Beaded {
		unlit[line] = glow
	}
	for i, p := range l.parts {
		switch cell := out[i]; {
		case p < line && cell == pixel.Black, p == outside && l.mono:
		case p == clearing && l.mono:
			out[i] = pixel.Black
		case l.mono:
			out[i] = pixel.White
		default:
			// The brighter the cell, the nearer the full ink, so births and deaths still fade.
			strength := unlit[p] + (pixel.Whole-unlit[p])*uint32(min(cell.Light(), fullLight))/fullLight
			if out[i] = l.inks[p].Scaled(strength); cell.Lit() {
				out[i] = out[i].AtLeast(display.MinLive)
			}
		}
	}
}
