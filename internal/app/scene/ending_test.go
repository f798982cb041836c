package scene

import (
	"testing"

	"lifepanel/engine"
)

func TestWinner(t *testing.T) {
	for want, shares := range map[string][]int{"Colony B wins, 75%": {1, 3, 0}, "Colony A wins": {2}, "A draw": {2, 1, 2}, "": {0, 0}} {
		rule, _ := engine.ParseRule("quadlife")
		board, _ := engine.New(engine.Config{Width: 8, Height: 8, Rule: rule})
		for colony, cells := range shares {
			for x := range cells {
				board.Set(x, colony, engine.State(colony+1))
			}
		}
		if toast, _ := winnerOf(board); toast.Value != want {
			t.Errorf("announced %q, want %q", toast.Value, want)
		}
	}
}
