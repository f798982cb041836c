package timeline

import (
	"image"
	"slices"

	"lifepanel/engine"
)

// Margin is the cells beyond a window that a board needs for a change to run as on the endless plane.
const Margin = 16

// Change is the gliders that turn one face into another.
type Change struct {
	Gliders []Glider
	End     int // the first generation in which there is only the new face
}

// Flight plays a change on a board.
type Flight struct {
	waiting         []entry // in order
	generation, end int
}

type entry struct {
	generation int
	cells      Patch
}

// Flight begins a change that is moved to a place on a board. Its gliders are placed just outside a window.
func (c Change) Flight(by image.Point, window image.Rectangle) *Flight {
	f := &Flight{generation: c.End, end: c.End}
	for _, g := range c.Gliders {
		g = g.Moved(by, 0)
		generation := g.Entry(window)
		f.waiting = append(f.waiting, entry{generation, g.Patch(generation)})
		f.generation = min(f.generation, generation-1)
	}
	slices.SortFunc(f.waiting, func(a, b entry) int { return a.generation - b.generation })
	return f
}

// Left returns the number of steps until the change is complete.
func (f *Flight) Left() int { return f.end - f.generation }

// Step makes one generation, and places the gliders that are due in it.
func (f *Flight) Step(b *engine.Board) {
	b.Step()
	f.generation++
	for ; len(f.waiting) > 0 && f.waiting[0].generation == f.generation; f.waiting = f.waiting[1:] {
		Place(b, f.waiting[0].cells.Cells(), image.Point{})
	}
}

// NewBoard returns an empty board of Life with walls that has a margin around a window, and the window's place on it.
func NewBoard(window image.Point, margin int) (*engine.Board, image.Rectangle, error) {
	b, err := engine.New(engine.Config{Width: window.X + 2*margin, Height: window.Y + 2*margin, Rule: engine.Life(), Edges: engine.Wall})
	return b, image.Rectangle{Max: window}.Add(image.Pt(margin, margin)), err
}

// Place brings cells to life, moved to a place on a board.
func Place(b *engine.Board, cells []image.Point, by image.Point) {
	for _, c := range cells {
		b.Set(c.X+by.X, c.Y+by.Y, 1)
	}
}
