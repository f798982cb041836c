package census

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"slices"
	"strings"
	"testing"

	"lifepanel/engine"
	"lifepanel/internal/testenv/reference"
	"lifepanel/patterns"
)

func cellsOf(tb testing.TB, text string) *engine.Grid {
	tb.Helper()
	if p, ok := patterns.Lookup(text); ok {
		return p.Cells
	}
	p, err := patterns.Read(strings.NewReader(text), "")
	if err != nil {
		tb.Fatal(err)
	}
	return p.Cells
}

// boardWith returns a Life board with cells at a point, from where they wrap round.
func boardWith(tb testing.TB, size image.Point, edges engine.Edges, cells *engine.Grid, at image.Point) *engine.Board {
	tb.Helper()
	b, err := engine.New(engine.Config{Width: size.X, Height: size.Y, Rule: engine.Life(), Edges: edges})
	if err != nil {
		tb.Fatal(err)
	}
	stamp(b, cells, at)
	return b
}

func stamp(b *engine.Board, cells *engine.Grid, at image.Point) {
	for y := range cells.Height() {
		for x, s := range cells.Row(y) {
			if s != 0 {
				b.Set((at.X+x)%b.Width(), (at.Y+y)%b.Height(), s)
			}
		}
	}
}

// take returns the names on a board, having checked that the objects add up to exactly its cells.
func take(t *testing.T, b *engine.Board) string {
	t.Helper()
	rebuilt, cells := b.Clone(), 0
	rebuilt.Clear()
	var found []string
	for _, o := range Take(b) {
		stamp(rebuilt, o.Cells, o.Bounds.Min)
		cells += o.Cells.Population()
		found = append(found, o.Name)
		if o.Bounds.Size() != o.Cells.LiveBounds().Max || !o.Bounds.Min.In(image.Rect(0, 0, b.Width(), b.Height())) {
			t.Errorf("%s has bounds %v", o.Name, o.Bounds)
		}
	}
	if cells != b.Population() || !rebuilt.Grid().Equal(b.Grid()) {
		t.Errorf("%q do not add up to the board", found)
	}
	return strings.Join(found, ", ")
}

func TestEveryPhaseOrientationAndWrap(t *testing.T) {
	for name, period := range map[string]int{
		"block": 1, "loaf": 1, "aircraft carrier": 1, "blinker": 2, "toad": 2, "beacon": 2, "pulsar": 3, "mold": 4, "unix": 6,
		"figure eight": 8, "pentadecathlon": 15, "glider": 4, "lightweight spaceship": 4, "heavyweight spaceship": 4,
	} {
		cells := cellsOf(t, name)
		for turn := range 8 {
			if cells = cells.Turned(); turn == 4 {
				cells = cells.Mirrored()
			}
			if testing.Short() && turn != 5 {
				continue
			}
			b := boardWith(t, image.Pt(24, 20), engine.Wrap, cells, image.Pt(23-turn, 19-turn%3))
			for phase := range period {
				if got := take(t, b); got != name {
					t.Errorf("%s, turn %d, phase %d: found %s", name, turn, phase, got)
				}
				b.Step()
			}
		}
	}
}

func TestNeighboursAreSplitAndPartsAreNot(t *testing.T) {
	for _, test := range []struct{ name, cells, want string }{
		{"bi-block", "2ob2o$2ob2o!", "block, block"},
		{"traffic light", "2b3o2$o5bo$o5bo$o5bo2$2b3o!", "blinker, blinker, blinker, blinker"},
		{"pond beside a block", "b2o$o2bob2o$o2bob2o$b2o!", "pond, block"},
		{"block on table", "2o$2o2$4o$o2bo!", "block on table"},
		{"ships that touch", "2o$obo$b2o$3b2o$3bobo$4b2o!", "ship tie"},
		{"glider passing a block", "bo$2bo$3o3$11b2o$11b2o!", "glider, block"},
		{"queen bee and her ends", "queen-bee-shuttle", "queen bee shuttle"},
		{"no name", "xs16_3hu0uh3", "16-cell still life"},
		{"a glider in play", "glider-relay", "period 60 oscillator"},
	} {
		b := boardWith(t, image.Pt(64, 64), engine.Wrap, cellsOf(t, test.cells), image.Pt(61, 62))
		for phase := range 2 {
			if got := take(t, b); got != test.want {
				t.Errorf("%s, phase %d: found %s, want %s", test.name, phase, got, test.want)
			}
			b.Step()
		}
	}
}

