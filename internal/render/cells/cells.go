// Package cells colours the board. A tracker follows the generations, a fader
// moves each cell's colour after it, and a stage puts those colours on the panel.
package cells

import (
	"image"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/render/palette"
	"lifepanel/internal/render/pixel"
	"lifepanel/internal/render/viewport"
)

const (
	// Fades take these times when no generation follows: in single steps, edits and pauses.
	stillRise, stillTrail = 150 * time.Millisecond, 400 * time.Millisecond
	// At speed, fades stay long enough to span a few frames.
	minRise, minTrail = 50 * time.Millisecond, 250 * time.Millisecond
	// A trail lasts trailGenerations, but at most maxAfterglow beyond the next generation.
	trailGenerations, maxAfterglow = 4, 2 * time.Second

	// Generations within unseenTime of each other may start their fades together.
	unseenTime = 3 * pixel.FrameTime

	crossFadeTime = 600 * time.Millisecond
)

// Style is how the board looks.
type Style struct {
	Palette palette.Palette // with no colours, the default
	Zoom    int             // LEDs to a cell's side
	// Fade makes births fade in and deaths leave a trail; CrossFade blends one
	// run into the next. A monochrome panel can do neither.
	Fade, CrossFade bool
}

// Layer is the board as one panel shows it. It keeps no board that it is given.
type Layer struct {
	panel image.Point // in LEDs
	mono  bool
	style Style
	view  viewport.Viewport

	tracker tracker
	fader   fader
	limiter limiter
	stage   stage

	// changed is set when the fader has yet to follow what happened at changedAt, and
	// abrupt when it must do so without fading.
	changed, abrupt       bool
	changedAt, followedAt time.Time
	running               bool  // generations come by themselves
	shares                []int // cells of each colony
}

// New returns the layer of a panel. It needs a style before it is given a board.
func New(panel image.Point, mono bool) *Layer {
	l := &Layer{panel: panel, mono: mono}
	l.setPace(0)
	return l
}

// SetStyle changes the look from the next frame on. The palette must have colours.
func (l *Layer) SetStyle(s Style) {
	s.Zoom, s.Fade, s.CrossFade = max(s.Zoom, 1), s.Fade && !l.mono, s.CrossFade && !l.mono
	l.view = viewport.New(l.panel, l.view.Board.Max, s.Zoom)
	recolor := !s.Palette.Equal(l.style.Palette) || s.Fade != l.style.Fade
	if l.style = s; l.tracker.rule == nil || !recolor {
		return
	}
	if l.tracker.recode(s.Palette.Scheme) {
		l.tracker.restart()
	}
	l.setTones()
	l.fader.clear()
	l.changed, l.abrupt = true, true
}

// Begin starts a new run on b: ages start again, and the picture cross-fades from what is shown.
func (l *Layer) Begin(now time.Time, b *engine.Board) {
	l.begin(now, b, l.style.CrossFade)
}

func (l *Layer) begin(now time.Time, b *engine.Board, crossFade bool) {
	next := shapeOf(b.Width(), b.Height())
	l.view = viewport.New(l.panel, image.Pt(next.width, next.height), l.style.Zoom)
	l.stage.begin(now, placed{next, l.view}, l.fader.colors, crossFade)
	if next != l.tracker.shape {
		l.fader.resize(next)
		l.tracker.resize(next)
	}
	l.fader.clear()
	l.fader.at = now
	l.tracker.attach(b, l.style.Palette.Scheme)
	l.tracker.run++
	l.tracker.resume(b.Generation(), l.tracker.history)
	l.tracker.read(b, false)
	l.tracker.restart()
	l.setTones()
	l.noteChange(now, b)
	l.abrupt = true
	l.follow(now)
}

// Stepped takes in the next generation of b. The interval is the time until
// the one after it, or 0 for a single step while paused.
func (l *Layer) Stepped(now time.Time, b *engine.Board, interval time.Duration) {
	if shapeOf(b.Width(), b.Height()) != l.tracker.shape {
		l.begin(now, b, false)
		return
	}
	if now.Sub(l.followedAt) > unseenTime {
		l.catchUp(now)
	}
	l.fader.advance(now)
	l.setPace(interval)
	if b.Rule() != l.tracker.rule {
		l.Edited(now, b)
		return
	}
	l.tracker.read(b, true)
	l.noteChange(now, b)
}

