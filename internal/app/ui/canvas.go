package ui

import (
	"image"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/app/play"
	"lifepanel/internal/app/scene"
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

func openCanvas(u *UI) {
	u.Director.SetPaused(true)
	board := u.Player.Run.Board
	cursor := image.Pt(board.Width()/2, board.Height()/2)
	if board.Rule().Family().Scrolls() {
		cursor.Y = board.Height() - 1 // the only row with a future
	}
	u.Screens.open(&canvas{cursor: cursor, opened: u.Player.Now()})
}

func (*canvas) name() string           { return "draw" }
func (*canvas) timeout() time.Duration { return DrawingTimeout }

// keepOn wraps the cursor onto the board, whose size can change while drawing.
func (c *canvas) keepOn(board *engine.Board) {
	c.cursor = c.cursor.Mod(image.Rect(0, 0, board.Width(), board.Height()))
}

func (c *canvas) handle(u *UI, m move) {
	board := u.Player.Run.Board
	c.keepOn(board)
	switch m.kind {
	case turn:
		switch {
		case u.byButtons && m.steps < 0: // two buttons serve best as right and down
			c.cursor.Y++
		case u.byButtons || c.axis == screen.Across:
			c.cursor.X += m.steps
		default:
			c.cursor.Y += m.steps
		}
	case accept:
		u.Director.Edit(c.mark)
	case back:
		c.openTools(u)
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
	if state := board.At(at.X, at.Y); int(state) < engine.LiveStates(board.Rule()) {
		return state + 1
	}
	return 0
}

func (c *canvas) screen(u *UI) screen.Screen {
	c.keepOn(u.Player.Run.Board)
	marking := "cell"
	if c.stamp != nil {
		marking = "stamp"
	}
	hint := u.hint("move", marking, "tools")
	if u.byButtons {
		hint = append(screen.Hint{{Control: "Step", Action: "right"}, {Control: "Rule", Action: "down"}}, u.hint("", marking, "tools")...)
	}
	return &screen.Canvas{Cursor: c.cursor, Axis: c.axis, Stamp: c.stamp, Hint: hint, Opened: c.opened, Since: u.Screens.touched}
}

func (c *canvas) openTools(u *UI) {
	// tool is a row that acts and returns to the drawing.
	tool := func(label string, act func()) item {
		return item{text: labelled(label, ""), choose: func() {
			u.Screens.modes = []mode{c}
			act()
		}}
	}
	var items []item
	switch {
	case u.byButtons:
		items = append(items, tool("Draw on", func() {}))
	case c.axis == screen.Across:
		items = append(items, tool("Up/down", func() { c.axis = screen.Down }))
	default:
		items = append(items, tool("Left/right", func() { c.axis = screen.Across }))
	}
	if c.stamp != nil {
		items = append(items,
			tool("Turn", func() { c.stamp = c.stamp.Turned() }),
			tool("Mirror", func() { c.stamp = c.stamp.Mirrored() }),
		)
	}
	items = append(items,
		item{text: labelled("Stamp", ""), choose: func() {
			openByFamily(u, "draw/Stamp", "Stamp", tool("Pen", func() { c.stamp = nil }), func(p *patterns.Pattern) item {
				return tool(scene.Title(p), func() { c.stamp = p.Cells })
			})
		}},
		tool("Clear", u.clear),
		tool("Save", func() { u.Save(play.PatternOf(u.Player.Run.Name, u.Player.Run.Board)) }),
		command(u, "Done", func() {}),
		command(u, "Play", func() { u.setPlaying(true) }),
	)
	u.Screens.open(&list{id: "draw/Tools", title: "Tools", items: items, wait: DrawingTimeout, leave: u.Screens.Close})
}

// stroke is a line that the mouse is drawing.
type stroke struct {
	ink engine.State
	end image.Point
}

// Paint draws with the mouse at an LED. A click changes the cell, and a drag
// spreads that change along the pointer's way.
func (u *UI) Paint(led image.Point, drag bool) {
	if !drag {
		u.stroke = nil
	}
	// A drag from a click that only woke the panel, or missed the board, has no start.
	if u.wakes() || drag && u.stroke == nil {
		return
	}
	u.Director.Interrupt()
	u.Screens.toasts = nil
	cell, ok := u.Player.Picture.CellAt(led)
	if !ok {
		return
	}
	if !drag {
		u.stroke = &stroke{nextState(u.Player.Run.Board, cell), cell}
	}
	way := u.stroke.end.Sub(cell)
	length := max(way.X, -way.X, way.Y, -way.Y, 1)
	u.Director.Edit(func(board *engine.Board) {
		for i := range length {
			at := cell.Add(way.Mul(i).Div(length))
			board.Set(at.X, at.Y, u.stroke.ink)
		}
	})
	u.stroke.end = cell
	u.Director.SetPaused(true)
}
