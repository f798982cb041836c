package cells

import (
	"math/bits"
	"time"

	"lifepanel/engine"
)

// polarity is the first guard against strobing. Where a rule turns most of the
// board over in every generation, it shows every other generation inverted,
// which leaves the background dark and the structures on it steady.
type polarity struct {
	// fillsEmpty is set for rules that fill an empty board (B0), and
	// alternates for those among them that then empty it again.
	fillsEmpty, alternates bool
	// exact is set for Life, which is always shown as it is.
	exact bool

	twoStates bool
	rule      engine.Rule
	area      int    // in cells
	inverted  []bool // by row
	raw       plane  // the last generation as the board had it
	turnovers int    // generations in a row that changed most cells
}

func (p *polarity) setRule(rule engine.Rule) {
	if rule == p.rule {
		return
	}
	p.resume(0, false)
	p.rule, p.exact, p.twoStates = rule, rule == engine.Life(), rule.States() == 2
	p.fillsEmpty, p.alternates = false, false
	// Asking the rule itself covers every family and spelling.
	const side = 8
	if empty, err := engine.New(engine.Config{Width: side, Height: side, Rule: rule}); err == nil {
		empty.Step()
		p.fillsEmpty = empty.At(0, side-1) != 0
		empty.Step()
		p.alternates = p.fillsEmpty && empty.At(0, side-1) == 0
	}
}

// resume sets the polarity that a run from a dark ground has at a generation.
func (p *polarity) resume(generation int64, history bool) {
	p.turnovers = 0
	for y := len(p.inverted) - 1; y >= 0; y-- {
		p.inverted[y] = p.alternates && p.twoStates && generation%2 == 1
		if history {
			generation--
		}
	}
}

// jumpTo picks the polarity of a generation that does not follow the last: the one with a dark ground.
func (p *polarity) jumpTo(generation int64, cells plane, history bool) {
	flipping := p.twoStates && !history && (p.fillsEmpty || p.turnovers > 2)
	if p.resume(generation, history); !flipping {
		return
	}
	live := 0
	for _, word := range cells {
		live += bits.OnesCount32(word)
	}
	for y := range p.inverted {
		p.inverted[y] = 2*live > p.area
	}
}

// choose picks the polarity of a new generation.
func (p *polarity) choose(cells plane, history bool) {
	if p.exact || !p.twoStates {
		return
	}
	newest := len(p.inverted) - 1
	if history {
		copy(p.inverted, p.inverted[1:])
		p.inverted[newest] = p.alternates && !p.inverted[newest]
		return
	}
	changed := 0
	for i, word := range cells {
		changed += bits.OnesCount32(word ^ p.raw[i])
	}
	// Three fifths, because noise changes half of the cells whichever way it is shown.
	turnover := changed*5 > p.area*3
	if p.turnovers = min(p.turnovers+1, p.area); !turnover {
		p.turnovers = 0
	}
	// Without B0, one collapse is no strobe, and a few cells can turn over by chance.
	invert := p.inverted[newest] != turnover && (p.fillsEmpty || p.turnovers > 2 && p.area >= 64)
	for y := range p.inverted {
		p.inverted[y] = invert
	}
}

// flip turns cells as the board has them into cells as they are shown.
func (p *polarity) flip(s shape, cells plane) {
	if p.exact {
		return
	}
	copy(p.raw, cells)
	for y, inverted := range p.inverted {
		if inverted {
			s.invert(cells, y)
		}
	}
}

const (
	// A swing is a change in the board's light of over one part in swingShare,
	// and of more than swingCells cells, which chance alone gives on a small board.
	swingShare, swingCells = 10, 16
	// flashWindow is the time within which two opposite swings make a flash.
	flashWindow = time.Second
	// slewFrames is the least number of frames from dark to fully lit while flashing.
	slewFrames = 100
)

// limiter is the second guard, for whatever still flashes: it holds back
// enough changes that the light of the whole board can only drift.
type limiter struct {
	total     int // the light of the board when last measured
	lastSwing int
	swungAt   time.Time
	flashedAt time.Time
	flashing  bool
	// engaged is set while the limit applies, and behind while it holds changes back.
	engaged, behind bool
	plannedAt       time.Time

	// The excess of this frame, and how much of it may pass. Each cell met adds
	// its part of that to the credit, which spreads what passes evenly over the board.
	excess, allowed, credit int64
	rising                  bool
	round                   uint32 // varies which cells pass
}

// measure takes the light that the board should now have, and unit, that of
// its brightest cell. It reports whether the board is flashing.
func (l *limiter) measure(now time.Time, total, cells, unit int) bool {
	swing := total - l.total
	l.total = total
	if max(swing, -swing) > unit*max(cells/swingShare, swingCells) {
		if l.lastSwing != 0 && (swing > 0) != (l.lastSwing > 0) && now.Sub(l.swungAt) < flashWindow {
			l.flashing, l.flashedAt = true, now
		}
		l.lastSwing, l.swungAt = swing, now
	}
	l.flashing = l.flashing && (l.behind || now.Sub(l.flashedAt) < flashWindow)
	return l.flashing
}

// plan sets the allowance for a frame in which cells want to gain and lose the given light.
func (l *limiter) plan(now time.Time, gain, loss, cells, unit int) {
	l.plannedAt, l.rising = now, gain > loss
	l.excess = int64(max(gain, loss))
	l.allowed = int64(min(gain, loss) + unit*max(cells/slewFrames, 1))
	if l.behind = l.excess > l.allowed; l.behind {
		l.round++
		l.credit = int64(hash(l.round)%uint32(unit)) * l.excess
	}
}

// admits reports whether a cell may change its light by delta in this frame.
func (l *limiter) admits(delta int) bool {
	if delta == 0 || (delta > 0) != l.rising {
		return true
	}
	light := int64(max(delta, -delta))
	if l.credit += light * l.allowed; l.credit < light*l.excess {
		return false
	}
	l.credit -= light * l.excess
	return true
}
