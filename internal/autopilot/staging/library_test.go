package staging

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"lifepanel/engine"
	"lifepanel/internal/testenv/reference"
	"lifepanel/patterns"
)

// books gives the generation at which each methuselah settles on an endless plane, and the cells that it leaves beside its gliders.
var books = map[string]struct{ since, ash int }{
	"r-pentomino": {1103, 116 - 6*5}, "acorn": {5206, 633 - 13*5}, "die-hard": {130, 0}, "b-heptomino": {148, 28 - 2*5},
	"pi-heptomino": {173, 55}, "thunderbird": {243, 46}, "century": {103, 15}, "herschel": {128, 24 - 2*5},
}

func endsByTheBook(name string, b *engine.Board) bool {
	book := books[name]
	fate, _ := engine.NewSeer(b).Look(book.since + 100)
	if fate.Since != int64(book.since) {
		return false
	}
	b = b.Clone()
	b.Advance(fate.Since)
	return b.Population() == book.ash
}

// deriveWorld starts from the bounds of the ash, and moves each side out for as long as the run ends by the book.
func deriveWorld(t *testing.T, p *patterns.Pattern) image.Rectangle {
	t.Helper()
	const mostMargin = 24
	on := func(box image.Rectangle) *engine.Board {
		b, err := world{box.Size(), engine.Open, box}.place(p, panel(1, 1).Config)
		if err != nil {
			t.Fatal(err)
		}
		return b
	}
	wide := p.Cells.LiveBounds().Inset(-200)
	b := on(wide)
	b.Advance(int64(books[p.Name].since) + 1000)
	box := b.Grid().LiveBounds().Add(wide.Min).Union(p.Cells.LiveBounds())
	for range mostMargin {
		if endsByTheBook(p.Name, on(box)) {
			break
		}
		box = box.Inset(-1)
	}
	for range mostMargin {
		for side, step := range []int{-1, -1, 1, 1} {
			larger := box
			*[]*int{&larger.Min.X, &larger.Min.Y, &larger.Max.X, &larger.Max.Y}[side] += step
			if endsByTheBook(p.Name, on(larger)) {
				box = larger
			}
		}
	}
	return box
}

func TestMethuselahWorlds(t *testing.T) {
	for _, p := range patterns.Library() {
		if p.Family != patterns.Methuselah || testing.Short() && books[p.Name].since > 200 {
			continue
		}
		if !strings.Contains(p.Description, fmt.Sprint(books[p.Name].since)) {
			t.Fatalf("%s is not in books as its description has it", p.Name)
		}
		for _, o := range []Options{auto(8, 8), auto(64, 64), panel(4, 4)} {
			if !endsByTheBook(p.Name, mustPlace(t, p, o).Board) {
				box := deriveWorld(t, p)
				t.Errorf("%s does not end by the book. Its row should be\n%[1]q: image.Rect(%d, %d, %d, %d),", p.Name, box.Min.X, box.Min.Y, box.Max.X, box.Max.Y)
				break
			}
		}
	}
}

func TestLibraryKeepsItsFateOnAnyPanel(t *testing.T) {
	for _, p := range patterns.Library() {
		home := mustPlace(t, p, panel(p.Needs().X, p.Needs().Y)).Board
		want := engine.Foresee(home, 2000)
		for _, o := range []Options{panel(8, 8), auto(32, 8), panel(32, 8), panel(64, 32), auto(64, 64)}[:reference.Scale(1, 5, 5)] {
			b := mustPlace(t, p, o).Board
			if p.Fits(o.Config.Width, o.Config.Height) == nil && !o.Auto && sizeOf(b.Config()) != sizeOf(o.Config) {
				t.Errorf("%s fits %v, and got %v", p.Name, sizeOf(o.Config), sizeOf(b.Config()))
			}
			if p.Family == patterns.Methuselah || p.Family == patterns.Replicator || strings.HasSuffix(p.Name, "field") {
				continue // their ends depend on the board
			}
			got := engine.Foresee(b, 2000)
			switch {
			case p.Family == patterns.Spaceship: // the period is that of a lap
				got.Period = want.Period
			case b.Config().Edges == engine.Open: // the cycle begins when the first glider leaves
				got.Since = want.Since
			}
			if got != want || got.Kind == engine.Running {
				t.Errorf("%s on %v: fate %+v, want %+v", p.Name, sizeOf(o.Config), got, want)
			}
		}
	}
}

