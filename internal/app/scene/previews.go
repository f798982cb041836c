package scene

import (
	"context"
	"image"

	"lifepanel/engine"
	"lifepanel/internal/app/play"
	"lifepanel/internal/library"
	"lifepanel/internal/render/screen"
	"lifepanel/patterns"
)

// Preview shows what a request would play, until that interlude is ended. One that cannot be played shows
// the owner's run. A rule is shown on the owner's cells if they are being studied.
func (d *Director) Preview(r play.Request) {
	maker := d.Maker.detached(hastyWork)
	prepare := func(ctx context.Context) (*play.Run, error) {
		r, err := maker.prepare(ctx, r)
		if err != nil {
			return nil, err
		}
		return play.NewRun(*r.Ready), nil
	}
	if r.Source == play.Soup && d.Studying() {
		prepare = underRule(d.current.run, r.Rule)
	}
	d.waiters.asked++
	d.Interludes.job.Do(func(ctx context.Context) func() {
		run, err := prepare(ctx)
		return func() {
			if err != nil { // choosing it will say what is wrong
				d.Interludes.End(Preview)
			} else {
				d.Interludes.begin(interlude{kind: Preview, run: run})
			}
			d.releaseIfIdle()
		}
	})
}

// underRule returns the work of starting a run from another's cells as they stand, under another rule.
func underRule(r *play.Run, rule engine.Rule) func(context.Context) (*play.Run, error) {
	opening, view := play.Opening{Name: r.Name, Start: r.Board.Clone(), Framing: r.Framing, Look: r.Look}, r.View
	return func(context.Context) (_ *play.Run, err error) {
		config := opening.Start.Config()
		config.Rule = rule
		if opening.Start, err = opening.Start.With(config); err != nil {
			return nil, err
		}
		opening.Start.SetGeneration(0)
		run := play.NewRun(opening)
		run.View = view
		return run, nil
	}
}

// KeepPreview makes the board being previewed the next soup, and reports whether there is one to keep.
func (d *Director) KeepPreview() bool {
	if d.Interludes.job.Busy() || !d.Interludes.Showing(Preview) || d.Studying() {
		return false
	}
	d.Maker.offered = d.player.Run.Board.Clone()
	return true
}

// Open reads a pattern for a screen, which gets it unless the screen changes first.
func (d *Director) Open(e *library.Entry, use func(*patterns.Pattern)) {
	board := d.current.run.Board
	size := image.Pt(board.Width(), board.Height())
	d.waiters.asked++
	d.Interludes.job.Do(func(context.Context) func() {
		pattern, err := e.OpenFor(size)
		return func() {
			if d.waiters.failure = err; err == nil {
				use(pattern)
			} else {
				d.audience.Tell(screen.Warn("Pattern", err.Error(), "Bad file"))
			}
			d.releaseIfIdle()
		}
	})
}
