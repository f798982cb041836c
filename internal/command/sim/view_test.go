package sim

import (
	"bytes"
	"encoding/json"
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"lifepanel/engine"
	"lifepanel/internal/autopilot/camera"
	"lifepanel/internal/render/palette"
	"lifepanel/internal/testenv/footage"
	"lifepanel/patterns"
)

type viewed struct {
	Camera [][2]int
	Zoom   []float64
	Cells  []string
}

func view(t *testing.T, job Job) (v viewed) {
	t.Helper()
	var out bytes.Buffer
	job.JSON = true
	if err := job.Run(&out, NewBar(io.Discard)); err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(out.Bytes(), &v); err != nil {
		t.Fatalf("%v in %s", err, out.Bytes())
	}
	return v
}

func TestViewListsACalmCornerForEachGeneration(t *testing.T) {
	job := Job{Start: Start{Size: image.Pt(48, 40), Seed: 3}, Generations: 250}
	plain := view(t, job)
	job.View = &View{Options: camera.Options{Panel: image.Pt(16, 8), Zooms: camera.Auto(), Speed: 10}}
	long := view(t, job)
	if len(long.Camera) != 251 || len(long.Zoom) != 251 || plain.Camera != nil || !slices.Equal(long.Cells, plain.Cells) {
		t.Fatalf("%d corners and %d zooms, or the view changed the cells", len(long.Camera), len(long.Zoom))
	}
	film := footage.Film{World: job.config(), Panel: job.View.Panel, Speed: 10, Corners: long.Camera, Zooms: long.Zoom}
	if err := film.Check(); err != nil || film.Moving() == 0 {
		t.Errorf("moving %.0f%% of the time: %v", film.Moving(), err)
	}
	job.Generations = 60
	if short := view(t, job); !slices.Equal(short.Camera, long.Camera[:61]) {
		t.Error("the path depends on where the run stops")
	}
}

func TestPictureShowsTheWindow(t *testing.T) {
	const side = 40
	job := Job{Start: Start{Size: image.Pt(side, side), Edges: new(engine.Wrap)}, View: &View{Options: camera.Options{Panel: image.Pt(8, 8), Speed: 10}}}
	job.Pattern, _ = patterns.Lookup("glider")
	for _, job.Generations = range []int64{0, 82} { // the second is on the seam
		job.Output = &Output{Path: filepath.Join(t.TempDir(), "out"), Format: PNG, Palette: palette.Builtin()[0], Speed: 10}
		v, want, cells := view(t, job), "", 0
		corner := v.Camera[job.Generations]
		for i := range 64 {
			if v.Cells[(corner[1]+i/8)%side][(corner[0]+i%8)%side] == 'O' {
				want, cells = want+image.Pt(i%8, i/8).String(), cells+1
			}
		}
		file, err := os.ReadFile(job.Output.Path)
		if err != nil {
			t.Fatal(err)
		}
		img, err := png.Decode(bytes.NewReader(file))
		if err != nil {
			t.Fatal(err)
		}
		if got := litLEDs(img); got != want || cells != 5 {
			t.Errorf("generation %d from %v lights %s, want the glider's five: %s", job.Generations, corner, got, want)
		}
	}
}
