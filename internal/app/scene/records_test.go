package scene

import (
	"fmt"
	"slices"
	"testing"

	"lifepanel/engine"
	"lifepanel/internal/app/state"
)

func TestRecordsAreBoundedAndFairToSmallBoards(t *testing.T) {
	var rs Records
	start := func(n int) state.Board {
		board, _ := engine.New(engine.Config{Width: 1 + n, Height: 1, Rule: engine.Life()})
		return state.Encode(board)
	}
	for i := range 100 {
		rs.addLongest(state.Record{Start: start(i), Width: 64, Life: int64(5000 + i)})
		rs.addRarest(state.Record{Code: fmt.Sprint(i % 50), Rarity: i % 50})
	}
	for i := range 100 {
		rs.addLongest(state.Record{Start: start(100 + i), Width: 8, Life: int64(i)})
	}
	var lives []int64
	for _, r := range rs.Longest {
		lives = append(lives, r.Life)
	}
	if want := []int64{5099, 5098, 5097, 5096, 99, 98, 97, 96}; !slices.Equal(lives, want) {
		t.Errorf("longest: %v, want %v", lives, want)
	}
	if len(rs.Rarest) != recordsKept || rs.Rarest[0].Rarity != 49 || rs.Rarest[7].Rarity != 42 {
		t.Errorf("rarest: %v", rs.Rarest)
	}
}
