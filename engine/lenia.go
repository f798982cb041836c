package engine

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
)

const (
	maxLeniaRadius = 64
	maxRings       = 8
	// maxSlowness is the largest T. Beyond it a step is less than one state, and soon rounds to nothing.
	maxSlowness = int(FullLevel)
	million     = 1_000_000
)

// lenia is a rule of Bert Chan's Lenia. Each cell has a value from 0 to 1. A step takes
// a weighted mean around it, and the cell grows if that is near m and otherwise shrinks.
type lenia struct {
	kernel   leniaKernel
	slowness int // T: the steps that a cell needs to go from 0 to 1
	mean     millionths
	width    millionths
	growth   leniaCurve
}

// leniaKernel gives the weights of the mean: rings of equal width around the cell.
type leniaKernel struct {
	radius  int
	core    leniaCurve // the cross-section of a ring
	rings   int
	heights [maxRings]fraction // from the inside
}

// leniaCurve numbers the shapes of rings and of growth as Lenia's files do.
type leniaCurve int

const (
	polynomialCurve leniaCurve = 1 + iota
	exponentialCurve
	stepCurve
	staircaseCurve // for rings only
)

type millionths int

func (n millionths) float() float64 { return float64(n) / million }
func (n millionths) String() string { return strconv.FormatFloat(n.float(), 'f', -1, 64) }

// fraction is in its lowest terms, so that equal rules are equal values.
type fraction struct{ top, bottom int64 }

func (f fraction) String() string { return big.NewRat(f.top, f.bottom).RatString() }

const leniaExample = "lenia/R13,T10,m0.15,s0.015"

var (
	leniaPart  = regexp.MustCompile(`^(r|t|m|s|b|kn|gn)([^a-z].*)$`)
	ringHeight = regexp.MustCompile(`^(\d{1,6}(/\d{1,7})?|\d?\.\d{1,6})$`)
)

// parseLenia reads "lenia/R18,T10,m0.24,s0.029,kn1,gn1,b1,1/3". The parts come in any order,
// and may follow the name of a [Species]. What is left out is as for that species, or Orbium.
func parseLenia(text string) (Rule, error) {
	text, ok := strings.CutPrefix(strings.ToLower(text)+",", "lenia")
	if !ok || text != "," && text[0] != '/' {
		return nil, ErrUnknownRule
	}
	// Lenia's own program prints its parameters with these marks.
	text = strings.NewReplacer("=", "", "[", "", "]", "").Replace(text[1:])
	if name, rest, _ := strings.Cut(text, ","); name != "" && !strings.ContainsAny(name, digits) {
		s, err := SpeciesNamed(name)
		if err != nil {
			return nil, err
		}
		return s.rule().with(rest)
	}
	return usualLenia.with(text)
}

// usualLenia is Orbium's rule, whose radius, pace and curves most creatures share.
var usualLenia = lenia{leniaKernel{13, polynomialCurve, 1, [maxRings]fraction{{1, 1}}}, 10, 150_000, 15_000, polynomialCurve}

// with returns r with the parts that a text in lower case gives.
func (r lenia) with(text string) (Rule, error) {
	given, last := map[string]bool{}, ""
	for part := range strings.FieldsFuncSeq(text, func(c rune) bool { return c == ',' }) {
		name, value := "b", part
		if found := leniaPart.FindStringSubmatch(part); found != nil {
			if name, value = found[1], found[2]; given[name] {
				return nil, fmt.Errorf("%s is given twice: write it as in %s", name, leniaExample)
			}
			if name == "b" {
				r.kernel.rings, r.kernel.heights = 0, [maxRings]fraction{}
			}
		} else if last != "b" {
			return nil, fmt.Errorf("%q is not a part of a Lenia rule: use R, T, m, s, kn, gn and b, as in %s", part, leniaExample)
		}
		if err := r.set(name, value); err != nil {
			return nil, err
		}
		given[name], last = true, name
	}
	if _, total := r.kernel.weights(); total == 0 {
		return nil, errors.New("no cell lies on its rings: use a larger R, or a b above 0")
	}
	return r, nil
}

func (r *lenia) set(name, value string) (err error) {
	var curve int
	switch name {
	case "r":
		r.kernel.radius, err = parseWithin(value, "a radius R", 2, maxLeniaRadius)
	case "t":
		r.slowness, err = parseWithin(value, "a number of steps T that cells of 256 states can follow", 1, maxSlowness)
	case "m":
		r.mean, err = parseMillionths(value, "m", 0)
	case "s":
		r.width, err = parseMillionths(value, "s", 100)
	case "kn":
		curve, err = parseWithin(value, "a known kind of kernel, kn", 1, int(staircaseCurve))
		r.kernel.core = leniaCurve(curve)
	case "gn":
		curve, err = parseWithin(value, "a known kind of growth, gn", 1, int(stepCurve))
		r.growth = leniaCurve(curve)
	default:
		err = r.kernel.addRing(value)
	}
	return err
}

