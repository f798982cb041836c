package tables

import (
	"image"
	"io/fs"
	"slices"
	"testing"

	"lifepanel/internal/clock/face"
	"lifepanel/internal/clock/timeline"
)

func TestNoiseBecomesItsGlyphWithinItsRoom(t *testing.T) {
	for _, font := range face.Fonts() {
		for _, glyph := range font.Glyphs {
			cells, err := Noise(font, glyph)
			if err != nil {
				t.Fatal(err)
			}
			p, want := timeline.PatchOf(cells), timeline.PatchOf(font.Cells(glyph))
			if p.Equal(want) {
				t.Errorf("%s %q is there from the start", font.Name, glyph)
			}
			var used image.Rectangle
			for range font.Generations {
				used, p = used.Union(p.Bounds), p.Step()
			}
			if !p.Equal(want) || !used.In(font.Room(glyph)) {
				t.Errorf("%s %q uses %v and becomes %v", font.Name, glyph, used, p.Cells())
			}
		}
	}
}

func TestTablesAreSmallAndAllInUse(t *testing.T) {
	var used []string
	for _, font := range face.Fonts() {
		used = append(used, NoiseFile(font))
	}
	for _, l := range face.Layouts {
		used = append(used, ChangesFile(l))
	}
	names, _ := fs.Glob(files, "*")
	size := 0
	for _, name := range names {
		table, _ := files.ReadFile(name)
		if size += len(table); !slices.Contains(used, name) {
			t.Errorf("nothing reads %s: delete it", name)
		}
	}
	if t.Logf("%d bytes", size); size == 0 || size > 1_500_000 {
		t.Error("want at most 1.5 MB")
	}
}
