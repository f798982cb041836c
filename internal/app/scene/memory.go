package scene

import (
	"image"
	"slices"

	"lifepanel/engine"
	"lifepanel/internal/app/play"
	"lifepanel/internal/app/state"
	"lifepanel/internal/autopilot/staging"
	"lifepanel/internal/render/viewport"
	"lifepanel/internal/settings"
)

// Store fills in the director's part of the memory. It leaves out a board that
// is moving, since that is out of date at once.
func (d *Director) Store(m *state.Memory, standing bool) {
	m.Paused, m.TourStop, m.Records = d.paused, d.Playlists.tourPlace, d.Records.Records
	m.TakenOver = d.Playlists.Waiting()
	if rule := d.Maker.customRule; rule != nil {
		m.CustomRule = rule.String()
	}
	if d.owners.run.Performer == nil && (standing || d.owners.traits().kept) { // a face would be out of date
		m.Run = encode(d.owners, BasisOf(d.set), standing)
	}
	if kept := d.Past.kept; kept != nil {
		m.Kept, m.Returns, m.KeptPlaying = encode(&kept.show, kept.basis, true), d.Past.returns, !kept.paused
	}
	if earlier := d.Past.earlier; earlier != nil {
		m.KeptEarlier = encode(&earlier.show, earlier.basis, true)
	}
}

// Recall begins the first run, from what Store left. It reports as Follow does.
func (d *Director) Recall(m state.Memory) (putAside bool) {
	d.paused, d.Records = m.Paused, recallRecords(m.Records)
	if rule, err := engine.ParseRule(m.CustomRule); err == nil {
		d.Maker.customRule = rule
	}
	if s := decode(m.Kept, d.set); s != nil {
		d.Past.kept, d.Past.returns = &snapshot{show: *s, paused: !m.KeptPlaying, basis: m.Kept.Basis}, m.Returns
		d.Past.undos = []*snapshot{d.Past.kept}
		if s := decode(m.KeptEarlier, d.set); s != nil {
			d.Past.earlier = &snapshot{show: *s, paused: true, basis: m.KeptEarlier.Basis}
			d.Past.undos = []*snapshot{d.Past.earlier, d.Past.kept}
		}
	}
	d.Maker.chooseSymmetry()
	defer d.Playlists.startTrial()
	basis := BasisOf(d.set)
	switch s := d.Playlists.recall(decode(m.Run, d.set), m); {
	case s != nil:
		if e := d.Maker.Library.Exact(s.run.Name); e != nil && s.Scene == (pattern{}) {
			s.title = e.Title
		}
		d.begin(s)
		return d.Follow(Change{From: m.Run.Basis, atStart: true})
	case d.Past.returns && sameRoom(basis, d.Past.kept.basis) && basis.Pattern == d.Past.kept.basis.Pattern:
		basis = d.Past.kept.basis // what stood in for it was moving, and so was not stored
		d.Past.restore(d.Past.kept)
		return d.Follow(Change{From: basis, atStart: true})
	case d.Playlists.wanted(): // a pattern that had interrupted it would have been stored
		d.Playlists.next()
	default:
		d.Maker.unstaged = true
		d.beginChosen()
		d.Maker.unstaged = false
		d.player.SkipWait()
		// A rule or edges written beside the pattern, and unlike the defaults, are meant for it.
		d.alter(d.set.Life.Rule != engine.Life(), basis.Edges != engine.Wrap, false, true)
	}
	d.Maker.keepCustomRule()
	d.Changed = true // the config that was just read is now the last good one
	return false
}

func encode(s *show, basis state.Basis, standing bool) *state.Run {
	r := s.run
	stored := &state.Run{
		Basis: basis, Origin: s.traits().origin, Name: r.Name, Start: state.Encode(r.Start),
		View: state.View{Grid: r.Framing.Grid, Tile: r.Framing.Tile, Close: r.Framing.Close, Wide: r.Framing.Wide},
	}
	if l, ok := s.Scene.(*listed); ok {
		stored.Stop = l.encode(r.Look)
	}
	view := r.View
	if standing {
		stored.Board, stored.Altered = state.Encode(r.Board), r.Altered
	} else if first := r.Framing.First; first != nil {
		view = &viewport.View{Corner: first.Corner, Zoom: first.Zoom}
	}
	if view != nil {
		stored.View.X, stored.View.Y, stored.View.Zoom = view.Corner.X, view.Corner.Y, view.Zoom.Factor()
	}
	return stored
}

// decode returns nil if the run is missing or damaged.
func decode(s *state.Run, set *settings.Settings) *show {
	if s == nil {
		return nil
	}
	start, err := s.Start.Decode()
	if err != nil || start.Width() > max(s.Basis.Width, staging.MaxSide) || start.Height() > max(s.Basis.Height, staging.MaxSide) {
		return nil
	}
	opening := play.Opening{Name: s.Name, Start: start, Framing: play.Framing{Grid: s.View.Grid, Tile: s.View.Tile, Close: s.View.Close, Wide: s.View.Wide}}
	r := play.NewRun(opening)
	if board, err := s.Board.Decode(); err == nil && board.Width() == start.Width() && board.Height() == start.Height() {
		r = play.Resume(opening, board, s.Altered)
	}
	if zoom, ok := viewport.ZoomOf(s.View.Zoom); ok {
		r.View = &viewport.View{Corner: image.Pt(s.View.X, s.View.Y), Zoom: zoom}
	}
	if s.Origin == state.FromTour || s.Origin == state.FromPlaylist {
		l := decodeStop(s.Stop, set)
		r.Look = l.Look
		return &show{Scene: l, run: r}
	}
	if at := slices.IndexFunc(stored, func(scene Scene) bool { return scene.traits().origin == s.Origin }); at >= 0 {
		return &show{Scene: stored[at], run: r}
	}
	return &show{Scene: drawing{}, run: r} // of a later version, and not to be lost
}
