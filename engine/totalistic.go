package engine

import (
	"math/bits"
	"strconv"
)

// The places around a cell, as bits of a number in the order of Golly's MAP rules.
const (
	southEast = 1 << iota
	south
	southWest
	east
	centre
	west
	northEast
	north
	northWest

	arrangements // the number of ways to fill the nine places
)

// neighbourhood is the set of cells that a rule counts. Its value is its suffix.
type neighbourhood string

const (
	moore      neighbourhood = ""
	orthogonal neighbourhood = "V"
	diagonal   neighbourhood = "X"
	hexagonal  neighbourhood = "H"
)

// members returns the places that belong to the neighbourhood.
func (n neighbourhood) members() int {
	switch n {
	case orthogonal:
		return north | west | east | south
	case diagonal:
		return northWest | northEast | southWest | southEast
	case hexagonal: // sheared as in Golly
		return northWest | north | west | east | south | southEast
	}
	return arrangements - 1 - centre
}

func (n neighbourhood) size() int { return bits.OnesCount(uint(n.members())) }

// countSet is a set of neighbour counts, with bit n for count n.
type countSet uint32

func (s countSet) has(n int) bool { return s>>n&1 != 0 }

// digits spells a set of counts below ten.
func (s countSet) digits() string {
	var text []byte
	for n := range 10 {
		if s.has(n) {
			text = append(text, byte('0'+n))
		}
	}
	return string(text)
}

// counts says with how many neighbours a dead cell is born and a live one survives.
type counts struct{ birth, survival countSet }

func (c counts) String() string { return "B" + c.birth.digits() + "/S" + c.survival.digits() }

// totalistic is a Life-like rule, or with more than two states a Generations rule.
type totalistic struct {
	counts
	hood   neighbourhood
	states int
}

func (r totalistic) String() string {
	return r.counts.String() + statesSuffix("/C", r.states) + string(r.hood)
}

func statesSuffix(mark string, states int) string {
	if states == 2 {
		return ""
	}
	return mark + strconv.Itoa(states)
}

func (r totalistic) Family() Family {
	if r.states > 2 {
		return Generations
	}
	return LifeLike
}

func (r totalistic) States() int { return r.states }

func (r totalistic) compile() stepper {
	if (totalistic{r.counts, r.hood, 2}) == Life() {
		return &planar{conway{}, conway{}}
	}
	k := &counting{*newPolynomial(r.counts), r.hood}
	if r.hood == moore {
		return &planar{k, &k.rule}
	}
	return &planar{kernel: k}
}

// counting is the kernel for any birth and survival rule.
type counting struct {
	rule polynomial
	hood neighbourhood
}

func (k *counting) column(dst []word, s *strip, tallies []tally) {
	if k.hood == moore {
		countAll(tallies, s)
	} else {
		countSome(tallies, s, k.hood)
	}
	k.rule.apply(dst, s.middle[1:], tallies, s.mask())
}

func (r totalistic) controls() []control {
	rebuild := func(c counts) Rule { return totalistic{c, r.hood, r.states} }
	return append(r.switches("S", "", 0, r.hood.size(), rebuild), r.switches("B", "", 0, r.hood.size(), rebuild)...)
}
