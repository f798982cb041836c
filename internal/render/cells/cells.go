// Package cells colours the board. A tracker follows the generations of the
// whole board, a window takes the part on show, a fader moves the colours of
// that part after it, and a blender puts them on the panel.
//
// Two guards keep a rule from strobing, and change only the picture. A generation that flips
// most of the board is shown inverted, and while a rule makes the whole panel's light swing,
// that light may change only a little in each frame. Neither applies to B3/S23.
package cells

import (
	"cmp"
	"image"
	"image/color"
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
	// The usual trail lasts usualTrail generations, but at most maxAfterglow beyond the next.
	// For another length, minTrail and maxAfterglow are in proportion.
	usualTrail, maxAfterglow = 4, 2 * time.Second

	// Generations within unseenTime of each other may start their fades together.
	unseenTime = 3 * pixel.FrameTime

	crossFadeTime = 600 * time.Millisecond
)

// Style is how the board looks.
type Style struct {
	Palette palette.Palette // with no colours, the default
	// Fade makes births fade in and deaths leave a trail; CrossFade blends one
	// run into the next. A monochrome panel can do neither.
	Fade, CrossFade bool
	// Trail is the length of a trail in generations: 0 for the usual one, or NoTrail.
	Trail int
	// Background is the colour of dead cells. Package render draws it.
	Background color.RGBA
}

// NoTrail is the Style.Trail that makes a cell go dark as it dies.
const NoTrail = -1

// Layer is the board as one panel shows it. It keeps no board that it is given.
type Layer struct {
	panel image.Point // in LEDs
	mono  bool
	style Style

	config engine.Config // of the board
	wanted viewport.View
	view   viewport.Viewport // of the two above; the blender has the one on show
	leap   bool              // the way to view is no pan

	tracker  tracker
	window   window
	tones    tones // of single cells; the fader's are those of squares
	fader    fader
	limiter  limiter
	blender  blender
	ground   ground
	overview overview

	// unread is set when the window has yet to take a change of the tracker.
	unread bool
	// changed is set when the fader has yet to follow what happened at changedAt, and
	// abrupt when it must do so without fading.
	changed, abrupt       bool
	changedAt, followedAt time.Time
	interval              time.Duration // between generations, or 0 unless they come by themselves
	shares                []int         // cells of each colony
}

// New returns the layer of a panel. It needs a style before it is given a board.
func New(panel image.Point, mono bool) *Layer {
	l := &Layer{panel: panel, mono: mono, blender: blender{panel: panel}}
	l.setPace(0)
	return l
}

// SetStyle changes the look from the next frame on. The palette must have colours.
func (l *Layer) SetStyle(s Style) {
	s.Fade, s.CrossFade = s.Fade && !l.mono, s.CrossFade && !l.mono
	recolor := !s.Palette.Equal(l.style.Palette) || s.Fade != l.style.Fade
	if l.style = s; l.tracker.rule == nil || !recolor {
		return
	}
	if l.tracker.recode(s.Palette.Scheme) {
		l.tracker.restart()
	}
	l.setTones()
	l.fader.clear()
	l.changed, l.unread, l.abrupt = true, true, true
}

// Begin starts a new run on b: ages start again, and the picture cross-fades from what is shown.
func (l *Layer) Begin(now time.Time, b *engine.Board) {
	l.begin(now, b, l.style.CrossFade)
}

func (l *Layer) begin(now time.Time, b *engine.Board, crossFade bool) {
	l.setConfig(b.Config())
	l.openWindow(now, crossFade)
	l.fader.at = now
	t := &l.tracker
	if s := shapeOf(b.Width(), b.Height()); s != t.shape {
		t.resize(s, l.panel)
	}
	t.attach(b, l.style.Palette.Scheme)
	t.run, t.generation = t.run+1, b.Generation()
	t.resume(t.generation, t.history)
	t.read(b, false)
	l.tracker.restart()
	l.setTones()
	l.noteChange(now, b)
	l.abrupt = true
	l.passOnChanges(now)
}

