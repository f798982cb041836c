package overlay

import (
	"image"
	"time"

	"lifepanel/internal/render/font"
	"lifepanel/internal/render/screen"
)

// leastPhraseTime is how long each phrase of a hint stands, if it need not scroll.
const leastPhraseTime = 1500 * time.Millisecond

// stacks reports whether r has room for a phrase's control above its action.
func stacks(r image.Rectangle) bool { return r.Dy() >= lineHeight+font.Small.Cap }

// phraseTime returns how long a phrase needs in r.
func phraseTime(ph screen.Phrase, r image.Rectangle) time.Duration {
	control, action := span{text: ph.Control}, span{text: ph.Action}
	if stacks(r) {
		return max(leastPhraseTime, readingTime(small(control), r.Dx()), readingTime(small(action), r.Dx()))
	}
	return max(leastPhraseTime, readingTime(small(control, action), r.Dx()))
}

// hintTime returns the time that a hint's phrases need one after another, or 0 if there are none.
func hintTime(h screen.Hint, r image.Rectangle) (total time.Duration) {
	for _, ph := range h {
		total += phraseTime(ph, r)
	}
	return total
}

// hintAt draws the phrase that is due, in the middle of r. Phrases take turns
// because a line that stands still is easier to read and to ignore.
func (p *painter) hintAt(h screen.Hint, r image.Rectangle, age time.Duration) {
	if len(h) == 0 {
		return
	}
	reading := p.reading // a hint is no part of what must be read
	if len(h) > 1 {
		for age %= hintTime(h, r); age >= phraseTime(h[0], r); h = h[1:] {
			age -= phraseTime(h[0], r)
		}
		p.wake(phraseTime(h[0], r) - age)
	}
	control, action := span{h[0].Control, p.key}, span{h[0].Action, p.muted}
	if stacks(r) {
		r.Min.Y += (r.Dy() - lineHeight - font.Small.Cap) / 2
		p.show(small(control), r, age)
		p.show(small(action), r.Add(image.Pt(0, lineHeight)), age)
	} else {
		r.Min.Y += (r.Dy() - font.Small.Cap) / 2
		p.show(small(control, action), r, age)
	}
	p.reading = reading
}

// hintPageTime returns the time that hintPage needs.
func (p *painter) hintPageTime(h screen.Hint) time.Duration { return hintTime(h, p.band(0, p.h)) }

// hintPage fills a small panel with the hint.
func (p *painter) hintPage(h screen.Hint, age time.Duration) {
	p.cover()
	p.hintAt(h, p.band(0, p.h), age)
}

// hintStrip shows the hint once, after a delay, over a strip of the board that starts at row y.
func (p *painter) hintStrip(h screen.Hint, y int, delay, age time.Duration) {
	if len(h) == 0 {
		return
	}
	strip := p.band(y, rowHeight)
	if page, age := p.page(age, delay, hintTime(h, strip)); page == 1 {
		p.clearForText(strip)
		p.hintAt(h, strip, age)
	}
}

// foot returns the rows that the hint takes at the foot of a large panel. The row above is to stay blank.
func (p *painter) foot(h screen.Hint) image.Rectangle {
	height := font.Small.Cap
	switch {
	case len(h) == 0:
		height = 0
	case p.h >= tall:
		height = rowHeight
	}
	return p.band(p.h-height, height)
}
