package pixel

import (
	"math/rand/v2"
	"slices"
	"testing"

	"lifepanel/display"
)

func TestDimmingKeepsEveryLitColourLit(t *testing.T) {
	for peak := display.MinLive; peak < 256; peak++ {
		for depth := uint32(0); depth <= Whole; depth += 32 {
			row := []Color{Black | Color(peak)<<8 | 9}
			by := PartDimming(depth)
			by.Apply(row)
			if got := int(row[0].peak()); got < display.MinLive || got > peak || depth == Whole && got > 90 {
				t.Fatalf("a peak of %d dimmed by %d is %d", peak, depth, got)
			}
		}
	}
}

func TestPixelArithmetic(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range uint32(5000) {
		p, q, weight := Black|Color(random.Uint32()), Black|Color(random.Uint32()), i%(Whole+1)
		want := Black
		for shift := 0; shift < 24; shift += 8 {
			want |= (p>>shift&0xff*Color(Whole-weight) + q>>shift&0xff*Color(weight)) / Whole << shift
		}
		if got := Mix(p, q, weight); got != want || p.Scaled(weight) != Mix(Black, p, weight) {
			t.Fatalf("Mix(%x, %x, %d) = %x, want %x", p, q, weight, got, want)
		}
		if i%16 == 0 {
			ps, qs := slices.Repeat([]Color{p, q}, 16), slices.Repeat([]Color{q, p}, 16)
			if MixAll(ps, ps, qs, weight); ps[0] != want || ps[31] != Mix(q, p, weight) {
				t.Fatalf("MixAll(%x, %x, %d) = %x", p, q, weight, ps)
			}
		}
		row := []Color{q, p.Scaled(weight), p.Scaled(weight)}
		if Flatten(row, q); row[1] != row[2] || row[1] != map[bool]Color{false: Black, true: q}[p.Scaled(weight).Lit()] {
			t.Fatalf("%x flattens to %x", p.Scaled(weight), row)
		}
		if dim := p.Scaled(weight); dim.Lit() != (dim.peak() >= display.MinLive) || dim != Black && dim.Faintest().peak() != display.MinLive {
			t.Fatalf("%x: lit is %v and its faintest %x", dim, dim.Lit(), dim.Faintest())
		}
	}
}
