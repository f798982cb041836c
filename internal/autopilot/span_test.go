package autopilot

import (
	"context"
	"testing"

	"lifepanel/engine"
)

func TestSpanEndsWithTheAction(t *testing.T) {
	const enough = 8
	for seed := range uint64(5) {
		goal := Goal{Config: engine.Config{Width: 16, Height: 16, Rule: engine.Life()}, Density: 35}
		r := Rehearsal{Enough: enough, Most: 2000, Work: 1 << 19}
		b, span, err := r.Longest(context.Background(), goal, seed)
		if err != nil || span < 50 || r.Span(context.Background(), b) != span {
			t.Fatalf("seed %d: a span of %d, %v", seed, span, err)
		}
		past, lively, last := []*engine.Grid{}, 0, false
		for g := range span {
			past = append(past, b.Grid())
			busy := 0
			for i := range 256 {
				if g >= 2 && past[g].At(i%16, i/16) != past[g-2].At(i%16, i/16) {
					busy++
				}
			}
			if last = busy >= enough; last {
				lively++
			}
			b.Step()
		}
		if !last || lively < span*9/10 {
			t.Errorf("seed %d: %d of %d generations are lively, and the last is %v", seed, lively, span, last)
		}
	}
}
