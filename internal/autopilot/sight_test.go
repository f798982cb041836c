package autopilot

import (
	"image"
	"math/rand/v2"
	"testing"

	"lifepanel/engine"
)

func TestSightAgreesWithALookAtEachCell(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	brain, err := engine.ParseRule("B2/S/C3")
	if err != nil {
		t.Fatal(err)
	}
	for _, width := range []int{1, 2, 3, 7, 8, 9, 16, 24, 32, 33, 63, 64, 65, 128, 129, 200} {
		for try := range 40 {
			size := image.Pt(width, 1+random.IntN(12))
			b, err := engine.New(engine.Config{Width: size.X, Height: size.Y, Rule: []engine.Rule{engine.Life(), brain}[try%2]})
			if err != nil {
				t.Fatal(err)
			}
			Goal{Density: 40, Symmetric: try%4 < 3}.fill(b, random)
			if b.Step(); try%5 == 0 { // one cell may spoil a symmetry
				b.Set(random.IntN(size.X), random.IntN(size.Y), 1)
			}
			s := newSight(b, size)
			s.read(b)
			s.hideDying(b)
			if try%3 > 0 {
				corner := image.Pt(random.IntN(size.X), random.IntN(size.Y))
				s.window = image.Rect(corner.X, corner.Y, corner.X+1+random.IntN(size.X-corner.X), corner.Y+1+random.IntN(size.Y-corner.Y))
			}
			c := critic{sight: s}
			if got, want := c.impression(b), slowImpression(b, s.window); got != want {
				t.Fatalf("try %d, %v of a board of %v: got %+v, want %+v", try, s.window, size, got, want)
			}
		}
	}
}

// slowImpression is of cells in state 1, which have all just been born.
func slowImpression(b *engine.Board, window image.Rectangle) Impression {
	lit := func(x, y int) bool { return b.At(x, y) == 1 }
	count := func(area image.Rectangle, counts func(x, y int) bool) (n float64) {
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for x := area.Min.X; x < area.Max.X; x++ {
				if counts(x, y) {
					n++
				}
			}
		}
		return n
	}
	inner := image.Rectangle{window.Min, window.Max.Sub(image.Pt(1, 1))}
	across := count(inner, func(x, y int) bool { return lit(x, y) != lit(x+1, y) })
	down := count(inner, func(x, y int) bool { return lit(x, y) != lit(x, y+1) })
	share := count(window, lit) / float64(window.Dx()*window.Dy())
	seen := Impression{lit: share, busy: share, grain: (across + down) / float64(max(2*inner.Dx()*inner.Dy(), 1))}
	for _, s := range []symmetry{mirrored, mirroredTwice} {
		unlike := func(x, y int) bool { return lit(x, y) != lit(s.source(x, y, b.Width(), b.Height())) }
		if window == image.Rect(0, 0, b.Width(), b.Height()) && count(window, unlike) == 0 {
			seen.mirrors++
		}
	}
	return seen
}
