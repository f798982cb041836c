// Package face says what the clock looks like: its fonts, and where each
// digit stands. The table makers and the clock share it, so a change here
// needs `go generate ./internal/clock`.
package face

import (
	"image"
	"slices"
	"strings"
)

// BlockPitch is the distance in cells between the blocks of a glyph. Any closer,
// and three blocks round a corner would give a birth.
const BlockPitch = 4

// BloomGenerations is how long noise takes to burn down to blocks.
const BloomGenerations = 36

// Spill is how many cells the noise that becomes a glyph may reach beyond it.
// Glyphs cannot disturb each other while two dead cells lie between their spills.
type Spill struct{ Left, Up, Right, Down int }

// Font is a set of glyphs that grow out of noise in the same number of generations.
type Font struct {
	Name        string      // in the tables
	Dots        image.Point // the size of a digit
	Blocks      bool        // a dot is a block, which lasts; otherwise a cell, which does not
	Generations int
	Spill       Spill
	Glyphs      []string
}

const (
	digits  = "0123456789"
	letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ!?-.:"
)

// The fonts of messages. The wide glider clock uses the digits of Blocks.
var (
	Blocks = &Font{"blocks", image.Pt(3, 5), true, BloomGenerations, Spill{2, 6, 2, 6}, strings.Split(digits+letters, "")}
	Small  = &Font{"small", image.Pt(3, 5), false, 4, Spill{1, 3, 1, 3}, strings.Split(digits+letters, "")}
)

// shapes holds the glyphs that are not digits, five dots high.
var shapes = map[rune]string{
	'A': "### #.# ### #.# #.#", 'B': "##. #.# ##. #.# ##.", 'C': "### #.. #.. #.. ###", 'D': "##. #.# #.# #.# ##.",
	'E': "### #.. ### #.. ###", 'F': "### #.. ### #.. #..", 'G': "#### #... #.## #..# ####", 'H': "#.# #.# ### #.# #.#",
	'I': "### .#. .#. .#. ###", 'J': "..# ..# ..# #.# ###", 'K': "#.# #.# ##. #.# #.#", 'L': "#.. #.. #.. #.. ###",
	'M': "#...# ##.## #.#.# #...# #...#", 'N': "#..# ##.# #.## #..# #..#", 'O': "### #.# #.# #.# ###",
	'P': "### #.# ### #.. #..", 'Q': ".##. #..# #..# #.#. .#.#", 'R': "##. #.# ##. #.# #.#", 'S': ".## #.. .#. ..# ##.",
	'T': "### .#. .#. .#. .#.", 'U': "#.# #.# #.# #.# ###", 'V': "#.# #.# #.# #.# .#.",
	'W': "#...# #...# #.#.# ##.## #...#", 'X': "#.# #.# .#. #.# #.#", 'Y': "#.# #.# .#. .#. .#.", 'Z': "### ..# .#. #.. ###",
	'!': "# # # . #", '?': "##. ..# .#. ... .#.", '-': "... ... ### ... ...", '.': ". . . . #", ':': ". # . # .",
}

// segments lists the lit segments of each digit, named as on a seven-segment display.
var segments = [10]string{"abcdef", "", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg"}

// strokes returns the dots of one character as rectangles, and its width in dots.
func (f *Font) strokes(c rune) (strokes []image.Rectangle, width int) {
	w, h := f.Dots.X, f.Dots.Y
	middle := (h - 1) / 2
	switch {
	case c == ' ':
	case c == '1': // with a flag and a foot, or it would read as the side of its neighbour
		x := w / 2
		strokes = append(strokes, image.Rect(x, 0, x+1, h), image.Rect(x-1, 1, x, 2), image.Rect(x-1, h-1, x+2, h))
	case c >= '0' && c <= '9':
		all := [...]image.Rectangle{
			image.Rect(0, 0, w, 1), image.Rect(w-1, 0, w, middle+1), image.Rect(w-1, middle, w, h), image.Rect(0, h-1, w, h),
			image.Rect(0, middle, 1, h), image.Rect(0, 0, 1, middle+1), image.Rect(0, middle, w, middle+1),
		}
		for _, segment := range segments[c-'0'] {
			strokes = append(strokes, all[segment-'a'])
		}
	default:
		for y, row := range strings.Fields(shapes[c]) {
			for x, dot := range row {
				if w = len(row); dot == '#' {
					strokes = append(strokes, image.Rect(x, y, x+1, y+1))
				}
			}
		}
	}
	return strokes, w
}

// Marks returns the top left cell of each dot of a glyph, and the glyph's size in
// cells. A glyph of several characters has one empty dot between them.
func (f *Font) Marks(glyph string) (marks []image.Point, size image.Point) {
	pitch, side := f.dot()
	left := 0
	for _, c := range glyph {
		strokes, width := f.strokes(c)
		for i := range width * f.Dots.Y {
			dot := image.Pt(i%width, i/width)
			if slices.ContainsFunc(strokes, dot.In) {
				marks = append(marks, image.Pt(left+dot.X, dot.Y).Mul(pitch))
			}
		}
		left += width + 1
	}
	return marks, image.Pt((left-2)*pitch+side, (f.Dots.Y-1)*pitch+side)
}

// Lines returns the dots of a glyph, each stretched to meet its neighbours to the right and below.
func (f *Font) Lines(glyph string) (lines []image.Rectangle) {
	marks, _ := f.Marks(glyph)
	pitch, side := f.dot()
	for _, at := range marks {
		dot := image.Rect(0, 0, side, side).Add(at)
		lines = append(lines, dot)
		for _, step := range []image.Point{{pitch, 0}, {0, pitch}} {
			if f.Blocks && slices.Contains(marks, at.Add(step)) {
				lines = append(lines, dot.Union(dot.Add(step)))
			}
		}
	}
	return lines
}

// dot returns the distance between dots and the side of one, in cells.
func (f *Font) dot() (pitch, side int) {
	if f.Blocks {
		return BlockPitch, 2
	}
	return 1, 1
}

// Cells returns the live cells of a glyph.
func (f *Font) Cells(glyph string) []image.Point {
	marks, _ := f.Marks(glyph)
	if f.Blocks {
		return BlockCells(marks...)
	}
	return marks
}

// Room returns the cells that a glyph's noise may use.
func (f *Font) Room(glyph string) image.Rectangle {
	_, size := f.Marks(glyph)
	return image.Rect(-f.Spill.Left, -f.Spill.Up, size.X+f.Spill.Right, size.Y+f.Spill.Down)
}

// BlockCells returns the cells of the blocks that have the given top left corners.
func BlockCells(corners ...image.Point) (cells []image.Point) {
	for _, p := range corners {
		cells = append(cells, p, p.Add(image.Pt(1, 0)), p.Add(image.Pt(0, 1)), p.Add(image.Pt(1, 1)))
	}
	return cells
}
