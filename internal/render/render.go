// Package render turns a board, and the screen over it, into frames for the panel.
//
// A tracker follows the generations, a fader moves each cell's colour after
// it, and each frame is the fader's colours, cross-faded, dimmed and zoomed,
// with a painter's text on top. Time is always passed in.
package render

import (
	"image"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/render/palette"
	"lifepanel/internal/render/screen"
)

const (
	// frameTime is the least time between two frames of an animation.
	frameTime = (time.Second + 59) / 60

	// Fades take these times when no generation follows: in single steps, edits and pauses.
	stillRise, stillTrail = 150 * time.Millisecond, 400 * time.Millisecond
	// At speed, fades stay long enough to span a few frames.
	minRise, minTrail = 50 * time.Millisecond, 250 * time.Millisecond
	// A trail lasts trailGenerations, but at most maxAfterglow beyond the next generation.
	trailGenerations, maxAfterglow = 4, 2 * time.Second

	// Generations within unseenTime of each other may start their fades together.
	unseenTime = 3 * frameTime

	crossFadeTime = 600 * time.Millisecond
	undimTime     = 250 * time.Millisecond
)

// Style is how the board looks.
type Style struct {
	Palette palette.Palette // with no colours, the default
	Zoom    int             // LEDs to a cell's side
	// Fade makes births fade in and deaths leave a trail; CrossFade blends one
	// run into the next. A monochrome panel can do neither.
	Fade, CrossFade bool
}

// Renderer draws the frames of one panel. It keeps no board that it is given,
// and is not safe for concurrent use.
type Renderer struct {
	img    *image.RGBA
	pixels []pixel // img's memory
	mono   bool
	style  Style

	tracker tracker
	fader   fader
	limiter limiter
	stage   stage
	painter painter

	// changed is set when the fader has yet to follow what happened at changedAt, and
	// abrupt when it must do so without fading.
	changed, abrupt       bool
	changedAt, followedAt time.Time
	running               bool // generations come by themselves

	shares     []int // cells of each Virus colony
	dimmed     bool  // the last screen dimmed the board
	undimmedAt time.Time
}

// New returns a renderer for a panel of the given size in LEDs. Boards are
// expected to be that size divided by the zoom; any other is centred.
func New(width, height int, mono bool) *Renderer {
	r := &Renderer{mono: mono}
	r.img, r.pixels = newImage(max(width, 1), max(height, 1))
	r.setPace(0)
	r.SetStyle(Style{})
	return r
}

// SetStyle changes the look from the next frame on.
func (r *Renderer) SetStyle(s Style) {
	s.Zoom = max(s.Zoom, 1)
	if len(s.Palette.Colors) == 0 {
		s.Palette = palette.Builtin()[0]
	}
	if r.mono {
		s.Fade, s.CrossFade = false, false
	}
	recolor := !s.Palette.Equal(r.style.Palette) || s.Fade != r.style.Fade
	r.style = s
	r.painter.setUp(r.pixels, r.img.Rect.Size(), r.mono, &r.style.Palette)
	if r.tracker.rule == nil || !recolor {
		return
	}
	if r.tracker.recode(s.Palette.Scheme) {
		r.tracker.restart()
	}
	r.setTones()
	r.fader.clear()
	r.changed, r.abrupt = true, true
}

// Begin starts a new run on b: ages start again, and the picture cross-fades from what is shown.
func (r *Renderer) Begin(now time.Time, b *engine.Board) {
	r.begin(now, b, r.style.CrossFade)
}

func (r *Renderer) begin(now time.Time, b *engine.Board, crossFade bool) {
	next := shapeOf(b.Width(), b.Height())
	r.stage.begin(now, viewOf(next, r.img.Rect.Size(), r.style.Zoom), r.fader.colors, crossFade)
	if next != r.tracker.shape {
		r.fader.resize(next)
	}
	r.fader.clear()
	r.fader.at = now
	r.tracker.attach(b, r.style.Palette.Scheme)
	r.tracker.run++
	r.tracker.resume(b.Generation(), r.tracker.history)
	r.tracker.read(b, false)
	r.tracker.restart()
	r.setTones()
	r.took(now, b)
	r.abrupt = true
	r.follow(now)
}

// Stepped takes in the next generation of b. The interval is the time until
// the one after it, or 0 for a single step while paused.
func (r *Renderer) Stepped(now time.Time, b *engine.Board, interval time.Duration) {
	if shapeOf(b.Width(), b.Height()) != r.tracker.shape {
		r.begin(now, b, false)
		return
	}
	if now.Sub(r.followedAt) > unseenTime {
		r.catchUp(now)
	}
	r.fader.advance(now)
	r.setPace(interval)
	if b.Rule() != r.tracker.rule {
		r.Edited(now, b)
		return
	}
	r.tracker.read(b, true)
	r.took(now, b)
}

// Edited takes in a change of b's cells, rule or edges that is not a generation.
func (r *Renderer) Edited(now time.Time, b *engine.Board) {
	if shapeOf(b.Width(), b.Height()) != r.tracker.shape {
		r.Begin(now, b)
		return
	}
	fresh := r.tracker.attach(b, r.style.Palette.Scheme)
	r.tracker.read(b, false)
	if fresh {
		r.tracker.restart()
	}
	r.setTones()
	r.took(now, b)
}

