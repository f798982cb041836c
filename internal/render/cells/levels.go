package cells

import (
	"math"

	"lifepanel/display"
	"lifepanel/engine"
	"lifepanel/internal/render/palette"
	"lifepanel/internal/render/pixel"
	"lifepanel/internal/render/viewport"
)

// Where states are levels, as under Lenia, the cells are smooth already. They have
// no fades or trails, and the window may lie between cells, or take the mean of several.

const (
	// litLevel is the least level that stays lit at the lowest brightness, which keeps a creature's thin rim in sight.
	litLevel = 16
	// monoLevel is the least level that lights an LED which cannot be dimmed.
	monoLevel = 64
)

// setLevels gives each level a colour of the palette, and more light than the level below.
func (t *tones) setLevels(p *palette.Palette) {
	ramp := p.Levels
	if ramp == nil {
		ramp = p.Colors
	}
	for level := range t {
		peak := display.MinLive * level / litLevel
		if level > litLevel {
			peak = display.MinLive + int((0xff-display.MinLive)*math.Pow(float64(level-litLevel)/(0xff-litLevel), 0.6))
		}
		t[level] = along(ramp, float64(level)/float64(engine.FullLevel)).AtLeast(1).WithPeak(uint8(peak))
	}
}

// takeLevels gives each square the mean level of the ground that it covers.
func (w *window) takeLevels(t *tracker, v *viewport.Viewport, colors *tones) {
	const whole = viewport.Fractions
	t.states.unpackAll()
	clear(w.live)
	side, corner := v.Zoom.Cells(), v.First.Mul(v.Zoom.Cells()*whole).Add(v.Fraction)
	// covered yields the cells under a square along one axis, each with the part of it that is covered.
	covered := func(start, length int, yield func(cell, part int)) {
		for at, end := start, start+side*whole; at < end; at = at/whole*whole + whole {
			if cell := at / whole; cell < length {
				yield(cell, min(whole-at%whole, end-at))
			} else if t.wraps {
				yield(cell%length, min(whole-at%whole, end-at))
			}
		}
	}
	if len(w.sums) != t.width {
		w.sums = make([]int, t.width)
	}
	shift := 2 * uint(viewport.FractionBits+max(-v.Zoom, 0))
	for y := range w.height {
		clear(w.sums)
		covered(corner.Y+y*side*whole, t.height, func(row, part int) {
			for x, level := range t.states.row(row) {
				w.sums[x] += int(level) * part
			}
		})
		tone, live := w.toneRow(y), w.row(w.live, y)
		for x := range tone {
			sum := 0
			covered(corner.X+x*side*whole, t.width, func(column, part int) { sum += w.sums[column] * part })
			if tone[x] = uint8(sum >> shift); colors[tone[x]] != pixel.Black {
				live[uint(x)/wordCells] |= 1 << (uint(x) % wordCells)
			}
		}
	}
	for i, live := range w.live {
		w.touched[i] |= live
	}
}
