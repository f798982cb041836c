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
	y, window := p.h-rowHeight, p.view.Window()
	if at.Sub(window.Min).Mod(board).Y > window.Dy()/2 { // the hint keeps away from the cursor
		y = 0
	}
	drawOpeningHint(p, c.Hint, y, c.Opened, c.Since)
}

// drawGuide shows the line along which turning moves the cursor. In monochrome
// only its ends are marked, and only just after a move, lest they pass for cells.
func drawGuide(p *painter, at image.Point, axis screen.Axis, age time.Duration) {
	window := p.view.Window()
	line := box(window.Min.X, at.Y, window.Dx(), 1)
	if axis == screen.Down {
		line = box(at.X, window.Min.Y, 1, window.Dy())
	}
	if p.mono {
		if page, _ := p.page(age, cursorFlash); page == 0 {
			p.fillCell(line.Min, pixel.White)
			p.fillCell(line.Max.Sub(image.Pt(1, 1)), pixel.White)
		}
		return
	}
	ink := p.faint.Scaled(pixel.Whole * 3 / 4)
	for leds := range p.view.LEDs(p.view.Squares(line)) {
		leds = p.clip(leds)
		for y := leds.Min.Y; y < leds.Max.Y; y++ {
			row := p.row(leds, y)
			for x, c := range row {
				if !c.Lit() {
					row[x] = ink
				}
			}
		}
	}
}

// drawPen draws the cursor on one cell.
func drawPen(p *painter, at image.Point, axis screen.Axis, age time.Duration) {
	under := pixel.Black
	for leds := range p.view.LEDs(p.view.Squares(box(at.X, at.Y, 1, 1))) {
		if leds = p.clip(leds); !leds.Empty() {
			under = p.row(leds, leds.Min.Y)[0]
		}
	}
	drawGuide(p, at, axis, age)
	phase, _ := p.cycle(age, cursorFlash, cursorRest)
	switch flash := phase == 0; {
	case flash && under.Light() > p.text.Light()*3/4:
		p.fillCell(at, p.glow) // the text's ink would not show on so bright a cell
	case flash:
		p.fillCell(at, p.text)
	case !p.mono && !under.Lit():
		p.fillCell(at, p.muted)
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
	// Going over the window keeps the work small however large the stamp is.
	window, board := p.view.Window(), p.view.Board
	for y := window.Min.Y; y < window.Max.Y; y++ {
		from := image.Pt(window.Min.X, y).Sub(at).Mod(board)
		for x := window.Min.X; x < window.Max.X && from.Y < cells.Height(); x++ {
			if cells.At(from.X, from.Y) != 0 {
				p.fillCell(image.Pt(x, y), ink)
			}
			if from.X++; from.X == board.Max.X {
				from.X = 0
			}
		}
	}
}

// drawOpeningHint passes a hint once, in a strip from row y. On a small panel it
// hides the board, and so goes as soon as the owner has done something.
func drawOpeningHint(p *painter, hint screen.Hint, y int, opened, since time.Time) {
	if p.room == manyLines {
		p.hintStrip(hint, y, 0, p.age(opened))
	} else if !since.After(opened) {
		p.hintOnce(p.age(opened), 0, hint)
	}
}
