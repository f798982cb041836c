package timeline

import (
	"image"
	"math/rand/v2"
	"testing"

	"lifepanel/internal/testenv/reference"
)

// slowStep is B3/S23 as it is defined.
func slowStep(cells []image.Point) (next []image.Point) {
	alive, neighbours := map[image.Point]bool{}, map[image.Point]int{}
	for _, c := range cells {
		alive[c] = true
	}
	for c := range alive {
		for i := range 9 {
			if i != 4 {
				neighbours[c.Add(image.Pt(i%3-1, i/3-1))]++
			}
		}
	}
	for c, n := range neighbours {
		if n == 3 || n == 2 && alive[c] {
			next = append(next, c)
		}
	}
	return next
}

func scatter(random *rand.Rand, corner image.Point, width, count int) (cells []image.Point) {
	for range count {
		cells = append(cells, corner.Add(image.Pt(random.IntN(width), random.IntN(5))))
	}
	return cells
}

func TestStep(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range reference.Scale(20, 200, 2000) {
		width := 1 + random.IntN(MaxWidth)
		cells := scatter(random, image.Pt(-30, -2), width, random.IntN(4*width))
		if got, want := PatchOf(cells).Step(), PatchOf(slowStep(cells)); !got.Equal(want) {
			t.Fatalf("%v becomes %v, not %v", cells, got.Cells(), want.Cells())
		}
	}
}

func TestFits(t *testing.T) {
	random, outcomes := rand.New(rand.NewPCG(2, 0)), map[bool]int{}
	for range reference.Scale(100, 2000, 20_000) {
		corner := image.Pt(random.IntN(140)-70, 0) // on both sides of the ends of words
		a := PatchOf(scatter(random, corner, 5, 7))
		b := PatchOf(scatter(random, corner.Add(image.Pt(random.IntN(15)-7, random.IntN(15)-7)), 5, 7))
		both := append(a.Cells(), b.Cells()...)
		apart := PatchOf(append(slowStep(a.Cells()), slowStep(b.Cells())...))
		want := len(PatchOf(both).Cells()) == len(both) && PatchOf(slowStep(both)).Equal(apart)

		history := New(image.Rect(-77, -7, 82, 12), 1)
		history.Toggle(1, a)
		if got := history.Fits(1, b); got != want || !history.Fits(0, b) || !PatchOf(history.Cells(1)).Equal(a) {
			t.Fatalf("%v fits beside %v: %t", b.Cells(), a.Cells(), got)
		}
		outcomes[want]++
	}
	if len(outcomes) != 2 {
		t.Errorf("every case had the same answer: %v", outcomes)
	}
}

func TestGliderFliesAndEntersUnseen(t *testing.T) {
	window := image.Rect(0, 0, 64, 32)
	for _, way := range Ways {
		g := Glider{Way: way, At: image.Pt(50, 9), Generation: 7}
		entry := g.Entry(window)
		if g.Patch(entry).Bounds.Overlaps(window) || !g.Patch(entry+1).Bounds.Overlaps(window) {
			t.Errorf("%v enters at %v", g, g.Patch(entry).Bounds)
		}
		for generation := entry; generation < 12; generation++ {
			if !PatchOf(slowStep(g.Patch(generation).Cells())).Equal(g.Patch(generation + 1)) {
				t.Fatalf("%v breaks the rule in generation %d", g, generation)
			}
		}
	}
}

func TestReplantKeepsAFireThatPreventsABirth(t *testing.T) {
	// The first three cells would give a birth at (4, 4), were the last not a fourth neighbour.
	history := New(image.Rect(-20, -20, 20, 20), 1)
	others := []image.Point{{3, 3}, {5, 3}, {3, 5}}
	spark := PatchOf([]image.Point{{5, 5}})
	ash := Block.Moved(image.Pt(10, 10))
	old := Planted{Fire: &Fire{Frames: []Patch{spark.Join(ash)}, Ash: ash, Bounds: spark.Join(ash).Bounds}}
	history.TogglePlanted(old)
	offered := []*Fire{{Frames: []Patch{Block}, Ash: Block, Bounds: Block.Bounds}}

	history.Toggle(0, PatchOf(others))
	if history.Replant(old, offered) != old {
		t.Error("it was swapped, which leaves a birth that the timeline lacks")
	}
	history.Toggle(0, PatchOf(others))
	if history.Replant(old, offered) == old {
		t.Error("it was kept though it is alone")
	}
}
