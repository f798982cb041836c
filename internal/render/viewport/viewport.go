// Package viewport says which cell of the board each LED of the panel shows.
//
// Between the two lie squares. A square is what gets one colour: a cell, or
// below zoom 1 several merged cells. Squares are fixed to the board, so that
// panning never regroups their cells.
package viewport

import (
	"image"
	"iter"

	"lifepanel/engine"
)

// View is the part of a board that the panel should show.
type View struct {
	// Corner is the top left cell. It is taken round the seam of a board that
	// wraps, and kept inside any other. Along an axis on which the board fits
	// the panel it is ignored, and the board is centred. But a smooth family's torus
	// that is just the panel's size can be rolled, to keep a large creature whole.
	Corner image.Point
	Zoom   Zoom
	// Tile repeats a board that wraps and is smaller than the panel.
	Tile bool
	// Fraction moves the corner on by less than a square, in [Fractions] of a cell.
	// Only cells whose states are levels can be shown so.
	Fraction image.Point
}

// A window can take Fractions places within one cell.
const (
	FractionBits = 4
	Fractions    = 1 << FractionBits
)

// Around returns the view that has the given cell in its middle.
func Around(centre, panel image.Point, z Zoom) View {
	return View{Corner: centre.Sub(z.Window(panel).Div(2)), Zoom: z}
}

// Viewport is a view worked out for one board and panel. Make one with [New].
type Viewport struct {
	Zoom  Zoom
	Board image.Rectangle // all of its cells
	Grid  image.Rectangle // all of its squares
	// First is the top left square on show, and Size the number on show. Past
	// the end of Grid they go on from its start.
	First, Size image.Point
	Fraction    image.Point // as in View
	// Origin is the LED at the top left of the first square, and Shown the LEDs
	// that show the board. Origin is off a panel that is smaller than a square.
	Origin image.Point
	Shown  image.Rectangle

	tile, wrapsAcross, wrapsDown, rolls bool
}

// New returns the viewport of a panel, whose size is in LEDs, on a board.
func New(panel image.Point, board engine.Config, view View) Viewport {
	z := view.Zoom.valid()
	v := Viewport{Zoom: z, Board: image.Rect(0, 0, board.Width, board.Height), tile: view.Tile, Fraction: view.Fraction}
	if v.Board.Empty() {
		return v
	}
	room := z.Window(panel).Div(z.Cells())
	v.wrapsAcross = board.Edges == engine.Wrap
	v.wrapsDown = v.wrapsAcross && (board.Rule == nil || !board.Rule.Family().Scrolls()) // a history's last row does not meet its first
	v.rolls = v.wrapsAcross && board.Rule != nil && board.Rule.Family().Smooth()
	v.Grid.Max = image.Pt(v.squaresIn(board.Width), v.squaresIn(board.Height))
	v.First.X, v.Size.X = v.place(view.Corner.X, board.Width, room.X, v.wrapsAcross)
	v.First.Y, v.Size.Y = v.place(view.Corner.Y, board.Height, room.Y, v.wrapsDown)
	leds := v.Size.Mul(z.LEDs())
	v.Origin = panel.Sub(leds).Div(2)
	v.Shown = image.Rectangle{Max: leds}.Add(v.Origin).Intersect(image.Rectangle{Max: panel})
	return v
}

// place returns the first square on show along one axis, and their number.
func (v Viewport) place(corner, cells, room int, wraps bool) (first, count int) {
	switch squares := v.squaresIn(cells); {
	case squares <= room && wraps && v.tile:
		return mod((squares-room)/2, squares), room
	case squares < room, squares == room && !v.rolls:
		return 0, squares
	case wraps:
		return mod(corner, cells) / v.Zoom.Cells(), room
	default:
		return min(max(corner, 0)/v.Zoom.Cells(), squares-room), room
	}
}

func (v Viewport) squaresIn(cells int) int { return (cells + v.Zoom.Cells() - 1) / v.Zoom.Cells() }

func mod(a, n int) int { return (a%n + n) % n }

// Window returns the cells on show. Min is on the board; Max may lie past its seam.
func (v Viewport) Window() image.Rectangle {
	w := image.Rectangle{Min: v.First.Mul(v.Zoom.Cells()), Max: v.First.Add(v.Size).Mul(v.Zoom.Cells())}
	short := v.Grid.Max.Mul(v.Zoom.Cells()).Sub(v.Board.Max) // cells that the last square lacks
	if v.Size.X >= v.Grid.Max.X && (v.tile || v.First.X == 0) {
		w.Min.X, w.Max.X = 0, v.Board.Max.X
	} else if w.Max.X > v.Board.Max.X {
		w.Max.X -= short.X
	}
	if v.Size.Y >= v.Grid.Max.Y && (v.tile || v.First.Y == 0) {
		w.Min.Y, w.Max.Y = 0, v.Board.Max.Y
	} else if w.Max.Y > v.Board.Max.Y {
		w.Max.Y -= short.Y
	}
	return w
}

