package app

import (
	"image"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/render/screen"
	"lifepanel/patterns"
)

// canvas is drawing on the board with a cursor.
type canvas struct {
	cursor image.Point
	axis   screen.Axis
	stamp  *engine.Grid // nil for the pen
	opened time.Time
}

func (a *App) openCanvas() {
	a.setPaused(true)
	board := a.run.board
	cursor := image.Pt(board.Width()/2, board.Height()/2)
	if board.Rule().Family().Scrolls() {
		cursor.Y = board.Height() - 1 // the only row with a future
	}
	a.open(&canvas{cursor: cursor, opened: a.now})
}

func (*canvas) name() string            { return "draw" }
func (*canvas) patience() time.Duration { return drawingPatience }

// keepOn wraps the cursor onto the board, whose size can change while drawing.
func (c *canvas) keepOn(board *engine.Board) {
	c.cursor = c.cursor.Mod(image.Rect(0, 0, board.Width(), board.Height()))
}

func (c *canvas) handle(a *App, m move) {
	board := a.run.board
	c.keepOn(board)
	switch m.kind {
	case turn:
		switch {
		case a.ui.byButtons && m.steps < 0: // two buttons serve best as right and down
			c.cursor.Y++
		case a.ui.byButtons || c.axis == screen.Across:
			c.cursor.X += m.steps
		default:
			c.cursor.Y += m.steps
		}
	case accept:
		c.mark(board)
		a.edited()
	case back:
		c.openTools(a)
	}
}

func (c *canvas) mark(board *engine.Board) {
	if c.stamp == nil {
		board.Set(c.cursor.X, c.cursor.Y, nextState(board, c.cursor))
		return
	}
	top := engine.State(board.Rule().States() - 1)
	for y := range c.stamp.Height() {
		for x, state := range c.stamp.Row(y) {
			if state != 0 {
				board.Set((c.cursor.X+x)%board.Width(), (c.cursor.Y+y)%board.Height(), min(state, top))
			}
		}
	}
}

// nextState is what the pen makes of a cell: each kind of live cell in turn, then a dead one.
func nextState(board *engine.Board, at image.Point) engine.State {
	kinds := board.Rule().States()
	if board.Rule().Family() == engine.Generations {
		kinds = 2 // the others are stages of dying
	}
	if next := int(board.At(at.X, at.Y)) + 1; next < kinds {
		return engine.State(next)
	}
	return 0
}

func (c *canvas) screen(a *App) screen.Screen {
	c.keepOn(a.run.board)
	marking := "cell"
	if c.stamp != nil {
		marking = "stamp"
	}
	hint := a.hint("move", marking, "tools")
	if a.ui.byButtons {
		hint = append(screen.Hint{{Control: "Step", Action: "right"}, {Control: "Rule", Action: "down"}}, a.hint("", marking, "tools")...)
	}
	return &screen.Canvas{Cursor: c.cursor, Axis: c.axis, Stamp: c.stamp, Hint: hint, Opened: c.opened, Since: a.ui.touched}
}

// tool is a row that acts and returns to the drawing.
func (c *canvas) tool(label string, act func(a *App)) item {
	return item{text: labelled(label, ""), choose: func(a *App) {
		a.ui.modes = []mode{c}
		act(a)
	}}
}

func (c *canvas) openTools(a *App) {
	var items []item
	switch {
	case a.ui.byButtons:
		items = append(items, c.tool("Draw on", func(*App) {}))
	case c.axis == screen.Across:
		items = append(items, c.tool("Up/down", func(*App) { c.axis = screen.Down }))
	default:
		items = append(items, c.tool("Left/right", func(*App) { c.axis = screen.Across }))
	}
	pen := c.tool("Pen", func(*App) { c.stamp = nil })
	if c.stamp != nil {
		items = append(items,
			c.tool("Turn", func(*App) { c.stamp = c.stamp.Turned() }),
			c.tool("Mirror", func(*App) { c.stamp = c.stamp.Mirrored() }),
		)
	}
	items = append(items,
		item{text: labelled("Stamp", ""), choose: func(a *App) {
			a.openByFamily("draw/Stamp", "Stamp", []item{pen}, func(p *patterns.Pattern) item {
				return c.tool(titleOf(p), func(*App) { c.stamp = p.Cells })
			})
		}},
		c.tool("Clear", (*App).clear),
		c.tool("Save", func(a *App) { a.save(a.Pattern()) }),
		command("Done", func(*App) {}),
		command("Play", func(a *App) {
			a.paused = true
			a.togglePlay()
		}),
	)
	a.openList(&list{id: "draw/Tools", title: "Tools", items: items, wait: drawingPatience, leave: (*App).closeScreens})
}

// Paint draws with the mouse at an LED. A click changes the cell, and a drag
// spreads that change along the pointer's way.
func (a *App) Paint(led image.Point, drag bool) {
	if !drag {
		a.ui.stroking = false
	}
	// A drag from a click that only woke the panel, or missed the board, has no start.
	if a.wakes() || drag && !a.ui.stroking {
		return
	}
	a.endPreview()
	a.ui.toasts = nil
	board := a.run.board
	cell, ok := a.view.renderer.Viewport().Cell(led)
	if !ok {
		return
	}
	if !drag {
		a.ui.stroking, a.ui.ink, a.ui.stroke = true, nextState(board, cell), cell
	}
	way := a.ui.stroke.Sub(cell)
	length := max(way.X, -way.X, way.Y, -way.Y, 1)
	for i := range length {
		at := cell.Add(way.Mul(i).Div(length))
		board.Set(at.X, at.Y, a.ui.ink)
	}
	a.ui.stroke = cell
	a.setPaused(true)
	a.edited()
}