// Paused says that generations have stopped coming, so that fades paced for a
// slow speed end within half a second and the picture comes to rest.
func (r *Renderer) Paused(now time.Time) {
	r.fader.advance(now)
	r.setPace(0)
}

func (r *Renderer) took(now time.Time, b *engine.Board) {
	r.changed, r.changedAt = true, now
	r.shares = b.AppendShares(r.shares[:0])
}

func (r *Renderer) setPace(interval time.Duration) {
	if r.running = interval > 0; !r.running {
		r.fader.rise.span, r.fader.fall.span = stillRise, stillTrail
		return
	}
	interval = min(interval, time.Minute)
	r.fader.rise.span = max(interval, minRise)
	r.fader.fall.span = max(min(trailGenerations*interval, interval+maxAfterglow), minTrail)
}

// setTones colours the tones for the present rule and palette.
func (r *Renderer) setTones() {
	f, t, old := &r.fader, &r.tracker, r.fader.tones
	if r.mono {
		f.tones.setMono(t.rule)
	} else {
		f.tones.setColor(t.rule, &r.style.Palette)
	}
	f.unit = 0
	for tone, p := range &f.tones {
		f.unit, f.faintest[tone] = max(f.unit, p.light()), p.faintest()
	}
	if t.coding == byState && t.rule.Family() != engine.Generations {
		f.setTrail(black) // a colony's trail keeps its colour
	} else {
		f.setTrail(pixelOf(r.style.Palette.Trail))
	}
	if f.tones != old {
		copy(t.touched, t.live)
	}
}

// catchUp starts the fades for what has changed, from the colours of that moment.
func (r *Renderer) catchUp(now time.Time) {
	if r.changed {
		r.fader.advance(r.changedAt)
		r.fader.paint()
		r.follow(now)
	}
}

// follow hands the tracker's news to the fader, as far as the limiter allows.
func (r *Renderer) follow(now time.Time) {
	f, t, l := &r.fader, &r.tracker, &r.limiter
	if l.behind && r.running && now.Sub(l.plannedAt) < frameTime*3/4 {
		return // frames drawn for other reasons must not hasten the drift
	}
	if t.exact || t.history {
		*l = limiter{}
	} else {
		total, gain, loss := f.weigh(t)
		if r.abrupt {
			*l = limiter{total: total}
		}
		flashing := l.measure(now, total, t.cells, f.unit) || t.bornOfNothing
		if l.engaged, l.behind = flashing && r.running && !r.abrupt, false; l.engaged {
			l.plan(now, gain, loss, t.cells, f.unit)
		}
	}
	firstFading := 0
	switch {
	case r.abrupt || !r.style.Fade:
		firstFading = len(t.live)
	case t.history: // fades would smear the scrolling rows
		firstFading = len(t.live) - t.words
	}
	f.follow(t, l, firstFading)
	r.changed, r.abrupt, r.changedAt, r.followedAt = l.behind, false, now, now
}

// Frame draws the board with s over it. The image is reused by the next call.
// Next is when the picture changes by itself, at least a sixtieth of a second
// on, or the zero time if it stays as it is.
func (r *Renderer) Frame(now time.Time, s screen.Screen) (img *image.RGBA, next time.Time) {
	f, p := &r.fader, &r.painter
	r.catchUp(now)
	f.advance(now)
	f.paint()

	r.stage.view = viewOf(r.tracker.shape, r.img.Rect.Size(), r.style.Zoom)
	r.stage.compose(now, r.pixels, f)
	if r.mono && r.tracker.coding == byState {
		r.stage.texture(r.pixels, &r.tracker)
	}

	p.begin(now, r.stage.view)
	if _, drawing := s.(*screen.Canvas); !drawing {
		p.shares(r.shares, &f.tones)
	}
	p.screen(s)
	r.undim(now, s)

	if f.busy || r.changed || r.stage.crossing {
		p.wake(frameTime)
	}
	if p.wait == never {
		return r.img, time.Time{}
	}
	return r.img, now.Add(max(p.wait, frameTime))
}

// undim brings the board back gently once the screen that dimmed it has gone.
func (r *Renderer) undim(now time.Time, s screen.Screen) {
	p := &r.painter
	if s != nil || !r.style.Fade {
		r.dimmed, r.undimmedAt = p.dimmed, time.Time{}
		return
	}
	if r.dimmed {
		r.dimmed, r.undimmedAt = false, now
	}
	if age := now.Sub(r.undimmedAt); age >= 0 && age < undimTime {
		by := partly(uint32(whole - age*whole/undimTime))
		p.dim(r.img.Rect, &by)
		p.wake(frameTime)
	}
}

// ReadingTime returns how long s must show to be read on this panel, scrolling included.
func (r *Renderer) ReadingTime(s screen.Screen) time.Duration {
	var blind painter
	blind.setUp(nil, r.img.Rect.Size(), r.mono, &r.style.Palette)
	blind.begin(time.Time{}, viewOf(r.tracker.shape, r.img.Rect.Size(), r.style.Zoom))
	blind.screen(s)
	return blind.reading
}
