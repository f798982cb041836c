package autopilot

import (
	"context"
	"image"

	"lifepanel/engine"
	"lifepanel/internal/autopilot/camera"
)

// Rehearsal runs a board before it is shown, to see for how long it is worth watching.
type Rehearsal struct {
	// Window is the cells that the panel shows, and Follows says that the camera will move it to the action.
	Window  image.Point
	Follows bool
	// A run will do if it is worth watching for more than Least generations. No more than Most will be shown.
	Least, Most int
	// Repeats says that a cycle is the show, as with an oscillator. Otherwise a run is over once
	// one has been seen, or once a fight between colonies is decided.
	Repeats bool
	// Strict is for a scene that the owner has not asked for. It must not be static, nearly empty, standing, or like the Recent ones.
	Strict bool
	Recent Recent
	Speed  float64 // generations a second
	Mono   bool    // the panel has one colour
	// Work is what the search for a longer run may cost, as [engine.Board.StepCost] counts.
	// A single run may cost [Patience] times as much, and so may the search for one that will do at all, unless it is strict.
	Work int64
}

// Patience is explained at [Rehearsal.Work].
const Patience = 8

const (
	// The good generations that it takes to make up for a dull one, in a strict rehearsal and in any other.
	strictDullCost, easyDullCost = 15, 2
	// longestLull is the most dull generations that may lie within a span, and longestStart the most before it.
	longestLull, longestStart = 20, 40
	// shortestLook is the fewest generations that tell anything. A board too costly for them passes unseen.
	shortestLook = 8
	// Above briskSpeed, in generations a second, fewer busy cells make as much of a show.
	briskSpeed = 20
	// followEvery is the generations between two moves of the window.
	followEvery = 8
)

// Verdict is how a rehearsal went.
type Verdict struct {
	// Span is the generation at which the run stops being worth watching, or 0 if it never is.
	Span int
	// Good says that the run will do.
	Good bool
	// Impression is only taken by a strict rehearsal.
	Impression Impression

	blank bool  // it was last seen dark, or lit all over
	cost  int64 // as Work counts
}

// beats ranks two runs. Where neither will do, a picture that stands is better than a blank panel.
func (v Verdict) beats(other Verdict) bool {
	if !v.Good && !other.Good && v.blank != other.blank {
		return other.blank
	}
	return v.Span > other.Span
}

// watchCost is what a rehearsed generation costs. Looking at it takes some work on the smallest board.
func watchCost(b *engine.Board) int64 { return b.StepCost() + 256 }

// reach returns how many generations of a board can be afforded, or 0 if they are too few to judge by.
func (r Rehearsal) reach(b *engine.Board) int {
	if affordable := Patience * r.Work / watchCost(b); affordable >= shortestLook {
		return int(min(int64(r.Most), affordable))
	}
	return 0
}

// Judge rehearses a board, which it only reads. No run is good once ctx has ended.
func (r Rehearsal) Judge(ctx context.Context, b *engine.Board) Verdict {
	if r.reach(b) == 0 {
		return Verdict{Span: r.Most, Good: true}
	}
	return r.afterRecent(r.newViewer(b).watch(ctx, b))
}

// afterRecent refuses more of the same. It is no part of a search, which would only find the oddest run of the same kind.
func (r Rehearsal) afterRecent(v Verdict) Verdict {
	v.Good = v.Good && !r.Recent.tiredOf(v.Impression, r.Mono)
	return v
}

// viewer watches one run after another on boards of one kind.
type viewer struct {
	Rehearsal
	*sight
	run, earlier *engine.Board // a cycle is noticed by coming back to earlier
	enough       int           // busy cells that make a generation lively
	dullCost     int
}

func (r Rehearsal) newViewer(like *engine.Board) *viewer {
	v := &viewer{Rehearsal: r, sight: newSight(like, r.Window), run: like.Clone(), earlier: like.Clone()}
	if v.enough = camera.Lively(v.window.Dx() * v.window.Dy()); like.Rule().Family().Smooth() {
		v.enough = smoothEnough
	}
	if v.dullCost = strictDullCost; !r.Strict {
		v.enough, v.dullCost = v.enough/2, easyDullCost
	} else if r.Speed > briskSpeed {
		v.enough = max(int(float64(v.enough)*briskSpeed/r.Speed), v.enough/2)
	}
	return v
}

func (v *viewer) watch(ctx context.Context, start *engine.Board) (verdict Verdict) {
	b, reach := v.run, v.reach(start)
	b.CopyFrom(start)
	v.earlier.CopyFrom(start)
	v.centre()
	critic := newCritic(v.Rehearsal, v.sight)
	g, score, best := 0, 0, 0
	for ; g < reach; g++ {
		if g > 0 {
			b.Step()
		}
		if v.read(b); v.Mono && b.Rule().States() > 2 && b.Rule().Family().StateKind() == engine.DyingStates {
			v.hideDying(b)
		}
		if g < 2 { // the first two generations have none to differ from
			continue
		}
		if ctx.Err() != nil {
			return Verdict{}
		}
		if v.Follows && g%followEvery == 2 && v.busy(v.window) < 2*v.enough {
			v.follow()
		}
		if bored := v.Strict && critic.bored(b, g); !bored && v.busy(v.window) >= v.enough && (v.anyLit() || b.Population() > 0) {
			score++
		} else if best > 0 {
			score -= v.dullCost
		}
		if score > best {
			verdict.Span, verdict.Impression, best = g+1, critic.whole, score
		}
		if best-score > v.dullCost*longestLull || best == 0 && g > longestStart || v.nothingNew(g) {
			break
		}
	}
	if critic.static { // it takes a while to notice, and none of it should be shown
		verdict.Span = max(verdict.Span-int(recentSeconds*v.Speed), 0)
	}
	if verdict.Span == reach { // in a costly world, as far as can be afforded
		verdict.Span = v.Most
	}
	const fill = 32 // what making a soup costs, in generations of Life
	cells, lit := b.Width()*b.Height(), b.Population()
	verdict.Good = verdict.Span > v.Least
	verdict.blank, verdict.cost = lit == 0 || lit == cells, int64(g)*watchCost(b)+int64(fill*cells)
	return verdict
}

// nothingNew reports whether the run has come round, or one colony has won. What the owner asked for may repeat at first.
func (v *viewer) nothingNew(g int) bool {
	if v.Repeats || !v.Strict && g < v.Least {
		return false
	}
	if _, won := v.run.Leader(); won || v.run.Equal(v.earlier) {
		return true
	}
	if g&(g-1) == 0 || g%128 == 0 {
		v.earlier.CopyFrom(v.run)
	}
	return false
}