func TestTightBoards(t *testing.T) {
	for _, test := range []struct {
		cells  string
		size   image.Point
		edges  engine.Edges
		period int
		want   string
	}{
		{"pulsar", image.Pt(16, 16), engine.Wrap, 3, "pulsar"},
		{"pentadecathlon", image.Pt(18, 11), engine.Wrap, 15, "pentadecathlon"},
		{"lwss", image.Pt(8, 8), engine.Wrap, 4, "lightweight spaceship"},
		{"block", image.Pt(2, 2), engine.Wall, 1, "block"},
		{"8o2$8o!", image.Pt(8, 4), engine.Wrap, 1, "fragment"}, // stripes that need the wrap
		{"b!", image.Pt(1, 1), engine.Wrap, 1, ""},
	} {
		b := boardWith(t, test.size, test.edges, cellsOf(t, test.cells), image.Point{})
		for phase := range test.period {
			if got := take(t, b); got != test.want {
				t.Errorf("%s on %v, phase %d: found %s", test.cells, test.size, phase, got)
			}
			b.Step()
		}
	}
}

func TestCodesAndRarity(t *testing.T) {
	b := boardWith(t, image.Pt(64, 32), engine.Wall, cellsOf(t, "block"), image.Pt(1, 1))
	for i, name := range []string{"glider", "pentadecathlon", "beehive"} {
		stamp(b, cellsOf(t, name), image.Pt(8+16*i, 8))
	}
	var got []string
	for _, o := range Take(b) {
		got = append(got, fmt.Sprint(o.Code, " ", o.Rare()))
	}
	// These are Catagolue's codes.
	if want := []string{"xp15_4r4z4r4 true", "xq4_153 false", "xs6_696 false", "xs4_33 false"}; !slices.Equal(got, want) {
		t.Errorf("found %q, want %q", got, want)
	}
	config := b.Config()
	config.MaxAge = 5
	if aging, err := b.With(config); err != nil || Take(aging) != nil {
		t.Errorf("a board that is not plain Life has a census (%v)", err)
	}
}

func TestEveryCodeInTheTableIsCanonical(t *testing.T) {
	for code := range names {
		if got := classify(cellsOf(t, code)).code; got != code {
			t.Errorf("%s is %s", code, got)
		}
	}
}

// ashOf returns a 35% soup on a wrapped 64x64 board once it has settled.
func ashOf(tb testing.TB, seed int) *engine.Board {
	b := boardWith(tb, image.Pt(64, 64), engine.Wrap, cellsOf(tb, "b!"), image.Point{})
	b.Soup(uint64(seed), 35)
	b.Advance(engine.Foresee(b, 100_000).Since)
	return b
}

func TestKnownFrequencies(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under emulation")
	}
	counts, total := make(map[string]float64), 0.0
	for seed := range reference.Scale(0, 100, 1000) {
		for name := range strings.SplitSeq(take(t, ashOf(t, seed)), ", ") {
			counts[name]++
			total++
		}
	}
	// The well-known shares of ash on a torus, in percent.
	for name, want := range map[string]float64{"blinker": 33, "block": 32, "beehive": 19, "loaf": 6, "boat": 5, "tub": 1, "pond": 1} {
		if got := 100 * counts[name] / total; got < want*0.9-1 || got > want*1.1+1 {
			t.Errorf("%s is %.1f%% of the ash, want about %g%%", name, got, want)
		}
	}
	if counts["fragment"] > 0 {
		t.Errorf("%g objects were not recognised", counts["fragment"])
	}
}

// BenchmarkFrequencies prints how often each object turns up in as many soups as it is asked for (-benchtime 50000x).
func BenchmarkFrequencies(b *testing.B) {
	counts, seed, withRare := make(map[string]int), 0, 0
	for b.Loop() {
		objects := Take(ashOf(b, seed))
		for _, o := range objects {
			counts[cmp.Or(o.Code, o.Name)]++
		}
		if seed++; len(objects) > 0 && objects[0].Rare() {
			withRare++
		}
	}
	for _, code := range slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return counts[b] - counts[a] }) {
		fmt.Println(code, counts[code], names[code].name)
	}
	b.ReportMetric(100*float64(withRare)/float64(seed), "%rare")
}

func BenchmarkTake(b *testing.B) {
	ash := ashOf(b, 1)
	for b.Loop() {
		Take(ash)
	}
}

// Whatever the board, settled or not, every cell is in exactly one object.
func TestAnyBoardAddsUp(t *testing.T) {
	for _, size := range []image.Point{{1, 1}, {2, 5}, {3, 3}, {8, 8}, {32, 8}, {17, 7}} {
		for edges := engine.Wrap; edges <= engine.Open; edges++ {
			for seed := range reference.Scale(1, 6, 100) {
				b := boardWith(t, size, edges, cellsOf(t, "b!"), image.Point{})
				b.Soup(uint64(seed), 40)
				if seed%3 != 1 {
					b.Advance(engine.Foresee(b, 10_000).Since)
				}
				if found := take(t, b); (found == "") != (b.Population() == 0) {
					t.Errorf("%v, %s, seed %d: found %q", size, edges, seed, found)
				}
			}
		}
	}
}
