package patterns

import (
	"cmp"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"io"
	"slices"
	"sync"

	"github.com/disintegration/imaging"

	"lifepanel/engine"
	"lifepanel/internal/files/imagefile"
)

// bitmapRoom is what a picture file is shrunk to where no board is known.
var bitmapRoom = image.Pt(64, 64)

// decoding lets one picture be in memory at a time, since a Pi Zero has no room for two of the largest.
var decoding sync.Mutex

// parseBitmap turns a picture file into cells.
func (p *parser) parseBitmap(r io.Reader) error {
	file, err := imagefile.Open(r)
	if p.scales = true; err != nil || p.measuring {
		p.blank = true // for all that is known
		return err
	}
	decoding.Lock()
	defer decoding.Unlock()
	img, note, err := file.Decode()
	if err != nil {
		return err
	}
	if note != "" {
		p.note("%s", note)
	}
	ink := inkOf(img)
	if ink == nil {
		return errors.New("the picture is all of one colour, or nearly so, and gives no cells: use one with a clear shape")
	}
	size := bitmapSize(ink.Rect.Size(), p.room)
	cells, err := cellsOf(ink, size)
	if err != nil {
		return err
	}
	p.bounds = cells.LiveBounds()
	p.Cells, p.Box = cells.Crop(p.bounds), image.Rectangle{Max: size}.Sub(p.bounds.Min)
	return nil
}

// bitmapSize returns the cells that a picture takes. A small one grows by a whole factor, which keeps its pixels square.
func bitmapSize(pixels, board image.Point) image.Point {
	room := cmp.Or(board, bitmapRoom)
	switch factor := min(room.X/pixels.X, room.Y/pixels.Y); {
	case factor <= 0:
		return imagefile.Fit(pixels, room)
	case board == image.Point{}:
		return pixels
	default:
		return pixels.Mul(factor)
	}
}

// faint is the largest difference in a colour's channel that is only noise, or an LED that is off in a picture of a panel.
const faint = 24

// inkOf returns white where a picture differs clearly from its background, and black elsewhere. It is nil if nothing does.
func inkOf(img image.Image) *image.Gray {
	ink := image.NewGray(image.Rectangle{Max: img.Bounds().Size()})
	ground, opaque := backgroundOf(img)
	strongest, holes := measureInk(ink, img, func(c color.RGBA) uint8 { return distance(c, ground) })
	// With a few holes it may still be a drawing on a card. With more, its outline is the drawing.
	if holes > 0 && (!opaque || holes > len(ink.Pix)/16 || strongest <= faint) {
		strongest, _ = measureInk(ink, img, func(c color.RGBA) uint8 { return c.A })
	}
	if strongest <= faint {
		return nil
	}
	for i, amount := range ink.Pix {
		// Less than half, or a smooth line that is shared by two rows of pixels would be in neither.
		if ink.Pix[i] = 0; int(amount) > int(strongest)*2/5 {
			ink.Pix[i] = 0xff
		}
	}
	return ink
}

// measureInk fills ink with an amount for each pixel. It returns the largest, and how many pixels are transparent.
func measureInk(ink *image.Gray, img image.Image, amount func(color.RGBA) uint8) (strongest uint8, holes int) {
	row := image.NewRGBA(image.Rect(0, 0, ink.Rect.Dx(), 1))
	for y := range ink.Rect.Dy() {
		draw.Draw(row, row.Rect, img, img.Bounds().Min.Add(image.Pt(0, y)), draw.Src)
		for x := range row.Rect.Dx() {
			c := color.RGBA{row.Pix[4*x], row.Pix[4*x+1], row.Pix[4*x+2], row.Pix[4*x+3]}
			if ink.Pix[y*ink.Stride+x] = amount(c); c.A <= faint {
				holes++
			}
		}
	}
	return slices.Max(ink.Pix), holes
}

