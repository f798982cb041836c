package patterns

import (
	"image"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"lifepanel/engine"
	"lifepanel/internal/testenv/reference"
)

func written(tb testing.TB, write func(io.Writer, *Pattern) error, p *Pattern) string {
	tb.Helper()
	var text strings.Builder
	if err := write(&text, p); err != nil {
		tb.Fatal(err)
	}
	return text.String()
}

// randomBoard has cells of any state, in a patch anywhere on it.
func randomBoard(tb testing.TB, random *rand.Rand, rule engine.Rule, edges engine.Edges) *engine.Board {
	b, err := engine.New(engine.Config{Width: 1 + random.IntN(90), Height: 1 + random.IntN(20), Rule: rule, Edges: edges})
	if err != nil {
		tb.Fatal(err)
	}
	patch := image.Rect(random.IntN(b.Width()), random.IntN(b.Height()), random.IntN(b.Width()+1), random.IntN(b.Height()+1))
	for range patch.Dx() * patch.Dy() {
		b.Set(patch.Min.X+random.IntN(patch.Dx()), patch.Min.Y+random.IntN(patch.Dy()), engine.State(random.IntN(rule.States())))
	}
	return b
}

func TestBoardsComeBackFromRLE(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	presets := engine.Presets()
	for _, spelling := range []string{
		"/2/256", "R2,C3,S2,4,B3,N#", "R2,C0,S,B3,N*", "R2,C0,S2,B3,N+", "R2,C0,S2,B3,N@891891", "R15,C0,S1111,B1,3,5,7,9,11,13,15,17,19,21,23,25,27,29,31,33,NW" + strings.Repeat("2", 961),
	} {
		presets = append(presets, engine.Preset{Rule: mustRead(t, "x = 1, y = 1, rule = "+spelling+" # a remark\n!").Rule})
	}
	for _, preset := range presets {
		for edges := engine.Wrap; edges <= engine.Open; edges++ {
			b := randomBoard(t, random, preset.Rule, edges)
			text := written(t, WriteRLE, FromBoard(b))
			p := mustRead(t, text)
			if again := placed(t, p, image.Pt(b.Width(), b.Height()), *p.Edges); !again.Equal(b) || p.Board != image.Pt(b.Width(), b.Height()) {
				t.Errorf("%s\ncame back as %s", text, picture(again.Grid()))
			}
			for line := range strings.Lines(text) {
				if len(line) > rleLineLength+1 && !isRLEHeader(line) {
					t.Errorf("a line is too long: %s", line)
				}
			}
		}
	}
}

func TestBoardsComeBackFromPlaintext(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, preset := range engine.Presets() {
		for edges := engine.Wrap; edges <= engine.Open && preset.Rule.States() == 2; edges++ {
			b := randomBoard(t, random, preset.Rule, edges)
			text := written(t, WritePlaintext, FromBoard(b))
			if p := mustRead(t, text); !placed(t, p, p.Board, *p.Edges).Equal(b) {
				t.Errorf("%s\ncame back as %s in %v", text, picture(p.Cells), p.Box)
			}
		}
	}
}

// No run is longer than a cell, so these are the longest files that can be written.
func TestTheLargestBoardsComeBack(t *testing.T) {
	rows := reference.Scale(4, 16, engine.MaxSide)
	for _, test := range []struct {
		write  func(io.Writer, *Pattern) error
		states [2]engine.State
	}{{WritePlaintext, [2]engine.State{0, 1}}, {WriteRLE, [2]engine.State{254, 255}}} {
		cells, _ := engine.NewGrid(engine.MaxSide, rows)
		for i := range engine.MaxSide * rows {
			cells.Set(i%engine.MaxSide, i/engine.MaxSide, test.states[(i+i/engine.MaxSide)%2])
		}
		text := written(t, test.write, &Pattern{Cells: cells})
		if longest := len(text)*(engine.MaxSide/rows) + engine.MaxTableText; longest > MaxBytes || !mustRead(t, text).Cells.Equal(cells) {
			t.Errorf("states %v do not come back, or may take %d bytes", test.states, longest)
		}
	}
}

func TestLibraryComesBack(t *testing.T) {
	for _, p := range Library() {
		writers := 2
		if topState(p.Cells) > 1 {
			writers = 1 // plaintext has no states
		}
		for _, write := range []func(io.Writer, *Pattern) error{WriteRLE, WritePlaintext}[:writers] {
			text := written(t, write, p)
			q := mustRead(t, text)
			if !q.Cells.Equal(p.Cells) || q.Rule != p.Rule || q.Title != p.Title || q.Description != p.Description ||
				q.Discoverer != p.Discoverer || (q.Edges == nil) != (p.Edges == nil) || p.Edges != nil && *q.Edges != *p.Edges {
				t.Errorf("%s\ncame back as %+v", text, q)
			}
		}
	}
}

func TestCommentsCannotBreakOut(t *testing.T) {
	p := &Pattern{Title: "a\nx = 1, y = 1\no!", Description: "Rule: of thumb", Cells: mustRead(t, gliderRLE).Cells}
	for _, write := range []func(io.Writer, *Pattern) error{WriteRLE, WritePlaintext} {
		if got := picture(mustRead(t, written(t, write, p)).Cells); got != gliderPicture {
			t.Errorf("read back %s", got)
		}
	}
}

func TestPlaintextRefusesStates(t *testing.T) {
	var text strings.Builder
	if err := WritePlaintext(&text, mustRead(t, "AB!")); err == nil || text.Len() > 0 {
		t.Errorf("wrote %q, error %v", text.String(), err)
	}
}
