package scene

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/app/play"
	"lifepanel/internal/app/state"
	"lifepanel/internal/autopilot/camera"
	"lifepanel/internal/settings"
)

// keptBytes bounds the cells of all favourites. It takes in 30 of the largest world.
const keptBytes = 4 << 20

// kept has the cells of the scenes that have been marked. The items of playlists name them, so
// the settings alone say which are favourites, and Undo needs nothing of this. It is replaced and never changed.
type kept []state.Scene

func (k kept) find(id string) *state.Scene {
	if at := slices.IndexFunc(k, func(s state.Scene) bool { return s.ID == id }); at >= 0 {
		return &k[at]
	}
	return nil
}

// store returns the scenes that some settings name. The last few others stay in memory, for Undo.
func (k *kept) store(saved settings.Saved) []state.Scene {
	text := saved.Text()
	named := slices.DeleteFunc(slices.Clone(*k), func(s state.Scene) bool { return !strings.Contains(text, s.ID) })
	if len(*k)-len(named) > settings.MostItems+mostUndos {
		*k = named
	}
	return named
}

// prepareKept gives a marked scene the source that it had. The owner's own cells play as a pattern does.
func (m *Maker) prepareKept(ctx context.Context, r *play.Request) error {
	stored := m.kept.find(r.Scene)
	if stored == nil {
		return fmt.Errorf("no scene is stored as %s", r.Scene)
	}
	start, err := stored.Start.Decode()
	if err != nil {
		return err
	}
	if r.Source = sourceOf(stored.Origin); kinds[r.Source].owners || r.Source == play.Record {
		r.Source = play.Pattern
	}
	r.Ready = &play.Opening{Name: stored.Name, Title: stored.Title, Start: start, Framing: framingOf(stored.View)}
	r.Caption.Label, r.Caption.Value = "Favourite", titleOf(r.Source, r.Ready, m.Settings)
	zoom := m.Settings.Life.Zoom.Level
	if life := &m.Settings.Life; life.Camera == settings.CameraFollow || life.Zoom.Auto {
		r.Ready.Framing.First = new(camera.Opening(start, r.Ready.Framing.CameraOptions(m.Settings)))
		zoom = r.Ready.Framing.First.Zoom
	}
	if r.Source == play.Aquarium { // its keeper sees to it that it stays lively
		r.Dull = int64(r.Length.Seconds() * m.Settings.Life.Speed)
	} else if r.Unasked {
		return accept(r, m.rehearsal(r, zoom).Judge(ctx, start))
	}
	return nil
}

// stored returns the scene as a favourite keeps it: from its start, or from the last change of rule.
func (s *scene) stored() state.Scene {
	r, start := s.run, s.run.Start
	if r.Altered && s.source() != play.Aquarium { // whose keeper will bring the same newcomers again
		start = r.LastChange().Clone()
		start.SetGeneration(0)
	}
	cells := state.Encode(start)
	return state.Scene{ID: cells.Digest(), Origin: kinds[s.source()].origin, Name: r.Name, Title: r.Title, Start: cells, View: viewOf(r.Framing)}
}

// Marked returns a function that tells whether an item plays the owner's scene.
func (d *Director) Marked() func(settings.Item) bool {
	s, r := d.current, d.current.run
	if s.source() == play.Clock {
		return settings.Item.IsClock
	}
	id, isPattern := s.stored().ID, s.source() == play.Pattern && d.Maker.Library.Exact(r.Name) != nil
	return func(item settings.Item) bool {
		if stored := d.Maker.kept.find(item.Scene); stored != nil {
			// A pattern gets a new seed whenever it is placed, and is the same scene all the same.
			return stored.ID == id || isPattern && !r.Altered && stored.Name == r.Name && stored.Origin == state.FromLibrary
		}
		// An item that names a rule stands for a soup only while it plays that soup.
		named := d.Maker.Library.Lookup(item.Name + item.Pattern)
		rule, _ := d.set.ParseRule(item.Name + item.Rule)
		return isPattern && named != nil && named.Name == r.Name ||
			s.Playlist == settings.FavouritesPlaylist && s.Source == play.Soup && s.Scene == "" && item.Pattern+item.Folder == "" && rule == r.Board.Rule() &&
				item.Look.PaletteName() == s.Look.PaletteName()
	}
}

// Keep stores the owner's scene, and returns the item that plays it again as it looks now.
func (d *Director) Keep() (settings.Item, error) {
	s, items := d.current, d.set.Playlist(settings.FavouritesPlaylist).Items
	stored, bytes := s.stored(), 0
	for _, item := range items {
		if other := d.Maker.kept.find(item.Scene); other != nil {
			bytes += other.Start.Size()
		}
	}
	switch {
	case len(items) >= settings.MostItems || bytes+stored.Start.Size() > keptBytes:
		return settings.Item{}, errors.New("the list is full")
	case s.source() == play.Clock:
		return settings.Item{Name: settings.ClockPlaylist}, nil
	case s.run.Start.Population() == 0:
		return settings.Item{}, errors.New("the board is empty")
	case d.Maker.kept.find(stored.ID) == nil:
		d.Maker.kept = append(slices.Clip(d.Maker.kept), stored)
	}
	life, length := s.run.Look.Over(*d.set).Life, s.Length
	if s.Dull > 0 {
		length = min(length, time.Duration(float64(s.Dull)/life.Speed*float64(time.Second)))
	}
	item := settings.Item{Scene: stored.ID, Length: length.Round(time.Second), Look: settings.Look{
		Palette: new(d.player.Picture.DayPalette()), Speed: math.Round(life.Speed*100) / 100,
	}}
	if life.ZoomChosen {
		item.Look.Zoom = &life.Zoom
	}
	return item, nil
}

// Subject returns the name by which variety.exclude knows the owner's scene, or "" if it is none that variety chooses.
func (d *Director) Subject() string {
	switch s, r := d.current, d.current.run; {
	case s.source() == play.Aquarium:
		return settings.AquariumPlaylist
	case r.Name == settings.RandomPattern:
		preset, _ := engine.PresetOf(r.Board.Rule())
		return preset.Name
	case (s.source() == play.Pattern || s.source() == play.Fleet) && d.Maker.Library.Exact(r.Name) != nil:
		return r.Name
	}
	return ""
}