func parseMillionths(text, name string, least millionths) (millionths, error) {
	value, err := strconv.ParseFloat(text, 64)
	if within := value >= least.float() && value <= 1; err != nil || !within {
		return 0, fmt.Errorf("%q is not a value for %s: use %v to 1", text, name, least)
	}
	return millionths(math.Round(value * million)), nil
}

func (k *leniaKernel) addRing(text string) error {
	var height *big.Rat
	if ringHeight.MatchString(text) {
		height, _ = new(big.Rat).SetString(text)
	}
	switch {
	case height == nil || height.Cmp(big.NewRat(1, 1)) > 0:
		return fmt.Errorf("%q is not the height of a ring: use 0 to 1, as in b1,1/3", text)
	case k.rings == maxRings:
		return fmt.Errorf("b has too many rings: use at most %d", maxRings)
	}
	k.heights[k.rings] = fraction{height.Num().Int64(), height.Denom().Int64()}
	k.rings++
	return nil
}

func (r lenia) String() string {
	k := r.kernel
	text := fmt.Sprintf("lenia/R%d,T%d,m%v,s%v", k.radius, r.slowness, r.mean, r.width)
	if k.core != polynomialCurve || r.growth != polynomialCurve {
		text += fmt.Sprintf(",kn%d,gn%d", k.core, r.growth)
	}
	if k.rings > 1 || k.heights[0] != (fraction{1, 1}) {
		text += ",b" + k.heights[0].String()
		for _, height := range k.heights[1:k.rings] {
			text += "," + height.String()
		}
	}
	return text
}

func (lenia) Family() Family { return Lenia }
func (lenia) States() int    { return int(FullLevel) + 1 }
func (r lenia) reach() int   { return r.kernel.radius - 1 }

func fullLevel(*Board, int, int) State { return FullLevel }

// controls has two dials each for m and s, because a press of the editor's button only ever turns a
// dial up. Their notches are so fine that a creature lives through several.
func (r lenia) controls() []control {
	dials := func(name string, part *millionths, notch millionths) []control {
		top := int(million/notch) - 1
		value, text := min(max(int((*part+notch/2)/notch)-1, 0), top), strings.TrimPrefix(part.String(), "0")
		raised := func(value int) Rule {
			*part = millionths(value+1) * notch
			return r
		}
		return []control{
			{Dial{"growth", name + "+", value, top, text}, raised},
			{Dial{"growth", name + "-", top - value, top, text}, func(value int) Rule { return raised(top - value) }},
		}
	}
	return append(dials("m", &r.mean, 2000), dials("s", &r.width, 500)...)
}

// The curves below are worked out once for a rule, and rounded to integers. They use only
// operations that every processor rounds alike: each float64() keeps a product from being
// fused with a sum, and exp stands in for math.Exp.

// weights returns a square of weights around a cell, row by row, and their sum.
func (k leniaKernel) weights() (weights []float64, total float64) {
	for y := 1 - k.radius; y < k.radius; y++ {
		for x := 1 - k.radius; x < k.radius; x++ {
			var weight float64
			if x*x+y*y < k.radius*k.radius {
				ring, across := math.Modf(math.Sqrt(float64(x*x+y*y)) / float64(k.radius) * float64(k.rings))
				height := k.heights[int(ring)]
				weight = float64(k.core.ring(across) * float64(height.top) / float64(height.bottom))
			}
			weights, total = append(weights, weight), total+weight
		}
	}
	return weights, total
}

// ring returns the height of a ring at q, which runs from 0 at its inner edge to 1 at its outer.
func (c leniaCurve) ring(q float64) float64 {
	switch {
	case c == polynomialCurve:
		return fourth(4 * q * (1 - q))
	case c == exponentialCurve:
		return exp(4 - 1/(q*(1-q)))
	case q >= 0.25 && q <= 0.75:
		return 1
	case c == staircaseCurve && q < 0.25:
		return 0.5
	}
	return 0
}

// extent returns how many times s the mean can be from m before growth is -1, or as good as that.
func (c leniaCurve) extent() float64 {
	return [...]float64{polynomialCurve: 3, exponentialCurve: 5, stepCurve: 1}[c]
}

// grow returns the growth, from -1 to 1, where the mean is z times s from m.
func (c leniaCurve) grow(z float64) float64 {
	switch {
	case z > c.extent():
		return -1
	case c == polynomialCurve:
		return float64(2*fourth(1-z*z/9)) - 1
	case c == exponentialCurve:
		return float64(2*exp(-z*z/2)) - 1
	}
	return 1
}

func fourth(x float64) float64 { return (x * x) * (x * x) }

// exp is within 1e-7 of math.Exp, for x up to 0.
func exp(x float64) float64 {
	const halvings = 26
	y := 1 + float64(max(x, -100)/(1<<halvings))
	for range halvings {
		y *= y
	}
	return y
}
