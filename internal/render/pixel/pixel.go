// Package pixel is the arithmetic of colours, shared by the board and the overlay.
package pixel

import (
	"image"
	"image/color"
	"math"
	"math/bits"
	"time"
	"unsafe"

	"lifepanel/display"
)

// Color is a colour as it lies in an image.RGBA on a little-endian machine: 0xAABBGGRR.
// Working on whole words handles two channels with each multiplication.
type Color uint32

// FrameTime is the least time between two frames of an animation.
const FrameTime = (time.Second + 59) / 60

// Never is the wait for the next frame of a picture that stays as it is.
const Never = time.Duration(math.MaxInt64)

// Colours, and the levels that they are measured by.
const (
	Black Color = 0xff000000
	White Color = 0xffffffff

	// Whole is the weight that stands for 1 in Mix and Scaled.
	Whole = 256
	// LivePeak is the least peak of a live cell's colour. At twice MinLive,
	// every blend of two such colours is lit.
	LivePeak = 2*display.MinLive + 2

	redBlue, green Color = 0x00ff00ff, 0x0000ff00
	// litBits has a bit in common with exactly those pixels that reach
	// display.MinLive in some channel, given that it is a power of two.
	litBits Color = (0x100 - display.MinLive) * 0x010101
)

// NewImage returns a black image and the same memory as pixels.
func NewImage(width, height int) (*image.RGBA, []Color) {
	pixels := make([]Color, width*height)
	Fill(pixels, Black)
	bytes := unsafe.Slice((*uint8)(unsafe.Pointer(unsafe.SliceData(pixels))), 4*len(pixels))
	return &image.RGBA{Pix: bytes, Stride: 4 * width, Rect: image.Rect(0, 0, width, height)}, pixels
}

// Fill sets all pixels to p.
func Fill(pixels []Color, p Color) {
	for i := range pixels {
		pixels[i] = p
	}
}

// Of returns c, made opaque.
func Of(c color.RGBA) Color {
	return Black | Color(c.R) | Color(c.G)<<8 | Color(c.B)<<16
}

// Mix returns the colour that lies t/Whole of the way from p to q.
func Mix(p, q Color, t uint32) Color {
	s, u := Color(Whole-t), Color(t)
	return Black | (p&redBlue*s+q&redBlue*u)>>8&redBlue | (p&green*s+q&green*u)>>8&green
}

// perWord is the number of pixels to a machine word, and each has a 1 in the lowest bit of each.
const perWord, each = bits.UintSize / 32, ^uint(0) / 0xffffffff

// asWords returns the same memory as machine words, without an odd last pixel.
func asWords(pixels []Color) []uint {
	return unsafe.Slice((*uint)(unsafe.Pointer(unsafe.SliceData(pixels))), len(pixels)/perWord)
}

// MixAll sets dst to the mix of ps and qs, which are all of one length.
func MixAll(dst, ps, qs []Color, t uint32) {
	const even = each * uint(redBlue)
	out, s, u := asWords(dst), uint(Whole-t), uint(t)
	from, to := asWords(ps)[:len(out)], asWords(qs)[:len(out)]
	for i := range out {
		p, q := from[i], to[i]
		out[i] = (p&even*s+q&even*u)>>8&even | (p>>8&even*s+q>>8&even*u)&^even
	}
	if last := len(dst) - 1; len(dst)%perWord != 0 {
		dst[last] = Mix(ps[last], qs[last], t)
	}
}

// Flatten turns lit pixels to one colour and the others black. It has no
// branch on the pixels, which on a board could not be predicted.
func Flatten(pixels []Color, to Color) {
	words, ink := asWords(pixels), uint(to&^Black)
	for i, p := range words {
		lit := (p&(each*uint(litBits)) + each*0xffffff) >> 24 & each
		words[i] = lit*ink | each*uint(Black)
	}
	if last := len(pixels) - 1; len(pixels)%perWord != 0 {
		if !pixels[last].Lit() {
			to = Black
		}
		pixels[last] = to
	}
}

// Scaled returns p times t/Whole. No channel may come out above 255.
func (p Color) Scaled(t uint32) Color {
	return Black | (p&redBlue*Color(t))>>8&redBlue | (p&green*Color(t))>>8&green
}

// peak returns the largest channel.
func (p Color) peak() uint8 {
	return uint8(max(p&0xff, p>>8&0xff, p>>16&0xff))
}

// Light returns the sum of the channels.
func (p Color) Light() int {
	return int(p&0xff + p>>8&0xff + p>>16&0xff)
}

// Lit reports whether p stays lit at the lowest brightness.
func (p Color) Lit() bool { return p&litBits != 0 }

// WithPeak returns p, which is not black, scaled so that its largest channel is peak.
func (p Color) WithPeak(peak uint8) Color {
	return p.Scaled(scaleTo(p.peak(), peak))
}

// AtLeast returns p, made brighter if its largest channel is under peak. Black becomes grey.
func (p Color) AtLeast(peak uint8) Color {
	switch {
	case p.peak() >= peak:
		return p
	case p == Black:
		return White.WithPeak(peak)
	}
	return p.WithPeak(peak)
}

// scaleTo returns the least weight that scales a channel of from to at least to.
func scaleTo(from, to uint8) uint32 {
	return (uint32(to)*Whole + uint32(from) - 1) / uint32(from)
}

// toMinLive holds, for each peak, the weight that scales it to display.MinLive.
// A table, because ARMv6 has no instruction to divide.
var toMinLive = func() (weights [256]uint16) {
	for peak := 1; peak < len(weights); peak++ {
		weights[peak] = uint16(scaleTo(uint8(peak), display.MinLive))
	}
	return weights
}()

// Faintest returns the darkest form of p that is still lit. Black stays black.
func (p Color) Faintest() Color { return p.Scaled(uint32(toMinLive[p.peak()])) }
