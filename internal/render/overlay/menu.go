package overlay

import (
	"cmp"
	"image"
	"slices"
	"strings"
	"time"

	"lifepanel/internal/render/font"
	"lifepanel/internal/render/pixel"
	"lifepanel/internal/render/screen"
)

// rowHeight is that of an item in a list: the small font with a blank row on each side.
const rowHeight = 7

const (
	// narrow is the width below which an icon and a label take turns, and iconTime the icon's turn.
	narrow, iconTime = 24, 900 * time.Millisecond
	// wide is the width from which a list has a column of icons, and iconWidth that column's.
	wide, iconWidth = 48, 7
)

func drawMenu(p *painter, m *screen.Menu) {
	age := p.age(m.Since)
	if len(m.Items) == 0 {
		p.card(card{body: small(span{m.Title, p.text})}, age)
		return
	}
	selected := min(max(m.Selected, 0), len(m.Items)-1)
	item := m.Items[selected]
	switch {
	case p.room == manyLines && m.Preview:
		l := firstFit(p.w, itemLine(p, item), small(span{item.Label, p.text}))
		y := openTray(p, rowHeight+1, m.Hint, age)
		p.position(p.band(y, 1), selected, len(m.Items))
		p.show(l, p.band(y+2, 0), age)
	case p.room == manyLines:
		drawList(p, m, selected, age)
	case m.Preview:
		drawSmallPreview(p, m, selected, age)
	default:
		drawSmallMenu(p, m, selected, age)
	}
}

// drawSmallMenu shows the selected item alone. A narrow panel shows its icon
// first, because the first letters of a label do not tell it from the others.
func drawSmallMenu(p *painter, m *screen.Menu, selected int, age time.Duration) {
	item, iconFor := m.Items[selected], time.Duration(0)
	if m.Named && selected == 0 {
		item.Text = screen.Text{Label: m.Title, Value: strings.TrimSpace(item.Label + " " + item.Value)}
	}
	sign := large(span{string(item.Icon), p.accent})
	if item.Icon != screen.NoIcon && p.w < narrow {
		item.Icon, iconFor = screen.NoIcon, iconTime
	}
	c := card{body: itemLine(p, item), bar: true}
	if p.room == twoLines && item.Value != "" {
		label := span{item.Label, p.text}
		c.head, c.body = firstFit(p.w, small(span{string(item.Icon), p.accent}, label), small(label)), p.valueLine(item.Text, p.accent)
	}
	textFor := max(p.cardTime(c), idle)
	due, age := p.hintOnce(age, iconFor+textFor, m.Hint)
	if !due {
		return
	}
	if iconFor > 0 {
		var page int
		if page, age = p.cycle(age, iconFor, textFor); page == 0 {
			c = card{body: sign, bar: p.room == twoLines} // a bar that touched the icon would pass for part of it
		}
	}
	p.position(p.card(c, age), selected, len(m.Items))
}

// itemLine returns an item on one line, with its label first, since that is what is being chosen.
// The icon is left out where that alone spares the line from scrolling.
func itemLine(p *painter, item screen.Item) line {
	sign, label := span{string(item.Icon), p.accent}, span{item.Label, p.text}
	full, short := small(label, span{item.Value, p.accent}), small(label, span{cmp.Or(item.Short, item.Value), p.accent})
	if item.Value == "" {
		short = small(span{cmp.Or(item.Short, item.Label), p.text})
	}
	return firstFit(p.w, full.after(sign), short.after(sign), full, short, short.after(sign))
}

// drawSmallPreview names the selected item and then gets out of its way.
func drawSmallPreview(p *painter, m *screen.Menu, selected int, age time.Duration) {
	item := m.Items[selected]
	item.Value, item.Icon = "", screen.NoIcon
	c := card{body: itemLine(p, item), bar: true}
	due, age := p.takeTurns(age, p.cardTime(c), m.Hint)
	switch {
	case !due:
	case p.room == oneLine:
		p.position(p.card(c, age), selected, len(m.Items))
	default:
		p.clearForText(p.band(p.h-rowHeight-1, rowHeight+1))
		p.show(c.body, p.band(p.h-rowHeight, 0), age)
		p.position(p.band(p.h-1, 1), selected, len(m.Items))
	}
}

// openTray prepares rows at the foot of a large panel, leaves the board above them
// at full brightness, and returns the first row. The hint goes below them if
// there is room, and else passes along the top once the owner is idle.
func openTray(p *painter, height int, hint screen.Hint, age time.Duration) (y int) {
	if p.h >= tall {
		height += p.foot(hint).Dy()
		p.clearForText(p.band(p.h-height-1, height+1))
		p.hintAt(hint, p.foot(hint), age)
		return p.h - height
	}
	p.clearForText(p.band(p.h-height-1, height+1))
	p.hintStrip(hint, 0, idle, age)
	return p.h - height
}

