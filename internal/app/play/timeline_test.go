package play

import (
	"context"
	"testing"

	"lifepanel/engine"
)

func soup(t *testing.T, side int, rule string) *engine.Board {
	parsed, _ := engine.ParseRule(rule)
	b, err := engine.New(engine.Config{Width: side, Height: side, Rule: parsed})
	if err != nil {
		t.Fatal(err)
	}
	b.Soup(1, 35)
	return b
}

func TestCheckpointsAreBoundedAndThinOutWithAge(t *testing.T) {
	r := NewRun(Opening{Start: soup(t, 8, "life")})
	for range 100_000 {
		r.step((*engine.Board).Step)
	}
	if len(r.past) > mostMarks || r.FirstTick() != 0 {
		t.Fatalf("%d marks, from %d", len(r.past), r.FirstTick())
	}
	for back := int64(1); back < r.tick; back *= 3 {
		if work := r.tick - back - r.past[r.past.at(r.tick-back)].tick; work > 2*markEvery+back/4 {
			t.Errorf("going back %d makes %d generations again", back, work)
		}
	}
}

func TestLargeWorldsKeepFewMarks(t *testing.T) {
	board := soup(t, 1024, "life")
	var marks timeline
	for i := range int64(50) {
		marks = marks.with(mark{tick: i, board: board, change: i%2 == 0})
	}
	if bytes := len(marks) * Weight(board); bytes > marksBytes || marks[len(marks)-1].tick < 48 {
		t.Errorf("%d marks of %d bytes in all, ending at %d", len(marks), bytes, marks[len(marks)-1].tick)
	}
}

func TestAdvanceAgainstStepping(t *testing.T) {
	for _, n := range []int64{0, 1, 63, 1000, 1001, 5003} {
		got := soup(t, 12, "life")
		want := got.Clone()
		want.Advance(n)
		if err := advance(t.Context(), got, n); err != nil || !got.Equal(want) || got.Generation() != n {
			t.Errorf("%d generations gave generation %d, %v", n, got.Generation(), err)
		}
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if advance(stopped, soup(t, 64, "seeds"), 1e15) == nil {
		t.Error("went on after it was stopped")
	}
}
