package camera

import (
	"image"
	"runtime"
	"slices"
	"testing"

	"lifepanel/engine"
	"lifepanel/internal/render/viewport"
	"lifepanel/patterns"
)

func skipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("too slow for an emulator")
	}
}

func (r *recording) still() bool {
	return len(slices.Compact(slices.Clone(r.Corners))) == 1 && len(r.Cuts()) == 0
}

func TestSoupsStayLively(t *testing.T) {
	skipIfShort(t)
	panels, seeds := []image.Point{tiny, wide}, uint64(1)
	if thorough() {
		panels, seeds = []image.Point{tiny, strip, square, wide}, 4
	}
	for _, panel := range panels {
		for seed := uint64(1); seed <= seeds; seed++ {
			b := soup(t, 128, seed)
			r := film(t, b, Options{Panel: panel, Speed: 10}, 2000)
			if lively, moving := r.Lively(b), r.Moving(); lively < 90 || moving > 60 {
				t.Errorf("seed %d through %v: lively %.1f%% of the time, and moving %.0f%%", seed, panel, lively, moving)
			}
			if !slices.Equal(r.fades, r.Cuts()) {
				t.Errorf("seed %d through %v: cross-fades at %v, but cuts at %v", seed, panel, r.fades, r.Cuts())
			}
		}
	}
}

func TestFollowsAShipOverTheSeamAndShowsItMoving(t *testing.T) {
	skipIfShort(t)
	for _, c := range []struct {
		ship   string
		period int64
		Options
	}{
		{"glider", 4, Options{Panel: tiny, Speed: 10}},
		{"glider", 4, Options{Panel: large, Zooms: Auto(), Speed: 10}},
		{"glider", 4, Options{Panel: square, Speed: 60}},
		{"lightweight-spaceship", 4, Options{Panel: strip, Speed: 10}},
		{"loafer", 7, Options{Panel: square, Speed: 10}},
	} {
		b := placed(t, c.ship, 50, engine.Wrap)
		r := film(t, b, c.Options, 400)
		if seen := r.inView(b); seen < 98 {
			t.Errorf("%s, %+v: whole in %.1f%% of the generations", c.ship, c.Options, seen)
		}
		// Where the ship's first cell is on the panel, in the same phase each time.
		places := make(map[image.Point]bool)
		for g := 0; g < len(r.Corners); g += int(c.period) {
			window := r.Window(g)
			for i := range window.Dx() * window.Dy() {
				if at := image.Pt(i%window.Dx(), i/window.Dx()); b.At((window.Min.X+at.X)%50, (window.Min.Y+at.Y)%50) != 0 {
					places[at] = true
					break
				}
			}
			b.Advance(c.period)
		}
		if len(places) < 3 {
			t.Errorf("%s, %+v: seems to stand still, at %v", c.ship, c.Options, places)
		}
	}
}

func TestStaysOnAnOscillatorThatFits(t *testing.T) {
	skipIfShort(t)
	for _, p := range patterns.Library() {
		chosen := thorough() || p.Name == "pentadecathlon" || p.Name == "queen-bee-shuttle"
		if p.Family != patterns.Oscillator || !chosen {
			continue
		}
		b := placed(t, p.Name, 80, engine.Wrap)
		if r := film(t, b, Options{Panel: p.Needs(), Speed: 10}, 150); !r.still() || r.inView(b) < 100 {
			t.Errorf("%s: whole in %.1f%% of the generations, from %v", p.Name, r.inView(b), slices.Compact(r.Corners))
		}
	}
}

func TestStaysOnAGunAndLetsItsGlidersGo(t *testing.T) {
	skipIfShort(t)
	for _, c := range []struct {
		gun string
		Options
	}{
		{"gosper-glider-gun", Options{Panel: image.Pt(40, 16), Speed: 10}},
		{"gosper-glider-gun", Options{Panel: large, Zooms: Auto(), Speed: 10}},
		{"simkin-glider-gun", Options{Panel: wide, Speed: 10}},
	} {
		b := placed(t, c.gun, 128, engine.Open)
		if r := film(t, b, c.Options, 400); !r.still() || r.shot.Zoom != viewport.One || !b.Grid().LiveBounds().In(r.Window(0)) {
			t.Errorf("%s, %+v: filmed from %v at zoom %v", c.gun, c.Options, slices.Compact(r.Corners), slices.Compact(r.Zooms))
		}
	}
}

func TestKeepsUpWithAPuffer(t *testing.T) {
	skipIfShort(t)
	b := placed(t, puffer, 400, engine.Open)
	r := film(t, b, Options{Panel: wide, Speed: 10}, 300)
	if nose := r.board.Grid().LiveBounds().Max.X - 1; !image.Pt(nose, 200).In(r.Window(299)) {
		t.Errorf("the window is %v, and the engine at %d", r.Window(299), nose)
	}
}

