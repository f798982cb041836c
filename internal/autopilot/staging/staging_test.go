package staging

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"lifepanel/engine"
	"lifepanel/internal/testenv/reference"
	"lifepanel/patterns"
)

func panel(width, height int) Options {
	return Options{Config: engine.Config{Width: width, Height: height, Rule: engine.Life()}}
}

func auto(width, height int) Options {
	o := panel(width, height)
	o.Auto = true
	return o
}

func mustPlace(tb testing.TB, p *patterns.Pattern, o Options) Stage {
	tb.Helper()
	stage, err := Place(tb.Context(), p, o)
	if err != nil {
		tb.Fatal(err)
	}
	return stage
}

// file reads RLE, or gives the cells of a library pattern as a file would, with nothing but its rule.
func file(tb testing.TB, text string) *patterns.Pattern {
	tb.Helper()
	if p, ok := patterns.Lookup(text); ok {
		return &patterns.Pattern{Name: p.Name, Cells: p.Cells, Rule: p.Rule}
	}
	p, err := patterns.Read(strings.NewReader(text), "test")
	if err != nil {
		tb.Fatal(err)
	}
	return p
}

func (o Options) with(edges engine.Edges, keep bool) Options {
	o.Config.Edges, o.KeepEdges = edges, keep
	return o
}

func TestFilesThatFitGetEdgesThatSuitThem(t *testing.T) {
	for _, c := range []struct {
		file string
		o    Options
		want engine.Edges
	}{
		{"gosper-glider-gun", panel(64, 32), engine.Open},
		{"gosper-glider-gun", panel(64, 32).with(engine.Wrap, true), engine.Wrap},
		{"glider", panel(8, 8).with(engine.Wall, false), engine.Wrap},
		{"glider", panel(8, 8).with(engine.Wall, true), engine.Wall},
		{"lwss", auto(32, 8), engine.Wrap},
		{"blinker", panel(8, 8), engine.Wrap},
		{"octagon-2", panel(8, 8), engine.Wall},
		{"pentadecathlon", panel(32, 8).with(engine.Wall, false), engine.Open},
		{"r-pentomino", panel(64, 32), engine.Wrap},
		{"x = 1, y = 1, rule = B03/S23\no!", panel(8, 8), engine.Wrap},
		{"x = 0, y = 0\n!", auto(8, 8), engine.Wrap},
	} {
		got := mustPlace(t, file(t, c.file), c.o).Board.Config()
		if sizeOf(got) != sizeOf(c.o.Config) || got.Edges != c.want {
			t.Errorf("%q on %+v got %+v, want %v", c.file, c.o, got, c.want)
		}
	}
}

// The library's objects stand in for files here, because what they should do is known.
func TestObjectsFromFilesWorkOnAnyPanel(t *testing.T) {
	for _, known := range patterns.Library() {
		if known.Family > patterns.Gun || testing.Short() && known.Family == patterns.Gun {
			continue
		}
		want := engine.Foresee(mustPlace(t, known, panel(1, 1)).Board, 2000)
		for _, o := range []Options{panel(8, 8), panel(32, 8), auto(16, 16), panel(64, 64).with(engine.Wall, false)}[:reference.Scale(1, 4, 4)] {
			b := mustPlace(t, file(t, known.Name), o).Board
			got := engine.Foresee(b, 2000)
			if got.Kind != want.Kind || known.Family != patterns.Gun && got.Since != 0 || known.Family != patterns.Spaceship && got.Period != want.Period {
				t.Errorf("%s on %v got %+v and fate %+v, want %+v", known.Name, sizeOf(o.Config), b.Config(), got, want)
			}
		}
	}
}

func TestMethuselahFromAFileHasRoomForItsAsh(t *testing.T) {
	b := mustPlace(t, file(t, "r-pentomino"), auto(32, 8)).Board
	if b.Advance(1500); b.Population() != books["r-pentomino"].ash {
		t.Errorf("%d cells are left on %+v", b.Population(), b.Config())
	}
}

