package scene

import (
	"image"
	"maps"

	"lifepanel/engine"
	"lifepanel/internal/app/play"
	"lifepanel/internal/app/state"
	"lifepanel/internal/autopilot/staging"
	"lifepanel/internal/render/viewport"
	"lifepanel/internal/settings"
)

// Store fills in the director's part of a memory that has its settings. It leaves out a board that
// is moving, since that is out of date at once.
func (d *Director) Store(m *state.Memory, standing bool) {
	m.Paused, m.Places, m.Records, m.Unfiled = d.paused, maps.Clone(d.programme.places), d.Records.Records, d.Recent.waiting
	m.Scenes = d.Maker.kept.store(m.Settings)
	_, m.TakenOver = d.Playlist()
	if rule := d.Maker.customRule; rule != nil {
		m.CustomRule = rule.String()
	}
	if s := d.current; s.run.Performer == nil && (standing || s.lasting()) { // a performer would be out of date
		m.Run = s.encode(standing)
	}
}

// Recall begins the first run, from what Store left. An edit made to the config meanwhile is taken up like a live one.
func (d *Director) Recall(m state.Memory) {
	p := &d.programme
	d.paused, d.Records, d.Recent.waiting, d.Changed = m.Paused && p.trial == "", recallRecords(m.Records), m.Unfiled, true
	d.Maker.kept = m.Scenes
	maps.Copy(p.places, m.Places)
	if rule, err := engine.ParseRule(m.CustomRule); err == nil {
		d.Maker.customRule = rule
	}
	d.Maker.settingsChanged()
	d.Maker.chooseSymmetry()

	first := decode(m.Run, d.set)
	if first == nil || first.listed() && first.Playlist != p.name() && !d.paused {
		first = d.opening()
	}
	d.play(first)
	if _, waiting := d.Playlist(); waiting && p.trial != "" {
		d.Next()
	} else if waiting && m.TakenOver {
		p.lastTouch = d.player.Now()
	}
}

func (s *scene) encode(standing bool) *state.Run {
	r, look := s.run, s.run.Look
	stored := &state.Run{
		Basis: s.taken.Basis, Again: uint8(s.taken.again), Origin: kinds[s.source()].origin, Name: r.Name, Title: r.Title,
		Start: state.Encode(r.Start), Unfiled: s.unfiled,
		View: viewOf(r.Framing),
		Item: state.Item{
			Playlist: s.Playlist, After: s.After, Length: s.Length, Dull: s.Dull, Label: s.Caption.Label, Caption: s.Caption.Value,
			Speed: look.Speed, Tempo: look.Tempo, Palette: look.PaletteName(),
		},
	}
	if look.Zoom != nil {
		stored.Item.Zoom = look.Zoom.String()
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
func decode(stored *state.Run, set *settings.Settings) *scene {
	if stored == nil {
		return nil
	}
	start, err := stored.Start.Decode()
	if err != nil || start.Width() > max(stored.Basis.Width, staging.MaxSide) || start.Height() > max(stored.Basis.Height, staging.MaxSide) {
		return nil
	}
	item, view := stored.Item, stored.View
	s := &scene{taken: taken{stored.Basis, aspects(stored.Again)}, unfiled: stored.Unfiled, Request: play.Request{
		Source: sourceOf(stored.Origin), Quick: true, Look: decodeLook(item, set),
		Item: play.Item{Playlist: item.Playlist, After: item.After, Length: item.Length, Dull: item.Dull, Unasked: item.Dull > 0},
	}}
	s.Caption.Label, s.Caption.Value = item.Label, item.Caption
	opening := play.Opening{
		Name: stored.Name, Title: stored.Title, Start: start, Look: s.Look,
		Framing: framingOf(view),
	}
	s.run = play.NewRun(opening)
	if board, err := stored.Board.Decode(); err == nil && board.Width() == start.Width() && board.Height() == start.Height() {
		s.run = play.Resume(opening, board, stored.Altered)
	}
	if zoom, ok := viewport.ZoomOf(view.Zoom); ok {
		s.run.View = &viewport.View{Corner: image.Pt(view.X, view.Y), Zoom: zoom}
	}
	return s
}

func viewOf(f play.Framing) state.View {
	return state.View{Grid: f.Grid, Tile: f.Tile, Close: f.Close, Wide: f.Wide, Blur: uint8(f.Blur)}
}

func framingOf(v state.View) play.Framing {
	return play.Framing{Grid: v.Grid, Tile: v.Tile, Close: v.Close, Wide: v.Wide, Blur: play.Blur(v.Blur)}
}

func decodeLook(item state.Item, set *settings.Settings) settings.Look {
	look := settings.Look{Palette: set.PaletteNamed(item.Palette), Tempo: item.Tempo}
	if item.Speed >= settings.MinSpeed && item.Speed <= settings.MaxSpeed {
		look.Speed = item.Speed
	}
	for _, zoom := range settings.ZoomLevels {
		if zoom.String() == item.Zoom {
			look.Zoom = &zoom
		}
	}
	return look
}
