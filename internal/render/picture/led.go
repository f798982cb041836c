// Package picture writes frames as PNG and GIF images that look like an LED panel.
package picture

import (
	"errors"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
)

// unlit is the grey of an LED that is off: just enough to show the grid.
const unlit = 0x10

var errEmpty = errors.New("picture: the frame is empty")

// pngScale returns the side of one LED, in pixels, in the PNG of a frame of the given size.
func pngScale(size image.Point) int { return ledSide(size, 768, 32) }

// ledSide returns the largest LED side up to most that keeps the picture within about span pixels.
func ledSide(size image.Point, span, most int) int {
	side := max(size.X, size.Y, 1)
	if side*4 <= 2*span {
		span = max(span, side*4) // round LEDs are worth a larger picture
	}
	return min(max(span/side, 1), most)
}

// discCoverage returns how much of each pixel of a scale by scale square the LED covers, out of 255.
func discCoverage(scale int) []uint8 {
	cover := make([]uint8, scale*scale)
	centre, radius := float64(scale-1)/2, 0.46*float64(scale)
	for i := range cover {
		if scale < 4 { // too few pixels for a circle
			cover[i] = 0xff
			continue
		}
		inside := radius + 0.5 - math.Hypot(float64(i%scale)-centre, float64(i/scale)-centre)
		cover[i] = uint8(math.Round(0xff * min(max(inside, 0), 1)))
	}
	return cover
}

// appearance returns the look of an LED driven with c.
func appearance(c color.RGBA) color.RGBA {
	floor := uint8(max(unlit-int(max(c.R, c.G, c.B))/3, 0))
	return color.RGBA{R: c.R + floor, G: c.G + floor, B: c.B + floor, A: 0xff}
}

func dimmed(c color.RGBA, cover uint8) color.RGBA {
	part := func(v uint8) uint8 { return uint8(int(v) * int(cover) / 0xff) }
	return color.RGBA{R: part(c.R), G: part(c.G), B: part(c.B), A: 0xff}
}

// LEDs returns frame enlarged, with each of its pixels as a round LED on black.
func LEDs(frame *image.RGBA, scale int) *image.RGBA {
	bounds, cover := frame.Bounds(), discCoverage(scale)
	out := image.NewRGBA(image.Rectangle{Max: bounds.Size().Mul(scale)})
	for y := range bounds.Dy() {
		for x := range bounds.Dx() {
			c := appearance(frame.RGBAAt(bounds.Min.X+x, bounds.Min.Y+y))
			for i, part := range cover {
				out.SetRGBA(x*scale+i%scale, y*scale+i/scale, dimmed(c, part))
			}
		}
	}
	return out
}

// WritePNG writes frame as round LEDs on black, about 768 pixels along its longer side.
func WritePNG(w io.Writer, frame *image.RGBA) error {
	if frame.Bounds().Empty() {
		return errEmpty
	}
	return png.Encode(w, LEDs(frame, pngScale(frame.Bounds().Size())))
}
