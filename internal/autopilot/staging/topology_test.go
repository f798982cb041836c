package staging

import (
	"image"
	"testing"

	"lifepanel/engine"
)

func TestAPatternKeepsItsTopology(t *testing.T) {
	for _, c := range []struct {
		edges             engine.Edges
		shift, grid, want image.Point
	}{
		{engine.ShiftedTorus, image.Pt(7, 0), image.Pt(30, 20), image.Pt(30, 20)},
		{engine.KleinBottleSides, image.Pt(0, 1), image.Pt(9, 8), image.Pt(9, 8)},
		{engine.Tube, image.Point{}, image.Pt(0, 20), image.Pt(259, 20)},
		{engine.UprightTube, image.Point{}, image.Pt(20, 0), image.Pt(20, 259)},
	} {
		p := file(t, "glider")
		p.Edges, p.Shift, p.Board = &c.edges, c.shift, c.grid
		stage := mustPlace(t, p, panel(64, 64))
		if got := stage.Board.Config(); got.Edges != c.edges || got.Shift != c.shift || sizeOf(got) != c.want || stage.Tiled {
			t.Errorf("%v: got %+v, tiled %v", c.edges, got, stage.Tiled)
		}
	}
}

func TestALargerThanLifeShipFliesOn(t *testing.T) {
	rule, err := engine.ParseRule("bosco")
	if err != nil {
		t.Fatal(err)
	}
	soup, err := engine.New(engine.Config{Width: 64, Height: 64, Rule: rule})
	if err != nil {
		t.Fatal(err)
	}
	soup.Soup(2, 50) // which leaves one bug
	for soup.Advance(1200); liveBounds(soup).Dx()+liveBounds(soup).Dy() > 32; soup.Step() {
		continue // it lies across an edge
	}
	p := file(t, "glider")
	p.Cells, p.Rule = soup.Grid().Crop(liveBounds(soup)), rule
	b := mustPlace(t, p, panel(8, 8)).Board
	if fate := engine.Foresee(b, 0); b.Config().Edges != engine.Wrap || fate.Kind != engine.Cycle {
		t.Errorf("on %+v its fate is %+v", b.Config(), fate)
	}
}
