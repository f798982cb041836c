package ledmodel

import (
	"image"
	"slices"
)

// Wiring is where each LED of a chain physically is, seen from the front, from the input on.
type Wiring []image.Point

// Walk is how a wire is led through a grid. The zero value reads like a page.
type Walk struct {
	Columns, Zigzag       bool
	FromRight, FromBottom bool
}

// Walks returns all sixteen.
func Walks() []Walk {
	walks := make([]Walk, 16)
	for i := range walks {
		walks[i] = Walk{Zigzag: i&1 != 0, Columns: i&2 != 0, FromRight: i&4 != 0, FromBottom: i&8 != 0}
	}
	return walks
}

// Grid returns a single panel.
func Grid(width, height int, walk Walk) Wiring {
	var wiring Wiring
	for _, line := range walk.lines(width, height) {
		wiring = append(wiring, line...)
	}
	return wiring
}

func (w Walk) lines(width, height int) [][]image.Point {
	count := func(n int, down bool) []int {
		numbers := make([]int, n)
		for i := range numbers {
			numbers[i] = i
		}
		if down {
			slices.Reverse(numbers)
		}
		return numbers
	}
	outer, inner := count(height, w.FromBottom), count(width, w.FromRight)
	if w.Columns {
		outer, inner = inner, outer
	}
	lines := make([][]image.Point, len(outer))
	for i, a := range outer {
		for _, b := range inner {
			if w.Columns {
				lines[i] = append(lines[i], image.Pt(a, b))
			} else {
				lines[i] = append(lines[i], image.Pt(b, a))
			}
		}
		if w.Zigzag {
			slices.Reverse(inner)
		}
	}
	return lines
}

// Size returns the width and height.
func (w Wiring) Size() (size image.Point) {
	for _, p := range w {
		size = image.Pt(max(size.X, p.X+1), max(size.Y, p.Y+1))
	}
	return size
}

// Tiled returns copies of the panel chained into a grid. With flipReturn, those
// on the returning lines of a zigzag are mounted upside down.
func (w Wiring) Tiled(across, down int, walk Walk, flipReturn bool) Wiring {
	var whole Wiring
	size := w.Size()
	for i, line := range walk.lines(across, down) {
		panel := w
		if flipReturn && walk.Zigzag && i%2 == 1 {
			panel = w.Turned(2)
		}
		for _, tile := range line {
			for _, p := range panel {
				whole = append(whole, image.Pt(tile.X*size.X+p.X, tile.Y*size.Y+p.Y))
			}
		}
	}
	return whole
}

// Turned returns the panel after it has been turned clockwise by 0 to 3 quarters.
func (w Wiring) Turned(quarters int) Wiring {
	turned := slices.Clone(w)
	for range quarters {
		height := turned.Size().Y
		for i, p := range turned {
			turned[i] = image.Pt(height-1-p.Y, p.X)
		}
	}
	return turned
}

// Mirrored returns the panel with its left and right swapped.
func (w Wiring) Mirrored() Wiring {
	mirrored, width := make(Wiring, len(w)), w.Size().X
	for i, p := range w {
		mirrored[i] = image.Pt(width-1-p.X, p.Y)
	}
	return mirrored
}

// arrange puts the light of each LED in its place.
func (w Wiring) arrange(light func(led int) Light) [][]Light {
	size := w.Size()
	rows := make([][]Light, size.Y)
	for y := range rows {
		rows[y] = make([]Light, size.X)
	}
	for led, p := range w {
		rows[p.Y][p.X] = light(led)
	}
	return rows
}
