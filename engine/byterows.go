package engine

import (
	"encoding/binary"
	"math/bits"
)

// The families that cannot work on 32 or 64 cells at once unpack a few rows at a
// time, to a byte for each cell.

const byteRows = 4

// byteRowLength leaves room for the cells within reach on both sides, and for working a word at a time.
func (l *layout) byteRowLength() int { return l.width + 2*l.reach + wordBits }

// byteRow returns one of the board's rows of working space.
func (b *Board) byteRow(i int) []uint8 {
	length := b.byteRowLength()
	return b.bytes[i*length : (i+1)*length]
}

// span is the columns from one up to another. It is empty unless from < to.
type span struct{ from, to int }

var noSpan = span{1 << 30, -1 << 30}

func (s span) union(other span) span { return span{min(s.from, other.from), max(s.to, other.to)} }

// reached returns the columns of a row that lie within reach of s.
func (s span) reached(reach, width int) (from, to int) {
	if s.from >= s.to {
		return 0, 0
	}
	return max(s.from-reach, 0), min(s.to+reach, width)
}

// readRow unpacks the first planes of row y of the layout, which may lie beyond
// an edge. The row begins and ends with the cells within reach beyond the sides.
// It returns columns outside which all are dead.
func (b *Board) readRow(row []uint8, planes, y int) span {
	clear(row)
	wraps, reach, width := b.config.Edges == Wrap, b.reach, b.width
	if uint(y) >= uint(b.height) {
		if !wraps {
			return noSpan
		}
		y = wrapped(y, b.height)
	}
	busy := noSpan
	for x, at := 0, y+1; x < width; x, at = x+wordBits, at+b.stride {
		var words [8]word // the highest plane first
		var live word
		for p := range planes {
			w := b.cells[p*b.size+at]
			words[(planes-1-p)&7], live = w, live|w
		}
		if live != 0 {
			busy = busy.union(span{x + bits.TrailingZeros(live), x + bits.Len(live)})
			unpackWords(row[reach+x:], words[:planes], bits.Len(live))
		}
	}
	if wraps && busy != noSpan {
		for i := range reach { // outwards, so that a board narrower than the reach repeats
			row[reach-1-i], row[reach+width+i] = row[reach-1-i+width], row[reach+i]
		}
		if busy.from < reach || busy.to > width-reach {
			return span{0, width}
		}
	}
	return busy
}

// spreadBits holds, for each byte, its bits one to a byte. It is never written again.
var spreadBits = func() (table [256]uint64) {
	for n := range table {
		for bit := range 8 {
			table[n] |= uint64(n>>bit&1) << (8 * bit)
		}
	}
	return table
}()

// unpackWords writes the states of the first cells of some planes, eight at a time.
func unpackWords(row []uint8, planes []word, count int) {
	for x := 0; x < count; x += 8 {
		var states uint64
		for _, w := range planes {
			states = states<<1 | spreadBits[uint8(w>>(uint(x)%wordBits))]
		}
		binary.LittleEndian.PutUint64(row[x:], states)
	}
}

// writeRow packs a row, which begins at the west side, into the first planes of
// the next generation. All its cells outside busy are dead.
func (b *Board) writeRow(row []uint8, planes, y int, busy span) {
	const wordBytes = wordBits / 8
	// The multiplication gathers the lowest bit of each byte at the top of the product.
	const gather = word(0x0102040810204080 & (1<<wordBits - 1))
	for x, at := 0, y+1; x < b.width; x, at = x+wordBits, at+b.stride {
		var states [8]word
		if x >= busy.to || x+wordBits <= busy.from {
			for p := range planes {
				b.next[p*b.size+at] = 0
			}
			continue
		}
		for i := range states {
			if part := row[x+i*wordBytes:]; wordBits == 64 {
				states[i] = word(binary.LittleEndian.Uint64(part))
			} else {
				states[i] = word(binary.LittleEndian.Uint32(part))
			}
		}
		for p := range uint(planes) {
			var w word
			for _, s := range &states {
				w = w>>wordBytes | s>>(p&7)&eachByte*gather&^(^word(0)>>wordBytes)
			}
			b.next[int(p)*b.size+at] = w
		}
	}
}
