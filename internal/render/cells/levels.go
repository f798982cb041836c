package cells

import (
	"image"
	"math"
	"slices"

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

// takeLevels gives each square the mean level of the ground that it covers. Along
// each axis that is a part of one cell, any whole ones, and the rest of the next.
func (w *window) takeLevels(t *tracker, v *viewport.Viewport, colors *tones) {
	const whole = viewport.Fractions
	t.states.unpackAll()
	clear(w.live)
	side := v.Zoom.Cells()
	first, part := v.First.Mul(side).Add(v.Fraction.Div(whole)), v.Fraction.Mod(image.Rect(0, 0, whole, whole))
	shift := 2 * uint(viewport.FractionBits+max(-v.Zoom, 0)) & 31
	w.sums = slices.Grow(w.sums[:0], w.width*side+1)[:w.width*side+1]
	for y := range w.height {
		clear(w.sums)
		top := first.Y + y*side
		busy := t.addLevels(w.sums, first.X, top, whole-part.Y)
		for row := top + 1; row < top+side; row++ {
			busy = t.addLevels(w.sums, first.X, row, whole) || busy
		}
		if busy = t.addLevels(w.sums, first.X, top+side, part.Y) || busy; !busy {
			continue
		}
		tone, live := w.toneRow(y), w.row(w.live, y)
		for x := range tone {
			sums := w.sums[x*side:][:side+1]
			sum := (sums[side] - sums[0]) * part.X
			for _, column := range sums[:side] {
				sum += column * whole
			}
			if tone[x] = uint8(sum >> shift); colors[tone[x]] != pixel.Black {
				live[uint(x)/wordCells] |= 1 << (uint(x) % wordCells)
			}
		}
	}
	for i, live := range w.live {
		w.touched[i] |= live
	}
}

// addLevels adds a row's levels, from a column on and times a weight, to sums. It reports whether there were any.
func (t *tracker) addLevels(sums []int, left, y, weight int) bool {
	if y >= t.height && t.wraps {
		y %= t.height
	}
	if weight == 0 || y >= t.height || slices.Max(t.row(t.live, y)) == 0 {
		return false
	}
	row := t.states.row(y)
	for left %= len(row); len(sums) > 0; left = 0 {
		levels := row[left:min(left+len(sums), len(row))]
		for x, level := range levels {
			sums[x] += int(level) * weight
		}
		if sums = sums[len(levels):]; !t.wraps {
			break
		}
	}
	return true
}
