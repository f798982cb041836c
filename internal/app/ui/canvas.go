package ui

import (
	"image"
	"slices"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/app/play"
	"lifepanel/internal/library"
	"lifepanel/internal/render/screen"
	"lifepanel/patterns"
)

// canvas is drawing on the board with a cursor.
type canvas struct {
	cursor image.Point
	axis   screen.Axis
	stamp  *engine.Grid // nil for the pen
	opened time.Time
	paused bool // the board was, before it opened
}

func openCanvas(u *UI) {
	if u.Player.Run.Board.Population() == 0 && u.Player.Run.Name != play.DrawingName {
		u.Director.Clear() // for the owner's rule
	}
	paused := u.Director.Paused()
	u.Director.SetPaused(true)
	u.Screens.open(&canvas{cursor: firstCursor(u), opened: u.Player.Now(), paused: paused})
}

func firstCursor(u *UI) image.Point {
	board := u.Player.Run.Board
	window := u.Player.Lens.Viewport().Window()
	cursor := window.Min.Add(window.Size().Div(2))
	if board.Rule().Family().Scrolls() {
		cursor.Y = board.Height() - 1 // the only row with a future
	}
	return cursor
}

// close ends the pause that the canvas began, unless there is a drawing to keep still.
func (c *canvas) close(u *UI) {
	u.Player.Lens.HandBack()
	if !c.paused && !u.Director.Drawn() {
		u.Director.SetPaused(false)
	}
}

func (*canvas) name() string           { return "draw" }
func (*canvas) timeout() time.Duration { return DrawingTimeout }

// keepInView wraps the cursor onto the board, whose size can change while drawing, and scrolls to it.
func (c *canvas) keepInView(u *UI) {
	board := u.Player.Run.Board
	c.cursor = c.cursor.Mod(image.Rect(0, 0, board.Width(), board.Height()))
	u.Player.Lens.Reveal(image.Rectangle{Min: c.cursor, Max: c.cursor.Add(image.Pt(1, 1))})
}

func (c *canvas) handle(u *UI, m move) {
	c.keepInView(u)
	defer c.keepInView(u)
	switch m.kind {
	case turn:
		switch {
		case u.byButtons && m.steps < 0: // two buttons serve best as right and down
			c.cursor.Y++
		case u.byButtons || (c.axis == screen.Across) != m.pressed:
			c.cursor.X += m.steps
		default:
			c.cursor.Y += m.steps
		}
	case accept:
		u.Director.Edit(false, c.mark)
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

// nextState is what the pen makes of a cell: each kind of live cell in turn, then a dead one. Of levels it knows only full and empty.
func nextState(board *engine.Board, at image.Point) engine.State {
	switch state := board.At(at.X, at.Y); {
	case int(state) >= engine.LiveStates(board.Rule()):
		return 0
	case board.Rule().Family().StateKind() == engine.LevelStates:
		return engine.FullLevel
	default:
		return state + 1
	}
}

func (c *canvas) screen(u *UI) screen.Screen {
	c.keepInView(u)
	marking := "cell"
	if c.stamp != nil {
		marking = "stamp"
	}
	hint := u.hint("move", marking, "tools")
	if u.byButtons {
		hint = append(screen.Hint{{Control: "Step", Action: "right"}, {Control: "Rule", Action: "down"}}, u.hint("", marking, "tools")...)
	}
	if !u.byButtons {
		other := [...]string{screen.Across: "up/down", screen.Down: "across"}[c.axis]
		hint = slices.Insert(hint, 1, screen.Phrase{Control: "Push+turn", Action: other})
	}
	if rule := u.Player.Run.Board.Rule(); rule != engine.Life() { // or a glider that dies would be a riddle
		hint = slices.Insert(hint, 0, screen.Phrase{Action: u.Settings.RuleTitle(rule) + " rule"})
	}
	return &screen.Canvas{Cursor: c.cursor, Axis: c.axis, Stamp: c.stamp, Hint: hint, Opened: c.opened, Since: u.Screens.touched}
}

func (c *canvas) openTools(u *UI) {
	// tool is a row that acts and returns to the drawing.
	tool := func(icon screen.Icon, label string, act func()) item {
		return item{icon: icon, text: labelled(label, ""), choose: func() {
			u.Screens.modes = []mode{c}
			act()
		}}
	}
	items := []item{
		tool(screen.SaveIcon, "Save", func() { u.Save(u.Director.Pattern()) }),
		tool(screen.ClearIcon, "Clear", func() {
			window := u.Player.Lens.Viewport().Window()
			if u.Director.Clear(); u.Player.Lens.Viewport().Window() != window { // the scene had a world or a zoom of its own
				c.cursor = firstCursor(u)
			}
		}),
		tool(screen.UndoIcon, "Undo", func() {
			_ = u.Undo() // the panel tells of a refusal
			u.Director.SetPaused(true)
		}),
		submenu(screen.StampIcon, "Stamp", func() {
			openGroups(u, "draw/Stamp", "Stamp", tool(screen.PenIcon, "Pen", func() { c.stamp = nil }), func(e *library.Entry) item {
				return tool(screen.NoIcon, titleOf(e), func() { c.pickUp(u, e) })
			})
		}),
	}
	if c.stamp != nil {
		items = append(items,
			tool(screen.TurnIcon, "Turn", func() { c.stamp = c.stamp.Turned() }),
			tool(screen.MirrorIcon, "Mirror", func() { c.stamp = c.stamp.Mirrored() }),
		)
	}
	switch {
	case u.byButtons:
		items = append(items, tool(screen.DrawIcon, "Draw on", func() {}))
	case c.axis == screen.Across:
		items = append(items, tool(screen.AxisIcon, "Up/down", func() { c.axis = screen.Down }))
	default:
		items = append(items, tool(screen.AxisIcon, "Left/right", func() { c.axis = screen.Across }))
	}
	items = append(items, command(u, screen.DoneIcon, "Done", func() {}), command(u, screen.PlayIcon, "Play", func() { u.SetPlaying(true) }))
	u.Screens.open(&list{id: "draw/Tools", title: "Tools", rows: rowsOf(items...), wait: DrawingTimeout, leave: u.Screens.Close})
}

// pickUp takes a pattern as the stamp, if the board has room for it.
func (c *canvas) pickUp(u *UI, e *library.Entry) {
	if board := u.Player.Run.Board; !e.Fits(image.Pt(board.Width(), board.Height())) {
		u.Screens.Tell(screen.Warn("Too large", titleOf(e), "Too large"))
		return
	}
	u.Director.Open(e, func(p *patterns.Pattern) {
		c.stamp = p.Cells
		u.Player.Picture.Repaint()
	})
}
