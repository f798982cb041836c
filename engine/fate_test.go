package engine

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"lifepanel/internal/testenv/reference"
)

// remembered finds a fate the obvious way, by keeping every generation.
func remembered(b *Board, generations int) Fate {
	b = b.Clone()
	seen := map[string]int64{}
	for range generations {
		key := fmt.Sprint(b.cells, b.luck)
		if since, ok := seen[key]; ok {
			fate := Fate{Cycle, since, b.Generation() - since}
			if fate.Period == 1 {
				fate.Kind = Still
				if b.Population() == 0 {
					fate.Kind = Extinct
				}
			}
			return fate
		}
		seen[key] = b.Generation()
		b.Step()
	}
	return Fate{}
}

func TestKnownFates(t *testing.T) {
	life := func(width, height int, edges Edges) Config {
		return Config{Width: width, Height: height, Rule: Life(), Edges: edges}
	}
	under := func(rule string, maxAge int) Config {
		return Config{Width: 8, Height: 8, Rule: mustRule(t, rule), MaxAge: maxAge}
	}
	for _, tc := range []struct {
		name       string
		config     Config
		cells      string
		want       Fate
		population int // at Since
	}{
		{"empty", life(8, 8, Wrap), ".", Fate{Extinct, 0, 1}, 0},
		{"block", life(8, 8, Wrap), block, Fate{Still, 0, 1}, 4},
		{"blinker", life(8, 8, Wall), blinker, Fate{Cycle, 0, 2}, 3},
		{"glider", life(64, 32, Wrap), glider, Fate{Cycle, 0, 256}, 5},
		{"glider on coprime sides", life(31, 33, Wrap), glider, Fate{Cycle, 0, 4 * 31 * 33}, 5},
		{"Die Hard", life(64, 32, Wrap), dieHard, Fate{Extinct, 130, 1}, 0},
		{"R 32x32 wrap", life(32, 32, Wrap), rPentomino, Fate{Cycle, 414, 2}, 16},
		{"R 32x32 wall", life(32, 32, Wall), rPentomino, Fate{Cycle, 459, 2}, 21},
		{"R 64x32 wrap", life(64, 32, Wrap), rPentomino, Fate{Cycle, 1199, 2}, 64},
		{"R 64x32 wall", life(64, 32, Wall), rPentomino, Fate{Cycle, 731, 2}, 64},
		{"R 64x64 wrap", life(64, 64, Wrap), rPentomino, Fate{Cycle, 795, 2}, 113},
		{"R 64x64 wall", life(64, 64, Wall), rPentomino, Fate{Cycle, 319, 2}, 73},
		{"an empty board that B0 fills again", under("B0/S", 0), ".", Fate{Cycle, 0, 2}, 0},
		{"an empty board that B0 fills for good", under("B0/S8", 0), ".", Fate{Still, 1, 1}, 64},
		{"a block grows old", under("life", 5), block, Fate{Extinct, 5, 1}, 0},
		{"a block grows very old", under("life", 3000), block, Fate{Extinct, 3000, 1}, 0},
		{"a picture that is still for nine generations of ten", under("B0/S8", 9), ".", Fate{Cycle, 0, 10}, 0},
		{"a glider is like its past self only once its ages are", under("life", 9), glider, Fate{Cycle, 3, 32}, 5},
		{"dying cells are not yet gone", under("B/S/C5", 0), "O", Fate{Extinct, 4, 1}, 0},
		{"history scrolls away", under("W0", 0), "O . . . . . . O", Fate{Extinct, 8, 1}, 0},
		{"a line that leaves nothing to chance", under("genetic/Ax-A", 0), ". . . . . . . O", Fate{Still, 7, 1}, 8},
		{"a child with no chance is no matter of luck", under("genetic/Ax-A/xA-B0", 0), "O O O O O O O O", Fate{Still, 0, 1}, 8},
	} {
		b := centred(t, tc.config, tc.cells)
		before := b.Clone()
		if got := Foresee(b, 1_000_000); got != tc.want {
			t.Errorf("%s: got %+v, want %+v", tc.name, got, tc.want)
		}
		if !b.Equal(before) || b.Generation() != 0 {
			t.Errorf("%s: Foresee changed the board", tc.name)
		}
		if b.Advance(tc.want.Since); b.Population() != tc.population {
			t.Errorf("%s: %d cells at the end, want %d", tc.name, b.Population(), tc.population)
		}
	}
}

