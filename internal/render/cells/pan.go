package cells

import (
	"image"
	"time"

	"lifepanel/internal/render/viewport"
)

// Move is the way from one view to the next.
type Move uint8

// The moves.
const (
	// Pan slides the picture, with its fades and trails.
	Pan Move = iota
	// CrossFade blends the old picture into the new, or cuts where the style or the panel has no cross-fades.
	CrossFade
)

// SetView chooses the part of the board that the next frame shows. It holds for
// later runs too. A change of zoom is always a cross-fade.
func (l *Layer) SetView(v viewport.View, how Move) {
	l.wanted, l.view = v, viewport.New(l.panel, l.config, v)
	l.leap = l.view != l.blender.view && (l.leap || how == CrossFade)
}

// Viewport returns where the board lies on the panel, from the next frame on.
func (l *Layer) Viewport() viewport.Viewport { return l.view }

// moveWindow takes the window to the chosen view. The fader must have caught up with the board.
func (l *Layer) moveWindow(now time.Time) {
	f, w := &l.fader, &l.window
	light, squares := 0, w.cells()
	if l.limiter.engaged {
		light = f.light()
	}
	by, isPan := l.view.PanFrom(l.blender.view)
	if isPan = isPan && !l.leap; isPan {
		l.blender.view = l.view
		w.scrollPlane(w.touched, f.entered, by)
		lost := f.scroll(w.shape, by)
		l.takeWindow()
		if by != (image.Point{}) && !l.limiter.engaged { // marks would add to a flashing board's light
			l.ground.panned(now, by, l.tracker.levels || l.ground.repeats(w.live) && !lost, l.interval)
		}
	} else {
		l.openWindow(now, l.style.CrossFade)
		l.setTones()
		l.takeWindow()
		light = int(int64(light) * int64(w.cells()) / int64(squares))
	}

	// Light that comes and goes with the view is no flash of the board's. But
	// while the board does flash, no more may come in than has gone out.
	var entry limiter
	if l.guarded() {
		l.limiter.total, _, _ = f.weigh(w)
	}
	if l.limiter.engaged {
		entry.round = l.limiter.round
		entry.plan(now, f.enteringLight(w), light-f.light(), 0, f.unit)
	}
	f.enter(w, &entry)
	if entry.behind {
		l.limiter.behind, l.changed = true, true
	}
	l.leap = false
	// A history's rows take their colour from their place on the panel, and levels from where the window lies between cells.
	if l.tracker.history && by.Y != 0 || l.tracker.levels {
		copy(w.touched, w.live)
		f.takeChanges(w, &entry, len(w.live), true)
	}
}

// openWindow starts an empty window on the chosen view, which all squares are about to enter.
func (l *Layer) openWindow(now time.Time, crossFade bool) {
	l.blender.replace(now, l.view, l.fader.colors, crossFade)
	if s := shapeOf(l.view.Size.X, l.view.Size.Y); s != l.window.shape {
		l.window.resize(s)
		l.fader.resize(s)
	}
	l.fader.clear()
	clear(l.window.touched)
	l.window.cover(l.fader.entered, image.Rectangle{})
	l.ground, l.leap = ground{}, false
}

// scroll moves the fades as the window moves by some squares, and notes the
// squares that have entered. It reports whether a live one has left.
func (f *fader) scroll(s shape, by image.Point) (lost bool) {
	all := image.Rect(0, 0, s.width, s.height)
	s.cover(f.entered, all.Add(by)) // for now, the squares that leave
	lost = f.entered.meets(f.live)
	for _, p := range [...]plane{f.live, f.moving, f.glowing} {
		s.scrollPlane(p, f.entered, by)
	}
	s.cover(f.entered, all.Sub(by))
	scrollCells(s, f.fades, by)
	scrollCells(s, f.colors, by)
	for i, entered := range f.entered {
		f.cut(i, entered, 0, nil)
	}
	return lost
}

// light returns the light that the squares have once their fades end.
func (f *fader) light() (total int) {
	for i, live := range f.live {
		for fades := wordOf(f.fades, i); live != 0; live &= live - 1 {
			total += fades[lowest(live)].to.Light()
		}
	}
	return total
}

// enteringLight returns the light that the squares which have entered should have.
func (f *fader) enteringLight(w *window) (total int) {
	for i, entered := range f.entered {
		for cells := entered & w.live[i]; cells != 0; cells &= cells - 1 {
			total += f.tones[wordOf(w.tone, i)[lowest(cells)]].Light()
		}
	}
	return total
}

// enter lights the squares that have entered at once, as far as limit admits them.
func (f *fader) enter(w *window, limit *limiter) {
	for i, entered := range f.entered {
		cells := entered & w.live[i]
		held := f.holdBack(w, i, cells, limit)
		w.touched[i] = w.touched[i]&^entered | held
		f.cut(i, cells&^held, cells, wordOf(w.tone, i))
	}
}