// View returns the view that gives this viewport, with its corner on the board.
func (v Viewport) View() View {
	return View{Corner: v.Window().Min, Zoom: v.Zoom, Tile: v.tile, Fraction: v.Fraction}
}

// Cell returns the cell that an LED shows, if it shows one. Of merged cells it returns the top left.
func (v Viewport) Cell(led image.Point) (cell image.Point, ok bool) {
	if !led.In(v.Shown) {
		return image.Point{}, false
	}
	return led.Sub(v.Origin).Div(v.Zoom.LEDs()).Add(v.First).Mod(v.Grid).Mul(v.Zoom.Cells()), true
}

// Squares returns the squares that hold some cells. Both may run over the board's edges, and wrap.
func (v Viewport) Squares(cells image.Rectangle) (squares image.Rectangle) {
	if v.Board.Empty() || cells.Empty() {
		return squares
	}
	span := func(from, length, board int) (first, end int) {
		from = mod(from, board)
		to := from + min(length, board)
		first, end = from/v.Zoom.Cells(), v.squaresIn(min(to, board))+v.squaresIn(max(to-board, 0))
		return first, min(end, first+v.squaresIn(board))
	}
	squares.Min.X, squares.Max.X = span(cells.Min.X, cells.Dx(), v.Board.Max.X)
	squares.Min.Y, squares.Max.Y = span(cells.Min.Y, cells.Dy(), v.Board.Max.Y)
	return squares
}

// LEDs yields the LEDs that show some squares, which may run over the board's
// edges and wrap. There are several parts where they cross the seam or are tiled.
func (v Viewport) LEDs(squares image.Rectangle) iter.Seq[image.Rectangle] {
	return func(yield func(image.Rectangle) bool) { v.eachPart(squares, yield) }
}

func (v Viewport) eachPart(squares image.Rectangle, yield func(image.Rectangle) bool) {
	if v.Grid.Empty() || squares.Empty() {
		return
	}
	grid, side := v.Grid.Max, v.Zoom.LEDs()
	start := squares.Min.Sub(v.First).Mod(v.Grid).Sub(grid)
	part := image.Rect(0, 0, min(squares.Dx(), grid.X)*side, min(squares.Dy(), grid.Y)*side).Add(v.Origin)
	for y := start.Y; y < v.Size.Y; y += grid.Y {
		for x := start.X; x < v.Size.X; x += grid.X {
			if leds := part.Add(image.Pt(x*side, y*side)).Intersect(v.Shown); !leds.Empty() && !yield(leds) {
				return
			}
		}
	}
}

// Reveal returns the nearest view that shows some cells with a margin of
// squares around them, as far as there is room. Of too many cells it shows the first.
func (v Viewport) Reveal(cells image.Rectangle, margin int) View {
	view, squares := v.View(), v.Squares(cells)
	if squares.Empty() {
		return view
	}
	corner := func(from, length, first, room, grid int, wraps bool) int {
		spare := max(room-length, 0)
		margin, at := min(margin, spare/2), from-first // at: where the cells are in the window
		if wraps {
			at = mod(at-spare/2+grid/2, grid) + spare/2 - grid/2 // the shorter way round
		}
		first += at - min(max(at, margin), spare-margin)
		if wraps {
			first = mod(first, grid)
		}
		return first * v.Zoom.Cells()
	}
	view.Corner.X = corner(squares.Min.X, squares.Dx(), v.First.X, v.Size.X, v.Grid.Max.X, v.wrapsAcross)
	view.Corner.Y = corner(squares.Min.Y, squares.Dy(), v.First.Y, v.Size.Y, v.Grid.Max.Y, v.wrapsDown)
	return view
}

// PanFrom returns the number of squares by which the window has moved since
// another viewport, and false if the two differ by more than that.
func (v Viewport) PanFrom(old Viewport) (by image.Point, ok bool) {
	if v.Zoom != old.Zoom || v.Board != old.Board || v.Size != old.Size || v.Board.Empty() {
		return by, false
	}
	by = v.First.Sub(old.First)
	shorter := by.Add(v.Grid.Max.Div(2)).Mod(v.Grid).Sub(v.Grid.Max.Div(2))
	if v.wrapsAcross {
		by.X = shorter.X
	}
	if v.wrapsDown {
		by.Y = shorter.Y
	}
	return by, true
}
