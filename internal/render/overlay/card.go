package overlay

import (
	"cmp"
	"image"
	"time"

	"lifepanel/internal/render/pixel"
	"lifepanel/internal/render/screen"
)

// card is what a small panel shows of any screen: one or two lines, perhaps over a bar.
type card struct {
	head, body line // head is empty where there is one line
	bar        bool
}

// valueLine returns a value, in its short form if the long one would scroll.
func (p *painter) valueLine(t screen.Text, ink pixel.Color) line {
	return firstFit(p.w, small(span{t.Value, ink}), small(span{cmp.Or(t.Short, t.Value), ink}))
}

// toastCard lays out a toast. What does not fit is left out in the order label,
// icon, long value; only what is left then scrolls.
func toastCard(p *painter, t *screen.Toast) card {
	sign, label := span{string(t.Icon), p.accent}, span{t.Label, p.accent}
	value, short := span{t.Value, p.text}, span{cmp.Or(t.Short, t.Value, t.Label), p.text}
	news := t.Notice || t.Icon == screen.StarIcon || t.Icon == screen.WarningIcon
	c := card{bar: t.Gauge.Max > 0}
	if t.Value == "" {
		label.ink = p.text
	}
	all, brief := small(sign, label, value), p.valueLine(t.Text, p.text)
	switch {
	case all.width() <= p.w && (p.room == oneLine || t.Value == ""):
		c.body = all
	case !news && sign.text != "" && (t.Value == "" || brief.width() > p.w):
		c.body = large(sign) // the icon says it all
	case t.Value == "":
		c.body = small(sign, short)
	case p.room == twoLines && small(value).width() <= p.w,
		p.room == twoLines && !news && (brief.width() <= p.w || small(label).width() <= p.w):
		c.head, c.body = firstFit(p.w, small(sign, label), small(label)), brief
	case news && t.Short == "":
		c.body = all
	case news:
		c.body = small(sign, short) // the short form of news stands alone
	default:
		c.body = firstFit(p.w, small(sign, value), small(value), small(sign, short), small(short))
	}
	return c
}

func (p *painter) cardTime(c card) time.Duration {
	return max(readingTime(c.head, p.w), readingTime(c.body, p.w))
}

// card draws c in the middle of the panel, and returns the place of its bar.
func (p *painter) card(c card, age time.Duration) (bar image.Rectangle) {
	height, hasHead, barHeight := c.body.font.Cap, c.head.width() > 0, 0
	if hasHead {
		height += lineHeight
	}
	if c.bar {
		barHeight = 1
		if p.h >= 16 {
			barHeight = 2
		}
		height += 1 + barHeight
	}
	y := max((p.h-height)/2, 0)
	if c.bar && p.h-height == 1 {
		y = 1 // the bar goes along the edge, and the text stays where it is without one
	}
	if p.h < height+6 || p.mono { // a sliver of board would pass for part of the text
		p.cover()
	} else {
		p.dimAround(p.band(y-1, height+2))
	}
	if hasHead {
		p.show(c.head, p.band(y, 0), age)
		y += lineHeight
	}
	p.show(c.body, p.band(y, 0), age)
	return p.band(y+c.body.font.Cap+1, barHeight)
}

// takeTurns cycles between a screen that needs the given time to read, the
// bare board and the hint. It draws the hint itself, and reports whether the screen is due.
func (p *painter) takeTurns(age, reading time.Duration, hint screen.Hint) (due bool, shown time.Duration) {
	page, shown := p.cycle(age, reading, boardTime, p.hintPageTime(hint))
	if page == 2 {
		p.hintPage(hint, shown)
	}
	return page == 0, shown
}

// hintOnce fills the panel with the hint once, after a delay. It reports
// whether the screen is due, and for how long it has been.
func (p *painter) hintOnce(age, delay time.Duration, hint screen.Hint) (due bool, shown time.Duration) {
	if len(hint) == 0 {
		return true, age
	}
	page, shown := p.page(age, delay, p.hintPageTime(hint))
	if page == 1 {
		p.hintPage(hint, shown)
	}
	return page != 1, shown
}
