package engine

import "math"

// The Hartley transform is a Fourier transform in real numbers, and its own inverse
// but for a factor of its length. A weighted mean around every cell becomes one
// multiplication for each, if the weights are the same to left and right and above and below.

const (
	// A transform's length is a power of two within these limits.
	shortestLine, longestLine = 8, 256
	// unitBits is the place of 1 in a sine, a weight or a mean. A transform in two
	// dimensions can reach twice the sum of its input, so this leaves a bit to spare.
	unitBits = 29
	unit     = 1 << unitBits
)

// sines holds a quarter of a wave of the longest length. It is never written again.
var sines = func() (table [longestLine/4 + 1]int32) {
	for i := range table {
		table[i] = int32(math.Round(math.Sin(2*math.Pi*float64(i)/longestLine) * unit))
	}
	return table
}()

// hartley transforms a tile in both directions. Spare is working space of the same size.
func hartley(tile, spare []int32, width, height int) {
	transformRows(spare, tile, width, height)
	transformRows(tile, spare, height, width)
}

// transformRows writes the transform of each row of src to a column of dst. All
// rows go through each step together, so the inner loops are long and have fixed factors.
func transformRows(dst, src []int32, length, count int) {
	eighth := length / 8
	for group, first := 0, 0; group < eighth; group++ {
		transformEights(dst[8*group*count:][:8*count], src[first:], eighth, count)
		// Count on with the bits in reverse order.
		bit := eighth >> 1
		for ; first&bit != 0; bit >>= 1 {
			first ^= bit
		}
		first |= bit
	}
	for size, turn := 16, longestLine/16; size <= length; size, turn = 2*size, turn/2 {
		half := size / 2 * count
		for start := 0; start < length*count; start += 2 * half {
			even, odd := dst[start:][:half], dst[start+half:][:half]
			addAndSubtract(even[:count], odd)
			addAndSubtract(even[half/2:][:count], odd[half/2:])
			for at, angle := count, turn; at < half/2; at, angle = at+count, angle+turn {
				rotate(even[at:][:count], even[half-at:], odd[at:], odd[half-at:], sines[longestLine/4-angle], sines[angle])
			}
		}
	}
}

// transformEights transforms eight values of each row of src, a gap apart, into a column of dst.
func transformEights(dst, src []int32, gap, count int) {
	const root2 = 759250125 // in units
	for column, at := 0, 0; column < count; column, at = column+1, at+8*gap {
		x0, x4, x2, x6 := src[at], src[at+4*gap], src[at+2*gap], src[at+6*gap]
		x0, x4, x2, x6 = x0+x4, x0-x4, x2+x6, x2-x6
		x1, x5, x3, x7 := src[at+gap], src[at+5*gap], src[at+3*gap], src[at+7*gap]
		x1, x5, x3, x7 = x1+x5, times(x1-x5, root2), x3+x7, times(x3-x7, root2)
		x0, x2, x4, x6, x1, x3 = x0+x2, x0-x2, x4+x6, x4-x6, x1+x3, x1-x3
		to := column
		dst[to], to = x0+x1, to+count
		dst[to], to = x4+x5, to+count
		dst[to], to = x2+x3, to+count
		dst[to], to = x6+x7, to+count
		dst[to], to = x0-x1, to+count
		dst[to], to = x4-x5, to+count
		dst[to], to = x2-x3, to+count
		dst[to] = x6 - x7
	}
}

func times(x, factor int32) int32 { return int32(int64(x) * int64(factor) >> unitBits) }

func addAndSubtract(even, odd []int32) {
	odd = odd[:len(even)]
	for i, e := range even {
		even[i], odd[i] = e+odd[i], e-odd[i]
	}
}

// rotate joins two frequencies of two half transforms into four of the whole.
func rotate(even1, even2, odd1, odd2 []int32, cos, sin int32) {
	even2, odd1, odd2 = even2[:len(even1)], odd1[:len(even1)], odd2[:len(even1)]
	c, sum, difference := int64(cos), int64(sin+cos), int64(sin-cos)
	for i, e1 := range even1 {
		// These are cos*o1 + sin*o2 and sin*o1 - cos*o2, in three multiplications.
		o1, o2 := odd1[i], odd2[i]
		both := c * int64(o1+o2)
		t1, t2 := int32((difference*int64(o2)+both)>>unitBits), int32((sum*int64(o1)-both)>>unitBits)
		even1[i], odd1[i] = e1+t1, e1-t1
		e2 := even2[i]
		even2[i], odd2[i] = e2+t2, e2-t2
	}
}
