package scene

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"sync"

	"lifepanel/engine"
	"lifepanel/internal/app/play"
	"lifepanel/internal/autopilot"
	"lifepanel/internal/autopilot/camera"
	"lifepanel/internal/autopilot/staging"
	"lifepanel/internal/library"
	"lifepanel/internal/settings"
	"lifepanel/patterns"
)

// Maker makes the boards that runs start from.
type Maker struct {
	Settings *settings.Settings // read only
	Library  *library.Library
	Pilot    *autopilot.Pilot

	random    *rand.Rand
	symmetric bool // the next soup, if autopilot.symmetry leaves it to chance
	// unstaged is set for the pattern that the display starts with, which has no title, close-up or slow motion.
	unstaged bool
	ordered  order
	checked  *checkedPlaylist // nil until warnings are asked for
	// customRule is the last rule of the owner's that has no name. It keeps a place in the rule button's round.
	customRule engine.Rule
}

// order is what the pilot was last told.
type order struct {
	goal    autopilot.Goal
	share   int
	running bool
}

// Config returns the owner's board: the world that they set, or else what the panel shows at their zoom.
func (m *Maker) Config() engine.Config {
	life := &m.Settings.Life
	size := life.World.Size
	if size == (image.Point{}) {
		size = life.Zoom.Level.Window(image.Pt(m.Settings.Panel.Width, m.Settings.Panel.Height))
	}
	limit := Limit(m.Settings)
	return engine.Config{Width: min(size.X, limit.X), Height: min(size.Y, limit.Y), Rule: life.Rule, Edges: life.Edges, MaxAge: life.MaxAge}
}

func (m *Maker) soupConfig(rule engine.Rule) engine.Config {
	config := m.Config()
	config.Rule = rule
	if m.Settings.Life.World.Auto {
		return staging.SoupWorld(config)
	}
	return config
}

// Limit returns the size of the largest board that can be played.
func Limit(s *settings.Settings) image.Point {
	return image.Pt(max(staging.MaxSide, s.Panel.Width), max(staging.MaxSide, s.Panel.Height))
}

// Room returns the size of the patterns that the pattern button and the tour go through.
func (m *Maker) Room() image.Point {
	if m.Settings.Life.World.Auto {
		return Limit(m.Settings)
	}
	config := m.Config()
	return image.Pt(config.Width, config.Height)
}

func (m *Maker) checkSize(name string, size image.Point) error {
	return CheckSize(name, size, Limit(m.Settings))
}

// CheckSize says why a pattern of that size cannot be played, if it is past the limit.
func CheckSize(name string, size, limit image.Point) error {
	if size.X <= limit.X && size.Y <= limit.Y {
		return nil
	}
	return fmt.Errorf("%s needs a board of at least %dx%d, and the largest world is %dx%d; 'lifepanel sim' can run it",
		name, size.X, size.Y, limit.X, limit.Y)
}

func (m *Maker) newBoard(config engine.Config) *engine.Board {
	config.Seed = m.random.Uint64()
	board, err := engine.New(config)
	if err != nil {
		panic(fmt.Sprintf("settings let through an impossible board: %v", err))
	}
	return board
}

// goal returns the start that shows the rule well, with the walls that some rules need unless the owner has chosen edges.
func (m *Maker) goal(config engine.Config) autopilot.Goal {
	preset, _ := engine.PresetOf(config.Rule)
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
	if o := (order{m.goal(m.soupConfig(m.Settings.Life.Rule)), share, running}); o != m.ordered {
		m.ordered = o
		m.Pilot.Stand(!running)
		m.Pilot.Seek(o.goal, share)
	}
}

// plainSoup returns a soup that no search has vetted.
func (m *Maker) plainSoup(config engine.Config) *engine.Board {
	goal := m.goal(config)
	board := m.newBoard(goal.Config)
	board.Begin(goal.Start, m.random.Uint64(), goal.Density)
	return board
}

// bestSoup returns the best that the search has so far, and ends that search.
func (m *Maker) bestSoup() *engine.Board {
	config := m.soupConfig(m.Settings.Life.Rule)
	board := m.Pilot.Take(m.goal(config))
	if board == nil {
		board = m.plainSoup(config)
	}
	m.ordered = order{}
	m.chooseSymmetry()
	return board
}

// A preparer makes a show. It is slow, and shares nothing with the loop.
type preparer func(context.Context) (*show, error)

