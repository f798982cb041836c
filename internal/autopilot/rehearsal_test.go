package autopilot

import (
	"context"
	"errors"
	"fmt"
	"image"
	"testing"

	"lifepanel/engine"
	"lifepanel/internal/testenv/reference"
)

// press is the rehearsal of what a press brings, on a panel that shows all of the board.
func press(generations int) Rehearsal {
	return Rehearsal{Window: image.Pt(1024, 1024), Least: generations, Most: generations * 5 / 4, Work: 1 << 23}
}

func TestCellsStayLivelyOrNot(t *testing.T) {
	soup := best(t, lifeGoal([2]int{64, 64}), 1, 1)
	under := func(rule string) *engine.Board {
		config := soup.Config()
		config.Rule, _ = engine.ParseRule(rule)
		b, err := soup.With(config)
		if err != nil {
			t.Fatal(err)
		}
		return b
	}
	for _, c := range []struct {
		name        string
		board       *engine.Board
		generations int
		want        bool
	}{
		{"a soup", soup, 150, true},
		{"the soup under Seeds", under("seeds"), 150, true},
		{"the soup as it freezes", under("life-without-death"), 25, false},
		{"the soup just before it cancels", under("replicator"), 25, true},
		{"the soup as it cancels", under("replicator"), 32, false},
		{"a lone glider", boardOf(t, "glider", engine.Wrap), 25, false},
		{"a blinker", boardOf(t, "blinker", engine.Wrap), 25, false},
	} {
		if press(c.generations).Judge(t.Context(), c.board).Good != c.want || c.board.Generation() != 0 {
			t.Errorf("%s: want %v", c.name, c.want)
		}
	}
}

// changes counts the generations in which a board differs from the one before, and is -1 if it ends empty.
func changes(b *engine.Board, generations int) (n int) {
	for range generations {
		before := b.Grid()
		if b.Step(); !b.Grid().Equal(before) {
			n++
		}
	}
	if b.Population() == 0 {
		return -1
	}
	return n
}

func TestEveryPresetIsSeenAliveAfterAPress(t *testing.T) {
	// These only grow or wear out, so on a small board they soon stand.
	freezes := map[string]bool{"life-without-death": true, "maze": true, "mazectric": true, "assimilation": true, "just-friends": true}
	for _, size := range [][2]int{{8, 8}, {32, 8}, {64, 32}, {64, 64}}[:reference.Scale(1, 2, 4)] {
		for _, generations := range []int{25, 150}[:reference.Scale(1, 2, 2)] { // 2.5 s at 10 and at 60 a second
			for _, preset := range engine.Presets() {
				if !preset.Fits(size[0], size[1]) {
					continue
				}
				goal := lifeGoal(size)
				goal.Config.Rule, goal.Start = preset.Rule, preset.Start
				if preset.Walls {
					goal.Config.Edges = engine.Wall
				}
				for seed := range uint64(reference.Scale(1, 1, 8)) {
					goal.Symmetric = seed%4 == 3
					b, verdict, err := press(generations).Search(t.Context(), goal, Mirrors, seed)
					lively := verdict.Good
					if err != nil {
						t.Fatal(err)
					}
					name := fmt.Sprintf("%s on %v for %d generations, seed %d", preset.Name, size, generations, seed)
					if lively != press(generations).Judge(t.Context(), b).Good || !lively && !freezes[preset.Name] {
						t.Errorf("%s: lively is %v", name, lively)
					}
					if preset.Start.Shape == engine.Ants && b.Population() > 25 {
						t.Errorf("%s: it starts from a soup, and not from a few ants", name)
					}
					if n := changes(b, generations); n < 5 || lively && n < generations*3/4 {
						t.Errorf("%s: it changes %d times", name, n)
					}
				}
			}
		}
	}
}

