package overlay

import (
	"image"
	"time"

	"lifepanel/internal/render/pixel"
	"lifepanel/internal/render/screen"
	"lifepanel/internal/render/viewport"
)

const (
	// zoomTime is how long a small panel names the zoom before it shows the board.
	zoomTime = 700 * time.Millisecond
	// largestMap is the longer side of the map, in dots, on the largest panels.
	largestMap = 20
)

// narrowZooms name the zooms within eight dots.
var narrowZooms = [...]string{"/4", "/2", "1", "2", "4"}

// drawPan shows where the window is, and what turning does: a scroll bar along
// the axis that it moves, or the panel's corners if it zooms.
func drawPan(p *painter, s *screen.Pan) {
	if p.view.Board.Empty() {
		return
	}
	age := p.age(s.Since)
	if p.room == manyLines {
		drawMap(p, age)
	}
	switch s.Control {
	case screen.PanAcross:
		drawScrollBar(p, p.band(p.h-1, 1))
	case screen.PanDown:
		drawScrollBar(p, box(p.w-1, 0, 1, p.h))
	case screen.PanZoom:
		for _, arm := range corners(p.band(0, p.h), 2) {
			p.fill(arm, p.accent)
		}
		drawZoom(p, age)
	}
	drawOpeningHint(p, s.Hint, p.h-rowHeight-2, s.Opened, s.Since)
}

func drawZoom(p *painter, age time.Duration) {
	name := p.view.Zoom.String()
	l := firstFit(p.w, small(span{name, p.text}, span{"x", p.accent}), small(span{name, p.text}), small(span{narrowZooms[p.view.Zoom-viewport.Quarter], p.text}))
	if p.room == manyLines {
		corner := box(2, p.h-rowHeight-2, l.width()+2, rowHeight)
		p.clearForText(corner)
		p.show(l, corner.Inset(1), age)
	} else if page, _ := p.page(age, zoomTime); page == 0 {
		p.cover()
		p.write(l, (p.w-l.width()+1)/2, p.band((p.h-l.font.Cap)/2, 0))
	}
}

// drawScrollBar draws the window's place along a track that is one dot thick.
func drawScrollBar(p *painter, track image.Rectangle) {
	line, thumb := p.faint, p.accent
	if p.mono { // a lit thumb by itself would pass for a cell, so it is a gap in a lit line
		line, thumb = pixel.White, pixel.Black
	}
	p.fill(track, line)
	for _, part := range windowOn(p.view, track) {
		if part != track || !p.mono {
			p.fill(part, thumb)
		}
	}
}

// windowOn returns the window's place on an area that stands for the whole board: in
// several parts where it crosses the seam, and never less than a dot.
func windowOn(v viewport.Viewport, area image.Rectangle) (parts [4]image.Rectangle) {
	window, size := v.Window(), area.Size()
	scale := func(from, length, board, dots int) (start, extent int) {
		extent = max((length*dots+board/2)/board, 1)
		start = (from*dots + board/2) / board
		if from+length <= board {
			start = min(start, dots-extent) // rounding must not carry it over the edge
		}
		return start, extent
	}
	x, width := scale(window.Min.X, window.Dx(), v.Board.Dx(), size.X)
	y, height := scale(window.Min.Y, window.Dy(), v.Board.Dy(), size.Y)
	for i := range parts {
		parts[i] = box(x-i%2*size.X, y-i/2*size.Y, width, height).Add(area.Min).Intersect(area)
	}
	return parts
}

// drawMap draws the whole board in the top right corner, with the window on it.
func drawMap(p *painter, age time.Duration) {
	board := p.view.Board.Max
	if p.board == nil || p.view.Window().Size() == board {
		return
	}
	long := max(board.X, board.Y)
	side := min(min(p.w, p.h)*2/5, largestMap, long)
	size := image.Pt(max(board.X*side/long, 1), max(board.Y*side/long, 1))
	area := box(p.w-size.X-3, 1, size.X, size.Y)
	if p.mono {
		p.fill(area.Inset(-2), pixel.Black)
		p.fill(area.Inset(-1), p.text)
	} else {
		p.fill(area.Inset(-1), p.dull)
	}
	for i, level := range p.board.Overview(size) {
		ink := pixel.Black
		if level > 0 {
			ink = pixel.Mix(p.key.Faintest(), p.key.WithPeak(0xd0), uint32(level))
		}
		if p.mono && level > 0 {
			ink = p.text
		}
		p.fill(box(area.Min.X+i%size.X, area.Min.Y+i/size.X, 1, 1), ink)
	}
	// With one colour, only blinking sets the window off from the cells.
	ink := p.accent
	if p.mono {
		if phase, _ := p.cycle(age, cursorRest, cursorFlash); phase == 1 {
			ink = pixel.Black
		}
	}
	for _, part := range windowOn(p.view, area) {
		for _, edge := range corners(part, max(part.Dx(), part.Dy())) {
			p.fill(edge.Intersect(part), ink)
		}
	}
}

// corners returns the two arms, of the given length, of each corner of r.
func corners(r image.Rectangle, arm int) (arms [8]image.Rectangle) {
	for corner := range 4 {
		right, bottom := corner%2, corner/2
		arms[2*corner] = box(r.Min.X+right*(r.Dx()-arm), r.Min.Y+bottom*(r.Dy()-1), arm, 1)
		arms[2*corner+1] = box(r.Min.X+right*(r.Dx()-1), r.Min.Y+bottom*(r.Dy()-arm), 1, arm)
	}
	return arms
}
