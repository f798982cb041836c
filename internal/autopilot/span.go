package autopilot

import (
	"context"
	"math/rand/v2"

	"lifepanel/engine"
)

// Rehearsal says how a run is judged before it is shown.
type Rehearsal struct {
	// Enough is how many busy cells make a generation lively.
	Enough int
	// Most is the most generations that will be shown.
	Most int
	// Repeats says that a cycle is the show, as with an oscillator. Otherwise the span ends once one has been seen,
	// or once a fight between colonies is over.
	Repeats bool
	// Work bounds the search, in cell updates. A single run may take more.
	Work int64
}

const (
	// dullCost is how many lively generations it takes to make up for a dull one.
	dullCost = 15
	// longestLull is the most dull generations that may lie within a span, and longestStart the most before it.
	longestLull, longestStart = 20, 40
)

// Span returns the generation at which a run stops being worth watching, or 0 if it never is. It only reads b.
func (r Rehearsal) Span(ctx context.Context, b *engine.Board) int {
	return r.watch(ctx, newJudge(b), b, b.Clone())
}

// watch uses earlier to keep a generation, by which it notices a cycle.
func (r Rehearsal) watch(ctx context.Context, j *judge, start, earlier *engine.Board) (span int) {
	j.enough = r.Enough
	j.begin(start, 0)
	earlier.CopyFrom(start)
	j.step() // the first two generations have none to differ from
	j.step()
	reach := min(r.Most, mostForOneRun/(start.Width()*start.Height()))
	score, best, lively := 0, 0, 0
	for g := 2; g < reach; g++ {
		if g%16 == 0 && ctx.Err() != nil {
			return 0
		}
		if g%16 == 0 && !r.Repeats && decided(j.board) {
			return span
		}
		if j.step() == 1 {
			score, lively = score+1, lively+1
		} else if lively > 0 {
			score -= dullCost
		}
		if score > best {
			span, best = g+1, score
		}
		if best-score > dullCost*longestLull || lively == 0 && g > longestStart || !r.Repeats && j.board.Equal(earlier) {
			return span
		}
		if g&(g-1) == 0 || g%128 == 0 {
			earlier.CopyFrom(j.board)
		}
	}
	if span == reach { // in a large world, as far as can be afforded
		return r.Most
	}
	return span
}

// decided reports whether a fight between colonies is over.
func decided(b *engine.Board) bool {
	_, alone := b.Leader()
	return alone
}

// Longest returns the soup with the longest span that it finds, at generation 0.
// The result depends on the arguments alone.
func (r Rehearsal) Longest(ctx context.Context, goal Goal, seed uint64) (best *engine.Board, span int, err error) {
	random := rand.New(rand.NewPCG(seed, 3))
	goal.Config.Seed = random.Uint64()
	candidate, err := engine.New(goal.Config)
	if err != nil {
		return nil, 0, err
	}
	judge, earlier := newJudge(candidate), candidate.Clone()
	best, span = candidate.Clone(), -1
	for tries, work := 0, int64(0); tries == 0 || work < r.Work && span < r.Most-longestLull; tries++ {
		goal.fill(candidate, random)
		if tries > 0 && goal.Start.Shape == engine.OneCell {
			break // it leaves nothing to chance
		}
		if got := r.watch(ctx, judge, candidate, earlier); got > span {
			best.CopyFrom(candidate)
			span = got
		}
		if ctx.Err() != nil {
			return nil, 0, ctx.Err()
		}
		work += judge.cost()
	}
	return best, span, nil
}

// cost returns the work of making the judge's last run and watching it, in cell updates.
func (j *judge) cost() int64 {
	const fill = 32 // generations
	// Up to this cost for a cell, a rule gets as many tries as Life, since it needs them no less.
	const allowance = 32
	return (j.seen + fill) * max(int64(j.board.Width()*j.board.Height()+stepOverhead), j.board.StepCost()/allowance)
}
