package render

import (
	"image"
	"image/color"
	"math/bits"
	"unsafe"

	"lifepanel/display"
)

// pixel is a colour as it lies in an image.RGBA on a little-endian machine: 0xAABBGGRR.
// Working on whole words handles two channels with each multiplication.
type pixel uint32

const (
	black pixel = 0xff000000
	white pixel = 0xffffffff

	redBlue pixel = 0x00ff00ff
	green   pixel = 0x0000ff00

	// whole is the weight that stands for 1 in mix and scaled.
	whole = 256

	// litBits has a bit in common with exactly those pixels that reach
	// display.MinLive in some channel, given that it is a power of two.
	litBits pixel = (0x100 - display.MinLive) * 0x010101
)

// newImage returns a black image and the same memory as pixels.
func newImage(width, height int) (*image.RGBA, []pixel) {
	pixels := make([]pixel, width*height)
	fill(pixels, black)
	bytes := unsafe.Slice((*uint8)(unsafe.Pointer(unsafe.SliceData(pixels))), 4*len(pixels))
	return &image.RGBA{Pix: bytes, Stride: 4 * width, Rect: image.Rect(0, 0, width, height)}, pixels
}

func fill(pixels []pixel, p pixel) {
	for i := range pixels {
		pixels[i] = p
	}
}

func pixelOf(c color.RGBA) pixel {
	return black | pixel(c.R) | pixel(c.G)<<8 | pixel(c.B)<<16
}

// mix returns the colour that lies t/whole of the way from p to q.
func mix(p, q pixel, t uint32) pixel {
	s, u := pixel(whole-t), pixel(t)
	return black | (p&redBlue*s+q&redBlue*u)>>8&redBlue | (p&green*s+q&green*u)>>8&green
}

// perWord is the number of pixels to a machine word, and each has a 1 in the lowest bit of each.
const perWord, each = bits.UintSize / 32, ^uint(0) / 0xffffffff

// asWords returns the same memory as machine words, without an odd last pixel.
func asWords(pixels []pixel) []uint {
	return unsafe.Slice((*uint)(unsafe.Pointer(unsafe.SliceData(pixels))), len(pixels)/perWord)
}

// mixAll sets dst to the mix of ps and qs, which are all of one even length.
func mixAll(dst, ps, qs []pixel, t uint32) {
	const even = each * uint(redBlue)
	out, s, u := asWords(dst), uint(whole-t), uint(t)
	from, to := asWords(ps)[:len(out)], asWords(qs)[:len(out)]
	for i := range out {
		p, q := from[i], to[i]
		out[i] = (p&even*s+q&even*u)>>8&even | (p>>8&even*s+q>>8&even*u)&^even
	}
}

// flatten turns lit pixels to one colour and the others black. It has no
// branch on the pixels, which on a board could not be predicted.
func flatten(pixels []pixel, to pixel) {
	words, ink := asWords(pixels), uint(to&^black)
	for i, p := range words {
		lit := (p&(each*uint(litBits)) + each*0xffffff) >> 24 & each
		words[i] = lit*ink | each*uint(black)
	}
	if last := len(pixels) - 1; len(pixels)%perWord != 0 {
		if !pixels[last].lit() {
			to = black
		}
		pixels[last] = to
	}
}

// scaled returns p times t/whole. No channel may come out above 255.
func (p pixel) scaled(t uint32) pixel {
	return black | (p&redBlue*pixel(t))>>8&redBlue | (p&green*pixel(t))>>8&green
}

// peak returns the largest channel.
func (p pixel) peak() uint8 {
	return uint8(max(p&0xff, p>>8&0xff, p>>16&0xff))
}

// light returns the sum of the channels.
func (p pixel) light() int {
	return int(p&0xff + p>>8&0xff + p>>16&0xff)
}

// lit reports whether p stays lit at the lowest brightness.
func (p pixel) lit() bool { return p&litBits != 0 }

// withPeak returns p, which is not black, scaled so that its largest channel is peak.
func (p pixel) withPeak(peak uint8) pixel {
	return p.scaled(scaleTo(p.peak(), peak))
}

// atLeast returns p, made brighter if its largest channel is under peak. Black becomes grey.
func (p pixel) atLeast(peak uint8) pixel {
	switch {
	case p.peak() >= peak:
		return p
	case p == black:
		return white.withPeak(peak)
	}
	return p.withPeak(peak)
}

// scaleTo returns the least weight that scales a channel of from to at least to.
func scaleTo(from, to uint8) uint32 {
	return (uint32(to)*whole + uint32(from) - 1) / uint32(from)
}

// toMinLive holds, for each peak, the weight that scales it to display.MinLive.
// A table, because ARMv6 has no instruction to divide.
var toMinLive = func() (weights [256]uint16) {
	for peak := 1; peak < len(weights); peak++ {
		weights[peak] = uint16(scaleTo(uint8(peak), display.MinLive))
	}
	return weights
}()

// faintest returns the darkest form of p that is still lit. Black stays black.
func (p pixel) faintest() pixel { return p.scaled(uint32(toMinLive[p.peak()])) }
