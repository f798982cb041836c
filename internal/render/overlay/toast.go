package overlay

import (
	"cmp"
	"image"
	"time"

	"lifepanel/internal/render/font"
	"lifepanel/internal/render/pixel"
	"lifepanel/internal/render/screen"
)

// markBlink is the time for which a mark's frame is on, and then off.
const markBlink = 400 * time.Millisecond

func drawToast(p *painter, t *screen.Toast) {
	age := p.age(t.Since)
	marked := covers(p, p.view.Squares(t.Mark), p.view.Shown)
	switch {
	case marked && p.room == manyLines && drawCaptionedMark(p, t, age):
	case marked:
		// There is no room for both, so the name comes first and then the thing.
		c := toastCard(p, t)
		page, age := p.page(age, p.cardTime(c))
		if page == 0 {
			p.card(c, age)
		} else {
			drawMark(p, t.Mark, age)
		}
		p.reading = p.cardTime(c) + boardTime
	case t.Icon == screen.StepIcon:
		drawStep(p, t, age)
	case p.room == manyLines:
		drawBanner(p, t, age)
	default:
		c := toastCard(p, t)
		if due, age := p.hintOnce(age, p.cardTime(c), t.Hint); due {
			p.gauge(p.card(c, age), t.Gauge)
		}
		p.reading = p.cardTime(c) + p.hintPageTime(t.Hint)
	}
}

// drawStep draws the toast of a single step, which must not hide the step
// itself: in a corner, or on a small panel only once the owner has had a look.
func drawStep(p *painter, t *screen.Toast, age time.Duration) {
	l := firstFit(p.w-2, small(span{string(screen.StepIcon), p.accent}, span{t.Value, p.text}), small(span{cmp.Or(t.Value, t.Label), p.text}))
	if p.room == manyLines {
		corner := box(0, p.h-rowHeight, min(l.width()+2, p.w), rowHeight)
		p.clearForText(corner)
		p.show(l, corner.Inset(1), age)
		return
	}
	const look = 700 * time.Millisecond
	if page, age := p.page(age, look); page == 1 {
		p.card(card{body: l}, age)
	}
	p.reading = look + readingTime(l, p.w)
}

// drawBanner draws a toast across a large panel.
func drawBanner(p *painter, t *screen.Toast, age time.Duration) {
	const margin, gaugeHeight = 2, 2
	sign, width := span{string(t.Icon), p.accent}, p.w
	head, text := firstFit(width, small(sign, span{t.Label, p.accent}), small(span{t.Label, p.accent})), t.Value
	if text == "" {
		head, text = small(), t.Label
	}
	if head.width() > 0 {
		sign.text = ""
	}
	height := 2 * margin
	if head.width() > 0 {
		height += lineHeight + 1
	}
	if t.Gauge.Max > 0 {
		height += gaugeHeight + 1
	}
	if len(t.Hint) > 0 {
		height += lineHeight
	}

	// The largest form that needs no scrolling: one large line, one small, or several.
	body := firstFit(width, large(sign, span{text, p.text}), small(sign, span{text, p.text}))
	lines := 0
	if body.width() > width {
		if lines = countLines(text, width, min((p.h-height+1)/lineHeight, 4)); lines == 0 {
			short := span{cmp.Or(t.Short, text), p.text}
			body = firstFit(width, large(sign, short), small(sign, short), large(sign, short))
		}
	}
	bodyHeight := body.font.Cap + (body.font.Height-body.font.Cap)/2
	if lines > 0 {
		bodyHeight = lines*lineHeight - 1
	}
	height += bodyHeight

	y := (p.h - height) / 2
	if p.h >= tall {
		y = p.h - height - p.h/16 // patterns start in the middle, and should not be hidden
	}
	p.dimAround(p.band(y, height))
	foot := p.band(y+height-lineHeight, font.Small.Cap)
	p.hintAt(t.Hint, foot, age)
	p.reading = max(p.reading, hintTime(t.Hint, foot))
	y += margin
	if head.width() > 0 {
		p.show(head, p.band(y, 0), age)
		y += lineHeight + 1
	}
	if lines > 0 {
		p.paragraph(span{text, p.text}, y, lines)
	} else {
		p.show(body, p.band(y, 0), age)
	}
	p.gauge(box(p.w/8, y+bodyHeight+1, p.w-p.w/8*2, gaugeHeight), t.Gauge)
}

// drawCaptionedMark points out a toast's mark with a caption above or below it, if either is clear of it.
func drawCaptionedMark(p *painter, t *screen.Toast, age time.Duration) bool {
	const height = lineHeight + 1
	for _, y := range [...]int{p.h - height, 0} {
		band := p.band(y, height)
		if covers(p, p.view.Squares(t.Mark).Inset(-1), p.leds(band)) {
			continue
		}
		drawMark(p, t.Mark, age)
		p.clearForText(band)
		sign, name := span{string(t.Icon), p.accent}, span{cmp.Or(t.Value, t.Label), p.text}
		p.show(firstFit(p.w, small(sign, name), small(name), small(sign, name)), p.band(y+1, font.Small.Cap), age)
		p.reading = max(p.reading, boardTime)
		return true
	}
	return false
}

// covers reports whether any of some squares is shown on some LEDs.
func covers(p *painter, squares, leds image.Rectangle) bool {
	for part := range p.view.LEDs(squares) {
		if part.Overlaps(leds) {
			return true
		}
	}
	return false
}

// drawMark dims all but the given cells, and blinks a frame around them. In
// monochrome the rest goes dark while the frame is on.
func drawMark(p *painter, marked image.Rectangle, age time.Duration) {
	grid, squares := p.view.Grid, p.view.Squares(marked)
	// What is left of a torus without a rectangle is two more: one below it and one beside.
	below := box(0, squares.Max.Y, grid.Dx(), grid.Dy()-squares.Dy())
	beside := box(squares.Max.X, squares.Min.Y, grid.Dx()-squares.Dx(), squares.Dy())
	page, _ := p.cycle(age, markBlink, markBlink)
	for _, rest := range [...]image.Rectangle{below, beside} {
		for part := range p.view.LEDs(rest) {
			if p.mono && page == 0 {
				p.fillLEDs(part, pixel.Black)
			}
			p.dim(part, &pixel.Dimming)
		}
	}
	p.dimmed = !p.mono
	if frame := squares.Inset(-2); page == 0 && frame.Dx() <= grid.Dx() && frame.Dy() <= grid.Dy() {
		for _, arm := range corners(frame, min(3, frame.Dx()/3, frame.Dy()/3)+1) {
			p.fillSquares(arm, p.text)
		}
	}
}
