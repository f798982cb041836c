package main

import (
	"slices"
	"testing"

	"lifepanel/internal/clock/face"
	"lifepanel/internal/clock/tables"
	"lifepanel/internal/clock/timeline"
	"lifepanel/internal/testenv/reference"
)

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("searches")
	}
}

// Both numbers are long known: three of a glider's six collisions with a block leave nothing, in eight orientations.
func TestKnownCollisions(t *testing.T) {
	skipIfShort(t)
	if pairs, deletions := len(distinctPairs()), len(findDeletions()); pairs != 71 || deletions != 3*8 {
		t.Errorf("%d collisions of two gliders and %d deletions of a block, want 71 and 24", pairs, deletions)
	}
}

func TestPlanningIsRightAndRepeats(t *testing.T) {
	skipIfShort(t)
	w, turn := newWorkshop(face.Wide, findDeletions(), nil), tables.Turn{From: "1234", To: " 23 "}
	first, err := w.plan(turn)
	if again, _ := w.plan(turn); err != nil || len(first.Gliders) != 8+9 || !slices.Equal(first.Gliders, again.Gliders) {
		t.Fatalf("want a glider for each block of 1 and 4, twice the same: %v\n%v\n%v", err, first, again)
	}
	if !w.works(first, turn, 0) {
		t.Error("the plan does not work")
	}
	if first.Gliders = first.Gliders[1:]; w.works(first, turn, 0) {
		t.Error("it seems to work with a glider less")
	}
	if _, err := w.plan(tables.Turn{From: turn.To, To: turn.From}); err == nil {
		t.Error("it builds blocks with no reaction for that")
	}
}

func TestBloomIsThatOfTheTable(t *testing.T) {
	if reference.Scale(0, 0, 1) == 0 {
		t.Skip("needs LIFEPANEL_THOROUGH")
	}
	want, err := tables.Noise(face.Blocks, "1")
	if got := bloomNoise(face.Blocks, "1", randomFor(face.Blocks.Name, "1")); err != nil || !slices.Equal(got, want) {
		t.Errorf("run go generate ./internal/clock: %v", err)
	}
}

func TestSolver(t *testing.T) {
	skipIfShort(t)
	reference.Tool(t, "cadical", "cadical")
	cells, err := snapNoise(face.Small, "7", randomFor("test"))
	p := timeline.PatchOf(cells)
	for range face.Small.Generations {
		p = p.Step()
	}
	if err != nil || !p.Equal(timeline.PatchOf(face.Small.Cells("7"))) {
		t.Errorf("%v becomes %v: %v", cells, p.Cells(), err)
	}
	cramped := *face.Small
	cramped.Spill = face.Spill{}
	if cells, err := snapNoise(&cramped, "!", randomFor("test")); err == nil {
		t.Errorf("%v is said to become a glyph within one column", cells)
	}
}
