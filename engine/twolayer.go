package engine

import (
	"errors"
	"fmt"
	"math/bits"
	"strconv"
	"strings"
)

// layerNeighbours is the eight cells beside a cell and the nine in the other layer.
const layerNeighbours = 17

// twoLayer is a rule for two stacked boards.
type twoLayer struct {
	layers [2]counts
	// apart is set if each layer was given sets of its own, even equal ones, so
	// that the rule keeps its dials while it is edited.
	apart bool
}

func parseTwoLayer(text string) (Rule, error) {
	head, tail, _ := strings.Cut(strings.ToLower(text), "/")
	if nameKey(head) != "twolayer" {
		return nil, ErrUnknownRule
	}
	fields := strings.Split(tail, "/")
	usage := errors.New("write it as in two-layer/B5+8/S4-7, with a second B and S if the layers differ")
	if len(fields) != 2 && len(fields) != 4 {
		return nil, usage
	}
	r := twoLayer{apart: len(fields) == 4}
	for layer := range r.layers {
		pair := fields[2*layer%len(fields):]
		birth, survival := pair[0], pair[1]
		if strings.HasPrefix(birth, "s") {
			birth, survival = survival, birth
		}
		if !strings.HasPrefix(birth, "b") || !strings.HasPrefix(survival, "s") {
			return nil, usage
		}
		var err error
		if r.layers[layer].birth, err = parseRanges(birth[1:]); err != nil {
			return nil, err
		}
		if r.layers[layer].survival, err = parseRanges(survival[1:]); err != nil {
			return nil, err
		}
	}
	return r, nil
}

// parseRanges reads a set of counts such as "3+5-7" or "3,5-7".
func parseRanges(text string) (countSet, error) {
	var set countSet
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '+' || r == ',' }) {
		from, to, isRange := strings.Cut(part, "-")
		if !isRange {
			to = from
		}
		low, lowErr := strconv.ParseUint(from, 10, 8)
		high, highErr := strconv.ParseUint(to, 10, 8)
		if lowErr != nil || highErr != nil || low > high || high > layerNeighbours {
			return 0, fmt.Errorf("%q is not a count from 0 to %d or a range of them: join counts as in B5+8/S4-7", part, layerNeighbours)
		}
		set |= 2<<high - 1<<low
	}
	return set, nil
}

// ranges is the reverse of parseRanges. It uses no commas, which separate the
// fields of an RLE header.
func (s countSet) ranges() string {
	var parts []string
	for n := 0; s>>n != 0; n++ {
		if !s.has(n) {
			continue
		}
		part := strconv.Itoa(n)
		if length := bits.TrailingZeros32(^uint32(s >> n)); length > 1 {
			n += length - 1
			part += "-" + strconv.Itoa(n)
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, "+")
}

func (r twoLayer) String() string {
	text := "two-layer"
	for layer, c := range r.layers {
		if layer == 0 || r.apart {
			text += "/B" + c.birth.ranges() + "/S" + c.survival.ranges()
		}
	}
	return text
}

func (twoLayer) Family() Family     { return TwoLayer }
func (twoLayer) States() int        { return 4 }
func (r twoLayer) compile() stepper { return &r }

func (r *twoLayer) step(b *Board) {
	b.joinRows(2)
	for column := range b.columns {
		mask := countPlanes(b, column)
		cells := [2][]word{b.column(b.cells, 0, column)[1:], b.column(b.cells, 1, column)[1:]}
		out := [2][]word{b.output(0, column), b.output(1, column)}
		for y := range b.height {
			around, sixteens := b.tallies[y].plus(b.tallies[b.height+y])
			for layer, c := range r.layers {
				total, carry := around.plus(tally{ones: cells[1-layer][y]})
				out[layer][y] = mask & c.next(cells[layer][y], total, sixteens|carry)
			}
		}
	}
	b.partRows(2)
}

// next applies the rule to a word of cells that have up to 17 neighbours.
func (c counts) next(self word, t tally, sixteens word) word {
	low := [4]word{^(t.ones | t.twos), t.ones &^ t.twos, t.twos &^ t.ones, t.ones & t.twos}
	high := [8]word{^(t.fours | t.eights | sixteens), t.fours &^ t.eights, t.eights &^ t.fours, t.fours & t.eights, sixteens}
	var born, survive word
	for set := uint(c.birth); set != 0; set &= set - 1 {
		n := bits.TrailingZeros(set)
		born |= low[n&3] & high[n>>2&7]
	}
	for set := uint(c.survival); set != 0; set &= set - 1 {
		n := bits.TrailingZeros(set)
		survive |= low[n&3] & high[n>>2&7]
	}
	return born&^self | survive&self
}

func (r twoLayer) controls() []control {
	var all []control
	for _, group := range []string{"S", "B"} {
		if !r.apart {
			all = append(all, r.layers[0].switches(group, "", 0, layerNeighbours, func(c counts) Rule {
				return twoLayer{layers: [2]counts{c, c}}
			})...)
			continue
		}
		first, second := r.layers[0].half(group), r.layers[1].half(group)
		for n := range layerNeighbours + 1 {
			value := int(*first>>n&1 | *second>>n&1<<1)
			text := [...]string{"off", "1st", "2nd", "both"}[value]
			all = append(all, control{Dial{group, strconv.Itoa(n), value, 3, text}, func(value int) Rule {
				*first, *second = first.with(n, value), second.with(n, value>>1)
				return r
			}})
		}
	}
	return all
}
