package staging

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"lifepanel/engine"
	"lifepanel/patterns"
)

// describe gives the size and edges of a board, and the corner of its cells.
func describe(b *engine.Board) string {
	return fmt.Sprintf("%dx%d %v %v", b.Width(), b.Height(), b.Config().Edges, b.Grid().LiveBounds().Min)
}

func TestEachKindOfPatternGetsItsMargin(t *testing.T) {
	for _, c := range []struct {
		kind, file string
		o          Options
		want       string
	}{
		{"an oscillator, with room to swell", "pulsar", auto(8, 8), "19x19 wall (3,3)"},
		{"the same in the owner's edges", "pulsar", auto(8, 8).with(engine.Wrap, true), "19x19 wrap (3,3)"},
		{"one whose sparks fit only in the hidden margin", "pentadecathlon", panel(12, 4), "12x4 open (1,0)"},
		{"a ship", "hwss", auto(4, 4), "55x53 wrap (24,24)"},
		{"what turns into a ship", "3o$o$bo8$9bo!", auto(4, 4), "59x61 wrap (25,26)"},
		{"a gun", "gosper-glider-gun", auto(8, 8), "84x57 open (24,24)"},
		{"a methuselah", "r-pentomino", auto(8, 8), "202x175 open (104,77)"},
		{"an explosion", "x = 2, y = 2, rule = B2/S\n2o$2o!", auto(8, 8), "306x306 open (152,152)"},
		{"one under which space comes to life", "x = 9, y = 1, rule = B03/S23\n9o!", auto(8, 8), "57x49 wrap (24,24)"},
		{"one that is as wide as a world", "x = 1024, y = 3\no$o1021b2o$o1021b2o!", auto(8, 8), "1024x8 open (0,2)"},
		{"one that is as tall", "x = 3, y = 1024\n3o1022$2o$2o!", auto(8, 8), "8x1024 open (2,0)"},
		{"one that is nearly as wide", "x = 1022, y = 3\no$o1019b2o$o1019b2o!", auto(8, 8), "1024x8 wall (2,2)"},
	} {
		if got := describe(mustPlace(t, file(t, c.file), c.o).Board); got != c.want {
			t.Errorf("%s gets %s, want %s", c.kind, got, c.want)
		}
	}
}

func TestTrimKeepsThePattern(t *testing.T) {
	for span, want := range map[[4]int][2]int{
		{-10, 1000, 0, 5}:      {-10, 1000},
		{-600, 624, 0, 5}:      {-500, 524},
		{-10, 2000, 0, 5}:      {0, 1024},
		{-2000, 110, 100, 105}: {-919, 105},
	} {
		if from, to := trim(span[0], span[1], span[2], span[3]); [2]int{from, to} != want {
			t.Errorf("%v is cut to %d, %d, want %v", span, from, to, want)
		}
	}
}

func TestASurveyFindsPeriodAndSpeed(t *testing.T) {
	for text, want := range map[string]string{
		"2o$o!":                             "from 1, period 1, by (0,0)",
		"3o$obo$obo!":                       "from 173, period 2, by (0,0)",
		"3o!":                               "from 0, period 2, by (0,0)",
		"3o$o$bo!":                          "from 0, period 4, by (-1,-1)",
		"x = 2, y = 2, rule = /2/3\n2A$2B!": "from 0, period 1, by (0,-1)",
	} {
		p := file(t, text)
		if p.Rule == nil {
			p.Rule = engine.Life()
		}
		s, err := newSurvey(t.Context(), p, p.Rule)
		if got := fmt.Sprintf("from %d, period %d, by %v", s.since, s.period, s.shift); err != nil || got != want {
			t.Errorf("%q repeats %s, want %s (%v)", text, got, want, err)
		}
	}
}

func TestTheOwnersEdgesHoldInAMethuselahsWorld(t *testing.T) {
	p, _ := patterns.Lookup("century")
	if got := mustPlace(t, p, auto(8, 8).with(engine.Wall, true)).Board.Config(); got.Edges != engine.Wall || got.Width != 86 {
		t.Errorf("it plays on %+v", got)
	}
}

