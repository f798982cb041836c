package aquarium

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"lifepanel/engine"
	"lifepanel/internal/testenv/reference"
)

var square = image.Pt(64, 64)

func open(t *testing.T, c Cast, panel image.Point) (*engine.Board, engine.Species) {
	t.Helper()
	b, _, err := c.Open(t.Context(), panel)
	if err != nil {
		t.Fatalf("%+v on %v: %v", c, panel, err)
	}
	species, _ := engine.SpeciesNamed(c.Species)
	return b, species
}

func TestEverySpeciesHatchesAndFitsThePanel(t *testing.T) {
	for _, panel := range []image.Point{square, {16, 16}, {64, 32}, {24, 24}, {48, 40}, {128, 128}}[:reference.Scale(1, 2, 6)] {
		names := Species(panel)
		if len(names) < 10 {
			t.Errorf("%v can show only %v", panel, names)
		}
		for _, name := range names[:reference.Scale(2, len(names), len(names))] {
			b, species := open(t, Cast{name, 1}, panel)
			b.Advance(100)
			rows := 0
			for y := range b.Height() {
				rows += int(min(slices.Max(b.Marks(y)), 1))
			}
			_, zoom, _ := fit(species, panel)
			if count := creatures(b, species); math.Abs(count-1) > 0.2 || rows > zoom.Window(panel).Y {
				t.Errorf("%s on %v: %.2f creatures in %d rows", name, panel, count, rows)
			}
		}
	}
}

func TestPanelsThatCannotShowItSayWhy(t *testing.T) {
	for _, c := range []struct {
		panel image.Point
		mono  bool
		want  string
	}{{square, true, "colour panel"}, {image.Pt(32, 8), false, "at least 16x16"}, {image.Pt(7, 17), false, "7x17"}} {
		if err := Suits(c.panel, c.mono); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: %v", c, err)
		}
	}
	if err := Suits(image.Pt(16, 16), false); err != nil {
		t.Error(err)
	}
}

func TestSpeciesTakeTurns(t *testing.T) {
	var recent []string
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		name := NextCast(square, recent, random).Species
		if slices.Contains(recent[max(len(recent)-5, 0):], name) {
			t.Fatalf("%s follows %v", name, recent)
		}
		recent = append(recent, name)
	}
	if slices.Sort(recent); len(slices.Compact(recent)) != len(engine.AllSpecies()) {
		t.Error("some species never came")
	}
}

// tend steps a board until its keeper has something to say.
func tend(k *Keeper, b *engine.Board) Event {
	for {
		b.Step()
		if event := k.Tend(b); event != Nothing {
			return event
		}
	}
}

// Where every rehearsal fails, the first creature has the tank to itself.
func TestANewcomerIsNeverSeenToFail(t *testing.T) {
	casts, alone := reference.Scale(1, 2, 20), 0
	for seed := range uint64(casts) {
		cast := Cast{[]string{"Gyrorbium", "Orbium"}[seed%2], seed} // one egg of Gyrorbium in six fails
		b, species := open(t, cast, square)
		want := 2.0
		if tend(NewKeeper(b, square), b) != Arrived {
			want, alone = 1, alone+1
		}
		if b.Advance(proof); math.Abs(creatures(b, species)-want) > 0.3 {
			t.Errorf("%+v has %.2f creatures, want %v", cast, creatures(b, species), want)
		}
	}
	if alone > casts/5 {
		t.Errorf("%d of %d casts had no newcomer", alone, casts)
	}
}

func TestAnEditCallsOffTheNewcomerThatWasRehearsed(t *testing.T) {
	cast := Cast{"Orbium", 1}
	b, _ := open(t, cast, square)
	edited, k := b.Clone(), NewKeeper(b, square)
	tend(NewKeeper(b, square), b)
	for edited.Generation() < b.Generation()-1 {
		edited.Step()
		k.Tend(edited)
	}
	edited.Step()
	edited.Set(0, 0, edited.At(0, 0)+1)
	if event := k.Tend(edited); event != Nothing {
		t.Errorf("the keeper says %v", event)
	}
}

func TestACastEndsWhenItDiesOrFills(t *testing.T) {
	for spelling, latest := range map[string]int64{"lenia/s0.005": 20, "lenia/s0.03": 200} {
		rule, _ := engine.ParseRule(spelling)
		b, _ := engine.New(engine.Config{Width: 64, Height: 64, Rule: rule})
		engine.AllSpecies()[0].Egg.Lay(b, image.Pt(32, 32), 0.4)
		if event := tend(NewKeeper(b, square), b); event != Over || b.Generation() > latest {
			t.Errorf("%s: event %d at generation %d", spelling, event, b.Generation())
		}
	}
}
