package engine

import (
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"lifepanel/internal/testenv/reference"
)

func TestNewRefusesWhatCannotBe(t *testing.T) {
	for want, c := range map[string]Config{
		"size 0x8 is out of range":    {Width: 0, Height: 8, Rule: Life()},
		"size 8x-1 is out of range":   {Width: 8, Height: -1, Rule: Life()},
		"use 1x1 to 4096x4096":        {Width: 4097, Height: 8, Rule: Life()},
		"no rule":                     {Width: 8, Height: 8},
		"use wrap, wall or open":      {Width: 8, Height: 8, Rule: Life(), Edges: 99},
		"moves both pairs of sides":   {Width: 8, Height: 8, Rule: Life(), Shift: image.Pt(1, 1)},
		"age -1 is out of range":      {Width: 8, Height: 8, Rule: Life(), MaxAge: -1},
		"age 1000001 is out of range": {Width: 8, Height: 8, Rule: Life(), MaxAge: AgeLimit + 1},
	} {
		if _, err := New(c); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", c, err, want)
		}
	}
}

func TestEveryViewOfABoardAgrees(t *testing.T) {
	eachFamily(t, func(t *testing.T, r *rand.Rand, family Family) {
		var g Grid
		for range reference.Scale(5, 30, 200) {
			b := randomBoard(t, r, randomConfig(r, family))
			b.Advance(r.Int64N(3))
			b.ReadGrid(&g)
			rows := make([][]uint64, b.Height()) // all rows may be held at once
			for y := range rows {
				rows[y] = b.Words(y)
			}
			for y, row := range rows {
				for x := range 64 * len(row) {
					if s := b.At(x, y); s != g.At(x, y) || (s != 0) != (row[x/64]>>(x%64)&1 == 1) {
						t.Fatalf("%+v at (%d, %d): At %d, grid %d, word %#x", b.Config(), x, y, s, g.At(x, y), row[x/64])
					}
				}
			}
			if b.Population() != g.Population() {
				t.Fatalf("%+v: population %d, want %d", b.Config(), b.Population(), g.Population())
			}
		}
	})
}

func TestSetAndLoad(t *testing.T) {
	b := mustBoard(t, Config{Width: 3, Height: 2, Rule: mustRule(t, "brians-brain"), Edges: Open})
	b.Advance(3)
	b.Load(picture("OOOO OBJ. O..O"), -1, -1)
	b.Set(3, 0, 1)
	b.Set(0, -1, 1)
	wantGrid(t, "clipped, with the unknown state as 1", b.Grid(), picture("BO. ..O"))
	if b.Generation() != 0 || !b.Equal(centred(t, b.Config(), "BO. ..O")) {
		t.Error("something other than those cells is on the board")
	}

	for s := range 256 {
		b := mustBoard(t, Config{Width: 1, Height: 1, Rule: mustRule(t, "/2/256")})
		if b.Set(0, 0, State(s)); b.At(0, 0) != State(s) || b.Grid().At(0, 0) != State(s) {
			t.Fatalf("state %d reads back as %d and %d", s, b.At(0, 0), b.Grid().At(0, 0))
		}
	}
}

func TestACopyHasTheSameFutureAndSharesNothing(t *testing.T) {
	eachFamily(t, func(t *testing.T, r *rand.Rand, family Family) {
		var reused Board
		for range reference.Scale(5, 30, 200) {
			b := randomBoard(t, r, randomConfig(r, family))
			b.Advance(2)
			before, clone := b.Grid(), b.Clone()
			reused.CopyFrom(b)
			clone.Advance(3)
			reused.Advance(3)
			wantGrid(t, "the original", b.Grid(), before)
			if b.Advance(3); !b.Equal(clone) || !b.Equal(&reused) || reused.Generation() != 5 {
				t.Fatalf("%+v: a copy went its own way", b.Config())
			}
		}
	})
}

func TestCopyFromFitsABoardWhoseLayoutIsAlike(t *testing.T) {
	// With its margins, the open board is as large as the walled one.
	open := mustBoard(t, Config{Width: 8, Height: 8, Rule: Life(), Edges: Open})
	open.CopyFrom(centred(t, Config{Width: 40, Height: 40, Rule: Life(), Edges: Wall}, block))
	if open.Words(19)[0] != 3<<19 || open.Words(39)[0] != 0 {
		t.Errorf("got%s", show(open.Grid()))
	}
}

