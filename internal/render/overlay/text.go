package overlay

import (
	"image"
	"math/bits"
	"time"

	"lifepanel/internal/render/font"
	"lifepanel/internal/render/pixel"
)

const (
	// lineTime is the time to read a line that fits, and headStart that for
	// which one that does not stands still before it scrolls.
	lineTime, headStart = 1200 * time.Millisecond, 600 * time.Millisecond
	// idle is how long the owner does nothing before a small panel offers the hint.
	idle = 2500 * time.Millisecond
	// boardTime is how long a screen that hides the board steps aside to show it.
	boardTime = 3 * time.Second

	lineHeight = 6 // of the small font, with a blank row
	spanGap    = 3
)

// span is text in one ink.
type span struct {
	text string
	ink  pixel.Color
}

// line is up to three spans in one font.
type line struct {
	font  *font.Font
	spans [3]span
}

func small(spans ...span) line { return lineOf(font.Small, spans) }
func large(spans ...span) line { return lineOf(font.Large, spans) }

func lineOf(f *font.Font, spans []span) line {
	l := line{font: f}
	for i, s := range spans { //nolint:staticcheck // copy would move the texts to the heap
		l.spans[i] = s
	}
	return l
}

// after returns a line of up to two spans with another before them.
func (l line) after(first span) line {
	l.spans = [3]span{first, l.spans[0], l.spans[1]}
	return l
}

func (l line) width() int {
	width := 0
	for i := range l.spans {
		if text := l.spans[i].text; text != "" {
			width += l.font.Width(text) + spanGap
		}
	}
	return max(width-spanGap, 0)
}

// firstFit returns the first line that has text and fits, or else the last.
func firstFit(width int, lines ...line) line {
	for _, l := range lines {
		if w := l.width(); w > 0 && w <= width {
			return l
		}
	}
	return lines[len(lines)-1]
}

// write draws l from x on, in the rows that start at the top of clip, and only between its sides.
func (p *painter) write(l line, x int, clip image.Rectangle) {
	left, right, top := max(clip.Min.X, 0), min(clip.Max.X, p.w), clip.Min.Y
	inside := p.pixels != nil && p.dot == 1 && top >= 0 && top+l.font.Height <= p.h
	for i := range l.spans {
		s := &l.spans[i]
		if s.text == "" {
			continue
		}
		for _, r := range s.text {
			if x >= right {
				return
			}
			glyph := l.font.Glyph(r)
			switch end := x + len(glyph); {
			case inside && x >= left && end <= right:
				drawWhole(p.pixels[top*p.w+x:], p.w, glyph, s.ink)
			case end > left:
				p.glyph(glyph, image.Pt(x, top), left, right, s.ink)
			}
			x += len(glyph) + font.Gap
		}
		x += spanGap - font.Gap
	}
}

// glyph draws the columns of g that lie from left up to right.
func (p *painter) glyph(g font.Glyph, at image.Point, left, right int, ink pixel.Color) {
	for i, column := range g {
		for dots, x := uint32(column), at.X+i; dots != 0 && x >= left && x < right; dots &= dots - 1 {
			p.fill(box(x, at.Y+bits.TrailingZeros32(dots), 1, 1), ink)
		}
	}
}

// drawWhole is the fast form of glyph, for one that lies whole at the start of pixels.
func drawWhole(pixels []pixel.Color, stride int, g font.Glyph, ink pixel.Color) {
	for x, column := range g {
		for dots := uint32(column); dots != 0; dots &= dots - 1 {
			pixels[bits.TrailingZeros32(dots)*stride+x] = ink
		}
	}
}

// writeCut draws text from the left of r, up to the last glyph that fits whole.
func (p *painter) writeCut(s span, r image.Rectangle) {
	width := -font.Gap
	for i, c := range s.text {
		if width += font.Gap + len(font.Small.Glyph(c)); width > r.Dx() {
			s.text = s.text[:i]
			break
		}
	}
	p.write(small(s), r.Min.X, r)
}

// writeRight draws l against the right of r.
func (p *painter) writeRight(l line, r image.Rectangle) { p.write(l, r.Max.X-l.width(), r) }

// scrollStep returns the time that text takes to move one dot: a whole number
// of frames, so that it moves evenly, and longer where little shows at once.
func scrollStep(width int) time.Duration {
	if width < 24 {
		return 3 * pixel.FrameTime
	}
	return 2 * pixel.FrameTime
}

// readingTime returns the time to read l through a window of the given width.
func readingTime(l line, width int) time.Duration {
	over := l.width() - width
	if over <= 0 {
		return lineTime
	}
	return 2*headStart + time.Duration(over)*scrollStep(width)
}

// show draws l in the middle of r. If it is too wide it scrolls, round and round.
func (p *painter) show(l line, r image.Rectangle, age time.Duration) {
	p.showFrom(l, r.Min.X+(r.Dx()-l.width())/2, r, age)
}

// showFrom is show with the place of a line that fits.
func (p *painter) showFrom(l line, x int, r image.Rectangle, age time.Duration) {
	p.reading = max(p.reading, readingTime(l, r.Dx()))
	if width := l.width(); width > r.Dx() {
		// The gap lets the end be read before the start comes round again.
		step := scrollStep(r.Dx())
		lap, moved := width+int(headStart/step), 0
		if page, age := p.cycle(age, headStart, time.Duration(lap)*step); page == 1 {
			moved = int(age/step) + 1
			p.wake(step - age%step)
		}
		x = r.Min.X - moved
		p.write(l, x+lap, r)
	}
	p.write(l, x, r)
}

// countLines returns the number of small lines that text takes at the given
// width, or 0 if that is more than most or a word is too wide.
func countLines(text string, width, most int) int {
	lines := 0
	for text != "" {
		var first string
		first, text = font.Small.Break(text, width)
		if lines++; lines > most || font.Small.Width(first) > width {
			return 0
		}
	}
	return lines
}

// paragraph draws text from row y down, in the number of centred lines that countLines gave.
func (p *painter) paragraph(s span, y, lines int) {
	p.reading = max(p.reading, lineTime*time.Duration(lines+1)/2)
	for rest := s.text; rest != ""; y += lineHeight {
		s.text, rest = font.Small.Break(rest, p.w)
		p.show(small(s), p.band(y, 0), 0)
	}
}
