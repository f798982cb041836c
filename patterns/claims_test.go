package patterns

import (
	"image"
	"slices"
	"testing"

	"lifepanel/engine"
)

// claim is what a pattern's description says, in a form that can be run.
type claim struct {
	family  Family
	numbers []int // that the description may give
	// onBoard is tried on boards from the pattern's room up, with each of its edges.
	onBoard func(*testing.T, *engine.Board)
	// alone is tried once, on boards of its own.
	alone func(*testing.T, *Pattern)
}

func wantFate(t *testing.T, b *engine.Board, kind engine.FateKind, since, period int) {
	t.Helper()
	want := engine.Fate{Kind: kind, Since: int64(since), Period: int64(period)}
	if got := engine.Foresee(b, 1000); got != want {
		t.Errorf("fate is %+v, want %+v", got, want)
	}
}

func wantPopulation(t *testing.T, b *engine.Board, generation, want int) {
	t.Helper()
	if b.Advance(int64(generation) - b.Generation()); b.Population() != want {
		t.Errorf("generation %d has %d cells, want %d", generation, b.Population(), want)
	}
}

func still(cells int) claim {
	return claim{family: StillLife, numbers: []int{cells}, onBoard: func(t *testing.T, b *engine.Board) {
		wantPopulation(t, b, 0, cells)
		wantFate(t, b, engine.Still, 0, 1)
	}}
}

func oscillates(period int) claim {
	return claim{family: Oscillator, numbers: []int{period}, onBoard: func(t *testing.T, b *engine.Board) {
		wantFate(t, b, engine.Cycle, 0, period)
	}}
}

// with adds a check, which gets a board of its own, and the numbers that it proves.
func (c claim) with(check func(*testing.T, *engine.Board), numbers ...int) claim {
	first := c.onBoard
	c.numbers, c.onBoard = append(c.numbers, numbers...), func(t *testing.T, b *engine.Board) {
		check(t, b.Clone())
		first(t, b)
	}
	return c
}

func startsWith(cells int) func(*testing.T, *engine.Board) {
	return func(t *testing.T, b *engine.Board) { wantPopulation(t, b, 0, cells) }
}

func noCellSurvives(t *testing.T, b *engine.Board) {
	for range 2 {
		before := b.Grid()
		b.Step()
		for _, cell := range liveCells(before) {
			if b.At(cell.X, cell.Y) != 0 {
				t.Errorf("cell %v survives", cell)
			}
		}
	}
}

// flies claims that the pattern moves by (dx, dy) in each period, across the wrap too.
func flies(dx, dy, period int) claim {
	numbers := []int{max(dx, -dx, dy, -dy), period}
	return claim{family: Spaceship, numbers: numbers, onBoard: func(t *testing.T, b *engine.Board) {
		start := b.Grid()
		board := image.Rect(0, 0, b.Width(), b.Height())
		const laps = 10
		b.Advance(laps * int64(period))
		for y := range b.Height() {
			for x, s := range start.Row(y) {
				if to := image.Pt(x+laps*dx, y+laps*dy).Mod(board); b.At(to.X, to.Y) != s {
					t.Fatalf("it has not moved by (%d, %d) in %d generations:\n%s", dx, dy, period, picture(b.Grid()))
				}
			}
		}
	}, alone: func(t *testing.T, p *Pattern) {
		b := placed(t, p, image.Pt(64, 64), engine.Wrap)
		for generation := 1; generation <= period; generation++ {
			if b.Step(); cropped(b.Grid()).Equal(p.Cells) != (generation == period) {
				t.Errorf("generation %d contradicts period %d", generation, period)
			}
		}
	}}
}

