package scene

import (
	"cmp"
	"context"
	"errors"
	"image"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/app/play"
	"lifepanel/internal/autopilot"
	"lifepanel/internal/autopilot/aquarium"
	"lifepanel/internal/autopilot/camera"
	"lifepanel/internal/autopilot/staging"
	"lifepanel/internal/render/viewport"
	"lifepanel/internal/settings"
)

// shortestUnasked is the least that a scene of variety must be worth watching for.
const shortestUnasked = 10 * time.Second

// loopWork is what a rehearsal on the loop may cost. At its most patient that is some milliseconds of a Pi Zero.
const loopWork = 1 << 18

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
	board := m.Pilot.Take(m.goal(m.Settings.Life.Rule))
	if m.offered != nil {
		board, m.offered = m.offered, nil
	} else if board == nil {
		board = m.quickSoup()
	}
	m.ordered = order{}
	m.chooseSymmetry()
	return play.Request{Ready: &play.Opening{Name: settings.RandomPattern, Start: board}}
}

// quickSoup returns the best of the few soups that can be rehearsed on the loop, for when the search has had no time.
func (m *Maker) quickSoup() *engine.Board {
	const least, most = 150, 400 // generations
	m.symmetric = false          // few of those last
	goal, quick := m.goal(m.Settings.Life.Rule), m.rehearsal(new(play.Request), m.Settings.Life.Zoom.Level)
	quick.Least, quick.Most, quick.Work = least, most, loopWork
	board, _, err := quick.Search(context.Background(), goal, autopilot.OwnStart, m.random.Uint64())
	if err != nil {
		return m.newBoard(goal.Config) // which says why it cannot be
	}
	return board
}

// prepareSoup finds the start that shows a rule best: for an item, the one that is lively for longest.
func (m *Maker) prepareSoup(ctx context.Context, r *play.Request) error {
	if r.Playlist != "" {
		// A window on a large world would not show the symmetry. On a small board it soon leads to stripes, which only
		// variety refuses. There it is what tells copies from speckle, and on the smallest any rule but Life.
		const roomy, smallest = 32, 8 // cells
		size, life := m.goal(r.Rule).Config, r.Rule == engine.Life()
		small := min(size.Width, size.Height) < roomy
		m.symmetric = m.random.IntN(3) == 0 && r.Look.World == nil && r.Look.Zoom == nil && (!small || life) ||
			r.Unasked && small && (size.Edges == engine.Wall || !life && max(size.Width, size.Height) <= smallest)
	}
	leeway := autopilot.Mirrors
	if m.Settings.Autopilot.Symmetry != settings.SymmetrySometimes {
		leeway = autopilot.OtherStarts
	}
	board, verdict, err := m.rehearsal(r, m.Settings.Life.Zoom.Level).Search(ctx, m.goal(r.Rule), leeway, m.random.Uint64())
	if err != nil {
		return err
	}
	r.Ready = &play.Opening{Name: settings.RandomPattern, Start: board}
	if err := accept(r, verdict); err != nil {
		return err
	}
	if r.Playlist != "" && m.Settings.Life.Camera == settings.CameraFollow {
		r.Ready.Framing.First = new(camera.Opening(board, r.Ready.Framing.CameraOptions(m.Settings)))
	}
	return nil
}

var errDull = errors.New("not worth watching for long enough")

// accept cuts a scene of variety to its span, or refuses it. What the owner asked for plays in any case.
func accept(r *play.Request, v autopilot.Verdict) error {
	if !r.Unasked {
		return nil
	}
	if r.Dull, r.Impression = int64(v.Span), v.Impression; !v.Good {
		return errDull
	}
	if v.Impression.Smears() {
		r.Ready.Framing.Blur = play.ShortTrails
	}
	return nil
}

// rehearsal says how a request is judged. An item is watched to its end, and what a press brings only for its first seconds.
func (m *Maker) rehearsal(r *play.Request, zoom viewport.Zoom) autopilot.Rehearsal {
	life, panel := &m.Settings.Life, m.Settings.PanelSize()
	generations := func(d time.Duration) int { return int(d.Seconds() * life.Speed) }
	opening := 4*time.Second + 32*time.Second/time.Duration(max(panel.X, 8)) // the rule's name takes longer to pass on a narrow panel
	rehearsal := autopilot.Rehearsal{
		Window: zoom.Window(panel), Follows: life.Camera == settings.CameraFollow && r.Source != play.Fleet,
		Least: min(max(generations(opening), 30), 300), Work: m.work,
		Repeats: r.Source != play.Soup || r.Scene != "", // a favourite is to the owner's taste
		Strict:  r.Unasked, Recent: r.Unlike, Speed: life.Speed, Mono: m.Settings.Panel.Mono,
	}
	if rehearsal.Most = rehearsal.Least * 5 / 4; r.Playlist != "" {
		const longest = 10 * time.Minute // to look ahead
		rehearsal.Most = generations(min(cmp.Or(r.Length, LongestItem), longest)) + 1
		rehearsal.Least = min(rehearsal.Least, rehearsal.Most/2)
	}
	if r.Unasked {
		rehearsal.Least = min(generations(shortestUnasked), rehearsal.Most-1)
	}
	return rehearsal
}

// staysLively reports whether some cells are worth watching under another rule.
// They never are if it runs machines, or if it is smooth and they are not.
func (m *Maker) staysLively(ctx context.Context, cells *engine.Board, config engine.Config) bool {
	if preset, _ := engine.PresetOf(config.Rule); autopilot.IsMachine(preset.Start) || config.Rule.Family().Smooth() && !cells.Rule().Family().Smooth() {
		return false
	}
	cells, err := cells.With(config)
	return err == nil && m.rehearsal(new(play.Request), m.Settings.Life.Zoom.Level).Judge(ctx, cells).Good
}
