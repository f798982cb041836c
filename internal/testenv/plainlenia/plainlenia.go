// Package plainlenia is Lenia as it is defined, slowly and in float64, for tests to hold the engine against.
package plainlenia

import (
	"encoding/json"
	"math"
	"math/big"
	"strings"
	"testing"
)

// Rule has the parameters of Lenia's files.
type Rule struct {
	R       int
	T, M, S float64
	B       []float64 `json:"-"`
	KN, GN  int
}

// RuleOf reads the "params" of a creature.
func RuleOf(tb testing.TB, params []byte) Rule {
	tb.Helper()
	var p struct {
		Rule
		Heights string `json:"b"`
	}
	if err := json.Unmarshal(params, &p); err != nil {
		tb.Fatal(err)
	}
	for text := range strings.SplitSeq(p.Heights, ",") {
		exact, ok := new(big.Rat).SetString(text)
		if !ok {
			tb.Fatalf("%q is not a fraction", text)
		}
		height, _ := exact.Float64()
		p.B = append(p.B, height)
	}
	return p.Rule
}

// Tap is the weight of one neighbour.
type Tap struct {
	X, Y   int
	Weight float64
}

// Taps returns the kernel, whose weights add up to 1.
func (r Rule) Taps() []Tap {
	var taps []Tap
	total := 0.0
	for y := -r.R; y <= r.R; y++ {
		for x := -r.R; x <= r.R; x++ {
			if distance := math.Sqrt(float64(x*x+y*y)) / float64(r.R); distance < 1 {
				rings := distance * float64(len(r.B))
				weight := r.B[int(rings)] * r.core(math.Mod(rings, 1))
				taps, total = append(taps, Tap{x, y, weight}), total+weight
			}
		}
	}
	for i := range taps {
		taps[i].Weight /= total
	}
	return taps
}

func (r Rule) core(q float64) float64 {
	step := map[bool]float64{true: 1}[0.25 <= q && q <= 0.75]
	return []float64{math.Pow(4*q*(1-q), 4), math.Exp(4 - 1/(q*(1-q))), step, step + map[bool]float64{true: 0.5}[q < 0.25]}[r.KN-1]
}

// Next returns the next value of a cell, from the weighted mean around it.
func (r Rule) Next(value, mean float64) float64 {
	var bell float64
	switch z := (mean - r.M) / r.S; {
	case r.GN == 1:
		base := max(0, 1-z*z/9)
		bell = base * base * base * base
	case r.GN == 2:
		bell = math.Exp(-z * z / 2)
	case math.Abs(z) <= 1:
		bell = 1
	}
	return min(max(value+(2*bell-1)/r.T, 0), 1)
}

// Side is the width and height of a World.
const Side = 64

// World is a torus of values, row by row.
type World [Side * Side]float64

// Advance takes some steps. Each cell adds its share to the means around it, on a
// plane with room to spare, which is then folded back onto the torus.
func (w *World) Advance(r Rule, steps int) {
	across, wide := 2*r.R+1, Side+2*r.R
	weights, plane := make([]float64, across*across), make([]float64, wide*wide)
	for _, tap := range r.Taps() {
		weights[(tap.Y+r.R)*across+tap.X+r.R] = tap.Weight
	}
	for range steps {
		clear(plane)
		for i, value := range w {
			for y := 0; y < across && value > 0; y++ {
				sums := plane[(i/Side+y)*wide+i%Side:][:across]
				for x, weight := range weights[y*across:][:across] {
					sums[x] += value * weight
				}
			}
		}
		var means World
		for i, sum := range plane {
			means[(i/wide-r.R)&(Side-1)*Side+(i%wide-r.R)&(Side-1)] += sum
		}
		for i := range w {
			w[i] = r.Next(w[i], means[i])
		}
	}
}

// Mass returns the sum of all values.
func (w *World) Mass() (mass float64) {
	for _, value := range w {
		mass += value
	}
	return mass
}
