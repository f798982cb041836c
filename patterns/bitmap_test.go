package patterns

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"math/rand/v2"
	"strings"
	"testing"

	"lifepanel/engine"
)

var inks = map[rune]color.Color{
	'k': color.Black, 'w': color.White, ' ': color.Transparent, 'y': color.RGBA{255, 210, 0, 255}, 'r': color.RGBA{200, 0, 0, 255},
	'g': color.RGBA{0, 110, 0, 255}, 'h': color.NRGBA{0, 0, 255, 100},
}

// art draws rows of inks, with / between them, as squares of a size.
func art(rows string, square int) *image.NRGBA {
	lines := strings.Split(rows, "/")
	img := image.NewNRGBA(image.Rect(0, 0, len(lines[0])*square, len(lines)*square))
	for y, line := range lines {
		for x, ink := range line {
			paint(img, image.Rect(x*square, y*square, (x+1)*square, (y+1)*square), ink)
		}
	}
	return img
}

func paint(img *image.NRGBA, area image.Rectangle, ink rune) {
	draw.Draw(img, area, image.NewUniform(inks[ink]), image.Point{}, draw.Src)
}

func asPNG(tb testing.TB, img image.Image) string {
	tb.Helper()
	var file strings.Builder
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, img); err != nil {
		tb.Fatal(err)
	}
	return file.String()
}

// shownOn returns the cells of a board that has been given a picture file.
func shownOn(tb testing.TB, board image.Point, file string) string {
	tb.Helper()
	p, err := Reader{Board: board}.Read(strings.NewReader(file), "any.rle")
	if err != nil {
		tb.Fatal(err)
	}
	return picture(placed(tb, p, board, engine.Wrap).Grid())
}

func TestWhatComesAliveInAPicture(t *testing.T) {
	const letter, icon = "...../.O.../.O.../.OOO./.....", ".OOO./O.O.O/OOOOO/OOOOO/.OOO."
	for _, test := range []struct{ cells, inks string }{
		{letter, "kw"}, {letter, "wk"}, {letter, " k"}, {letter, " w"}, {letter, " h"}, {letter, "gr"},
		{icon, " y"}, {icon, " k"}, {icon, "wy"}, {icon, "wk"}, {icon, "ky"},
		{"O...O/.O.O./..O../.O.O./O...O", "wk"},
		{"OOOOO/OOOOO/OO.OO/OOOOO/OOOOO", " r"},
	} {
		for _, square := range []int{1, 2, 25} {
			img := art(strings.NewReplacer(".", test.inks[:1], "O", test.inks[1:]).Replace(test.cells), square)
			if got := shownOn(t, image.Pt(5, 5), asPNG(t, img)); got != test.cells {
				t.Errorf("%q at %d pixels: got %s, want %s", test.inks, square, got, test.cells)
			}
		}
	}
	for rows, want := range map[string]string{
		"     / rk  / yw  /     /     ": "...../.OO../.OO../...../.....", // any colour, on nothing
		" wwww/wwkww/wwkww/wwwww/wwwww": "...../..O../..O../...../.....", // a card with a corner cut off
	} {
		if got := shownOn(t, image.Pt(5, 5), zipped(asPNG(t, art(rows, 3)))); got != want {
			t.Errorf("%q: got %s, want %s", rows, got, want)
		}
	}
	var lossy bytes.Buffer
	if err := jpeg.Encode(&lossy, art(strings.NewReplacer(".", "g", "O", "r").Replace(letter), 30), nil); err != nil {
		t.Fatal(err)
	}
	if got := shownOn(t, image.Pt(5, 5), lossy.String()); got != letter {
		t.Errorf("as JPEG: got %s", got)
	}
	if _, err := Read(strings.NewReader(asPNG(t, art("ww", 4))), "f"); err == nil || !strings.HasPrefix(err.Error(), "f: the picture is all of one colour") {
		t.Errorf("a blank picture gives %v", err)
	}
}

func TestPixelArtComesOutCellForCell(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 40 {
		rows := "wwwwwwww"
		for range 5 {
			rows += "/w"
			for range 6 {
				rows += string("wk"[random.IntN(2)])
			}
			rows += "w"
		}
		square, grown := 1+random.IntN(12), 1+random.IntN(2)
		want := mustRead(t, strings.NewReplacer("w", strings.Repeat(".", grown), "k", strings.Repeat("O", grown), "/", "\n").Replace(rows))
		got, err := Reader{Board: image.Pt(8*grown, 40)}.Read(strings.NewReader(asPNG(t, art(rows, square*grown))), "")
		if err != nil || got.Cells.Population() != want.Cells.Population()*grown || grown == 1 && !got.Cells.Equal(want.Cells) {
			t.Fatalf("%s at %d pixels came out wrong: %v", rows, square*grown, err)
		}
	}
}

func TestPicturesFitTheBoard(t *testing.T) {
	for _, test := range []struct{ pixels, board, want image.Point }{
		{image.Pt(8, 4), image.Pt(30, 30), image.Pt(24, 12)},
		{image.Pt(300, 100), image.Pt(32, 8), image.Pt(24, 8)},
		{image.Pt(9000, 1), image.Pt(32, 8), image.Pt(32, 1)},
		{image.Pt(8, 4), image.Point{}, image.Pt(8, 4)},
		{image.Pt(256, 128), image.Point{}, image.Pt(64, 32)},
	} {
		if got := bitmapSize(test.pixels, test.board); got != test.want {
			t.Errorf("%v on %v takes %v, want %v", test.pixels, test.board, got, test.want)
		}
	}
}

func TestThinLinesAreOneCellWideWhereverTheyLie(t *testing.T) {
	const cell = 16
	for offset := range cell {
		for _, width := range []int{1, 2, 5} {
			img := art("wwwwwwww/wwwwwwww/wwwwwwww/wwwwwwww/wwwwwwkw/wwwwwwww", cell) // A solid shape does not hide them.
			paint(img, image.Rect(cell+offset, cell, cell+offset+width, 5*cell), 'k')
			paint(img, image.Rect(4*cell, cell+offset, 7*cell, cell+offset+width), 'k')
			got := shownOn(t, image.Pt(8, 6), asPNG(t, img))
			want := "......../.O..OOO./.O....../.O....../.O....O./........"
			if 2*offset+width >= 2*cell {
				want = "......../..O...../..O.OOO./..O...../..O...O./........"
			}
			if got != want {
				t.Errorf("lines of %d pixels at %d: got %s, want %s", width, offset, got, want)
			}
		}
	}
	outline := art("w", 6*cell)
	paint(outline, image.Rect(20, 20, 76, 76), 'k')
	paint(outline, image.Rect(22, 22, 74, 74), 'w')
	if got := shownOn(t, image.Pt(6, 6), asPNG(t, outline)); got != "....../.OOOO./.O..O./.O..O./.OOOO./......" {
		t.Errorf("the outline is %s", got)
	}
}
