// Package overlay draws screens over the board: text, menus, the cursor and marks.
package overlay

import (
	"image"
	"time"

	"lifepanel/display"
	"lifepanel/internal/render/cells"
	"lifepanel/internal/render/palette"
	"lifepanel/internal/render/pixel"
	"lifepanel/internal/render/screen"
	"lifepanel/internal/render/viewport"
)

const undimTime = 250 * time.Millisecond

// painter is what the screens draw with: a surface, a timer, and the text,
// hints, cards and gauges that they share.
type painter struct {
	surface
	timer
	board *cells.Layer // nil when only measuring
}

// Overlay draws the screens of one panel.
type Overlay struct {
	painter    painter
	fade       bool      // the board brightens gradually after a screen
	undimmedAt time.Time // when it began to
}

// SetUp gives the overlay the pixels to draw on, and its colours.
func (o *Overlay) SetUp(pixels []pixel.Color, size image.Point, mono, fade bool, colors *palette.Palette) {
	p := &o.painter
	p.pixels, p.size, p.mono, o.fade = pixels, size, mono, fade && !mono
	p.dot = max(min(size.X/64, size.Y/tall), 1)
	p.w, p.h = size.X/p.dot, size.Y/p.dot
	switch {
	case p.h >= 30 && p.w >= 30:
		p.room = manyLines
	case p.h >= 14:
		p.room = twoLines
	}
	if mono {
		on, off := pixel.White, pixel.Black
		p.inset = 2
		p.inks = inks{text: on, accent: on, muted: on, dull: on, note: on, key: on, faint: off, glow: off, shade: off}
		return
	}
	text, accent := pixel.Of(colors.Text).AtLeast(pixel.LivePeak), pixel.Of(colors.Accent).AtLeast(pixel.LivePeak)
	p.inks = inks{
		text: text, accent: accent, muted: text.WithPeak(0x98), dull: text.WithPeak(0x60), note: accent.WithPeak(0xa0),
		key: pixel.Of(colors.Colors[0]).AtLeast(1).WithPeak(0x90), faint: text.Faintest(),
		glow: accent.WithPeak(display.MinLive + 8), shade: pixel.Of(colors.Shade).AtLeast(display.MinLive),
	}
	if colors.Scheme != palette.ByAge { // a wheel has no first colour that could stand for it
		p.key = p.note
	}
}

// Draw draws s over the board, and returns the time until it changes by itself, or pixel.Never.
func (o *Overlay) Draw(now time.Time, s screen.Screen, board *cells.Layer) time.Duration {
	p := &o.painter
	wasDimmed := p.dimmed
	p.timer, p.board, p.view, p.dimmed = timer{now: now, wait: pixel.Never}, board, board.Viewport(), false
	switch gauged := s.(type) {
	case *screen.Canvas, *screen.Pan: // these need the bottom row
	case *screen.Gauged:
		s = gauged.Screen
		defer drawEdges(p, gauged.Gauges)
	default:
		counts, colors := board.Shares()
		drawShares(p, counts, colors)
	}
	drawScreen(p, s)

	if s != nil || !o.fade {
		o.undimmedAt = time.Time{}
	} else if wasDimmed {
		o.undimmedAt = now
	}
	if age := now.Sub(o.undimmedAt); s == nil && o.fade && age >= 0 && age < undimTime {
		by := pixel.PartDimming(uint32(pixel.Whole - age*pixel.Whole/undimTime))
		p.dim(image.Rectangle{Max: p.size}, &by)
		p.wake(pixel.FrameTime)
	}
	return p.wait
}

// ReadingTime returns how long s must show to be read, scrolling included.
func (o *Overlay) ReadingTime(s screen.Screen, view viewport.Viewport) time.Duration {
	measuring := painter{surface: o.painter.surface}
	measuring.pixels, measuring.view = nil, view
	drawScreen(&measuring, s)
	return measuring.reading
}

func drawScreen(p *painter, s screen.Screen) {
	switch s := s.(type) {
	case *screen.Toast:
		drawToast(p, s)
	case *screen.Stats:
		drawStats(p, s)
	case *screen.Menu:
		drawMenu(p, s)
	case *screen.Adjust:
		drawAdjust(p, s)
	case *screen.Canvas:
		drawCanvas(p, s)
	case *screen.Pan:
		drawPan(p, s)
	case *screen.Editor:
		drawEditor(p, s)
	}
}

// timer gathers what the parts of one frame have to say about time.
type timer struct {
	now     time.Time
	wait    time.Duration // until the picture next changes
	reading time.Duration // that the screen needs
}

// wake notes that the picture changes after d.
func (p *timer) wake(d time.Duration) { p.wait = min(p.wait, d) }

// age returns the time since t, within limits that keep sums of times from overflowing.
func (p *timer) age(t time.Time) time.Duration {
	if t.IsZero() && !p.now.IsZero() {
		t = time.Unix(0, 0)
	}
	return min(max(p.now.Sub(t), 0), pixel.Never/2)
}

// page returns which of several pages shows at the given age, and for how long
// it has. Once all have had their time it returns len(lengths).
func (p *timer) page(age time.Duration, lengths ...time.Duration) (int, time.Duration) {
	for i, length := range lengths {
		if age < length {
			p.wake(length - age)
			return i, age
		}
		age -= length
	}
	return len(lengths), age
}

// cycle is page for pages that come round again.
func (p *timer) cycle(age time.Duration, lengths ...time.Duration) (int, time.Duration) {
	var round time.Duration
	for _, length := range lengths {
		round += length
	}
	return p.page(age%round, lengths...)
}
