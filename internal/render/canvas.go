package render

import (
	"image"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/render/screen"
)

// The cursor blinks short against what lies under it and then shows that for
// longer, so that even in monochrome a live cell can be told from a dead one.
const cursorFlash, cursorRest = 250 * time.Millisecond, 450 * time.Millisecond

func (p *painter) canvas(c *screen.Canvas) {
	board := p.view.board()
	if board.Empty() {
		return
	}
	at, age := c.Cursor.Mod(board), p.age(c.Since)
	if c.Stamp == nil {
		p.pen(at, c.Axis, age)
	} else {
		p.guide(at, c.Axis, age)
		p.stamp(c.Stamp, at, age)
	}
	p.canvasHint(c, at)
}

// guide shows the line along which turning moves the cursor. In monochrome
// only its ends are marked, and only just after a move, lest they pass for cells.
func (p *painter) guide(at image.Point, axis screen.Axis, age time.Duration) {
	board := p.view.board()
	cells := box(0, at.Y, board.Dx(), 1)
	if axis == screen.Down {
		cells = box(at.X, 0, 1, board.Dy())
	}
	if p.mono {
		if page, _ := p.page(age, cursorFlash); page == 0 {
			p.fillCells(box(cells.Min.X, cells.Min.Y, 1, 1), white)
			p.fillCells(box(cells.Max.X-1, cells.Max.Y-1, 1, 1), white)
		}
		return
	}
	leds, ink := p.clip(p.view.leds(cells)), p.faint.scaled(whole*3/4)
	for y := leds.Min.Y; y < leds.Max.Y; y++ {
		row := p.row(leds, y)
		for x, c := range row {
			if !c.lit() {
				row[x] = ink
			}
		}
	}
}

// pen draws the cursor on one cell.
func (p *painter) pen(at image.Point, axis screen.Axis, age time.Duration) {
	leds, under := p.clip(p.view.leds(box(at.X, at.Y, 1, 1))), black
	if !leds.Empty() {
		under = p.row(leds, leds.Min.Y)[0]
	}
	p.guide(at, axis, age)
	phase, _ := p.cycle(age, cursorFlash, cursorRest)
	switch flash := phase == 0; {
	case flash && under.light() > p.text.light()*3/4:
		p.fillLEDs(leds, p.glow) // the text's ink would not show on so bright a cell
	case flash:
		p.fillLEDs(leds, p.text)
	case !p.mono && !under.lit():
		p.fillLEDs(leds, p.muted)
	}
}

// stamp draws the pattern in hand, which wraps around the edges. It is mostly on, to be recognised.
func (p *painter) stamp(cells *engine.Grid, at image.Point, age time.Duration) {
	ink := p.text
	if phase, _ := p.cycle(age, cursorRest, cursorFlash); phase == 1 {
		if p.mono {
			return
		}
		ink = p.dull
	}
	for y := range min(cells.Height(), p.view.height) {
		for x, state := range cells.Row(y)[:min(cells.Width(), p.view.width)] {
			if state != 0 {
				cell := at.Add(image.Pt(x, y)).Mod(p.view.board())
				p.fillLEDs(p.view.leds(box(cell.X, cell.Y, 1, 1)), ink)
			}
		}
	}
}

// canvasHint passes the hint once, on the side away from the cursor. Where it
// hides much of the board, it goes as soon as the owner starts to draw.
func (p *painter) canvasHint(c *screen.Canvas, at image.Point) {
	if len(c.Hint) == 0 || p.room != manyLines && c.Since.After(c.Opened) {
		return
	}
	age := p.age(c.Opened)
	if p.room != manyLines {
		if page, age := p.page(age, p.hintPageTime(c.Hint)); page == 0 {
			p.hintPage(c.Hint, age)
		}
		return
	}
	y := p.h - rowHeight
	if at.Y > p.view.height/2 {
		y = 0
	}
	p.hintStrip(c.Hint, y, 0, age)
}
