package autopilot

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"lifepanel/engine"
	"lifepanel/internal/testenv/reference"
	"lifepanel/patterns"
)

var sizes = [][2]int{{8, 8}, {32, 8}, {16, 16}, {64, 64}}

func lifeGoal(size [2]int) Goal {
	return Goal{Config: engine.Config{Width: size[0], Height: size[1], Rule: engine.Life()}, Density: 35}
}

func best(tb testing.TB, goal Goal, seed uint64, tries int) *engine.Board {
	tb.Helper()
	board, err := BestOf(goal, seed, tries, nil)
	if err != nil {
		tb.Fatal(err)
	}
	return board
}

// medianLife is over that many searches, each from a seed of its own.
func medianLife(tb testing.TB, goal Goal, searches, tries int) float64 {
	lives := make([]int64, searches)
	for seed := range lives {
		lives[seed] = engine.Foresee(best(tb, goal, uint64(seed), tries), horizon).Since
	}
	slices.Sort(lives)
	return float64(lives[searches/2])
}

func TestSearchMultipliesLifeByFive(t *testing.T) {
	for _, size := range sizes[:reference.Scale(1, 3, 4)] {
		goal := lifeGoal(size)
		random, chosen := medianLife(t, goal, 1001, 1), medianLife(t, goal, 5, 2000)
		if chosen < 5*random {
			t.Errorf("%v: a median life of %v against %v at random", size, chosen, random)
		}
	}
}

// BenchmarkLife reports the median life of chosen soups, against that of 4,001 random ones.
func BenchmarkLife(b *testing.B) {
	for _, size := range sizes {
		for _, c := range []struct{ tries, searches int }{{2000, 41}, {200_000, 9}} {
			if size[0] == 64 && c.tries > 2000 {
				c.tries = 20_000
			}
			b.Run(fmt.Sprintf("%dx%d/tries=%d", size[0], size[1], c.tries), func(b *testing.B) {
				goal := lifeGoal(size)
				random, chosen := medianLife(b, goal, 4001, 1), 0.0
				for b.Loop() {
					chosen = medianLife(b, goal, c.searches, c.tries)
				}
				b.ReportMetric(b.Elapsed().Seconds()/float64(b.N*c.searches), "s/search")
				b.ReportMetric(random, "random")
				b.ReportMetric(chosen, "chosen")
				b.ReportMetric(chosen/random, "times")
				b.ReportMetric(0, "ns/op")
			})
		}
	}
}

func TestResultDoesNotDependOnTheSlices(t *testing.T) {
	goal := lifeGoal([2]int{16, 16})
	s, err := newSearch(goal, 7)
	if err != nil {
		t.Fatal(err)
	}
	for !s.done(100) {
		s.work(3)
	}
	if !s.best.Equal(best(t, goal, 7, 100)) {
		t.Error("small slices found another soup")
	}
	if s.best.Equal(best(t, goal, 8, 100)) {
		t.Error("another seed found the same soup")
	}
}

func TestEveryPresetCanBeSearched(t *testing.T) {
	for i, preset := range engine.Presets() {
		goal := Goal{Config: engine.Config{Width: 8, Height: 8, Rule: preset.Rule}, Density: 35, Start: preset.Start, Symmetric: i%2 == 0}
		if board := best(t, goal, 1, 3); board.Generation() != 0 || board.Rule() != preset.Rule {
			t.Errorf("%s: got %v at generation %d", preset.Name, board.Rule(), board.Generation())
		}
	}
}

func TestSymmetricSoupsAre(t *testing.T) {
	for _, size := range [][2]int{{8, 8}, {9, 7}, {32, 8}} {
		goal := lifeGoal(size)
		goal.Symmetric = true
		for seed := range uint64(20) {
			cells := best(t, goal, seed, 2).Grid()
			if cells.Population() == 0 || !cells.Equal(cells.Mirrored()) && !cells.Equal(cells.Turned().Turned()) {
				t.Errorf("%v, seed %d: no symmetry", size, seed)
			}
		}
	}
}

func boardOf(t *testing.T, rle string, edges engine.Edges) *engine.Board {
	t.Helper()
	p, found := patterns.Lookup(rle)
	var err error
	if !found {
		if p, err = patterns.Read(strings.NewReader(rle), "test"); err != nil {
			t.Fatal(err)
		}
	}
	board, err := engine.New(engine.Config{Width: 64, Height: 64, Rule: engine.Life(), Edges: edges})
	if err == nil {
		err = p.Place(board)
	}
	if err != nil {
		t.Fatal(err)
	}
	return board
}

func TestJudgeCountsLivelyGenerations(t *testing.T) {
	score := func(b *engine.Board) float64 {
		j := newJudge(b)
		j.begin(b, 100)
		if !j.watch(100) {
			t.Fatal("the run is not over")
		}
		return j.score
	}
	blinker, glider := score(boardOf(t, "blinker", engine.Wrap)), score(boardOf(t, "glider", engine.Wrap))
	soup := score(best(t, lifeGoal([2]int{64, 64}), 1, 1))
	if blinker > 1 || glider < 5 || glider > 15 || soup != 100 {
		t.Errorf("of 100: blinker %v, glider %v, soup %v", blinker, glider, soup)
	}
}

func TestSymmetryLeavesASingleCellAlone(t *testing.T) {
	goal := Goal{
		Config: engine.Config{Width: 16, Height: 16, Rule: engine.Life()},
		Start:  engine.Start{Shape: engine.OneCell}, Symmetric: true,
	}
	board, err := BestOf(goal, 1, 10, nil)
	if err != nil || board.Population() != 1 {
		t.Errorf("the start has %d cells, with error %v", board.Population(), err)
	}
}
