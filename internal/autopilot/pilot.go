package autopilot

import (
	"cmp"
	"context"
	"math/rand/v2"
	"sync"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/autopilot/camera"
)

const (
	// DefaultTries ends a search long after its gains have become too small to notice.
	DefaultTries = 500_000
	// burst is how long the pilot works before it rests. It bounds the wait of
	// a button or a frame on a single core.
	burst = 2 * time.Millisecond
	// pieceCost sizes the pieces between two looks at the clock, as [engine.Board.StepCost] counts.
	pieceCost = 1 << 16
	// foresightShare is the least share of a core, in percent, for foreseeing
	// the run on show, which must keep ahead of it even with the search off.
	// Planning has the search's share, and this one if that is off.
	foresightShare = 10
	// Planning comes first, but leaves foresight one piece in foresightTurn, since
	// on a slow processor it may never be done.
	foresightTurn = 8
	// glance is the most work that planning or foresight may spend on a run while
	// it stands still: enough for most soups, and over within a second.
	glance = 60 * time.Millisecond
	// lifeGlance is the work, counted likewise, that foresight of Life may take in any case, so
	// that a slow processor too can tell how a paused R-pentomino ends.
	lifeGlance = 1 << 27
)

// Pilot plans the camera's path, foresees the run on show and searches for the next, in the background.
// No method but Run waits for that work.
type Pilot struct {
	maxTries int
	wake     chan struct{}
	now      func() time.Time // times the work
	camera   *camera.Camera

	mu       sync.Mutex
	random   *rand.Rand
	share    int           // percent of a core for the search; 0 stops it
	standing bool          // the run on show is paused or dark
	question *engine.Board // the run to foresee, until work on it begins
	answer   *Outlook
	asked    uint64 // counts questions, so that the answer to an old one is dropped
	filmed   uint64 // counts calls of Film
	goal     *Goal
	round    uint64 // counts searches, likewise
	found    *engine.Board

	// Only the goroutine that works touches these.
	pieces         uint
	planFilmed     uint64
	planWork       time.Duration
	foresight      *foresight
	foresightAsked uint64
	foresightWork  time.Duration
	search         *search
	searchRound    uint64
	recent         recentEndings
}

// NewPilot returns a pilot whose searches end after maxTries soups.
func NewPilot(seed uint64, maxTries int) *Pilot {
	p := &Pilot{maxTries: maxTries, wake: make(chan struct{}, 1), now: time.Now, random: rand.New(rand.NewPCG(seed, 1))}
	p.camera = camera.New(p.nudge)
	return p
}

func (p *Pilot) nudge() {
	select {
	case p.wake <- struct{}{}:
	default:
	}
}

// Foresee starts working out the future of b, and forgets the last outlook.
func (p *Pilot) Foresee(b *engine.Board) {
	question := b.Clone()
	p.mu.Lock()
	defer p.mu.Unlock()
	p.question, p.answer = question, nil
	p.asked++
	p.nudge()
}

// Outlook returns the future of the board last given to Foresee, or nil while it is unknown.
func (p *Pilot) Outlook() *Outlook {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.answer
}

// Film starts planning the camera's path for b, going on from the shot on the panel. See [camera.Camera.Film].
func (p *Pilot) Film(b *engine.Board, o camera.Options, from camera.Shot) {
	p.mu.Lock()
	p.filmed++
	p.mu.Unlock()
	p.camera.Film(b, o, from)
}

// StopFilming ends planning until the next call of Film.
func (p *Pilot) StopFilming() { p.camera.Stop() }

// Shot returns the shot for the generation that the board being filmed has come
// to, and whether to cross-fade to it. While the plan is late the shot stays as it is.
func (p *Pilot) Shot(b *engine.Board) (shot camera.Shot, crossFade bool) { return p.camera.Shot(b) }

// Stand says whether the run on show is standing still. While it is, planning
// and foresight take a glance and leave the rest for later.
func (p *Pilot) Stand(standing bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.standing = standing
	p.nudge()
}

