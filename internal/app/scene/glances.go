package scene

import (
	"time"

	"lifepanel/internal/app/play"
	"lifepanel/internal/clock"
	"lifepanel/internal/settings"
)

// longestScene is how long a glance that is due waits for the scene on show to end.
const longestScene = 5 * time.Minute

// Glances shows the time for a moment, when it is asked for and as clock.every says.
type Glances struct {
	asideParts
	played  time.Duration // of Life, since the time was last on show
	counted time.Time
}

// Begin shows the time, or says why it cannot.
func (g *Glances) Begin() error {
	m := g.maker
	if err := m.clockProblem(); err != nil {
		return err
	}
	options := m.clockOptions()
	options.Seed = m.random.Uint64()
	glance, err := clock.NewGlance(options, m.Time.Wall())
	if err != nil {
		return err
	}
	run := play.Perform("time", &growth{Run: glance, wall: m.Time.Wall})
	run.Look = settings.Look{Palette: byAge(nil, m.Settings)}
	g.begin(interlude{kind: Glance, run: run})
	g.played = 0
	return nil
}

// offer begins a glance if one is due and would be in nobody's way, and reports whether it has.
// Between says that the scene on show is over.
func (g *Glances) offer(between bool) bool {
	player, every := g.interludes.player, g.maker.Settings.Clock.Every
	passed := g.now().Sub(g.counted)
	if g.counted = g.now(); every == 0 || player.Run.Performer != nil {
		g.played = 0
		return false
	}
	if !player.Moving() {
		return false
	}
	if g.played += passed; !between {
		every += longestScene
	}
	return g.played >= every && !g.audience.Busy() && g.Begin() == nil
}
