package cells

import (
	"image"
	"math/bits"
	"slices"
)

// overview is a small picture of the whole board.
type overview struct {
	size   image.Point
	levels []uint8
	merged plane // one row of the picture, at the board's width
	stale  bool
}

// Overview returns the board shrunk to a size no larger than its own, row by
// row: 0 where it is empty, and up to 255 where it is crowded. The work is by
// the board, but is done at most once for each change of it.
func (l *Layer) Overview(size image.Point) []uint8 {
	o, t := &l.overview, &l.tracker
	if size == o.size && !o.stale {
		return o.levels
	}
	o.size, o.stale = size, false
	o.levels, o.merged = o.levels[:0], slices.Grow(o.merged[:0], t.words)[:t.words]
	for y := range size.Y {
		clear(o.merged)
		for row := y * t.height / size.Y; row < (y+1)*t.height/size.Y; row++ {
			for i, live := range t.row(t.live, row) {
				o.merged[i] |= live
			}
		}
		for x := range size.X {
			left, right, used := x*t.width/size.X, (x+1)*t.width/size.X, 0 // used: columns with a live cell
			for at := left; at < right; at += wordCells {
				used += bits.OnesCount32(o.merged.word(at, right-at))
			}
			o.levels = append(o.levels, uint8((used*255+right-left-1)/(right-left)))
		}
	}
	return o.levels
}