// Edited takes in a change of b's cells, rule or edges that is not a generation.
func (l *Layer) Edited(now time.Time, b *engine.Board) {
	if shapeOf(b.Width(), b.Height()) != l.tracker.shape {
		l.Begin(now, b)
		return
	}
	fresh := l.tracker.attach(b, l.style.Palette.Scheme)
	l.tracker.read(b, false)
	if fresh {
		l.tracker.restart()
	}
	l.setTones()
	l.noteChange(now, b)
}

// Paused says that generations have stopped coming, so that fades paced for a
// slow speed end within half a second and the picture comes to rest.
func (l *Layer) Paused(now time.Time) {
	l.fader.advance(now)
	l.setPace(0)
}

func (l *Layer) noteChange(now time.Time, b *engine.Board) {
	l.changed, l.changedAt = true, now
	l.shares = b.AppendShares(l.shares[:0])
}

func (l *Layer) setPace(interval time.Duration) {
	if l.running = interval > 0; !l.running {
		l.fader.rise.span, l.fader.fall.span = stillRise, stillTrail
		return
	}
	interval = min(interval, time.Minute)
	l.fader.rise.span = max(interval, minRise)
	l.fader.fall.span = max(min(trailGenerations*interval, interval+maxAfterglow), minTrail)
}

// setTones colours the tones for the present rule and palette.
func (l *Layer) setTones() {
	f, t, old := &l.fader, &l.tracker, l.fader.tones
	if l.mono {
		f.tones.setMono(t.rule)
	} else {
		f.tones.setColor(t.rule, &l.style.Palette)
	}
	f.unit = 0
	for tone, p := range &f.tones {
		f.unit, f.faintest[tone] = max(f.unit, p.Light()), p.Faintest()
	}
	if t.coding == byState && t.rule.Family().StateKind() != engine.DyingStates {
		f.setTrail(pixel.Black) // a colony's trail keeps its colour
	} else {
		f.setTrail(pixel.Of(l.style.Palette.Trail))
	}
	if f.tones != old {
		copy(t.touched, t.live)
	}
}

// catchUp starts the fades for what has changed, from the colours of that moment.
func (l *Layer) catchUp(now time.Time) {
	if l.changed {
		l.fader.advance(l.changedAt)
		l.fader.paint()
		l.follow(now)
	}
}

// follow hands the tracker's news to the fader, as far as the limiter allows.
func (l *Layer) follow(now time.Time) {
	f, t, limit := &l.fader, &l.tracker, &l.limiter
	if limit.behind && l.running && now.Sub(limit.plannedAt) < pixel.FrameTime*3/4 {
		return // frames drawn for other reasons must not hasten the drift
	}
	if t.exact || t.history {
		*limit = limiter{}
	} else {
		total, gain, loss := f.weigh(t)
		if l.abrupt {
			*limit = limiter{total: total}
		}
		flashing := limit.measure(now, total, t.cells, f.unit) || t.fillsEmpty
		if limit.engaged, limit.behind = flashing && l.running && !l.abrupt, false; limit.engaged {
			limit.plan(now, gain, loss, t.cells, f.unit)
		}
	}
	firstFading := 0
	switch {
	case l.abrupt || !l.style.Fade:
		firstFading = len(t.live)
	case t.history: // fades would smear the scrolling rows
		firstFading = len(t.live) - t.words
	}
	f.follow(t, limit, firstFading)
	l.changed, l.abrupt, l.changedAt, l.followedAt = limit.behind, false, now, now
}

// Viewport returns where the board lies on the panel.
func (l *Layer) Viewport() viewport.Viewport { return l.view }

// Shares returns the number of cells of each colony, if the rule has colonies, and their colours.
func (l *Layer) Shares() ([]int, []pixel.Color) { return l.shares, l.fader.tones[1:] }

// Draw fills the panel's pixels with the board, and reports whether its colours are still moving.
func (l *Layer) Draw(now time.Time, out []pixel.Color) (moving bool) {
	l.catchUp(now)
	l.fader.advance(now)
	l.fader.paint()
	l.stage.placed = placed{l.tracker.shape, l.view}
	l.stage.compose(now, out, &l.fader)
	if l.mono && l.tracker.coding == byState && l.style.Zoom > 1 {
		l.stage.texture(out, &l.tracker)
	}
	return l.fader.busy || l.changed || l.stage.crossing
}
