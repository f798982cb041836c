package picture

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"io"
	"slices"
	"time"
)

const (
	// tick is the unit of a GIF's delays. Browsers slow down delays under two ticks.
	tick     = 10 * time.Millisecond
	minTicks = 2
	maxTicks = 0xffff

	// A frame's palette is clear, black, and a core and a rim for each of maxShades colours.
	clearIndex, blackIndex, firstShade = 0, 1, 2
	maxShades                          = 127

	// gifHeaderLen is the signature and screen descriptor, with no global colour table.
	gifHeaderLen = 13
	loopForever  = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
	gifTrailer   = ";"
)

// GIF writes a looping animation of LEDs as its frames arrive, so that its
// memory does not grow with its length.
type GIF struct {
	w     io.Writer
	size  image.Point // in LEDs
	scale int
	cover []uint8
	// held is the frame not yet written, whose delay may still grow; previous is the one before.
	held, previous []color.RGBA
	spare          []color.RGBA  // room for the next
	pending        time.Duration // time shown that no written delay covers yet
	encoded        bytes.Buffer
	pix            []uint8
}

// NewGIF returns a GIF that writes to w. The first frame sets its size.
func NewGIF(w io.Writer) *GIF { return &GIF{w: w} }

// Add appends a frame that shows for delay. The frame is copied. Frames that
// come faster than a GIF can play are dropped, and the total time is kept.
func (g *GIF) Add(frame *image.RGBA, delay time.Duration) error {
	bounds := frame.Bounds()
	switch {
	case bounds.Empty():
		return errEmpty
	case g.held == nil:
		g.size, g.scale = bounds.Size(), ledSide(bounds.Size(), 512, 24)
		g.cover = discCoverage(g.scale)
	case bounds.Size() != g.size:
		return fmt.Errorf("picture: a frame of size %v follows frames of size %v", bounds.Size(), g.size)
	}
	leds := slices.Grow(g.spare[:0], g.size.X*g.size.Y)
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			leds = append(leds, appearance(frame.RGBAAt(x, y)))
		}
	}
	if g.pending >= minTicks*tick && !slices.Equal(leds, g.held) {
		if err := g.flush(); err != nil {
			return err
		}
	}
	g.held, g.spare = leds, g.held
	g.pending += max(delay, 0)
	return nil
}

// Close writes the last frame and ends the file. It does not close the writer.
func (g *GIF) Close() error {
	if g.held == nil {
		return errors.New("picture: a GIF needs at least one frame")
	}
	if err := g.flush(); err != nil {
		return err
	}
	_, err := io.WriteString(g.w, gifTrailer)
	return err
}

// flush writes the held frame. Package gif encodes only whole files, so each
// frame is encoded as a file of its own and written without header and trailer.
func (g *GIF) flush() error {
	ticks := min(max(g.pending/tick, minTicks), maxTicks)
	g.pending %= tick
	g.encoded.Reset()
	err := gif.EncodeAll(&g.encoded, &gif.GIF{
		Image: []*image.Paletted{g.changes()}, Delay: []int{int(ticks)}, Disposal: []byte{gif.DisposalNone},
		Config: image.Config{Width: g.size.X * g.scale, Height: g.size.Y * g.scale},
	})
	if err != nil {
		return err
	}
	file := g.encoded.Bytes()
	body := file[gifHeaderLen : len(file)-len(gifTrailer)]
	if g.previous == nil {
		body = slices.Concat(file[:gifHeaderLen], []byte(loopForever), body)
	}
	g.previous, g.held = g.held, g.previous
	_, err = g.w.Write(body)
	return err
}

// changed yields the LEDs of the held frame that differ from the frame before.
func (g *GIF) changed(yield func(int) bool) {
	for i, c := range g.held {
		if (g.previous == nil || c != g.previous[i]) && !yield(i) {
			return
		}
	}
}

// changes draws the LEDs that differ from the frame before, and leaves the rest clear.
func (g *GIF) changes() *image.Paletted {
	var area image.Rectangle
	for i := range g.changed {
		x, y := i%g.size.X, i/g.size.X
		area = area.Union(image.Rect(x, y, x+1, y+1))
	}
	area = cmp.Or(area, image.Rect(0, 0, 1, 1))
	area = image.Rectangle{Min: area.Min.Mul(g.scale), Max: area.Max.Mul(g.scale)}
	g.pix = append(g.pix[:0], make([]uint8, area.Dx()*area.Dy())...)
	img := &image.Paletted{Pix: g.pix, Stride: area.Dx(), Rect: area}
	img.Palette = color.Palette{clearIndex: color.RGBA{}, blackIndex: color.RGBA{A: 0xff}}

	shades, shadeOf := g.shades()
	for _, c := range shades {
		img.Palette = append(img.Palette, c, dimmed(c, 0x80))
	}
	for i := range g.changed {
		core := uint8(firstShade + 2*shadeOf[g.held[i]])
		corner := img.PixOffset(i%g.size.X*g.scale, i/g.size.X*g.scale)
		for j, part := range g.cover {
			index := uint8(blackIndex)
			switch {
			case part >= 0xc0:
				index = core
			case part >= 0x40:
				index = core + 1
			}
			img.Pix[corner+j/g.scale*img.Stride+j%g.scale] = index
		}
	}
	return img
}

// shades returns few enough colours for one palette, and the one that stands
// for the colour of each changed LED: the same if possible, else a near one.
func (g *GIF) shades() (shades []color.RGBA, shadeOf map[color.RGBA]int) {
	shadeOf = map[color.RGBA]int{}
	for tolerance := 0; ; tolerance += 1 + tolerance/3 {
		// Unlit comes first, so that no dark trail stands in for it and stains the ground.
		shades = append(shades[:0], appearance(color.RGBA{}))
		clear(shadeOf)
		for i := range g.changed {
			c := g.held[i]
			if _, known := shadeOf[c]; known {
				continue
			}
			near := slices.IndexFunc(shades, func(s color.RGBA) bool { return distance(c, s) <= tolerance })
			if near < 0 {
				near, shades = len(shades), append(shades, c)
			}
			if shadeOf[c] = near; len(shades) > maxShades {
				break
			}
		}
		if len(shades) <= maxShades {
			return shades, shadeOf
		}
	}
}

// distance returns the largest difference in any channel.
func distance(a, b color.RGBA) int {
	apart := func(x, y uint8) uint8 { return max(x, y) - min(x, y) }
	return int(max(apart(a.R, b.R), apart(a.G, b.G), apart(a.B, b.B)))
}
