package scene

import (
	"cmp"
	"context"
	"errors"
	"image"
	"iter"
	"math/rand/v2"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/app/play"
	"lifepanel/internal/app/playlist"
	"lifepanel/internal/app/state"
	"lifepanel/internal/autopilot"
	"lifepanel/internal/autopilot/camera"
	"lifepanel/internal/render/viewport"
	"lifepanel/internal/settings"
	"lifepanel/patterns"
)

const (
	// LongestStop ends a stop with no length of its own at a rule, or at a pattern that never settles.
	LongestStop = time.Minute
	// shortestUnasked is the least that a scene of variety must be lively for.
	shortestUnasked = 10 * time.Second
)

// listed is one stop of a playlist.
type listed struct {
	playlist.Stop
	list    string
	until   int64 // the generation from which it is dull, or 0
	standIn bool  // it is a soup, because the playlist has nothing that can play
}

func (l *listed) traits() traits {
	if l.list == settings.TourPlaylist {
		return traits{origin: state.FromTour, listed: true}
	}
	return traits{origin: state.FromPlaylist, listed: true}
}

func (*listed) refit(d *Director, _ *play.Run) { d.Playlists.next() }

func (l *listed) timeLimit(d *Director, r *play.Run) time.Duration {
	switch {
	case l.Clock:
		return l.Length
	case l.until > 0:
		left := float64(l.until-r.Board.Generation()) / d.player.Settings().Life.Speed
		return max(min(l.Length, r.Played+time.Duration(left*float64(time.Second))), 1)
	case l.Length > 0:
		return l.Length
	case r.Endless() || r.Name == random:
		return LongestStop
	}
	return 0
}

// sequel gives time to what is on its cycle from the start. A run that has burnt out does not wait for its length.
func (l *listed) sequel(d *Director, r *play.Run) (func(), time.Duration) {
	switch o := r.Outlook; {
	case l.Length > 0 && (o == nil || !o.Ash || o.Fate.Since == 0 || l.Unasked):
		return d.Playlists.next, l.timeLimit(d, r)
	case o != nil && o.Fate.Kind == engine.Cycle:
		return d.Playlists.next, 15 * time.Second
	}
	return d.Playlists.next, 8 * time.Second
}

// stopMaker prepares stops off the loop, with its own copy of all that the loop may change.
type stopMaker struct {
	set   settings.Settings
	maker Maker
	list  string
	// work is what the search for a lively soup may cost, in cell updates.
	work int64
}

var errDull = errors.New("not lively for long enough")

// first returns the first stop that can be played, or else a soup. The clock comes with no run.
func (m *stopMaker) first(ctx context.Context, stops iter.Seq[playlist.Stop], clock bool) (*show, error) {
	const mostFailures = 100
	standIn, failures := &listed{list: m.list, standIn: true}, 0
	for stop := range stops {
		if stop.Clock && clock {
			return &show{Scene: &listed{Stop: stop, list: m.list}}, nil
		}
		if !stop.Clock {
			if next, err := m.prepare(ctx, &listed{Stop: stop, list: m.list}); err == nil {
				return next, nil
			}
		}
		if standIn.After, failures = stop.After, failures+1; failures == mostFailures || ctx.Err() != nil {
			break
		}
	}
	standIn.Rule = m.set.Life.Rule
	return m.prepare(ctx, standIn)
}

func (m *stopMaker) prepare(ctx context.Context, l *listed) (next *show, err error) {
	set, maker := l.Look.Over(m.set), m.maker
	if maker.Settings = &set; !l.standIn {
		set.Life.MaxAge = 0 // each stop is shown as it is known
	}
	if m.list != settings.TourPlaylist {
		set.Life.Rule = engine.Life() // for a file that names none, whatever the rule button has left behind
	}
	if l.Unasked || m.list == settings.ExperimentsPlaylist {
		set.Life.Edges, set.Life.EdgesChosen = engine.Wrap, false
	}
	if l.Pattern != nil {
		next, err = preparePattern(ctx, &maker, l)
	} else {
		next, err = prepareSoup(ctx, &maker, l, m.work)
	}
	if err != nil {
		return nil, err
	}
	if l.Unasked && float64(l.until) < shortestUnasked.Seconds()*set.Life.Speed {
		return nil, errDull
	}
	next.run.Look, next.told = l.Look, l.Unasked || l.Length > 0 && m.list == settings.ExperimentsPlaylist
	return next, nil
}

