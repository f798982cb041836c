package clock

import (
	"image"
	"image/color"
	"slices"
	"testing"
	"time"

	"lifepanel/display"
	"lifepanel/internal/clock/face"
	"lifepanel/internal/render"
	"lifepanel/internal/render/palette"
)

// drawn returns the frame of the run as it stands, with no fades.
func (v *viewer) drawn(r *render.Renderer) *image.RGBA {
	r.SetView(v.View(), render.Pan)
	r.Begin(v.now, v.Board())
	r.SetStrokes(v.Strokes())
	frame, _ := r.Frame(v.now, nil)
	return frame
}

// dotsRead reports whether each digit in view can be told from the frame, by the colour of the places for its dots.
func (v *viewer) dotsRead(frame *image.RGBA, layout *face.Layout, isInk func(color.RGBA) bool) bool {
	for _, g := range layout.Face(face.TimeOf(60*v.now.Hour()+v.now.Minute(), false)).Glyphs {
		lit, _ := g.Font.Marks(g.Text)
		places, _ := g.Font.Marks("88"[:len(g.Text)])
		for _, dot := range append(places, lit...) {
			led := dot.Add(g.At).Add(v.origin).Sub(v.window().Min).Mul(v.View().Zoom.LEDs())
			if led.In(frame.Rect) && isInk(frame.RGBAAt(led.X, led.Y)) != slices.Contains(lit, dot) {
				return false
			}
		}
	}
	return true
}

func TestTheTimeCanBeReadInEveryGeneration(t *testing.T) {
	for _, o := range []Options{
		{Panel: image.Pt(64, 64)}, {Panel: image.Pt(64, 32)}, {Panel: image.Pt(64, 32), Solid: true}, {Panel: image.Pt(32, 8)}, {Panel: image.Pt(8, 8)},
	} {
		for _, start := range []time.Time{at(9, 59, 20), at(12, 33, 59)} {
			o.AtOnce = true
			v, layout := watch(t, o, start), fittingFor(o.Panel, o.Solid).layout
			colour, mono := render.New(o.Panel.X, o.Panel.Y, false), render.New(o.Panel.X, o.Panel.Y, true)
			for end := start.Add(45 * time.Second); v.now.Before(end); v.step() {
				if v.Due().Equal(v.now) {
					continue // no frame is drawn between two steps at one moment
				}
				gold := func(c color.RGBA) bool { return c.R >= display.MinLive && c.R > 2*c.B }
				if !v.dotsRead(v.drawn(colour), layout, gold) || !v.dotsRead(v.drawn(mono), layout, func(c color.RGBA) bool { return c.R > 0 }) {
					t.Fatalf("%+v cannot be read at %v", o, v.now)
				}
			}
			if layout.Gliders() != (o.Panel.X == 64 && !o.Solid) {
				t.Errorf("%+v has the layout %s", o, layout.Name)
			}
		}
	}
}

func TestStrokesAreLightBetweenTheBlocks(t *testing.T) {
	v := watch(t, Options{Panel: image.Pt(64, 32)}, at(10, 17, 0))
	if v.Strokes() != nil {
		t.Error("the opening noise gives the time away")
	}
	v.nextFace()
	for _, p := range palette.Builtin() {
		r := render.New(64, 32, false)
		r.SetStyle(render.Style{Palette: p})
		frame := v.drawn(r)
		peak := func(x, y int) uint8 { c := frame.RGBAAt(x, y); return max(c.R, c.G, c.B) }
		block, between, inside := peak(17, 7), peak(19, 7), peak(21, 11)
		if between < display.MinLive || between >= block || inside != 0 || peak(31, 11) < display.MinLive || frame.RGBAAt(31, 11) == frame.RGBAAt(17, 7) {
			t.Errorf("%s: a block has %d, the stroke %d, the inside of the 0 %d, and the colon %v", p.Name, block, between, inside, frame.RGBAAt(31, 11))
		}
		r.SetStrokes(nil)
		if frame, _ = r.Frame(v.now, nil); peak(19, 7) != 0 {
			t.Errorf("%s: the stroke outlasts its figure", p.Name)
		}
	}
}
