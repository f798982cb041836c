package autopilot

import (
	"image"
	"math"

	"lifepanel/engine"
)

// The limits of what a strict rehearsal lets through. They were set by eye, on contact sheets.
const (
	// A picture is static if its grain is above plainGrain, and at least staticBusy of it is busy. The fewer its cells the
	// more grain passes, by an allowance over the root of their number. That is more for a close-up of a larger world,
	// which any action fills, and for mirrors, in which the eye finds figures.
	plainGrain, staticBusy                                   = 0.20, 0.12
	wholeGrain, closeUpGrain, mirrorGrain, kaleidoscopeGrain = 1.0, 1.5, 2.0, 4.5
	// A picture with at least speckleLit of it lit is static too if it has speckleGrain of the grain of cells strewn at random.
	speckleLit, speckleGrain = 0.12, 0.87
	// Colonies in colours of their own make territories of what would be static, if they have the room.
	colonyGrain, colonyCells = 0.06, 256
	// A history is seen to scroll, whatever its grain, if it has so many rows.
	scrollingRows = 16
	// A picture is nearly empty if less than leastLit of it is lit. One of more than ampleCells needs
	// no more cells than that does, and a small one needs smallLit times the root of its cells.
	leastLit, ampleCells, smallLit = 0.045, 64 * 32, 1.15
	// A picture stands if, of the cells lit now or some seconds ago, less than leastMoved differ.
	leastMoved, movingSeconds = 0.3, 4
	// So does one whose action keeps to the same place: within placeSeconds less than leastRoamed of its
	// ground has changed, though it leaves more than spareGround of the window alone.
	leastRoamed, spareGround, placeSeconds = 0.25, 0.25, 8
	// Trails smear a picture of which more than smearingBusy is busy.
	smearingBusy = 0.17
	// A run has graceSeconds to grow or to clear, and is then judged by about its last recentSeconds.
	graceSeconds, recentSeconds = 5, 2.5
	// Two impressions are alike if neither has alikeLit times as much lit as the other, nor alikeTexture
	// times as much grain or action for what is lit.
	alikeLit, alikeTexture = 2, 1.3
)

// Impression is how a run looks from across the room. The zero value is like no other.
type Impression struct {
	// Each is a share of the window. Grain is that of neighbours which are one lit and one dark.
	lit, grain, busy float64
	// These tell apart what would measure the same.
	mirrors int
	scrolls bool
}

// Like reports whether two runs would pass for one, if they had the same colours.
func (a Impression) Like(b Impression) bool {
	near := func(x, y, factor float64) bool { return max(x, y) < factor*min(x, y) }
	return near(a.lit, b.lit, alikeLit) && near(a.grain*b.lit, b.grain*a.lit, alikeTexture) && near(a.busy*b.lit, b.busy*a.lit, alikeTexture) &&
		a.mirrors == b.mirrors && a.scrolls == b.scrolls
}

// Smears reports whether so much changes that long trails would run together.
func (a Impression) Smears() bool { return a.busy > smearingBusy }

// towards returns a with that share of b in it.
func (a Impression) towards(b Impression, share float64) Impression {
	b.lit, b.grain, b.busy = a.lit+share*(b.lit-a.lit), a.grain+share*(b.grain-a.grain), a.busy+share*(b.busy-a.busy)
	return b
}

// Recent is the impressions of the last two scenes, newest first.
type Recent [2]Impression

// Add notes a scene that has begun.
func (r *Recent) Add(i Impression) { *r = Recent{i, r[0]} }

// tiredOf reports whether a scene would be more of the same. Where each has its own colours, that takes a third.
func (r Recent) tiredOf(i Impression, mono bool) bool {
	return i.Like(r[0]) && (mono || i.Like(r[1]))
}

// critic finds what is wrong with a run that is busy enough: static, stripes, emptiness, or a picture that stands.
type critic struct {
	Rehearsal
	*sight
	recent, whole Impression
	looks         int
	before        []uint64 // the board some seconds ago
	ground, last  []uint64 // the cells that have been busy in this stretch of time, and in the one before

	stands, stays, static, striped, empty bool

	// These are in generations. They are worked out once, since a Pi Zero is slow to divide.
	lookEvery, compareEvery, surveyEvery, grace int
	nextLook, nextCompare, nextSurvey           int
}

// newCritic returns a critic for one run.
func newCritic(r Rehearsal, s *sight) critic {
	look := min(int(r.Speed/2)|1, 7) // odd, so that it sees both phases of a blinker
	return critic{
		Rehearsal: r, sight: s, grace: int(graceSeconds * r.Speed), nextLook: 2, nextCompare: 2, nextSurvey: 2,
		lookEvery: look, compareEvery: max(int(movingSeconds*r.Speed), look), surveyEvery: max(int(placeSeconds*r.Speed), look),
	}
}