func TestAFileRunsOnItsOwnGrid(t *testing.T) {
	for _, o := range []Options{panel(64, 64), panel(4, 4), auto(32, 8).with(engine.Open, true)} {
		stage := mustPlace(t, file(t, "x = 8, y = 8, rule = B3/S23:T8,8\n8o2$8o2$8o2$8o!"), o)
		if fate := engine.Foresee(stage.Board, 10); !stage.Tiled || stage.Board.Width() != 8 || fate != (engine.Fate{Kind: engine.Still, Period: 1}) {
			t.Errorf("the agar got %+v and fate %+v", stage.Board.Config(), fate)
		}
	}
	if stage := mustPlace(t, file(t, "x = 3, y = 1, rule = B3/S23:P9,7\n3o!"), panel(64, 64)); stage.Tiled || stage.Board.Height() != 7 {
		t.Errorf("a walled grid got %+v, tiled %v", stage.Board.Config(), stage.Tiled)
	}
	if stage := mustPlace(t, file(t, "x = 3, y = 1, rule = B3/S23:T2000,20\n3o!"), panel(8, 8)); stage.Tiled || !strings.Contains(stage.Warning, "2000x20") {
		t.Errorf("a huge grid got tiled %v and the warning %q", stage.Tiled, stage.Warning)
	}
}

func TestTheLimit(t *testing.T) {
	blocksApart := func(width int) *patterns.Pattern { return file(t, fmt.Sprintf("2o%db2o$2o%[1]db2o!", width-4)) }
	if b := mustPlace(t, blocksApart(MaxSide), panel(32, 8)).Board; b.Width() != MaxSide || b.Population() != 8 {
		t.Errorf("got %d cells on %+v", b.Population(), b.Config())
	}
	if _, err := Place(t.Context(), blocksApart(MaxSide+1), panel(32, 8)); err == nil || !strings.Contains(err.Error(), "1025x2, and the largest world is 1024x1024") {
		t.Errorf("past the limit: %v", err)
	}
}

func TestPlaceCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Place(ctx, file(t, "acorn"), auto(8, 8)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestEveryFamilyGetsAWorld(t *testing.T) {
	seen := map[engine.Family]int{}
	for _, preset := range engine.Presets() {
		if seen[preset.Rule.Family()]++; seen[preset.Rule.Family()] > reference.Scale(1, 1, 99) || testing.Short() && len(seen) > 2 {
			continue
		}
		o := panel(32, 8)
		o.Config.Rule = preset.Rule
		soup, err := engine.New(SoupWorld(o.Config))
		if err != nil || !fits(sizeOf(o.Config), sizeOf(soup.Config())) || preset.Rule.Family().Scrolls() && soup.Height() != 8 {
			t.Fatalf("%s: %+v, %v", preset.Name, SoupWorld(o.Config), err)
		}
		soup.Begin(engine.Start{Shape: engine.Patch, Size: 12}, 1, 50)
		soup.Advance(2)
		p := &patterns.Pattern{Cells: soup.Grid().Crop(soup.Grid().LiveBounds()), Rule: preset.Rule}
		if b := mustPlace(t, p, panel(4, 4)).Board; !b.Grid().Crop(b.Grid().LiveBounds()).Equal(p.Cells) || b.Rule() != preset.Rule {
			t.Errorf("%s: the cells changed on the way to %+v", preset.Name, b.Config())
		}
	}
}

func TestBoundsAndHashAgreeWithTheGrid(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	b, err := engine.New(panel(200, 12).Config)
	if err != nil {
		t.Fatal(err)
	}
	seen := map[uint64]*engine.Grid{}
	for range 300 {
		b.Clear()
		corner := image.Pt(random.IntN(120), random.IntN(10))
		for range 3 {
			b.Set(corner.X+[]int{0, 1, 63, 64, 70}[random.IntN(5)], corner.Y+random.IntN(2), 1)
		}
		bounds := b.Grid().LiveBounds()
		if liveBounds(b) != bounds {
			t.Fatalf("bounds %v, want %v", liveBounds(b), bounds)
		}
		hash, cells := shapeHash(b, bounds), b.Grid().Crop(bounds)
		for otherHash, other := range seen {
			if (hash == otherHash) != cells.Equal(other) {
				t.Fatalf("the hash of the cells in %v is wrong", bounds)
			}
		}
		seen[hash] = cells
	}
}

func TestLifeWikiPlaysOnASmallPanel(t *testing.T) {
	if reference.Scale(0, 0, 1) == 0 {
		t.Skip("takes several seconds; set LIFEPANEL_THOROUGH")
	}
	dir := t.TempDir()
	reference.Tool(t, "xz", "xz-utils")
	if output, err := exec.CommandContext(t.Context(), "tar", "-xf", reference.Path(t, "life", "collections", "lifewiki.tar.xz"), "-C", dir).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	names, _ := filepath.Glob(filepath.Join(dir, "*", "*.rle"))
	played := 0
	for _, name := range names {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		p, err := patterns.Read(strings.NewReader(string(text)), name)
		if err != nil || !fits(p.Needs(), image.Pt(MaxSide, MaxSide)) {
			continue
		}
		if b := mustPlace(t, p, panel(32, 8)).Board; b.Population() != p.Cells.Population() || max(b.Width(), b.Height()) > MaxSide {
			t.Errorf("%s has %d of its %d cells on %+v", p.Name, b.Population(), p.Cells.Population(), b.Config())
		}
		played++
	}
	if t.Logf("%d of %d play", played, len(names)); len(names) == 0 || 100*played < 97*len(names) {
		t.Error("that is less than 97%")
	}
}

func BenchmarkPlaceFile(b *testing.B) {
	for _, name := range []string{"pulsar", "gosper-glider-gun", "acorn"} {
		b.Run(name, func(b *testing.B) {
			for p := file(b, name); b.Loop(); {
				mustPlace(b, p, panel(64, 32))
			}
		})
	}
	for _, rule := range []string{"life", "tlife", "quadlife"} {
		b.Run("largest/"+rule, func(b *testing.B) {
			config := panel(MaxSide, MaxSide).Config
			config.Rule, _ = engine.ParseRule(rule)
			soup, err := engine.New(config)
			if err != nil {
				b.Fatal(err)
			}
			soup.Soup(1, 35)
			b.ReportAllocs()
			for p := (&patterns.Pattern{Cells: soup.Grid(), Rule: config.Rule}); b.Loop(); {
				mustPlace(b, p, panel(64, 32))
			}
		})
	}
}

func TestACostlyRuleIsNotRunAhead(t *testing.T) {
	for rule, seen := range map[string]bool{"bosco": true, "R500,C0,M1,S1..900,B1..900,NC": false} {
		p := file(t, "x = 3, y = 1, rule = "+rule+"\n3o!")
		s, err := newSurvey(t.Context(), p, p.Rule)
		if err != nil || (s.plane.Generation() > 0) != seen {
			t.Errorf("%s was followed for %d generations, %v", rule, s.plane.Generation(), err)
		}
		if b := mustPlace(t, p, panel(2, 2)).Board; b.Population() != 3 {
			t.Errorf("%s: %d cells were placed", rule, b.Population())
		}
	}
}

func TestASurveyCountsWhatAStepCosts(t *testing.T) {
	for _, name := range []string{"34-life", "just-friends", "two-layer", "quadlife"} {
		rule, _ := engine.ParseRule(name)
		soup, _ := engine.New(engine.Config{Width: 256, Height: 256, Rule: rule})
		soup.Soup(1, 30)
		s, err := newSurvey(t.Context(), &patterns.Pattern{Cells: soup.Grid()}, rule)
		if err != nil {
			t.Fatal(err)
		}
		if spent := s.plane.Generation() * soup.StepCost(); spent > surveyWork || spent < surveyWork/8 {
			t.Errorf("%s: %d generations cost at least %d", name, s.plane.Generation(), spent)
		}
	}
}
