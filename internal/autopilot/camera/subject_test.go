package camera

import (
	"image"
	"testing"

	"lifepanel/engine"
)

// sighted returns the trail of a box whose corners move by so much between sightings, which are 6 generations apart.
func sighted(count int, near, far image.Point) (t trail) {
	for i := range count {
		t = append(t, sighting{int64(600 + 6*i), image.Rectangle{image.Pt(300, 400).Add(near.Mul(i)), image.Pt(420, 520).Add(far.Mul(i))}})
	}
	return t
}

func TestShipsAndPuffersAreToldFromWhatOnlySpreads(t *testing.T) {
	var none image.Point
	for name, c := range map[string]struct {
		trail           trail
		flight, advance image.Point
	}{
		"still life":        {sighted(20, none, none), none, none},
		"ship":              {sighted(20, image.Pt(3, 0), image.Pt(3, 0)), image.Pt(12, 0), image.Pt(1, 0)},
		"diagonal ship":     {sighted(5, image.Pt(-1, 1), image.Pt(-1, 1)), image.Pt(-4, 4), none},
		"only just seen":    {sighted(3, image.Pt(3, 0), image.Pt(3, 0)), none, none},
		"faster than light": {sighted(20, image.Pt(9, 0), image.Pt(9, 0)), none, none},
		"puffer going up":   {sighted(20, image.Pt(0, -3), image.Pt(1, 0)), none, image.Pt(0, -1)},
		"wider than fast":   {sighted(20, image.Pt(-2, 0), image.Pt(0, 3)), none, image.Pt(0, 1)},
		"creeping":          {sighted(20, none, image.Pt(1, 0)), none, none},
		"explosion":         {sighted(20, image.Pt(-3, -3), image.Pt(3, 3)), none, none},
		"ship with a tail":  {sighted(20, image.Pt(1, 0), image.Pt(3, 0)), none, image.Pt(1, 0)},
	} {
		if flight, flies := c.trail.flight(shortestLeg); flight != c.flight || flies != (flight != none) || c.trail.advance() != c.advance {
			t.Errorf("%s flies %v and advances %v", name, flight, c.trail.advance())
		}
	}
}

func TestTheFrontIsTheLastTenCells(t *testing.T) {
	for side, want := range map[image.Point]image.Rectangle{{1, 0}: image.Rect(35, 7, 45, 37), {0, -1}: image.Rect(5, 7, 45, 17)} {
		if got := front(image.Rect(5, 7, 45, 37), side); got != want {
			t.Errorf("towards %v it is %v, want %v", side, got, want)
		}
	}
}

func TestTheSubjectMayLieAcrossASeam(t *testing.T) {
	for _, c := range []struct {
		edges  engine.Edges
		blocks []image.Point
		want   image.Rectangle
	}{
		{engine.Wrap, []image.Point{{39, 39}}, image.Rect(39, 39, 41, 41)},
		{engine.Wrap, []image.Point{{2, 10}, {35, 14}}, image.Rect(35, 10, 44, 16)},
		{engine.Wrap, []image.Point{{0, 30}, {6, 38}}, image.Rect(0, 30, 8, 40)},
		{engine.Wall, []image.Point{{0, 10}, {38, 14}}, image.Rect(0, 10, 40, 16)},
		{engine.Wall, nil, image.Rectangle{}},
	} {
		b := emptyWorld(t, 40, 40, engine.Life(), c.edges)
		for _, corner := range c.blocks {
			for i := range 4 {
				b.Set((corner.X+i%2)%40, (corner.Y+i/2)%40, 1)
			}
		}
		a, _ := look(b)
		if got := new(subjectFinder).find(a); got != c.want {
			t.Errorf("blocks at %v with %v edges are in %v, want %v", c.blocks, c.edges, got, c.want)
		}
	}
}

func TestABodyIsWeighedAcrossSeamsAndCrumbsArePassedOver(t *testing.T) {
	b := hatchling(t, "orbium", engine.Config{Width: 62, Height: 62})
	b.Clear()
	for at, level := range map[image.Point]engine.State{{61, 61}: 50, {1, 2}: 150, {30, 21}: 100, {20, 30}: 10} {
		b.Set(at.X, at.Y, level)
	}
	s, finder := newSetup(b.Config(), Options{Panel: square}), new(bodyFinder)
	for place, want := range map[[2]float64]body{
		{60, 60}: {middle: [2]float64{1, 1.75}, size: [2]float64{6, 6}, mass: 200},
		{20, 30}: {middle: [2]float64{30.5, 21.5}, size: [2]float64{4, 4}, mass: 100},
	} {
		if got, _ := finder.nearest(b, &s, place); got != want {
			t.Errorf("nearest to %v is %+v, want %+v", place, got, want)
		}
	}
}