func TestScripts(t *testing.T) {
	for _, c := range []struct {
		name         string
		o            Options
		slow, pause  int64
		cellsAtPause int
	}{
		{"fredkin-glider", panel(8, 8), 8, 8, 8 * 5},
		{"fredkin-cross", auto(32, 8), 4, 4, 4 * 5},
		{"one-cell-replicator", panel(8, 8), 2, 2, 4},
		{"highlife-replicator", panel(64, 32), 15, 15, 2 * 12},
		{"gliders-make-a-block", panel(64, 32), 13, 13, 4},
		{"gliders-make-a-pond", panel(8, 8), 21, 21, 8},
		{"glider-annihilation", panel(32, 8), 19, 19, 0},
		{"eater-eats-glider", panel(8, 8), 7, 7, 7},
		{"gun-from-gliders", panel(64, 32), 30, 30, 43},
		{"die-hard", panel(64, 64), 10, 130, 0},
		{"acorn", auto(32, 8), 10, 0, 7},
		{"small-block-field", panel(32, 32), 10, 0, 401},
		{"gun-and-eater", panel(8, 8), 0, 0, 43},
		{"not-gate-1", panel(64, 64), 0, 0, 72},
		{"glider", panel(8, 8), 0, 0, 5},
	} {
		p, _ := patterns.Lookup(c.name)
		stage := mustPlace(t, p, c.o)
		want, b := Script{SlowUntil: c.slow, PauseAt: c.pause}, stage.Board.Clone()
		for ; c.slow > 0 && b.Generation() <= c.slow; b.Step() {
			want.Bounds = want.Bounds.Union(b.Grid().LiveBounds())
		}
		if stage.Board.Advance(c.pause); (Script{SlowUntil: stage.Script.SlowUntil, PauseAt: stage.Script.PauseAt, Bounds: stage.Script.Bounds}) != want || stage.Board.Population() != c.cellsAtPause {
			t.Errorf("%s: %+v with %d cells at the pause, want %+v with %d", c.name, stage.Script, stage.Board.Population(), want, c.cellsAtPause)
		}
	}
	for name, generation := range moments {
		if p, ok := patterns.Lookup(name); !ok || !strings.Contains(p.Description, fmt.Sprint(generation)) {
			t.Errorf("no description of %s speaks of generation %d", name, generation)
		}
	}
}

func BenchmarkPlaceLibrary(b *testing.B) {
	library := patterns.Library()
	for i := 0; b.Loop(); i++ {
		mustPlace(b, library[i%len(library)], auto(64, 64))
	}
}

func TestGlidersPassAGatesOutputOnlyIfItsAnswerIsOne(t *testing.T) {
	for name, want := range map[string]bool{
		"not-gate-0": true, "not-gate-1": false, "and-gate-00": false, "and-gate-01": false, "and-gate-10": false, "and-gate-11": true,
	} {
		p, _ := patterns.Lookup(name)
		stage, err := Place(t.Context(), p, Options{Config: engine.Config{Width: 64, Height: 64, Rule: engine.Life()}, Auto: true})
		if err != nil {
			t.Fatal(err)
		}
		m, passed := stage.Script.Machine, false
		for range 300 {
			stage.Board.Step()
			passed = passed || stage.Board.Grid().Crop(m.Output).Population() > 0
		}
		if passed != want || m.Output.Empty() || !m.Output.In(m.Focus) || !m.Focus.In(m.Whole) {
			t.Errorf("%s: passed is %v at %+v", name, passed, m)
		}
	}
}
