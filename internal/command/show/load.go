// Package show reads a picture for a panel, and holds it there.
package show

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
)

// Bounds on a file, which keep a Pi Zero from running out of memory.
const (
	maxSide  = 2048
	maxBytes = 40 << 20
)

// Read decodes a PNG for a panel of the given size. A smaller picture is centred
// and one that is a whole multiple of the panel is scaled down, which note then
// says. Any other size is refused before it is decoded. Transparency is black.
func Read(r io.Reader, panel image.Point) (frame *image.RGBA, note string, err error) {
	var header bytes.Buffer
	r = io.LimitReader(r, maxBytes)
	config, err := png.DecodeConfig(io.TeeReader(r, &header))
	if err != nil {
		return nil, "", explain(err, header.Bytes())
	}
	size := image.Pt(config.Width, config.Height)
	scale := max(size.X/panel.X, 1)
	sizes := fmt.Sprintf("the picture is %dx%d and the panel %dx%d", size.X, size.Y, panel.X, panel.Y)
	switch {
	case size == panel:
	case size.X <= panel.X && size.Y <= panel.Y:
		note = sizes + ", so it is centred"
	case size == panel.Mul(scale) && max(size.X, size.Y) <= maxSide:
		note = fmt.Sprintf("%s, so each LED shows the middle of %dx%d pixels", sizes, scale, scale)
	default:
		return nil, "", fmt.Errorf("%s; resize it, for example with ImageMagick: convert IN.png -resize %dx%d OUT.png", sizes, panel.X, panel.Y)
	}
	img, err := png.Decode(io.MultiReader(&header, r))
	if err != nil {
		return nil, "", explain(err, []byte(signature))
	}

	frame = image.NewRGBA(image.Rectangle{Max: panel})
	draw.Draw(frame, frame.Rect, image.Black, image.Point{}, draw.Src)
	size = size.Div(scale)
	corner := panel.Sub(size).Div(2)
	for y := range size.Y {
		for x := range size.X {
			ink := color.RGBAModel.Convert(img.At(x*scale+scale/2, y*scale+scale/2)).(color.RGBA)
			ink.A = 255
			frame.SetRGBA(corner.X+x, corner.Y+y, ink)
		}
	}
	return frame, note, nil
}

const signature = "\x89PNG\r\n\x1a\n"

// explain words a decoder's error, given how the file begins.
func explain(err error, start []byte) error {
	_, malformed := errors.AsType[png.FormatError](err)
	truncated := errors.Is(err, io.ErrUnexpectedEOF)
	switch {
	case bytes.HasPrefix(start, []byte(signature)):
		return fmt.Errorf("this PNG cannot be read (%w); save or copy it again", err)
	case malformed || truncated:
		return errors.New("this is not a PNG file; save the picture as PNG")
	}
	return err
}
