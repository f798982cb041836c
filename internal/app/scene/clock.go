package scene

import (
	"errors"
	"time"

	"lifepanel/internal/app/play"
	"lifepanel/internal/clock"
	"lifepanel/internal/render/palette"
	"lifepanel/internal/settings"
)

// clockCheck is how often a standing face is compared with the time, since no timer tells of a jump.
const clockCheck = 2 * time.Second

// ErrTimeUnknown says why no time is shown.
var ErrTimeUnknown = errors.New("the time is not known, since this Pi has not reached a time server; choose Set time in the menu")

// WallClock tells the time of day.
type WallClock interface {
	Wall() time.Time
	// TimeKnown reports whether Wall can be believed.
	TimeKnown() bool
}

// clockProblem says why the clock cannot play, if it cannot. A maker with no Time takes the time to be known.
func (m *Maker) clockProblem() error {
	if m.Time != nil && !m.Time.TimeKnown() {
		return ErrTimeUnknown
	}
	return clock.CheckPanel(m.Settings.PanelSize())
}

func (m *Maker) clockOptions() clock.Options {
	return clock.Options{Panel: m.Settings.PanelSize(), TwelveHours: m.Settings.Clock.Hours == 12, Solid: m.Settings.Clock.Solid}
}

func (m *Maker) performClock(r play.Request) (_ *play.Run, err error) {
	g := &growth{wall: m.Time.Wall, options: m.clockOptions}
	g.grow = func() (*clock.Run, error) {
		g.made = g.options()
		seeded := g.made
		// Only the first face hides in its noise. Whoever wakes the panel or comes back to it wants the time.
		seeded.Seed, seeded.AtOnce = m.random.Uint64(), g.Run != nil
		return clock.New(seeded, g.wall())
	}
	if g.Run, err = g.grow(); err != nil {
		return nil, err
	}
	run := play.Perform(settings.ClockPlaylist, g)
	run.Look = settings.Look{Palette: byAge(r.Look.Palette, m.Settings)}
	return run, nil
}

// byAge returns the wanted palette, or else the owner's, if that tells gliders at work from settled cells.
func byAge(wanted *palette.Palette, s *settings.Settings) *palette.Palette {
	for _, p := range []*palette.Palette{wanted, new(s.Life.Palette)} {
		if p != nil && p.Scheme == palette.ByAge && len(p.Colors) > 1 {
			return p
		}
	}
	return &palette.Builtin()[0]
}

// Face returns the time that stands on the panel, such as "09:41", or "".
func Face(r *play.Run) string {
	if g, ok := r.Performer.(*growth); ok && r.Name != messageName {
		return g.Face()
	}
	return ""
}

// growth performs the clock, a glance at it, or a message that is grown as the clock is.
type growth struct {
	*clock.Run
	wall func() time.Time
	due  time.Time // on the loop's clock, which never jumps
	// grow starts again from noise when the time has been lost. The others have none, and end instead.
	grow func() (*clock.Run, error)
	// options are what the settings ask for, and made what the run was made with.
	options func() clock.Options
	made    clock.Options
}

func (g *growth) Due() time.Time { return g.due }

func (g *growth) Perform(now time.Time) (move play.Move, interval time.Duration) {
	switch wall := g.wall(); {
	case g.Lost(wall) || g.grow != nil && g.options() != g.made:
		if g.grow == nil {
			return play.Finished, 0
		}
		fresh, err := g.grow()
		if err != nil {
			return play.Finished, 0
		}
		g.Run, move = fresh, play.Replaced
	case !wall.Before(g.Run.Due()):
		move = [...]play.Move{clock.Stepped: play.Stepped, clock.Replaced: play.Replaced, clock.Moved: play.Cut, clock.Ended: play.Finished}[g.Step()]
	}
	g.due = now.Add(min(max(g.Run.Due().Sub(g.wall()), 0), clockCheck))
	return move, g.Interval()
}
