package cells

import (
	"image"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/render/pixel"
	"lifepanel/internal/render/viewport"
)

// placed is a layout of cells, and where it lies on the panel.
type placed struct {
	shape
	viewport.Viewport
}

// cellAt returns the index of the cell that an LED within Shown belongs to.
func (v *placed) cellAt(x, y int) int {
	cell, _ := v.Cell(image.Pt(x, y))
	return v.index(cell.X, cell.Y)
}

// stage puts the cells' colours on the panel, blended with the run before.
type stage struct {
	placed

	crossing  bool
	crossedAt time.Time
	weight    uint32        // of the new run in the last frame
	old       []pixel.Color // the last picture of the run before, by cell of this one
	blended   []pixel.Color
}

// begin moves to the place of a new run. Colors are still those of the old one.
func (s *stage) begin(now time.Time, next placed, colors []pixel.Color, crossFade bool) {
	if s.crossing {
		pixel.MixAll(s.blended, s.old, colors, s.weight)
		colors = s.blended
	}
	last := s.placed
	s.placed, s.crossing, s.crossedAt, s.weight = next, crossFade && len(colors) > 0, now, 0
	if len(s.old) != next.paddedCells() {
		s.old, s.blended = make([]pixel.Color, next.paddedCells()), make([]pixel.Color, next.paddedCells())
	}
	if last == next {
		copy(s.old, colors)
		return
	}
	pixel.Fill(s.old, pixel.Black)
	both := s.Shown().Intersect(last.Shown())
	for y := both.Min.Y; y < both.Max.Y; y++ {
		for x := both.Min.X; x < both.Max.X; x++ {
			if p := colors[last.cellAt(x, y)]; p != pixel.Black {
				s.old[s.cellAt(x, y)] = p
			}
		}
	}
}

// compose draws the board.
func (s *stage) compose(now time.Time, out []pixel.Color, f *fader) {
	colors := f.colors
	age := max(now.Sub(s.crossedAt), 0)
	if s.crossing = s.crossing && age < crossFadeTime; s.crossing {
		t := uint32(age * pixel.Whole / crossFadeTime)
		s.weight = t * t * (3*pixel.Whole - 2*t) / (pixel.Whole * pixel.Whole) // eased at both ends
		pixel.MixAll(s.blended, s.old, colors, s.weight)
		for i, live := range f.live {
			keepLit(wordOf(s.blended, i), wordOf(colors, i), live)
		}
		colors = s.blended
	}
	s.enlarge(out, colors)
}

// keepLit lights those of the given cells that a blend has left too dark.
func keepLit(blended, own *[wordCells]pixel.Color, cells uint32) {
	for ; cells != 0; cells &= cells - 1 {
		if bit := lowest(cells); !blended[bit].Lit() {
			blended[bit] = own[bit].Faintest()
		}
	}
}

// enlarge copies each cell's colour to its LEDs.
func (s *stage) enlarge(out, colors []pixel.Color) {
	if s.Zoom == 1 && s.Board.Max == s.Panel && s.width%wordCells == 0 {
		copy(out, colors)
		return
	}
	shown, stride := s.Shown(), s.Panel.X
	if shown.Size() != s.Panel {
		pixel.Fill(out, pixel.Black)
	}
	for y := shown.Min.Y; y < shown.Max.Y; y++ {
		row, cell := out[y*stride+shown.Min.X:][:shown.Dx()], s.cellAt(shown.Min.X, y)
		switch part := (shown.Min.X - s.Origin.X) % s.Zoom; {
		case s.Zoom == 1:
			copy(row, colors[cell:])
		case y > shown.Min.Y && (y-s.Origin.Y)%s.Zoom != 0:
			copy(row, out[(y-1)*stride+shown.Min.X:])
		default:
			for x := range row {
				row[x] = colors[cell]
				if part++; part == s.Zoom {
					cell, part = cell+1, 0
				}
			}
		}
	}
}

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
func (s *stage) texture(out []pixel.Color, t *tracker) {
	shown, kind := s.Shown(), t.rule.Family().StateKind()
	for y := shown.Min.Y; y < shown.Max.Y; y++ {
		for x := shown.Min.X; x < shown.Max.X; x++ {
			cell, led := s.cellAt(x, y), &out[y*s.Panel.X+x]
			switch tile := textureOf(kind, t.tone[cell]); {
			case !t.live.has(cell):
			case tile>>((x-s.Origin.X)%2+(y-s.Origin.Y)%2*2)&1 == 0:
				*led = pixel.Black
			case tile == dot:
				*led = pixel.White
			}
		}
	}
}
