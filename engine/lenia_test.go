package engine

import (
	"fmt"
	"hash/crc32"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"lifepanel/internal/testenv/plainlenia"
	"lifepanel/internal/testenv/reference"
)

func randomLenia(r *rand.Rand) Rule {
	rule, err := ParseRule(fmt.Sprintf("lenia/R%d,T%d,m%v,s%v,kn%d,gn%d,b%s", pick(r, 2, 3, 5, 7), pick(r, 1, 2, 10),
		pick(r, 0.02, 0.15, 0.3), pick(r, 0.015, 0.06), 1+r.IntN(4), 1+r.IntN(3), pick(r, "1", "1,1/3", "1/2,0,1")))
	if err != nil { // no cell lies on its rings
		return randomLenia(r)
	}
	return rule
}

func plainRule(rule Rule) plainlenia.Rule {
	r := rule.(lenia)
	p := plainlenia.Rule{R: r.kernel.radius, T: float64(r.slowness), M: r.mean.float(), S: r.width.float(), KN: int(r.kernel.core), GN: int(r.growth)}
	for _, height := range r.kernel.heights[:r.kernel.rings] {
		p.B = append(p.B, float64(height.top)/float64(height.bottom))
	}
	return p
}

// nearlyAgreesWithPlain takes one step of a fresh board. Each cell must be what
// floating point makes of it, rounded, with the mean allowed to be out by s/500. The
// integer transform's error grows with its tile, so on the largest, 256x256, that is s/300.
func nearlyAgreesWithPlain(t *testing.T, b *Board) {
	t.Helper()
	p, rule := newPlain(b), plainRule(b.Rule())
	taps, slack := rule.Taps(), rule.S/500
	if min(b.Width(), b.Height()) >= 256 {
		slack = rule.S / 300
	}
	b.Step()
	for y := range b.Height() {
		for x := range b.Width() {
			mean, old := 0.0, p.at(x, y)
			for _, tap := range taps {
				mean += tap.Weight * float64(p.at(x+tap.X, y+tap.Y)) / 255
			}
			low, high := math.Inf(1), math.Inf(-1)
			for _, u := range []float64{mean - slack, mean, mean + slack} {
				next := 255 * rule.Next(float64(old)/255, u)
				low, high = min(low, next-0.51), max(high, next+0.51)
			}
			if p.MaxAge == 1 && old != 0 {
				low, high = 0, 0
			}
			if got := float64(b.At(x, y)); got < low || got > high {
				t.Fatalf("%+v: cell %d,%d is %v, want %.2f to %.2f", b.Config(), x, y, got, low, high)
			}
		}
	}
	if !wellFormed(b) {
		t.Fatalf("%+v: stepping left bits that mean nothing", b.Config())
	}
}

func TestLeniaAgreesWithThePlainStepperAcrossTiles(t *testing.T) {
	r := seeded()
	for _, size := range []image.Point{{64, 64}, {8, 256}, {300, 9}, {9, 300}, {512, 16}, {100, 70}, {256, 256}}[:reference.Scale(2, 6, 7)] {
		for _, edges := range []Edges{Wrap, Wall} {
			c := Config{Width: size.X, Height: size.Y, Rule: randomLenia(r), Edges: edges}
			nearlyAgreesWithPlain(t, randomBoard(t, r, c))
			sparse := mustBoard(t, c) // most of whose tiles are passed over
			sparse.Load(randomBoard(t, r, Config{Width: 9, Height: 9, Rule: c.Rule}).Grid(), r.IntN(c.Width)-4, r.IntN(c.Height)-4)
			nearlyAgreesWithPlain(t, sparse)
		}
	}
}

func TestAFullLeniaBoardDoesNotOverflow(t *testing.T) {
	for _, c := range []Config{
		{Width: 16, Height: 16, Rule: mustRule(t, "lenia/R13,m1,s0.01")},
		{Width: 8, Height: 8, Rule: mustRule(t, "lenia/R64,m1,s1,gn2")},
		{Width: 128, Height: 64, Rule: mustRule(t, "lenia/R2,m0.9,s0.1")},
	}[:reference.Scale(1, 3, 3)] {
		b := mustBoard(t, c)
		for i := range c.Width * c.Height {
			b.Set(i%c.Width, i/c.Width, FullLevel)
		}
		nearlyAgreesWithPlain(t, b)
	}
}

func TestLeniaHoldsLife(t *testing.T) {
	life := soupBoard(t, "life", 32, 32, Wrap)
	smooth, err := life.With(Config{Width: 32, Height: 32, Rule: mustRule(t, "lenia/R2,T1,m0.35,s0.07,kn4,gn3")})
	if err != nil {
		t.Fatal(err)
	}
	life.Advance(100)
	smooth.Advance(100)
	back, _ := smooth.With(life.Config())
	wantGrid(t, "Life under a Lenia rule", back.Grid(), life.Grid())
}

