package sim

import (
	"bytes"
	"encoding/json"
	"image"
	"io"
	"path/filepath"
	"testing"

	"lifepanel/engine"
	"lifepanel/internal/library"
	"lifepanel/internal/library/tables"
	"lifepanel/internal/render/palette"
	"lifepanel/patterns"
)

func TestEveryFormatIsReadBack(t *testing.T) {
	for _, size := range []image.Point{{8, 8}, {32, 8}, {400, 9}} {
		for _, format := range []Format{RLE, Plaintext, PNG, GIF} {
			path := filepath.Join(t.TempDir(), "out"+string(format))
			job := Job{Start: Start{Size: size, Seed: 3}, Generations: 2, Output: &Output{Path: path, Format: format, Palette: palette.Builtin()[0], Speed: 5, From: 2}}
			want, err := job.board(nil)
			if err == nil {
				err = job.Run(io.Discard, NewBar(io.Discard))
			}
			if err != nil {
				t.Fatal(err)
			}
			want.Advance(2)
			p, err := FindPattern(path, nil, &library.Folder{Tables: tables.In()}, size)
			if err != nil {
				t.Fatal(err)
			}
			if got, err := (Start{Size: size, Pattern: p}).board(nil); err != nil || !got.Grid().Equal(want.Grid()) {
				t.Errorf("%v as %s comes back with %d of %d cells: %v", size, format, p.Cells.Population(), want.Population(), err)
			}
		}
	}
}

func TestJSONGivesEveryStateExactly(t *testing.T) {
	rule, _ := engine.ParseRule("/2/256")
	cells, _ := engine.NewGrid(16, 16)
	for i := range 256 {
		cells.Set(i%16, i/16, engine.State(i))
	}
	statesOf := func(start Start) [][]int {
		var out bytes.Buffer
		var report struct{ States [][]int }
		if err := (Job{Start: start, JSON: true}).Run(&out, NewBar(io.Discard)); err != nil {
			t.Fatal(err)
		} else if err := json.Unmarshal(out.Bytes(), &report); err != nil {
			t.Fatal(err)
		}
		return report.States
	}
	states := statesOf(Start{Size: image.Pt(16, 16), Pattern: &patterns.Pattern{Cells: cells, Rule: rule}})
	for i := range 256 {
		if states[i/16][i%16] != i {
			t.Errorf("state %d is given as %d", i, states[i/16][i%16])
		}
	}
	if states := statesOf(Start{}); states != nil {
		t.Errorf("Life has the states %v", states)
	}
}
