package engine

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// linear is a one-dimensional rule. Bit k of its number is the next state of the
// neighbourhood that spells k in binary from left to right.
type linear struct {
	number uint32
	radius int // 1 or 2
}

// parseLinear reads "W30" or "rule30".
func parseLinear(text string) (Rule, error) {
	text = strings.ToLower(text)
	if !numberFollows(text, "w") && !numberFollows(nameKey(text), "rule") {
		return nil, ErrUnknownRule
	}
	numeral, radius, hasRadius := strings.Cut(strings.TrimPrefix(strings.TrimLeft(text, "rule-_"), "w"), "r")
	r := linear{radius: 1}
	switch {
	case !hasRadius || radius == "1":
	case radius == "2":
		r.radius = 2
	default:
		return nil, unsupported("one-dimensional rules of other widths than three cells (W30) and five (W30R2) are not supported")
	}
	n, err := strconv.ParseUint(numeral, 10, r.neighbourhoods())
	if err != nil {
		return nil, errors.New("use W0 to W255 for three cells, or W0R2 to W4294967295R2 for five")
	}
	r.number = uint32(n)
	return r, nil
}

func (r linear) cells() int          { return 2*r.radius + 1 }
func (r linear) neighbourhoods() int { return 1 << r.cells() }

func (r linear) String() string {
	if r.radius == 1 {
		return fmt.Sprintf("W%d", r.number)
	}
	return fmt.Sprintf("W%dR%d", r.number, r.radius)
}

func (linear) Family() Family     { return OneDimensional }
func (linear) States() int        { return 2 }
func (r linear) reach() int       { return r.radius }
func (r linear) compile() stepper { return r }

func (r linear) step(b *Board) {
	scroll(b)
	var window uint
	for x := -r.radius; x < r.radius; x++ {
		window = window<<1 | newest(b, x)
	}
	keep := uint(r.neighbourhoods() - 1)
	for x := range b.width {
		window = (window<<1 | newest(b, x+r.radius)) & keep
		i, bit := b.locate(x, b.height-1)
		b.next[i] |= word(r.number>>window&1) << bit
	}
}

// scroll starts the next generation as this one moved up, over an empty bottom
// row. Only that row has ages.
func scroll(b *Board) {
	clear(b.next[b.statePlanes*b.size:])
	for p := range b.statePlanes {
		for column := range b.columns {
			copy(b.output(p, column), b.column(b.cells, p, column)[2:])
		}
	}
}

// newest returns the state planes of a cell in the bottom row. It may lie beyond the sides.
func newest(b *Board, x int) uint {
	if uint(x) >= uint(b.width) {
		if e := b.config.Edges; e == Wall || e == Open || e == Sphere || e == Tube {
			return 0
		}
		x = (x%b.width + b.width) % b.width
	}
	return b.number(b.cells, 0, b.statePlanes, x, b.height-1)
}

func (r linear) controls() []control {
	var all []control
	for k := r.neighbourhoods() - 1; k >= 0; k-- { // in the order of the number's digits
		bits := countSet(r.number)
		all = append(all, newSwitch("bits", fmt.Sprintf("%0*b", r.cells(), k), bits.has(k), func(value int) Rule {
			return linear{uint32(bits.with(k, value)), r.radius}
		}))
	}
	return all
}
