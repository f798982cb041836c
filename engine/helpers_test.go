package engine

import (
	"image"
	"math/rand/v2"
	"strings"
	"testing"
)

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1970, 10)) }

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func mustRule(tb testing.TB, text string) Rule {
	tb.Helper()
	rule, err := ParseRule(text)
	if err != nil {
		tb.Fatal(err)
	}
	return rule
}

func mustBoard(tb testing.TB, c Config) *Board {
	tb.Helper()
	b, err := New(c)
	if err != nil {
		tb.Fatal(err)
	}
	return b
}

// picture reads rows separated by spaces: "." is dead, "O" is 1, and "B", "C"... are 2, 3...
func picture(text string) *Grid {
	rows := strings.Fields(text)
	g := newGrid(len(rows[0]), len(rows))
	for y, row := range rows {
		for x, letter := range row {
			switch letter {
			case '.':
			case 'O':
				g.Set(x, y, 1)
			default:
				g.Set(x, y, State(letter-'A'+1))
			}
		}
	}
	return g
}

// show is the reverse of picture, with a row on each line.
func show(g *Grid) string {
	var text strings.Builder
	for y := range g.Height() {
		text.WriteByte('\n')
		for _, s := range g.Row(y) {
			text.WriteByte(".OBCDEFGHIJ+"[min(s, 11)])
		}
	}
	return text.String()
}

// centred returns a board with a picture in its middle.
func centred(tb testing.TB, c Config, text string) *Board {
	tb.Helper()
	b, g := mustBoard(tb, c), picture(text)
	b.Load(g, (c.Width-g.Width())/2, (c.Height-g.Height())/2)
	return b
}

func wantGrid(tb testing.TB, what string, got, want *Grid) {
	tb.Helper()
	if !got.Equal(want) {
		tb.Fatalf("%s: got%s\nwant%s", what, show(got), show(want))
	}
}

// orientations returns a grid in all eight orientations, always in the same order.
func orientations(g *Grid) []*Grid {
	var all []*Grid
	for range 4 {
		all = append(all, g, g.Mirrored())
		g = g.Turned()
	}
	return all
}

const (
	block      = "OO OO"
	blinker    = "OOO"
	glider     = ".O. ..O OOO"
	rPentomino = ".OO OO. .O."
	dieHard    = "......O. OO...... .O...OOO"
	gosperGun  = `
		........................O...........
		......................O.O...........
		............OO......OO............OO
		...........O...O....OO............OO
		OO........O.....O...OO..............
		OO........O...O.OO....O.O...........
		..........O.....O.......O...........
		...........O...O....................
		............OO......................`
)

func randomCounts(r *rand.Rand, most int) counts {
	all := countSet(2<<most - 1)
	return counts{countSet(r.Uint32()) & all, countSet(r.Uint32()) & all}
}

func randomTable(r *rand.Rand) *table {
	var t table
	isotropic := r.IntN(2) == 0
	for a := range t {
		t[a] = uint8(r.IntN(2))
		if isotropic {
			for _, image := range images(a) {
				t[image] = t[a]
			}
		}
	}
	return &t
}

func randomRule(r *rand.Rand, family Family) Rule {
	hood := pick(r, moore, moore, orthogonal, diagonal, hexagonal)
	switch family {
	case LifeLike:
		return pick[Rule](r, Life(), totalistic{randomCounts(r, hood.size()), hood, 2})
	case Generations:
		states := pick(r, 3, 4, 5, 6, 9, 10, 256)
		return pick[Rule](r, totalistic{randomCounts(r, hood.size()), hood, states}, totalistic{Life().(totalistic).counts, moore, states}, tabulated{*randomTable(r), states})
	case NonTotalistic:
		return tabulated{*randomTable(r), 2}
	case OneDimensional:
		return pick(r, linear{r.Uint32N(256), 1}, linear{r.Uint32(), 2})
	case TwoLayer:
		c := randomCounts(r, layerNeighbours)
		return pick(r, twoLayer{[2]counts{c, c}, false}, twoLayer{[2]counts{c, randomCounts(r, layerNeighbours)}, true})
	case Virus:
		v := virus{count: minColonies + r.IntN(3)}
		for i := range v.count {
			v.colonies[i] = randomCounts(r, 8)
			v.colonies[i].birth &^= 1
		}
		return v
	case LargerThanLife:
		radius := pick(r, 1, 2, 3, 5, 5, 6)
		size := 2 * radius * (radius + 1) // of the smallest shape, without its middle
		some := func() countList { low := r.IntN(size); return listOf([]interval{{low, low + r.IntN(size-low+1)}}) }
		return larger{radius, pick(r, 2, 2, 3, 6), r.IntN(2), some(), some(), pick[shape](r, "M", "M", "N", "C")}
	case RuleTable:
		return randomRuleTable(r)
	case Lenia:
		return randomLenia(r)
	}
	var g genetic
	for i := 1; i < pairings; i++ {
		g.table[i] = offspring{State(r.IntN(4)), pick[uint8](r, 0, 0, 10, 33, 100)}
	}
	return g
}

// randomBoard fills a board with all the states of its rule.
func randomBoard(tb testing.TB, r *rand.Rand, c Config) *Board {
	tb.Helper()
	b, density := mustBoard(tb, c), pick(r, 10, 35, 35, 60, 95)
	for y := range c.Height {
		for x := range c.Width {
			if r.IntN(100) < density {
				s := State(1 + r.IntN(c.Rule.States()-1))
				if c.Rule.Family().StateKind() == DyingStates {
					s = pick(r, 1, 1, s, State(c.Rule.States()-1))
				}
				b.Set(x, y, s)
			}
		}
	}
	return b
}

// randomConfig favours tiny boards and widths around the ends of words, with and without margins.
func randomConfig(r *rand.Rand, family Family) Config {
	return Config{
		Width:  pick(r, 1, 2, 3, 5, 8, 15, 16, 17, 31, 32, 33, 47, 48, 49, 63, 64, 65, 96, 127, 128, 129, 192),
		Height: pick(r, 1, 2, 3, 4, 7),
		Rule:   randomRule(r, family),
		Edges:  pick(r, Wrap, Wrap, Wrap, Wrap, Wall, Wall, Wall, Open, Open+Edges(1+r.IntN(7)), Open+Edges(1+r.IntN(7))),
		Shift:  pick(r, image.Pt(r.IntN(9)-4, 0), image.Pt(0, r.IntN(9)-4)),
		MaxAge: pick(r, 0, 0, 0, 0, 1, 2, 3, 4, 5),
		Seed:   r.Uint64(),
	}
}

// eachFamily runs a subtest for every family, each with the same seed.
func eachFamily(t *testing.T, test func(t *testing.T, r *rand.Rand, family Family)) {
	for family := LifeLike; family <= Lenia; family++ {
		t.Run(family.String(), func(t *testing.T) { test(t, seeded(), family) })
	}
}
