package scene

import (
	"cmp"
	"context"
	"image"

	"lifepanel/internal/app/play"
	"lifepanel/internal/app/playlist"
	"lifepanel/internal/autopilot/camera"
	"lifepanel/internal/autopilot/staging"
	"lifepanel/internal/settings"
	"lifepanel/patterns"
)

func (m *Maker) open(r *play.Request) (*patterns.Pattern, error) {
	if err := CheckSize(r.Pattern.Name, r.Pattern.Needs, Limit(m.Settings)); err != nil {
		return nil, err
	}
	config := m.Config()
	return r.Pattern.OpenFor(image.Pt(config.Width, config.Height))
}

func (m *Maker) preparePattern(ctx context.Context, r *play.Request) error {
	p, err := m.open(r)
	if err != nil {
		return err
	}
	if r.Rule != nil {
		p = new(*p)
		p.Rule = r.Rule
	}
	return m.place(ctx, r, p)
}

func (m *Maker) prepareFleet(ctx context.Context, r *play.Request) error {
	ship, err := m.open(r)
	if err != nil {
		return err
	}
	board, window := m.Config(), m.Settings.Life.Zoom.Level.Window(m.Settings.PanelSize())
	fleet, err := playlist.Fleet(ship, image.Pt(min(board.Width, window.X), min(board.Height, window.Y)), m.random)
	if err != nil {
		return err
	}
	return m.place(ctx, r, fleet)
}

// place puts a pattern on the board that it needs, with its rule and edges, and chooses the first shot of it.
func (m *Maker) place(ctx context.Context, r *play.Request, p *patterns.Pattern) error {
	life, config := &m.Settings.Life, m.Config()
	config.Seed = m.random.Uint64()
	stage, err := staging.Place(ctx, p, staging.Options{Config: config, Auto: life.World.Auto, KeepEdges: life.EdgesChosen})
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return err
	}
	if r.Quick {
		stage.Script = staging.Script{}
	}
	// A methuselah soon outgrows a close-up, so it has one only while its script lasts.
	small := p.Family != patterns.Unsorted && p.Family != patterns.Methuselah
	// A grid that more than fills the panel is a world like any other.
	window, zoom := life.Zoom.Level.Window(m.Settings.PanelSize()), life.Zoom.Level
	world := stage.Board.Width() > window.X && stage.Board.Height() >= window.Y
	framing := play.Framing{Grid: p.Board != image.Point{}, Tile: stage.Tiled && !world, Close: !r.Quick && small, Wide: true}
	if life.Camera == settings.CameraFollow || life.Zoom.Auto {
		framing.First = new(camera.Opening(stage.Board, framing.CameraOptions(m.Settings)))
		zoom = framing.First.Zoom
	}
	r.Ready = &play.Opening{Name: p.Name, Title: p.Title, Warning: stage.Warning, Start: stage.Board, Script: stage.Script, Framing: framing}
	if r.Curated && !r.Unasked { // an experiment
		r.Ready.Framing.Blur = play.NoBlur
	}
	if r.Unasked {
		return accept(r, m.rehearsal(r, zoom).Judge(ctx, stage.Board))
	}
	return nil
}
