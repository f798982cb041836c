package camera

import (
	"image"
	"math/rand/v2"
	"testing"

	"lifepanel/engine"
)

// look returns the activity of a board's next three generations, and those generations.
func look(b *engine.Board) (*activity, [3]*engine.Grid) {
	var g glimpse
	var grids [3]*engine.Grid
	for i := range grids {
		g.read(b, i)
		grids[i] = b.Grid()
		b.Step()
	}
	s, a := newSetup(b.Config(), Options{}), new(activity)
	a.begin(&s, &g)
	for !a.fill(&g, 7) {
		continue
	}
	return a, grids
}

func countSlowly(grids [3]*engine.Grid, r image.Rectangle) (sum amount) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			var alive [3]bool
			for i, g := range grids {
				alive[i] = g.At(x%g.Width(), y%g.Height()) != 0
			}
			if alive[0] != alive[2] {
				sum.busy++
			}
			if alive == [3]bool{true, true, true} {
				sum.weight++
			} else if alive != [3]bool{} {
				sum.weight += changingWeight
			}
		}
	}
	return sum
}

func TestActivityCountsEveryRectangle(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, c := range []struct {
		width, height int
		start         engine.Start
	}{{1, 1, engine.Start{}}, {64, 3, engine.Start{}}, {97, 70, engine.Start{Density: 8}}, {600, 40, engine.Start{Shape: engine.Patch, Size: 30}}} {
		b := emptyWorld(t, c.width, c.height, engine.Life(), engine.Wrap)
		b.Begin(c.start, 1, 35)
		a, grids := look(b)
		for range 50 {
			r := image.Rect(0, 0, random.IntN(c.width+1), random.IntN(c.height+1)).Add(image.Pt(random.IntN(c.width), random.IntN(c.height)))
			if got, want := a.in(r), countSlowly(grids, r); got != want {
				t.Fatalf("%v of %dx%d holds %+v, want %+v", r, c.width, c.height, got, want)
			}
		}
	}
}

func TestActivityOfACrowdedWorldIsRightToATile(t *testing.T) {
	b := emptyWorld(t, 3*mostTiles-5, 20, engine.Life(), engine.Wall)
	b.Soup(1, 35)
	a, grids := look(b)
	if a.perTile != image.Pt(3, 1) || a.stride > mostTiles+1 {
		t.Fatalf("%d tiles of %v", a.stride-1, a.perTile)
	}
	for x := 1; x < b.Width(); x += 47 {
		got := a.in(image.Rect(0, 0, x, 20)).weight
		if least, most := countSlowly(grids, image.Rect(0, 0, x, 20)), countSlowly(grids, image.Rect(0, 0, min(x+2, b.Width()), 20)); got < least.weight || got > most.weight {
			t.Errorf("%d columns weigh %d, want %d to %d", x, got, least.weight, most.weight)
		}
	}
}

func TestOverlapAgreesWithCounting(t *testing.T) {
	a := axis{length: 9, wraps: true}
	for i := range 9 * 9 * 9 * 9 {
		start, size, boxStart, boxSize := i%9, i/9%9+1, i/81%9, i/729+1
		shared := 0
		for p := boxStart; p < boxStart+boxSize; p++ {
			if (p-start+9)%9 < size {
				shared++
			}
		}
		from, to, whole := a.overlap(start, start+size, boxStart, boxStart+boxSize)
		meetsTwice := size+boxSize > 9 && to-from == size
		if whole != (shared == boxSize) || to-from != shared && !meetsTwice {
			t.Fatalf("window %d+%d and box %d+%d: %d to %d, whole %v; they share %d", start, size, boxStart, boxSize, from, to, whole, shared)
		}
	}
}
