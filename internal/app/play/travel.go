package play

import (
	"context"
	"fmt"
	"slices"

	"lifepanel/engine"
)

const (
	// jumpWork is what a jump may cost, as [engine.Board.StepCost] counts: 10,000 generations of Life in the largest world.
	jumpWork = 10_000 << 20
	// However cheap or costly a generation is, the limit on a jump lies between these numbers of them.
	shortestLimit, longestLimit = 2 * markEvery, 4_000_000
)

// FirstTick returns the earliest tick that the run can go back to.
func (r *Run) FirstTick() int64 { return r.past[0].tick }

// FirstGeneration returns the earliest generation that the run can go back to, as they are numbered since the last edit.
func (r *Run) FirstGeneration() int64 { return max(r.Board.Generation()-(r.tick-r.FirstTick()), 0) }

// TickOf returns the tick of a generation, as they are numbered since the last edit.
// A later edit that lies in the way is forgotten.
func (r *Run) TickOf(generation int64) int64 {
	zero := r.tick - r.Board.Generation()
	edit := slices.IndexFunc(r.past, func(m mark) bool { return m.tick > r.tick && m.tick-m.board.Generation() != zero })
	if edit >= 0 && r.past[edit].tick <= zero+generation {
		r.past = r.past[:edit]
	}
	return zero + generation
}

// TravelTo returns the job that takes the run to a tick, or to its first if that is later. On the loop it calls arrived.
func (r *Run) TravelTo(tick int64, arrived func(error)) Job {
	tick = max(tick, r.FirstTick())
	from := r.past[r.past.at(tick)]
	if from.tick <= r.tick && r.tick < tick {
		from.tick, from.board = r.tick, r.Board.Clone()
	}
	if err := r.checkWayBack(from, tick); err != nil {
		return func(context.Context) func() { return func() { arrived(err) } }
	}
	return func(ctx context.Context) func() {
		// A checkpoint shortly before makes the next steps back quick.
		board, near := from.board.Clone(), mark{tick: tick - markEvery/2, origin: from.origin}
		var err error
		if near.tick > from.tick+markEvery {
			err = advance(ctx, board, near.tick-from.tick)
			near.board, from.tick = board.Clone(), near.tick
		}
		if err == nil {
			err = advance(ctx, board, tick-from.tick)
		}
		return func() {
			if err == nil {
				r.arrive(mark{tick: tick, board: board, origin: from.origin}, near)
			}
			arrived(err)
		}
	}
}

// checkWayBack refuses at once a way back that would be too much work, unless the run is known to repeat by then.
func (r *Run) checkWayBack(from mark, tick int64) error {
	switch first := from.board.Generation(); {
	case tick == r.tick && tick == r.FirstTick() && first > 0:
		return fmt.Errorf("the past of this run begins here, at generation %d, where it was restarted or changed", first)
	case tick < r.tick && tick-from.tick > jumpLimit(from.board) && !r.Settled():
		kept := r.Board.Generation()
		if next := r.past.at(tick) + 1; next < len(r.past) {
			kept = min(kept, r.past[next].board.Generation())
		}
		return fmt.Errorf("that is too far back to work out again; the recent past begins at generation %d, where the run was restarted or last noted", kept)
	}
	return nil
}

func (r *Run) arrive(at, checkpoint mark) {
	before := r.past[r.lastChange()].board
	if checkpoint.board != nil {
		r.past = r.past.with(checkpoint)
	}
	r.Board, r.tick, r.populations, r.Played = at.board, at.tick, nil, 0
	r.Name, r.Title, r.Start, r.Altered, r.Edited = at.name, at.title, at.start, at.altered, at.edited
	if r.past[r.lastChange()].board != before { // another future lies ahead
		r.Outlook = nil
	}
}

// jumpLimit returns the most generations that one jump may work through.
func jumpLimit(b *engine.Board) int64 {
	return min(max(jumpWork/b.StepCost(), shortestLimit), longestLimit)
}

// advance makes n generations, and skips whole periods once the board repeats.
// It fails if that would be more work than a jump is allowed.
func advance(ctx context.Context, b *engine.Board, n int64) error {
	limit, end, earlier := jumpLimit(b), b.Generation()+n, b.Clone()
	for made := int64(1); b.Generation() < end; made++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		if made > limit {
			return fmt.Errorf("that is too far, since this run does not repeat; go at most %d generations at a time", limit)
		}
		b.Step()
		if b.Equal(earlier) {
			b.SetGeneration(end - (end-b.Generation())%(b.Generation()-earlier.Generation()))
		}
		if made&(made-1) == 0 {
			earlier.CopyFrom(b)
		}
	}
	return nil
}
