package library

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	_ "image/gif" // for image.Decode
	_ "image/jpeg"
	_ "image/png"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"lifepanel/engine"
	"lifepanel/internal/text"
	"lifepanel/patterns"
)

const (
	// MostPixels bounds a picture that a command reads, and folderPixels one that
	// the daemon does. Decoding takes up to 8 bytes for each.
	MostPixels, folderPixels = 4096 * 4096, 2048 * 2048
	mostPictureBytes         = 64 << 20
	// A picture's size comes early, but may follow a thumbnail and a colour profile.
	mostHeaderBytes = 4 << 20
)

// IsPicture goes by a file's name.
func IsPicture(path string) bool {
	return slices.Contains([]string{".png", ".jpg", ".jpeg", ".gif"}, strings.ToLower(filepath.Ext(path)))
}

func checkPicture(r io.Reader, path string, mostPixels int) error {
	config, _, err := image.DecodeConfig(io.LimitReader(r, mostHeaderBytes))
	if err != nil {
		return pictureError(path, err)
	}
	if pixels := int64(config.Width) * int64(config.Height); pixels == 0 || pixels > int64(mostPixels) {
		return fmt.Errorf("%s: the picture is %dx%d, and may have from 1 to %d pixels; scale it down", text.Name(path), config.Width, config.Height, mostPixels)
	}
	return nil
}

func pictureError(path string, err error) error {
	return fmt.Errorf("%s: this picture cannot be read (%w); save it again as PNG, JPEG or GIF", text.Name(path), err)
}

// ReadPicture turns a picture into cells, scaled to fit a board. What differs
// from the background comes alive, so dark on light and light on dark both work.
func ReadPicture(r io.Reader, path string, board image.Point, mostPixels int) (*patterns.Pattern, error) {
	var header bytes.Buffer
	r = io.LimitReader(r, mostPictureBytes)
	if err := checkPicture(io.TeeReader(r, &header), path, mostPixels); err != nil {
		return nil, err
	}
	img, _, err := image.Decode(io.MultiReader(&header, r))
	if err != nil {
		return nil, pictureError(path, err)
	}
	size := scaledTo(img.Bounds().Size(), board)
	cells, err := engine.NewGrid(size.X, size.Y)
	if err != nil {
		return nil, err
	}
	ink := inkOf(img, size)
	strongest := slices.Max(ink)
	if strongest == 0 {
		return nil, fmt.Errorf("%s: the picture is all of one colour, so it gives no cells", text.Name(path))
	}
	for i, amount := range ink {
		if 2*amount > strongest {
			cells.Set(i%size.X, i/size.X, 1)
		}
	}
	live := cells.LiveBounds()
	return &patterns.Pattern{Name: patterns.NameOf(path), Cells: cells.Crop(live), Box: image.Rectangle{Max: size}.Sub(live.Min)}, nil
}

// scaledTo keeps a picture's shape. A small one grows by a whole factor, which keeps its pixels square.
func scaledTo(size, board image.Point) image.Point {
	if factor := min(board.X/size.X, board.Y/size.Y); factor > 0 {
		return size.Mul(factor)
	}
	scale := min(float64(board.X)/float64(size.X), float64(board.Y)/float64(size.Y))
	return image.Pt(max(int(float64(size.X)*scale+0.5), 1), max(int(float64(size.Y)*scale+0.5), 1))
}

// inkOf returns, row by row, how far each cell's part of the picture is from the background on average.
func inkOf(img image.Image, size image.Point) []float32 {
	const mostSamples = 8 // along a cell's side
	bounds, ground := img.Bounds(), backgroundOf(img)
	samples := min((bounds.Dx()+size.X-1)/size.X, mostSamples)
	place := func(cell, sample, cells, pixels int) int {
		return int((int64(cell*samples+sample)*2 + 1) * int64(pixels) / int64(2*cells*samples))
	}
	ink := make([]float32, size.X*size.Y)
	for i := range ink {
		for s := range samples * samples {
			x, y := place(i%size.X, s%samples, size.X, bounds.Dx()), place(i/size.X, s/samples, size.Y, bounds.Dy())
			c := rgba(img, bounds.Min.X+x, bounds.Min.Y+y)
			ink[i] += float32(max(apart(c.R, ground.R), apart(c.G, ground.G), apart(c.B, ground.B), apart(c.A, ground.A)))
		}
	}
	return ink
}

func apart(a, b uint8) uint8 { return max(a, b) - min(a, b) }

func rgba(img image.Image, x, y int) color.RGBA {
	return color.RGBAModel.Convert(img.At(x, y)).(color.RGBA)
}

// backgroundOf returns the colour of middling lightness along the picture's border.
func backgroundOf(img image.Image) color.RGBA {
	const perSide = 64
	b := img.Bounds()
	var border []color.RGBA
	for i := range perSide {
		x, y := b.Min.X+b.Dx()*i/perSide, b.Min.Y+b.Dy()*i/perSide
		border = append(border, rgba(img, x, b.Min.Y), rgba(img, x, b.Max.Y-1), rgba(img, b.Min.X, y), rgba(img, b.Max.X-1, y))
	}
	lightness := func(c color.RGBA) int { return int(c.R) + int(c.G) + int(c.B) + int(c.A) }
	slices.SortFunc(border, func(a, b color.RGBA) int { return lightness(a) - lightness(b) })
	return border[len(border)/2]
}
