package cells

import (
	"time"

	"lifepanel/internal/render/pixel"
)

// A clock measures fades. It runs at the pace of the generations, so a change
// of speed alters what is left of a fade and never makes it jump.
type clock struct {
	ticks uint32 // wraps; only differences count
	span  time.Duration
}

const (
	// fadeSteps is the number of steps in a fade, and fadeShift the bits of a clock below one step.
	fadeSteps, fadeShift = 512, 11
	fadeTicks            = fadeSteps << fadeShift
)

func (c *clock) advance(d time.Duration) {
	if d >= c.span {
		c.ticks += fadeTicks
		return
	}
	c.ticks += uint32((d*fadeTicks + c.span - 1) / c.span)
}

// riseCurve eases out, so that a birth is plain at once and still moves to the end.
var riseCurve = func() (curve [fadeSteps]uint8) {
	for step := range curve {
		left := fadeSteps - step
		curve[step] = uint8(min(pixel.Whole-left*left*pixel.Whole/(fadeSteps*fadeSteps), 0xff))
	}
	return curve
}()

// trailStep is one moment of a trail: the weight of the colour that the cell
// died with, and the afterglow added to that.
type trailStep struct {
	keep uint32
	glow pixel.Color
}

// fade is a cell's way from one colour to another. Black is dead.
type fade struct {
	from, to pixel.Color
	start    uint32 // on the rise clock for a live cell, else on the trail clock
}

// fader holds the colour of each cell of the window as it moves towards the window's.
type fader struct {
	tones    tones
	faintest tones                // where each tone's rise starts
	unit     int                  // the light of the brightest tone
	trail    [fadeSteps]trailStep // the last is black

	rise, fall clock
	at         time.Time // of the clocks
	stale      bool      // the clocks have moved since the colours were painted

	fades  []fade
	colors []pixel.Color
	// live has the cells whose fade ends lit, and moving those whose fade has not ended.
	// Those of the moving that are glowing have nothing left of their own colour.
	live, moving, glowing plane
	entered               plane // the cells that the last move of the window brought into it
	busy                  bool  // some cell is moving
}

func (f *fader) resize(s shape) {
	f.fades, f.colors = make([]fade, s.paddedCells()), make([]pixel.Color, s.paddedCells())
	f.live, f.moving, f.glowing, f.entered = s.newPlane(), s.newPlane(), s.newPlane(), s.newPlane()
}

func (f *fader) clear() {
	for i := range f.fades {
		f.fades[i].to = pixel.Black
	}
	pixel.Fill(f.colors, pixel.Black)
	clear(f.live)
	clear(f.moving)
	clear(f.glowing)
	f.busy = false
}

// setTrail shapes the trail: the cell's colour gives way to the afterglow,
// which then dies away. With a black afterglow, a little of the colour stays instead.
func (f *fader) setTrail(glow pixel.Color) {
	const handover = 0.25 // the part of the trail that the first phase takes
	own := 0.0
	if glow == pixel.Black {
		own = 0.36
	}
	for step := range f.trail {
		t := float64(step) / fadeSteps
		first := max(1-t/handover, 0)
		first *= first
		after := (1 - first) * (1 - t)
		f.trail[step] = trailStep{keep: uint32((first + after*own) * pixel.Whole), glow: glow.Scaled(uint32(after*pixel.Whole)) &^ pixel.Black}
	}
}

// advance moves the clocks to now. They never run backwards.
func (f *fader) advance(now time.Time) {
	if d := now.Sub(f.at); d > 0 {
		f.rise.advance(d)
		f.fall.advance(d)
		f.at, f.stale = now, true
	}
}

// paint brings the colours of the moving cells up to the clocks.
func (f *fader) paint() {
	stale := f.stale
	if f.stale = false; !stale || !f.busy {
		return
	}
	var busy uint32
	for i, moving := range f.moving {
		if moving == 0 {
			continue
		}
		fades, colors := wordOf(f.fades, i), wordOf(f.colors, i)
		moving &^= paintRising(colors, fades, moving&f.live[i], f.rise.ticks)
		f.glowing[i] |= paintDying(colors, fades, moving&^f.live[i]&^f.glowing[i], f.fall.ticks, &f.trail)
		moving &^= paintGlowing(colors, fades, moving&f.glowing[i], f.fall.ticks, &f.trail)
		f.moving[i] = moving
		busy |= moving
	}
	f.busy = busy != 0
}

// The three painters of cells are apart from paint so that their loops fit ARM's registers.
func paintRising(colors *[wordCells]pixel.Color, fades *[wordCells]fade, cells, ticks uint32) (ended uint32) {
	for ; cells != 0; cells &= cells - 1 {
		bit := lowest(cells)
		c := &fades[bit]
		step := (ticks - c.start) >> fadeShift
		if step >= fadeSteps {
			colors[bit] = c.to
			ended |= 1 << bit
			continue
		}
		p := pixel.Mix(c.from, c.to, uint32(riseCurve[step]))
		if !p.Lit() { // between two hues
			p = p.Faintest()
		}
		colors[bit] = p
	}
	return ended
}

