package overlay

import (
	"image"
	"slices"
	"strconv"
	"time"

	"lifepanel/internal/render/screen"
)

// figureTime is how long a small panel shows each figure. It does not depend
// on the figures, or the pages would jump about as they change.
const figureTime = 2 * time.Second

func drawStats(p *painter, s *screen.Stats) {
	var digits [2][20]byte
	generation := span{string(strconv.AppendInt(digits[0][:0], s.Generation, 10)), p.text}
	population := span{string(strconv.AppendInt(digits[1][:0], int64(s.Population), 10)), p.text}
	gen, pop, age := span{"Gen", p.accent}, span{"Pop", p.accent}, p.age(s.Since)

	if p.room == manyLines {
		p.cover()
		p.hintAt(s.Hint, p.foot(s.Hint), age)
		y := drawFigure(p, gen, generation, 1, age)
		y = drawFigure(p, pop, population, y, age)
		drawGraph(p, box(0, y, p.w, p.foot(s.Hint).Min.Y-1-y), s.History)
		p.reading = max(p.reading, 2*figureTime)
		return
	}

	each := figureTime
	if p.w < 16 || p.room == oneLine && p.w < 24 {
		each += figureTime / 2 // the figures scroll
	}
	var graphTime time.Duration
	if p.room == oneLine && len(s.History) > 1 {
		graphTime = figureTime
	}
	label, figure := gen, generation
	page, age := p.cycle(age, each, each, graphTime, p.hintPageTime(s.Hint))
	if page == 1 {
		label, figure = pop, population
	}
	p.cover()
	switch {
	case page == 3:
		p.hintPage(s.Hint, age)
	case page == 2:
		drawGraph(p, p.band(0, p.h), s.History)
	case p.room == oneLine:
		initial := span{label.text[:1], label.ink}
		p.show(firstFit(p.w, small(label, figure), small(initial, figure)), p.band((p.h-lineHeight+1)/2, 0), age)
	default:
		p.show(small(label), p.band(0, 0), age)
		p.show(small(figure), p.band(lineHeight, 0), age)
		drawGraph(p, p.band(2*lineHeight, p.h-2*lineHeight), s.History)
	}
	p.reading = 2*each + graphTime
}

// drawFigure draws a label on the left and its number on the right, and returns the first row below.
func drawFigure(p *painter, label, number span, y int, age time.Duration) int {
	r := box(1, y, p.w-2, 0)
	height, l := lineHeight, small(number)
	if small(label, number).width() > r.Dx() {
		label.text = label.text[:1]
	}
	beside := r
	beside.Min.X += small(label).width() + 2
	if p.h >= tall {
		height, l = lineHeight+3, firstFit(beside.Dx(), large(number), l)
	}
	p.write(small(label), r.Min.X, r.Add(image.Pt(0, l.font.Cap-lineHeight+1)))
	p.showFrom(l, r.Max.X-l.width(), beside, age)
	return y + height
}

// drawGraph draws populations from left to right, scaled so that their changes show.
func drawGraph(p *painter, r image.Rectangle, history []int) {
	if r.Dy() < 2 || len(history) == 0 {
		return
	}
	low, high := int64(slices.Min(history)), int64(slices.Max(history))
	margin := (high-low)/8 + 1
	low = max(low-margin, 0)
	if high-low <= 1 {
		high++ // a steady population runs through the middle
	}
	columns, last := min(len(history), r.Dx()), -1
	for i := range columns {
		n := int64(history[((i+1)*len(history)-1)/columns])
		x, y := r.Max.X-columns+i, r.Max.Y-1-int(((n-low)*int64(r.Dy()-1)+(high-low)/2)/(high-low))
		if last < 0 {
			last = y
		}
		// The line is joined to the column before, and stands on a faint fill.
		top, bottom := min(y, last+1), max(y, last-1)
		p.fill(box(x, bottom, 1, r.Max.Y-bottom), p.glow)
		p.fill(box(x, top, 1, bottom-top+1), p.accent)
		last = y
	}
}
