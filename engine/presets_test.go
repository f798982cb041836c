package engine

import (
	"slices"
	"strings"
	"testing"

	"lifepanel/internal/testenv/reference"
)

func TestPresetsAreFoundByNameTitleAndRule(t *testing.T) {
	var names []string
	for _, p := range Presets() {
		names = append(names, p.Name)
		for _, text := range []string{p.Name, strings.ToUpper(p.Name), p.Title, p.Rule.String()} {
			if got, ok := PresetOf(mustRule(t, text)); !ok || got != p {
				t.Errorf("%q finds %q, want %q", text, got.Name, p.Name)
			}
		}
	}
	if want := []string{"life", "highlife", "seeds", "maze"}; !slices.Equal(names[:4], want) {
		t.Errorf("the presets begin with %v, want %v", names[:4], want)
	}
	for alias, name := range aliases {
		if p, _ := PresetOf(mustRule(t, alias)); p.Name != name {
			t.Errorf("%q finds %q, want %q", alias, p.Name, name)
		}
	}
	if p, ok := PresetOf(mustRule(t, "B8/S8")); ok {
		t.Errorf("B8/S8 finds %q", p.Name)
	}
	if Presets()[0].Name = "changed"; Presets()[0].Name != "life" {
		t.Error("a caller can change the presets")
	}
}

func TestEveryStartGivesSomethingToWatch(t *testing.T) {
	// Most seeds must go this long before showing anything twice.
	for _, size := range []struct {
		width, height int
		generations   int64
	}{{8, 8, 6}, {32, 8, 15}, {64, 64, 64}}[:reference.Scale(2, 3, 3)] {
		for _, p := range Presets() {
			if !p.Fits(size.width, size.height) {
				continue
			}
			c := Config{Width: size.width, Height: size.height, Rule: p.Rule}
			if p.Walls {
				c.Edges = Wall
			}
			b, seeds, good := mustBoard(t, c), reference.Scale(5, 5, 25), 0
			for seed := range uint64(seeds) {
				b.Begin(p.Start, seed, 35)
				if fate, done := NewSeer(b).Look(int(3 * size.generations)); !done || fate.Since+fate.Period >= size.generations {
					good++
				}
			}
			if 2*good < seeds {
				t.Errorf("%s on %dx%d: only %d of %d starts last %d generations", p.Name, c.Width, c.Height, good, seeds, size.generations)
			}
		}
	}
}

// census runs a preset on 64x64 and returns how many cells are in each state.
func census(t *testing.T, name string, seed uint64, generations int64) (cells [4]int) {
	t.Helper()
	p, _ := PresetOf(mustRule(t, name))
	b := mustBoard(t, Config{Width: 64, Height: 64, Rule: p.Rule, Seed: seed})
	b.Begin(p.Start, seed, 35)
	b.Advance(generations)
	for _, s := range b.Grid().cells {
		cells[s]++
	}
	return cells
}

func TestTwoLayersNeitherDieNorFloodNorMerge(t *testing.T) {
	for seed := range uint64(reference.Scale(1, 3, 40)) {
		cells := census(t, "two-layer", seed, 1000)
		if live := 4096 - cells[0]; live < 4096/50 || live > 4096/3 || min(cells[1], cells[2]) < live/6 {
			t.Errorf("seed %d: states after 1000 generations: %v", seed, cells)
		}
	}
}

func TestAllThreeSexesLast(t *testing.T) {
	for seed := range uint64(reference.Scale(1, 3, 40)) {
		if cells := census(t, "genetic", seed, 2000); slices.Min(cells[:]) == 0 {
			t.Errorf("seed %d: states after 2000 generations: %v", seed, cells)
		}
	}
}

func TestEachVirusColonyWinsItsShareOfFights(t *testing.T) {
	b := mustBoard(t, Config{Width: 32, Height: 16, Rule: mustRule(t, "virus")})
	var wins [4]int
	fights := reference.Scale(15, 30, 300)
	for seed := range uint64(fights) {
		b.Soup(seed, 35)
		b.Advance(400)
		leader, _ := b.Leader()
		wins[leader]++
	}
	if slices.Min(wins[1:]) < fights/10 {
		t.Errorf("ties, then wins of each colony: %v", wins)
	}
}
