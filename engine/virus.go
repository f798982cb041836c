package engine

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
)

const (
	minColonies = 2
	maxColonies = 4
)

// virus is a contest of colonies, each with its own birth and survival counts.
//
// Every live neighbour counts, of whatever colony. A live cell survives by its
// colony's rule. An empty cell is claimed by the colony that has most of its
// neighbours, and is born if that colony's rule says so. If there are three or
// four colonies and all but one tie for most, the claim goes to the odd one out,
// as in QuadLife. After any other tie the cell stays empty. Nothing here looks
// at a colony's number or at a direction, so no colony can gain by them.
type virus struct {
	colonies [maxColonies]counts
	count    int
}

func parseVirus(text string) (Rule, error) {
	head, tail, _ := strings.Cut(strings.ToLower(text), "/")
	if head != "virus" {
		return nil, ErrUnknownRule
	}
	fields := splitAtLabels(strings.Split(tail, "/"))
	r := virus{count: len(fields) / 2}
	if len(fields)%2 != 0 || r.count < minColonies || r.count > maxColonies {
		return nil, errors.New("give two to four colonies a B and an S each, as in virus/B3/S23/B36/S23")
	}
	for i := range r.count {
		rule, err := parseCounts(fields[2*i] + "/" + fields[2*i+1])
		if err != nil {
			return nil, fmt.Errorf("colony %d: %w", i+1, err)
		}
		colony, ok := rule.(totalistic)
		switch {
		case !ok || colony.hood != moore:
			return nil, unsupported(fmt.Sprintf("colony %d: only rules that count all eight neighbours, such as B3/S23, are supported", i+1))
		case colony.birth.has(0):
			return nil, fmt.Errorf("colony %d: a cell with no neighbours belongs to no colony, so leave out B0", i+1)
		}
		r.colonies[i] = colony.counts
	}
	return r, nil
}

func (r virus) String() string {
	text := "virus"
	for _, c := range r.colonies[:r.count] {
		text += "/" + c.String()
	}
	return text
}

func (virus) Family() Family { return Virus }
func (r virus) States() int  { return 1 + r.count }

func (r virus) compile() stepper {
	rules := make(contest, r.count)
	for i := range rules {
		rules[i] = *newPolynomial(r.colonies[i])
	}
	return rules
}

// contest steps a Virus board. It holds the rule of each colony.
type contest []polynomial

func (c contest) step(b *Board) {
	colonies := len(c)
	b.joinRows(colonies)
	for column := range b.columns {
		mask := countPlanes(b, column)
		all := b.tallyColumn(colonies)
		copy(all, b.tallyColumn(0))
		for i := 1; i < colonies; i++ {
			for y, own := range b.tallyColumn(i)[:len(all)] {
				all[y], _ = all[y].plus(own)
			}
		}
		// Each colony first spreads as if every neighbour and every cell were its own.
		for i := range c {
			c[i].apply(b.output(i, column), b.column(b.cells, i, column)[1:], all, mask)
		}
		for y := range all {
			c.settleClaims(b, column*b.stride+y+1, y)
		}
	}
	b.partRows(colonies)
}

// settleClaims takes back, in one word of row y, every birth on a cell that is
// taken or that the colony has no claim to.
func (c contest) settleClaims(b *Board, at, y int) {
	var behind [maxColonies]word // where another colony has more neighbours
	var taken word
	for i := range c {
		own := b.tallies[i*b.height+y]
		for j := range i {
			more, fewer := own.compare(b.tallies[j*b.height+y])
			behind[j] |= more
			behind[i] |= fewer
		}
		taken |= b.cells[i*b.size+at]
	}
	var leads, sharedLead, trails, sharedTrail word
	for _, places := range behind[:len(c)] {
		leads, sharedLead = leads|^places, sharedLead|leads&^places
		trails, sharedTrail = trails|places, sharedTrail|trails&places
	}
	for i, places := range behind[:len(c)] {
		leadsAlone, oddOneOut := ^places&^sharedLead, places&^sharedTrail&sharedLead
		b.next[i*b.size+at] &= b.cells[i*b.size+at] | (leadsAlone|oddOneOut)&^taken
	}
}

// Shares returns the number of cells of each colony of a Virus board, starting
// with the colony whose state is 1. For other families it returns nil.
func (b *Board) Shares() []int { return b.AppendShares(nil) }

// AppendShares appends what [Board.Shares] returns to dst, for callers that must not allocate.
func (b *Board) AppendShares(dst []int) []int {
	if b.kind == ColonyStates {
		for p := range b.statePlanes {
			dst = append(dst, b.countSet(p, 1))
		}
	}
	return dst
}

// Leader returns the colony of a Virus board that has most cells, and whether it
// is the only one left. The leader has won once it is alone or the board has
// settled. After a tie, and for other families, the colony is 0.
func (b *Board) Leader() (colony State, alone bool) {
	shares := b.AppendShares(make([]int, 0, maxColonies))
	if len(shares) == 0 {
		return 0, false
	}
	most := slices.Max(shares)
	first := slices.Index(shares, most)
	if slices.Contains(shares[first+1:], most) {
		return 0, false
	}
	return State(first + 1), most == b.Population()
}

// territory returns part i of count equal parts of an area: quarters where four
// fit better so, and otherwise bands across its longer side. What is left over
// belongs to no part.
func territory(area image.Rectangle, i, count int) image.Rectangle {
	across, down := count, 1
	switch width, height := area.Dx(), area.Dy(); {
	case count == 4 && width <= 2*height && height <= 2*width:
		across, down = 2, 2
	case height > width:
		across, down = 1, count
	}
	size := image.Pt(max(area.Dx()/across, 1), max(area.Dy()/down, 1))
	corner := area.Min.Add(image.Pt(i%across*size.X, i/across*size.Y))
	return image.Rectangle{Min: corner, Max: corner.Add(size)}.Intersect(area)
}

// sowColonies deals the territories out, so that none belongs to one colony's number.
func sowColonies(b *Board, area image.Rectangle, source random, chance uint64) {
	var owners [maxColonies]int
	for i := range b.statePlanes {
		j := source.below(i + 1)
		owners[i], owners[j] = owners[j], i
	}
	for i, owner := range owners[:b.statePlanes] {
		scatter(b, owner, territory(area, i, b.statePlanes), &source, chance)
	}
}

// colonyAt returns the colony whose territory holds a cell, or the nearest to it.
func colonyAt(b *Board, x, y int) State {
	area := image.Rect(0, 0, b.config.Width, b.config.Height)
	colony := State(1)
	for i := range b.statePlanes {
		if part := territory(area, i, b.statePlanes); !part.Empty() && max(x, 0) >= part.Min.X && max(y, 0) >= part.Min.Y {
			colony = State(i + 1)
		}
	}
	return colony
}

func (r virus) controls() []control {
	var all []control
	for first, group := range []string{"S", "B"} { // colonies have no B0
		last := min(moore.size(), first+maxGroup/r.count-1) // four colonies leave no room for S8
		for i, colony := range r.colonies[:r.count] {
			all = append(all, colony.switches(group, string(rune('A'+i)), first, last, func(c counts) Rule {
				r.colonies[i] = c
				return r
			})...)
		}
	}
	return all
}