func hatched(tb testing.TB, rule string, side int) *Board {
	tb.Helper()
	b := soupBoard(tb, rule, side, side, Wrap)
	b.Advance(100)
	return b
}

// The tests also run on ARMv6 and arm64, which must come to the same sums.
func TestLeniaIsTheSameOnEveryProcessor(t *testing.T) {
	for rule, want := range map[string]uint32{
		"lenia/orbium": 0x8fa84701, "lenia/scutium,kn2,gn2": 0x4b042f4f, "lenia/R9,T5,m0.3,s0.06,kn3,gn3,b1,2/3": 0x95f0ffa0,
	} {
		b := hatched(t, rule, 64)
		saved, _ := b.MarshalBinary()
		if got := crc32.ChecksumIEEE(saved[:len(saved)-crc32.Size]); got != want || b.Population() == 0 {
			t.Errorf("%s has %d cells and the checksum %#x, want %#x", rule, b.Population(), got, want)
		}
	}
}

func TestLeniaSpellings(t *testing.T) {
	for text, want := range map[string]string{
		"Lenia":                     leniaExample,
		"lenia/":                    leniaExample,
		"lenia/Scutium":             "lenia/R13,T10,m0.29,s0.045",
		"lenia/scutium, R10":        "lenia/R10,T10,m0.29,s0.045",
		"lenia/b2/4,1,s.03,m0.2400": "lenia/R13,T10,m0.24,s0.03,b1/2,1",
		"lenia/gn2,b0.25":           leniaExample + ",kn1,gn2,b1/4",
		"lenia/R=18,T=10,b=[1,1/3],m=0.24,s=0.029,kn=1,gn=1": "lenia/R18,T10,m0.24,s0.029,b1,1/3",
	} {
		rule := mustRule(t, text)
		if rule.String() != want {
			t.Errorf("%q is %v, want %s", text, rule, want)
		}
		readsBack(t, rule)
	}
	for text, want := range map[string]string{
		"lenia/R65": "use 2 to 64", "lenia/T320": "use 1 to 255", "lenia/s0": "use 0.0001 to 1", "lenia/m-1": "use 0 to 1",
		"lenia/kn5": "kind of kernel", "lenia/gn4": "kind of growth", "lenia/m0.1,m0.2": "twice", "lenia/x1": "not a part",
		"lenia/b1/0": "height of a ring", "lenia/b2": "height of a ring", "lenia/b0": "no cell", "lenia/R2,b1,0": "no cell",
		"lenia/b1,1,1,1,1,1,1,1,1": "at most 8", "lenia/orbum": "use one of orbium, ", "leniax": "no rule has this name",
	} {
		if _, err := ParseRule(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}

func TestACreatureSwimsOnWhileItsDialsTurn(t *testing.T) {
	b := hatched(t, "lenia", 64)
	for _, turn := range []struct {
		dial int
		want string
	}{{0, "m0.152,s0.015"}, {2, "m0.152,s0.0155"}, {1, "m0.15,s0.0155"}, {3, "m0.15,s0.015"}, {3, "m0.15,s0.0145"}} {
		c := b.Config()
		c.Rule = WithDial(c.Rule, turn.dial, Dials(c.Rule)[turn.dial].Value+1)
		b, _ = b.With(c)
		if b.Advance(40); !strings.HasSuffix(c.Rule.String(), turn.want) || b.Population() < 100 || b.Population() > 300 {
			t.Fatalf("%v has %d cells, want an Orbium under %s", c.Rule, b.Population(), turn.want)
		}
	}
}

func TestExp(t *testing.T) {
	for _, x := range []float64{0, -1e-3, -0.5, -2, -12.5, -300, math.Inf(-1)} {
		if got := exp(x); math.Abs(got-math.Exp(x)) > 1e-7 {
			t.Errorf("exp(%v) is %v", x, got)
		}
	}
}

func TestAnEggGoesRoundTheEdges(t *testing.T) {
	middle, corner := soupBoard(t, "lenia", 64, 64, Wrap), soupBoard(t, "lenia", 64, 64, Wrap)
	middle.Clear()
	corner.Clear()
	leniaSpecies[0].Egg.Lay(middle, image.Pt(32, 32), 1)
	leniaSpecies[0].Egg.Lay(corner, image.Pt(0, 0), 1)
	for y := range 64 {
		row := corner.Grid().Row((y + 32) % 64)
		if !slices.Equal(slices.Concat(row[32:], row[:32]), middle.Grid().Row(y)) || middle.Population() == 0 {
			t.Fatalf("row %d differs", y)
		}
	}
}

func BenchmarkLenia(b *testing.B) {
	for _, side := range []int{32, 64, 100, 128} {
		b.Run(fmt.Sprintf("%dx%[1]d", side), func(b *testing.B) { benchmarkSteps(b, soupBoard(b, "lenia", side, side, Wrap)) })
	}
}
