package timeline

import "image"

// Glider is a glider in free flight.
type Glider struct {
	Way image.Point // 1 or -1 on each axis
	// In Generation it has its first shape, centred on At, and has not yet met anything.
	At         image.Point
	Generation int
}

// Ways lists the four directions of flight.
var Ways = [4]image.Point{{1, 1}, {-1, 1}, {1, -1}, {-1, -1}}

// gliderShapes holds the four generations of a glider that starts at the origin, for each way.
var gliderShapes = func() (shapes [4][4]Patch) {
	for i, way := range Ways {
		p := PatchOf([]image.Point{{0, -way.Y}, {way.X, 0}, {-way.X, way.Y}, {0, way.Y}, way})
		for phase := range 4 {
			shapes[i][phase], p = p, p.Step()
		}
	}
	return shapes
}()

// Patch returns the glider's cells in any generation, earlier or later.
func (g Glider) Patch(generation int) Patch {
	flown := generation - g.Generation
	return gliderShapes[(1-g.Way.X)/2+1-g.Way.Y][flown&3].Moved(g.At.Add(g.Way.Mul(flown >> 2)))
}

// Entry returns the last generation, up to its own, in which the glider has not yet reached a window.
func (g Glider) Entry(window image.Rectangle) int {
	for generation := g.Generation; ; generation-- {
		b := g.Patch(generation).Bounds
		if g.Way.X > 0 && b.Max.X <= window.Min.X || g.Way.X < 0 && b.Min.X >= window.Max.X ||
			g.Way.Y > 0 && b.Max.Y <= window.Min.Y || g.Way.Y < 0 && b.Min.Y >= window.Max.Y {
			return generation
		}
	}
}

// Moved returns the glider in another place and so many generations later.
func (g Glider) Moved(by image.Point, later int) Glider {
	return Glider{g.Way, g.At.Add(by), g.Generation + later}
}
