package census

import (
	"fmt"
	"image"
	"strings"

	"lifepanel/engine"
)

// kind is what an object is, whatever its phase and orientation. The zero value
// is cells that do not come back on an endless plane.
type kind struct {
	code               string
	period, population int
	moves              bool
}

const (
	// largestSide is far beyond any object that a soup leaves.
	largestSide = 100
	// margin is the room for an object to swell, or to travel for one period.
	margin = 16
)

// classify runs cells alone until they come back.
func classify(cells *engine.Grid) kind {
	if max(cells.Width(), cells.Height()) > largestSide {
		return kind{}
	}
	b, err := engine.New(engine.Config{
		Width: cells.Width() + 2*margin, Height: cells.Height() + 2*margin, Rule: engine.Life(), Edges: engine.Wall,
	})
	if err != nil {
		return kind{}
	}
	b.Load(cells, margin, margin)
	grid, phases := b.Grid(), []*engine.Grid{cells}
	for period := 1; period <= longestPeriod && b.Population() > 0; period++ {
		b.Step()
		b.ReadGrid(grid)
		bounds := grid.LiveBounds()
		if phase := grid.Crop(bounds); !phase.Equal(cells) {
			phases = append(phases, phase)
			continue
		}
		k := kind{period: period, population: cells.Population(), moves: bounds.Min != image.Pt(margin, margin)}
		switch cells := canonical(phases); {
		case k.moves:
			k.code = fmt.Sprintf("xq%d_%s", period, cells)
		case period > 1:
			k.code = fmt.Sprintf("xp%d_%s", period, cells)
		default:
			k.code = fmt.Sprintf("xs%d_%s", k.population, cells)
		}
		return k
	}
	return kind{}
}

// canonical returns the spelling that apgcodes choose among all phases and
// orientations: the shortest, and of those the first in ASCII order.
func canonical(phases []*engine.Grid) (best string) {
	for _, g := range phases {
		for range 4 {
			for _, spelling := range []string{strips(g), strips(g.Mirrored())} {
				if best == "" || len(spelling) < len(best) || len(spelling) == len(best) && spelling < best {
					best = spelling
				}
			}
			g = g.Turned()
		}
	}
	return best
}

// strips spells cells as an apgcode does: a digit for each column of five
// cells, z between strips, and w, x or y for runs of empty columns.
func strips(g *engine.Grid) string {
	const digits, height, longestGap = "0123456789abcdefghijklmnopqrstuvwxyz", 5, 39
	var text strings.Builder
	for top := 0; top < g.Height(); top += height {
		if top > 0 {
			text.WriteByte('z')
		}
		gap := 0
		for x := range g.Width() {
			column := 0
			for row := range height {
				column |= int(g.At(x, top+row)) << row
			}
			if column == 0 {
				gap++
				continue
			}
			for ; gap >= 4; gap -= min(gap, longestGap) {
				text.WriteByte('y')
				text.WriteByte(digits[min(gap, longestGap)-4])
			}
			text.WriteString([...]string{"", "0", "w", "x"}[gap])
			text.WriteByte(digits[column])
			gap = 0
		}
	}
	return text.String()
}

// How rare an object is taken to be that soups left too seldom to count.
const (
	unseenStill  = 500_000
	unseenMoving = 1_000_000
)

// name returns what to call the kind, and of how many objects in ash one is of it.
func (k kind) name() (name string, oneIn int) {
	known := names[k.code]
	name, oneIn = known.name, known.oneIn
	switch {
	case oneIn > 0:
	case k.period == 1:
		oneIn = unseenStill
	default:
		oneIn = unseenMoving
	}
	switch {
	case name != "":
	case k.moves:
		name = fmt.Sprintf("period %d spaceship", k.period)
	case k.period > 1:
		name = fmt.Sprintf("period %d oscillator", k.period)
	default:
		name = fmt.Sprintf("%d-cell still life", k.population)
	}
	return name, oneIn
}
