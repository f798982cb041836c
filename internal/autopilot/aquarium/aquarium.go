// Package aquarium keeps Lenia's creatures on show untended. A [Cast] opens with one
// egg. A [Keeper] brings newcomers of the same species, and says when the cast is
// over. Every hatching is rehearsed first on a copy of the board, so none is seen to fail.
//
// Nothing here reads a clock: all that happens follows from a species, a seed and the panel's size.
package aquarium

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"lifepanel/engine"
	"lifepanel/internal/render/viewport"
)

const (
	// Speed is the generations a second at which creatures look their best.
	Speed = 20
	// A panel's shorter side needs portraitSide LEDs to show one creature, and swimmingSide to give it room to swim.
	portraitSide, swimmingSide = 16, 32
	// A world is at least leastWorld cells a side, or creatures would feel themselves round the torus.
	leastWorld, largestWorld = 64, 256
	// leastScale is as small as a creature is made to fit a panel. Smaller ones seldom hatch.
	leastScale = 0.75
)

// Suits returns nil if a panel can show the aquarium, and otherwise the reason.
func Suits(panel image.Point, mono bool) error {
	switch {
	case mono:
		return errors.New("the aquarium needs a colour panel to show its shades")
	case min(panel.X, panel.Y) < portraitSide:
		return fmt.Errorf("the aquarium needs a panel of at least %dx%[1]d to show a creature, and this one is %dx%d", portraitSide, panel.X, panel.Y)
	}
	return nil
}

// Roomy reports whether creatures have room to swim on a panel. A smaller one shows portraits.
func Roomy(panel image.Point) bool { return min(panel.X, panel.Y) >= swimmingSide }

// World returns the size of the torus for a panel. Sides that are powers of two are the fastest to step.
func World(panel image.Point) image.Point {
	side := func(leds int) int { return min(max(1<<bits.Len(uint(leds-1)), leastWorld), largestWorld) }
	return image.Pt(side(panel.X), side(panel.Y))
}

// fit returns the radius and the zoom at which a species is shown whole on a panel, if there are any.
func fit(s engine.Species, panel image.Point) (radius int, zoom viewport.Zoom, ok bool) {
	side, own := min(panel.X, panel.Y), engine.Reach(s.Rule())+1
	zooms := []viewport.Zoom{viewport.One, viewport.Half}
	if Roomy(panel) { // where merged cells would leave part of the panel dark
		zooms = zooms[:1]
	}
	for _, zoom := range zooms {
		const margin = 1 // LED
		radius := min(int(float64((side-margin)*zoom.Cells())/s.Width), own*min(max(side/leastWorld, 1), 2))
		if float64(radius) >= leastScale*float64(own) {
			return radius, zoom, true
		}
	}
	return 0, 0, false
}

// Species returns the names of the species that a panel can show.
func Species(panel image.Point) (names []string) {
	for _, s := range engine.AllSpecies() {
		if _, _, ok := fit(s, panel); ok {
			names = append(names, s.Name)
		}
	}
	return names
}

// Cast is one turn of the aquarium, as a plain value.
type Cast struct {
	Species string
	Seed    uint64
}

// NextCast returns a cast for a panel that [Suits]. Recent lists the species
// of the casts before it, ending with the last; it repeats none of the latest few.
func NextCast(panel image.Point, recent []string, random *rand.Rand) Cast {
	names := Species(panel)
	recent = recent[max(len(recent)-len(names)/2, 0):]
	names = slices.DeleteFunc(names, func(name string) bool { return slices.Contains(recent, name) })
	return Cast{names[random.IntN(len(names))], random.Uint64()}
}

// Open returns the cast's board at generation 0, with an egg in its middle, and the zoom
// to show it at. It rehearses some hundreds of generations, which is too long for a loop that must not wait.
func (c Cast) Open(ctx context.Context, panel image.Point) (*engine.Board, viewport.Zoom, error) {
	const tries, proof = 40, 200 // generations
	species, err := engine.SpeciesNamed(c.Species)
	if err != nil {
		return nil, 0, err
	}
	radius, zoom, ok := fit(species, panel)
	if !ok {
		return nil, 0, fmt.Errorf("%s is too large for a panel of %dx%d", species.Name, panel.X, panel.Y)
	}
	rule, err := engine.ParseRule(fmt.Sprintf("lenia/%s,R%d", species.Name, radius))
	if err != nil {
		return nil, 0, err
	}
	world := World(panel)
	board, err := engine.New(engine.Config{Width: world.X, Height: world.Y, Rule: rule, Seed: c.Seed})
	if err != nil {
		return nil, 0, err
	}
	random := rand.New(rand.NewPCG(c.Seed, 0))
	var r rehearsal
	for range tries {
		r.begin(board, species, arrival{place: world.Div(2), angle: heading(random)}, proof)
		for !r.over() && ctx.Err() == nil {
			r.step()
		}
		if ctx.Err() != nil {
			return nil, 0, ctx.Err()
		}
		if r.passed {
			species.Egg.Lay(board, r.place, r.angle)
			return board, zoom, nil
		}
	}
	return nil, 0, fmt.Errorf("no egg of %s would hatch at R%d", species.Name, radius)
}

// heading returns a random angle in radians.
func heading(random *rand.Rand) float64 { return float64(random.IntN(3600)) * math.Pi / 1800 }

// creatures returns a board's mass as a number of grown creatures.
func creatures(b *engine.Board, s engine.Species) float64 {
	radius := float64(engine.Reach(b.Rule()) + 1)
	return b.Mass() / (s.Mass * radius * radius)
}