func TestFateAgreesWithRememberingEverything(t *testing.T) {
	eachFamily(t, func(t *testing.T, r *rand.Rand, family Family) {
		var s Seer // reused across shapes, as a search would
		settled, cases := 0, reference.Scale(6, 25, 300)
		for range cases {
			c := randomConfig(r, family)
			c.Width, c.Height = 1+r.IntN(7), 1+r.IntN(5)
			b := randomBoard(t, r, c)
			b.SetGeneration(r.Int64N(1 << 40))
			want := remembered(b, reference.Scale(100, 300, 1000))
			if want.Kind == Running {
				continue
			}
			settled++
			s.Reset(b)
			got, done := s.Look(0)
			for !done {
				if s.Horizon() > want.Since && want.Period <= 64 {
					t.Fatalf("%+v: horizon %d is past %+v", c, s.Horizon(), want)
				}
				got, done = s.Look(1 + r.IntN(40))
			}
			if got != want || s.Horizon() != want.Since {
				t.Fatalf("%+v: got %+v with horizon %d, want %+v", c, got, s.Horizon(), want)
			}
			limit := want.Since - b.Generation()
			if got := Foresee(b, limit); got != want {
				t.Fatalf("%+v: with a limit of exactly Since, got %+v, want %+v", c, got, want)
			}
			if got := Foresee(b, limit-1); limit > 0 && got != (Fate{}) {
				t.Fatalf("%+v: with a limit just short of %+v, got %+v", c, want, got)
			}
		}
		if settled < cases/6 {
			t.Fatalf("only %d of %d boards settled, which proves too little", settled, cases)
		}
	})
}

func TestLongTailsAndLongPeriods(t *testing.T) {
	// Rule 30 on a small ring has tails and periods that outlast every lookout's span.
	longest := Fate{}
	for width := 11; width <= reference.Scale(14, 17, 19); width++ {
		b := mustBoard(t, Config{Width: width, Height: 1, Rule: mustRule(t, "W30")})
		b.Soup(uint64(width), 50)
		want := remembered(b, 1<<width)
		for _, limit := range []int64{want.Since, want.Since + 1, math.MaxInt64} {
			if got := Foresee(b, limit); got != want {
				t.Errorf("width %d, limit %d: got %+v, want %+v", width, limit, got, want)
			}
		}
		longest.Period = max(longest.Period, want.Period)
	}
	if longest.Period <= 4*minLapSpan {
		t.Errorf("the longest period was only %d", longest.Period)
	}
}

func TestACycleCountsThoughItComesRoundAfterTheLimit(t *testing.T) {
	b := centred(t, Config{Width: 64, Height: 32, Rule: Life()}, glider)
	for _, limit := range []int64{-1, 0, 1, 100} {
		if got, want := Foresee(b, limit), (Fate{Cycle, 0, 256}); got != want {
			t.Errorf("limit %d: got %+v, want %+v", limit, got, want)
		}
	}
}

func TestLuckIsNeverACycle(t *testing.T) {
	// The picture stays the same for hundreds of generations, but it cannot for ever.
	b := centred(t, Config{Width: 1, Height: 1, Rule: mustRule(t, "genetic/AA-A96"), Seed: 3}, "O")
	fate := Foresee(b, 1_000_000)
	if fate.Kind != Extinct || fate.Since < 50 {
		t.Fatalf("got %+v, want a late extinction", fate)
	}
	if b.Advance(fate.Since - 1); b.Population() != 1 {
		t.Error("it died before the generation foreseen")
	}
	if b.Step(); b.Population() != 0 {
		t.Error("it outlived the generation foreseen")
	}
}

func TestARunThatDoesNotSettleIsRunning(t *testing.T) {
	b := mustBoard(t, Config{Width: 12, Height: 12, Rule: mustRule(t, "B1358/S0247")})
	b.Soup(1, 50)
	s := NewSeer(b)
	s.Limit(1000)
	if _, done := s.Look(1000); done || s.Horizon() < 1000-2*minLapSpan {
		t.Errorf("after 1000 steps: done is %v and the horizon %d", done, s.Horizon())
	}
	if fate, done := s.Look(minPatience); !done || fate != (Fate{}) {
		t.Errorf("got %+v, %v; want it to give up", fate, done)
	}
}

func TestFateAsJSON(t *testing.T) {
	fates := []Fate{{}, {Extinct, 130, 1}, {Still, 7, 1}, {Cycle, 0, 256}}
	const want = `[{"kind":"running","since":0,"period":0},{"kind":"extinct","since":130,"period":1},` +
		`{"kind":"still","since":7,"period":1},{"kind":"cycle","since":0,"period":256}]`
	if got, err := json.Marshal(fates); err != nil || string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
	var back []Fate
	if err := json.Unmarshal([]byte(want), &back); err != nil || !slices.Equal(back, fates) {
		t.Errorf("read back %v, %v", back, err)
	}
	if json.Unmarshal([]byte(`{"kind":"doomed"}`), new(Fate)) == nil {
		t.Error("an unknown kind was accepted")
	}
}
