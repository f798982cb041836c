package footage

import (
	"image"

	"lifepanel/engine"
)

// Lively returns the percentage of the film's generations in which the window is
// lively: one cell in 48, at least 8 and at most 64, differs from two generations
// before. It steps b, the board at the film's start, to the film's end.
func (f Film) Lively(b *engine.Board) float64 {
	return f.percent(b, func(busy changes, window image.Rectangle) bool {
		count := 0
		for y := window.Min.Y; y < window.Max.Y; y++ {
			count += busy.inRow(y, window.Min.X, window.Max.X)
		}
		return count >= enough(window)
	})
}

// Possible is Lively for a window that is at the best place of a wrapped world in
// every generation. No camera can do better.
func (f Film) Possible(b *engine.Board) float64 {
	width, height := b.Width(), b.Height()
	rows := make([]int, height) // the busy cells of each between the window's sides
	left := 0                   // where the last search ended, which is the likeliest place
	return f.percent(b, func(busy changes, window image.Rectangle) bool {
		for y := range rows {
			rows[y] = busy.inRow(y, left, left+window.Dx())
		}
		for range width {
			count := 0
			for y := range height + window.Dy() {
				if count += rows[y%height]; y >= window.Dy() {
					count -= rows[y-window.Dy()]
				}
				if count >= enough(window) {
					return true
				}
			}
			for y := range rows {
				rows[y] += busy.inRow(y, left+window.Dx(), left+window.Dx()+1) - busy.inRow(y, left, left+1)
			}
			left = (left + 1) % width
		}
		return false
	})
}

func enough(window image.Rectangle) int { return min(max(window.Dx()*window.Dy()/48, 8), 64) }

// changes has a bit for each cell that differs from two generations before.
type changes struct {
	rows  [][]uint64
	width int
}

// inRow counts a part of a row. Both may be beyond the seam.
func (c changes) inRow(y, from, to int) (count int) {
	row := c.rows[y%len(c.rows)]
	for x := from; x < to; x++ {
		x := uint(x % c.width)
		count += int(row[x/64] >> (x % 64) & 1)
	}
	return count
}

// percent returns the share of the generations that pass a test.
func (f Film) percent(b *engine.Board, passes func(busy changes, window image.Rectangle) bool) float64 {
	past := [2]*engine.Board{b.Clone(), b.Clone()}
	past[0].Clear()
	past[1].Clear()
	busy, passed := changes{make([][]uint64, b.Height()), b.Width()}, 0
	for g := range f.Corners {
		for y := range busy.rows {
			busy.rows[y] = append(busy.rows[y][:0], b.Words(y)...)
			for i, word := range past[g%2].Words(y) {
				busy.rows[y][i] ^= word
			}
		}
		if passes(busy, f.Window(g)) {
			passed++
		}
		past[g%2].CopyFrom(b)
		b.Step()
	}
	return 100 * float64(passed) / float64(len(f.Corners))
}
