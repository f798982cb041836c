package camera

import (
	"flag"
	"fmt"
	"image"
	"os"
	"runtime"
	"strings"
	"testing"

	"lifepanel/engine"
	"lifepanel/internal/render/viewport"
)

var update = flag.Bool("update", false, "rewrite the recorded films")

// The other tests say what any good film must be like. These notice that a film has changed at all.
// After a change that is meant, look at the films and run 'go test -run Recorded -update'.
func expectRecorded(t *testing.T, name string, shots []string) {
	t.Helper()
	if runtime.GOARCH != "amd64" {
		t.Skip("other processors round differently, and may take another of two routes that are as good")
	}
	path, got := "testdata/"+name+".txt", strings.Join(shots, "\n")+"\n"
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if want, err := os.ReadFile(path); err != nil || got != string(want) {
		t.Errorf("the film is\n%swant\n%s%v", got, want, err)
	}
}

// moved returns a board with its cells shifted, or with them turned a quarter round first.
func moved(t *testing.T, b *engine.Board, by image.Point, turned bool) *engine.Board {
	side := b.Width()
	to := emptyWorld(t, side, side, b.Rule(), b.Config().Edges)
	for i := range side * side {
		x, y := i%side, i/side
		state := b.At(x, y)
		if turned {
			x, y = y, side-1-x
		}
		to.Set((x+by.X)%side, (y+by.Y)%side, state)
	}
	return to
}

func TestRecordedFilms(t *testing.T) {
	var shots []string
	for _, c := range []struct {
		name  string
		board *engine.Board
		o     Options
		legs  int
	}{
		{"soup", soup(t, 48, 1), Options{Panel: tiny, Speed: 10}, 12},
		{"soup at any zoom", soup(t, 60, 2), Options{Panel: square, Zooms: Auto(), Speed: 30}, 6},
		{"glider", placed(t, "glider", 40, engine.Wrap), Options{Panel: square, Zooms: Auto(), Speed: 10}, 6},
		{"ship going across", placed(t, "lwss", 64, engine.Wrap), Options{Panel: strip, Speed: 10}, 6},
		{"ship going down", moved(t, placed(t, "lwss", 64, engine.Wrap), image.Pt(30, 9), true), Options{Panel: square, Speed: 10}, 6},
		{"puffer", placed(t, puffer, 200, engine.Open), Options{Panel: square, Speed: 10}, 5},
		{"puffer going up", moved(t, placed(t, puffer, 200, engine.Wrap), image.Pt(95, 130), true), Options{Panel: square, Zooms: Auto(), Speed: 10}, 5},
		{"gun", placed(t, "gosper-glider-gun", 80, engine.Open), Options{Panel: strip, Zooms: Auto(), Speed: 10}, 3},
		{"pulsar on the seams", moved(t, placed(t, "pulsar", 50, engine.Wrap), image.Pt(24, 27), false), Options{Panel: square, Zooms: Auto(), Speed: 10}, 1},
		{"methuselah", placed(t, "r-pentomino", 90, engine.Wall), Options{Panel: image.Pt(32, 16), Zooms: Auto(), Speed: 10}, 12},
	} {
		r := film(t, c.board, c.o, c.legs*shortestLeg+1)
		line := c.name + ":"
		for g := 0; g < len(r.Corners); g += shortestLeg {
			line += fmt.Sprintf(" %d,%d@%v", r.Corners[g][0], r.Corners[g][1], r.Zooms[g])
		}
		shots = append(shots, line)
	}
	expectRecorded(t, "films", shots)
}

func TestRecordedOpenings(t *testing.T) {
	var shots []string
	for _, name := range []string{"block", "pentadecathlon", "mwss", "acorn", "diehard", "pi-heptomino"} {
		line, b := name+":", placed(t, name, 64, engine.Wall)
		for _, panel := range []image.Point{tiny, strip, image.Pt(32, 32)} {
			shot := Opening(b, Options{Panel: panel, Zooms: Auto(), Speed: 10})
			line += fmt.Sprintf(" %v@%v", shot.Corner, shot.Zoom)
		}
		shots = append(shots, line)
	}
	expectRecorded(t, "openings", shots)
}

func TestRecordedCreatures(t *testing.T) {
	var shots []string
	for _, c := range []struct {
		species string
		edges   engine.Edges
		o       Options
	}{
		{"orbium", engine.Wrap, Options{Panel: image.Pt(24, 32)}},
		{"orbium", engine.Wall, Options{Panel: image.Pt(32, 24)}},
		{"discutium", engine.Wrap, Options{Panel: square, Zooms: Auto()}},
		{"paraptera", engine.Wrap, Options{Panel: large, Zooms: []viewport.Zoom{viewport.One}}},
	} {
		b := hatchling(t, c.species, engine.Config{Width: 64, Height: 64, Edges: c.edges})
		r, line := newRecording(b, c.o, Opening(b, c.o)), fmt.Sprint(c.species, ", ", c.edges, ":")
		for range 5 {
			line += fmt.Sprintf(" %v+%v@%v", r.shot.Corner, r.shot.Fraction, r.shot.Zoom)
			r.play(9, 0)
		}
		shots = append(shots, line)
	}
	expectRecorded(t, "creatures", shots)
}
