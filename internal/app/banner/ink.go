package banner

import (
	"image/color"

	"lifepanel/internal/render/palette"
)

// Ink returns the palette of a message in one colour, such as "red". For no colour it is nil.
func Ink(colour string) (*palette.Palette, error) {
	if colour == "" {
		return nil, nil
	}
	c, err := palette.ParseColor(colour)
	if err != nil {
		return nil, err
	}
	p, err := palette.Custom(colour, []color.RGBA{c})
	return &p, err
}
