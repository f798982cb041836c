package library

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lifepanel/engine"
)

// logo is an L in a field of 8x8 squares, each of that many pixels.
func logo(square int, ink, ground color.Color) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, 8*square, 8*square))
	draw.Draw(img, img.Rect, image.NewUniform(ground), image.Point{}, draw.Src)
	for _, part := range []image.Rectangle{image.Rect(1, 1, 2, 6), image.Rect(1, 5, 5, 6)} {
		draw.Draw(img, image.Rectangle{part.Min.Mul(square), part.Max.Mul(square)}, image.NewUniform(ink), image.Point{}, draw.Src)
	}
	return img
}

func encoded(t *testing.T, img image.Image, lossy bool) []byte {
	var file bytes.Buffer
	err := png.Encode(&file, img)
	if lossy {
		file.Reset()
		err = jpeg.Encode(&file, img, nil)
	}
	if err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestPictureBecomesCells(t *testing.T) {
	for name, file := range map[string][]byte{
		"white on black":       encoded(t, logo(1, color.White, color.Black), false),
		"black on white":       encoded(t, logo(2, color.Black, color.White), false),
		"black on transparent": encoded(t, logo(25, color.Black, color.Transparent), false),
		"red on green, lossy":  encoded(t, logo(30, color.RGBA{200, 0, 0, 255}, color.RGBA{0, 110, 0, 255}), true),
	} {
		p, err := ReadPicture(bytes.NewReader(file), "logo.png", image.Pt(32, 16), MostPixels)
		if err != nil {
			t.Fatal(err)
		}
		board, _ := engine.New(engine.Config{Width: 32, Height: 16, Rule: engine.Life()})
		if err := p.Place(board); err != nil || board.Population() != 8*4 || board.Grid().LiveBounds() != image.Rect(10, 2, 18, 12) || board.At(17, 11) != 1 {
			t.Errorf("%s: %d cells in %v, %v", name, board.Population(), board.Grid().LiveBounds(), err)
		}
	}
}

func TestBadPictures(t *testing.T) {
	good := encoded(t, logo(4, color.White, color.Black), false)
	for want, file := range map[string][]byte{
		"60000x60000":    []byte("GIF89a\x60\xea\x60\xea\x00\x00\x00"), // a header alone, so decoding would fail in another way
		"cannot be read": good[:len(good)/2],
		"save it again":  []byte("3o!"),
		"one colour":     encoded(t, logo(1, color.White, color.White), false),
	} {
		_, err := ReadPicture(bytes.NewReader(file), "bad.png", image.Pt(8, 8), MostPixels)
		if err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "bad.png") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestPictureInTheFolderFitsAnyBoard(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "Logo.PNG"), encoded(t, logo(9, color.White, color.Black), false), 0o600); err != nil {
		t.Fatal(err)
	}
	e := Scan(dir).Lookup("logo")
	if e == nil || !e.Fits(image.Pt(8, 8)) {
		t.Fatalf("the entry is %+v", e)
	}
	for side, cells := range map[int]int{8: 8, 24: 72} {
		if p, err := e.OpenFor(image.Pt(side, side)); err != nil || p.Cells.Population() != cells {
			t.Errorf("on %dx%d: %v, %v", side, side, p, err)
		}
	}
}
