package cells

import (
	"iter"

	"lifepanel/engine"
	"lifepanel/internal/render/pixel"
	"lifepanel/internal/render/viewport"
)

// A merged square's tone has its density above toneBits bits of its cells' tone.
const toneBits, densities = 6, 4

// window is the part of the tracker that the panel shows, square by square.
// All that follows it works on the window alone, and so costs by the panel.
type window struct {
	shape
	live plane
	// touched has the squares that have lived or changed tone since the fader last followed them.
	touched plane
	tone    []uint8
	counts  []uint8 // of live cells, for one row of merged squares
	sums    []int   // of levels, down each column under one row of squares
}

func (w *window) resize(s shape) {
	*w = window{shape: s, live: s.newPlane(), touched: s.newPlane(), tone: make([]uint8, s.paddedCells()), counts: make([]uint8, s.width)}
}

// stretch is some squares of one row that lie side by side both on the board and in the window.
type stretch struct{ board, window, length int }

// stretches yields a row of the window as the seam cuts it up.
func stretches(v *viewport.Viewport) iter.Seq[stretch] {
	return func(yield func(stretch) bool) {
		for s := (stretch{board: v.First.X}); s.window < v.Size.X; s.board, s.window = 0, s.window+s.length {
			if s.length = min(v.Grid.Max.X-s.board, v.Size.X-s.window); !yield(s) {
				return
			}
		}
	}
}

// take fills the window from the tracker. Cells whose tone is black in colors do not count as live when merged.
func (w *window) take(t *tracker, v *viewport.Viewport, colors *tones, mono bool) {
	if t.levels {
		w.takeLevels(t, v, colors)
		return
	}
	if v.Zoom >= viewport.One && w.shape == t.shape && t.coding != byState && t.coding != byRow { // the whole board
		copy(w.live, t.live)
		copy(w.tone, t.tone)
		for i, touched := range t.touched {
			w.touched[i] |= touched
		}
		return
	}
	if t.coding == byState {
		t.states.unpack(v.Window(), t.shape, t.live)
	}
	clear(w.live)
	for y, from := 0, v.First.Y; y < w.height; y, from = y+1, from+1 {
		if from == v.Grid.Max.Y {
			from = 0
		}
		if v.Zoom >= viewport.One {
			w.takeRow(t, v, y, from)
		} else {
			w.countRow(t, v, colors, y, from)
			w.mergeRow(t, v, mono, y, from)
		}
	}
}

func (w *window) toneRow(y int) []uint8 { return w.tone[w.index(0, y):][:w.width] }

// rowTone returns the tone of a history's row y, which runs from the newest row on show to the oldest.
func (w *window) rowTone(y int) uint8 { return uint8((w.height - 1 - y) * 255 / max(w.height-1, 1)) }

// takeRow fills row y from a row of the board.
func (w *window) takeRow(t *tracker, v *viewport.Viewport, y, from int) {
	tone := w.toneRow(y)
	for s := range stretches(v) {
		source, target := t.index(s.board, from), w.index(s.window, y)
		w.live.add(target, t.live, source, s.length)
		w.touched.add(target, t.touched, source, s.length)
		copy(tone[s.window:][:s.length], t.toneRow(from)[s.board:])
	}
	if t.coding == byRow {
		row := w.rowTone(y)
		for x := range tone {
			tone[x] = row
		}
	}
}

// countRow counts the live cells in each square of row y, and gives it the tone
// of one of them: the youngest, where tones are ages or stages of dying.
func (w *window) countRow(t *tracker, v *viewport.Viewport, colors *tones, y, from int) {
	clear(w.counts)
	side, shift := v.Zoom.Cells(), uint(-v.Zoom)
	youngest := t.coding == byAge || t.rule.Family().StateKind() == engine.DyingStates
	for s := range stretches(v) {
		counts, tone := w.counts[s.window:][:s.length], w.toneRow(y)[s.window:][:s.length]
		left, right := s.board*side, min((s.board+s.length)*side, t.width)
		for row := from * side; row < min((from+1)*side, t.height); row++ {
			cellTones := t.toneRow(row)[left:right]
			for x := 0; x < len(cellTones); x += wordCells {
				for cells := t.live.word(t.index(left+x, row), len(cellTones)-x); cells != 0; cells &= cells - 1 {
					at := x + int(lowest(cells))
					own, square := cellTones[at], at>>(shift&3)
					if colors[own] == pixel.Black {
						continue
					}
					if counts[square] == 0 || youngest && own < tone[square] {
						tone[square] = own
					}
					counts[square]++
				}
			}
		}
	}
}

// densityOf gives the density, from 0 to 3, for a count of live cells at zoom
// 0.5 and 0.25. Life is mostly empty, so 4x4 cells are dense when half are alive.
var densityOf = [2][17]uint8{{2: 1, 2, 3}, {3: 1, 1, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3, 3}}

// mergeRow turns the counts of row y into live squares and their tones.
//
// A monochrome LED cannot be dimmed, so there the squares form a chessboard,
// and those of one colour need more cells to light. Thin ground is then half as
// bright, while any object of three cells that touch lights some LED.
func (w *window) mergeRow(t *tracker, v *viewport.Viewport, mono bool, y, from int) {
	tone, live, touched := w.toneRow(y), w.row(w.live, y), w.row(w.touched, y)
	densities, row := &densityOf[viewport.Half-v.Zoom], w.rowTone(y)
	for s := range stretches(v) {
		for i, count := range w.counts[s.window:][:s.length] {
			if count == 0 || mono && densities[count] == 0 && (s.board+i+from)%2 == 1 {
				continue
			}
			x := uint(s.window + i)
			if t.coding == byRow {
				tone[x] = row
			}
			tone[x] = densities[count]<<toneBits | min(tone[x]>>t.coding.mergeShift(), 1<<toneBits-1)
			live[x/wordCells] |= 1 << (x % wordCells)
		}
	}
	for i := range live {
		touched[i] |= live[i]
	}
}
