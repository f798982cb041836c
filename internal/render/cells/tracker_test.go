package cells

import (
	"image"
	"testing"

	"lifepanel/engine"
	"lifepanel/internal/render/palette"
)

func newBoard(t *testing.T, width, height int, rule string, percent float64) *engine.Board {
	t.Helper()
	parsed, err := engine.ParseRule(rule)
	if err != nil {
		t.Fatal(err)
	}
	b, err := engine.New(engine.Config{Width: width, Height: height, Rule: parsed})
	if err != nil {
		t.Fatal(err)
	}
	b.Soup(7, percent)
	return b
}

// tracked is a board and the tracker that follows it.
type tracked struct {
	tracker
	board *engine.Board
}

func track(scheme palette.Scheme, b *engine.Board) *tracked {
	t := &tracked{board: b}
	t.resize(shapeOf(b.Width(), b.Height()), image.Pt(64, 64))
	t.attach(b, scheme)
	t.read(b, false)
	return t
}

func (t *tracked) step() {
	t.board.Step()
	t.read(t.board, true)
}

func TestAgesAgreeWithCounting(t *testing.T) {
	const width, height = 37, 12
	s := track(palette.ByAge, newBoard(t, width, height, "B3/S1234", 12))
	var lived [width * height]int
	for generation := range 2 * oldest {
		for i := range lived {
			x, y := i%width, i/width
			if lived[i]++; s.board.At(x, y) == 0 {
				lived[i] = 0
			} else if got, want := int(s.tone[s.index(x, y)]), min(lived[i]-1, oldest); got != want {
				t.Fatalf("generation %d: the cell at (%d, %d) has age %d, want %d", generation, x, y, got, want)
			}
		}
		s.step()
	}
}

// Mirroring or turning a board must mirror or turn its colours, which any
// preference for the parent met first would spoil.
func TestInheritedColourHasNoScanOrderBias(t *testing.T) {
	const side = 20
	for name, move := range map[string]func(x, y int) (int, int){
		"mirrored":                func(x, y int) (int, int) { return side - 1 - x, y },
		"turned":                  func(x, y int) (int, int) { return side - 1 - y, x },
		"shifted across the wrap": func(x, y int) (int, int) { return (x + 7) % side, (y + 13) % side },
	} {
		a := track(palette.ByParents, newBoard(t, side, side, "B34/S34", 40))
		moved := newBoard(t, side, side, "B34/S34", 0)
		for i := range side * side {
			x, y := move(i%side, i/side)
			moved.Set(x, y, a.board.At(i%side, i/side))
		}
		b := track(palette.ByParents, moved)
		for i := range side * side {
			b.tone[b.index(move(i%side, i/side))] = a.tone[a.index(i%side, i/side)]
		}
		for range 30 {
			a.step()
			b.step()
		}
		hues := map[uint8]bool{}
		for i := range side * side {
			if x, y := i%side, i/side; a.board.At(x, y) != 0 {
				hue := a.tone[a.index(x, y)]
				if hues[hue] = true; hue != b.tone[b.index(move(x, y))] {
					t.Fatalf("%s: the cell at (%d, %d) has another colour", name, x, y)
				}
			}
		}
		if len(hues) < 20 {
			t.Fatalf("only %d hues are left to compare", len(hues))
		}
	}
}

func TestChildIsBornBetweenItsParents(t *testing.T) {
	for hue := range 256 {
		if got := wheel[hue].hue(); got != uint8(hue) {
			t.Fatalf("hue %d comes back as %d", hue, got)
		}
	}
	blinker := newBoard(t, 5, 5, "life", 0)
	for x := 1; x <= 3; x++ {
		blinker.Set(x, 2, 1)
	}
	s := track(palette.ByParents, blinker)
	for i, hue := range []uint8{240, 10, 36} { // across the wheel's seam
		s.tone[s.index(1+i, 2)] = hue
	}
	s.step()
	if hue := s.tone[s.index(2, 1)]; hue < 6 || hue > 14 {
		t.Errorf("the child has hue %d, want about 10", hue)
	}
}
