package engine

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// A shape is a neighbourhood of Larger than Life, as Golly spells it after the N.
type shape string

// outlines says which places belong to each shape that counts all its cells alike.
// Places count from the middle, with y downwards, and are within the range r.
var outlines = map[shape]func(x, y, r int) bool{
	"M": func(_, _, _ int) bool { return true },
	"N": func(x, y, r int) bool { return max(x, -x)+max(y, -y) <= r },
	"C": func(x, y, r int) bool { return x*x+y*y <= r*(r+1) }, // within the range and a half
	"2": func(x, y, r int) bool { return x*x+y*y <= r*r },
	"B": func(x, y, _ int) bool { return (x+y)&1 == 1 },
	"D": func(x, y, _ int) bool { return (x+y)&1 == 0 },
	"+": func(x, y, _ int) bool { return x*y == 0 },
	"X": func(x, y, _ int) bool { return x*x == y*y },
	"*": func(x, y, _ int) bool { return x*y == 0 || x*x == y*y },
	"#": func(x, y, _ int) bool { return x*x == 1 || y*y == 1 },
	// A hexagonal grid is sheared, so that north-east and south-west are not neighbours.
	"H": func(x, y, r int) bool { return max(x-y, y-x) <= r },
	"A": func(x, y, _ int) bool { return x*y == 0 || x == y },
	"3": func(x, y, _ int) bool { return x == 0 && y < 0 || y == 0 && x < 0 || x == y && x > 0 },
}

// drawnShape matches a custom or a weighted shape. The H asks a viewer to draw hexagons, and changes no count.
var drawnShape = regexp.MustCompile(`^([@W])([0-9A-F]*)(,[0-9A-F]+)?H?$`)

// ownMiddle reports whether the shape gives the middle its own weight, so that a rule's M has no effect.
func (s shape) ownMiddle() bool { return s[0] == 'W' }

// weights returns how much a live cell counts at each place. Unless the shape has
// its own middle, the cell itself counts one more than it does under M0.
func (s shape) weights(r int) (func(x, y int) int, error) {
	if has, ok := outlines[s]; ok {
		return withMiddle(func(x, y int) bool { return has(x, y, r) }), nil
	}
	switch m := drawnShape.FindStringSubmatch(string(s)); {
	case s == "G": // As in Golly, the middle keeps its weight under M0.
		middle := withMiddle(func(_, _ int) bool { return false })
		return func(x, y int) int { return (r+1-max(x, -x))*(r+1-max(y, -y)) + middle(x, y) }, nil
	case strings.HasSuffix(string(s), "L"):
		return nil, unsupported("triangular neighbourhoods are not supported: use one on a square or hexagonal grid")
	case m == nil:
		return nil, unsupported(fmt.Sprintf("the neighbourhood %.20q is not supported: after N, use one of M N C 2 B D + X * # H A 3 G, or @ or W with hexadecimal digits", "N"+s))
	case m[3] != "":
		return nil, unsupported("weights for states are not supported: leave out the comma and the digits after it")
	case m[1] == "@":
		return customWeights(m[2], r)
	default:
		return givenWeights(m[2], r)
	}
}

func withMiddle(has func(x, y int) bool) func(x, y int) int {
	return func(x, y int) int {
		if x == 0 && y == 0 || has(x, y) {
			return 1
		}
		return 0
	}
}

// customWeights reads a bit for each place but the middle, row by row.
func customWeights(hex string, r int) (func(x, y int) int, error) {
	if want := r * (r + 1); len(hex) != want {
		return nil, fmt.Errorf("its N@ has %d hexadecimal digits, and range %d needs %d", len(hex), r, want)
	}
	return withMiddle(func(x, y int) bool {
		place := (y+r)*(2*r+1) + x + r
		if place > 2*len(hex) {
			place--
		}
		return hexNumber(hex[place/4:][:1])>>(3-place%4)&1 == 1
	}), nil
}

// givenWeights reads one or two digits for each place, row by row. The top bit of each is a minus sign.
func givenWeights(hex string, r int) (func(x, y int) int, error) {
	places := (2*r + 1) * (2*r + 1)
	if len(hex) != places && len(hex) != 2*places {
		return nil, fmt.Errorf("its NW has %d hexadecimal digits, and range %d needs %d or %d", len(hex), r, places, 2*places)
	}
	each := len(hex) / places
	minus := 1 << (4*each - 1)
	return func(x, y int) int {
		n := hexNumber(hex[((y+r)*(2*r+1)+x+r)*each:][:each])
		if n >= minus {
			return minus - n
		}
		return n
	}, nil
}

func hexNumber(digits string) int {
	n, _ := strconv.ParseUint(digits, 16, 8) // drawnShape has checked them
	return int(n)
}

// A rectangle is a part of a neighbourhood whose cells have one weight. Its sides count from the middle, and are included.
type rectangle struct{ top, bottom, left, right, weight int }

// maxRectangles bounds the work for a cell. A star of the largest range has half as many.
const maxRectangles = 4096

// rectangles cuts a neighbourhood into runs, and joins each to an equal one above it.
func (s shape) rectangles(r int) ([]rectangle, error) {
	if s == "M" { // The commonest shape need not be looked at place by place.
		return []rectangle{{-r, r, -r, r, 1}}, nil
	}
	weightAt, err := s.weights(r)
	if err != nil {
		return nil, err
	}
	var all []rectangle
	lastFrom := make([]int, 2*r+1) // for each column, how many there were after the last that starts in it
	for y := -r; y <= r; y++ {
		for x := -r; x <= r; x++ {
			run := rectangle{y, y, x, x, weightAt(x, y)}
			for ; x < r && weightAt(x+1, y) == run.weight; x++ {
				run.right++
			}
			switch last := lastFrom[run.left+r] - 1; {
			case run.weight == 0:
			case last >= 0 && all[last] == rectangle{all[last].top, y - 1, run.left, run.right, run.weight}:
				all[last].bottom = y
			case len(all) == maxRectangles:
				return nil, unsupported(fmt.Sprintf("the neighbourhood N%.1s is not supported at range %d, as it has over %d separate parts: use a smaller range", s, r, maxRectangles))
			default:
				all = append(all, run)
				lastFrom[run.left+r] = len(all)
			}
		}
	}
	return all, nil
}
