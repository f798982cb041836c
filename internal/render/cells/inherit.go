package cells

import "math"

// heading is a place on the colour wheel as a vector. Parents' colours are
// summed as vectors, so the order in which they are met cannot matter.
// The vector is x<<16 + y, so that one addition adds both parts.
type heading int32

const arctanSteps = 64

// wheel has the heading of each hue, and arctan the hue of each slope from 0 to 1.
var wheel, arctan = func() (wheel [256]heading, arctan [arctanSteps + 1]uint8) {
	for hue := range wheel {
		sin, cos := math.Sincos(float64(hue) * math.Pi / 128)
		wheel[hue] = heading(math.Round(1024*cos))<<16 + heading(math.Round(1024*sin))
	}
	for i := range arctan {
		arctan[i] = uint8(math.Round(math.Atan(float64(i)/arctanSteps) * 128 / math.Pi))
	}
	return wheel, arctan
}()

// plus returns h with the hues of some cells of a word added.
func (h heading) plus(hues *[wordCells]uint8, cells uint32) heading {
	for ; cells != 0; cells &= cells - 1 {
		h += wheel[hues[lowest(cells)]]
	}
	return h
}

// child returns the hue of a cell whose parents' hues sum to h. Blending alone
// would end in one colour, so each birth strays a little. The chance comes from
// the parents, not the place, and so favours no direction.
func (h heading) child(salt uint32) uint8 {
	const stray = 4
	return h.hue() + uint8(hash(uint32(h)+salt)>>16*(2*stray+1)>>16) - stray
}

func (h heading) hue() uint8 {
	across, down := int32(h+1<<15)>>16, int32(int16(h))
	x, y := uint32(max(across, -across)), uint32(max(down, -down))
	long := max(x, y, 1)
	hue := arctan[(min(x, y)*arctanSteps+long/2)/long]
	if y > x {
		hue = 64 - hue
	}
	if across < 0 {
		hue = 128 - hue
	}
	if down < 0 {
		hue = -hue
	}
	return hue
}

// inherit sets the hues of the cells just born. It reads only cells that lived
// a generation ago, whose tones no birth overwrites.
func (t *tracker) inherit() {
	salt := uint32(t.generation) * 0x9e3779b9
	for i := range t.words {
		// Most cells have all their neighbours in their own word and those above and below it.
		inner := columns(0, 1, min(t.width-i*wordCells, wordCells)-1)
		for y, word := 0, i; y < t.height; y, word = y+1, word+t.words {
			born := t.live[word] &^ t.before[word]
			t.touched[word] |= born
			if born&inner != 0 && y > 0 && y < t.height-1 {
				t.inheritInside(word, born&inner, salt)
				born &^= inner
			}
			for ; born != 0; born &= born - 1 {
				t.tone[word*wordCells+int(lowest(born))] = t.parentsOf(i*wordCells+int(lowest(born)), y).child(salt)
			}
		}
	}
}

func (t *tracker) inheritInside(word int, born, salt uint32) {
	above, own, below := wordOf(t.tone, word-t.words), wordOf(t.tone, word), wordOf(t.tone, word+t.words)
	liveAbove, liveBeside, liveBelow := t.before[word-t.words], t.before[word], t.before[word+t.words]
	for ; born != 0; born &= born - 1 {
		near := born & -born
		near |= near<<1 | near>>1
		own[lowest(born)] = heading(0).plus(above, liveAbove&near).plus(own, liveBeside&near).plus(below, liveBelow&near).child(salt)
	}
}

// parentsOf sums the hues of the cells that lived around any cell a generation ago.
func (t *tracker) parentsOf(x, y int) (sum heading) {
	columns := t.around(x, t.width)
	for _, row := range t.around(y, t.height) {
		for _, column := range &columns {
			if i := t.index(column, row); row|column >= 0 && t.before.has(i) {
				sum += wheel[t.tone[i]]
			}
		}
	}
	return sum
}

// around returns a coordinate and its two neighbours as the board's edges have them, with -1 for none.
func (t *tracker) around(at, size int) [3]int {
	near, first, last := [3]int{at - 1, at, at + 1}, -1, -1
	if t.wraps {
		first, last = 0, size-1
	}
	if at == 0 {
		near[0] = last
	}
	if at == size-1 {
		near[2] = first
	}
	return near
}

// firstHue returns the hue of a cell without parents. The board is cut into
// patches, each settled by one family, and neighbouring patches differ.
func (t *tracker) firstHue(x, y int) uint8 {
	side := max(4, min(t.span.X, t.span.Y)/3)
	return uint8(x/side*98 + y/side*60 + int(hash(t.run)>>24))
}

func hash(v uint32) uint32 {
	v = (v ^ v>>16) * 0x7feb352d
	v = (v ^ v>>15) * 0x846ca68b
	return v ^ v>>16
}