// fires claims a gun that lasts between its own edges, and on a plane adds gliders at this rate.
func fires(gliders, period int) claim {
	return claim{family: Gun, numbers: []int{gliders, period}, onBoard: func(t *testing.T, b *engine.Board) {
		if fate := engine.Foresee(b, 2000); fate.Kind != engine.Cycle || fate.Period != int64(period) {
			t.Errorf("fate is %+v, want period %d", fate, period)
		}
	}, alone: func(t *testing.T, p *Pattern) {
		b := placed(t, p, image.Pt(320, 320), engine.Wall)
		b.Advance(int64(2 * period))
		before := b.Population()
		wantPopulation(t, b, 3*period, before+5*gliders)
		wantPopulation(t, b, 4*period, before+10*gliders)
	}}
}

// lasts claims when the population stops changing on a plane. A wrapped board
// stands in for that, of a size on which no escaping glider hits anything in time.
func lasts(cells, generations, left int, plane image.Point) claim {
	return claim{family: Methuselah, numbers: []int{cells, generations, left}, alone: func(t *testing.T, p *Pattern) {
		if testing.Short() && generations > 500 {
			t.Skip("slow under emulation")
		}
		b := placed(t, p, plane, engine.Wrap)
		wantPopulation(t, b, 0, cells)
		if b.Advance(int64(generations - 1)); b.Population() == left && engine.Foresee(b, 1).Since != int64(generations) {
			t.Error("it is over a generation early")
		}
		for generation := generations; generation < generations+30; generation++ {
			wantPopulation(t, b, generation, left)
		}
	}}
}

// becomes claims the generation at which only the named still life is left, or nothing for "".
func becomes(family Family, generation int, name string) claim {
	return claim{family: family, numbers: []int{generation}, onBoard: func(t *testing.T, b *engine.Board) {
		if name == "" {
			wantFate(t, b, engine.Extinct, generation, 1)
			return
		}
		wantFate(t, b, engine.Still, generation, 1)
		b.Advance(int64(generation))
		if left := cropped(b.Grid()); !slices.ContainsFunc(orientations(mustLookup(t, name).Cells), left.Equal) {
			t.Errorf("left %s, want a %s", picture(left), name)
		}
	}}
}

// copies claims that what is there at one generation is so many copies, and nothing else, at a later one.
func copies(from, to, n int) claim {
	return claim{family: Replicator, numbers: []int{from, to, n}, onBoard: func(t *testing.T, b *engine.Board) {
		b.Advance(int64(from))
		original := cropped(b.Grid())
		wantPopulation(t, b, to, n*original.Population())
		if got := copiesOf(original, b.Grid()); got != n {
			t.Errorf("%d copies, want %d:\n%s", got, n, picture(b.Grid()))
		}
	}}
}

// gliders claims that the start is so many separate gliders, and so many other cells.
func gliders(n, others int) func(*testing.T, *engine.Board) {
	return func(t *testing.T, b *engine.Board) {
		wantPopulation(t, b, 0, 5*n+others)
		glider, found := placed(t, mustLookup(t, "glider"), image.Pt(8, 8), engine.Wrap), 0
		for range 2 { // the other two phases are mirror images
			for _, shape := range orientations(cropped(glider.Grid())) {
				found += copiesOf(shape, b.Grid())
			}
			glider.Step()
		}
		if found != n {
			t.Errorf("%d gliders, want %d", found, n)
		}
	}
}

// eats claims a still life that swallows gliders on at least so many neighbouring lanes, and from so many directions.
func eats(cells, lanes, directions int) claim {
	c := still(cells)
	c.family, c.numbers = Eater, []int{cells, lanes, directions}
	c.alone = func(t *testing.T, p *Pattern) {
		glider, widest, sides := mustLookup(t, "glider").Cells, 0, 0
		for range 4 {
			run, eaten := 0, false
			for lane := -8; lane <= 8; lane++ {
				b := placed(t, &Pattern{Cells: p.Cells}, image.Pt(48, 48), engine.Wall)
				whole := b.Clone()
				for y := range glider.Height() {
					for x, s := range glider.Row(y) {
						b.Set(10+lane+x, 10+y, s)
					}
				}
				b.Advance(200) // a glider that misses ends as a block at the wall
				if run++; !b.Equal(whole) {
					run = 0
				}
				widest, eaten = max(widest, run), eaten || run > 0
			}
			if eaten {
				sides++
			}
			p = &Pattern{Cells: p.Cells.Turned()}
		}
		if widest < lanes || sides < directions {
			t.Errorf("it eats on %d lanes and from %d directions, want %d and %d", widest, sides, lanes, directions)
		}
	}
	return c
}

