package clock

import (
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/clock/face"
)

func TestMessageFits(t *testing.T) {
	for _, c := range []struct {
		width, height int
		text          string
		want          *face.Font
	}{
		{64, 32, "LIFE", face.Blocks}, {64, 64, "TEA AT 4", face.Blocks}, {64, 32, "BUILD FAILED", face.Small},
		{32, 8, "HELLO", face.Small}, {8, 8, "?", face.Small},
		{32, 8, "HELLO!", nil}, {32, 8, "Hi", nil}, {32, 8, "É", nil}, {32, 8, "\xff", nil}, {32, 8, "", nil}, {32, 8, "  ", nil},
		{32, 4, "HI", nil}, {0, 0, "HI", nil}, {64, 64, strings.Repeat("A ", 5000), nil},
	} {
		panel := image.Pt(c.width, c.height)
		m, _ := setMessage(panel, c.text)
		_, err := NewMessage(Options{Panel: panel}, c.text, time.Second, at(0, 0, 0))
		if fits := MessageFits(panel, c.text); fits != (c.want != nil) || fits != (err == nil) || fits && m.Glyphs[0].Font != c.want {
			t.Errorf("%.20q on %v fits: %t, %v", c.text, panel, fits, err)
		}
	}
}

func TestMessageGrowsStandsAndEnds(t *testing.T) {
	const all = "0123 4567 89AB CDEF GHIJ KLM NOPQ RSTU VWX YZ!? -.:"
	for _, c := range []struct {
		panel image.Point
		text  string
	}{{image.Pt(32, 8), "GO 2"}, {image.Pt(64, 32), "LIFE"}, {image.Pt(96, 64), all}, {image.Pt(160, 192), all}} {
		r, err := NewMessage(Options{Panel: c.panel}, c.text, 10*time.Second, at(0, 0, 0))
		if err != nil {
			t.Fatal(err)
		}
		v := &viewer{r, t, c.panel, at(0, 0, 0), new(engine.Board)}
		v.nextFace()
		m, _ := setMessage(c.panel, c.text)
		v.holdsOnly(m.Cells())
		var spelled []string
		for _, g := range m.Glyphs {
			spelled = append(spelled, g.Text)
		}
		if want := strings.Split(strings.ReplaceAll(c.text, " ", ""), ""); !slices.Equal(spelled, want) || v.Face() != c.text {
			t.Errorf("%q is spelled %q, and called %q", c.text, spelled, v.Face())
		}
		stood, event := v.now, Stepped
		for v.Face() != "" {
			event = v.step()
		}
		if v.now.Sub(stood) != 10*time.Second {
			t.Errorf("%q stood for %v", c.text, v.now.Sub(stood))
		}
		for event != Ended {
			event = v.step()
		}
		if !v.Due().IsZero() || v.Lost(v.now.Add(time.Hour)) || v.Step() != Ended {
			t.Errorf("%q goes on after its end", c.text)
		}
	}
}
