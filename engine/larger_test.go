package engine

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"lifepanel/internal/testenv/reference"
)

// plainWeights is what each place counts for the plain stepper. TestShapes holds the shapes against pictures.
func plainWeights(r larger) func(x, y int) int {
	weightAt, _ := r.shape.weights(r.radius)
	return func(x, y int) int {
		if x == 0 && y == 0 && r.middle == 0 && r.shape[0] != 'W' {
			return weightAt(x, y) - 1
		}
		return weightAt(x, y)
	}
}

func listHas(list countList, count int) bool {
	for item := range strings.SplitSeq(string(list), ",") {
		ends := strings.Split(item, "-")
		low, err := strconv.Atoi(ends[0])
		if high, _ := strconv.Atoi(ends[len(ends)-1]); err == nil && low <= count && count <= high {
			return true
		}
	}
	return false
}

func TestShapes(t *testing.T) {
	for shape, want := range map[string]string{
		"M":       "11111 11111 11011 11111 11111",
		"N":       "00100 01110 11011 01110 00100",
		"C":       "01110 11111 11011 11111 01110",
		"2":       "0001000 0111110 0111110 1110111 0111110 0111110 0001000",
		"B":       "01010 10101 01010 10101 01010",
		"D":       "10101 01010 10001 01010 10101",
		"+":       "00100 00100 11011 00100 00100",
		"X":       "10001 01010 00000 01010 10001",
		"*":       "10101 01110 11011 01110 10101",
		"#":       "01010 11111 01010 11111 01010",
		"H":       "11100 11110 11011 01111 00111",
		"A":       "10100 01100 11011 00110 00101",
		"3":       "00100 00100 11000 00010 00001",
		"G":       "12321 24642 36963 24642 12321",
		"@891891": "10001 00100 01010 00100 10001",
		"@CB":     "110 001 011",

		"W123401323":          "123 401 323",
		"W9F0080007":          "-1-70 000 007",
		"W0810080A850A081008": "8168 10-510 8168",
	} {
		rule := mustRule(t, fmt.Sprintf("R%d,C0,S1,B1,N%s", strings.Count(want, " ")/2, shape)).(larger)
		weightAt, got := plainWeights(rule), ""
		for y := -rule.radius; y <= rule.radius; y++ {
			for x := -rule.radius; x <= rule.radius; x++ {
				got += strconv.Itoa(weightAt(x, y))
			}
			got += " "
		}
		if got != want+" " {
			t.Errorf("N%s is %s, want %s", shape, got, want)
		}
	}
}

func randomHex(r *rand.Rand, length int) (digits string) {
	for range length {
		digits += fmt.Sprintf("%X", r.IntN(16))
	}
	return digits
}

// randomHROT has about every third count in each list, unless that is empty.
func randomHROT(t *testing.T, r *rand.Rand, radius int, s shape) Rule {
	parts, err := s.rectangles(radius)
	if err != nil {
		t.Fatal(err)
	}
	most := 0
	for _, part := range parts {
		most += (part.right - part.left + 1) * (part.bottom - part.top + 1) * max(part.weight, 0)
	}
	list := func() string {
		var counts []string
		for count := range min(most, 300) * min(r.IntN(8), 1) {
			if r.IntN(3) == 0 {
				counts = append(counts, strconv.Itoa(count))
			}
		}
		return strings.Join(counts, ",")
	}
	return mustRule(t, fmt.Sprintf("R%d,C%d,S%s,B%s,N%s", radius, pick(r, 0, 2, 4), list(), list(), s))
}

func TestHROTAgreesWithThePlainStepper(t *testing.T) {
	r := seeded()
	for range reference.Scale(1, 3, 40) {
		radius := 1 + r.IntN(3)
		places := (2*radius + 1) * (2*radius + 1)
		drawn := []shape{"G", shape("@" + randomHex(r, places/4)), shape("W" + randomHex(r, places)), shape("W" + randomHex(r, 2*places))}
		for _, s := range append(slices.Sorted(maps.Keys(outlines)), drawn...) {
			c := randomConfig(r, LargerThanLife)
			c.Rule, c.Width, c.Height = randomHROT(t, r, radius, s), pick(r, 3, 20, 66), pick(r, 2, 9)
			readsBack(t, c.Rule)
			b := mustBoard(t, c) // Much of it is empty, which the stepper passes over.
			b.Load(randomBoard(t, r, Config{Width: 12, Height: 5, Rule: c.Rule}).Grid(), r.IntN(c.Width)-4, r.IntN(c.Height)-2)
			agreesWithPlain(t, b, 2)
		}
	}
}

// The other spellings are run by steppers that are held against Golly.
func TestHROTAgreesWithOtherNotations(t *testing.T) {
	r := seeded()
	for hrot, other := range map[string]string{
		"R1,C0,S2-3,B3":                  "B3/S23",
		"R1,C4,S3-5,B2,8":                "345/28/4",
		"R1,C2,S0-1,3,B2,NN":             "B2/S013V",
		"R1,C2,S0-1,3,B2,NB":             "B2/S013V",
		"R1,C2,S0-1,3,B2,ND":             "B2/S013X",
		"R1,C2,S3-4,B2,NH":               "B2/S34H",
		"R1,C2,S3-4,B2,N@DB":             "B2/S34H",
		"R1,C2,S5,7,B6,NW222212222":      "B3/S23",
		"R5,C0,S33-57,B34-45":            "bosco",
		"R7,C0,S99-199,B75-170":          "waffle",
		"R2,C3,S3-7,B4-6,N@23BDC4":       "R2,C3,M1,S4..8,B4..6,NN",
		"R2,C0,M1,S6..12,B7..9,N@77FFEE": "R2,C0,M0,S5..11,B7..9,NC",
	} {
		c := Config{Width: 40, Height: 24, Rule: mustRule(t, other)}
		want := randomBoard(t, r, c)
		want.Soup(1, 45)
		c.Rule = mustRule(t, hrot)
		got := mustBoard(t, c)
		got.Load(want.Grid(), 0, 0)
		got.Advance(3)
		if want.Advance(3); want.Population() == 0 {
			t.Errorf("%s has died, which shows nothing", other)
		}
		wantGrid(t, hrot, got.Grid(), want.Grid())
	}
}