// distance returns how much a colour changes an opaque ground that it is laid over, in the channel that changes most.
func distance(c, ground color.RGBA) uint8 {
	apart := func(own, under uint8) uint8 {
		if c.A != 0xff {
			under = uint8(int(under) * int(c.A) / 0xff)
		}
		return max(own, under) - min(own, under)
	}
	return max(apart(c.R, ground.R), apart(c.G, ground.G), apart(c.B, ground.B))
}

// backgroundOf returns the colour of middling lightness along a picture's border, if any of that is opaque.
// An icon may cover most of the border, so four corners that look more like paper come first.
func backgroundOf(img image.Image) (ground color.RGBA, opaque bool) {
	b := img.Bounds()
	at := func(x, y int) color.RGBA { return color.RGBAModel.Convert(img.At(x, y)).(color.RGBA) }
	var border []color.RGBA
	for x := b.Min.X; x < b.Max.X; x++ {
		border = append(border, at(x, b.Min.Y), at(x, b.Max.Y-1))
	}
	for y := b.Min.Y; y < b.Max.Y; y++ {
		border = append(border, at(b.Min.X, y), at(b.Max.X-1, y))
	}
	corners := []color.RGBA{border[0], border[1], border[2*b.Dx()-2], border[2*b.Dx()-1]}
	if border = slices.DeleteFunc(border, func(c color.RGBA) bool { return c.A != 0xff }); len(border) == 0 {
		return ground, false
	}
	lightness := func(c color.RGBA) int { return int(c.R) + int(c.G) + int(c.B) }
	slices.SortFunc(border, func(a, b color.RGBA) int { return lightness(a) - lightness(b) })
	ground = border[len(border)/2]
	for _, paper := range []color.RGBA{{0xff, 0xff, 0xff, 0xff}, {A: 0xff}} {
		differs := func(c color.RGBA) bool { return c.A != 0xff || distance(c, paper) > faint }
		if !differs(ground) {
			break
		} else if !slices.ContainsFunc(corners, differs) {
			return corners[0], true
		}
	}
	return ground, true
}

// cellsOf scales ink to a grid. A cell lives if half of it is ink, or if a thin line runs through it.
func cellsOf(ink *image.Gray, size image.Point) (*engine.Grid, error) {
	cells, err := engine.NewGrid(size.X, size.Y)
	if err != nil {
		return nil, err
	}
	pixels := ink.Rect.Size()
	enough := uint16(max(min(pixels.X/size.X, pixels.Y/size.Y)/4, 1)) // A shorter line is a speck.
	lines := make([]uint16, size.X*size.Y)                            // the length of the thin lines in each cell, in pixels
	// Positions are in half pixels, since the middle of a line may lie between two.
	mark := func(x, y int) {
		length := &lines[y*size.Y/(2*pixels.Y)*size.X+x*size.X/(2*pixels.X)]
		*length = min(*length+1, enough)
	}
	for y := range pixels.Y {
		thinRuns(ink.Pix[y*ink.Stride:], 1, pixels.X, pixels.X/size.X, func(x int) { mark(x, 2*y+1) })
	}
	for x := range pixels.X {
		thinRuns(ink.Pix[x:], ink.Stride, pixels.Y, pixels.Y/size.Y, func(y int) { mark(2*x+1, y) })
	}
	cover := imaging.Resize(ink, size.X, size.Y, imaging.Box)
	for i, length := range lines {
		if cover.Pix[4*i] >= 0x80 || length == enough {
			cells.Set(i%size.X, i/size.X, 1)
		}
	}
	return cells, nil
}

// thinRuns reports the middle, in half pixels, of each run of ink in a row or column that is narrower than a cell.
func thinRuns(pix []uint8, step, count, cell int, found func(middle int)) {
	start := 0
	for i := 0; i <= count; i++ {
		if i == count || pix[i*step] == 0 {
			if start < i && i-start < cell {
				found(start + i)
			}
			start = i + 1
		}
	}
}
