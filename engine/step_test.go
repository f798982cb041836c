package engine

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"lifepanel/internal/testenv/reference"
)

// agreesWithPlain steps a fresh board beside the plain stepper.
func agreesWithPlain(t *testing.T, b *Board, generations int) {
	t.Helper()
	if b.Rule().Family() == Lenia { // whose plain stepper works in floating point
		nearlyAgreesWithPlain(t, b)
		return
	}
	p := newPlain(b)
	for range generations {
		b.Step()
		p.step()
		if got, want := b.Grid(), p.grid(); !got.Equal(want) {
			wantGrid(t, fmt.Sprintf("%+v at generation %d", b.Config(), b.Generation()), got, want)
		}
	}
	if !wellFormed(b) {
		t.Fatalf("%+v: stepping left bits that mean nothing", b.Config())
	}
}

func TestEveryFamilyAgreesWithThePlainStepper(t *testing.T) {
	eachFamily(t, func(t *testing.T, r *rand.Rand, family Family) {
		for range reference.Scale(8, 30, 200) {
			agreesWithPlain(t, randomBoard(t, r, randomConfig(r, family)), 6)
		}
	})
}

func TestEveryTinyBoardAgreesWithThePlainStepper(t *testing.T) {
	// On these, a cell is its own neighbour, or the same neighbour several times.
	r := seeded()
	for _, size := range [][2]int{{1, 1}, {2, 1}, {1, 2}, {2, 2}, {3, 1}, {1, 5}, {3, 2}, {2, 3}}[:reference.Scale(4, 8, 8)] {
		for family := LifeLike; family <= OneDimensional; family++ {
			for _, edges := range []Edges{Wrap, Wall} {
				b := mustBoard(t, Config{Width: size[0], Height: size[1], Rule: randomRule(r, family), Edges: edges})
				for cells := range 1 << (size[0] * size[1]) {
					b.Clear()
					for i := range size[0] * size[1] {
						b.Set(i%size[0], i/size[0], State(cells>>i&1))
					}
					agreesWithPlain(t, b, 2)
				}
			}
		}
	}
}

func TestEveryWidthAgreesWithThePlainStepper(t *testing.T) {
	r := seeded()
	for width := 1; width <= reference.Scale(66, 130, 260); width++ {
		for _, rule := range []Rule{Life(), totalistic{randomCounts(r, 8), moore, 2}} {
			for _, edges := range []Edges{Wrap, Wall}[:reference.Scale(1, 2, 2)] {
				agreesWithPlain(t, randomBoard(t, r, Config{Width: width, Height: 3, Rule: rule, Edges: edges}), 1)
			}
		}
	}
}

func TestAllBirthAndSurvivalRules(t *testing.T) {
	// A board with a dead and a live cell for each count of neighbours shows a whole rule in one step.
	all := newGrid(32, 6)
	for self := range 2 {
		for n := range 9 {
			for _, place := range []int{0, 8, 2, 6, 1, 7, 3, 5}[:n] {
				all.Set(3*n+place%3, 3*self+place/3, 1)
			}
			all.Set(3*n+1, 3*self+1, State(self))
		}
	}
	for _, edges := range []Edges{Wrap, Wall} { // they take different kernels
		start := mustBoard(t, Config{Width: all.Width(), Height: all.Height(), Rule: Life(), Edges: edges})
		start.Load(all, 0, 0)
		b := start.Clone()
		for number := 0; number < 1<<18; number += reference.Scale(211, 11, 1) {
			b.CopyFrom(start)
			b.stepper = totalistic{counts{countSet(number & 511), countSet(number >> 9)}, moore, 2}.compile()
			b.Step()
			got := 0
			for bit := range 18 {
				got |= int(b.number(b.cells, 0, 1, bit%9*3+1, bit/9*3+1)) << bit
			}
			if got != number {
				t.Fatalf("%v: rule %018b acts as %018b", edges, number, got)
			}
		}
	}
}

func TestAllThreeCellRules(t *testing.T) {
	for number := range 256 {
		b := centred(t, Config{Width: 8, Height: 1, Rule: mustRule(t, fmt.Sprint("W", number))}, "...O.OOO")
		b.Step()
		for x, neighbourhood := range []int{0b100, 0b000, 0b001, 0b010, 0b101, 0b011, 0b111, 0b110} {
			if got := int(b.At(x, 0)); got != number>>neighbourhood&1 {
				t.Fatalf("W%d turns %03b into %d", number, neighbourhood, got)
			}
		}
	}
}

