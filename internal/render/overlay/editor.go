package overlay

import (
	"cmp"
	"image"
	"time"

	"lifepanel/internal/render/font"
	"lifepanel/internal/render/pixel"
	"lifepanel/internal/render/screen"
)

// maxCounts is the number of neighbour counts of a Life-like rule, 0 to 8.
const maxCounts = 9

// roomyEditor is the least width that leaves some board between the columns.
const roomyEditor = 48

// drawEditor draws the columns along the left and right of a large panel, so that the board runs on between them.
func drawEditor(p *painter, e *screen.Editor) {
	age := p.age(e.Since)
	columns := e.Columns[:min(len(e.Columns), 2)]
	if p.room != manyLines {
		drawSmallEditor(p, e, columns, age)
		return
	}
	head, foot := p.band(0, lineHeight), p.foot(e.Hint)
	if p.h >= tall {
		head = p.band(0, rowHeight)
	}
	p.clearForText(head)
	p.clearForText(image.Rect(0, foot.Min.Y-1, p.w, p.h))
	head.Min.Y = head.Max.Y - lineHeight

	current := e.Column
	if p.w < roomyEditor {
		p.cover()
		if len(columns) == 2 && !isCounts(columns[0]) { // two lists do not fit
			only := min(max(current, 0), 1)
			columns, current = columns[only:only+1], 0
		}
	}
	for i, column := range columns {
		side := image.Rect(0, head.Max.Y, p.w/len(columns), foot.Min.Y)
		counts := isCounts(column)
		if counts && p.h-side.Min.Y > maxCounts*lineHeight {
			side.Max.Y = p.h // all in one file, with the hint between the files
		}
		var pad keypad
		if counts {
			pad = keypadFor(side.Size())
			side.Max.X = pad.width()
		} else {
			side.Max.X = min(side.Max.X, listWidth(p, column))
		}
		side = side.Add(image.Pt(i*(p.w-side.Dx()), 0))

		title, selected := span{column.Title, p.muted}, -1
		if i == current && !e.Done {
			title.ink, selected = p.text, e.Row
		}
		p.clearForText(box(side.Min.X-1, side.Min.Y, side.Dx()+2, side.Dy()))
		if counts {
			drawKeypad(p, pad, column.Entries, side.Min, selected, age)
		} else {
			drawEntries(p, column.Entries, side, selected, e.Row, age)
		}

		// The title goes in the corner, and the rule has what is left of the head.
		width := min(font.Small.Width(title.text), side.Dx()-2)
		margin := min((side.Dx()-width)/2, 3)
		corner := box(margin+i*(p.w-width-2*margin), head.Min.Y, width, 0)
		if !e.Done {
			p.writeCut(title, corner)
		}
		if i == 0 {
			head.Min.X = corner.Max.X + spanGap
		} else {
			head.Max.X = corner.Min.X - spanGap
		}
		if side.Max.Y == p.h {
			foot = box(side.Dx(), foot.Min.Y, p.w-2*side.Dx(), foot.Dy())
		}
	}
	p.hintAt(e.Hint, foot, age)

	const leastRule = 16 // dots, below which scrolling text cannot be read
	done, rule := span{string(screen.DoneIcon) + " Done", p.accent}, span{e.Rule, p.text}
	switch {
	case e.Done:
		p.fill(p.band(0, head.Max.Y), p.glow)
		p.show(firstFit(p.w, small(done, rule), small(done)), p.band(head.Min.Y, 0), age)
	case head.Dx() >= leastRule:
		p.show(small(rule), head, age)
	}
}

// isCounts reports whether a column is one of neighbour counts: a few switches named by a digit.
func isCounts(c screen.Column) bool {
	for _, entry := range c.Entries {
		if entry.Gauge.Max != 1 || len(entry.Label) != 1 {
			return false
		}
	}
	return len(c.Entries) <= maxCounts
}

func isOn(e screen.Entry) bool { return e.Gauge.Value > 0 }

// keypad is the layout of a column of counts: as few abreast as its height allows.
type keypad struct{ abreast, pitch int }

func keypadFor(space image.Point) keypad {
	rows := max((space.Y-1)/lineHeight, 1)
	k := keypad{abreast: (maxCounts + rows - 1) / rows, pitch: 4}
	if space.X > 6*k.abreast {
		k.pitch = 6
	}
	return k
}

func (k keypad) width() int { return k.abreast*k.pitch + 2 }

// drawKeypad draws counts as keys that are lit when on. The selected one is
// white, or in monochrome blinks as the drawing cursor does.
func drawKeypad(p *painter, k keypad, entries []screen.Entry, origin image.Point, selected int, age time.Duration) {
	for i, entry := range entries {
		key := box(origin.X+1+i%k.abreast*k.pitch, origin.Y+1+i/k.abreast*lineHeight, k.pitch-1, font.Small.Cap)
		digit := span{entry.Label, p.dull}
		switch {
		case isOn(entry):
			p.fill(key, p.glow)
			digit.ink = p.accent
		case p.mono:
			digit.text = "·"
		}
		if i == selected && p.mono {
			if phase, _ := p.cycle(age, cursorRest, cursorFlash); phase == 1 {
				p.fill(key, pixel.White)
			}
			p.fill(box(key.Min.X-1, key.Min.Y+2, 1, 1), pixel.White)
		} else if i == selected {
			digit.ink = p.text
			p.fill(box(key.Min.X-1, key.Min.Y, 1, key.Dy()), p.key)
			p.fill(box(key.Max.X, key.Min.Y, 1, key.Dy()), p.key)
		}
		p.show(small(digit), key, 0)
	}
}

// setting returns an entry's value in words, and as a mark for where they do not fit.
func setting(e screen.Entry) (words, mark string) {
	switch {
	case e.Gauge.Max != 1:
		return e.Value, cmp.Or(e.Short, e.Value)
	case isOn(e):
		return "on", font.On
	}
	return "off", font.Off
}

// listWidth returns the width that a column needs as a list. It does not
// depend on the values, so that the layout keeps still while they change.
func listWidth(p *painter, c screen.Column) int {
	width := font.Small.Width(c.Title)
	for _, entry := range c.Entries {
		value := font.On
		if entry.Gauge.Max != 1 {
			value = "none" // as wide as a choice gets
		}
		width = max(width, small(span{text: entry.Label}, span{text: value}).width())
	}
	return width + 2 + p.inset
}

// drawEntries draws a column as a list that keeps row near in view.
func drawEntries(p *painter, entries []screen.Entry, r image.Rectangle, selected, near int, age time.Duration) {
	rows := max(r.Dy()/rowHeight, 1)
	first := window(near, len(entries), rows)
	for i, entry := range entries[first:min(first+rows, len(entries))] {
		words, mark := setting(entry)
		if entry.Gauge.Max == 1 {
			words = mark // a column of marks is taken in at a lineTime
		}
		row := box(r.Min.X, r.Min.Y+i*rowHeight, r.Dx(), rowHeight)
		drawItem(p, screen.Item{Text: screen.Text{Label: entry.Label, Value: words, Short: mark}}, row, 0, first+i == selected, age)
	}
}
