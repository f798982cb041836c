package engine

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"lifepanel/internal/testenv/reference"
)

// recoloured returns g with each state s changed to states[s].
func recoloured(g *Grid, states ...State) *Grid {
	g = g.Clone()
	for i, s := range g.cells {
		g.cells[i] = states[s]
	}
	return g
}

func afterSteps(t *testing.T, c Config, g *Grid, steps int64) *Grid {
	t.Helper()
	c.Width, c.Height = g.Width(), g.Height()
	b := mustBoard(t, c)
	b.Load(g, 0, 0)
	b.Advance(steps)
	return b.Grid()
}

func TestNoColonyGainsFromItsNumber(t *testing.T) {
	r := seeded()
	for range reference.Scale(10, 100, 1000) {
		c := randomConfig(r, Virus)
		rule, start := c.Rule.(virus), randomBoard(t, r, c).Grid()
		want := afterSteps(t, c, start, 4)

		renumbered, states := rule, []State{0}
		for from, to := range r.Perm(rule.count) {
			renumbered.colonies[to] = rule.colonies[from]
			states = append(states, State(to+1))
		}
		c.Rule = renumbered
		wantGrid(t, fmt.Sprintf("%v as %d", rule, states), afterSteps(t, c, recoloured(start, states...), 4), recoloured(want, states...))
	}
}

func TestNoColonyGainsFromItsPlaceOrDirection(t *testing.T) {
	r := seeded()
	shifted := func(g *Grid) *Grid {
		out := g.Clone()
		for i, s := range g.cells {
			out.Set((i%g.width+5)%g.width, (i/g.width+1)%g.height, s)
		}
		return out
	}
	for range reference.Scale(3, 30, 300) {
		c := randomConfig(r, Virus)
		c.Edges %= Open + 1 // the others have directions of their own
		start := randomBoard(t, r, c).Grid()
		end := afterSteps(t, c, start, 4)
		for i, turned := range orientations(start) {
			wantGrid(t, fmt.Sprintf("%+v, orientation %d", c, i), afterSteps(t, c, turned, 4), orientations(end)[i])
		}
		if c.Edges == Wrap {
			wantGrid(t, fmt.Sprintf("%+v, shifted", c), afterSteps(t, c, shifted(start), 4), shifted(end))
		}
	}
}

func TestEveryContestForACell(t *testing.T) {
	// Each way of sharing up to eight neighbours among the colonies, with births at every count.
	for count := minColonies; count <= maxColonies; count++ {
		rule := virus{count: count}
		for i := range count {
			rule.colonies[i].birth = 0b111111110
		}
		b := mustBoard(t, Config{Width: 3, Height: 3, Rule: rule, Edges: Wall})
		var fill func(places []int, least State)
		fill = func(places []int, least State) {
			if len(places) == 0 {
				agreesWithPlain(t, b.Clone(), 1)
				return
			}
			for s := least; int(s) <= count; s++ {
				b.Set(places[0]%3, places[0]/3, s)
				fill(places[1:], s)
			}
		}
		fill([]int{0, 1, 2, 3, 5, 6, 7, 8}, 0)
	}
}

func TestWhoGetsTheMiddleCell(t *testing.T) {
	for _, tc := range []struct {
		rule, cells string
		want        State
	}{
		{"immigration", "OBB ... ...", 2},
		{"quadlife", "DCD ... ...", 4},
		{"quadlife", "OBD ... ...", 3},
		{"virus/B2/S/B2/S", "O.B ... ...", 0},
		{"virus/B2/S/B2/S/B2/S", "O.B ... ...", 3},
		{"virus/B2/S/B2/S/B2/S/B2/S", "O.B ... ...", 0},
		{"virus/B2/S/B3/S", "OOB ... ...", 0},
		{"virus/B3/S1/B3/S3", "OOO .B. ...", 2},
	} {
		if got := afterSteps(t, Config{Rule: mustRule(t, tc.rule), Edges: Wall}, picture(tc.cells), 1).At(1, 1); got != tc.want {
			t.Errorf("%s, %s: got %d, want %d", tc.rule, tc.cells, got, tc.want)
		}
	}
}

func TestImmigrationAndQuadLifeAreLifeInColours(t *testing.T) {
	r := seeded()
	for _, name := range []string{"immigration", "quadlife"} {
		c := Config{Width: 40, Height: 30, Rule: mustRule(t, name)}
		start := randomBoard(t, r, c).Grid()
		wantGrid(t, name, recoloured(afterSteps(t, c, start, 30), 0, 1, 1, 1, 1), afterSteps(t, Config{Rule: Life()}, start, 30))
	}
}

func TestALoneColonyFollowsItsOwnRule(t *testing.T) {
	r := seeded()
	for range reference.Scale(5, 30, 200) {
		c := randomConfig(r, Virus)
		colony, own := r.IntN(LiveStates(c.Rule)), c
		own.Rule = totalistic{c.Rule.(virus).colonies[colony], moore, 2}
		start := randomBoard(t, r, own).Grid()
		wantGrid(t, c.Rule.String(), afterSteps(t, c, recoloured(start, 0, State(colony+1)), 4), recoloured(afterSteps(t, own, start, 4), 0, State(colony+1)))
	}
}

func TestSoupsDealEqualTerritoriesEvenly(t *testing.T) {
	for _, rule := range []string{"immigration", "virus/B3/S/B3/S/B3/S", "quadlife"} {
		for _, size := range [][2]int{{8, 8}, {32, 8}, {7, 33}, {64, 64}} {
			b := mustBoard(t, Config{Width: size[0], Height: size[1], Rule: mustRule(t, rule)})
			const deals = 120
			corner := make([]int, b.Rule().States())
			for seed := range uint64(deals) {
				b.Soup(seed, 100)
				if shares := b.Shares(); slices.Min(shares) != slices.Max(shares) || b.Population() < size[0]*size[1]*3/4 {
					t.Fatalf("%s on %v: shares %v", rule, size, shares)
				}
				corner[b.At(0, 0)]++
			}
			fair := deals / float64(len(corner)-1)
			for _, n := range corner[1:] {
				if math.Abs(float64(n)-fair) > 3*math.Sqrt(fair) {
					t.Errorf("%s on %v: the colonies had the first territory %v times", rule, size, corner[1:])
				}
			}
		}
	}
}

func TestSharesAndLeader(t *testing.T) {
	for _, tc := range []struct {
		rule, cells string
		shares      []int
		leader      State
		alone       bool
	}{
		{"quadlife", "OBBD", []int{1, 2, 0, 1}, 2, false},
		{"quadlife", ".CC.", []int{0, 0, 2, 0}, 3, true},
		{"immigration", "OB..", []int{1, 1}, 0, false},
		{"immigration", "....", []int{0, 0}, 0, false},
		{"life", "OO..", nil, 0, false},
	} {
		b := centred(t, Config{Width: 4, Height: 1, Rule: mustRule(t, tc.rule)}, tc.cells)
		if leader, alone := b.Leader(); !slices.Equal(b.Shares(), tc.shares) || leader != tc.leader || alone != tc.alone {
			t.Errorf("%s: shares %v, leader %d, alone %v", tc.cells, b.Shares(), leader, alone)
		}
	}
}
