package engine

import (
	"math"
	"math/bits"
)

const (
	// fullMean is the mean where every cell is full: a little under one unit, as 255 is under 256.
	fullMean = unit >> 8 * int32(FullLevel)
	// changeBits is the number of binary places in a cell's change.
	changeBits  = 8
	growthSteps = 2048
)

// leniaStepper takes the means by Hartley transforms, in integers, a tile at a time.
type leniaStepper struct {
	kernel  leniaKernel
	weights []int32 // as [leniaKernel.weights], adding up to about one unit
	mean    int32   // m, as a share of fullMean
	// changes is what a cell gains, by the distance of its mean from m without the lowest
	// dropped bits. The last one stands for all greater distances.
	changes [growthSteps]int32
	dropped uint
}

func (r lenia) compile() stepper {
	s := &leniaStepper{kernel: r.kernel, mean: int32(math.Round(r.mean.float() * float64(fullMean)))}
	weights, total := r.kernel.weights()
	for _, weight := range weights {
		s.weights = append(s.weights, int32(math.Round(weight/total*unit)))
	}
	width := r.width.float() * float64(fullMean)
	s.dropped = uint(bits.Len(uint(r.growth.extent() * width / (growthSteps - 1))))
	for i := range s.changes {
		middle := (float64(i) + 0.5) * float64(int(1)<<s.dropped)
		s.changes[i] = int32(math.Round(r.growth.grow(middle/width) * float64(int(FullLevel)<<changeBits) / float64(r.slowness)))
	}
	return s
}

// tiling cuts one direction of a board into tiles. A transform joins each end of a
// tile to the other, so unless the board does the same, tiles overlap by a border.
type tiling struct{ length, border int }

func (t tiling) inner() int { return t.length - 2*t.border }

// tilingOf returns the tiling that has the fewest cells in all.
func tilingOf(side, reach int, wraps bool) tiling {
	if wraps && side&(side-1) == 0 && side >= shortestLine && side <= longestLine {
		return tiling{side, 0}
	}
	best := tiling{longestLine, reach}
	for t := best; t.length >= shortestLine && t.inner() > 0; t.length /= 2 {
		if t.cells(side) <= best.cells(side) {
			best = t
		}
	}
	return best
}

// cells returns the length of all the tiles along a side.
func (t tiling) cells(side int) int { return (side + t.inner() - 1) / t.inner() * t.length }

// leniaSpace is a board's working space under Lenia. The many copies that are never stepped have none.
type leniaSpace struct {
	madeFor      leniaShape
	across, down tiling
	spectrum     []int32 // the transform of the weights
	tile, spare  []int32
	rows, next   []uint8 // a band of the board, as high as a tile, in the form of [Board.readRow]
}

// leniaShape is all that a leniaSpace depends on.
type leniaShape struct {
	kernel        leniaKernel
	width, height int
	wraps         bool
}

// spaceOf returns the board's working space, made to fit.
func (s *leniaStepper) spaceOf(b *Board) *leniaSpace {
	if b.lenia == nil {
		b.lenia = new(leniaSpace)
	}
	w, shape := b.lenia, leniaShape{s.kernel, b.width, b.height, b.config.Edges == Wrap}
	if w.madeFor == shape {
		return w
	}
	w.madeFor, w.across, w.down = shape, tilingOf(b.width, b.reach, shape.wraps), tilingOf(b.height, b.reach, shape.wraps)
	width, height := w.across.length, w.down.length
	w.spectrum, w.tile, w.spare = zeroed(w.spectrum, width*height), zeroed(w.tile, width*height), zeroed(w.spare, width*height)
	w.rows, w.next = zeroed(w.rows, height*b.byteRowLength()), zeroed(w.next, height*b.byteRowLength())
	side := 2*b.reach + 1
	for i, weight := range s.weights {
		x, y := i%side-b.reach, i/side-b.reach
		w.spectrum[y&(height-1)*width+x&(width-1)] += weight
	}
	hartley(w.spectrum, w.spare, width, height)
	return w
}

func (s *leniaStepper) cost(l *layout, cells int64) int64 {
	// Most boards that are powers of two wrap, and the rest are within the estimate's error.
	across, down := tilingOf(l.width, l.reach, true), tilingOf(l.height, l.reach, true)
	return max(cells, int64(across.cells(l.width))*int64(down.cells(l.height))) * int64(l.cellCost)
}

func (s *leniaStepper) step(b *Board) {
	w, length := s.spaceOf(b), b.byteRowLength()
	emptyStays := s.changes[min(s.mean>>s.dropped, growthSteps-1)] <= 0
	for top := 0; top < b.height; top += w.down.inner() {
		busy := noSpan
		for y := range w.down.length {
			busy = busy.union(b.readRow(w.rows[y*length:][:length], b.statePlanes, top+y-w.down.border))
		}
		from, to := 0, b.width
		if emptyStays {
			from, to = busy.reached(b.reach, b.width)
		}
		if w.across.border == 0 && from < to {
			from, to = 0, b.width
		}
		height := min(w.down.inner(), b.height-top)
		clear(w.next)
		for left := from; left < to; left += w.across.inner() {
			w.takeMeans(w.rows[b.reach+left-w.across.border:], length, b.width-left+2*w.across.border)
			for y := range height {
				row := y + w.down.border
				next := w.next[y*length+left:][:min(w.across.inner(), to-left)]
				s.growRow(next, w.rows[row*length+b.reach+left:], w.tile[row*w.across.length+w.across.border:])
			}
		}
		for y := range height {
			b.writeRow(w.next[y*length:], b.statePlanes, top+y, span{from, to})
		}
	}
}

// takeMeans fills the tile with the means around cells, whose rows are pitch apart and end after most.
func (w *leniaSpace) takeMeans(cells []uint8, pitch, most int) {
	width, height := w.across.length, w.down.length
	// Two transforms multiply by the number of cells, which brings a full cell up to fullMean.
	scale := uint(unitBits-8-bits.TrailingZeros(uint(width*height))) & 31
	for y := range height {
		from := cells[y*pitch:][:min(width, most)]
		row := w.tile[y*width:][:width]
		clear(row[len(from):])
		row = row[:len(from)]
		for x, cell := range from {
			row[x] = int32(cell) << scale
		}
	}
	hartley(w.tile, w.spare, width, height)
	tile := w.tile[:len(w.spectrum)]
	for i, factor := range w.spectrum {
		tile[i] = times(tile[i], factor)
	}
	hartley(w.tile, w.spare, width, height)
}

// growRow writes the next states of some cells. Halves round to even, because at the usual T
// of 10 every starved cell loses 25.5, and rounding those one way would change the rule.
func (s *leniaStepper) growRow(next, cells []uint8, means []int32) {
	cells, means = cells[:len(next)], means[:len(next)]
	best, dropped := s.mean, s.dropped&31
	for x, mean := range means {
		distance := uint32(max(mean-best, best-mean)) >> dropped
		if value := int32(cells[x])<<changeBits + s.changes[min(distance, growthSteps-1)]; value > 0 { // next starts out dead
			next[x] = uint8(min((value+1<<(changeBits-1)-1+value>>changeBits&1)>>changeBits, int32(FullLevel)))
		}
	}
}
