package clock

import (
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/render/viewport"
)

// viewer watches a run as a panel does, and fails the test if a cell in view breaks the rule.
type viewer struct {
	*Run
	t     *testing.T
	panel image.Point
	now   time.Time
	plain *engine.Board // is stepped with nothing placed
}

func watch(t *testing.T, o Options, now time.Time) *viewer {
	t.Helper()
	r, err := New(o, now)
	if err != nil {
		t.Fatal(err)
	}
	return &viewer{r, t, o.Panel, now, new(engine.Board)}
}

func (v *viewer) window() image.Rectangle {
	return viewport.New(v.panel, v.Board().Config(), v.View()).Window()
}

func (v *viewer) step() Event {
	if v.Due().Before(v.now) {
		v.t.Fatalf("at %v the next step is due earlier, at %v", v.now, v.Due())
	}
	if v.now = v.Due(); v.Lost(v.now) {
		v.t.Fatalf("lost at %v: %v", v.now, v.err)
	}
	v.plain.CopyFrom(v.Board())
	event := v.Step()
	if event == Stepped {
		v.plain.Step()
	}
	if event == Replaced || v.plain.Equal(v.Board()) {
		return event
	}
	window := v.window()
	for y := window.Min.Y; y < window.Max.Y; y++ {
		if slices.Equal(v.plain.Words(y), v.Board().Words(y)) {
			continue
		}
		for x := window.Min.X; x < window.Max.X; x++ {
			if v.plain.At(x, y) != v.Board().At(x, y) {
				v.t.Fatalf("at %v, cell (%d, %d) was set in view", v.now, x, y)
			}
		}
	}
	return event
}

// nextFace steps until a new face stands, and returns the generations of its change and whether it began with noise.
func (v *viewer) nextFace() (generations int, fromNoise bool) {
	for v.Face() != "" {
		fromNoise = v.step() == Replaced
	}
	for generations = 1; v.Face() == ""; generations++ {
		fromNoise = v.step() == Replaced || fromNoise
	}
	return generations, fromNoise
}

// holdsOnly fails the test unless the board holds the cells of a face and no other, even out of sight.
func (v *viewer) holdsOnly(cells []image.Point) {
	v.t.Helper()
	missing := slices.ContainsFunc(cells, func(c image.Point) bool {
		c = c.Add(v.origin)
		return v.Board().At(c.X, c.Y) == 0 || !c.In(v.area)
	})
	if missing || v.Board().Population() != len(cells) {
		v.t.Fatalf("%s at %v is wrong:\n%s", v.Face(), v.now, v.picture())
	}
}

func (v *viewer) picture() string {
	var text strings.Builder
	for y, w := v.window().Min.Y, v.window(); y < w.Max.Y; y++ {
		for x := w.Min.X; x < w.Max.X; x++ {
			text.WriteByte(".#"[v.Board().At(x, y)])
		}
		text.WriteByte('\n')
	}
	return text.String()
}

func at(hour, minute, second int) time.Time {
	return time.Date(2030, time.January, 1, hour, minute, second, 0, time.UTC)
}