func TestASearchKeepsTheRulesOwnStart(t *testing.T) {
	goal := lifeGoal([2]int{64, 32})
	goal.Config.Rule, _ = engine.ParseRule("rule-30")
	goal.Start = engine.Start{Shape: engine.OneCell}
	if b, _, err := press(25).Search(t.Context(), goal, Mirrors, 1); err != nil || b.Population() != 1 {
		t.Errorf("it does not start from one cell: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, _, err := press(25).Search(ctx, goal, Mirrors, 1); !errors.Is(err, context.Canceled) {
		t.Errorf("once cancelled: %v", err)
	}
}

func TestACircuitIsLivelyThoughNoCellDies(t *testing.T) {
	rule, _ := engine.ParseRule("wireworld")
	b, err := engine.New(engine.Config{Width: 8, Height: 8, Rule: rule})
	if err != nil {
		t.Fatal(err)
	}
	if b.Begin(engine.Start{Shape: engine.Circuits}, 1, 0); !press(25).Judge(t.Context(), b).Good {
		t.Error("it is not lively")
	}
	future := newForesight(b)
	for !future.work(100) {
		continue
	}
	if future.outlook.Fate.Kind != engine.Cycle || future.outlook.Ash {
		t.Errorf("its outlook is %+v", future.outlook)
	}
}

func TestSpanEndsWithTheAction(t *testing.T) {
	const enough = 8
	for seed := range uint64(5) {
		goal := Goal{Config: engine.Config{Width: 16, Height: 16, Rule: engine.Life()}, Density: 35}
		r := Rehearsal{Window: image.Pt(16, 16), Strict: true, Most: 2000, Work: 1 << 19}
		b, verdict, err := r.Search(t.Context(), goal, OwnStart, seed)
		span := verdict.Span
		if err != nil || span < 50 || r.Judge(t.Context(), b).Span != span {
			t.Fatalf("seed %d: a span of %d, %v", seed, span, err)
		}
		past, lively, last := []*engine.Grid{}, 0, false
		for g := range span {
			past = append(past, b.Grid())
			busy := 0
			for i := range 256 {
				if g >= 2 && past[g].At(i%16, i/16) != past[g-2].At(i%16, i/16) {
					busy++
				}
			}
			if last = busy >= enough; last {
				lively++
			}
			b.Step()
		}
		if !last || lively < span*9/10 {
			t.Errorf("seed %d: %d of %d generations are lively, and the last is %v", seed, lively, span, last)
		}
	}
}

func TestWorkIsCountedByWhatAStepCosts(t *testing.T) {
	r := Rehearsal{Window: image.Pt(64, 64), Most: 1 << 20, Repeats: true, Work: 1 << 18}
	for _, name := range []string{"34-life", "quadlife", "cyclic", "globe"} {
		goal := lifeGoal([2]int{64, 64})
		goal.Config.Rule, _ = engine.ParseRule(name)
		b, _ := engine.New(goal.Config)
		b.Soup(1, 55)
		v := r.newViewer(b)
		verdict := v.watch(t.Context(), b)
		if spent := v.run.Generation() * b.StepCost(); spent == 0 || spent > Patience*r.Work || verdict.cost < spent {
			t.Errorf("%s: %d generations cost %d, and were counted as %d", name, v.run.Generation(), spent, verdict.cost)
		}
		goal.Config.Width, goal.Config.Height = 128, 128
		if searched := newBackgroundSearch(goal, 1, nil) != nil; searched != (name == "34-life") {
			t.Errorf("%s: the pilot searches on 128x128: %v", name, searched)
		}
	}
}

func TestTheWindowIsJudgedAndNotTheWorld(t *testing.T) {
	b, _ := engine.New(engine.Config{Width: 200, Height: 100, Rule: engine.Life()})
	b.Load(best(t, lifeGoal([2]int{32, 32}), 1, 1).Grid(), 160, 10)
	for _, follows := range []bool{false, true} {
		r := press(40)
		if r.Window, r.Follows = image.Pt(16, 16), follows; r.Judge(t.Context(), b).Good != follows {
			t.Errorf("a soup in a far corner is misjudged, with Follows %v", follows)
		}
	}
}

func TestAWorldTooCostlyToRehearsePassesUnseen(t *testing.T) {
	r := press(40)
	r.Work = 1 << 18
	b, verdict, err := r.Search(t.Context(), lifeGoal([2]int{1024, 1024}), OwnStart, 1)
	if err != nil || !verdict.Good || verdict.cost != 0 || b.Population() == 0 {
		t.Errorf("%+v, %v", verdict, err)
	}
}

// BenchmarkRehearsal is a strict search for a mirrored soup. On the smallest board, looking costs more than stepping.
func BenchmarkRehearsal(b *testing.B) {
	b.Run("8x8", func(b *testing.B) {
		r := Rehearsal{Window: image.Pt(8, 8), Follows: true, Least: 100, Most: 1800, Strict: true, Speed: 10, Work: 1 << 22}
		goal := Goal{Config: engine.Config{Width: 8, Height: 8, Rule: engine.Life()}, Density: 35, Symmetric: true}
		for b.Loop() {
			if _, _, err := r.Search(b.Context(), goal, Mirrors, 1); err != nil {
				b.Fatal(err)
			}
		}
	})
}
