package overlay

import (
	"image"
	"time"

	"lifepanel/internal/render/pixel"
	"lifepanel/internal/render/screen"
)

// drawSmallEditor names the selected entry, and shows all of them as dots below.
func drawSmallEditor(p *painter, e *screen.Editor, columns []screen.Column, age time.Duration) {
	l := firstFit(p.w, small(span{string(screen.DoneIcon), p.accent}, span{"Done", p.text}), small(span{"Done", p.text}), small(span{string(screen.DoneIcon), p.accent}))
	cursor := image.Pt(-1, 0)
	if !e.Done && e.Column >= 0 && e.Column < len(columns) && e.Row >= 0 && e.Row < len(columns[e.Column].Entries) {
		cursor = image.Pt(e.Column, e.Row)
		column := columns[e.Column]
		entry := column.Entries[e.Row]
		label, ink := span{entry.Label, p.text}, p.muted
		if len(column.Title) == 1 && len(entry.Label) < 4 {
			var name [4]byte
			label.text = string(append(append(name[:0], column.Title...), entry.Label...))
		}
		if isOn(entry) {
			ink = p.accent
		}
		words, mark := setting(entry)
		switch {
		case entry.Gauge.Max != 1:
			// If it must scroll, the value goes first: a press changes that, and the cursor shows a turn.
			l = firstFit(p.w, small(label, span{words, ink}), small(span{mark, ink}, label))
		case small(label, span{text: "off"}).width() <= p.w:
			l = small(label, span{words, ink})
		default: // the dot below tells the rest
			l = firstFit(p.w, small(label, span{mark, ink}), small(span{label.text, ink}))
		}
	}
	due, age := p.takeTurns(age, max(readingTime(l, p.w), idle), e.Hint)
	if !due {
		return
	}
	p.cover()
	p.showFrom(l, min((p.w-l.width())/2, 1), p.band(0, 0), age)
	if len(columns) == 2 && max(len(columns[0].Entries), len(columns[1].Entries)) <= p.h-rowHeight {
		drawSwitchColumns(p, columns, cursor)
	} else {
		drawSwitchRow(p, columns, cursor)
	}
}

// drawSwitchColumns draws two columns side by side, an entry to a row: a long bar if
// on, a dot if off. The cursor's X is its column and its Y its row.
func drawSwitchColumns(p *painter, columns []screen.Column, cursor image.Point) {
	for i, column := range columns {
		x, width := i*p.w/2+p.w/16, min(p.w/4, 4)
		for row, entry := range column.Entries {
			dot, ink := box(x+2, rowHeight+row, 1, 1), p.faint
			if isOn(entry) {
				dot.Max.X, ink = dot.Min.X+width, p.accent
			} else if p.mono {
				ink = pixel.White
			}
			p.fill(dot, ink)
			if cursor == image.Pt(i, row) {
				p.fill(box(x, dot.Min.Y, 1, 1), p.text)
			}
		}
	}
}

// drawSwitchRow draws the columns end to end, an entry to a dot, with the cursor below
// its own.
func drawSwitchRow(p *painter, columns []screen.Column, cursor image.Point) {
	const gap = 3
	length, at := -gap, 0
	for i, column := range columns {
		if i == cursor.X {
			at = length + gap + cursor.Y
		}
		length += gap + len(column.Entries)
	}
	if length > p.w && len(columns) > 1 {
		only := max(cursor.X, 0)
		drawSwitchRow(p, columns[only:only+1], image.Pt(cursor.X-only, cursor.Y))
		return
	}
	// The row turns like pages, so that the cursor is seen to move.
	x := max(min((p.w-length)/2, 1), 0) - at/p.w*p.w
	dots := p.band(min(lineHeight, p.h-2), 1)
	switch {
	case p.room == twoLines:
		dots = p.band(rowHeight+1, 3)
	case p.h < 8 && !p.mono:
		dots = p.band(p.h-1, 1) // with no row to spare, the cursor is told by its colour
	}
	mark := box(x+at, min(dots.Max.Y+dots.Dy()/2, p.h-1), 1, dots.Dy()/2+1)
	for _, column := range columns {
		for _, entry := range column.Entries {
			ink := p.faint
			if isOn(entry) {
				ink = p.accent
			}
			p.fill(box(x, dots.Min.Y, 1, dots.Dy()), ink)
			x++
		}
		x += gap
	}
	if cursor.X >= 0 {
		p.fill(mark, p.text)
	}
}
