package engine

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
)

// Bump is a round heap of cells, or with a negative height a hollow. Its place
// and radius are in units of the rule's R, so it suits a creature of any size.
type Bump struct{ X, Y, Radius, Height float64 }

// Egg is a few bumps which, added up, grow into a Lenia creature.
type Egg []Bump

// Lay adds the egg to the cells of a board under Lenia, with its middle at a cell and turned
// clockwise by an angle in radians. It goes round the edges of a board that wraps.
func (e Egg) Lay(b *Board, middle image.Point, angle float64) {
	radius, extent := float64(b.reach+1), 0.0
	for _, bump := range e {
		extent = max(extent, math.Abs(bump.X)+math.Abs(bump.Y)+bump.Radius)
	}
	sin, cos := math.Sincos(angle)
	for far, y := int(extent*radius), -int(extent*radius); y <= far; y++ {
		for x := -far; x <= far; x++ {
			u, v := float64(x)/radius, float64(y)/radius
			at := middle.Add(image.Pt(x, y))
			if b.config.Edges == Wrap {
				at = image.Pt(wrapped(at.X, b.width), wrapped(at.Y, b.height))
			}
			if level := e.levelAt(float64(u*cos)+float64(v*sin), float64(v*cos)-float64(u*sin)); level > 0 {
				b.Set(at.X, at.Y, State(min(int(b.At(at.X, at.Y))+level, int(FullLevel))))
			}
		}
	}
}

func (e Egg) levelAt(x, y float64) int {
	var value float64
	for _, bump := range e {
		dx, dy := x-bump.X, y-bump.Y
		value += float64(bump.Height * max(1-(float64(dx*dx)+float64(dy*dy))/(bump.Radius*bump.Radius), 0))
	}
	return int(math.Round(value * float64(FullLevel)))
}

// Species is a built-in Lenia creature.
type Species struct {
	Name string // "Orbium"
	Egg  Egg
	// Mass is the sum of a grown creature's values, divided by the square of R.
	Mass float64
	rule lenia
}

// Rule returns the rule that the species lives under, at the radius for which its egg was found.
func (s Species) Rule() Rule { return s.rule }

// AllSpecies returns the built-in species, with Orbium first. The eggs must not be changed.
func AllSpecies() []Species { return slices.Clone(leniaSpecies) }

// SpeciesNamed returns a built-in species, whatever the letter case and punctuation of its name.
func SpeciesNamed(name string) (Species, error) {
	var names []string
	for _, s := range leniaSpecies {
		if nameKey(s.Name) == nameKey(name) {
			return s, nil
		}
		names = append(names, strings.ToLower(s.Name))
	}
	return Species{}, fmt.Errorf("no species is called %q: use one of %s", name, strings.Join(names, ", "))
}

// sowEggs stands in for a soup, which under Lenia dies or becomes a maze. It lays eggs of the
// species whose m and s are nearest to the rule's, so far apart that they hatch before they meet.
func sowEggs(b *Board, area image.Rectangle, source random, chance uint64) {
	if chance == 0 {
		return
	}
	r := b.config.Rule.(lenia)
	distance := func(s Species) millionths {
		dm, ds := s.rule.mean-r.mean, s.rule.width-r.width
		return max(dm, -dm) + 4*max(ds, -ds)
	}
	nearest := slices.MinFunc(leniaSpecies, func(a, b Species) int { return int(distance(a) - distance(b)) })
	columns, rows := max(area.Dx()/(4*r.kernel.radius), 1), max(area.Dy()/(4*r.kernel.radius), 1)
	for i := range columns * rows {
		middle := image.Pt((2*(i%columns)+1)*area.Dx()/(2*columns), (2*(i/columns)+1)*area.Dy()/(2*rows))
		nearest.Egg.Lay(b, area.Min.Add(middle), float64(source.below(3600))*math.Pi/1800)
	}
}
