package setup

import (
	"image"
	"slices"

	"lifepanel/internal/hardware/panels"
)

// The layout is found by elimination. Each candidate config implies where every
// LED of the chain is. One or two LEDs are lit, the owner says roughly where,
// and the candidates that put them elsewhere are dropped.

// A candidate is a config that may be the right one.
type candidate struct {
	config panels.Config
	size   image.Point
	spots  []spot // where each LED is, by its place in the chain
}

// A spot is an image.Point in a quarter of the memory.
type spot struct{ x, y int16 }

func (c *candidate) at(led int) image.Point {
	return image.Pt(int(c.spots[led].x), int(c.spots[led].y))
}

func (c *candidate) same(other *candidate) bool { return slices.Equal(c.spots, other.spots) }

// newCandidate inverts locate, which gives the place in the chain of each pixel.
func newCandidate(config panels.Config, size image.Point, locate func(x, y int) int) *candidate {
	c := &candidate{config, size, make([]spot, size.X*size.Y)}
	for y := range size.Y {
		for x := range size.X {
			c.spots[locate(x, y)] = spot{int16(x), int16(y)}
		}
	}
	return c
}

// A question is about two LEDs: which way is the blinking one from the steady
// one? If they are the same LED, it is: where on the display is it?
type question struct{ steady, blinking int }

func (q question) single() bool { return q.steady == q.blinking }

// replies is a set of the nine cells of a three by three grid, bit 3*row + column.
type replies uint16

const cells = 9

// Thirds of one axis of the grid.
const (
	first replies = 1 << iota
	middle
	last
)

// replies returns all that a person could fairly answer if the candidate were
// right. Near a boundary either side counts, so nobody has to count LEDs.
func (c *candidate) replies(q question) replies {
	p := c.at(q.blinking)
	columns, rows := zones(p.X, c.size.X), zones(p.Y, c.size.Y)
	if !q.single() {
		d := p.Sub(c.at(q.steady))
		columns, rows = sides(d.X, d.Y), sides(d.Y, d.X)
	}
	return columns * (rows&first | rows&middle<<2 | rows&last<<4)
}

func zones(position, length int) (zones replies) {
	percent := (200*position + 100) / (2 * length)
	if percent < 45 || position == 0 {
		zones |= first
	}
	if percent > 15 && percent < 85 {
		zones |= middle
	}
	if percent > 55 || position == length-1 {
		zones |= last
	}
	return zones
}

// sides takes an offset that is at most half the one across it for level, too.
func sides(offset, across int) (sides replies) {
	if offset < 0 {
		sides |= first
	}
	if 4*offset*offset <= across*across {
		sides |= middle
	}
	if offset > 0 {
		sides |= last
	}
	return sides
}

// nextQuestion returns the question that is expected to leave the fewest
// candidates, or false if they all amount to the same.
func nextQuestion(candidates []*candidate) (question, bool) {
	rival := slices.IndexFunc(candidates, func(c *candidate) bool { return !c.same(candidates[0]) })
	if rival < 0 {
		return question{}, false
	}
	best := tellApart(candidates[0], candidates[rival])
	fewest, _ := remainder(candidates, best)
	leds := landmarks(candidates[0], candidates[rival])
	for i, steady := range leds {
		for _, blinking := range leds[i:] {
			q := question{steady, blinking}
			left, drops := remainder(candidates, q)
			// One LED is easier to place than two.
			if drops && (left < fewest || left == fewest && q.single() && !best.single()) {
				best, fewest = q, left
			}
		}
	}
	return best, true
}

// remainder scores a question, lower being better, and says whether every answer drops a candidate.
func remainder(candidates []*candidate, q question) (score int, drops bool) {
	var counts [cells]int
	for _, c := range candidates {
		fair := c.replies(q)
		for cell := range counts {
			counts[cell] += int(fair >> cell & 1)
		}
	}
	for _, count := range counts {
		score += count * count
	}
	return score, slices.Max(counts[:]) < len(candidates)
}

// landmarks returns LEDs where layouts tend to differ: the ends of runs of
// likely lengths, and the corners of the given candidates.
func landmarks(candidates ...*candidate) []int {
	count := len(candidates[0].spots)
	leds := []int{0, count - 1}
	for run := 4; run < count; run *= 2 {
		leds = append(leds, run-1, run)
	}
	for _, c := range candidates {
		for led := range count {
			if p := c.at(led); (p.X == 0 || p.X == c.size.X-1) && (p.Y == 0 || p.Y == c.size.Y-1) {
				leds = append(leds, led)
			}
		}
	}
	slices.Sort(leds)
	return slices.Compact(leds)
}

// tellApart returns a question that two different candidates have no answer to
// in common, which is what makes the search end. One exists: if every step
// right or down in a went strictly that way in b too, they would be the same.
func tellApart(a, b *candidate) question {
	leds := make(map[image.Point]int, len(a.spots))
	for led := range a.spots {
		leds[a.at(led)] = led
	}
	for led := range a.spots {
		for _, step := range []image.Point{{1, 0}, {0, 1}} {
			next, ok := leds[a.at(led).Add(step)]
			if q := (question{led, next}); ok && a.replies(q)&b.replies(q) == 0 {
				return q
			}
		}
	}
	panic("setup: two layouts differ, yet all neighbours agree")
}

// narrow returns the candidates for which cell is a fair answer.
func narrow(candidates []*candidate, q question, cell int) []*candidate {
	return slices.DeleteFunc(slices.Clone(candidates), func(c *candidate) bool { return c.replies(q)>>cell&1 == 0 })
}