func paintDying(colors *[wordCells]pixel.Color, fades *[wordCells]fade, cells, ticks uint32, trail *[fadeSteps]trailStep) (glowing uint32) {
	for ; cells != 0; cells &= cells - 1 {
		bit := lowest(cells)
		c := &fades[bit]
		step := &trail[min((ticks-c.start)>>fadeShift, fadeSteps-1)]
		if step.keep == 0 {
			glowing |= 1 << bit
			continue
		}
		colors[bit] = c.from.Scaled(step.keep) + step.glow
	}
	return glowing
}

func paintGlowing(colors *[wordCells]pixel.Color, fades *[wordCells]fade, cells, ticks uint32, trail *[fadeSteps]trailStep) (ended uint32) {
	for ; cells != 0; cells &= cells - 1 {
		bit := lowest(cells)
		step := (ticks - fades[bit].start) >> fadeShift
		if step >= fadeSteps {
			colors[bit] = pixel.Black
			ended |= 1 << bit
			continue
		}
		colors[bit] = pixel.Black | trail[step].glow
	}
	return ended
}

// weigh returns the light that the window's cells should have, and how much
// of it they have yet to gain and to lose.
func (f *fader) weigh(w *window) (total, gain, loss int) {
	for i, live := range w.live {
		fades, tone := wordOf(f.fades, i), wordOf(w.tone, i)
		for cells := live | f.live[i]; cells != 0; cells &= cells - 1 {
			bit := lowest(cells)
			light := f.tones[tone[bit]].Light() * int(live>>bit&1)
			delta := light - fades[bit].to.Light()
			total, gain, loss = total+light, gain+max(delta, 0), loss+max(-delta, 0)
		}
	}
	// Only a window far larger than any panel can overflow 32 bits here, and is then merely not limited.
	return total, max(gain, 0), max(loss, 0)
}

// takeChanges sends each changed cell on its way to the window's colour for it.
// Only the cells in the words from firstFading on fade; the others change at once.
// A history leaves no trails.
func (f *fader) takeChanges(w *window, limit *limiter, firstFading int, history bool) {
	for i, live := range w.live {
		cells := w.touched[i] | (live ^ f.live[i])
		if cells == 0 {
			continue
		}
		w.touched[i] = 0
		if limit.engaged {
			cells &= live | f.live[i] // the trails of unseen generations would flash too
		}
		tone := wordOf(w.tone, i)
		if limit.behind {
			w.touched[i] = f.holdBack(w, i, cells, limit)
		}
		cells &^= w.touched[i]
		switch {
		case i < firstFading:
			f.cut(i, cells, live, tone)
		case history:
			f.startRising(i, cells&live, tone)
			f.cut(i, cells&^live, 0, tone)
		default:
			f.startRising(i, cells&live, tone)
			f.startTrails(i, cells&^live, tone)
		}
	}
}

// holdBack returns those cells of a word that limit does not admit.
func (f *fader) holdBack(w *window, word int, cells uint32, limit *limiter) (held uint32) {
	fades, tone := wordOf(f.fades, word), wordOf(w.tone, word)
	for ; cells != 0 && limit.behind; cells &= cells - 1 {
		bit := lowest(cells)
		if !limit.admits(f.tones[tone[bit]].Light()*int(w.live[word]>>bit&1) - fades[bit].to.Light()) {
			held |= 1 << bit
		}
	}
	return held
}

// cut changes some cells of a word without a fade.
func (f *fader) cut(word int, cells, live uint32, tone *[wordCells]uint8) {
	fades, colors := wordOf(f.fades, word), wordOf(f.colors, word)
	f.moving[word] &^= cells
	f.live[word] = f.live[word]&^cells | live&cells
	for ; cells != 0; cells &= cells - 1 {
		bit, p := lowest(cells), pixel.Black
		if live>>bit&1 != 0 {
			p = f.tones[tone[bit]]
		}
		colors[bit], fades[bit].to = p, p
	}
}

func (f *fader) startRising(word int, cells uint32, tone *[wordCells]uint8) {
	fades, colors := wordOf(f.fades, word), wordOf(f.colors, word)
	f.live[word] |= cells
	var started uint32
	for ; cells != 0; cells &= cells - 1 {
		bit := lowest(cells)
		c, to := &fades[bit], f.tones[tone[bit]]
		if to == c.to {
			continue
		}
		if !colors[bit].Lit() {
			colors[bit] = f.faintest[tone[bit]]
		}
		*c = fade{from: colors[bit], to: to, start: f.rise.ticks}
		started |= 1 << bit
	}
	f.setMoving(word, started)
}

func (f *fader) startTrails(word int, cells uint32, tone *[wordCells]uint8) {
	fades, colors := wordOf(f.fades, word), wordOf(f.colors, word)
	// A cell that was born and died between two frames still leaves a trail.
	for unseen := cells &^ f.live[word]; unseen != 0; unseen &= unseen - 1 {
		if bit := lowest(unseen); !colors[bit].Lit() {
			colors[bit] = f.faintest[tone[bit]]
		}
	}
	f.live[word] &^= cells
	f.setMoving(word, cells)
	for ; cells != 0; cells &= cells - 1 {
		bit := lowest(cells)
		fades[bit] = fade{from: colors[bit], to: pixel.Black, start: f.fall.ticks}
	}
}

func (f *fader) setMoving(word int, cells uint32) {
	f.moving[word] |= cells
	f.glowing[word] &^= cells
	f.busy = f.busy || cells != 0
}
