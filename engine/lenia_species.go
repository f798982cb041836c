package engine

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"sync"
)

// Bump is a round heap of cells, or with a negative height a hollow. Its place
// and radius are in units of the rule's R, so it suits a creature of any size.
type Bump struct{ X, Y, Radius, Height float64 }

// Egg is a few bumps which, added up, grow into a Lenia creature.
type Egg []Bump

// Lay adds the egg to the cells of a board under Lenia, with its middle at a cell and turned
// clockwise by an angle in radians. It goes round the edges of a board that wraps.
func (e Egg) Lay(b *Board, middle image.Point, angle float64) {
	e.lay(b, middle, angle, b.config.Edges == Wrap)
}

func (e Egg) lay(b *Board, middle image.Point, angle float64, wraps bool) {
	radius, extent := float64(b.reach+1), 0.0
	for _, bump := range e {
		extent = max(extent, math.Abs(bump.X)+math.Abs(bump.Y)+bump.Radius)
	}
	sin, cos := math.Sincos(angle)
	for far, y := int(extent*radius), -int(extent*radius); y <= far; y++ {
		for x := -far; x <= far; x++ {
			u, v := float64(x)/radius, float64(y)/radius
			at := middle.Add(image.Pt(x, y))
			if wraps {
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
	Name     string // "Orbium"
	notation string
	// Mass is the sum of a grown creature's values, divided by the square of R.
	Mass float64
	// Width is the most rows that its solid cells take, whichever way it swims, divided by R.
	Width float64
	Egg   Egg
}

// speciesRules has the rule of each of leniaSpecies, by its name. It panics over a faulty row, which the tests rule out.
var speciesRules = sync.OnceValue(func() map[string]lenia {
	rules := map[string]lenia{}
	for _, s := range leniaSpecies {
		rule, err := usualLenia.with(strings.ToLower(strings.TrimPrefix(s.notation, "lenia/")))
		if err != nil {
			panic("engine: species " + s.Name + ": " + err.Error())
		}
		rules[s.Name] = rule.(lenia)
	}
	return rules
})

func (s Species) rule() lenia { return speciesRules()[s.Name] }

// Rule returns the rule that the species lives under, at the radius for which its egg was found.
func (s Species) Rule() Rule { return s.rule() }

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

// NearestSpecies returns the species whose rule is most like a Lenia rule, at any radius. It is false for another family.
func NearestSpecies(rule Rule) (Species, bool) {
	r, ok := rule.(lenia)
	if !ok {
		return Species{}, false
	}
	distance := func(s Species) millionths {
		own := s.rule()
		dm, ds := own.mean-r.mean, own.width-r.width
		if own.kernel.heights != r.kernel.heights {
			dm = max(dm, -dm) + million
		}
		return max(dm, -dm) + 4*max(ds, -ds)
	}
	return slices.MinFunc(leniaSpecies, func(a, b Species) int { return int(distance(a) - distance(b)) }), true
}

// sowEggs stands in for a soup, which under Lenia dies or becomes a maze. It lays
// eggs of the nearest species, so far apart that they hatch before they meet.
func sowEggs(b *Board, area image.Rectangle, source random, chance uint64) {
	if chance == 0 {
		return
	}
	nearest, _ := NearestSpecies(b.config.Rule)
	room := 4 * (b.reach + 1)
	columns, rows := max(area.Dx()/room, 1), max(area.Dy()/room, 1)
	for i := range columns * rows {
		middle := image.Pt((2*(i%columns)+1)*area.Dx()/(2*columns), (2*(i/columns)+1)*area.Dy()/(2*rows))
		nearest.Egg.lay(b, area.Min.Add(middle), float64(source.below(3600))*math.Pi/1800, false) // a soup is the same whatever the edges
	}
}

// Mass returns the sum of the values of a board whose states are [LevelStates].
func (b *Board) Mass() float64 {
	var sum int64
	for p := range b.statePlanes {
		sum += int64(b.countSet(p, 1)) << p
	}
	return float64(sum) / float64(FullLevel)
}