// window returns the first of the rows of a list of n that show, with the selected one near their middle.
func window(selected, n, rows int) int { return max(min(selected-(rows-1)/2, n-rows), 0) }

// highlight marks r as selected.
func highlight(p *painter, r image.Rectangle) {
	if !p.mono {
		p.fill(r, p.glow)
		return
	}
	// Dark letters in a lit bar would drown in its glare, so the bar is only a mark at each side.
	p.fill(box(r.Min.X, r.Min.Y, 1, r.Dy()), pixel.White)
	p.fill(box(r.Max.X-1, r.Min.Y, 1, r.Dy()), pixel.White)
}

func drawList(p *painter, m *screen.Menu, selected int, age time.Duration) {
	p.cover()
	p.hintAt(m.Hint, p.foot(m.Hint), age)
	title, top := box(1, 0, p.w-1, 0), lineHeight
	if p.h >= tall {
		title.Min.Y, top = 1, rowHeight+2
		p.fill(p.band(rowHeight, 1), p.glow)
	}
	p.showFrom(small(span{m.Title, p.accent}), 1, title, age)
	rows := max((p.foot(m.Hint).Min.Y-top)/rowHeight, 1)
	width := p.w
	if len(m.Items) > rows {
		width -= 2
		track := box(p.w-1, top, 1, rows*rowHeight-1)
		at, size := thumb(selected, len(m.Items), track.Dy()-1)
		p.fill(track, p.faint)
		p.fill(box(p.w-1, top+at, 1, size+1), p.accent)
	}
	first := window(selected, len(m.Items), rows)
	indent := 0
	if p.w >= wide && slices.ContainsFunc(m.Items, func(item screen.Item) bool { return item.Icon != screen.NoIcon }) {
		indent = iconWidth
	}
	for i, item := range m.Items[first:min(first+rows, len(m.Items))] {
		drawItem(p, item, box(0, top+i*rowHeight, width, rowHeight), indent, first+i == selected, age)
	}
}

// drawItem draws a row of a list: its icon within the indent, its label on the left and its value on the right.
func drawItem(p *painter, item screen.Item, r image.Rectangle, indent int, selected bool, age time.Duration) {
	label, value := span{item.Label, p.muted}, span{item.Value, p.note}
	if selected {
		highlight(p, r)
		label.ink, value.ink = p.text, p.accent
	}
	r = box(r.Min.X+1+p.inset/2, r.Min.Y+1, r.Dx()-2-p.inset, 0)
	if indent > 0 {
		sign := small(span{string(item.Icon), value.ink})
		p.write(sign, r.Min.X+(indent-2-sign.width())/2, r)
		r.Min.X += indent
	}
	spare := r.Dx() - font.Small.Width(label.text) - spanGap
	if font.Small.Width(value.text) > spare && item.Value != "" && font.Small.Width(cmp.Or(item.Short, item.Value)) <= spare {
		value.text = item.Short
	}
	switch both := small(label, value); {
	case both.width() <= r.Dx():
		p.showFrom(small(label), r.Min.X, r, 0)
		p.writeRight(small(value), r)
	case selected:
		p.show(both, r, age)
	default:
		p.writeCut(label, r)
	}
}

func drawAdjust(p *painter, a *screen.Adjust) {
	age := p.age(a.Since)
	if p.room != manyLines {
		c := toastCard(p, &screen.Toast{Text: a.Text, Gauge: a.Gauge})
		if due, age := p.takeTurns(age, max(p.cardTime(c), idle*2/3), a.Hint); due {
			p.gauge(p.card(c, age), a.Gauge)
		}
		return
	}
	const gaugeHeight = 2
	height := lineHeight
	if a.Gauge.Max > 0 {
		height += gaugeHeight + 1
	}
	label, value := small(span{a.Label, p.accent}), p.valueLine(a.Text, p.text)
	width := p.w - 2
	if label.width()+spanGap+value.width() <= width {
		r := box(1, openTray(p, height, a.Hint, age), width, 0)
		p.showFrom(label, r.Min.X, r, 0)
		p.writeRight(value, r)
		p.gauge(box(1, r.Min.Y+lineHeight, width, gaugeHeight), a.Gauge)
		return
	}
	y := openTray(p, lineHeight+height, a.Hint, age)
	p.show(label, p.band(y, 0), age)
	p.show(value, p.band(y+lineHeight, 0), age)
	p.gauge(box(1, y+2*lineHeight, width, gaugeHeight), a.Gauge)
}
