package play

import (
	"strings"
	"testing"

	"lifepanel/engine"
)

func travel(t *testing.T, r *Run, tick int64) (err error) {
	r.TravelTo(tick, func(failure error) { err = failure })(t.Context())()
	return err
}

func TestAJumpIsBoundedByItsCostAndNotItsCells(t *testing.T) {
	life := jumpLimit(soup(t, 1024, "life"))
	if ants := jumpLimit(soup(t, 1024, "langtons-ant")); life != 10_000 || ants > life/4 || ants < markEvery {
		t.Errorf("the largest world may jump %d generations under Life, and %d under Langton's ant", life, ants)
	}
}

func TestStepBackInTheLargestWorldAfterARestart(t *testing.T) {
	start := soup(t, 1024, "life")
	board := start.Clone()
	board.SetGeneration(20_000)
	r := Resume(Opening{Start: start}, board, false)
	if err := travel(t, r, 19_999); err == nil || !strings.Contains(err.Error(), "begins at generation 20000") {
		t.Errorf("a step back from the restart gave %v", err)
	}
	for range 4 { // to just after a checkpoint, where the way back is longest
		for range markEvery - 1 {
			r.step((*engine.Board).Step)
		}
		want := r.Board.Clone()
		r.step((*engine.Board).Step)
		if err := travel(t, r, r.Tick()-1); err != nil || !r.Board.Equal(want) {
			t.Fatalf("a step back to %d gave %v", want.Generation(), err)
		}
		r.step((*engine.Board).Step)
	}
	if err := travel(t, r, 0); err != nil || !r.Board.Equal(start) {
		t.Errorf("going to the start gave %v", err)
	}
}

func TestStepBackSaysWhereThePastBegins(t *testing.T) {
	start := soup(t, 8, "life")
	board := start.Clone()
	board.Advance(5)
	if err := travel(t, Resume(Opening{Start: start}, board, true), 4); err == nil || !strings.Contains(err.Error(), "at generation 5") {
		t.Errorf("a run that had changed its rule before a restart gave %v", err)
	}
	if err := travel(t, NewRun(Opening{Start: start}), -1); err != nil {
		t.Errorf("a run at its start gave %v", err)
	}
}
