package face

import (
	"fmt"
	"image"
	"slices"
	"strings"
)

// MinutesInDay is the number of faces in a day.
const MinutesInDay = 24 * 60

// Time is the four characters of a face. In 12 hours the first may be a space.
type Time string

// TimeOf returns the face for a minute, counted from midnight.
func TimeOf(minute int, twelveHours bool) Time {
	hour := minute / 60 % 24
	if twelveHours {
		return Time(fmt.Sprintf("%2d%02d", (hour+11)%12+1, minute%60))
	}
	return Time(fmt.Sprintf("%02d%02d", hour, minute%60))
}

// String returns the time as it is written: "09:41", or "9:41" in 12 hours.
func (t Time) String() string { return strings.TrimSpace(string(t[:2]) + ":" + string(t[2:])) }

// Glyph is one glyph of a face, in its place.
type Glyph struct {
	Font *Font
	Text string
	At   image.Point
}

// Face is what stands when the noise has gone.
type Face struct {
	Glyphs []Glyph       // of fonts with the same number of generations
	Colon  []image.Point // the corners of blocks
}

// Cells returns the live cells.
func (f Face) Cells() []image.Point {
	cells := BlockCells(f.Colon...)
	for _, g := range f.Glyphs {
		for _, p := range g.Font.Cells(g.Text) {
			cells = append(cells, p.Add(g.At))
		}
	}
	return cells
}

// Slot is the place of one or two digits.
type Slot struct {
	Font *Font
	At   image.Point
}

// Layout is one arrangement of the time.
type Layout struct {
	Name  string
	Size  image.Point // the least window that it needs, in cells
	Slots []Slot      // four for single digits, or two for pairs
	Colon []image.Point
}

// Gliders reports whether the digits are made of blocks, which gliders rebuild.
func (l *Layout) Gliders() bool { return l.Slots[0].Font.Blocks }

// Face returns the face that shows a time.
func (l *Layout) Face(t Time) Face {
	f := Face{Colon: l.Colon}
	each := len(t) / len(l.Slots)
	for i, slot := range l.Slots {
		if text := string(t[i*each : (i+1)*each]); text != " " {
			f.Glyphs = append(f.Glyphs, Glyph{slot.Font, text, slot.At})
		}
	}
	return f
}

// The layouts. Digits that stand too close for each to have noise of its own are grown as pairs.
var (
	Wide = &Layout{
		Name: "wide", Size: image.Pt(64, 32),
		Slots: []Slot{{Blocks, image.Pt(1, 7)}, {Blocks, image.Pt(17, 7)}, {Blocks, image.Pt(37, 7)}, {Blocks, image.Pt(53, 7)}},
		Colon: []image.Point{{31, 11}, {31, 19}},
	}
	Square = &Layout{
		Name: "square", Size: image.Pt(64, 64),
		Slots: []Slot{{largeBlocks, image.Pt(9, 3)}, {largeBlocks, image.Pt(37, 3)}, {largeBlocks, image.Pt(9, 35)}, {largeBlocks, image.Pt(37, 35)}},
	}
	Row = &Layout{
		Name: "row", Size: image.Pt(32, 7),
		Slots: []Slot{{tall, image.Pt(0, 0)}, {tall, image.Pt(8, 0)}, {tall, image.Pt(20, 0)}, {tall, image.Pt(28, 0)}},
		Colon: []image.Point{{15, 1}, {15, 4}},
	}
	Stack = &Layout{
		Name: "stack", Size: image.Pt(13, 16),
		Slots: []Slot{
			{stacked("stack-1", Spill{3, 3, 0, 1}, "012"), image.Pt(0, 0)}, {stacked("stack-2", Spill{1, 3, 3, 1}, digits), image.Pt(8, 0)},
			{stacked("stack-3", Spill{3, 1, 0, 3}, "012345"), image.Pt(0, 10)}, {stacked("stack-4", Spill{1, 1, 3, 3}, digits), image.Pt(8, 10)},
		},
	}
	Pairs = &Layout{
		Name: "pairs", Size: image.Pt(16, 5),
		Slots: []Slot{
			{pairs("hours", Spill{3, 3, 0, 3}, slices.Concat(numbers("%02d", 0, 23), numbers("%2d", 1, 9))), image.Pt(0, 0)},
			{pairs("minutes", Spill{0, 3, 3, 3}, numbers("%02d", 0, 59)), image.Pt(9, 0)},
		},
	}

	// Layouts lists them all, those with gliders first.
	Layouts = []*Layout{Wide, Square, Row, Stack, Pairs}

	largeBlocks = &Font{"large-blocks", image.Pt(5, 7), true, BloomGenerations, Spill{4, 2, 4, 2}, strings.Split(digits, "")}
	tall        = &Font{"tall", image.Pt(4, 7), false, snapGenerations, Spill{1, 3, 1, 3}, strings.Split(digits, "")}
)

// snapGenerations is how long noise takes to snap into digits of single cells.
// With so little room, some digits have no ancestor that is older.
const snapGenerations = 3

func stacked(name string, spill Spill, glyphs string) *Font {
	return &Font{name, image.Pt(5, 6), false, snapGenerations, spill, strings.Split(glyphs, "")}
}

func pairs(name string, spill Spill, glyphs []string) *Font {
	return &Font{name, image.Pt(3, 5), false, snapGenerations, spill, glyphs}
}

func numbers(format string, first, last int) (texts []string) {
	for n := first; n <= last; n++ {
		texts = append(texts, fmt.Sprintf(format, n))
	}
	return texts
}

// Fonts returns every font, once.
func Fonts() []*Font {
	fonts := []*Font{Blocks, Small}
	for _, l := range Layouts {
		for _, slot := range l.Slots {
			if !slices.Contains(fonts, slot.Font) {
				fonts = append(fonts, slot.Font)
			}
		}
	}
	return fonts
}
