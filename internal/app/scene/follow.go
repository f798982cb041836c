package scene

import (
	"slices"

	"lifepanel/engine"
	"lifepanel/internal/app/play"
	"lifepanel/internal/app/state"
	"lifepanel/internal/settings"
)

// BasisOf returns the settings that a run depends on.
func BasisOf(s *settings.Settings) state.Basis {
	life := &s.Life
	return state.Basis{
		Pattern: life.Pattern, Rule: life.Rule.String(), Edges: life.Edges, MaxAge: life.MaxAge, Density: life.Density,
		Tour: life.Tour, Width: s.Panel.Width, Height: s.Panel.Height, Zoom: life.Zoom,
	}
}

// Follow takes the run from the old settings to the present ones. The asked keys
// apply even if their values are the old ones, because a pattern may have brought its own.
func (d *Director) Follow(old state.Basis, asked ...settings.Key) {
	d.Maker.keepCustomRule()
	d.Changed = true
	now := BasisOf(d.set)
	pattern := now.Pattern != old.Pattern || slices.Contains(asked, settings.Pattern)
	rule := now.Rule != old.Rule || slices.Contains(asked, settings.Rule)
	edges := now.Edges != old.Edges || slices.Contains(asked, settings.Edges)
	if now == old && !pattern && !rule && !edges {
		return
	}
	d.Interrupt()
	switch {
	case now.Tour && !old.Tour:
		d.nextStop()
		return
	case pattern, !now.Tour && d.shown.traits().touring:
		d.beginChosen()
	case now.Width != old.Width || now.Height != old.Height || now.Zoom != old.Zoom:
		d.shown.refit(d, d.shown.run)
	case now.Density != old.Density && d.Random():
		d.beginSoup()
	}
	config := d.shown.run.Board.Config()
	if rule && config.Rule != d.set.Life.Rule {
		config.Rule = d.set.Life.Rule
		edges = edges || d.Random() // the last rule may have brought walls
	}
	if edges {
		config.Edges = now.Edges
	}
	if now.MaxAge != old.MaxAge {
		config.MaxAge = now.MaxAge
	}
	d.alter(config)
}

// alter carries the cells on under another rule, other edges or another age limit.
func (d *Director) alter(config engine.Config) {
	r := d.shown.run
	if config == r.Board.Config() {
		return
	}
	start, startErr := r.Start.With(config)
	board, boardErr := r.Board.With(config)
	if startErr != nil || boardErr != nil {
		d.beginSoup()
		return
	}
	r.Start, r.Board, r.Altered, d.shown.ending = start, board, board.Generation() > 0, nil
	d.player.Edited(r)
	d.player.Foresee()
}

// Store fills in the director's part of the memory. It leaves out a board that
// is moving, since that is out of date at once.
func (d *Director) Store(m *state.Memory, standing bool) {
	m.Paused, m.TourStop, m.Records = d.paused, d.stop, d.Records.Records
	if rule := d.Maker.customRule; rule != nil {
		m.CustomRule = rule.String()
	}
	if r, traits := d.owners.run, d.owners.traits(); standing || traits.kept {
		m.Run = &state.Run{Basis: BasisOf(d.set), Origin: traits.origin, Name: r.Name, Start: state.Encode(r.Start)}
		if standing {
			m.Run.Board, m.Run.Altered = state.Encode(r.Board), r.Altered
		}
	}
}

// Recall begins the first run, from what Store left.
func (d *Director) Recall(m state.Memory) {
	d.paused, d.stop, d.Records = m.Paused, m.TourStop, recallRecords(m.Records)
	if rule, err := engine.ParseRule(m.CustomRule); err == nil {
		d.Maker.customRule = rule
	}
	d.Maker.chooseSymmetry()
	basis := BasisOf(d.set)
	switch scene, r := decode(m.Run); {
	case r != nil:
		d.begin(scene, r)
		basis = m.Run.Basis
	case basis.Tour: // a pattern that had interrupted it would have been stored
		d.nextStop()
	default:
		d.beginChosen()
		// A rule or edges written beside the pattern, and unlike the defaults, are meant for it.
		basis.Rule, basis.Edges = engine.Life().String(), engine.Wrap
	}
	d.Follow(basis)
}

// decode returns no run if it is missing or damaged.
func decode(s *state.Run) (Scene, *play.Run) {
	if s == nil {
		return nil, nil
	}
	start, err := s.Start.Decode()
	if err != nil || start.Width() > s.Basis.Width || start.Height() > s.Basis.Height {
		return nil, nil
	}
	r := play.NewRun(s.Name, start)
	if board, err := s.Board.Decode(); err == nil && board.Width() == start.Width() && board.Height() == start.Height() {
		r.Board, r.Altered = board, s.Altered
	}
	if at := slices.IndexFunc(stored, func(scene Scene) bool { return scene.traits().origin == s.Origin }); at >= 0 {
		return stored[at], r
	}
	return drawing{}, r // of a later version, and not to be lost
}