func buildsGun(t *testing.T, b *engine.Board) {
	// The two queen bees: the blocks at a gun's ends may stand on either of two rows.
	bees := orientations(cropped(mustLookup(t, "gosper-glider-gun").Cells.Crop(image.Rect(5, 0, 30, 9))))
	wantPopulation(t, b, 30, 43)
	for range 30 {
		if b.Step(); slices.ContainsFunc(bees, func(shape *engine.Grid) bool { return copiesOf(shape, b.Grid()) == 1 }) {
			return
		}
	}
	t.Errorf("no Gosper gun in\n%s", picture(b.Grid()))
}

// collapses claims a still field of blocks, of which one more cell leaves a quarter at most.
func collapses(side int, extra image.Point) claim {
	cells := side * side * 4 / 9
	return claim{family: Experiment, numbers: []int{cells}, onBoard: func(t *testing.T, b *engine.Board) {
		field, corner := b.Clone(), b.Grid().LiveBounds().Min
		field.Set(corner.X+extra.X, corner.Y+extra.Y, 0)
		wantPopulation(t, field, 0, cells)
		wantFate(t, field, engine.Still, 0, 1)
		b.Advance(100)
		if blocks := copiesOf(mustLookup(t, "block").Cells, b.Grid()); blocks > cells/4/4 {
			t.Errorf("%d of %d blocks are left", blocks, cells/4)
		}
	}}
}

// gate claims that a stream passes a point of the pattern's room if out is 1,
// that nothing ever does if it is 0, and that every gun and eater lasts.
func gate(output image.Point, out int) claim {
	return claim{family: Experiment, numbers: []int{0, 1}, onBoard: func(t *testing.T, b *engine.Board) {
		start := b.Grid()
		probe := output.Add(start.LiveBounds().Min)
		passed, lit := 0, false
		for b.Generation() < 600 {
			b.Step()
			// Every glider on the lane lights this cell, once or twice within 30 generations.
			if lit = lit || b.At(probe.X, probe.Y) != 0; b.Generation()%30 == 0 {
				if lit && (out == 0 || b.Generation() > 300) {
					passed++
				}
				if lit = false; !holds(b.Grid(), start) {
					t.Fatalf("the circuit is damaged at generation %d", b.Generation())
				}
			}
		}
		if passed != 10*out {
			t.Errorf("%d gliders came out, want %d", passed, 10*out)
		}
		if fate := engine.Foresee(b, 1000); fate.Period != 30 {
			t.Errorf("fate is %+v, want period 30", fate)
		}
	}}
}

// circuit claims how many electrons pass some cells of a WireWorld pattern in each period.
func circuit(period int, passes map[image.Point]int, numbers ...int) claim {
	return claim{family: Experiment, numbers: append(numbers, period), onBoard: func(t *testing.T, b *engine.Board) {
		corner := b.Grid().LiveBounds().Min
		if b.Advance(100); engine.Foresee(b, 0).Period != int64(period) {
			t.Errorf("fate is %+v, want period %d", engine.Foresee(b, 0), period)
		}
		for cell, want := range passes {
			got := 0
			for range period {
				if b.Step(); b.At(corner.X+cell.X, corner.Y+cell.Y) == 1 {
					got++
				}
			}
			if got != want || b.At(corner.X+cell.X, corner.Y+cell.Y) == 0 {
				t.Errorf("%d electrons pass %v, want %d", got, cell, want)
			}
		}
	}}
}
