package render

import (
	"image"
	"slices"
	"strconv"
	"testing"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/render/palette"
	"lifepanel/internal/render/screen"
	"lifepanel/internal/render/viewport"
)

// load is the work of one frame, set up so that it can be repeated for ever without change.
type load struct {
	name, rule string
	palette    int
	// period is the number of frames to a generation, and 0 for none.
	period    int
	extra     int // further generations in the same frame
	crossFade bool
	screen    string
	// world is the side of a board larger than the panel, over which the view pans with every other generation.
	world int
	zoom  viewport.Zoom
}

// start returns a function that draws the next frame. The board goes back and
// forth through generations 10 to 42 of a soup, when it is at its liveliest.
func (l load) start(tb testing.TB) func() {
	side := max(l.world, 64)
	s := newShow(panel{64, 64, false}, fading(palette.Builtin()[l.palette]), newBoard(tb, side, side, l.rule, 35))
	s.SetView(viewport.View{Zoom: l.zoom}, Pan)
	s.age(10)
	var boards [33]*engine.Board
	for i := range boards {
		boards[i] = s.board.Clone()
		s.board.Step()
	}
	var over screen.Screen
	for _, sample := range samples(s.now) {
		if sample.name == l.screen {
			over = sample.screen
		}
	}
	frames, generation := 0, 0
	return func() {
		s.now = s.now.Add(frameTime)
		if frames++; l.period > 0 && frames%l.period == 0 {
			for range 1 + l.extra {
				generation = (generation + 1) % 64
				s.Stepped(s.now, boards[min(generation, 64-generation)], time.Duration(l.period)*frameTime/time.Duration(1+l.extra))
			}
			if l.world > 0 {
				s.SetView(viewport.View{Corner: image.Pt(1, 1).Mul(frames / l.period / 2), Zoom: l.zoom}, Pan)
			}
		}
		if l.crossFade && frames%36 == 1 { // as the last one ends
			s.Begin(s.now, boards[min(generation, 64-generation)])
		}
		s.frame(over)
	}
}

// BenchmarkFrame64 is the usual frame: Life in mid-fade at ten generations a
// second, with the renderer's share of each generation counted in.
func BenchmarkFrame64(b *testing.B) { load{rule: "life", period: 6}.run(b) }

var loads = []load{
	{name: "still", rule: "life"},
	{name: "toast", rule: "life", period: 6, screen: "speed"},
	{name: "menu", rule: "life", period: 6, screen: "menu"},
	{name: "editor", rule: "life", period: 6, screen: "editor on"},
	{name: "stats", rule: "life", period: 6, screen: "stats"},
	{name: "cross-fade+toast", rule: "life", period: 6, crossFade: true, screen: "speed"},
	{name: "speed-60", rule: "life", period: 1},
	{name: "speed-240", rule: "life", period: 1, extra: 3},
	{name: "inherit", rule: "life", palette: 1, period: 6},
	{name: "virus", rule: "virus", period: 6},
}

// worlds are frames of a 64x64 panel at ten generations a second, with the renderer's share of each generation.
var worlds = []load{
	{name: "256", rule: "life", period: 6, world: 256},
	{name: "256-inherit", rule: "life", period: 6, world: 256, palette: 1},
	{name: "256-virus", rule: "virus", period: 6, world: 256},
	{name: "256-half", rule: "life", period: 6, world: 256, zoom: viewport.Half},
	{name: "256-quarter", rule: "life", period: 6, world: 256, zoom: viewport.Quarter},
	{name: "256-map", rule: "life", period: 6, world: 256, screen: "pan"},
}

func BenchmarkWorld(b *testing.B) {
	for _, l := range worlds {
		b.Run(l.name, l.run)
	}
}

// BenchmarkPan is a frame in which the window moves and no generation comes. It must not depend on the world's size.
func BenchmarkPan(b *testing.B) {
	for _, side := range []int{128, 1024} {
		b.Run(strconv.Itoa(side), func(b *testing.B) {
			s := newShow(panel{64, 64, false}, usual, newBoard(b, side, side, "life", 15))
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				s.now = s.now.Add(frameTime)
				s.look(i, i)
				s.frame(nil)
			}
		})
	}
}

func BenchmarkLoad64(b *testing.B) {
	for _, l := range loads {
		b.Run(l.name, l.run)
	}
}

func (l load) run(b *testing.B) {
	frame := l.start(b)
	b.ReportAllocs()
	for b.Loop() {
		frame()
	}
}

func TestFramesDoNotAllocate(t *testing.T) {
	for _, l := range slices.Concat(loads, worlds) {
		if l.world > 0 {
			l.world = 80 // quicker to set up
		}
		frame := l.start(t)
		if n := testing.AllocsPerRun(2, func() {
			for range 6 {
				frame()
			}
		}); n > 0 {
			t.Errorf("%s: %v allocations in six frames", l.name, n)
		}
	}
	for _, p := range designed {
		s := newShow(p, usual, newBoard(t, p.width, p.height, "life", 35))
		for _, sample := range samples(epoch) {
			if n := testing.AllocsPerRun(1, func() { s.Frame(epoch.Add(sample.after), sample.screen) }); n > 0 {
				t.Errorf("%v, %s: %v allocations", p, sample.name, n)
			}
		}
	}
}
