package playlist

import (
	"image"
	"math/rand/v2"
	"testing"

	"lifepanel/engine"
	"lifepanel/internal/library"
	"lifepanel/internal/settings"
	"lifepanel/patterns"
)

func TestTablesNameWhatExists(t *testing.T) {
	set := (*settings.File)(nil).Settings()
	for name, taste := range ruleTastes {
		rule, _ := engine.ParseRule(name)
		if preset, _ := engine.PresetOf(rule); preset.Name != name {
			t.Errorf("there is no preset %s", name)
		}
		for _, palette := range taste.palettes {
			if set.PaletteNamed(palette) == nil {
				t.Errorf("%s has the unknown palette %s", name, palette)
			}
		}
	}
	for name := range machines {
		if library.Builtin().Exact(name) == nil {
			t.Errorf("there is no pattern %s", name)
		}
	}
}

// A fleet is sound if, whatever the generation, it has as many cells as its ships would have apart.
func TestShipsOfAFleetNeverMeet(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	board := func(p *patterns.Pattern, size image.Point) *engine.Board {
		b, err := engine.New(engine.Config{Width: size.X, Height: size.Y, Rule: p.Rule})
		if err == nil {
			err = p.Place(b)
		}
		if err != nil {
			t.Fatal(err)
		}
		return b
	}
	for _, ship := range patterns.Library() {
		if ship.Family != patterns.Spaceship {
			continue
		}
		for _, window := range []image.Point{{8, 8}, {32, 8}, {32, 16}, {64, 32}, {64, 64}, {128, 64}} {
			p, err := Fleet(ship, window, random)
			if err != nil {
				t.Fatal(err)
			}
			fleet, alone := board(p, p.Board), board(ship, image.Pt(64, 64))
			ships := fleet.Population() / alone.Population()
			for range 64 {
				fleet.Step()
				if alone.Step(); fleet.Population() != ships*alone.Population() || ships < 2 {
					t.Fatalf("%d of %s on %v meet at generation %d", ships, ship.Name, window, fleet.Generation())
				}
			}
		}
	}
}
