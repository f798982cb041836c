package autopilot

import (
	"context"
	"math/rand/v2"

	"lifepanel/engine"
)

// The work that one press may cost, in cell updates.
const (
	mostForOneRun   = 1 << 26 // on a large world, fewer generations are looked at
	mostForAllTries = 1 << 25
	// stepOverhead is what a judged generation costs on any board, counted as cells.
	stepOverhead = 256
)

// StaysLively reports whether a board is worth watching for that many
// generations: on the judge's measure it is at least half lively over all of them,
// and over the last quarter too, and is not empty at the end.
// It only reads b, and is false once ctx has ended.
func StaysLively(ctx context.Context, b *engine.Board, generations int) bool {
	return newJudge(b).try(ctx, b, generations).lively
}

// trial is how the opening of a run went.
type trial struct {
	lively bool
	merit  float64 // ranks the runs that are not lively
}

// try watches the first generations of a run.
func (j *judge) try(ctx context.Context, start *engine.Board, generations int) trial {
	const fewest = 8
	generations = max(min(generations, int(mostForOneRun/start.StepCost())), fewest)
	lastQuarter, states := generations/4, start.Rule().States()
	j.begin(start, 0)
	j.step() // the first two generations have none to differ from
	j.step()
	var all, last float64
	// A cell can look the same for as many generations as the rule has states.
	for left, quiet := generations-1, 0; left > 0 && quiet < states; left-- {
		if left%16 == 0 && ctx.Err() != nil {
			return trial{}
		}
		share := j.step()
		if all += share; left <= lastQuarter {
			last += share
		}
		if quiet++; share > 0 {
			quiet = 0
		}
	}
	// A picture that stands is better than a panel that is dark, or lit all over.
	if lit := j.board.Population(); lit == 0 || lit == start.Width()*start.Height() {
		return trial{merit: all / float64(generations)}
	}
	return trial{lively: 2*all >= float64(generations-1) && 2*last >= float64(lastQuarter), merit: 1 + all + last}
}

// otherStarts are tried where a rule's own start fails, as many do on a tiny board.
var otherStarts = []engine.Start{
	{Shape: engine.Patch, Size: 4, Density: 50},
	{Shape: engine.Patch, Size: 12, Density: 50},
	{Density: 35},
	{Density: 50},
	{Density: 20},
	{Density: 10},
	{Density: 65},
}

// LivelyStart returns a board at generation 0 that [StaysLively] for that many
// generations. It tries the goal's own start first, and then others. If a short
// search finds none, lively is false and the board is the one that came nearest.
// The result depends on the arguments alone.
func LivelyStart(ctx context.Context, goal Goal, seed uint64, generations int) (b *engine.Board, lively bool, err error) {
	random := rand.New(rand.NewPCG(seed, 2))
	goal.Config.Seed = random.Uint64()
	candidate, err := engine.New(goal.Config)
	if err != nil {
		return nil, false, err
	}
	judge, best, bestMerit := newJudge(candidate), candidate.Clone(), -1.0
	const ownTries = 32
	for tries, work := 0, int64(0); work < mostForAllTries; tries++ {
		attempt := goal
		// The goal's start has the first tries to itself, and then every second one.
		if tries%2 == 1 && (tries > ownTries || work > mostForAllTries/4) {
			attempt.Start = otherStarts[tries/2%len(otherStarts)]
		}
		attempt.Symmetric = goal.Symmetric && tries < ownTries || tries > ownTries && tries%3 == 0
		attempt.fill(candidate, random)
		result := judge.try(ctx, candidate, generations)
		switch {
		case ctx.Err() != nil:
			return nil, false, ctx.Err()
		case result.lively:
			return candidate, true, nil
		case result.merit > bestMerit:
			best.CopyFrom(candidate)
			bestMerit = result.merit
		}
		work += judge.cost()
	}
	return best, false, nil
}
