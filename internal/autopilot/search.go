// Package autopilot looks ahead: it searches for soups worth watching and
// foresees how a run will end. It never changes a rule or a running board.
package autopilot

import (
	"math/rand/v2"

	"lifepanel/engine"
)

// searchHorizon is the life, in generations, from which a soup counts as never settling.
const searchHorizon = 30_000

// Goal says what kind of soup is wanted.
type Goal struct {
	Config    engine.Config // its Seed is chosen by the search
	Density   float64       // percent
	Start     engine.Start
	Symmetric bool
}

// phase is what a search is doing with its candidate.
type phase uint8

const (
	proposing phase = iota
	foreseeing
	scoring
)

// search tries one soup after another and keeps the best. It works in slices
// of any length, and its result depends on the seed and the number of tries alone.
type search struct {
	goal   Goal
	random *rand.Rand
	phase  phase
	tries  int
	avoid  *recentEndings // may be nil

	candidate *engine.Board
	seer      *engine.Seer
	judge     *judge

	best      *engine.Board // nil until the first try is over
	bestScore float64
	// unbeatable is set once a soup outlives the horizon, or if the start leaves nothing to chance.
	unbeatable bool
}

func newSearch(goal Goal, seed uint64) (*search, error) {
	random := rand.New(rand.NewPCG(seed, 0))
	goal.Config.Seed = random.Uint64()
	board, err := engine.New(goal.Config)
	if err != nil {
		return nil, err
	}
	return &search{
		goal: goal, random: random, candidate: board,
		seer: engine.NewSeer(board), judge: newJudge(board),
	}, nil
}

// costliestSearched is the costliest step, as [engine.Board.StepCost] counts, for which the pilot searches: that of
// Life on 256x256. Beyond it a single try takes minutes of a small Pi's share, and nearly every soup lasts.
const costliestSearched = 256 * 256

// newBackgroundSearch returns the pilot's search, which passes over the runs that
// end as a recent one did. It is nil if there is nothing worth searching for, as where runs do not repeat.
func newBackgroundSearch(goal Goal, seed uint64, avoid *recentEndings) *search {
	if goal.Config.Width*goal.Config.Height > costliestSearched || goal.Config.Rule.Family().Smooth() { // no cell costs less than 1
		return nil
	}
	s, err := newSearch(goal, seed)
	if err != nil || s.candidate.StepCost() > costliestSearched {
		return nil
	}
	s.avoid = avoid
	return s
}

// work does one piece of the search, of at most about the given number of generations.
func (s *search) work(generations int) {
	switch s.phase {
	case proposing:
		s.goal.fill(s.candidate, s.random)
		if s.tries == 1 && s.candidate.Equal(s.best) {
			s.unbeatable = true
			return
		}
		s.seer.Reset(s.candidate)
		s.phase = foreseeing
		fallthrough
	case foreseeing:
		fate, known := s.seer.Look(generations)
		life := min(fate.Since, searchHorizon)
		if !known {
			if s.seer.Horizon() < searchHorizon {
				return
			}
			life = searchHorizon
		}
		// A score is at most the life, so most soups need not be judged.
		if s.best != nil && float64(life) < s.bestScore {
			s.finishTry()
			return
		}
		s.judge.begin(s.candidate, life)
		s.phase = scoring
	case scoring:
		if !s.judge.watch(generations) {
			return
		}
		if s.best == nil {
			s.best = s.candidate.Clone()
		}
		if s.avoid != nil && s.judge.life < searchHorizon && s.avoid.has(s.judge.signature) {
			s.judge.score = 0 // so it is kept only for want of anything else
		}
		if s.judge.score >= s.bestScore {
			s.best.CopyFrom(s.candidate)
			s.bestScore = s.judge.score
			s.unbeatable = s.judge.life == searchHorizon
		}
		s.finishTry()
	}
}

// fill makes a fresh soup. Mutating the best one does worse: one changed cell
// either heals, which wastes the try, or spreads over the whole board long
// before the run ends, which is a fresh soup by another name.
func (g Goal) fill(b *engine.Board, random *rand.Rand) {
	b.Begin(g.Start, random.Uint64(), g.Density)
	if g.Symmetric && g.Start.Shape != engine.OneCell { // which a mirror would rub out
		symmetry(random.IntN(int(symmetries))).impose(b)
	}
}

func (s *search) finishTry() {
	s.tries++
	s.phase = proposing
}

func (s *search) done(tries int) bool { return s.unbeatable || s.tries >= tries }

// BestOf tries that many soups and returns the best, at generation 0. It calls
// progress, unless nil, with the number of tries that are over.
func BestOf(goal Goal, seed uint64, tries int, progress func(done int)) (*engine.Board, error) {
	s, err := newSearch(goal, seed)
	if err != nil {
		return nil, err
	}
	for !s.done(max(tries, 1)) {
		s.work(1024)
		if progress != nil {
			progress(s.tries)
		}
	}
	return s.best, nil
}