func TestLeavesAnEmptyWindowForAsh(t *testing.T) {
	skipIfShort(t)
	b := placed(t, "beehive", 100, engine.Wall)
	r := newRecording(b, Options{Panel: tiny, Speed: 10}, Shot{}).play(100, unlimited)
	if !b.Grid().LiveBounds().In(r.Window(100)) || r.Check() != nil {
		t.Errorf("filmed from %v: %v", slices.Compact(r.Corners), r.Check())
	}
}

func TestArrivesAsTheActionBegins(t *testing.T) {
	skipIfShort(t)
	// Die Hard burns out at generation 130. Far from it, a glider sets off a field of blocks at about 150.
	b := placed(t, "die-hard", 200, engine.Wall)
	for _, cell := range []image.Point{{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}} {
		b.Set(cell.X, cell.Y, 1)
	}
	for y := 40; y < 60; y += 3 {
		for x := 40; x < 60; x += 3 {
			for i := range 4 {
				b.Set(x+i%2, y+i/2, 1)
			}
		}
	}
	r := newRecording(b, Options{Panel: square, Speed: 10}, Centered(b, Options{Panel: square})).play(170, unlimited)
	if !image.Pt(100, 100).In(r.Window(40)) || !image.Pt(40, 40).In(r.Window(148)) {
		t.Errorf("filmed from %v", slices.Compact(r.Corners))
	}
}

func TestAutoZoomFramesTheSubject(t *testing.T) {
	skipIfShort(t)
	for _, c := range []struct {
		pattern string
		side    int
		panel   image.Point
		allowed []viewport.Zoom
		want    viewport.Zoom
	}{
		{"gliders-make-a-block", 64, large, Auto(), viewport.Four},
		{"gliders-make-a-block", 64, large, []viewport.Zoom{viewport.One, viewport.Two}, viewport.Two},
		{"pentadecathlon", 64, wide, Auto(), viewport.Two}, // 4 holds it at first, but not at its largest
		{"block", 8, tiny, Auto(), viewport.Two},
		{"pulsar", 64, tiny, Auto(), viewport.Half},
		{"twin-bees-shuttle", 64, tiny, Auto(), viewport.Quarter},
	} {
		b := placed(t, c.pattern, c.side, engine.Wall)
		r := film(t, b, Options{Panel: c.panel, Zooms: c.allowed, Speed: 10}, 100)
		if !r.still() || r.shot.Zoom != c.want || r.inView(b) < 100 {
			t.Errorf("%s on %v: zoom %v from %v, want %v", c.pattern, c.panel, slices.Compact(r.Zooms), slices.Compact(r.Corners), c.want)
		}
	}
}

func TestAutoZoomWidensAsAPatternGrows(t *testing.T) {
	skipIfShort(t)
	r := film(t, placed(t, "r-pentomino", 128, engine.Open), Options{Panel: large, Zooms: Auto(), Speed: 10}, 400)
	if r.Zooms[0] < 2 || r.Zooms[399] > 1 || !slices.Equal(r.fades, r.Cuts()) {
		t.Errorf("zooms %v, with cross-fades at %v", slices.Compact(r.Zooms), r.fades)
	}
}

func TestEveryFamilyIsFilmedCalmly(t *testing.T) {
	skipIfShort(t)
	seen := make(map[engine.Family]bool)
	for i, preset := range engine.Presets() {
		if seen[preset.Rule.Family()] && !thorough() {
			continue
		}
		seen[preset.Rule.Family()] = true
		b := emptyWorld(t, 75, 50, preset.Rule, engine.Edges(i%3))
		b.Begin(preset.Start, 1, 35)
		r := film(t, b, Options{Panel: image.Pt(17, 7), Zooms: Auto()[i%3 : 5-i%2], Speed: []float64{0.1, 10, 60, 240}[i%4]}, 100)
		if r.Speed <= 10 && r.board.Population() > 0 && cellsIn(r.board, r.Window(99)) == 0 {
			t.Errorf("%s: nothing is in %v", preset.Name, r.Window(99))
		}
	}
}

func TestLargestWorldIsPlannedInAFewMegabytes(t *testing.T) {
	skipIfShort(t)
	b, o := soup(t, 1024, 1), Options{Panel: large, Zooms: Auto(), Speed: 10}
	heap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	before, c := heap(), New(func() {})
	c.Film(b, o, Centered(b, o))
	for c.Work() && c.planner.search.legs < 2 {
		continue
	}
	used := heap() - before
	if t.Logf("%d bytes", used); used > 4<<20 {
		t.Errorf("planning holds %d bytes", used)
	}
	runtime.KeepAlive(c)
	runtime.KeepAlive(b)
}
