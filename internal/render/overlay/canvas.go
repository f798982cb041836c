package overlay

import (
	"image"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/render/pixel"
	"lifepanel/internal/render/screen"
)

// The cursor blinks short against what lies under it and then shows that for
// longer, so that even in monochrome a live cell can be told from a dead one.
const cursorFlash, cursorRest = 250 * time.Millisecond, 450 * time.Millisecond

func drawCanvas(p *painter, c *screen.Canvas) {
	board := p.view.Board
	if board.Empty() {
		return
	}
	at, age := c.Cursor.Mod(board), p.age(c.Since)
	if c.Stamp == nil {
		drawPen(p, at, c.Axis, age)
	} else {
		drawGuide(p, at, c.Axis, age)
		drawStamp(p, c.Stamp, at, age)
	}
	drawCanvasHint(p, c, at)
}

// drawGuide shows the line along which turning moves the cursor. In monochrome
// only its ends are marked, and only just after a move, lest they pass for cells.
func drawGuide(p *painter, at image.Point, axis screen.Axis, age time.Duration) {
	board := p.view.Board
	cells := box(0, at.Y, board.Dx(), 1)
	if axis == screen.Down {
		cells = box(at.X, 0, 1, board.Dy())
	}
	if p.mono {
		if page, _ := p.page(age, cursorFlash); page == 0 {
			p.fillCells(box(cells.Min.X, cells.Min.Y, 1, 1), pixel.White)
			p.fillCells(box(cells.Max.X-1, cells.Max.Y-1, 1, 1), pixel.White)
		}
		return
	}
	leds, ink := p.clip(p.view.LEDs(cells)), p.faint.Scaled(pixel.Whole*3/4)
	for y := leds.Min.Y; y < leds.Max.Y; y++ {
		row := p.row(leds, y)
		for x, c := range row {
			if !c.Lit() {
				row[x] = ink
			}
		}
	}
}

// drawPen draws the cursor on one cell.
func drawPen(p *painter, at image.Point, axis screen.Axis, age time.Duration) {
	leds, under := p.clip(p.view.LEDs(box(at.X, at.Y, 1, 1))), pixel.Black
	if !leds.Empty() {
		under = p.row(leds, leds.Min.Y)[0]
	}
	drawGuide(p, at, axis, age)
	phase, _ := p.cycle(age, cursorFlash, cursorRest)
	switch flash := phase == 0; {
	case flash && under.Light() > p.text.Light()*3/4:
		p.fillLEDs(leds, p.glow) // the text's ink would not show on so bright a cell
	case flash:
		p.fillLEDs(leds, p.text)
	case !p.mono && !under.Lit():
		p.fillLEDs(leds, p.muted)
	}
}

// drawStamp draws the pattern in hand, which wraps around the edges. It is mostly on, to be recognised.
func drawStamp(p *painter, cells *engine.Grid, at image.Point, age time.Duration) {
	ink := p.text
	if phase, _ := p.cycle(age, cursorRest, cursorFlash); phase == 1 {
		if p.mono {
			return
		}
		ink = p.dull
	}
	for y := range min(cells.Height(), p.view.Board.Dy()) {
		for x, state := range cells.Row(y)[:min(cells.Width(), p.view.Board.Dx())] {
			if state != 0 {
				p.fillCells(box(at.X+x, at.Y+y, 1, 1), ink)
			}
		}
	}
}

// drawCanvasHint passes the hint once, on the side away from the cursor. Where it
// hides much of the board, it goes as soon as the owner starts to draw.
func drawCanvasHint(p *painter, c *screen.Canvas, at image.Point) {
	switch age := p.age(c.Opened); {
	case p.room == manyLines && at.Y > p.view.Board.Dy()/2:
		p.hintStrip(c.Hint, 0, 0, age)
	case p.room == manyLines:
		p.hintStrip(c.Hint, p.h-rowHeight, 0, age)
	case !c.Since.After(c.Opened):
		p.hintOnce(age, 0, c.Hint)
	}
}
