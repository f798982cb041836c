// Package patterns reads and writes pattern files, and holds the built-in library.
//
// [Read] recognises RLE, plaintext, macrocell, MCell, Life 1.0x and apgcodes by their
// content. [Library] and [Lookup] give the built-in patterns, and
// [Pattern.Place] puts any pattern on a board.
package patterns

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"lifepanel/engine"
)

// Family says what a pattern does.
type Family uint8

// The families. A pattern read from a file is Unsorted.
const (
	Unsorted Family = iota
	StillLife
	Oscillator
	Spaceship
	Gun
	Methuselah
	Eater
	Replicator
	Experiment
)

// String returns the family's name in lower case, such as "still life".
func (f Family) String() string {
	names := [...]string{"file", "still life", "oscillator", "spaceship", "gun", "methuselah", "eater", "replicator", "experiment"}
	if int(f) < len(names) {
		return names[f]
	}
	return fmt.Sprintf("Family(%d)", uint8(f))
}

// Pattern is a set of cells, with what is known about it. Only Cells is required.
// Its text holds no control characters, even when it comes from a file.
type Pattern struct {
	Name        string // what to type: "gosper-glider-gun"
	Title       string // what to show: "Gosper glider gun"
	Description string // one line
	Discoverer  string // empty if not known
	Family      Family

	// Cells is cropped to the live cells when it comes from this package. An
	// empty pattern is one dead cell.
	Cells *engine.Grid
	// Box is a frame around the cells, in the coordinates of Cells, such as an
	// RLE header gives. It is centred in their place on a board that it fits.
	// The zero value is the live cells' own bounds.
	Box image.Rectangle

	Rule  engine.Rule   // nil if none is named
	Edges *engine.Edges // nil if any will do
	Shift image.Point   // for edges that take one: see [engine.Config]
	// Room is the smallest board on which the pattern does what it should.
	// The zero value asks for no more than the live cells take.
	Room image.Point
	// Board is the size of the board that a file was made for, or zero. It is
	// advice: the pattern can be placed on others. The endless side of a tube or strip is 0.
	Board image.Point

	// Notes are warnings about a file that could be read but may not run as its author meant.
	Notes []string

	// grid is where the file's own Board lies, in the coordinates of Cells. It is empty if that is not known.
	grid image.Rectangle
}

// FromBoard returns a board's cells as a pattern that remembers the rule, the
// edges and the size, and that [Pattern.Place] puts back where it was.
func FromBoard(b *engine.Board) *Pattern {
	grid, config := b.Grid(), b.Config()
	live := grid.LiveBounds()
	size := image.Pt(b.Width(), b.Height())
	return &Pattern{
		Cells: grid.Crop(live),
		Box:   image.Rectangle{Max: size}.Sub(live.Min),
		Rule:  b.Rule(),
		Edges: &config.Edges,
		Board: size,
		Shift: config.Shift,
	}
}

// Needs returns the size of the smallest board that the pattern fits.
func (p *Pattern) Needs() image.Point {
	size := p.live().Size()
	return image.Pt(max(size.X, p.Room.X, 1), max(size.Y, p.Room.Y, 1))
}

// Fits returns nil if the pattern fits a board of this size, and otherwise an
// error that names the size it needs.
func (p *Pattern) Fits(width, height int) error {
	needs := p.Needs()
	if needs.X <= width && needs.Y <= height {
		return nil
	}
	name := cmp.Or(p.Name, "the pattern")
	if size := p.live().Size(); size != needs {
		name += fmt.Sprintf(" (%dx%d at the start)", size.X, size.Y)
	}
	return fmt.Errorf("%s needs a board of at least %dx%d, and this one is %dx%d", name, needs.X, needs.Y, width, height)
}

// Place clears the board and puts the pattern in its middle: a pattern of w by h
// cells has its top left corner at ((W-w) div 2, (H-h) div 2). On a board of
// the size of its file's own grid, it goes where Golly puts it. Under a
// rule that scrolls, a pattern one row high goes in the bottom row. The
// board keeps its rule and edges, and is untouched after an error.
func (p *Pattern) Place(b *engine.Board) error {
	if err := p.Fits(b.Width(), b.Height()); err != nil {
		return err
	}
	top := topState(p.Cells)
	if p.Rule == nil && int(top) >= b.Rule().States() {
		return fmt.Errorf("%s has cells in state %d and names no rule, but %s has %d states: choose the rule it was made for",
			cmp.Or(p.Name, "the pattern"), top, b.Rule(), b.Rule().States())
	}
	frame := p.frame()
	if isGridOf(p.Board, image.Pt(b.Width(), b.Height())) && (!b.Rule().Family().Scrolls() || frame.Dy() > 1) {
		frame = p.frameInGrid()
	}
	if frame.Dx() > b.Width() || frame.Dy() > b.Height() {
		frame = p.live()
	}
	corner := image.Pt((b.Width()-frame.Dx())/2, (b.Height()-frame.Dy())/2)
	if b.Rule().Family().Scrolls() && frame.Dy() == 1 {
		corner.Y = b.Height() - 1
	}
	corner = corner.Sub(frame.Min)
	b.Load(p.Cells, corner.X, corner.Y)
	if top > 1 && p.Rule != nil && p.Rule.Family().StateKind() == engine.DyingStates {
		dropDying(b, p.Cells, corner)
	}
	return nil
}

// dropDying removes the dying cells that the board's rule has no state for, which would otherwise come alive.
func dropDying(b *engine.Board, cells *engine.Grid, corner image.Point) {
	for y := range cells.Height() {
		for x, s := range cells.Row(y) {
			if s > 1 && (int(s) <= engine.LiveStates(b.Rule()) || int(s) >= b.Rule().States()) {
				b.Set(corner.X+x, corner.Y+y, 0)
			}
		}
	}
}

// live returns the bounds of the live cells. Cropped cells are known by their
// border alone, which spares the pattern button a scan of every large file it skips.
func (p *Pattern) live() image.Rectangle {
	width, height := p.Cells.Width(), p.Cells.Height()
	left, right := false, false
	for y := range height {
		left, right = left || p.Cells.At(0, y) != 0, right || p.Cells.At(width-1, y) != 0
	}
	if left && right && slices.Max(p.Cells.Row(0)) != 0 && slices.Max(p.Cells.Row(height-1)) != 0 {
		return image.Rect(0, 0, width, height)
	}
	return p.Cells.LiveBounds()
}

// frame returns Box if it holds every live cell, and else their bounds.
func (p *Pattern) frame() image.Rectangle {
	if live := p.live(); p.Box.Empty() || !live.In(p.Box) {
		return live
	}
	return p.Box
}

// frameInGrid returns the file's own grid if the cells' place in it is known, and else frame.
func (p *Pattern) frameInGrid() image.Rectangle {
	if isGridOf(p.Board, p.grid.Size()) && !p.grid.Empty() && p.live().In(p.grid) {
		return p.grid
	}
	return p.frame()
}

func topState(g *engine.Grid) engine.State {
	var top engine.State
	for y := range g.Height() {
		top = max(top, slices.Max(g.Row(y)))
	}
	return top
}