func TestOneStep(t *testing.T) {
	for _, tc := range []struct{ name, rule, before, after string }{
		{"orthogonal", "B1/SV", "... .O. ...", ".O. O.O .O."},
		{"diagonal", "B1/SX", "... .O. ...", "O.O ... O.O"},
		{"hexagonal", "B1/SH", "... .O. ...", "OO. O.O .OO"},
		{"B0 runs as written", "B0/S", "O.. ... ...", "..O ..O OOO"},
		{"dying cells block births and do not count", "B2/S/C4", "OBO C.. ...", "BCB .O. ..."},
		{"history scrolls up", "W30", "O.... ..O..", "..O.. .OOO."},
		{"the leftmost of five cells is the highest bit", "W65536R2", "O....", "..O.."},
		{"the other layer's nine cells count, and a layer's own eight", "two-layer/B1/S", "... .O. ...", "CCC CBC CCC"},
		{"seventeen neighbours", "two-layer/B/S17", "CCC CCC CCC", "... .C. ..."},
		{"each layer by its own rule", "two-layer/B/S0/B1/S", "... .O. ...", "BBB BCB BBB"},
		{"a pair has a child below each", "genetic/AB-C/BA-A", ".OB.", ".CO."},
		{"a gap beside a parent", "genetic/xC-B", "..C..", ".B.B."},
	} {
		before := picture(tc.before)
		b := centred(t, Config{Width: before.Width(), Height: before.Height(), Rule: mustRule(t, tc.rule), Edges: Wall}, tc.before)
		b.Step()
		wantGrid(t, tc.name, b.Grid(), picture(tc.after))
	}
}

func TestParityRulesCopyAFigure(t *testing.T) {
	for _, tc := range []struct{ rule, figure, copies string }{
		{"replicator", glider, "OOO O.O OOO"},
		{"fredkin", glider, "OOO OOO OOO"},
		{"fredkin-orthogonal", glider, ".O. O.O .O."},
		{"fredkin-diagonal", glider, "O.O ... O.O"},
		{"fredkin-hexagonal", glider, "OO. O.O .OO"},
		{"one-cell", "O", "O.O ... O.O"},
	} {
		figure, copies := picture(tc.figure), picture(tc.copies)
		want := newGrid(16+figure.Width(), 16+figure.Height())
		for y := range want.Height() {
			for x := range want.Width() {
				want.Set(x, y, figure.At(x%8, y%8)&copies.At(x/8, y/8))
			}
		}
		b := centred(t, Config{Width: 40, Height: 40, Rule: mustRule(t, tc.rule)}, tc.figure)
		b.Advance(8)
		wantGrid(t, tc.rule, liveCells(b), want)
	}
}

func TestOneCellInAFieldOfBlocks(t *testing.T) {
	b := mustBoard(t, Config{Width: 48, Height: 48, Rule: Life()})
	for y := range 48 {
		for x := range 48 {
			if x%3 < 2 && y%3 < 2 {
				b.Set(x, y, 1)
			}
		}
	}
	b.Set(23, 24, 1)
	for _, want := range [][2]int{{10, 948}, {40, 316}, {100, 124}} {
		if b.Advance(int64(want[0]) - b.Generation()); b.Population() != want[1] {
			t.Errorf("%d cells at generation %d, want %d", b.Population(), want[0], want[1])
		}
	}
}

func TestOnlyMovingColoniesOutliveOldAge(t *testing.T) {
	b := mustBoard(t, Config{Width: 64, Height: 32, Rule: Life(), MaxAge: 6})
	b.Load(picture("OO....OOO........O. OO................O ................OOO"), 1, 5)
	if b.Advance(5); b.Population() != 4+3+5 {
		t.Errorf("something died young:%s", show(b.Grid()))
	}
	b.Advance(15)
	wantGrid(t, "after 20 generations", liveCells(b), picture(glider))
}

func TestAGliderCrossesTheCornerOfTheLargestBoard(t *testing.T) {
	if testing.Short() {
		t.Skip("takes seconds under an emulator")
	}
	b := mustBoard(t, Config{Width: MaxSide, Height: MaxSide, Rule: Life()})
	b.Load(picture(glider), MaxSide-3, MaxSide-3)
	b.Advance(12)
	if b.Population() != 5 || b.At(1, 0)&b.At(2, 1)&b.At(0, 2)&b.At(1, 2)&b.At(2, 2) != 1 {
		t.Error("the glider did not arrive at the top left")
	}
}

// Empty rows and columns are passed over, so these boards have plenty.
func TestSparseBoardsAgreeWithThePlainStepper(t *testing.T) {
	r := seeded()
	for range reference.Scale(1, 10, 40) {
		c := randomConfig(r, pick(r, LargerThanLife, LargerThanLife, RuleTable))
		c.Width, c.Height, c.Edges = pick(r, 32, 64, 70), 32, pick(r, Wrap, Wall)
		b := mustBoard(t, c)
		b.Load(randomBoard(t, r, Config{Width: 9, Height: 9, Rule: c.Rule}).Grid(), r.IntN(c.Width)-4, r.IntN(c.Height)-4)
		agreesWithPlain(t, b, 2)
	}
}
