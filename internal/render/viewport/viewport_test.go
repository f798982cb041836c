package viewport

import (
	"image"
	"math/rand/v2"
	"strconv"
	"testing"

	"lifepanel/engine"
	"lifepanel/internal/testenv/reference"
)

func TestZooms(t *testing.T) {
	for i, name := range []string{"0.25", "0.5", "1", "2", "4"} {
		factor, _ := strconv.ParseFloat(name, 64)
		z, ok := ZoomOf(factor)
		if want := int(16 / factor); !ok || z != Quarter+Zoom(i) || z.String() != name || z.Window(image.Pt(16, 16)).X != want {
			t.Errorf("zoom %s is %v (%v), with a window of %v", name, z, ok, z.Window(image.Pt(16, 16)))
		}
	}
	if _, ok := ZoomOf(3); ok {
		t.Error("3 is a zoom")
	}
}

func TestPlaces(t *testing.T) {
	for name, c := range map[string]struct {
		panel, board  image.Point
		edges         engine.Edges
		view          View
		shown, window image.Rectangle
		topLeft       image.Point
	}{
		"centred":       {image.Pt(17, 7), image.Pt(8, 2), engine.Wrap, View{Corner: image.Pt(-3, 5), Zoom: Two, Tile: false}, image.Rect(0, 1, 16, 5), image.Rect(0, 0, 8, 2), image.Pt(0, 0)},
		"over the seam": {image.Pt(8, 8), image.Pt(20, 20), engine.Wrap, View{Corner: image.Pt(-3, 45), Zoom: One, Tile: false}, image.Rect(0, 0, 8, 8), image.Rect(17, 5, 25, 13), image.Pt(17, 5)},
		"kept inside":   {image.Pt(8, 8), image.Pt(20, 20), engine.Open, View{Corner: image.Pt(-3, 45), Zoom: One, Tile: true}, image.Rect(0, 0, 8, 8), image.Rect(0, 12, 8, 20), image.Pt(0, 12)},
		"merged":        {image.Pt(8, 8), image.Pt(99, 21), engine.Open, View{Corner: image.Pt(7, 0), Zoom: Quarter, Tile: false}, image.Rect(0, 1, 8, 7), image.Rect(4, 0, 36, 21), image.Pt(4, 0)},
		"tiled":         {image.Pt(12, 8), image.Pt(8, 8), engine.Wrap, View{Tile: true}, image.Rect(0, 0, 12, 8), image.Rect(0, 0, 8, 8), image.Pt(6, 0)},
		"walled in":     {image.Pt(12, 8), image.Pt(8, 8), engine.Wall, View{Tile: true}, image.Rect(2, 0, 10, 8), image.Rect(0, 0, 8, 8), image.Pt(0, 0)},
	} {
		v := New(c.panel, engine.Config{Width: c.board.X, Height: c.board.Y, Edges: c.edges}, c.view)
		if cell, ok := v.Cell(c.shown.Min); v.Shown != c.shown || v.Window() != c.window || cell != c.topLeft || !ok {
			t.Errorf("%s: LEDs %v show %v from %v", name, v.Shown, v.Window(), cell)
		}
	}
	history, _ := engine.ParseRule("W30")
	if w := New(image.Pt(8, 8), engine.Config{Width: 20, Height: 20, Rule: history}, View{Corner: image.Pt(18, 18)}).Window(); w.Min != image.Pt(18, 12) {
		t.Errorf("a history wraps only sideways, but its window is %v", w)
	}
}

// forRandomViewports passes viewports of all kinds, each with a source of chance.
func forRandomViewports(check func(panel image.Point, board engine.Config, v Viewport, random *rand.Rand)) {
	random := rand.New(rand.NewPCG(1, 2))
	for range reference.Scale(100, 2000, 20000) {
		panel := image.Pt(1+random.IntN(12), 1+random.IntN(12))
		board := engine.Config{Width: 1 + random.IntN(60), Height: 1 + random.IntN(30), Edges: engine.Edges(random.IntN(2))}
		view := View{Corner: image.Pt(random.IntN(200)-100, random.IntN(200)-100), Zoom: Quarter + Zoom(random.IntN(5)), Tile: random.IntN(2) == 0}
		check(panel, board, New(panel, board, view), random)
	}
}

func TestCellsAndLEDsAgree(t *testing.T) {
	forRandomViewports(func(panel image.Point, board engine.Config, v Viewport, random *rand.Rand) {
		cells := image.Rect(0, 0, 1+random.IntN(12), 1+random.IntN(12)).Add(image.Pt(random.IntN(100)-50, random.IntN(100)-50))
		chosen, lit := map[image.Point]bool{}, map[image.Point]int{}
		for i := range cells.Dx() * cells.Dy() {
			cell := cells.Min.Add(image.Pt(i%cells.Dx(), i/cells.Dx())).Mod(v.Board)
			chosen[cell.Div(v.Zoom.Cells()).Mul(v.Zoom.Cells())] = true
		}
		for leds := range v.LEDs(v.Squares(cells)) {
			for i := range leds.Dx() * leds.Dy() {
				lit[leds.Min.Add(image.Pt(i%leds.Dx(), i/leds.Dx()))]++
			}
		}
		window := v.Window()
		for i := range panel.X * panel.Y {
			led := image.Pt(i%panel.X, i/panel.X)
			cell, ok := v.Cell(led)
			if (ok && chosen[cell]) != (lit[led] == 1) || lit[led] > 1 || ok && !cell.Sub(window.Min).Mod(v.Board).Add(window.Min).In(window) {
				t.Fatalf("%+v: LED %v shows %v (%v), and is yielded %d times for %v", v, led, cell, ok, lit[led], cells)
			}
		}
		if again := New(panel, board, v.View()); again != v {
			t.Fatalf("%+v comes back as %+v", v, again)
		}
	})
}

func TestRevealPansNoFurtherThanItMust(t *testing.T) {
	forRandomViewports(func(panel image.Point, board engine.Config, v Viewport, random *rand.Rand) {
		cell := image.Rect(0, 0, 1, 1).Add(image.Pt(random.IntN(board.Width), random.IntN(board.Height)))
		shows := func(v Viewport) bool {
			return cell.Min.Sub(v.Window().Min).Mod(v.Board).In(image.Rectangle{Max: v.Window().Size()})
		}
		moved := New(panel, board, v.Reveal(cell, 0))
		by, isPan := moved.PanFrom(v)
		if !shows(moved) || !isPan || shows(v) && moved != v || !shows(New(panel, board, v.Reveal(cell, 3))) {
			t.Fatalf("%+v reveals %v as %+v", v, cell, moved)
		}
		for _, back := range []image.Point{{min(max(by.X, -1), 1), 0}, {0, min(max(by.Y, -1), 1)}} {
			view := moved.View()
			view.Corner = moved.First.Sub(back).Mod(v.Grid).Mul(v.Zoom.Cells())
			if back != (image.Point{}) && shows(New(panel, board, view)) {
				t.Fatalf("%+v goes too far for %v: by %v", v, cell, by)
			}
		}
	})
	v := New(image.Pt(8, 8), engine.Config{Width: 40, Height: 40}, View{})
	if got := v.Reveal(image.Rect(39, 7, 40, 8), 2).Corner; got != image.Pt(37, 2) {
		t.Errorf("with a margin of 2 the corner is %v", got)
	}
}
