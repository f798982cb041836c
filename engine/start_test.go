package engine

import (
	"hash/crc32"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"lifepanel/internal/testenv/reference"
)

func TestSoupsHaveTheirDensity(t *testing.T) {
	b := mustBoard(t, Config{Width: 333, Height: 300, Rule: Life()})
	const cells = 333 * 300
	for _, percent := range []float64{0.1, 1, 12.5, 35, 50, 77.7, 99.9} {
		b.Soup(7, percent)
		p := percent / 100
		if got := float64(b.Population()); math.Abs(got-cells*p) > 4*math.Sqrt(cells*p*(1-p)) {
			t.Errorf("%v%% gave %v cells of %d", percent, got, cells)
		}
	}
	for percent, want := range map[float64]int{0: 0, -5: 0, math.NaN(): 0, 100: cells, 250: cells, math.Inf(1): cells} {
		if b.Soup(7, percent); b.Population() != want {
			t.Errorf("%v%% gave %d cells, want %d", percent, b.Population(), want)
		}
	}
}

func TestSoupsLastAsLongAsPublished(t *testing.T) {
	// A bias in the generator, or a tie between neighbouring cells, would move these medians.
	for _, tc := range []struct{ width, height, median int }{{8, 8, 28}, {32, 8, 88}, {16, 16, 108}} {
		b := mustBoard(t, Config{Width: tc.width, Height: tc.height, Rule: Life()})
		lives := make([]int, reference.Scale(500, 800, 4000))
		for seed := range lives {
			b.Soup(uint64(seed), 35)
			lives[seed] = int(Foresee(b, 1_000_000).Since)
		}
		slices.Sort(lives)
		if got := lives[len(lives)/2]; math.Abs(float64(got-tc.median)) > 0.12*float64(tc.median) {
			t.Errorf("%dx%d: median %d, want about %d", tc.width, tc.height, got, tc.median)
		}
	}
}

func TestASeedGivesTheSameRunOnEveryMachine(t *testing.T) {
	// The suite runs with 32-bit and 64-bit words, and both must save these very bytes.
	for _, tc := range []struct {
		rule  string
		edges Edges
		want  uint32
	}{
		{"B3/S23", Wrap, 0xb7e46e10},
		{"B2/S345/C4", Open, 0x47921498},
		{"two-layer/B5/S4-7", Wall, 0x7c814a76},
		{"quadlife", Wrap, 0x64f2c747},
		{"genetic/Ax-A80/xA-B30/AB-C/Bx-B70/Cx-A", Wrap, 0xef154541},
	} {
		b := mustBoard(t, Config{Width: 100, Height: 12, Rule: mustRule(t, tc.rule), Edges: tc.edges, MaxAge: 5, Seed: 2})
		b.Soup(1, 35)
		b.Advance(10)
		data := mustMarshal(t, b)
		if got := crc32.ChecksumIEEE(data[:len(data)-crc32.Size]); got != tc.want {
			t.Errorf("%s: checksum %#x, want %#x", tc.rule, got, tc.want)
		}
	}
}

func TestASoupDependsOnItsSeedAndNotOnTheEdges(t *testing.T) {
	eachFamily(t, func(t *testing.T, r *rand.Rand, family Family) {
		c := Config{Width: 70, Height: 9, Rule: randomRule(r, family)}
		wrapped := mustBoard(t, c)
		c.Edges = Open
		open := randomBoard(t, r, c)
		open.Advance(3)
		wrapped.Soup(1, 60)
		open.Soup(1, 60)
		wantGrid(t, "open", open.Grid(), wrapped.Grid())
		if open.Soup(2, 60); open.Grid().Equal(wrapped.Grid()) || open.Generation() != 0 {
			t.Error("another seed did not give a new run")
		}
		if top := wrapped.Grid().LiveBounds().Min.Y; family.Scrolls() != (top == c.Height-1) {
			t.Errorf("the soup starts in row %d", top)
		}
	})
}

func TestStartsFitEveryBoard(t *testing.T) {
	eachFamily(t, func(t *testing.T, r *rand.Rand, family Family) {
		for range reference.Scale(10, 60, 400) {
			c := randomConfig(r, family)
			s := Start{Shape: pick(r, Patch, OneCell), Size: r.IntN(9) - 1, Density: pick(r, 0.0, 5, 50)}
			b := mustBoard(t, c)
			b.Begin(s, r.Uint64(), 0)
			g, area := b.Grid(), s.area(b.config)
			if family == Lenia && s.Shape == Patch { // an egg is as large as the rule needs
				area = g.LiveBounds()
			}
			if g.Population() == 0 || !g.LiveBounds().In(area) || !wellFormed(b) || s.Shape == OneCell && g.Population() != 1 {
				t.Fatalf("%+v on %+v:%s", s, c, show(g))
			}
		}
	})
}

func TestOneCellDrawsSierpinskisTriangle(t *testing.T) {
	p, _ := PresetOf(mustRule(t, "sierpinski"))
	b := mustBoard(t, Config{Width: 63, Height: 32, Rule: p.Rule})
	b.Begin(p.Start, 0, 35)
	b.Advance(31)
	want := newGrid(63, 32)
	for n := range 32 {
		for k := range n + 1 {
			if k&n == k { // n choose k is odd
				want.Set(31-n+2*k, n, 1)
			}
		}
	}
	wantGrid(t, "Pascal's triangle modulo 2", b.Grid(), want)
}
