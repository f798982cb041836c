package viewport

import "image"

// Zoom is the size of a cell on the panel. Each step doubles it, and the zero value is one LED.
type Zoom int8

// The zooms, from the widest view to the closest.
const (
	Quarter Zoom = iota - 2 // an LED stands for 4x4 cells
	Half
	One
	Two
	Four // a cell takes 4x4 LEDs
)

// ZoomOf returns the zoom with the given number of LEDs to a cell's side, if there is one.
func ZoomOf(factor float64) (Zoom, bool) {
	for z := Quarter; z <= Four; z++ {
		if z.Factor() == factor {
			return z, true
		}
	}
	return One, false
}

// Factor returns the number of LEDs to a cell's side.
func (z Zoom) Factor() float64 { return float64(z.LEDs()) / float64(z.Cells()) }

// String returns the factor as the config writes it.
func (z Zoom) String() string { return [...]string{"0.25", "0.5", "1", "2", "4"}[z.valid()-Quarter] }

// LEDs returns the side of a square in LEDs: 1, 2 or 4.
func (z Zoom) LEDs() int { return 1 << max(z.valid(), 0) }

// Cells returns the side of a square in cells: 1, 2 or 4.
func (z Zoom) Cells() int { return 1 << max(-z.valid(), 0) }

// Window returns how many cells a panel can show across and down.
func (z Zoom) Window(panel image.Point) image.Point {
	shift := max(z.valid(), 0) // the planner asks often, and ARMv6 cannot divide
	return image.Pt(max(panel.X>>shift, 1), max(panel.Y>>shift, 1)).Mul(z.Cells())
}

func (z Zoom) valid() Zoom { return min(max(z, Quarter), Four) }
