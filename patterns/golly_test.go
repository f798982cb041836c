package patterns

import (
	"bytes"
	"image"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"lifepanel/engine"
	"lifepanel/internal/testenv/reference"
)

// gollyShare is where Debian's golly package keeps its patterns and rule tables.
const gollyShare = "/usr/share/golly"

func readPath(path string) (*Pattern, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Read(bytes.NewReader(data), path)
}

func TestEverydayFiles(t *testing.T) {
	const want = "OO..........O./O...........OO/............../............../...O........../..OOO........."
	paths, _ := filepath.Glob(reference.Path(t, "life", "files", "*"))
	if len(paths) < 24 {
		t.Fatalf("found %d files", len(paths))
	}
	for _, path := range paths {
		p, err := readPath(path)
		if err != nil {
			t.Error(err)
			continue
		}
		if b := placed(t, p, image.Pt(14, 6), engine.Wrap); picture(b.Grid()) != want || b.Rule() != engine.Life() || p.Notes != nil {
			t.Errorf("%s: %s under %s, notes %q", path, picture(b.Grid()), b.Rule(), p.Notes)
		}
	}
}

// inGolly returns the cells after bgolly has read a file by itself and run it.
func inGolly(t *testing.T, path string, generations int) *engine.Grid {
	t.Helper()
	cells, _ := runGolly(t, path, gollyShare+"/Rules", generations)
	if cells == nil {
		t.Fatalf("bgolly does not open %s", path)
	}
	return cells
}

func TestGollyReadsWhatIsWritten(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	path := filepath.Join(t.TempDir(), "written")
	save := func(write func(io.Writer, *Pattern) error, p *Pattern) {
		if err := os.WriteFile(path, []byte(written(t, write, p)), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range []string{"life", "seeds", "B2/S34H", "B13/S13V", "B13/S13X", "B2-a/S12", "star-wars", "B2/S/C40", "wireworld", "R2,C0,M1,S5..12,B7..9,NM"} {
		rule, err := engine.ParseRule(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, edges := range []engine.Edges{engine.Wrap, engine.Wall} {
			b := randomBoard(t, random, rule, edges)
			for b.Population() < 40 {
				b = randomBoard(t, random, rule, edges)
			}
			save(WriteRLE, FromBoard(b))
			if b.Advance(12); !inGolly(t, path, 12).Equal(cropped(b.Grid())) {
				t.Errorf("Golly runs %s with %s edges differently", name, edges)
			}
		}
	}
	for _, p := range []*Pattern{mustLookup(t, "and-gate-00"), {Cells: mustLookup(t, "pulsar").Cells}} {
		for _, write := range []func(io.Writer, *Pattern) error{WriteRLE, WritePlaintext} {
			if save(write, p); !inGolly(t, path, 0).Equal(p.Cells) {
				t.Errorf("Golly misreads\n%s", written(t, write, p))
			}
		}
	}
}

func TestFilesThatWereMisread(t *testing.T) {
	for name, want := range map[string]struct {
		generations int
		cells       string
	}{
		"map-padding.rle": {1, "bo$obo$bo!"}, "birth-only.rle": {1, "2o2$2o!"}, "odd-on-even-plane.rle": {1, "bo$2o$obo!"},
		"larger-than-grid.rle": {5, "4o2$4o!"}, "agar.rle": {5, "8o2$8o2$8o2$8o!"}, "torus-position.rle": {0, "2o$2o!"},
		"ellipsis.rle": {0, gliderRLE}, "counted-picture.l": {0, gliderRLE}, "zeros.cells": {0, gliderRLE},
		"spreadsheet.txt": {0, gliderRLE}, "dblife-offset.l": {0, gliderRLE}, "life105-coordinates.lif": {0, gliderRLE},
	} {
		p, err := readPath(reference.Path(t, "life", "misread", name))
		if err != nil {
			t.Fatal(err)
		}
		if got := evolve(t, p, want.generations); !got.Equal(mustRead(t, want.cells).Cells) || (p.Notes != nil) != (name == "larger-than-grid.rle") {
			t.Errorf("%s gives %s, with notes %q", name, picture(got), p.Notes)
		}
	}
}
