package cells

import (
	"image"
	"slices"
	"testing"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/render/palette"
	"lifepanel/internal/render/pixel"
	"lifepanel/internal/render/viewport"
)

func TestLevelsGrowBrighterInEveryPalette(t *testing.T) {
	custom, _ := palette.Custom("mine", palette.Builtin()[3].Colors)
	for _, p := range append(palette.Builtin(), custom) {
		var colors tones
		colors.setLevels(&p)
		peak := func(level int) int {
			return int(max(colors[level]&0xff, colors[level]>>8&0xff, colors[level]>>16&0xff))
		}
		for level := 1; level < len(colors); level++ {
			if colors[level].Lit() != (level >= litLevel) || peak(level) < peak(level-1) || p.Name == "night" && colors[level]>>16&0xff != 0 {
				t.Fatalf("%s: level %d is %08x, after %08x", p.Name, level, colors[level], colors[level-1])
			}
		}
		if colors[0] != pixel.Black || peak(255) != 255 {
			t.Errorf("%s runs from %08x to %08x", p.Name, colors[0], colors[255])
		}
	}
}

// At the lowest brightness an LED shows only its strongest channel, and a creature's rim must still differ from its core.
func TestLevelsKeepTwoColoursAtTheLowestBrightness(t *testing.T) {
	for _, p := range palette.Builtin() {
		var colors tones
		colors.setLevels(&p)
		strongest := map[int]bool{}
		for _, c := range colors[litLevel:] {
			channels := []pixel.Color{c & 0xff, c >> 8 & 0xff, c >> 16 & 0xff}
			strongest[slices.Index(channels, slices.Max(channels))] = true
		}
		if oneColour := p.Levels == nil || p.Name == "night"; !oneColour && len(strongest) < 2 {
			t.Errorf("%s has one colour", p.Name)
		}
	}
}

func TestTheWindowTakesMeansOfLevels(t *testing.T) {
	rule, _ := engine.ParseRule("lenia")
	b, _ := engine.New(engine.Config{Width: 20, Height: 18, Rule: rule})
	for i := range 20 * 18 {
		b.Set(i%20, i/20, engine.State(hash(uint32(i))))
	}
	p, panel, now := palette.Builtin()[0], image.Pt(4, 3), time.Unix(0, 0)
	l, out := New(panel, false), make([]pixel.Color, panel.X*panel.Y)
	l.SetStyle(Style{Palette: p})
	l.Begin(now, b)
	for _, view := range []viewport.View{
		{}, {Fraction: image.Pt(5, 0)}, {Corner: image.Pt(18, 17), Fraction: image.Pt(15, 8)},
		{Corner: image.Pt(16, 2), Zoom: viewport.Half, Fraction: image.Pt(27, 1)}, {Zoom: viewport.Quarter},
	} {
		l.SetView(view, Pan)
		l.Draw(now, out, false)
		side := view.Zoom.Cells() * viewport.Fractions
		for i, got := range out {
			sum, corner := 0, view.Corner.Mul(viewport.Fractions).Add(view.Fraction).Add(image.Pt(i%panel.X, i/panel.X).Mul(side))
			for part := range side * side {
				cell := corner.Add(image.Pt(part%side, part/side)).Div(viewport.Fractions)
				sum += int(b.At(cell.X%20, cell.Y%18))
			}
			if want := l.tones[sum/(side*side)]; got != want && (got.Lit() || want.Lit()) { // the ground may show through a faint one
				t.Fatalf("%+v: LED %d is %08x, want %08x", view, i, got, want)
			}
		}
	}
}

func TestLevelsLeaveNoTrail(t *testing.T) {
	rule, _ := engine.ParseRule("lenia")
	b, _ := engine.New(engine.Config{Width: 64, Height: 64, Rule: rule})
	b.Soup(1, 35)
	l, out, now := New(image.Pt(64, 64), false), make([]pixel.Color, 64*64), time.Unix(0, 0)
	l.SetStyle(Style{Palette: palette.Builtin()[0], Fade: true})
	l.Begin(now, b)
	for range 30 {
		b.Step()
		now = now.Add(50 * time.Millisecond)
		l.Stepped(now, b, 50*time.Millisecond)
		wait := l.Draw(now, out, false)
		for i, got := range out {
			if want := l.tones[b.At(i%64, i/64)]; got != want || wait != pixel.Never {
				t.Fatalf("generation %d: LED %d is %08x, want %08x, and the next frame is in %v", b.Generation(), i, got, want, wait)
			}
		}
	}
}
