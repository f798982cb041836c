package cells

import (
	"image"

	"lifepanel/engine"
	"lifepanel/internal/render/pixel"
)

// Textures are 2x2 tiles, with bit x+2y set where they are lit.
const solid, falling, rising, bar, dot = 0b1111, 0b1001, 0b0110, 0b0011, 0b0001

func textureOf(kind engine.StateKind, state uint8) uint8 {
	switch {
	case kind == engine.LayerStates:
		return [...]uint8{1: falling, 2: rising, 3: solid}[state%4]
	case kind == engine.DyingStates && state > 1:
		return dot
	}
	return [...]uint8{1: solid, 2: falling, 3: bar, 0: dot}[state%4]
}

// texture tells states apart on a monochrome panel, where a cell has the LEDs for it.
func (s *blender) texture(out []pixel.Color, w *window, kind engine.StateKind) {
	shown, origin := s.view.Shown, s.view.Origin
	for y := shown.Min.Y; y < shown.Max.Y; y++ {
		for x := shown.Min.X; x < shown.Max.X; x++ {
			cell, led := s.index((x-origin.X)>>s.view.Zoom, (y-origin.Y)>>s.view.Zoom), &out[y*s.panel.X+x]
			switch tile := textureOf(kind, w.tone[cell]); {
			case !w.live.has(cell):
			case tile>>((x-origin.X)%2+(y-origin.Y)%2*2)&1 == 0:
				*led = pixel.Black
			case tile == dot:
				*led = pixel.White
			}
		}
	}
}

// textureColonies tells colonies apart on a monochrome panel that has one LED
// to a square. Each 2x2 squares with life in them show the texture of the colony
// that has most there, so that territories are plain, at the cost of single cells.
// The tiles are fixed to the board, and move with it.
func (s *blender) textureColonies(out []pixel.Color, w *window) {
	v := &s.view
	for y := range w.height {
		row := (v.First.Y + y) % v.Grid.Max.Y
		for part := range stretches(v) {
			for i := range part.length {
				x, inTile := part.window+i, image.Pt((part.board+i)%2, row%2)
				// A tile ends at the window's edge, and at the seam of a board of odd size.
				tile := image.Rect(x, y, x+2, y+2).Sub(inTile).Intersect(image.Rect(part.window, 0, part.window+part.length, min(w.height, y+v.Grid.Max.Y-row)))
				ink := pixel.Black
				if colony := w.mostIn(tile); colony != 0 && textureOf(engine.ColonyStates, colony)>>(inTile.X+2*inTile.Y)&1 != 0 {
					ink = pixel.White
				}
				out[(v.Origin.Y+y)*s.panel.X+v.Origin.X+x] = ink
			}
		}
	}
}

// mostIn returns the colony with most live squares in r, or 0 if there are none.
func (w *window) mostIn(r image.Rectangle) (colony uint8) {
	var counts [8]uint8
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for i := w.index(r.Min.X, y); i < w.index(r.Max.X, y); i++ {
			if own := w.tone[i] % uint8(len(counts)); w.live.has(i) { // the remainder drops a merged square's density
				if counts[own]++; counts[own] > counts[colony] {
					colony = own
				}
			}
		}
	}
	return colony
}