// Seek searches for the goal with that share of a core, in percent. A share of
// 0 stops the search and keeps what it has; another goal starts it afresh.
func (p *Pilot) Seek(goal Goal, share int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.goal == nil || *p.goal != goal {
		p.goal, p.found = &goal, nil
		p.round++
	}
	p.share = share
	p.nudge()
}

// Take returns the best soup found so far for the goal, or nil, and ends that search.
func (p *Pilot) Take(goal Goal) *engine.Board {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.goal == nil || *p.goal != goal {
		return nil
	}
	found := p.found
	p.goal, p.found = nil, nil
	p.round++
	return found
}

// Run works until ctx ends, resting after each burst for as long as the share asks.
func (p *Pilot) Run(ctx context.Context) {
	rest := time.NewTimer(0)
	defer rest.Stop()
	for {
		began := p.now()
		share := 0
		for p.now().Sub(began) < burst {
			piece := p.Work()
			if piece == 0 {
				break
			}
			share = piece
		}
		wake := p.wake
		if share == 0 {
			rest.Stop()
		} else {
			// Elapsed time is at least the CPU time, so on a busy machine the pilot yields more.
			rest.Reset(restAfter(p.now().Sub(began), share))
			wake = nil
		}
		select {
		case <-ctx.Done():
			return
		case <-wake:
		case <-rest.C:
		}
	}
}

// restAfter returns the rest that makes the work, and the cost of waking for it, that share of the time.
func restAfter(worked time.Duration, share int) time.Duration {
	const waking = 200 * time.Microsecond
	return (worked + waking) * time.Duration(100-share) / time.Duration(share)
}

// Work does one small piece of what is wanted, and returns the share of a core
// that such work may have, or 0 if there was nothing to do. It is for Run, and
// for a caller that has no Run going and wants to set the pace itself.
func (p *Pilot) Work() int {
	share, standing := p.takeOrders()
	planning := p.camera.Due() && (!standing || p.planWork < glance)
	foreseeing := p.foresight != nil && (!standing || p.foresightWork < glance ||
		IsLife(p.foresight.board.Config()) && p.foresight.cost < lifeGlance)
	p.pieces++
	switch {
	case planning && (!foreseeing || p.pieces%foresightTurn != 0):
		p.planPiece()
		return cmp.Or(share, foresightShare)
	case foreseeing:
		began := p.now()
		p.foreseePiece()
		p.foresightWork += p.now().Sub(began)
		return max(share, foresightShare)
	case p.search != nil && share > 0 && !p.search.done(p.maxTries):
		p.searchPiece()
		return share
	}
	return 0
}

func (p *Pilot) takeOrders() (share int, standing bool) {
	p.mu.Lock()
	question, asked, goal, round := p.question, p.asked, p.goal, p.round
	share, standing = p.share, p.standing
	if p.filmed != p.planFilmed {
		p.planFilmed, p.planWork = p.filmed, 0
	}
	p.question = nil
	var seed uint64
	if round != p.searchRound {
		seed = p.random.Uint64()
	}
	p.mu.Unlock()

	if question != nil {
		p.foresight, p.foresightAsked, p.foresightWork = newForesight(question), asked, 0
	}
	if round != p.searchRound {
		p.search, p.searchRound = nil, round
		if goal != nil {
			p.search = newBackgroundSearch(*goal, seed, &p.recent)
		}
	}
	return share, standing
}

func piece(b *engine.Board) int { return int(max(pieceCost/b.StepCost(), 1)) }

func (p *Pilot) planPiece() {
	began := p.now()
	if p.camera.Work() {
		p.planWork += p.now().Sub(began)
	} else {
		p.planWork = 0 // so that single steps are followed too
	}
}

func (p *Pilot) foreseePiece() {
	if !p.foresight.work(piece(p.foresight.board)) {
		return
	}
	outlook := p.foresight.outlook
	p.foresight = nil
	p.recent.add(outlook.Signature)
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.asked == p.foresightAsked {
		p.answer = &outlook
	}
}

func (p *Pilot) searchPiece() {
	s := p.search
	hadBest, score := s.best != nil, s.bestScore
	s.work(piece(s.candidate))
	if s.best == nil || hadBest && s.bestScore == score {
		return
	}
	best := s.best.Clone()
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.round == p.searchRound {
		p.found = best
	}
}
