package sim

import (
	"bytes"
	"fmt"
	"image"
	"image/gif"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"lifepanel/internal/clock"
	"lifepanel/internal/render/palette"
	"lifepanel/internal/render/viewport"
	"lifepanel/internal/testenv/reference"
)

var halfPastEleven = time.Date(2030, time.January, 1, 23, 30, 0, 0, time.UTC)

// Golly runs the file on its own endless plane, and must find in it what the panel shows.
func TestGollyFindsEveryFace(t *testing.T) {
	if testing.Short() {
		t.Skip("runs bgolly")
	}
	bgolly := reference.Tool(t, "bgolly", "golly")
	for _, job := range []ClockJob{
		{Options: clock.Options{Panel: image.Pt(64, 32)}, Minutes: reference.Scale(0, 3, 60)},
		{Options: clock.Options{Panel: image.Pt(64, 64), TwelveHours: true}, Minutes: reference.Scale(0, 1, 31)},
		{Options: clock.Options{Panel: image.Pt(100, 40), Seed: 5}, Minutes: 1},
		{Options: clock.Options{Panel: image.Pt(32, 8)}},
	} {
		job.Start = halfPastEleven
		var printed bytes.Buffer
		path := filepath.Join(t.TempDir(), "clock.rle")
		if err := job.Run(&printed, NewBar(io.Discard)); err != nil {
			t.Fatal(err)
		} else if err := os.WriteFile(path, printed.Bytes(), 0o600); err != nil {
			t.Fatal(err)
		}
		faces := regexp.MustCompile(`(?m)^#C Face (\S+) at generation (\d+)$`).FindAllStringSubmatch(printed.String(), -1)
		if len(faces) != 1+job.Minutes {
			t.Fatalf("%v: %d faces for %d more minutes", job.Panel, len(faces), job.Minutes)
		}
		run, err := clock.New(job.Options, job.Start)
		if err != nil {
			t.Fatal(err)
		}
		reached, stood := 0, ""
		for _, f := range faces {
			for run.Face() == "" || run.Face() == stood {
				run.Step()
			}
			generation, _ := strconv.Atoi(f[2])
			next := filepath.Join(filepath.Dir(path), f[2]+".rle")
			golly := exec.CommandContext(t.Context(), bgolly, "-q", "-q", "-m", strconv.Itoa(generation-reached), "-o", next, path)
			if said, err := golly.CombinedOutput(); err != nil {
				t.Fatalf("%v\n%s", err, said)
			}
			if stood = run.Face(); stood != f[1] || !showsSame(readScattered(t, next), run, job.Panel) {
				t.Fatalf("%v: Golly does not find %s at generation %d, where the file has %s", job.Panel, stood, generation, f[1])
			}
			path, reached = next, generation
		}
	}
}

// readScattered returns the cells of an RLE file that Golly wrote.
func readScattered(t *testing.T, path string) map[image.Point]bool {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	_, body, _ := strings.Cut(string(text), "B3/S23")
	cells, count := map[image.Point]bool{}, 0
	var at image.Point
	for _, c := range body {
		if c >= '0' && c <= '9' {
			count = 10*count + int(c-'0')
			continue
		}
		switch n := max(count, 1); c {
		case '$':
			at = image.Pt(0, at.Y+n)
		case 'b':
			at.X += n
		case 'o':
			for end := at.X + n; at.X < end; at.X++ {
				cells[at] = true
			}
		}
		count = 0
	}
	return cells
}

// showsSame reports whether some window on the cells is what the panel shows. Golly does not say where its cells are.
func showsSame(cells map[image.Point]bool, run *clock.Run, panel image.Point) bool {
	window := viewport.New(panel, run.Board().Config(), run.View()).Window()
	var alive, dead []image.Point
	for i := range window.Dx() * window.Dy() {
		if p := window.Min.Add(image.Pt(i%window.Dx(), i/window.Dx())); run.Board().At(p.X, p.Y) != 0 {
			alive = append(alive, p)
		} else {
			dead = append(dead, p)
		}
	}
	for first := range cells {
		lives := func(p image.Point) bool { return cells[p.Sub(alive[0]).Add(first)] }
		if !slices.ContainsFunc(alive, func(p image.Point) bool { return !lives(p) }) && !slices.ContainsFunc(dead, lives) {
			return true
		}
	}
	return false
}

func TestClockGIFCutsTheWaitsShort(t *testing.T) {
	for _, panel := range []image.Point{{32, 8}, {8, 8}}[:reference.Scale(0, 2, 2)] {
		path := filepath.Join(t.TempDir(), fmt.Sprint(panel.X, ".gif"))
		job := ClockJob{clock.Options{Panel: panel}, halfPastEleven, 1, &Output{Path: path, Format: GIF, Palette: palette.Builtin()[0]}}
		if err := job.Run(io.Discard, NewBar(io.Discard)); err != nil {
			t.Fatal(err)
		}
		file, _ := os.ReadFile(path)
		film, err := gif.DecodeAll(bytes.NewReader(file))
		if err != nil {
			t.Fatal(err)
		}
		var length time.Duration
		for _, delay := range film.Delay {
			length += time.Duration(delay) * 10 * time.Millisecond
		}
		if len(film.Image) < 10 || length < 2*faceTime || length > 15*time.Second {
			t.Errorf("%v: %d frames in %v", panel, len(film.Image), length)
		}
	}
}
