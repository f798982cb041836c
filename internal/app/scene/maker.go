package scene

import (
	"context"
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"sync"

	"lifepanel/engine"
	"lifepanel/internal/app/play"
	"lifepanel/internal/app/playlist"
	"lifepanel/internal/autopilot"
	"lifepanel/internal/autopilot/staging"
	"lifepanel/internal/library"
	"lifepanel/internal/settings"
)

// Maker makes the boards that runs start from.
type Maker struct {
	Settings *settings.Settings // read only
	Library  *library.Library
	Pilot    *autopilot.Pilot
	Time     WallClock

	random *rand.Rand
	work   int64 // what the search for a lively soup may cost, as [autopilot.Rehearsal] counts

	symmetric bool          // the next soup, if autopilot.symmetry leaves it to chance
	offered   *engine.Board // the next soup, if the owner has seen it in a menu and chosen it
	ordered   order
	kept      kept
	warnings  map[string]Warnings // by playlist; they hold until the settings or the library change
	// customRule is the last rule of the owner's that has no name. It keeps a place in the rule button's round.
	customRule engine.Rule
}

// A preparer returns a request with its cells ready. It is slow, and shares nothing with the loop.
type preparer func(context.Context) (play.Request, error)

// detached returns a maker for use off the loop, with its own copy of all that the loop may change.
func (m *Maker) detached(work int64) *Maker {
	return &Maker{
		Settings: new(*m.Settings), Library: m.Library, symmetric: m.symmetric, kept: m.kept,
		work: work, random: rand.New(rand.NewPCG(m.random.Uint64(), 4)),
	}
}

// prepare makes a request's cells. It is for a detached maker.
func (m *Maker) prepare(ctx context.Context, r play.Request) (play.Request, error) {
	own, prepare := *m, kinds[r.Source].prepare
	own.Settings = new(r.Look.Over(*m.Settings))
	life := &own.Settings.Life
	if r.Caption.Value != "" { // an item is shown as it is known, whatever the controls have left behind
		life.Rule, life.MaxAge = engine.Life(), 0
	}
	if r.Curated {
		life.Edges, life.EdgesChosen = engine.Wrap, false
	}
	if err := ctx.Err(); err != nil || prepare == nil {
		return r, err
	}
	if err := prepare(&own, ctx, &r); err != nil {
		return r, err
	}
	r.Ready.Look = r.Look
	return r, nil
}

// source returns what playlists choose from.
func (m *Maker) source() playlist.Source {
	limit, kept := Limit(m.Settings), m.kept
	return playlist.Source{
		Settings: m.Settings, Library: m.Library, Room: m.Room(), Random: m.random, ClockProblem: m.clockProblem(),
		HasScene:  func(id string) bool { return kept.find(id) != nil },
		CheckSize: func(name string, needs image.Point) error { return CheckSize(name, needs, limit) },
	}
}

// chosen asks for what life.pattern names. A soup stands in for a pattern that is gone or too large.
func (m *Maker) chosen() play.Request {
	if e, err := m.Chosen(); e != nil && err == nil {
		return play.Request{Source: play.Pattern, Pattern: e}
	}
	return m.soup()
}

// Config returns the owner's board: the world that they set, or else what the panel shows at their zoom.
func (m *Maker) Config() engine.Config {
	life := &m.Settings.Life
	size := life.World.Size
	if size == (image.Point{}) {
		size = life.Zoom.Level.Window(m.Settings.PanelSize())
	}
	limit := Limit(m.Settings)
	return engine.Config{Width: min(size.X, limit.X), Height: min(size.Y, limit.Y), Rule: life.Rule, Edges: life.Edges, MaxAge: life.MaxAge}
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

// Find returns the pattern of that name, and an error if there is none or it is too large.
func (m *Maker) Find(name string) (*library.Entry, error) {
	l := m.Library
	if e := l.Lookup(name); e != nil {
		return e, CheckSize(e.Name, e.Needs, Limit(m.Settings))
	}
	return nil, slowError(sync.OnceValue(func() string { return l.Unknown(name).Error() }))
}

// slowError is worded when it is first printed, since guessing what a name meant takes a look at every file.
type slowError func() string

func (e slowError) Error() string { return e() }

// Chosen is Find for life.pattern. For soups it returns nothing.
func (m *Maker) Chosen() (*library.Entry, error) {
	if name := m.Settings.Life.Pattern; name != settings.RandomPattern {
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

// settingsChanged drops what was worked out from the old settings.
func (m *Maker) settingsChanged() {
	m.warnings = nil
	if m.Settings.RuleName(m.Settings.Life.Rule) == "" {
		m.customRule = m.Settings.Life.Rule
	}
}
