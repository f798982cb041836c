// Package clock tells the time, and spells short messages, in true Life. No cell
// in view is set by hand except the opening noise. On large panels the noise burns
// down to digits of blocks, which gliders then rebuild each minute; on small ones it
// snaps into the digits for one generation, and the board pauses there.
//
// It reads no clock and does no I/O: a [Run] says when it is next due, and its owner calls it then.
package clock

//go:generate go run ./maketables tables

import (
	"image"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/clock/face"
	"lifepanel/internal/clock/timeline"
	"lifepanel/internal/render/strokes"
	"lifepanel/internal/render/viewport"
)

// Options says what a run is for.
type Options struct {
	Panel       image.Point // in LEDs
	TwelveHours bool
	Solid       bool // digits of single cells, even where gliders would fit
	// AtOnce lights the strokes of the time from the first frame, so that it can be read before the noise has burnt down.
	AtOnce bool
	Seed   uint64 // decides the noise
}

// Event is what a step did.
type Event uint8

// The events.
const (
	Stepped  Event = iota // one generation, with any gliders placed out of sight
	Replaced              // the board holds new noise, and the view may have moved
	Moved                 // only the view: from the hours to the minutes, or back
	Ended                 // a message is over
)

// The time of one generation.
const (
	bloomInterval  = 80 * time.Millisecond  // on average, while noise burns down to blocks
	snapInterval   = 400 * time.Millisecond // while it snaps into single cells
	burnInterval   = 200 * time.Millisecond // while those burn away
	ageingInterval = 30 * time.Millisecond  // while new blocks take the colour of old ones
)

const (
	burnGenerations   = 8
	ageingGenerations = 48 // the age at which the renderer's colours stop changing
	// slack is how far the wall clock may be from a run before the run has lost the time.
	slack = 2 * time.Second
)

// Run is the clock, or a message, on show.
type Run struct {
	board  *engine.Board
	area   image.Rectangle // the cells that are ever in view
	origin image.Point     // where the face's own (0, 0) lies on the board
	view   viewport.View
	sower  *sower

	acts    []act     // what is to come, in order
	more    func()    // adds to acts when they run out; nil if the run then ends
	last    time.Time // when the last step was due
	face    string
	strokes *strokes.Figure
	err     error // a table is damaged
}

// act is some steps of one kind, evenly spaced up to an end.
type act struct {
	steps    int // still to come
	end      time.Time
	interval time.Duration
	step     func() Event
	during   string // the face that stands after each step but the last
	after    string // and after the last
}

func (a *act) due() time.Time { return a.end.Add(-time.Duration(a.steps-1) * a.interval) }

// newRun returns a run with an empty board. A face of the given size lies in the middle of its area.
func newRun(area, size image.Point, zoom viewport.Zoom, s *sower, now time.Time) (*Run, error) {
	board, window, err := timeline.NewBoard(area, timeline.Margin)
	return &Run{
		board: board, area: window, origin: window.Min.Add(area.Sub(size).Div(2)),
		view:  viewport.View{Corner: window.Min, Zoom: zoom},
		sower: s, last: now,
	}, err
}

// Board returns the board, which is always the same one. It must only be read.
func (r *Run) Board() *engine.Board { return r.board }

// View returns the part of the board to show.
func (r *Run) View() viewport.View { return r.view }

// Face returns the time that stands, such as "09:41", or the message. It is empty while the face changes.
func (r *Run) Face() string { return r.face }

// Strokes returns the lines of the present time, to be lit over the board. They change on the
// minute, however far the cells have got. A message has none, and nor has the opening noise.
func (r *Run) Strokes() *strokes.Figure { return r.strokes }

// Due returns when Step should next be called, by the wall clock. While a face
// stands that is the start of the next change. After Ended it is the zero time.
func (r *Run) Due() time.Time {
	if len(r.acts) == 0 {
		return time.Time{}
	}
	return r.acts[0].due()
}

// Interval returns the time from the last step to the next generation, or 0 if the board now stands.
func (r *Run) Interval() time.Duration {
	if len(r.acts) == 0 || r.face != "" && r.acts[0].during == "" {
		return 0
	}
	return r.Due().Sub(r.last)
}

// Step does what is due.
func (r *Run) Step() Event {
	if len(r.acts) == 0 {
		return Ended
	}
	a := &r.acts[0]
	r.last, r.face = a.due(), a.during
	event := a.step()
	if a.steps--; a.steps == 0 {
		r.face, r.acts = a.after, r.acts[1:]
	}
	if len(r.acts) == 0 && r.more != nil {
		r.more()
	}
	return event
}

// Lost reports whether the run no longer tells the time and must be made anew: the wall
// clock has jumped, its zone has changed, or steps are long overdue. Ask before stepping.
func (r *Run) Lost(now time.Time) bool {
	_, offset := now.Zone()
	_, ours := now.In(r.last.Location()).Zone()
	return r.err != nil || len(r.acts) > 0 && (offset != ours || now.Before(r.last.Add(-slack)) || now.After(r.Due().Add(slack)))
}

func (r *Run) generation() Event {
	r.board.Step()
	return Stepped
}

// growingTime returns how long noise takes to become a face in a font.
func growingTime(font *face.Font) time.Duration {
	if font.Blocks {
		return time.Duration(font.Generations) * bloomInterval
	}
	return time.Duration(font.Generations) * snapInterval
}

// grow adds new noise that becomes a face with the given name.
func (r *Run) grow(f face.Face, name string, from, until time.Time) {
	generations := r.sower.generations
	replace := func() Event {
		var cells []image.Point
		cells, r.err = r.sower.noise(f, r.area.Sub(r.origin))
		r.board.Clear()
		timeline.Place(r.board, cells, r.origin)
		r.view.Corner = r.area.Min
		return Replaced
	}
	r.acts = append(r.acts, act{steps: 1, end: from, step: replace})
	if f.Glyphs[0].Font.Blocks {
		// The digits emerge in the first third, so that gets two thirds of the time.
		early, interval := generations/3, 2*until.Sub(from)/time.Duration(generations)
		generations, from = generations-early, from.Add(time.Duration(early)*interval)
		r.acts = append(r.acts, act{steps: early, end: from, interval: interval, step: r.generation})
	}
	interval := until.Sub(from) / time.Duration(generations)
	r.acts = append(r.acts, act{steps: generations, end: until, interval: interval, step: r.generation, after: name})
}

// age adds the generations in which new blocks, which have stood since a time, take the colour of old ones.
func (r *Run) age(name string, since time.Time) {
	end := since.Add(ageingGenerations * ageingInterval)
	r.acts = append(r.acts, act{ageingGenerations, end, ageingInterval, r.generation, name, name})
}

// burn adds the generations in which a face of single cells falls apart.
func (r *Run) burn(until time.Time, interval time.Duration) {
	r.acts = append(r.acts, act{steps: burnGenerations, end: until, interval: interval, step: r.generation})
}
