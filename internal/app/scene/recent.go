package scene

import (
	"context"
	"fmt"
	"slices"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/app/play"
	"lifepanel/internal/app/state"
	"lifepanel/internal/library"
	"lifepanel/patterns"
)

const (
	// retryFiling is how soon a card that refused a drawing is tried again.
	retryFiling = time.Minute
	// unfiledBytes bounds the drawings that wait for such a card. It takes in 30 of the largest world.
	unfiledBytes = 4 << 20
)

// Recent takes cells that were made by hand to the Recent folder. Until they are there they are part of the stored state.
type Recent struct {
	// File writes a drawing to the folder. It is called off the loop.
	File func(*patterns.Pattern) error

	waiting []state.Board // oldest first; replaced and never changed, since the state file's writer may hold it
	job     play.Errands
	started bool      // the job has its Background; File waits for the loop, so it must never be called on it
	problem error     // why the oldest could not be written
	retry   time.Time // when to try that again
	filed   bool      // one has left waiting since the state was stored
	now     func() time.Time
}

func (r *Recent) add(cells *engine.Board) {
	encoded := state.Encode(cells)
	if cells.Population() == 0 || slices.Contains(r.waiting, encoded) {
		return
	}
	r.waiting = append(slices.Clip(r.waiting), encoded)
	bytes := 0
	for i, b := range slices.Backward(r.waiting) {
		if bytes += b.Size(); i < len(r.waiting)-1 && (bytes > unfiledBytes || len(r.waiting)-i > library.MostRecent) {
			r.waiting = r.waiting[i+1:]
			break
		}
	}
	r.retry = time.Time{}
	r.send()
}

func (r *Recent) wake() time.Time {
	if r.job.Busy() {
		return time.Time{}
	}
	return r.retry
}

// send starts to write the oldest drawing, if it is time to.
func (r *Recent) send() {
	if !r.started || len(r.waiting) == 0 || r.job.Busy() || r.now().Before(r.retry) {
		return
	}
	oldest, file := r.waiting[0], r.File
	r.job.Do(func(context.Context) func() {
		var err error
		if drawing := DrawingOf(oldest); drawing != nil {
			err = file(drawing)
		}
		return func() {
			if r.problem, r.retry = err, r.now().Add(retryFiling); err == nil {
				r.waiting = slices.DeleteFunc(slices.Clone(r.waiting), func(b state.Board) bool { return b == oldest })
				r.filed, r.retry = true, time.Time{}
				r.send()
			}
		}
	})
}

// DrawingOf returns stored cells as the Recent folder keeps them, or nil if they are damaged or empty.
func DrawingOf(stored state.Board) *patterns.Pattern {
	cells, err := stored.Decode()
	if err != nil || cells.Population() == 0 {
		return nil
	}
	return play.PatternOf(play.DrawingName, cells, true)
}

func (r *Recent) warning() error {
	if r.problem == nil {
		return nil
	}
	return fmt.Errorf("%d of your drawings cannot be written to Recent, and stay in memory until they can: %w", len(r.waiting), r.problem)
}
