package engine

// lanes steps Larger than Life for a square of at most 127 cells, several times as
// fast as [summing]. It treats a word as a row of bytes, and keeps a count in each.
//
// Lane word k of a column has, in byte j, a count for cell 8j+k of that column. So
// shifting a row by k and masking it fills a lane word, and a cell's neighbours to
// the east and west are in the same byte of the next and the last lane words.
type lanes struct {
	radius          int
	birth, survival laneTest
}

const (
	maxLaneRadius = 5
	eachByte      = ^word(0) / 0xff
)

// laneTest has what to add to a count so that it sets the top bit of its byte on
// reaching an interval, and on passing it.
type laneTest struct{ reached, passed word }

func newLaneTest(i interval) laneTest {
	return laneTest{word(128-i.low) * eachByte, word(127-i.high) * eachByte}
}

func (t laneTest) apply(counts word) word {
	return (counts + t.reached) &^ (counts + t.passed) & (eachByte << 7)
}

// laneSums has lane words -8 to 15, of the live cells in a column of the square.
type laneSums [24]word

func (l *lanes) step(b *Board) {
	for column := range b.columns {
		l.stepColumn(b, column)
	}
}

func (l *lanes) stepColumn(b *Board, column int) {
	var sums laneSums
	var rows [16][3]word // the last rows read: the column, moved by -8, 0 and 8 cells
	r, s, out := l.radius, b.strip(0, column), b.output(0, column)
	wraps, whole := b.config.Edges == Wrap, b.lastBit == wordBits-1
	quiet := l.birth.apply(0) == 0 // empty space stays empty
	emptyRows := 2*r + 2           // since the last that had a cell
	for y := -2 * r; y < b.height; y++ {
		var west, east word
		from := y + r
		if wraps {
			from = wrapped(from, b.height)
		}
		switch {
		case uint(from) >= uint(b.height):
		case whole:
			middle := s.middle[from+1]
			west, east = middle<<8|s.west[from+1]>>(wordBits-8), middle>>8|s.east[from+1]<<(wordBits-8)
		default:
			west, east = wordFrom(b, column*wordBits-8, from), wordFrom(b, column*wordBits+8, from)
		}
		if emptyRows++; west|east != 0 {
			emptyRows = 0
		}
		entering := &rows[(y+r)&15]
		entering[0], entering[1], entering[2] = west, west>>8|east<<8, east
		if emptyRows <= 2*r+1 {
			sums.exchange(entering, &rows[(y-r-1)&15])
		}
		switch {
		case y < 0:
		case quiet && emptyRows > 2*r:
			out[y] = 0
		default:
			out[y] = s.mask() & l.next(&sums, rows[y&15][1])
		}
	}
}

func (s *laneSums) exchange(entering, leaving *[3]word) {
	for i, in := range entering {
		out, eight := leaving[i], (*[8]word)(s[8*i:])
		if in == out {
			continue
		}
		eight[0] += in&eachByte - out&eachByte
		eight[1] += in>>1&eachByte - out>>1&eachByte
		eight[2] += in>>2&eachByte - out>>2&eachByte
		eight[3] += in>>3&eachByte - out>>3&eachByte
		eight[4] += in>>4&eachByte - out>>4&eachByte
		eight[5] += in>>5&eachByte - out>>5&eachByte
		eight[6] += in>>6&eachByte - out>>6&eachByte
		eight[7] += in>>7&eachByte - out>>7&eachByte
	}
}

func (l *lanes) next(sums *laneSums, self word) word {
	var counts, born, survive word
	for _, sum := range sums[8-l.radius : 8+l.radius] {
		counts += sum
	}
	entering, leaving := (*[8]word)(sums[8+l.radius:]), (*[8]word)(sums[8-l.radius:])
	birth, survival := l.birth, l.survival
	for k := range 8 {
		counts += entering[k]
		born, survive = born>>1|birth.apply(counts), survive>>1|survival.apply(counts)
		counts -= leaving[k]
	}
	return born&^self | survive&self
}

// wordFrom returns the live cells from (x, y) of the layout eastwards. They may lie beyond the sides.
func wordFrom(b *Board, x, y int) (cells word) {
	wraps, width, got := b.config.Edges == Wrap, b.width, 0
	if wraps {
		x = wrapped(x, width)
	} else if x < 0 {
		x, got = 0, -x
	}
	for got < wordBits && x < width {
		column, bit := uint(x)/wordBits, uint(x)%wordBits
		cells |= b.cells[int(column)*b.stride+y+1] >> bit << (uint(got) % wordBits)
		count := min(wordBits-int(bit), width-x)
		if got, x = got+count, x+count; wraps && x == width {
			x = 0
		}
	}
	return cells
}
