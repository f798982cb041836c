package cells

import (
	"image"
	"time"

	"lifepanel/internal/render/pixel"
	"lifepanel/internal/render/viewport"
)

// blender puts the window's colours on the panel, blended with the picture before.
type blender struct {
	panel image.Point
	view  viewport.Viewport // of the window
	shape

	drawn     bool // there has been a picture to fade from
	crossing  bool
	crossedAt time.Time
	weight    uint32        // of the new picture in the last frame
	old, last []pixel.Color // by LED: the picture that is fading out, and room to make the next
}

// replace moves to another window. Colors are still those of the old one.
func (s *blender) replace(now time.Time, next viewport.Viewport, colors []pixel.Color, crossFade bool) {
	if crossFade = crossFade && s.drawn; crossFade {
		if s.old == nil {
			s.old, s.last = make([]pixel.Color, s.panel.X*s.panel.Y), make([]pixel.Color, s.panel.X*s.panel.Y)
		}
		if s.enlarge(s.last, colors); s.crossing {
			pixel.MixAll(s.last, s.old, s.last, s.weight)
		}
		s.old, s.last = s.last, s.old
	}
	s.view, s.shape = next, shapeOf(next.Size.X, next.Size.Y)
	s.crossing, s.crossedAt, s.weight = crossFade, now, 0
}

// compose draws the board.
func (s *blender) compose(now time.Time, out []pixel.Color, f *fader) {
	s.enlarge(out, f.colors)
	s.drawn = len(f.colors) > 0
	age := max(now.Sub(s.crossedAt), 0)
	if s.crossing = s.crossing && age < crossFadeTime; s.crossing {
		t := uint32(age * pixel.Whole / crossFadeTime)
		s.weight = t * t * (3*pixel.Whole - 2*t) / (pixel.Whole * pixel.Whole) // eased at both ends
		pixel.MixAll(out, s.old, out, s.weight)
	}
}

// keepLit lights the live squares that a blend has left too dark.
func (s *blender) keepLit(out []pixel.Color, f *fader) {
	shown, origin, side := s.view.Shown, s.view.Origin, s.view.Zoom.LEDs()
	for y := shown.Min.Y; y < shown.Max.Y; y++ {
		first := (y - origin.Y) >> uint(max(s.view.Zoom, 0)) * s.words
		for i, live := range f.live[first:][:s.words] {
			for part := range side {
				keepWordLit(out[y*s.panel.X:][:s.panel.X], origin.X+i*wordCells*side+part, side, wordOf(f.colors, first+i), live)
			}
		}
	}
}

// keepWordLit does so for one LED of each of the given squares: the first is at left, and they are side apart.
func keepWordLit(row []pixel.Color, left, side int, own *[wordCells]pixel.Color, squares uint32) {
	for ; squares != 0; squares &= squares - 1 {
		bit := lowest(squares)
		if x := uint(left + int(bit)*side); x < uint(len(row)) && !row[x].Lit() {
			row[x] = own[bit].Faintest()
		}
	}
}

// enlarge copies each square's colour to its LEDs.
func (s *blender) enlarge(out, colors []pixel.Color) {
	if s.view.Size == s.panel && s.width%wordCells == 0 && s.view.Zoom <= viewport.One {
		copy(out, colors)
		return
	}
	shown, origin, side, stride := s.view.Shown, s.view.Origin, s.view.Zoom.LEDs(), s.panel.X
	if shown.Size() != s.panel {
		pixel.Fill(out, pixel.Black)
	}
	for y := shown.Min.Y; y < shown.Max.Y; y++ {
		row := out[y*stride+shown.Min.X:][:shown.Dx()]
		switch {
		case side == 1:
			copy(row, colors[s.index(0, y-origin.Y):])
		case y > shown.Min.Y && (y-origin.Y)&(side-1) != 0:
			copy(row, out[(y-1)*stride+shown.Min.X:])
		default:
			shift := uint(s.view.Zoom) % 4
			squares := colors[s.index(0, (y-origin.Y)>>shift):]
			for x := range row {
				row[x] = squares[(x+shown.Min.X-origin.X)>>shift]
			}
		}
	}
}
