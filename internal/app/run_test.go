package app

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/library"
	"lifepanel/internal/settings"
	"lifepanel/patterns"
)

func TestSavedBoardGoesOnAsItWould(t *testing.T) {
	for _, preset := range engine.Presets() {
		for _, edges := range []string{"wrap", "wall"} {
			d := newDesk(t, panel(16, 16)+"[life]\nedges = '"+edges+"'\nrule = '"+preset.Name+"'\n")
			d.run().Board.Advance(3)
			for i := range 16 { // off centre
				d.run().Board.Set(0, i, 0)
				d.run().Board.Set(1, i, 0)
			}
			want := d.run().Board.Clone()
			var file strings.Builder
			if err := patterns.WriteRLE(&file, d.Pattern()); err != nil {
				t.Fatal(err)
			}
			d.load(file.String())
			got := d.run().Board
			if preset.Rule.Family() != engine.Genetic { // whose chance is drawn afresh
				got.Advance(5)
				want.Advance(5)
			}
			gotCells, wantCells := got.Grid(), want.Grid()
			if got.Population() != want.Population() || edges == "wall" && !gotCells.Equal(wantCells) {
				t.Errorf("%s with %s edges went another way after loading", preset.Name, edges)
			}
		}
	}
}

func TestZoomKeepsADrawingThatHasDiedOut(t *testing.T) {
	d := newDesk(t, panel(16, 16))
	d.load("2o!")
	d.wait(time.Second)
	d.mustSet(settings.Zoom, "2")
	expect(t, "width and cells", [2]int{d.Status().Width, d.Status().Population}, [2]int{8, 2})
}

func TestChosenPatternStartsWhenItsFileArrives(t *testing.T) {
	d := newDesk(t, matrix+"[life]\npattern = 'mine'\n")
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "mine.rle"), []byte("3o!"), 0o600); err != nil {
		t.Fatal(err)
	}
	d.SetLibrary(library.Scan(dir))
	expect(t, "pattern", d.Status().Pattern, "mine")
}
