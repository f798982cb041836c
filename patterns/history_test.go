package patterns

import (
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"lifepanel/engine"
)

func TestBoundaryCellsActAsInGolly(t *testing.T) {
	const side, generations = 24, 12
	random := rand.New(rand.NewPCG(5, 6))
	// The boundary cells in the corners keep the pattern's box the same, far from all that moves.
	const margin = generations + 2
	const whole = side + 2*margin
	rle := fmt.Sprintf("x = %d, y = %[1]d, rule = LifeHistory\nF%d$", whole, margin)
	for range side {
		rle += fmt.Sprint(margin, ".")
		for range side {
			rle += string("......BBDDAAAAACCEF"[random.IntN(19)])
		}
		rle += "$\n"
	}
	rle += fmt.Sprintf("%d$%d.F!\n", margin-1, whole-1)
	path := filepath.Join(t.TempDir(), "walled.rle")
	if err := os.WriteFile(path, []byte(rle), 0o600); err != nil {
		t.Fatal(err)
	}
	b := placed(t, mustRead(t, rle), image.Pt(whole, whole), engine.Wall)
	for range generations {
		b.Step()
	}
	want, got, alive := inGolly(t, path, generations), b.Grid(), 0
	for y := range whole {
		for x, state := range want.Row(y) {
			alive += int(state % 2)
			if plain := [...]engine.State{0, 1, 0, 1, 0, 1, 2}[state]; got.Row(y)[x] != plain {
				t.Fatalf("the cell %d, %d is %d, and %d in Golly", x, y, got.Row(y)[x], state)
			}
		}
	}
	if alive == 0 {
		t.Error("nothing lived to be compared")
	}
}
