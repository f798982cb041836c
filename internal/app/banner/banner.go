// Package banner shows a message as cells: it stands or scrolls, and then burns away under Life.
package banner

import (
	"fmt"
	"image"
	"time"
	"unicode/utf8"

	"lifepanel/engine"
	"lifepanel/internal/app/play"
	"lifepanel/internal/render/font"
	"lifepanel/internal/render/viewport"
)

const (
	// DefaultStand is how long text that fits the panel is shown.
	DefaultStand = 5 * time.Second

	// Text that scrolls rests for endRest at each end.
	endRest    = 800 * time.Millisecond
	scrollStep = 45 * time.Millisecond
	// The letters burn for burnGenerations. Cells die at burnAge, or they would leave ash.
	burnGenerations, burnAge = 36, 5
	burnStep                 = 70 * time.Millisecond
)

// Banner is a message on show. It is a play.Performer.
type Banner struct {
	board *engine.Board
	view  viewport.View
	last  int // the corner's X at which the text's end is in view
	due   time.Time
	until time.Time // the burning does not begin before this
	read  time.Time // zero until the text's end is in view
}

// ReadingTime returns how long text that stands takes to read.
func ReadingTime(text string) time.Duration {
	const atLeast, perCharacter = 700 * time.Millisecond, 60 * time.Millisecond
	return atLeast + time.Duration(utf8.RuneCountInString(text))*perCharacter
}

// A size is a font and the zoom to show it at.
type size struct {
	font *font.Font
	zoom viewport.Zoom
}

// New lays out a folded message for a panel. It is shown for at least stand;
// for 0 that is DefaultStand, or once through if it scrolls.
func New(text string, panel image.Point, stand time.Duration, now time.Time) *Banner {
	for _, s := range []size{{font.Large, viewport.Four}, {font.Large, viewport.Two}, {font.Large, viewport.One}, {font.Small, viewport.One}} {
		window := s.zoom.Window(panel)
		if lines := wrap(s.font, text, window); lines != nil {
			if stand == 0 {
				stand = DefaultStand
			}
			return &Banner{board: write(s.font, lines, window), view: viewport.View{Zoom: s.zoom}, due: now.Add(stand), read: now.Add(ReadingTime(text))}
		}
	}
	s := size{font.Large, viewport.One}
	if panel.Y < font.Large.Height {
		s.font = font.Small
	} else if min(panel.X/2, panel.Y) >= 3*font.Large.Height {
		s.zoom = viewport.Two
	}
	window := s.zoom.Window(panel)
	// Two blank columns at each end, and no taller than the burning needs, since the board is long.
	room := image.Pt(min(max(s.font.Width(text)+4, window.X), engine.MaxSide), min(window.Y, 32))
	return &Banner{
		board: write(s.font, []string{text}, room), view: viewport.View{Zoom: s.zoom},
		last: room.X - window.X, due: now.Add(endRest), until: now.Add(stand),
	}
}

// heightOf leaves out the last line's descenders.
func heightOf(f *font.Font, lines int) int { return (lines-1)*(f.Height+1) + f.Cap }

// wrap returns nil if the text does not fit.
func wrap(f *font.Font, text string, room image.Point) (lines []string) {
	for text != "" {
		var line string
		line, text = f.Break(text, room.X)
		if lines = append(lines, line); f.Width(line) > room.X || heightOf(f, len(lines))+f.Height-f.Cap > room.Y {
			return nil
		}
	}
	return lines
}

// write returns a board with the lines in its middle.
func write(f *font.Font, lines []string, size image.Point) *engine.Board {
	board, err := engine.New(engine.Config{Width: size.X, Height: size.Y, Rule: engine.Life(), Edges: engine.Wall, MaxAge: burnAge})
	if err != nil {
		panic(fmt.Sprintf("a panel has an impossible size: %v", err))
	}
	top := min((size.Y-heightOf(f, len(lines)))/2, size.Y-heightOf(f, len(lines))-(f.Height-f.Cap))
	for i, line := range lines {
		x, y := max((size.X-f.Width(line))/2, 0), max(top, 0)+i*(f.Height+1)
		for _, r := range line {
			for _, column := range f.Glyph(r) {
				for row := range f.Height {
					board.Set(x, y+row, engine.State(column>>row&1))
				}
				x++
			}
			x += font.Gap
		}
	}
	return board
}

// Board implements play.Performer.
func (b *Banner) Board() *engine.Board { return b.board }

// View implements play.Performer.
func (b *Banner) View() viewport.View { return b.view }

// ReadAt returns when the text has been read through once, or zero while it scrolls towards its end.
func (b *Banner) ReadAt() time.Time { return b.read }

// Due implements play.Performer.
func (b *Banner) Due() time.Time { return b.due }

// Perform implements play.Performer.
func (b *Banner) Perform(now time.Time) (play.Move, time.Duration) {
	switch generation := b.board.Generation(); {
	case b.view.Corner.X < b.last:
		b.view.Corner.X++
		if b.due = now.Add(scrollStep); b.view.Corner.X == b.last {
			b.due = now.Add(endRest)
			b.read = play.Earliest(b.read, b.due)
		}
		return play.Panned, 0
	case generation == 0 && now.Before(b.until):
		b.view.Corner.X, b.due, b.read = 0, now.Add(endRest), play.Earliest(b.read, now) // for text that had no need to scroll
		return play.Cut, 0
	case generation < burnGenerations && b.board.Population() > 0:
		b.board.Step()
		b.due = now.Add(burnStep)
		return play.Stepped, burnStep
	}
	return play.Finished, 0
}
