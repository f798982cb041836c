package ui

import (
	"image"

	"lifepanel/engine"
)

// stroke is a line that the mouse is drawing, or on the Pan screen a drag of the world.
type stroke struct {
	ink engine.State
	led image.Point
}

// Paint draws with the mouse at an LED. A click changes the cell, and a drag
// spreads that change along the pointer's way.
func (u *UI) Paint(led image.Point, drag bool) {
	if !drag {
		u.stroke = nil
	}
	// A drag from a click that only woke the panel, or missed the board, has no start.
	if u.ignores() || drag && u.stroke == nil {
		return
	}
	if _, open := u.Screens.top().(*panning); open {
		if drag {
			DragView(u, led.Sub(u.stroke.led))
		}
		u.stroke = &stroke{led: led}
		return
	}
	u.Screens.closePreview()
	view := u.Player.Lens.Viewport()
	cell, ok := view.Cell(led)
	if !ok {
		return
	}
	if !drag {
		u.stroke = &stroke{nextState(u.Player.Run.Board, cell), led}
	}
	// The line runs over LEDs and not cells, since the seam of the world may lie between its ends.
	way := u.stroke.led.Sub(led)
	length := max(way.X, -way.X, way.Y, -way.Y, 1)
	u.Director.Edit(drag, func(board *engine.Board) {
		for i := range length {
			if at, ok := view.Cell(led.Add(way.Mul(i).Div(length))); ok {
				board.Set(at.X, at.Y, u.stroke.ink)
			}
		}
	})
	u.stroke.led = led
	u.Director.SetPaused(true)
}