func (l *Layer) setConfig(c engine.Config) {
	l.config, l.view = c, viewport.New(l.panel, c, l.wanted)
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

// Edited takes in a change of b's cells, rule or edges that is not the next
// generation: an edit, or a jump in time.
func (l *Layer) Edited(now time.Time, b *engine.Board) {
	if shapeOf(b.Width(), b.Height()) != l.tracker.shape {
		l.Begin(now, b)
		return
	}
	l.setConfig(b.Config())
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
	l.ground.stop(now)
}

func (l *Layer) noteChange(now time.Time, b *engine.Board) {
	l.changed, l.unread, l.overview.stale, l.changedAt = true, true, true, now
	l.shares = b.AppendShares(l.shares[:0])
}

func (l *Layer) setPace(interval time.Duration) {
	interval = min(max(interval, 0), time.Minute)
	trail := time.Duration(max(cmp.Or(l.style.Trail, usualTrail), 0))
	if l.interval = interval; interval == 0 {
		l.fader.rise.span, l.fader.fall.span = stillRise, stillTrail*min(trail, 1)
		return
	}
	l.fader.rise.span = max(interval, minRise)
	l.fader.fall.span = max(min(trail*interval, interval+maxAfterglow*trail/usualTrail), minTrail*trail/usualTrail)
}

// setTones colours the tones for the present rule, palette and zoom.
func (l *Layer) setTones() {
	f, t, old := &l.fader, &l.tracker, l.fader.tones
	trail := pixel.Of(l.style.Palette.Trail)
	if t.coding == byState && t.rule.Family().StateKind() != engine.DyingStates {
		trail = pixel.Black // a colony's trail keeps its colour
	}
	if l.mono {
		l.tones.setMono(t.rule)
	} else {
		l.tones.setColor(t.rule, &l.style.Palette)
	}
	switch {
	case l.blender.view.Zoom >= viewport.One || t.levels:
		f.tones = l.tones
	case l.mono:
		pixel.Fill(f.tones[:], pixel.White)
	default:
		f.tones.setMerged(&l.tones, t.coding)
		trail = trail.Scaled(pixel.Whole / 2) // to stay below the thinnest squares
	}
	f.setTrail(trail)
	f.unit = 0
	for tone, p := range &f.tones {
		f.unit, f.faintest[tone] = max(f.unit, p.Light()), p.Faintest()
	}
	if f.tones != old {
		copy(t.touched, t.live)
	}
}

// takeWindow brings the window up to the tracker.
func (l *Layer) takeWindow() {
	l.window.take(&l.tracker, &l.blender.view, &l.tones, l.mono)
	if l.unread {
		clear(l.tracker.touched)
		l.unread = false
	}
}

// guarded reports whether the limiter watches this rule.
func (l *Layer) guarded() bool { return !l.tracker.exact && !l.tracker.history }

// catchUp starts the fades for what has changed, from the colours of that moment.
func (l *Layer) catchUp(now time.Time) {
	if l.changed {
		l.fader.advance(l.changedAt)
		l.fader.paint()
		l.passOnChanges(now)
	}
}

// passOnChanges hands the tracker's news to the fader, as far as the limiter allows.
func (l *Layer) passOnChanges(now time.Time) {
	f, t, w, limit := &l.fader, &l.tracker, &l.window, &l.limiter
	if limit.behind && l.interval > 0 && now.Sub(limit.plannedAt) < pixel.FrameTime*3/4 {
		return // frames drawn for other reasons must not hasten the drift
	}
	if l.unread {
		l.takeWindow()
	}
	if !l.guarded() {
		*limit = limiter{}
	} else {
		total, gain, loss := f.weigh(w)
		if l.abrupt {
			*limit = limiter{total: total}
		}
		flashing := limit.measure(now, total, w.cells(), f.unit) || t.fillsEmpty
		if limit.engaged, limit.behind = flashing && l.interval > 0 && !l.abrupt, false; limit.engaged {
			limit.plan(now, gain, loss, w.cells(), f.unit)
		}
	}
	firstFading := 0
	switch {
	case l.abrupt || !l.style.Fade || t.levels:
		firstFading = len(w.live)
	case t.history: // fades would smear the scrolling rows
		firstFading = len(w.live) - w.words
	}
	f.takeChanges(w, limit, firstFading, t.history)
	l.changed, l.abrupt, l.changedAt, l.followedAt = limit.behind, false, now, now
}

// Shares returns the number of cells of each colony, if the rule has colonies, and their colours.
func (l *Layer) Shares() ([]int, []pixel.Color) { return l.shares, l.tones[1:] }

// contested reports whether more than one colony is alive.
func (l *Layer) contested() bool {
	alive := 0
	for _, cells := range l.shares {
		alive += min(cells, 1)
	}
	return alive > 1
}

// Draw fills the panel's pixels with the board, and returns the time until it changes by itself, or pixel.Never.
// Exact asks for every cell in its place, as drawing needs, even if colonies then look alike.
func (l *Layer) Draw(now time.Time, out []pixel.Color, exact bool) time.Duration {
	l.catchUp(now)
	l.fader.advance(now)
	l.fader.paint()
	if l.view != l.blender.view && l.tracker.rule != nil {
		l.moveWindow(now)
	}
	l.blender.compose(now, out, &l.fader)
	if l.blender.crossing && !l.tracker.levels { // faint levels are meant to be dark
		l.blender.keepLit(out, &l.fader)
	}
	switch {
	case !l.mono || l.tracker.coding != byState || l.tracker.levels:
	case l.view.Zoom > viewport.One:
		l.blender.texture(out, &l.window, l.tracker.rule.Family().StateKind())
	case !exact && l.contested() && !l.tracker.fillsEmpty: // textures would show what the limiter holds back
		l.blender.textureColonies(out, &l.window)
	}
	wait := l.drawGround(now, out)
	if l.fader.busy || l.changed || l.blender.crossing {
		return 0
	}
	return wait
}
