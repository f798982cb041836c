package camera

import (
	"image"
	"os"
	"strings"
	"testing"

	"lifepanel/engine"
	"lifepanel/internal/testenv/footage"
	"lifepanel/patterns"
)

var tiny, strip, square, wide, large = image.Pt(8, 8), image.Pt(32, 8), image.Pt(16, 16), image.Pt(64, 32), image.Pt(64, 64)

func thorough() bool { return os.Getenv("LIFEPANEL_THOROUGH") != "" }

// puffer is two lightweight spaceships escorting a B-heptomino, which leaves a wide trail of smoke.
const puffer = "3bo$4bo$o3bo$b4o4$o$b2o$2bo$2bo$bo3$3bo$4bo$o3bo$b4o!"

func emptyWorld(t testing.TB, width, height int, rule engine.Rule, edges engine.Edges) *engine.Board {
	t.Helper()
	b, err := engine.New(engine.Config{Width: width, Height: height, Rule: rule, Edges: edges})
	if err != nil {
		t.Fatal(err)
	}
	return b
}

// soup returns a 35% soup of Life in a wrapped square.
func soup(t testing.TB, side int, seed uint64) *engine.Board {
	t.Helper()
	b := emptyWorld(t, side, side, engine.Life(), engine.Wrap)
	b.Soup(seed, 35)
	return b
}

// placed returns a square world with a library pattern, or some RLE, in its middle.
func placed(t testing.TB, name string, side int, edges engine.Edges) *engine.Board {
	t.Helper()
	p, found := patterns.Lookup(name)
	if !found {
		var err error
		if p, err = patterns.Read(strings.NewReader(name), "test"); err != nil {
			t.Fatal(err)
		}
	}
	rule := p.Rule
	if rule == nil {
		rule = engine.Life()
	}
	b := emptyWorld(t, side, side, rule, edges)
	if err := p.Place(b); err != nil {
		t.Fatal(err)
	}
	return b
}

// recording plays a board through a camera, and notes the shots.
type recording struct {
	footage.Film
	camera *Camera
	board  *engine.Board
	shot   Shot
	fades  []int // the generations that came with a cross-fade
}

func newRecording(b *engine.Board, o Options, from Shot) *recording {
	r := &recording{Film: footage.Film{World: b.Config(), Panel: o.Panel, Speed: o.Speed}, camera: New(func() {}), board: b.Clone()}
	r.camera.Film(r.board, o, from)
	r.note()
	return r
}

func (r *recording) note() {
	var fade bool
	if r.shot, fade = r.camera.Shot(r.board); fade {
		r.fades = append(r.fades, len(r.Corners))
	}
	r.Corners, r.Zooms = append(r.Corners, [2]int{r.shot.Corner.X, r.shot.Corner.Y}), append(r.Zooms, r.shot.Zoom.Factor())
}

// unlimited is more pieces of work than any plan takes.
const unlimited = 1 << 30

// play runs for some generations, with at most so many pieces of planning before each.
func (r *recording) play(generations, pieces int) *recording {
	for range generations {
		for left := pieces; left > 0 && r.camera.Work(); left-- {
			continue
		}
		r.board.Step()
		r.note()
	}
	return r
}

// film records a run from its opening shot, and fails unless that is calm.
func film(t testing.TB, b *engine.Board, o Options, generations int) *recording {
	t.Helper()
	r := newRecording(b, o, Opening(b, o)).play(generations-1, unlimited)
	if err := r.Check(); err != nil {
		t.Fatal(err)
	}
	return r
}

// cellsIn counts the live cells in a window, which may cross a seam.
func cellsIn(b *engine.Board, window image.Rectangle) (cells int) {
	for y := window.Min.Y; y < window.Max.Y; y++ {
		row := b.Words(y % b.Height())
		for x := window.Min.X; x < window.Max.X; x++ {
			x := uint(x % b.Width())
			cells += int(row[x/64] >> (x % 64) & 1)
		}
	}
	return cells
}

// inView returns the percentage of the generations in which every live cell was on show.
func (r *recording) inView(start *engine.Board) float64 {
	b, whole := start.Clone(), 0
	for g := range r.Corners {
		if cellsIn(b, r.Window(g)) == b.Population() {
			whole++
		}
		b.Step()
	}
	return 100 * float64(whole) / float64(len(r.Corners))
}
