package autopilot

import (
	"context"
	"math/rand/v2"

	"lifepanel/engine"
)

// Leeway says how far a search may stray from its goal where that gives no run that will do, as on many tiny boards.
type Leeway uint8

// The leeways, each of which takes in those before it.
const (
	OwnStart    Leeway = iota
	OtherStarts        // other densities, and patches
	Mirrors            // symmetric soups
)

var otherStarts = []engine.Start{
	{Shape: engine.Patch, Size: 4, Density: 50},
	{Shape: engine.Patch, Size: 12, Density: 50},
	{Density: 35},
	{Density: 50},
	{Density: 20},
	{Density: 10},
	{Density: 65},
}

// vary returns the nth goal to try in place of g. Every second one has g's own start.
func (g Goal) vary(n int, leeway Leeway) Goal {
	if n%2 == 1 || g.Start.Shape == engine.OneCell {
		g.Start = otherStarts[n/2%len(otherStarts)]
	}
	if leeway == Mirrors {
		g.Symmetric = n%3 != 2
	}
	return g
}

// Search returns the soup with the longest span that it finds, at generation 0, even if none is good.
// The result depends on the arguments alone.
func (r Rehearsal) Search(ctx context.Context, goal Goal, leeway Leeway, seed uint64) (*engine.Board, Verdict, error) {
	random := rand.New(rand.NewPCG(seed, 3))
	goal.Config.Seed = random.Uint64()
	best, err := engine.New(goal.Config)
	if err != nil {
		return nil, Verdict{}, err
	}
	if goal.fill(best, random); r.reach(best) == 0 {
		return best, r.Judge(ctx, best), ctx.Err()
	}
	if IsMachine(goal.Start) || goal.Config.Rule.Family().Smooth() {
		leeway = OwnStart
	}
	viewer, candidate := r.newViewer(best), best.Clone()
	verdict := viewer.watch(ctx, best)
	utmost := Patience * r.Work
	if r.Strict { // another rule can play instead
		utmost = 2 * r.Work
	}
	const fewestOwn, mostOwn = 3, 32                       // tries that the goal has to itself
	fixed, varied := goal.Start.Shape == engine.OneCell, 0 // one cell leaves nothing to chance
	for tries, work := 1, verdict.cost; verdict.Span < r.Most && ctx.Err() == nil; tries++ {
		if work >= utmost || verdict.Good && work >= r.Work || fixed && varied == 0 && (verdict.Good || leeway == OwnStart) {
			break
		}
		attempt := goal
		if leeway != OwnStart && (varied > 0 || !verdict.Good && (fixed || tries >= mostOwn || tries >= fewestOwn && work >= utmost/4)) {
			attempt, varied = goal.vary(varied, leeway), varied+1
		}
		attempt.fill(candidate, random)
		got := viewer.watch(ctx, candidate)
		if work += got.cost; got.beats(verdict) {
			best, candidate, verdict = candidate, best, got
		}
	}
	return best, r.afterRecent(verdict), ctx.Err()
}

// IsMachine reports whether a start is built of parts. To its rule, random cells would be mere noise.
func IsMachine(s engine.Start) bool { return s.Shape == engine.Circuits || s.Shape == engine.Ants }