// bored takes in the sight of a board, at every generation from 2 on.
func (c *critic) bored(b *engine.Board, g int) bool {
	looking := g == c.nextLook
	if looking {
		c.looks, c.nextLook = c.looks+1, g+c.lookEvery
		now := c.impression(b)
		c.whole = c.whole.towards(now, 1/float64(c.looks))
		c.recent = c.recent.towards(now, max(1/float64(c.looks), min(float64(c.lookEvery)/(recentSeconds*c.Speed), 0.5)))
	}
	if c.Repeats {
		return false
	}
	cells := float64(c.window.Dx() * c.window.Dy())
	if g == c.nextCompare {
		c.nextCompare += c.compareEvery
		c.compare()
	}
	if c.trace(); g == c.nextSurvey {
		c.nextSurvey += c.surveyEvery
		c.survey(cells)
	}
	if g <= c.grace {
		return false
	}
	if looking || g == c.grace+1 { // only a look changes these
		c.static = c.isStatic(b, cells)
		c.empty = c.recent.lit*cells < max(leastLit*min(cells, ampleCells), smallLit*math.Sqrt(min(cells, ampleCells)))
	}
	return c.static || c.empty || c.striped || c.stands || c.stays
}

// compare sees whether the picture has stood since the last call.
func (c *critic) compare() {
	now := c.planes[0]
	if c.before != nil {
		moved := c.count(c.window, func(at int) uint64 { return now[at] ^ c.before[at] })
		c.stands = float64(moved) < leastMoved*float64(c.count(c.window, func(at int) uint64 { return now[at] | c.before[at] }))
	}
	c.before = append(c.before[:0], now...)
}

// trace adds the busy cells to the ground that has been covered.
func (c *critic) trace() {
	if c.ground == nil {
		c.ground, c.last = make([]uint64, len(c.planes[0])), make([]uint64, len(c.planes[0]))
	}
	for at, word := range c.planes[0] {
		c.ground[at] |= word ^ c.planes[2][at]
	}
}

// survey sees whether the action has stayed in one place since the last call.
func (c *critic) survey(cells float64) {
	covered := float64(c.count(c.window, func(at int) uint64 { return c.ground[at] }))
	roamed := float64(c.count(c.window, func(at int) uint64 { return c.ground[at] ^ c.last[at] }))
	c.stays = roamed < leastRoamed*covered && covered < (1-spareGround)*cells
	c.ground, c.last = c.last, c.ground
	clear(c.ground)
}

func (c *critic) isStatic(b *engine.Board, cells float64) bool {
	seen := c.recent
	if seen.busy < staticBusy || seen.scrolls && c.window.Dy() >= scrollingRows {
		return false
	}
	allowance := [...]float64{wholeGrain, mirrorGrain, kaleidoscopeGrain}[seen.mirrors]
	if c.window.Size() != c.board {
		allowance = closeUpGrain
	}
	most := plainGrain + allowance/math.Sqrt(cells)
	if !c.Mono && b.Rule().Family().StateKind() == engine.ColonyStates && cells >= colonyCells {
		most += colonyGrain
	}
	if seen.mirrors < 2 && !seen.scrolls && min(seen.lit, 1-seen.lit) >= speckleLit {
		most = min(most, (speckleGrain+allowance/2/math.Sqrt(cells))*2*seen.lit*(1-seen.lit))
	}
	return seen.grain > most
}

// impression measures the present generation, and notes whether it is mere stripes.
func (c *critic) impression(b *engine.Board) Impression {
	now, cells := c.planes[0], float64(c.window.Dx()*c.window.Dy())
	inner := image.Rectangle{c.window.Min, c.window.Max.Sub(image.Pt(1, 1))} // whose cells have neighbours to the right and below
	across := c.count(inner, func(at int) uint64 { return now[at] ^ c.from(64*at+1) })
	down := c.count(inner, func(at int) uint64 { return now[at] ^ c.from(64*at+c.stride) })
	c.striped = (across == 0) != (down == 0)
	return Impression{
		lit:   float64(c.count(c.window, func(at int) uint64 { return now[at] })) / cells,
		grain: float64(across+down) / float64(max(2*inner.Dx()*inner.Dy(), 1)),
		busy:  float64(c.busy(c.window)) / cells,

		mirrors: c.mirrors(), scrolls: b.Rule().Family().Scrolls(),
	}
}