// rehearsal judges a stop by the part of its board that the panel will show.
func rehearsal(m *Maker, l *listed, board engine.Config, zoom viewport.Zoom) autopilot.Rehearsal {
	window := zoom.Window(image.Pt(m.Settings.Panel.Width, m.Settings.Panel.Height))
	shown, cells := min(window.X, board.Width)*min(window.Y, board.Height), board.Width*board.Height
	const longest = 10 * time.Minute // to look ahead
	r := autopilot.Rehearsal{
		Enough: camera.Lively(shown), Repeats: l.Pattern != nil,
		Most: int(min(cmp.Or(l.Length, LongestStop), longest).Seconds()*m.Settings.Life.Speed) + 1,
	}
	switch {
	case l.Fleet: // the window stays, and has only its share
		r.Enough = r.Enough * cells / shown
	case l.Pattern == nil: // the action is scattered, and the camera finds only some of it
		r.Enough = min(r.Enough*cells/shown, 3*r.Enough)
	}
	return r
}

func preparePattern(ctx context.Context, m *Maker, l *listed) (*show, error) {
	open := func(board image.Point) (p *patterns.Pattern, err error) {
		if p, err = l.Pattern.OpenFor(board); err == nil && l.Fleet {
			panel := m.Settings.Life.Zoom.Level.Window(image.Pt(m.Settings.Panel.Width, m.Settings.Panel.Height))
			return playlist.Fleet(p, image.Pt(min(board.X, panel.X), min(board.Y, panel.Y)), m.random)
		}
		if err == nil && l.Rule != nil {
			p = new(*p)
			p.Rule = l.Rule
		}
		return p, err
	}
	next, err := m.preparer(l, open, m.Config())(ctx)
	if err == nil && l.Unasked {
		r, zoom := next.run, m.Settings.Life.Zoom.Level
		if r.Framing.First != nil {
			zoom = r.Framing.First.Zoom
		}
		l.until = int64(rehearsal(m, l, r.Start.Config(), zoom).Span(ctx, r.Start))
	}
	return next, err
}

func prepareSoup(ctx context.Context, m *Maker, l *listed, work int64) (*show, error) {
	// A window on a large world would not show the symmetry, and on a small board it soon leads to stripes.
	const leastMirrored = 32 // cells
	config := m.soupConfig(l.Rule)
	m.symmetric = m.random.IntN(3) == 0 && l.Look.World == nil && l.Look.Zoom == nil &&
		(min(config.Width, config.Height) >= leastMirrored || l.Rule == engine.Life())
	goal := m.goal(config)
	r := rehearsal(m, l, goal.Config, m.Settings.Life.Zoom.Level)
	r.Work = work
	board, span, err := r.Longest(ctx, goal, m.random.Uint64())
	if l.Unasked {
		l.until = int64(span)
	} else if err == nil && span < min(m.livelyFor(), r.Most/2) { // the rule's own start fails on this board
		board, _, err = autopilot.LivelyStart(ctx, goal, m.random.Uint64(), m.livelyFor())
	}
	if err != nil {
		return nil, err
	}
	next := soupShow(l, board)
	if m.Settings.Life.Camera == settings.CameraFollow {
		next.run.Framing.First = new(camera.Opening(board, next.run.Framing.CameraOptions(m.Settings)))
	}
	return next, nil
}

func (m *Maker) stopMaker(list string, work int64) *stopMaker {
	return &stopMaker{set: *m.Settings, list: list, work: work, maker: Maker{
		Library: m.Library, random: rand.New(rand.NewPCG(m.random.Uint64(), 4)),
	}}
}

// encode returns what the state file needs to go on with the stop.
func (l *listed) encode(look settings.Look) *state.Stop {
	s := &state.Stop{Playlist: l.list, After: l.After, Length: l.Length, Until: l.until, Speed: look.Speed, Tempo: look.Tempo, Palette: look.PaletteName()}
	if look.Zoom != nil {
		s.Zoom = look.Zoom.String()
	}
	return s
}

// decodeStop takes nil for a stop of the tour, as the first release stored them.
func decodeStop(s *state.Stop, set *settings.Settings) *listed {
	if s == nil {
		return &listed{list: settings.TourPlaylist}
	}
	l := &listed{list: s.Playlist, until: s.Until, Stop: playlist.Stop{After: s.After, Length: s.Length, Unasked: s.Until > 0}}
	l.Look = settings.Look{Palette: set.PaletteNamed(s.Palette), Tempo: s.Tempo}
	if s.Speed >= settings.MinSpeed && s.Speed <= settings.MaxSpeed {
		l.Look.Speed = s.Speed
	}
	for _, zoom := range settings.ZoomLevels {
		if zoom.String() == s.Zoom {
			l.Look.Zoom = &zoom
		}
	}
	return l
}
