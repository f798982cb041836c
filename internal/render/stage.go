package render

import (
	"image"
	"time"

	"lifepanel/engine"
)

// view says where a board lies on the panel.
type view struct {
	shape
	panel  image.Point // its size
	zoom   int
	origin image.Point // the LED at the top left of cell (0, 0); it may be off the panel
}

func viewOf(s shape, panel image.Point, zoom int) view {
	spare := panel.Sub(image.Pt(s.width, s.height).Mul(zoom))
	return view{shape: s, panel: panel, zoom: zoom, origin: spare.Div(2)}
}

// leds returns the LEDs that the given cells cover, on the panel or off it.
func (v view) leds(cells image.Rectangle) image.Rectangle {
	return image.Rectangle{Min: cells.Min.Mul(v.zoom), Max: cells.Max.Mul(v.zoom)}.Add(v.origin)
}

func (v view) board() image.Rectangle { return image.Rect(0, 0, v.width, v.height) }

// shown returns the LEDs that show the board.
func (v view) shown() image.Rectangle {
	return v.leds(v.board()).Intersect(image.Rectangle{Max: v.panel})
}

// cellAt returns the index of the cell that an LED within shown belongs to.
func (v view) cellAt(x, y int) int {
	return v.index((x-v.origin.X)/v.zoom, (y-v.origin.Y)/v.zoom)
}

// stage puts the cells' colours on the panel, blended with the run before.
type stage struct {
	view

	crossing  bool
	crossedAt time.Time
	weight    uint32  // of the new run in the last frame
	old       []pixel // the last picture of the run before, by cell of this one
	blended   []pixel
}

// begin moves to the view of a new run. Colors are still those of the old one.
func (s *stage) begin(now time.Time, next view, colors []pixel, crossFade bool) {
	last := s.view
	s.view = next
	if !crossFade || len(colors) == 0 {
		s.crossing = false
		return
	}
	if s.crossing {
		mixAll(s.blended, s.old, colors, s.weight)
		colors = s.blended
	}
	if len(s.old) != next.paddedCells() {
		s.old, s.blended = make([]pixel, next.paddedCells()), make([]pixel, next.paddedCells())
	}
	if last == next {
		copy(s.old, colors)
	} else {
		s.resample(last, colors)
	}
	s.crossing, s.crossedAt, s.weight = true, now, 0
}

// resample fills old from colours that were laid out for another view.
func (s *stage) resample(last view, colors []pixel) {
	fill(s.old, black)
	both := s.shown().Intersect(last.shown())
	for y := both.Min.Y; y < both.Max.Y; y++ {
		for x := both.Min.X; x < both.Max.X; x++ {
			if p := colors[last.cellAt(x, y)]; p != black {
				s.old[s.cellAt(x, y)] = p
			}
		}
	}
}

// compose draws the board.
func (s *stage) compose(now time.Time, out []pixel, f *fader) {
	colors := f.colors
	age := max(now.Sub(s.crossedAt), 0)
	if s.crossing = s.crossing && age < crossFadeTime; s.crossing {
		t := uint32(age * whole / crossFadeTime)
		s.weight = t * t * (3*whole - 2*t) / (whole * whole) // eased at both ends
		mixAll(s.blended, s.old, colors, s.weight)
		for i, live := range f.live {
			keepLit(wordOf(s.blended, i), wordOf(colors, i), live)
		}
		colors = s.blended
	}
	s.enlarge(out, colors)
}

// keepLit lights those of the given cells that a blend has left too dark.
func keepLit(blended, own *[wordCells]pixel, cells uint32) {
	for ; cells != 0; cells &= cells - 1 {
		if bit := lowest(cells); !blended[bit].lit() {
			blended[bit] = own[bit].faintest()
		}
	}
}

// enlarge copies each cell's colour to its LEDs.
func (s *stage) enlarge(out, colors []pixel) {
	shown, stride := s.shown(), s.panel.X
	if shown.Size() != s.panel {
		fill(out, black)
	}
	if s.zoom == 1 && s.origin == (image.Point{}) && stride == s.words*wordCells {
		copy(out, colors)
		return
	}
	if s.zoom == 1 {
		from := s.cellAt(shown.Min.X, shown.Min.Y)
		for y := shown.Min.Y; y < shown.Max.Y; y++ {
			copy(out[y*stride+shown.Min.X:][:shown.Dx()], colors[from:])
			from += s.words * wordCells
		}
		return
	}
	for y := shown.Min.Y; y < shown.Max.Y; y++ {
		row := out[y*stride+shown.Min.X:][:shown.Dx()]
		if y > shown.Min.Y && (y-s.origin.Y)%s.zoom != 0 {
			copy(row, out[(y-1)*stride+shown.Min.X:])
			continue
		}
		cell, part := s.cellAt(shown.Min.X, y), (shown.Min.X-s.origin.X)%s.zoom
		for x := range row {
			row[x] = colors[cell]
			if part++; part == s.zoom {
				cell, part = cell+1, 0
			}
		}
	}
}

// Textures are 2x2 tiles, with bit x+2y set where they are lit.
const (
	solid, falling, rising, bar, dot = 0b1111, 0b1001, 0b0110, 0b0011, 0b0001
)

func textureOf(family engine.Family, state uint8) uint8 {
	switch {
	case family == engine.TwoLayer:
		return [...]uint8{1: falling, 2: rising, 3: solid}[state%4]
	case family == engine.Generations && state > 1:
		return dot
	}
	return [...]uint8{1: solid, 2: falling, 3: bar, 0: dot}[state%4]
}

// texture tells states apart on a monochrome panel, where a cell has the LEDs for it.
func (s *stage) texture(out []pixel, t *tracker) {
	if s.zoom < 2 {
		return
	}
	shown, family := s.shown(), t.rule.Family()
	for y := shown.Min.Y; y < shown.Max.Y; y++ {
		for x := shown.Min.X; x < shown.Max.X; x++ {
			cell, led := s.cellAt(x, y), &out[y*s.panel.X+x]
			if !t.live.has(cell) {
				continue
			}
			tile := textureOf(family, t.tone[cell])
			switch lit := tile>>((x-s.origin.X)%2+(y-s.origin.Y)%2*2)&1 != 0; {
			case !lit:
				*led = black
			case tile == dot:
				*led = white
			}
		}
	}
}
