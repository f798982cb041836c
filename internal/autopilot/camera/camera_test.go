package camera

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"lifepanel/engine"
	"lifepanel/internal/render/viewport"
)

// Whatever the app does, and however little time planning gets, the rules hold.
func TestStaysCalmWhenInterruptedAndLate(t *testing.T) {
	seeds, generations := uint64(3), 800
	if thorough() {
		seeds = 24
	} else if testing.Short() {
		seeds, generations = 1, 150
	}
	for seed := range seeds {
		random := rand.New(rand.NewPCG(seed, 0))
		b := emptyWorld(t, 70, 60, engine.Life(), engine.Edges(seed%3))
		b.Soup(seed, 35)
		o := Options{Panel: tiny, Speed: 10}
		if seed%2 == 1 {
			o.Panel, o.Zooms = square, Auto()
		}
		r := newRecording(b, o, Centered(b, o))
		r.Speed = 0
		for len(r.Corners) < generations {
			r.play(1+random.IntN(50), []int{0, 1, 2, 4, 40, unlimited}[random.IntN(6)])
			switch random.IntN(6) {
			case 0:
				r.board.Set(random.IntN(70), random.IntN(60), 1)
			case 1:
				o.Speed = []float64{1, 10, 30}[random.IntN(3)]
			case 2:
				r.board.SetGeneration(1 + random.Int64N(1000))
			default:
				continue
			}
			r.camera.Film(r.board, o, r.shot)
			if shot, fade := r.camera.Shot(r.board); shot != r.shot || fade {
				t.Fatalf("seed %d: planning again changed %v to %v", seed, r.shot, shot)
			}
		}
		if err := r.Check(); err != nil || !slices.Equal(r.fades, r.Cuts()) {
			t.Errorf("seed %d: %v; cross-fades at %v, and cuts at %v", seed, err, r.fades, r.Cuts())
		}
		if r.still() && !testing.Short() {
			t.Errorf("seed %d: the camera never moved", seed)
		}
	}
}

func TestHoldsStillWithoutAPlanAndThenCatchesUp(t *testing.T) {
	skipIfShort(t)
	b, o := placed(t, "glider", 100, engine.Wrap), Options{Panel: square, Speed: 10}
	r := newRecording(b, o, Centered(b, o)).play(150, 0)
	if !r.still() {
		t.Errorf("moved without a plan: %v", slices.Compact(r.Corners))
	}
	if r.play(80, unlimited); cellsIn(r.board, r.Window(230)) != 5 || r.Check() != nil {
		t.Errorf("the glider is not in %v: %v", r.Window(230), r.Check())
	}
}

func TestCutsToTheActionIfItCanNeverGetAhead(t *testing.T) {
	skipIfShort(t)
	b, o := placed(t, "pulsar", 256, engine.Wall), Options{Panel: square, Speed: 10}
	r := newRecording(b, o, Shot{}).play(300, 1) // a piece is one step at most
	if cellsIn(r.board, r.Window(300)) == 0 || r.Check() != nil {
		t.Errorf("filmed from %v: %v", slices.Compact(r.Corners), r.Check())
	}
}

func TestPlansOnlyABoundedWayAheadAndAsksForMore(t *testing.T) {
	b, o, woken := placed(t, "blinker", 40, engine.Wrap), Options{Panel: tiny, Speed: 10}, 0
	c := New(func() { woken++ })
	c.Film(b, o, Centered(b, o))
	for range 5 * shortestLeg {
		for c.Due() {
			c.Work()
		}
		if ahead := c.planner.board.Generation() - b.Generation(); ahead < lookAhead*shortestLeg || ahead > (lookAhead+decidedLegs+1)*shortestLeg {
			t.Fatalf("at generation %d the planner is %d ahead", b.Generation(), ahead)
		}
		b.Step()
		c.Shot(b)
	}
	if woken != 1+5 {
		t.Errorf("woken %d times, want once for the start and once for each leg", woken)
	}
	if c.Stop(); c.Work() || c.planner != nil {
		t.Error("plans on after Stop")
	}
}

func TestNothingIsPlannedWhereThereIsNoChoice(t *testing.T) {
	scrolling, err := engine.ParseRule("W30")
	if err != nil {
		t.Fatal(err)
	}
	for want, b := range map[Shot]*engine.Board{
		{}:                        soup(t, 16, 1),
		{Corner: image.Pt(0, 84)}: emptyWorld(t, 16, 100, scrolling, engine.Wrap),
	} {
		o := Options{Panel: square, Zooms: Auto()[:3], Speed: 10}
		r := newRecording(b, o, Opening(b, o))
		if r.camera.Work() || r.play(200, unlimited).shot != want || r.camera.Due() {
			t.Errorf("%v: planned, or filmed from %v", b.Rule(), r.shot)
		}
	}
}

func TestFramingTakesTheClosestZoomThatHolds(t *testing.T) {
	b, o := soup(t, 200, 1), Options{Panel: square, Zooms: Auto()}
	for cells, want := range map[image.Rectangle]Shot{
		image.Rect(50, 50, 56, 54):   {Corner: image.Pt(49, 48), Zoom: viewport.Two},
		image.Rect(50, 50, 70, 54):   {Corner: image.Pt(44, 36), Zoom: viewport.Half},
		image.Rect(50, 50, 150, 150): {Corner: image.Pt(92, 92), Zoom: viewport.One},
	} {
		if got := Framing(b, o, cells); got != want {
			t.Errorf("%v is framed by %v, want %v", cells, got, want)
		}
	}
}

func TestGoesOnFromTheOwnersShot(t *testing.T) {
	b := placed(t, "block", 64, engine.Wall)
	o := Options{Panel: square, Zooms: []viewport.Zoom{viewport.One, viewport.Two}, Speed: 10}
	r := newRecording(b, o, Centered(b, o)).play(10, unlimited)
	for from, want := range map[Shot]Shot{
		{Corner: image.Pt(3, 40), Zoom: viewport.Two}:   {Corner: image.Pt(3, 40), Zoom: viewport.Two},
		{Corner: image.Pt(-5, 60), Zoom: viewport.One}:  {Corner: image.Pt(0, 48), Zoom: viewport.One},
		{Corner: image.Pt(20, 20), Zoom: viewport.Four}: {Corner: image.Pt(14, 14), Zoom: viewport.One},
	} {
		r.camera.Stop()
		r.camera.Film(r.board, o, from)
		if shot, fade := r.camera.Shot(r.board); shot != want || fade != (from != want) {
			t.Errorf("from %v: %v with cross-fade %v, want %v", from, shot, fade, want)
		}
	}
}

func TestACostlyRuleOpensOnTheMiddle(t *testing.T) {
	costly, err := engine.ParseRule("R500,C0,M1,S1..900,B1..900,NC")
	if err != nil {
		t.Fatal(err)
	}
	for rule, centered := range map[engine.Rule]bool{engine.Life(): false, costly: true} {
		b, o := emptyWorld(t, 256, 256, rule, engine.Wall), Options{Panel: square, Zooms: Auto(), Speed: 10}
		for x := range 3 {
			b.Set(20+x, 20, 1)
		}
		if shot := Opening(b, o); (shot == Centered(b, o)) != centered {
			t.Errorf("%v opens on %v", rule, shot)
		}
	}
}
