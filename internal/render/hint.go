package render

import (
	"image"
	"strings"
	"time"

	"lifepanel/internal/render/font"
	"lifepanel/internal/render/screen"
)

// phraseTime is how long each phrase of a hint stands, if it need not scroll.
const phraseTime = 1500 * time.Millisecond

// phrase is one part of a hint: a control and what it does.
type phrase struct{ control, verb span }

// nextPhrase cuts the first phrase off a hint.
func (p *painter) nextPhrase(h screen.Hint) (first phrase, rest screen.Hint) {
	text, after, _ := strings.Cut(string(h), "  ")
	control, verb, found := strings.Cut(text, ": ")
	if !found {
		control, verb = "", text
	}
	return phrase{span{control, p.key}, span{verb, p.muted}}, screen.Hint(strings.TrimLeft(after, " "))
}

// stacks reports whether r has room for a phrase's control above its verb.
func stacks(r image.Rectangle) bool { return r.Dy() >= lineHeight+font.Small.Cap }

// time returns how long a phrase needs in r.
func (ph phrase) time(r image.Rectangle) time.Duration {
	if stacks(r) {
		return max(phraseTime, readingTime(small(ph.control), r.Dx()), readingTime(small(ph.verb), r.Dx()))
	}
	return max(phraseTime, readingTime(small(ph.control, ph.verb), r.Dx()))
}

// hintTime returns the time that a hint's phrases need one after another, or 0 if there are none.
func (p *painter) hintTime(h screen.Hint, r image.Rectangle) (total time.Duration) {
	for h != "" {
		var ph phrase
		ph, h = p.nextPhrase(h)
		total += ph.time(r)
	}
	return total
}

// hintAt draws the phrase that is due, in the middle of r. Phrases take turns
// because a line that stands still is easier to read and to ignore.
func (p *painter) hintAt(h screen.Hint, r image.Rectangle, age time.Duration) {
	if h == "" {
		return
	}
	reading := p.reading // a hint is no part of what must be read
	ph, rest := p.nextPhrase(h)
	if rest != "" {
		for age %= p.hintTime(h, r); age >= ph.time(r); ph, rest = p.nextPhrase(rest) {
			age -= ph.time(r)
		}
		p.wake(ph.time(r) - age)
	}
	if stacks(r) {
		r.Min.Y += (r.Dy() - lineHeight - font.Small.Cap) / 2
		p.show(small(ph.control), r, age)
		p.show(small(ph.verb), r.Add(image.Pt(0, lineHeight)), age)
	} else {
		r.Min.Y += (r.Dy() - font.Small.Cap) / 2
		p.show(small(ph.control, ph.verb), r, age)
	}
	p.reading = reading
}

// hintPageTime returns the time that hintPage needs.
func (p *painter) hintPageTime(h screen.Hint) time.Duration { return p.hintTime(h, p.band(0, p.h)) }

// hintPage fills a small panel with the hint.
func (p *painter) hintPage(h screen.Hint, age time.Duration) {
	p.cover()
	p.hintAt(h, p.band(0, p.h), age)
}

// hintStrip shows the hint once, after a delay, over a strip of the board that starts at row y.
func (p *painter) hintStrip(h screen.Hint, y int, delay, age time.Duration) {
	if h == "" {
		return
	}
	strip := p.band(y, rowHeight)
	if page, age := p.page(age, delay, p.hintTime(h, strip)); page == 1 {
		p.ground(strip)
		p.hintAt(h, strip, age)
	}
}

// foot returns the rows that the hint takes at the foot of a large panel. The row above is to stay blank.
func (p *painter) foot(h screen.Hint) image.Rectangle {
	height := font.Small.Cap
	switch {
	case h == "":
		height = 0
	case p.h >= tall:
		height = rowHeight
	}
	return p.band(p.h-height, height)
}
