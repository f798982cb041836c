package scene

import (
	"cmp"
	"context"
	"image"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/app/play"
	"lifepanel/internal/aquarium"
	"lifepanel/internal/autopilot"
	"lifepanel/internal/autopilot/camera"
	"lifepanel/internal/autopilot/staging"
	"lifepanel/internal/render/viewport"
	"lifepanel/internal/settings"
)

// order is what the pilot was last told.
type order struct {
	goal    autopilot.Goal
	share   int
	running bool
}

func (m *Maker) soupConfig(rule engine.Rule) engine.Config {
	config := m.Config()
	config.Rule = rule
	if world := m.Settings.Life.World; rule.Family().Smooth() && world.Size == (image.Point{}) { // a creature needs room, whatever the panel
		size := aquarium.World(image.Pt(config.Width, config.Height))
		config.Width, config.Height = size.X, size.Y
	} else if world.Auto {
		return staging.SoupWorld(config)
	}
	return config
}

// goal returns the start that shows the rule well, with the walls that some rules need unless the owner has chosen edges.
func (m *Maker) goal(rule engine.Rule) autopilot.Goal {
	config := m.soupConfig(rule)
	preset, _ := engine.PresetOf(rule)
	if preset.Walls && !m.Settings.Life.EdgesChosen {
		config.Edges = engine.Wall
	}
	symmetry := m.Settings.Autopilot.Symmetry
	return autopilot.Goal{
		Config: config, Density: m.Settings.Life.Density, Start: preset.Start,
		Symmetric: symmetry == settings.SymmetryAlways || symmetry == settings.SymmetrySometimes && m.symmetric,
	}
}

func (m *Maker) chooseSymmetry() {
	const oneIn = 4
	m.symmetric = m.random.IntN(oneIn) == 0
}

func (m *Maker) seek(share int, running bool) {
	if o := (order{m.goal(m.Settings.Life.Rule), share, running}); o != m.ordered {
		m.ordered = o
		m.Pilot.Stand(!running)
		m.Pilot.Seek(o.goal, share)
	}
}

// soup returns the owner's next soup, ready to play: the best that the search has so far, which ends that search.
func (m *Maker) soup() play.Request {
	goal := m.goal(m.Settings.Life.Rule)
	board := m.Pilot.Take(goal)
	if m.offered != nil {
		board, m.offered = m.offered, nil
	} else if board == nil {
		board = m.newBoard(goal.Config)
		board.Begin(goal.Start, m.random.Uint64(), goal.Density)
	}
	m.ordered = order{}
	m.chooseSymmetry()
	return play.Request{Ready: &play.Opening{Name: settings.RandomPattern, Start: board}}
}

// prepareSoup finds the start that shows a rule best: for an item, the one that is lively for longest.
func (m *Maker) prepareSoup(ctx context.Context, r *play.Request) (err error) {
	var board *engine.Board
	if r.Playlist != "" && !r.Rule.Family().Smooth() { // an egg that hatches is as good as any other
		// A window on a large world would not show the symmetry, and on a small board it soon leads to stripes.
		const leastMirrored = 32 // cells
		config := m.soupConfig(r.Rule)
		m.symmetric = m.random.IntN(3) == 0 && r.Look.World == nil && r.Look.Zoom == nil &&
			(min(config.Width, config.Height) >= leastMirrored || r.Rule == engine.Life())
		rehearsal, span := m.rehearsal(r, config, m.Settings.Life.Zoom.Level), 0
		if board, span, err = rehearsal.Longest(ctx, m.goal(r.Rule), m.random.Uint64()); r.Unasked {
			r.Dull = int64(span)
		} else if span < min(m.livelyFor(), rehearsal.Most/2) { // the rule's own start fails on this board
			board = nil
		}
	}
	if board == nil && err == nil {
		board, _, err = autopilot.LivelyStart(ctx, m.goal(r.Rule), m.random.Uint64(), m.livelyFor())
	}
	if err != nil {
		return err
	}
	r.Ready = &play.Opening{Name: settings.RandomPattern, Start: board}
	if r.Playlist != "" && m.Settings.Life.Camera == settings.CameraFollow {
		r.Ready.Framing.First = new(camera.Opening(board, r.Ready.Framing.CameraOptions(m.Settings)))
	}
	return nil
}

// rehearsal judges an item by the part of its board that the panel will show.
func (m *Maker) rehearsal(r *play.Request, board engine.Config, zoom viewport.Zoom) autopilot.Rehearsal {
	window := zoom.Window(image.Pt(m.Settings.Panel.Width, m.Settings.Panel.Height))
	shown, cells := min(window.X, board.Width)*min(window.Y, board.Height), board.Width*board.Height
	const longest = 10 * time.Minute // to look ahead
	rehearsal := autopilot.Rehearsal{
		Enough: camera.Lively(shown), Repeats: r.Source != play.Soup, Work: m.work,
		Most: int(min(cmp.Or(r.Length, LongestItem), longest).Seconds()*m.Settings.Life.Speed) + 1,
	}
	switch r.Source {
	case play.Fleet: // the window stays, and has only its share
		rehearsal.Enough = rehearsal.Enough * cells / shown
	case play.Soup: // the action is scattered, and the camera finds only some of it
		rehearsal.Enough = min(rehearsal.Enough*cells/shown, 3*rehearsal.Enough)
	}
	return rehearsal
}

// livelyFor returns the generations for which a board must be worth watching after a press.
func (m *Maker) livelyFor() int {
	const fewest, most = 30, 300
	seconds := float64(4 + 32/max(m.Settings.Panel.Width, 8)) // the rule's name takes longer to pass on a narrow panel
	return min(max(int(seconds*m.Settings.Life.Speed), fewest), most)
}

// staysLively reports whether some cells are worth watching under another rule. They never
// are if its states are parts of a machine, to which they would be mere noise, or if it is smooth and they are not.
func (m *Maker) staysLively(ctx context.Context, cells *engine.Board, config engine.Config) bool {
	if preset, _ := engine.PresetOf(config.Rule); preset.Start.Shape == engine.Circuits || preset.Start.Shape == engine.Ants {
		return false
	}
	if config.Rule.Family().Smooth() && !cells.Rule().Family().Smooth() {
		return false
	}
	cells, err := cells.With(config)
	return err == nil && autopilot.StaysLively(ctx, cells, m.livelyFor())
}
