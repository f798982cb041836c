package sim

import (
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/library"
	"lifepanel/internal/library/tables"
	"lifepanel/internal/render/palette"
	"lifepanel/patterns"
)

// draw runs a job for a library pattern on 8x8, and opens the picture.
func draw(t *testing.T, name string, job Job, output Output) io.Reader {
	t.Helper()
	job.Pattern, _ = patterns.Lookup(name)
	output.Path, output.Palette, output.Speed = filepath.Join(t.TempDir(), "out"), palette.Builtin()[0], 5
	job.Size, job.Output = image.Pt(8, 8), &output
	if err := job.Run(io.Discard, NewBar(io.Discard)); err != nil {
		t.Fatal(err)
	}
	file, err := os.Open(output.Path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { file.Close() })
	return file
}

// litLEDs lists the bright LEDs in a picture of an 8x8 panel.
func litLEDs(img image.Image) (lit string) {
	scale := img.Bounds().Dx() / 8
	for i := range 64 {
		c := color.RGBAModel.Convert(img.At(i%8*scale+scale/2, i/8*scale+scale/2)).(color.RGBA)
		if max(c.R, c.G, c.B) >= 64 {
			lit += image.Pt(i%8, i/8).String()
		}
	}
	return lit
}

const lying, standing = "(2,3)(3,3)(4,3)", "(3,2)(3,3)(3,4)"

func TestPNGShowsTheLastGeneration(t *testing.T) {
	for generations, want := range map[int64]string{0: lying, 1001: standing} {
		img, err := png.Decode(draw(t, "blinker", Job{Generations: generations}, Output{Format: PNG}))
		if err != nil {
			t.Fatal(err)
		}
		if got := litLEDs(img); got != want {
			t.Errorf("generation %d lights %s, want %s", generations, got, want)
		}
	}
}

func TestPNGIsNotHeldBackAgainstFlicker(t *testing.T) {
	flashing, err := engine.ParseRule("B012345678/S/C3")
	if err != nil {
		t.Fatal(err)
	}
	job := Job{Start: Start{Rule: flashing, Density: new(0.0)}, Generations: 1}
	img, err := png.Decode(draw(t, "", job, Output{Format: PNG}))
	if err != nil {
		t.Fatal(err)
	}
	if lit := strings.Count(litLEDs(img), "("); lit != 64 {
		t.Errorf("%d of 64 live cells are lit", lit)
	}
}

func TestGIFHasAFrameForEachGeneration(t *testing.T) {
	for _, test := range []struct {
		pattern string
		job     Job
		from    int64
		frames  int
		first   string
	}{
		{"blinker", Job{Generations: 4}, 0, 5, lying},
		{"blinker", Job{Generations: 1003}, 1001, 3, standing},
		{"blinker", Job{Generations: 100, UntilSettled: true}, 0, 2, lying}, // one whole cycle
		{"blinker", Job{Generations: 1}, 50, 1, standing},
	} {
		film, err := gif.DecodeAll(draw(t, test.pattern, test.job, Output{Format: GIF, From: test.from}))
		if err != nil {
			t.Fatal(err)
		}
		if len(film.Image) != test.frames || film.Delay[0] != 20 || litLEDs(film.Image[0]) != test.first {
			t.Errorf("%+v: delays %v, first frame %s", test, film.Delay, litLEDs(film.Image[0]))
		}
	}
}

func TestFindPatternInTheOwnersFolder(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "Mine.cells"), []byte("OO"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"mine", "Mine.cells"} {
		if p, err := FindPattern(name, nil, &library.Folder{Dir: dir, Tables: tables.In()}, image.Point{}); err != nil || p.Cells.Population() != 2 {
			t.Errorf("%s: found %v, %v", name, p, err)
		}
	}
}

func TestBarShowsOnlyInLongRuns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var terminal strings.Builder
		bar := NewBar(&terminal)
		bar.show("running", 1, 10)
		if bar.clear(); terminal.Len() > 0 {
			t.Errorf("a short run drew %q", terminal.String())
		}
		time.Sleep(time.Second)
		bar.show("running", 5, 10)
		bar.show("running", 6, 10) // too soon after the last
		bar.clear()
		if want := eraseLine + "[###############               ]  50% running" + eraseLine; terminal.String() != want {
			t.Errorf("drew %q", terminal.String())
		}
	})
}
