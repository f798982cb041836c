package hub75

import (
	"encoding/binary"
	"image"
	"math"
	"unsafe"

	"lifepanel/display"
)

// A frame is all that the scan needs to show one picture at one brightness.
type frame struct {
	// bits holds a byte for each plane of each column: R1, G1, B1, R2, G2 and B2
	// from bit 0 up. Eight planes of a column lie together, so that one store
	// encodes them all. The order is bank of eight planes, row, chain, column.
	bits []byte
	// contents names what each row's planes hold. Equal names mean equal bits,
	// which need not be shifted twice.
	contents [][16]content
	pulses   pulseTable
	dark     bool
}

type content uint16

const (
	blank   content = 0
	unknown content = math.MaxUint16
)

// level returns the light of a channel's value on a scale of 0 to top, by CIE 1931
// lightness, cut to percent for the white balance.
func level(value, top, percent int) uint64 {
	lightness := float64(value) * 100 / 255
	light := lightness / 902.3
	if lightness > 8 {
		root := (lightness + 16) / 116
		light = root * root * root
	}
	n := uint64(math.Round(light * float64(percent) / 100 * float64(top)))
	if value >= display.MinLive {
		return max(n, 1)
	}
	return n
}

// encoder turns pictures into frames.
type encoder struct {
	rows, stride int // stride is the columns of all chains together
	// sources holds, for each column of each row, the pixels of its two LEDs.
	sources [][2]uint32
	// banks holds for each eight planes, each channel and each value the level's
	// bits, one to a byte, in the place of the line that carries the channel.
	banks [][3][256]uint64
}

func newEncoder(o *Opts) *encoder {
	rows, columns := o.Scan(), o.Columns()
	e := &encoder{rows: rows, stride: columns * o.Parallel, banks: make([][3][256]uint64, (o.Planes+7)/8)}
	e.sources = make([][2]uint32, rows*e.stride)
	for i := range o.Width * o.Height {
		at := o.Locate(i%o.Width, i/o.Width)
		e.sources[at.Line%rows*e.stride+at.Chain*columns+at.Position][at.Line/rows] = uint32(i)
	}
	e.scale(o, 1<<o.Planes-1)
	return e
}

// scale makes full white the level top, which is at least 1.
func (e *encoder) scale(o *Opts, top int) {
	clear(e.banks)
	red, green, blue, _ := o.ColorOrder.Positions()
	for value := range 256 {
		for channel, line := range [3]int{red, green, blue} {
			n := level(value, top, o.WhiteBalance[channel])
			for plane := range o.Planes {
				e.banks[plane/8][channel][value] |= n >> plane & 1 << (plane%8*8 + line)
			}
		}
	}
}

func (e *encoder) newFrame() frame {
	return frame{bits: make([]byte, len(e.banks)*len(e.sources)*8), contents: make([][16]content, e.rows), dark: true}
}

// encode fills in all of f but its pulses. The picture's rows must have no gaps between them.
func (e *encoder) encode(f *frame, picture *image.RGBA) {
	f.dark = true
	for bank := range e.banks {
		for row := range e.rows {
			lit, changes := encodeRow(f.bits[(bank*e.rows+row)*e.stride*8:], picture.Pix, e.sources[row*e.stride:][:e.stride], &e.banks[bank])
			f.dark = f.dark && lit == 0
			var name content
			for plane := range 8 {
				switch {
				case byte(lit>>(8*plane)) == 0:
					name = blank
				case plane == 0 || byte(changes>>(8*plane)) != 0:
					name = content(1 + row*16 + bank*8 + plane)
				}
				f.contents[row][bank*8+plane] = name
			}
		}
	}
}

// encodeRow returns, a byte to a plane, which lines are ever high and which ever
// differ from the plane before.
func encodeRow(bits, pix []byte, sources [][2]uint32, spread *[3][256]uint64) (lit, changes uint64) {
	// Seen as arrays, a pixel and a column take one bounds check each.
	pixels := unsafe.Slice((*[4]byte)(pix), len(pix)/4)
	columns := unsafe.Slice((*[8]byte)(bits), len(bits)/8)[:len(sources)]
	for i := range sources {
		top, bottom := &pixels[sources[i][0]], &pixels[sources[i][1]]
		planes := spread[0][top[0]] | spread[1][top[1]] | spread[2][top[2]] |
			(spread[0][bottom[0]]|spread[1][bottom[1]]|spread[2][bottom[2]])<<3
		binary.LittleEndian.PutUint64(columns[i][:], planes)
		lit |= planes
		changes |= planes ^ planes<<8
	}
	return lit, changes
}
