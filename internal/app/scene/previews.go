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

// Previews shows what a menu offers, while the owner's run waits.
type Previews struct {
	d       *Director
	errands play.Errands
}

// Pattern shows a pattern until End. One that cannot be played shows the owner's run.
func (p *Previews) Pattern(e *library.Entry) {
	if p.d.Maker.checkSize(e.Name, e.Needs) != nil {
		p.End()
		return
	}
	p.show(p.d.Maker.preparer(preview{}, e.OpenFor, p.d.Maker.Config()))
}

// Rule shows a rule until End: on the owner's cells if they are being studied, and otherwise on the start that suits it.
func (p *Previews) Rule(rule engine.Rule) {
	if !p.d.Studying() {
		p.show(p.d.Maker.livelySoup(preview{}, p.d.Maker.soupConfig(rule)))
		return
	}
	owners := p.d.owners.run
	opening, view := play.Opening{Name: owners.Name, Start: owners.Board.Clone(), Framing: owners.Framing, Look: owners.Look}, owners.View
	p.show(func(context.Context) (_ *show, err error) {
		config := opening.Start.Config()
		config.Rule = rule
		if opening.Start, err = opening.Start.With(config); err != nil {
			return nil, err
		}
		opening.Start.SetGeneration(0)
		run := play.NewRun(opening)
		run.View = view
		return &show{Scene: preview{}, run: run}, nil
	})
}

func (p *Previews) show(prepare preparer) {
	p.errands.Do(func(ctx context.Context) func() error {
		next, err := prepare(ctx)
		return func() error {
			if err == nil {
				p.d.begin(next)
			} else {
				p.End()
			}
			return nil // choosing it will say what is wrong
		}
	})
}

// Board returns a copy of the board that is being previewed, or nil if it has not arrived.
func (p *Previews) Board() *engine.Board {
	if p.errands.Busy() || p.d.shown == p.d.owners {
		return nil
	}
	return p.d.shown.run.Board.Clone()
}

// Open reads a pattern for a screen, which gets it unless End comes first.
func (p *Previews) Open(e *library.Entry, use func(*patterns.Pattern)) {
	board := p.d.owners.run.Board
	size := image.Pt(board.Width(), board.Height())
	p.errands.Do(func(context.Context) func() error {
		pattern, err := e.OpenFor(size)
		return func() error {
			if err == nil {
				use(pattern)
			} else {
				p.d.Audience.Tell(screen.Warn("Pattern", err.Error(), "Bad file"))
			}
			return err
		}
	})
}

// End gives the owner's run back.
func (p *Previews) End() {
	d := p.d
	p.errands.Cancel()
	if d.shown == d.owners {
		return
	}
	d.shown = d.owners
	d.player.Show(d.shown.run)
	if d.shown.run.Outlook == nil {
		d.player.Foresee()
	}
}
