package sim

import (
	"fmt"

	"lifepanel/engine"
)

// reporter is told, many times a second, how far a stage of the work has come.
type reporter func(stage string, done, total int64)

// sliceCost is the work between two reports of progress, as [engine.Board.StepCost] counts: some milliseconds.
const sliceCost = 1 << 24

func stepsPerSlice(b *engine.Board) int64 { return max(sliceCost/b.StepCost(), 1) }

// advance runs a board on to a generation.
func advance(b *engine.Board, generation int64, progress reporter) {
	for b.Generation() < generation {
		b.Advance(min(stepsPerSlice(b), generation-b.Generation()))
		progress("running", b.Generation(), generation)
	}
}

// settle returns the fate of a board at generation 0, looking as far as limit,
// and the generation at which to stop. The board is untouched.
func settle(b *engine.Board, limit int64, progress reporter) (fate engine.Fate, stop int64) {
	seer := engine.NewSeer(b)
	seer.Limit(limit)
	for done := false; !done; {
		fate, done = seer.Look(int(stepsPerSlice(b)))
		progress("looking for the end", min(seer.Horizon(), limit), limit)
	}
	if fate.Kind == engine.Running {
		return fate, limit
	}
	return fate, fate.Since
}

// describe puts a fate into words. Limit is how far it was looked for.
func describe(fate engine.Fate, limit int64) string {
	switch fate.Kind {
	case engine.Running:
		return fmt.Sprintf("running at generation %d", limit)
	case engine.Cycle:
		return fmt.Sprintf("cycle since generation %d, period %d", fate.Since, fate.Period)
	}
	return fmt.Sprintf("%s since generation %d", fate.Kind, fate.Since)
}
