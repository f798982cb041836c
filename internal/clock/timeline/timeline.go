// Package timeline lays small runs of Life over each other, and tells whether
// the whole still obeys the rule. That is how the clock's noise is put together
// and how its gliders are planned.
package timeline

import (
	"image"
	"iter"
	"math/bits"
)

// Timeline holds a rectangle of cells in each of a span of generations.
type Timeline struct {
	bounds        image.Rectangle
	corner        image.Point // of the words, which reach two cells beyond bounds
	stride, frame int         // words in a row, and in a generation
	words         []uint64
}

// New returns an empty timeline of the generations from 0 to last. It ignores a patch that is not wholly within bounds.
func New(bounds image.Rectangle, last int) *Timeline {
	padded := bounds.Inset(-2)
	t := &Timeline{bounds: bounds, corner: padded.Min, stride: padded.Dx()/64 + 2}
	t.frame = t.stride * padded.Dy()
	t.words = make([]uint64, t.frame*(last+1))
	return t
}

// Last returns the last generation that it holds.
func (t *Timeline) Last() int { return len(t.words)/t.frame - 1 }

func (t *Timeline) locate(generation int, p image.Point) (word int, bit uint) {
	p = p.Sub(t.corner)
	return generation*t.frame + p.Y*t.stride + p.X>>6, uint(p.X & 63)
}

// Toggle adds a patch to a generation, or takes it out again.
func (t *Timeline) Toggle(generation int, p Patch) {
	if !p.Bounds.In(t.bounds) {
		return
	}
	at, bit := t.locate(generation, p.Bounds.Min)
	for _, row := range p.rows {
		t.words[at] ^= row << bit
		t.words[at+1] ^= row >> (64 - bit)
		at += t.stride
	}
}

// Fits reports whether a patch and the cells of a generation leave each other alone for one step.
func (t *Timeline) Fits(generation int, p Patch) bool {
	for range t.Clashes(generation, p) {
		return false
	}
	return true
}

// Clashes yields each cell that a patch shares with a generation, or whose
// fate is not what the two would give it if each were alone.
func (t *Timeline) Clashes(generation int, p Patch) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) { t.clashes(generation, p, yield) }
}

func (t *Timeline) clashes(generation int, p Patch, yield func(image.Point) bool) {
	if p.Empty() || !p.Bounds.In(t.bounds) {
		return
	}
	corner := p.Bounds.Min.Sub(image.Pt(2, 2))
	at, bit := t.locate(generation, corner)
	var old0, old1, old2, new0, new1, new2 uint64 // three rows of the generation, and of the patch
	for y := range len(p.rows) + 4 {
		old0, old1, old2 = old1, old2, t.row(at, bit)
		at += t.stride
		if y < 2 {
			continue
		}
		new0, new1, new2 = new1, new2, p.row(y-2)<<2
		near := new0 | new1 | new2
		if near |= near<<1 | near>>1; (near<<1|near>>1)&(old0|old1|old2) == 0 {
			continue
		}
		apart := life(old0, old1, old2) | life(new0, new1, new2)
		for wrong := life(old0|new0, old1|new1, old2|new2) ^ apart | old1&new1; wrong != 0; wrong &= wrong - 1 {
			if !yield(corner.Add(image.Pt(bits.TrailingZeros64(wrong), y-1))) {
				return
			}
		}
	}
}

// obeysRule reports whether each generation leads to the next, in and next to a rectangle no wider than a patch.
func (t *Timeline) obeysRule(r image.Rectangle) bool {
	columns := uint64(1<<(r.Dx()+2)-1) << 1
	for generation := range t.Last() {
		for y := r.Min.Y - 1; y <= r.Max.Y; y++ {
			at, bit := t.locate(generation, image.Pt(r.Min.X-2, y))
			next := life(t.row(at-t.stride, bit), t.row(at, bit), t.row(at+t.stride, bit))
			if (next^t.row(at+t.frame, bit))&columns != 0 {
				return false
			}
		}
	}
	return true
}

// row returns the 64 cells from a bit of a word eastwards.
func (t *Timeline) row(word int, bit uint) uint64 {
	return t.words[word]>>bit | t.words[word+1]<<(64-bit)
}

// Cells returns the live cells of a generation, row by row.
func (t *Timeline) Cells(generation int) (cells []image.Point) {
	for i, word := range t.words[generation*t.frame:][:t.frame] {
		for ; word != 0; word &= word - 1 {
			cells = append(cells, t.corner.Add(image.Pt(i%t.stride*64+bits.TrailingZeros64(word), i/t.stride)))
		}
	}
	return cells
}
