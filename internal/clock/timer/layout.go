package timer

import (
	"fmt"
	"image"

	"lifepanel/engine"
	"lifepanel/internal/render/font"
	"lifepanel/internal/render/viewport"
)

// pitch is the side of the tile that each block stands in. Any closer, and a glider would disturb the next block.
const pitch = 4

// zoomFor returns the largest cells that leave the panel 32x16 of them, so that blocks can be told apart across a room.
func zoomFor(panel image.Point) viewport.Zoom {
	for _, zoom := range []viewport.Zoom{viewport.Four, viewport.Two} {
		if window := zoom.Window(panel); window.X >= 32 && window.Y >= 16 {
			return zoom
		}
	}
	return viewport.One
}

func newBoard(size image.Point, edges engine.Edges) *engine.Board {
	board, err := engine.New(engine.Config{Width: size.X, Height: size.Y, Rule: engine.Life(), Edges: edges})
	if err != nil {
		panic(fmt.Sprintf("a panel has an impossible size: %v", err))
	}
	return board
}

// plate is the place of some digits, which are light and not cells. The zero value has no room for any.
type plate struct {
	area  image.Rectangle
	font  *font.Font
	scale int // cells to a dot's side
}

// plates lists the sizes of a text, largest first, each at (0, 0).
func plates(text string) (all []plate) {
	for _, p := range []plate{{font: font.Large, scale: 2}, {font: font.Large, scale: 1}, {font: font.Small, scale: 1}} {
		p.area.Max = image.Pt(p.font.Width(text), p.font.Cap).Mul(p.scale)
		all = append(all, p)
	}
	return all
}

// centredIn returns the plate in the middle of some room.
func (p plate) centredIn(room image.Rectangle) plate {
	p.area = p.area.Add(room.Min.Add(room.Size().Sub(p.area.Size()).Div(2)))
	return p
}

// dots returns a text in the middle of the plate.
func (p plate) dots(text string) (dots []image.Rectangle) {
	if p.font == nil {
		return nil
	}
	x := p.area.Min.X + (p.area.Dx()-p.font.Width(text)*p.scale)/2
	for _, r := range text {
		for _, column := range p.font.Glyph(r) {
			for row := range p.font.Cap {
				if y := p.area.Min.Y + row*p.scale; column>>row&1 != 0 {
					dots = append(dots, image.Rect(x, y, x+p.scale, y+p.scale))
				}
			}
			x += p.scale
		}
		x += font.Gap * p.scale
	}
	return dots
}

// divide gives at least half of a window to the field, and the rest to the largest label that fits: above it, or else to its left.
func divide(window image.Rectangle, widest string) (field image.Rectangle, label plate) {
	for _, p := range plates(widest) {
		field, room := window, window
		switch size := p.area.Size(); {
		case size.X <= window.Dx() && 2*(size.Y+1) <= window.Dy():
			field.Min.Y = window.Max.Y - (window.Dy()-size.Y-1)/pitch*pitch
			room.Max.Y = field.Min.Y
		case size.Y <= window.Dy() && 2*(size.X+1) <= window.Dx():
			field.Min.X = window.Max.X - (window.Dx()-size.X-1)/pitch*pitch
			room.Max.X = field.Min.X
		default:
			continue
		}
		return field, p.centredIn(room)
	}
	return window, plate{}
}
