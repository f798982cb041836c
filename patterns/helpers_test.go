package patterns

import (
	"image"
	"slices"
	"strings"
	"testing"

	"lifepanel/engine"
	"lifepanel/internal/testenv/reference"
)

func thorough() bool { return reference.Scale(0, 0, 1) == 1 }

func mustRead(tb testing.TB, text string) *Pattern {
	tb.Helper()
	p, err := Read(strings.NewReader(text), "")
	if err != nil {
		tb.Fatal(err)
	}
	return p
}

func mustLookup(tb testing.TB, name string) *Pattern {
	tb.Helper()
	p, ok := Lookup(name)
	if !ok {
		tb.Fatalf("no pattern %q", name)
	}
	return p
}

// placed returns a board with the pattern on it, under its own rule or Life.
func placed(tb testing.TB, p *Pattern, size image.Point, edges engine.Edges) *engine.Board {
	tb.Helper()
	config := engine.Config{Width: size.X, Height: size.Y, Rule: p.Rule, Edges: edges}
	if p.Rule == nil {
		config.Rule = engine.Life()
	}
	b, err := engine.New(config)
	if err == nil {
		err = p.Place(b)
	}
	if err != nil {
		tb.Fatal(err)
	}
	return b
}

func cropped(g *engine.Grid) *engine.Grid { return g.Crop(g.LiveBounds()) }

// picture draws a grid as rows of state letters, with "/" between them.
func picture(g *engine.Grid) string {
	rows := make([]string, g.Height())
	for y := range rows {
		for _, s := range g.Row(y) {
			rows[y] += strings.Replace(StateLetter(s), "A", "O", 1)
		}
	}
	return strings.Join(rows, "/")
}

// orientations returns the eight ways that a shape can lie.
func orientations(g *engine.Grid) (all []*engine.Grid) {
	for range 4 {
		all, g = append(all, g, g.Mirrored()), g.Turned()
	}
	return all
}

// copiesOf counts the places where shape lies on g with no other cell touching it.
func copiesOf(shape, g *engine.Grid) (n int) {
	cells := liveCells(shape)
	for _, anchor := range liveCells(g) {
		shift := anchor.Sub(cells[0])
		differs := func(cell image.Point) bool {
			for i := range 9 {
				near := cell.Add(image.Pt(i%3-1, i/3-1))
				if shape.At(near.X, near.Y) != g.At(near.X+shift.X, near.Y+shift.Y) {
					return true
				}
			}
			return false
		}
		if !slices.ContainsFunc(cells, differs) {
			n++
		}
	}
	return n
}

func liveCells(g *engine.Grid) (cells []image.Point) {
	for y := range g.Height() {
		for x, s := range g.Row(y) {
			if s != 0 {
				cells = append(cells, image.Pt(x, y))
			}
		}
	}
	return cells
}

// holds reports whether every live cell of part is alive in whole.
func holds(whole, part *engine.Grid) bool {
	return !slices.ContainsFunc(liveCells(part), func(cell image.Point) bool { return whole.At(cell.X, cell.Y) == 0 })
}
