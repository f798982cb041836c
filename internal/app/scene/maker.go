package scene

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"

	"lifepanel/engine"
	"lifepanel/internal/autopilot"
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
	ordered   order
	// customRule is the last rule of the owner's that is no preset. It keeps a place in the rule button's round.
	customRule engine.Rule
}

// order is what the pilot was last told.
type order struct {
	goal    autopilot.Goal
	share   int
	running bool
}

// Config returns the owner's choices for soups.
func (m *Maker) Config() engine.Config {
	life, panel := &m.Settings.Life, &m.Settings.Panel
	return engine.Config{
		Width: max(panel.Width/life.Zoom, 1), Height: max(panel.Height/life.Zoom, 1),
		Rule: life.Rule, Edges: life.Edges, MaxAge: life.MaxAge,
	}
}

// FitsPanel reports whether a board of that size can be shown.
func (m *Maker) FitsPanel(width, height int) bool {
	return width <= m.Settings.Panel.Width && height <= m.Settings.Panel.Height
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
	if o := (order{m.goal(m.Config()), share, running}); o != m.ordered {
		m.ordered = o
		m.Pilot.Stand(!running)
		m.Pilot.Seek(o.goal, share)
	}
}

// PlainSoup returns a soup that no search has vetted.
func (m *Maker) PlainSoup(config engine.Config) *engine.Board {
	goal := m.goal(config)
	board := m.newBoard(goal.Config)
	board.Begin(goal.Start, m.random.Uint64(), goal.Density)
	return board
}

// bestSoup returns the best that the search has so far, and ends that search.
func (m *Maker) bestSoup() *engine.Board {
	board := m.Pilot.Take(m.goal(m.Config()))
	if board == nil {
		board = m.PlainSoup(m.Config())
	}
	m.ordered = order{}
	m.chooseSymmetry()
	return board
}

// Place returns a board with the pattern on it, under the rule and edges that the pattern needs.
func (m *Maker) Place(p *patterns.Pattern, config engine.Config) (*engine.Board, error) {
	if err := m.Fits(p); err != nil {
		return nil, err
	}
	switch {
	case p.Rule != nil:
		config.Rule = p.Rule
	case p.Cells.Height() > 1 && config.Rule.Family().Scrolls():
		config.Rule = engine.Life() // such a rule would read the bottom row alone
	}
	if p.Edges != nil {
		config.Edges = *p.Edges
	}
	board := m.newBoard(config)
	if err := p.Place(board); err != nil {
		return nil, err
	}
	if config.Rule.Family().Scrolls() { // a saved history goes on only from the bottom row
		cells := board.Grid()
		live := cells.LiveBounds()
		board.Load(cells.Crop(live), live.Min.X, config.Height-live.Dy())
	}
	return board, nil
}

// Fits says why a pattern cannot be shown, if it cannot.
func (m *Maker) Fits(p *patterns.Pattern) error {
	config := m.Config()
	return p.Fits(config.Width, config.Height)
}

// Fitting returns the patterns that can be shown.
func (m *Maker) Fitting() []*patterns.Pattern {
	return slices.DeleteFunc(m.Library.All(), func(p *patterns.Pattern) bool { return m.Fits(p) != nil })
}

// Find returns the pattern of that name, if there is one and it fits.
func (m *Maker) Find(name string) (*patterns.Pattern, error) {
	p, err := m.Library.Find(name)
	if err != nil {
		return nil, err
	}
	return p, m.Fits(p)
}

// Rules returns the rule button's round.
func (m *Maker) Rules() []engine.Rule {
	var rules []engine.Rule
	for _, preset := range engine.Presets() {
		rules = append(rules, preset.Rule)
	}
	if m.customRule != nil {
		rules = append(rules, m.customRule)
	}
	return rules
}

func (m *Maker) keepCustomRule() {
	if _, isPreset := engine.PresetOf(m.Settings.Life.Rule); !isPreset {
		m.customRule = m.Settings.Life.Rule
	}
}

// Title returns what a pattern is called on the panel.
func Title(p *patterns.Pattern) string { return cmp.Or(p.Title, p.Name) }

// RuleTitle returns what a rule is called on the panel.
func RuleTitle(rule engine.Rule) string {
	preset, _ := engine.PresetOf(rule)
	return cmp.Or(preset.Title, rule.String())
}
