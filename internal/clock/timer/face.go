package timer

import (
	"image"
	"strings"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/app/play"
	"lifepanel/internal/render/strokes"
	"lifepanel/internal/render/viewport"
)

const (
	// margin is the cells of the board on each side of the window, where gliders start.
	margin = 12
	// flightStep is the time of a generation, unless the timer is too short for that.
	flightStep = 80 * time.Millisecond
	// A face that is further behind than this has been out of sight, and is laid out afresh.
	longestDelay = time.Second
)

// glider flies down and to the left, and is given from the corner of a block. Both
// have gone after biteGenerations, and no block below or to the left has been touched.
var glider = []image.Point{{4, -5}, {3, -4}, {3, -3}, {4, -3}, {5, -3}}

const biteGenerations, generationsPerCell = 8, 4

// Face is the time left, as blocks that are eaten from the right. The part of their
// field that is left is lit, so it shrinks between two bites too. It is a play.Performer.
type Face struct {
	countdown     Countdown
	board         *engine.Board
	view          viewport.View
	window, field image.Rectangle
	label         plate
	rows, tiles   int

	standing int // blocks, with the one that a glider is on its way to
	flown    int // generations of that glider
	figure   *strokes.Figure
	redraw   time.Time // when the figure is out of date
}

// NewFace lays a countdown out for a panel.
func NewFace(c Countdown, panel image.Point, now time.Time) *Face {
	zoom, corner := zoomFor(panel), image.Pt(margin, margin)
	f := &Face{countdown: c, view: viewport.View{Corner: corner, Zoom: zoom}, window: image.Rectangle{Max: zoom.Window(panel)}.Add(corner)}
	widest := ":00"
	label, _ := Label(c.Left(now))
	if hours, _, long := strings.Cut(label, "h"); long {
		widest = strings.Repeat("0", len(hours)) + "h00"
	}
	f.field, f.label = divide(f.window, widest)
	f.rows = (f.field.Dy() + pitch - 1) / pitch
	f.tiles = f.rows * ((f.field.Dx() + pitch - 1) / pitch)
	f.board = newBoard(f.window.Max.Add(corner), engine.Wall)
	f.layOut(now)
	return f
}

// tile returns the place of a block. They count up each column from the left, and the last is eaten first.
func (f *Face) tile(i int) image.Rectangle {
	return image.Rect(0, -pitch, pitch, 0).Add(image.Pt(f.field.Min.X+i/f.rows*pitch, f.field.Max.Y-i%f.rows*pitch))
}

func (f *Face) place(cells []image.Point, at image.Point) {
	for _, cell := range cells {
		f.board.Set(at.X+cell.X, at.Y+cell.Y, 1)
	}
}

func (f *Face) block(i int) image.Point { return f.tile(i).Min.Add(image.Pt(1, 1)) }

// layOut makes the board what it would be by now.
func (f *Face) layOut(now time.Time) {
	f.board.Clear()
	f.standing, f.flown = f.countdown.Parts(now, f.tiles), 0
	for i := range f.standing {
		f.place([]image.Point{{0, 0}, {1, 0}, {0, 1}, {1, 1}}, f.block(i))
	}
	for f.standing > 0 && !now.Before(f.nextStep()) {
		f.step()
	}
	f.light(now)
}

// flight plans the next glider: the cells that it has to fly, its generations, and the time of
// each. It starts out of sight if there is time for that, and otherwise nearer.
func (f *Face) flight() (distance, generations int, interval time.Duration) {
	share, start := f.countdown.Length/time.Duration(f.tiles), f.block(f.standing-1).Add(glider[2])
	unseen := max(min(f.window.Max.X-start.X, start.Y+1-f.window.Min.Y), 0)
	distance = max(min(unseen, (int(share/flightStep)-biteGenerations)/generationsPerCell), 0)
	generations = biteGenerations + distance*generationsPerCell
	return distance, generations, min(flightStep, share/time.Duration(generations))
}

// nextStep is timed so that the block has gone just when its share of the time has.
func (f *Face) nextStep() time.Time {
	_, generations, interval := f.flight()
	return f.countdown.DownTo(f.standing-1, f.tiles).Add(-time.Duration(generations-f.flown-1) * interval)
}

// step makes a generation, and returns the time until the next, or 0 if the board now stands.
func (f *Face) step() time.Duration {
	distance, generations, interval := f.flight()
	if f.flown == 0 {
		f.place(glider, f.block(f.standing-1).Add(image.Pt(distance, -distance)))
	}
	f.board.Step()
	if f.flown++; f.flown < generations {
		return interval
	}
	f.standing, f.flown = f.standing-1, 0
	return 0
}

// light draws the label, and the part of the field that is left. Each tile goes dark a row at a time.
func (f *Face) light(now time.Time) {
	lines := f.countdown.Parts(now, f.tiles*pitch)
	f.figure, f.redraw = &strokes.Figure{Beaded: true}, f.countdown.DownTo(lines-1, f.tiles*pitch)
	for i := 0; i*pitch < lines; i++ {
		tile := f.tile(i)
		tile.Min.Y = tile.Max.Y - min(lines-i*pitch, pitch)
		f.figure.Lines = append(f.figure.Lines, tile.Intersect(f.field))
	}
	if f.label.font != nil {
		text, holds := Label(f.countdown.Left(now))
		f.figure.Marks, f.figure.Clearing = f.label.dots(text), []image.Rectangle{f.label.area.Inset(-1)}
		f.redraw = play.Earliest(f.redraw, now.Add(holds))
	}
}

// Board implements play.Performer.
func (f *Face) Board() *engine.Board { return f.board }

// View implements play.Performer.
func (f *Face) View() viewport.View { return f.view }

// Strokes implements play.Stroker.
func (f *Face) Strokes() *strokes.Figure { return f.figure }

// Due implements play.Performer.
func (f *Face) Due() time.Time {
	if f.standing == 0 {
		return f.countdown.Ends
	}
	return play.Earliest(f.redraw, f.nextStep())
}

// Perform implements play.Performer.
func (f *Face) Perform(now time.Time) (play.Move, time.Duration) {
	switch {
	case f.countdown.Left(now) == 0:
		return play.Finished, 0
	case now.Sub(f.Due()) > longestDelay:
		f.layOut(now)
		return play.Replaced, 0
	case !now.Before(f.nextStep()):
		return play.Stepped, f.step()
	}
	f.light(now)
	return play.Relit, 0
}
