package autopilot

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"lifepanel/engine"
	"lifepanel/internal/testenv/reference"
)

func TestStaysLively(t *testing.T) {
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
		{"a blinker, at a very low speed", boardOf(t, "blinker", engine.Wrap), 0, false},
	} {
		if StaysLively(t.Context(), c.board, c.generations) != c.want || c.board.Generation() != 0 {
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
	// These only grow, so they fill a small board and stand.
	freezes := map[string]bool{"life-without-death": true, "mazectric": true, "assimilation": true}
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
					b, lively, err := LivelyStart(t.Context(), goal, seed, generations)
					if err != nil {
						t.Fatal(err)
					}
					name := fmt.Sprintf("%s on %v for %d generations, seed %d", preset.Name, size, generations, seed)
					if lively != StaysLively(t.Context(), b, generations) || !lively && !freezes[preset.Name] {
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

func TestLivelyStartKeepsTheRulesOwnStart(t *testing.T) {
	goal := lifeGoal([2]int{64, 32})
	goal.Config.Rule, _ = engine.ParseRule("rule-30")
	goal.Start = engine.Start{Shape: engine.OneCell}
	if b, _, err := LivelyStart(t.Context(), goal, 1, 25); err != nil || b.Population() != 1 {
		t.Errorf("it does not start from one cell: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, _, err := LivelyStart(ctx, goal, 1, 25); !errors.Is(err, context.Canceled) {
		t.Errorf("once cancelled: %v", err)
	}
}

func TestACircuitIsLivelyThoughNoCellDies(t *testing.T) {
	rule, _ := engine.ParseRule("wireworld")
	b, err := engine.New(engine.Config{Width: 8, Height: 8, Rule: rule})
	if err != nil {
		t.Fatal(err)
	}
	if b.Begin(engine.Start{Shape: engine.Circuits}, 1, 0); !StaysLively(t.Context(), b, 25) {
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
