package library

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"
)

func TestPictureInTheFolderFitsAnyBoardWhateverItsName(t *testing.T) {
	dot := image.NewGray(image.Rect(0, 0, 4, 4))
	dot.Pix[5] = 0xff
	var file bytes.Buffer
	if err := png.Encode(&file, dot); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"Logo.PNG", "logo", "logo.jfif"} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, name), file.Bytes(), 0o600); err != nil {
			t.Fatal(err)
		}
		e := (&Folder{Dir: dir}).Start(t.Context(), "logo").Lookup("logo")
		if e == nil || !e.Fits(image.Pt(2, 2)) || e.Notes() != nil {
			t.Fatalf("the entry for %s is %+v", name, e)
		}
		for side, cells := range map[int]int{8: 4, 24: 36} {
			if p, err := e.OpenFor(image.Pt(side, side)); err != nil || p.Cells.Population() != cells {
				t.Errorf("%s on %dx%[2]d: %v, %v", name, side, p, err)
			}
		}
	}
}
