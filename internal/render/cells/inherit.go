package cells

import "math"

// heading is a place on the colour wheel as a vector. Parents' colours are
// summed as vectors, so the order in which they are met cannot matter.
type heading struct{ x, y int32 }

const arctanSteps = 64

// wheel has the heading of each hue, and arctan the hue of each slope from 0 to 1.
var wheel, arctan = func() (wheel [256]heading, arctan [arctanSteps + 1]uint8) {
	for hue := range wheel {
		sin, cos := math.Sincos(float64(hue) * math.Pi / 128)
		wheel[hue] = heading{x: int32(math.Round(1024 * cos)), y: int32(math.Round(1024 * sin))}
	}
	for i := range arctan {
		arctan[i] = uint8(math.Round(math.Atan(float64(i)/arctanSteps) * 128 / math.Pi))
	}
	return wheel, arctan
}()

func (h heading) hue() uint8 {
	x, y := max(h.x, -h.x), max(h.y, -h.y)
	long := max(x, y, 1)
	hue := arctan[(min(x, y)*arctanSteps+long/2)/long]
	if y > x {
		hue = 64 - hue
	}
	if h.x < 0 {
		hue = 128 - hue
	}
	if h.y < 0 {
		hue = -hue
	}
	return hue
}

// inherit returns the hue of a cell just born. It reads only cells that lived
// a generation ago, whose tones no birth overwrites.
func (t *tracker) inherit(x, y int) uint8 {
	var sum heading
	for dy := -1; dy <= 1; dy++ {
		py, ok := t.onBoard(y+dy, t.height)
		if !ok {
			continue
		}
		for dx := -1; dx <= 1; dx++ {
			if px, ok := t.onBoard(x+dx, t.width); ok && t.before.has(t.index(px, py)) {
				parent := wheel[t.tone[t.index(px, py)]]
				sum.x += parent.x
				sum.y += parent.y
			}
		}
	}
	// Blending alone would end in one colour, so each birth strays a little.
	// The chance comes from the parents, not the place, and so favours no direction.
	const stray = 4
	chance := hash(uint32(sum.x)<<16 + uint32(sum.y) + t.generation*0x9e3779b9)
	return sum.hue() + uint8(chance>>16*(2*stray+1)>>16) - stray
}

// onBoard returns a coordinate one step beyond 0..size-1 as the board's edges have it.
func (t *tracker) onBoard(at, size int) (int, bool) {
	switch at {
	case -1:
		return size - 1, t.wraps
	case size:
		return 0, t.wraps
	}
	return at, true
}

// firstHue returns the hue of a cell without parents. The board is cut into
// patches, each settled by one family, and neighbouring patches differ.
func (t *tracker) firstHue(x, y int) uint8 {
	side := max(4, min(t.width, t.height)/3)
	return uint8(x/side*98 + y/side*60 + int(hash(t.run)>>24))
}

func hash(v uint32) uint32 {
	v = (v ^ v>>16) * 0x7feb352d
	v = (v ^ v>>15) * 0x846ca68b
	return v ^ v>>16
}
