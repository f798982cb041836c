package state

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"lifepanel/engine"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestEachTableIsStoredOnce(t *testing.T) {
	var boards []*engine.Board
	var m Memory
	for i := range 12 {
		// Two tables of one name, as when the owner edits the file, and a built-in one.
		rule := must(engine.ParseTable(fmt.Sprintf("@RULE Own\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n0,1,0,0,0,%d\n", 1+i%2)))
		if i == 5 {
			rule = must(engine.ParseRule("wireworld"))
		}
		boards = append(boards, must(engine.New(engine.Config{Width: 8 + i, Height: 8, Rule: rule})))
		m.Unfiled = append(m.Unfiled, Encode(boards[i]))
	}
	m.Run = &Run{Start: m.Unfiled[0]}
	for trip := range 2 {
		data := must(json.Marshal(m))
		if n := strings.Count(string(data), "@RULE"); n != 2 || len(data) > 3000 {
			t.Fatalf("%d tables in %d bytes", n, len(data))
		}
		if m = (Memory{}); json.Unmarshal(data, &m) != nil {
			t.Fatalf("%s cannot be read", data)
		}
		for i, stored := range append(m.Unfiled, m.Run.Start) {
			if !must(stored.Decode()).Equal(boards[i%len(boards)]) {
				t.Errorf("after trip %d, board %d is another", trip, i)
			}
		}
		m.Run.Start = Encode(boards[0]) // Boards from the file and from the loop share too.
	}
}
