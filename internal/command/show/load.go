// Package show reads a picture for a panel, and holds it there.
package show

import (
	"fmt"
	"image"
	"image/draw"
	"io"

	"github.com/disintegration/imaging"

	"lifepanel/internal/files/imagefile"
)

// Read decodes a picture for a panel of the given size. A smaller one is centred
// and a larger one is scaled down, which the notes then say. Transparency is black.
func Read(r io.Reader, panel image.Point) (frame *image.RGBA, notes []string, err error) {
	file, err := imagefile.Open(r)
	if err != nil {
		return nil, nil, err
	}
	img, note, err := file.Decode()
	if err != nil {
		return nil, nil, err
	}
	if note != "" {
		notes = append(notes, note)
	}
	size := img.Bounds().Size()
	sizes := fmt.Sprintf("the picture is %dx%d and the panel %dx%d", size.X, size.Y, panel.X, panel.Y)
	switch {
	case size.X > panel.X || size.Y > panel.Y:
		size = imagefile.Fit(size, panel)
		img, notes = imaging.Resize(img, size.X, size.Y, imaging.Box), append(notes, sizes+", so it is scaled down")
	case size != panel:
		notes = append(notes, sizes+", so it is centred")
	}
	frame = image.NewRGBA(image.Rectangle{Max: panel})
	draw.Draw(frame, frame.Rect, image.Black, image.Point{}, draw.Src)
	draw.Draw(frame, image.Rectangle{Max: size}.Add(panel.Sub(size).Div(2)), img, img.Bounds().Min, draw.Over)
	return frame, notes, nil
}
