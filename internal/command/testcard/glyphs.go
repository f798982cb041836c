package testcard

import (
	"image"
	"image/color"
)

const glyphWidth, glyphHeight = 3, 5

// glyphs have an octal digit for each row, top first. The card has its own, as
// its layout and the questions of set-up depend on their exact shapes.
var glyphs = map[rune]uint16{
	'F': 0o74644, 'R': 0o65655, 'G': 0o34553, 'B': 0o65656,
	'0': 0o75557, '1': 0o26227, '2': 0o61247, '3': 0o61216, '4': 0o55711,
	'5': 0o74616, '6': 0o34757, '7': 0o71222, '8': 0o75757, '9': 0o75716,
}

func (c *card) text(left, top, scale int, ink color.RGBA, text string) {
	for i, letter := range text {
		for dot := range glyphWidth * glyphHeight {
			if glyphs[letter]>>(glyphWidth*glyphHeight-1-dot)&1 != 0 {
				x, y := left+(i*(glyphWidth+1)+dot%glyphWidth)*scale, top+dot/glyphWidth*scale
				c.fill(image.Rect(x, y, x+scale, y+scale), ink)
			}
		}
	}
}
