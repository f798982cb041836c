package engine

import (
	"fmt"
	"image"
	"slices"
)

// MaxSide is the largest width and height of a grid or a board.
const MaxSide = 4096

// State is the state of one cell. In every family 0 is dead and 1 is alive;
// [Family.StateKind] says what the others stand for. Dying states are numbered as
// in Golly, and a Genetic cell's state is its sex (A, B, C).
type State uint8

// Grid is a plain rectangle of cells, with no rule and no edges.
type Grid struct {
	width, height int
	cells         []State
}

// NewGrid returns a grid of dead cells. Each side is from 1 to [MaxSide].
func NewGrid(width, height int) (*Grid, error) {
	if err := checkSize(width, height); err != nil {
		return nil, err
	}
	return newGrid(width, height), nil
}

func newGrid(width, height int) *Grid {
	return &Grid{width, height, make([]State, width*height)}
}

func checkSize(width, height int) error {
	if width < 1 || height < 1 || width > MaxSide || height > MaxSide {
		return fmt.Errorf("size %dx%d is out of range: use 1x1 to %dx%d", width, height, MaxSide, MaxSide)
	}
	return nil
}

// Width returns the number of columns.
func (g *Grid) Width() int { return g.width }

// Height returns the number of rows.
func (g *Grid) Height() int { return g.height }

func (g *Grid) contains(x, y int) bool {
	return uint(x) < uint(g.width) && uint(y) < uint(g.height)
}

// At returns a cell's state. Cells outside the grid are dead.
func (g *Grid) At(x, y int) State {
	if !g.contains(x, y) {
		return 0
	}
	return g.cells[y*g.width+x]
}

// Set changes a cell's state. Outside the grid it does nothing.
func (g *Grid) Set(x, y int, s State) {
	if g.contains(x, y) {
		g.cells[y*g.width+x] = s
	}
}

// Row returns row y, which must exist. The slice shares the grid's memory.
func (g *Grid) Row(y int) []State {
	return g.cells[y*g.width : (y+1)*g.width : (y+1)*g.width]
}

// Population returns the number of cells whose state is not 0.
func (g *Grid) Population() int {
	n := 0
	for _, s := range g.cells {
		if s != 0 {
			n++
		}
	}
	return n
}

// Clone returns an independent copy.
func (g *Grid) Clone() *Grid {
	return &Grid{g.width, g.height, slices.Clone(g.cells)}
}

// Equal reports whether both grids have the same size and cells.
func (g *Grid) Equal(other *Grid) bool {
	if g == nil || other == nil {
		return g == other
	}
	return g.width == other.width && slices.Equal(g.cells, other.cells)
}

// LiveBounds returns the smallest rectangle that holds every cell whose state
// is not 0, or the zero rectangle if there is none.
func (g *Grid) LiveBounds() image.Rectangle {
	var bounds image.Rectangle
	for y := range g.height {
		row := g.Row(y)
		left := slices.IndexFunc(row, func(s State) bool { return s != 0 })
		if left < 0 {
			continue
		}
		right := len(row)
		for row[right-1] == 0 {
			right--
		}
		bounds = bounds.Union(image.Rect(left, y, right, y+1))
	}
	return bounds
}

// Crop returns a copy of the cells in r. Where r reaches past the grid they are
// dead, so Crop also adds margins. An empty r gives one dead cell, and a side
// longer than [MaxSide] is cut to that.
func (g *Grid) Crop(r image.Rectangle) *Grid {
	if r.Dx() < 1 || r.Dy() < 1 {
		return newGrid(1, 1)
	}
	out := newGrid(min(r.Dx(), MaxSide), min(r.Dy(), MaxSide))
	shared := image.Rect(0, 0, out.width, out.height).Add(r.Min).Intersect(image.Rect(0, 0, g.width, g.height))
	for y := shared.Min.Y; y < shared.Max.Y; y++ {
		copy(out.Row(y - r.Min.Y)[shared.Min.X-r.Min.X:], g.Row(y)[shared.Min.X:shared.Max.X])
	}
	return out
}

// Turned returns a copy turned a quarter turn clockwise.
func (g *Grid) Turned() *Grid {
	out := newGrid(g.height, g.width)
	for y := range g.height {
		for x, s := range g.Row(y) {
			out.cells[x*out.width+g.height-1-y] = s
		}
	}
	return out
}

// Mirrored returns a copy with left and right exchanged.
func (g *Grid) Mirrored() *Grid {
	out := g.Clone()
	for y := range out.height {
		slices.Reverse(out.Row(y))
	}
	return out
}
