// Package font holds the panel's two bitmap fonts, which are drawn in the text files beside it.
package font

import (
	_ "embed" // for the glyph sheets
	"strings"
	"unicode"
	"unicode/utf8"
)

var (
	//go:embed small.txt
	smallSheet string
	//go:embed large.txt
	largeSheet string
)

// The fonts. Small has capitals only, and shows lower case as capitals.
// It is too low for a raised digit, so it draws ² as ^2.
var (
	Small = parse(smallSheet, 5, 5, 1)
	Large = parse(largeSheet, 7, 9, 2)
)

// On and Off show a switch in the small font.
const (
	On  = "■"
	Off = "□"
)

// Gap is the number of blank columns between two glyphs.
const Gap = 1

// Glyph is a character's columns from left to right. Bit y of a column is its pixel in row y.
type Glyph []uint16

// Font is a proportional bitmap font.
type Font struct {
	// Cap is the height of a capital, and Height that of a line with its descenders.
	Cap, Height int

	ascii [utf8.RuneSelf]Glyph
	other map[rune]Glyph
}

// Each character of foreign is shown as the one at the same place in familiar.
const (
	foreign  = "ÀÁÂÃÄÅÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝàáâãäåçèéêëìíîïñòóôõöøùúûüýÿß‘’“”–—−…•\u00a0"
	familiar = `AAAAAACEEEEIIIINOOOOOOUUUUYaaaaaaceeeeiiiinoooooouuuuyys''""---.· `
)

// parse reads a sheet: strips of glyphs, each under a line that names its characters.
func parse(sheet string, capHeight, height, space int) *Font {
	f := &Font{Cap: capHeight, Height: height, other: map[rune]Glyph{}}
	for strip := range strings.SplitSeq(strings.TrimSpace(sheet), "\n\n") {
		lines := strings.Split(strip, "\n")
		names := []rune(strings.ReplaceAll(lines[0], " ", ""))
		for y, line := range lines[1:] {
			for i, row := range strings.Fields(line) {
				if y == 0 {
					f.other[names[i]] = make(Glyph, len(row))
				}
				for x, pixel := range row {
					if pixel == '#' {
						f.other[names[i]][x] |= 1 << y
					}
				}
			}
		}
	}
	for r := range f.ascii {
		g, ok := f.other[rune(r)]
		if !ok {
			g, ok = f.other[unicode.ToUpper(rune(r))]
		}
		if !ok {
			g = make(Glyph, space) // space and control characters
		}
		f.ascii[r] = g
	}
	standIns := []rune(familiar)
	for i, r := range []rune(foreign) {
		f.other[r] = f.Glyph(standIns[i])
	}
	return f
}

// Glyph returns the shape of r, or of a question mark if the font has none. It must not be changed.
func (f *Font) Glyph(r rune) Glyph {
	if uint32(r) < utf8.RuneSelf {
		return f.ascii[r]
	}
	if g, ok := f.other[r]; ok {
		return g
	}
	return f.ascii['?']
}

// Has reports whether both fonts can draw r.
func Has(r rune) bool { return r >= ' ' && r <= '~' || Small.other[r] != nil && Large.other[r] != nil }

// Width returns the width of text in pixels.
func (f *Font) Width(text string) int {
	width := 0
	for _, r := range text {
		width += len(f.Glyph(r)) + Gap
	}
	return max(width-Gap, 0)
}

// Break splits text after the last word that fits width. If not even the first
// word fits, line is that word.
func (f *Font) Break(text string, width int) (line, rest string) {
	end, used := -1, -Gap
	for i, r := range text {
		if r == ' ' {
			end = i
		}
		if used += len(f.Glyph(r)) + Gap; used > width && end >= 0 {
			return strings.TrimRight(text[:end], " "), strings.TrimLeft(text[end:], " ")
		}
	}
	return text, ""
}