func TestARuleThatScrollsTakesOnlyARow(t *testing.T) {
	o := panel(16, 8)
	o.Config.Rule, _ = engine.ParseRule("W30")
	if b := mustPlace(t, file(t, "3o$o$bo!"), o).Board; b.Rule() != engine.Life() {
		t.Errorf("a glider plays under %v", b.Rule())
	}
	if b := mustPlace(t, file(t, "4o!"), o).Board; b.Rule() != o.Config.Rule || describe(b) != "16x8 wrap (6,7)" {
		t.Errorf("a row plays under %v on %s", b.Rule(), describe(b))
	}
}

func TestWhatTheReaderNotedIsTheWarning(t *testing.T) {
	p := file(t, "block")
	p.Notes = []string{"one", "two"}
	if got := mustPlace(t, p, panel(8, 8)).Warning; got != "block: one; two" {
		t.Errorf("the warning is %q", got)
	}
	p.Board = image.Pt(2000, 8)
	if got := mustPlace(t, p, panel(8, 8)).Warning; !strings.HasPrefix(got, "block: one; two; block was made for a board of 2000x8") {
		t.Errorf("the warning is %q", got)
	}
}

func TestTheWorldOfASoupSuitsItsRule(t *testing.T) {
	for name, want := range map[string]image.Point{"life": {160, 128}, "W30": {128, 8}, "quadlife": {160, 32}} {
		rule, _ := engine.ParseRule(name)
		if got := sizeOf(SoupWorld(engine.Config{Width: 80, Height: 8, Rule: rule})); got != want {
			t.Errorf("%s gets %v, want %v", name, got, want)
		}
	}
}

func TestAReplicatorHasRoomToCopyItselfInAWorldOfItsOwn(t *testing.T) {
	for name, want := range map[string][2]int{"highlife-replicator": {soupSide, 48}, "toad": {48, 48}} {
		p, _ := patterns.Lookup(name)
		if got := [2]int{mustPlace(t, p, auto(48, 48)).Board.Width(), mustPlace(t, p, panel(48, 48)).Board.Width()}; got != want {
			t.Errorf("%s gets widths of %v, want %v", name, got, want)
		}
	}
}

func TestWhatHasStoppedGrowingGetsRoomToTravelAndOpenEdgesIfWallsWouldCutIt(t *testing.T) {
	p := file(t, "block")
	s, _ := newSurvey(t.Context(), p, engine.Life())
	s.reach = image.Rect(-600, -5, 600, 5)
	if got := s.room(p); got.edges != engine.Open || got.size != image.Pt(MaxSide, 14) {
		t.Errorf("an oscillator that swells past the largest world gets %+v", got)
	}
	s.period, s.reach = 0, image.Rect(-5, -5, 5, 5) // a period too long to be seen
	s.plane.SetGeneration(100)
	for grewAt, want := range map[int64]int{49: 10 + 2*travelMargin, 50: 2 + 2*travelMargin} {
		if s.grewAt = grewAt; s.room(p).size.X != want {
			t.Errorf("having last grown at %d it gets %+v, want a width of %d", grewAt, s.room(p), want)
		}
	}
}

func TestAFileThatFitsKeepsChosenEdgesInAWorldOfItsOwn(t *testing.T) {
	// Walls would suit it on this panel. Where the sides meet, it needs more room.
	if got := describe(mustPlace(t, file(t, "octagon-2"), auto(8, 8).with(engine.Wrap, true)).Board); got != "12x12 wrap (2,2)" {
		t.Errorf("it gets %s", got)
	}
}

func TestAFarReachingRuleGetsRoomToMatch(t *testing.T) {
	p := file(t, "x = 1, y = 1, rule = R12,C0,M1,S1..625,B1..625,NM\no!") // which grows by 12 cells a generation
	s, err := newSurvey(t.Context(), p, p.Rule)
	if side := 1 + 24*int(s.plane.Generation()); err != nil || s.plane.Population() != side*side {
		t.Errorf("the survey has %d cells in generation %d, want %d (%v)", s.plane.Population(), s.plane.Generation(), side*side, err)
	}
}
