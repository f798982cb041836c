package aquarium

import (
	"image"
	"math/rand/v2"

	"lifepanel/engine"
	"lifepanel/internal/autopilot"
)

// Times, in generations. There are [Speed] of them to a second.
const (
	// A cast ends quietTime after its last arrival, and has no more of those after lastArrival.
	quietTime, lastArrival = 900, 1800
	// arrivalGap is the least time between two arrivals, for each creature that is there already.
	arrivalGap = 200
	// retryGap spares the processor after a rehearsal has failed.
	retryGap = 60
	// bloomTime is how long a world that is filling up is watched. A maze has not yet set by then.
	bloomTime = 40
	// An egg is laid notice generations after its rehearsal began, and must live for proof more.
	notice, proof = 40, 80
	// rehearsalPace is the rehearsal's steps for each on show, so that it ends in time.
	rehearsalPace = (notice + proof) / notice
)

// Event is what a keeper has done or found.
type Event uint8

// The events.
const (
	Nothing Event = iota
	// Arrived means that an egg has been laid on the board.
	Arrived
	// Over means that the creatures have died, filled the world, come to rest or had their time.
	// It is repeated for as long as the board goes on.
	Over
)

// Keeper tends the board of one cast. It goes by what it finds there,
// so it carries on after the board has been edited, wound back or restored.
type Keeper struct {
	panel  image.Point
	random *rand.Rand

	rule    engine.Rule // for which species was chosen
	species engine.Species
	last    int64 // the generation that it last saw
	// watched counts the generations that it has seen. The others say when those things last happened.
	watched, arrived, failed, bloomed int
	motion                            autopilot.Motion
	over                              bool

	// While a newcomer is expected, future runs on to the generation due, and the rehearsal goes on from there.
	expecting bool
	due       int64
	future    engine.Board
	rehearsal rehearsal
}

// NewKeeper returns a keeper for a board from [Cast.Open], which carries the cast's seed.
func NewKeeper(b *engine.Board, panel image.Point) *Keeper {
	return &Keeper{panel: panel, random: rand.New(rand.NewPCG(b.Config().Seed, 1))}
}

// Tend is to be called after each step of the board. It takes at most three steps' work.
func (k *Keeper) Tend(b *engine.Board) Event {
	if b.Rule() != k.rule || b.Generation() != k.last+1 {
		var isLenia bool
		if k.species, isLenia = engine.NearestSpecies(b.Rule()); !isLenia {
			return Nothing
		}
		k.rule, k.expecting, k.over, k.bloomed, k.motion = b.Rule(), false, false, 0, autopilot.Motion{}
	}
	k.last, k.watched = b.Generation(), k.watched+1
	count, room := creatures(b, k.species), k.room(b)
	if k.bloomed == 0 && count > float64(room)+1.5 {
		k.bloomed = k.watched
	}
	const dying = 0.25 // of a creature, which is gone within a few generations
	switch {
	case k.over, count < dying, k.watched >= k.arrived+quietTime, k.bloomed > 0 && k.watched >= k.bloomed+bloomTime,
		k.watched%autopilot.MotionSpan == 0 && k.motion.Still(b):
		k.over = true
		return Over
	case k.expecting:
		return k.expect(b)
	case k.watched > lastArrival, k.watched < k.failed+retryGap:
	case count < float64(room)-0.5 && float64(k.watched-k.arrived) > arrivalGap*count:
		k.expecting, k.due = true, b.Generation()+notice
		k.future.CopyFrom(b)
	}
	return Nothing
}

// room returns how many creatures the world may have.
func (k *Keeper) room(b *engine.Board) int {
	if !Roomy(k.panel) {
		return 1
	}
	// A creature feels others within R, so each needs a square of its width and that.
	// Large ones fill the world when they meet, even if they were made smaller for the panel.
	side := (k.species.Width + 1.2) * float64(max(engine.Reach(b.Rule()), engine.Reach(k.species.Rule()))+1)
	return max(int(float64(b.Width()*b.Height())/(side*side)+0.25), 1)
}

// expect works on the newcomer's rehearsal, and lays its egg when it is due.
func (k *Keeper) expect(b *engine.Board) Event {
	for range rehearsalPace {
		if k.future.Generation() == k.due {
			k.rehearsal.step()
		} else if k.future.Step(); k.future.Generation() == k.due {
			k.rehearsal.begin(&k.future, k.species, arrival{k.openWater(&k.future), heading(k.random)}, proof)
		}
	}
	if b.Generation() < k.due {
		return Nothing
	}
	if k.expecting = false; !k.rehearsal.passed || !b.Equal(&k.future) {
		k.failed = k.watched
		return Nothing
	}
	k.species.Egg.Lay(b, k.rehearsal.place, k.rehearsal.angle)
	k.arrived = k.watched
	return Arrived
}

// openWater returns, of some places at random, the one that is farthest from any cell.
func (k *Keeper) openWater(b *engine.Board) (best image.Point) {
	const tries, stride = 24, 3 // no creature slips between cells so far apart
	var live []image.Point
	for y := 0; y < b.Height(); y += stride {
		for x, row := 0, b.Words(y); x < b.Width(); x += stride {
			if row[x/64]>>(x%64)&1 != 0 {
				live = append(live, image.Pt(x, y))
			}
		}
	}
	apart := func(a, b, length int) int { return min(max(a-b, b-a), length-max(a-b, b-a)) }
	farthest := -1
	for range tries {
		place, nearest := image.Pt(k.random.IntN(b.Width()), k.random.IntN(b.Height())), 1<<30
		for _, cell := range live {
			dx, dy := apart(place.X, cell.X, b.Width()), apart(place.Y, cell.Y, b.Height())
			nearest = min(nearest, dx*dx+dy*dy)
		}
		if nearest > farthest {
			best, farthest = place, nearest
		}
	}
	return best
}