func TestEqualSeesAllThatDecidesTheFuture(t *testing.T) {
	base := Config{Width: 8, Height: 8, Rule: Life(), MaxAge: 9}
	for name, tc := range map[string]struct {
		config func(*Config)
		steps  int64
		equal  bool
	}{
		"an unused seed": {func(c *Config) { c.Seed++ }, 0, true},
		"ages":           {func(*Config) {}, 1, false},
		"maximum age":    {func(c *Config) { c.MaxAge++ }, 0, false},
		"edges":          {func(c *Config) { c.Edges = Wall }, 0, false},
		"rule":           {func(c *Config) { c.Rule = mustRule(t, "highlife") }, 0, false},
		"size":           {func(c *Config) { c.Width++ }, 0, false},
	} {
		c := base
		tc.config(&c)
		other := centred(t, c, block)
		other.Advance(tc.steps)
		other.SetGeneration(77)
		if got := centred(t, base, block).Equal(other); got != tc.equal {
			t.Errorf("with other %s, Equal is %v", name, got)
		}
	}
}

func TestNothingOnTheHotPathAllocates(t *testing.T) {
	eachFamily(t, func(t *testing.T, r *rand.Rand, family Family) {
		for _, c := range []Config{{Width: 32, Edges: Wrap}, {Width: 49, Edges: Open, MaxAge: 3}, {Width: 200, Edges: Open}} {
			c.Height, c.Rule = 8, randomRule(r, family)
			b := mustBoard(t, c)
			clone, seer, g, shares := b.Clone(), NewSeer(b), b.Grid(), make([]int, 0, maxColonies)
			if n := testing.AllocsPerRun(1, func() {
				b.Soup(r.Uint64(), 50)
				b.Advance(int64(reference.Scale(2, 20, 20)))
				clone.CopyFrom(b)
				seer.Reset(b)
				seer.Look(ashSpan + 1)
				b.ReadGrid(g)
				b.Words(0)
				b.Population()
				b.AppendShares(shares)
				b.Leader()
				b.Begin(Start{Shape: Patch, Size: 4}, 1, 50)
			}); n != 0 {
				t.Errorf("%+v: %v allocations", c, n)
			}
		}
	})
}

func TestWithTheSameConfigChangesNothing(t *testing.T) {
	eachFamily(t, func(t *testing.T, r *rand.Rand, family Family) {
		for range reference.Scale(5, 30, 200) {
			b := randomBoard(t, r, randomConfig(r, family))
			b.Advance(3)
			if same, err := b.With(b.Config()); err != nil || !same.Equal(b) || same.Generation() != 3 {
				t.Fatalf("%+v: got a different board, %v", b.Config(), err)
			}
		}
	})
}

func TestWithKeepsTheLiveCellsInEveryFamily(t *testing.T) {
	eachFamily(t, func(t *testing.T, r *rand.Rand, from Family) {
		for to := LifeLike; to <= Lenia; to++ {
			b := randomBoard(t, r, randomConfig(r, from))
			b.Advance(2)
			c := randomConfig(r, to)
			c.Width, c.Height = b.Width(), b.Height()
			out, err := b.With(c)
			if err != nil || !wellFormed(out) {
				t.Fatalf("%+v to %+v: not well formed, %v", b.Config(), c, err)
			}
			for y := range c.Height {
				for x := range c.Width {
					s := b.At(x, y)
					dropped := from.StateKind() == DyingStates && s > 1 && (to != from || int(s) >= c.Rule.States()) ||
						from.StateKind() == LevelStates && s < 64 && to != from
					if (out.At(x, y) != 0) != (s != 0 && !dropped) {
						t.Fatalf("%v to %v: state %d became %d", b.Rule(), c.Rule, s, out.At(x, y))
					}
				}
			}
		}
	})
}

