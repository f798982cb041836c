// Package viewport says which cell of the board each LED of the panel shows.
package viewport

import "image"

// Viewport is the place of a board on a panel.
type Viewport struct {
	Panel  image.Point     // its size in LEDs
	Board  image.Rectangle // all of its cells
	Zoom   int             // LEDs to a cell's side
	Origin image.Point     // the LED at the top left of cell (0, 0); it may be off the panel
}

// New centres a board on a panel.
func New(panel, board image.Point, zoom int) Viewport {
	return Viewport{panel, image.Rectangle{Max: board}, zoom, panel.Sub(board.Mul(zoom)).Div(2)}
}

// Cell returns the cell that an LED shows, if it shows one.
func (v Viewport) Cell(led image.Point) (cell image.Point, ok bool) {
	return led.Sub(v.Origin).Div(v.Zoom), led.In(v.LEDs(v.Board))
}

// LEDs returns the LEDs that some cells cover, on the panel or off it.
func (v Viewport) LEDs(cells image.Rectangle) image.Rectangle {
	return image.Rectangle{Min: cells.Min.Mul(v.Zoom), Max: cells.Max.Mul(v.Zoom)}.Add(v.Origin)
}

// Shown returns the LEDs that show the board.
func (v Viewport) Shown() image.Rectangle {
	return v.LEDs(v.Board).Intersect(image.Rectangle{Max: v.Panel})
}

// Wrapped is LEDs for cells that may run over the board's edges and wrap. Some parts may be empty.
func (v Viewport) Wrapped(cells image.Rectangle) (parts [4]image.Rectangle) {
	cells = cells.Add(cells.Min.Mod(v.Board).Sub(cells.Min))
	for i := range parts {
		parts[i] = v.LEDs(cells.Sub(image.Pt(i%2*v.Board.Dx(), i/2*v.Board.Dy())).Intersect(v.Board))
	}
	return parts
}