// An opener gives a pattern, and may read a file for it. A picture is scaled to the board.
type opener func(board image.Point) (*patterns.Pattern, error)

func ready(p *patterns.Pattern) opener {
	return func(image.Point) (*patterns.Pattern, error) { return p, nil }
}

// preparer puts a pattern on the board, with the rule and edges, that it needs.
func (m *Maker) preparer(s Scene, open opener, config engine.Config) preparer {
	set, staged := *m.Settings, !m.unstaged
	config.Seed = m.random.Uint64()
	return func(ctx context.Context) (*show, error) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		p, err := open(image.Pt(config.Width, config.Height))
		if err != nil {
			return nil, err
		}
		stage, err := staging.Place(ctx, p, staging.Options{Config: config, Auto: set.Life.World.Auto, KeepEdges: set.Life.EdgesChosen})
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		if !staged {
			stage.Script = staging.Script{}
		}
		// A methuselah soon outgrows a close-up, so it has one only while its script lasts.
		small := p.Family != patterns.Unsorted && p.Family != patterns.Methuselah
		// A grid that more than fills the panel is a world like any other.
		window := set.Life.Zoom.Level.Window(image.Pt(set.Panel.Width, set.Panel.Height))
		world := stage.Board.Width() > window.X && stage.Board.Height() >= window.Y
		framing := play.Framing{Grid: p.Board != image.Point{}, Tile: stage.Tiled && !world, Close: staged && small, Wide: true}
		if set.Life.Camera == settings.CameraFollow || set.Life.Zoom.Auto {
			framing.First = new(camera.Opening(stage.Board, framing.CameraOptions(&set)))
		}
		next := &show{Scene: s, title: p.Title, run: play.NewRun(play.Opening{Name: p.Name, Start: stage.Board, Script: stage.Script, Framing: framing})}
		if stage.Warning != "" {
			next.warning = errors.New(stage.Warning)
		}
		return next, nil
	}
}

// livelyFor returns the generations for which a board must be worth watching after a press.
func (m *Maker) livelyFor() int {
	const fewest, most = 30, 300
	seconds := float64(4 + 32/max(m.Settings.Panel.Width, 8)) // the rule's name takes longer to pass on a narrow panel
	return min(max(int(seconds*m.Settings.Life.Speed), fewest), most)
}

// livelySoup finds the start that shows a rule best.
func (m *Maker) livelySoup(s Scene, config engine.Config) preparer {
	goal, seed, generations := m.goal(config), m.random.Uint64(), m.livelyFor()
	return func(ctx context.Context) (*show, error) {
		board, _, err := autopilot.LivelyStart(ctx, goal, seed, generations)
		if err != nil {
			return nil, err
		}
		return soupShow(s, board), nil
	}
}

// Find returns the pattern of that name, and an error if there is none or it is too large.
func (m *Maker) Find(name string) (*library.Entry, error) {
	l := m.Library
	if e := l.Lookup(name); e != nil {
		return e, m.checkSize(e.Name, e.Needs)
	}
	return nil, slowError(sync.OnceValue(func() string { return l.Unknown(name).Error() }))
}

// slowError is worded when it is first printed, since guessing what a name meant takes a look at every file.
type slowError func() string

func (e slowError) Error() string { return e() }

// Chosen is Find for life.pattern. For soups it returns nothing.
func (m *Maker) Chosen() (*library.Entry, error) {
	if name := m.Settings.Life.Pattern; name != random {
		return m.Find(name)
	}
	return nil, nil
}

// Rules returns the rule button's round. A rule that needs a larger board is in it only while it is the owner's.
func (m *Maker) Rules() []engine.Rule {
	var rules []engine.Rule
	board := m.Config()
	for _, preset := range engine.Presets() {
		if preset.Fits(board.Width, board.Height) || preset.Rule == board.Rule {
			rules = append(rules, preset.Rule)
		}
	}
	for _, named := range m.Settings.Rules {
		if !slices.Contains(rules, named.Rule) {
			rules = append(rules, named.Rule)
		}
	}
	if m.customRule != nil && !slices.Contains(rules, m.customRule) {
		rules = append(rules, m.customRule)
	}
	return rules
}

func (m *Maker) keepCustomRule() {
	if m.Settings.RuleName(m.Settings.Life.Rule) == "" {
		m.customRule = m.Settings.Life.Rule
	}
}