func TestWithAgreesWithCarryingEachCell(t *testing.T) {
	eachFamily(t, func(t *testing.T, r *rand.Rand, from Family) {
		for range reference.Scale(5, 40, 300) {
			b, c := randomBoard(t, r, randomConfig(r, from)), randomConfig(r, pick(r, LifeLike, from, Family(r.IntN(len(families)))))
			got, err := b.With(c)
			if err != nil {
				t.Fatal(err)
			}
			want, margin := mustBoard(t, c), min(b.margin, got.margin)
			shift := image.Pt(c.Width-b.Width(), c.Height-b.Height()).Div(2)
			if want.scrolls {
				shift.Y = c.Height - b.Height()
			}
			for y := -margin; y < b.Height()+margin; y++ {
				for x := -margin; x < b.Width()+margin; x++ {
					if to := image.Pt(x, y).Add(shift); to.In(image.Rect(0, 0, c.Width, c.Height).Inset(-margin)) {
						carryCell(want, b, to, image.Pt(x, y))
					}
				}
			}
			if want.joined {
				partSeams(want)
			}
			if !slices.Equal(got.cells, want.cells) {
				t.Fatalf("from %+v to %+v", b.Config(), c)
			}
		}
	})
}

func TestWith(t *testing.T) {
	for _, tc := range []struct{ name, from, to, before, after string }{
		{"larger", "life", "life", "OO O.", ".... .OO. .O.. ...."},
		{"smaller", "life", "life", "O..O .OO. .O.. O..O", "OO O."},
		{"the newest row stays at the bottom", "W30", "W90", "O. .O", ".. O. .O"},
		{"colonies by place", "life", "quadlife", "OOOOO OOOOO OOOOO", "OOBBB CCDDD CCDDD"},
		{"colonies kept", "immigration", "virus/B3/S23/B36/S23", "BOOB", "BOOB"},
		{"fewer dying states", "star-wars", "brians-brain", "OBC", "OB."},
	} {
		before, after := picture(tc.before), picture(tc.after)
		b := centred(t, Config{Width: before.Width(), Height: before.Height(), Rule: mustRule(t, tc.from)}, tc.before)
		out, err := b.With(Config{Width: after.Width(), Height: after.Height(), Rule: mustRule(t, tc.to)})
		if err != nil {
			t.Fatal(err)
		}
		wantGrid(t, tc.name, out.Grid(), after)
	}

	b := centred(t, Config{Width: 8, Height: 8, Rule: Life(), MaxAge: 100}, block)
	b.Advance(50)
	for maxAge, death := range map[int]int64{60: 60, 10: 51} {
		out, err := b.With(Config{Width: 8, Height: 8, Rule: Life(), MaxAge: maxAge})
		if err != nil || Foresee(out, 100).Since != death {
			t.Errorf("a block aged 50 should die at %d under a maximum of %d (%v)", death, maxAge, err)
		}
	}
	if _, err := b.With(Config{}); err == nil {
		t.Error("an empty config was accepted")
	}
}

func TestGrid(t *testing.T) {
	g := picture(".... .OB. .O..")
	wantGrid(t, "turned", g.Turned(), picture("... OO. .B. ..."))
	wantGrid(t, "mirrored", g.Mirrored(), picture(".... .BO. ..O."))
	wantGrid(t, "cropped", g.Crop(g.LiveBounds()), picture("OB O."))
	wantGrid(t, "with a margin", g.Crop(image.Rect(2, -1, 5, 2)), picture("... ... B.."))
	wantGrid(t, "wholly outside", g.Crop(image.Rect(-9, -9, -7, -8)), picture(".."))
	wantGrid(t, "cropped to nothing", g.Crop(newGrid(2, 2).LiveBounds()), picture("."))

	clone := g.Clone()
	if clone.Set(0, 0, 1); g.Equal(clone) || g.Equal(nil) || picture("O .").Equal(picture("O.")) {
		t.Error("different grids are equal")
	}
	if _, err := NewGrid(MaxSide+1, 1); err == nil {
		t.Error("a grid that is too wide was made")
	}
}

func TestEdgesAsText(t *testing.T) {
	for want, text := range []string{"wrap", " Wall ", "OPEN", "shifted-torus", "Klein-bottle", "klein-bottle-sides", "cross-surface", "sphere", "tube", "upright-tube"} {
		var e Edges
		err := e.UnmarshalText([]byte(text))
		if back, _ := e.MarshalText(); err != nil || e != Edges(want) || !strings.EqualFold(string(back), strings.TrimSpace(text)) {
			t.Errorf("%q reads as %v, %v", text, e, err)
		}
	}
	if _, err := ParseEdges("torus"); err == nil || !strings.HasPrefix(err.Error(), `unknown edges "torus": use wrap, wall or open`) {
		t.Errorf("got %v", err)
	}
}
