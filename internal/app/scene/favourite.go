package scene

import (
	"context"
	"errors"
	"fmt"
	"math"
	"regexp"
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

// renamed returns the scenes with a pattern's new name.
func (k kept) renamed(old, now string) kept {
	k = slices.Clone(k)
	for i, s := range k {
		if s.Origin == state.FromLibrary && s.Name == old {
			k[i].Name, k[i].Title = now, ""
		}
	}
	return k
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
	if kinds[r.Source].keeper != nil {
		r.Dull = int64(r.Length.Seconds() * m.Settings.Life.Speed)
	} else if r.Unasked {
		return accept(r, m.rehearsal(r, zoom).Judge(ctx, start))
	}
	return nil
}

// firstCells returns what a favourite keeps of the scene: its start, or the board at the last change of rule.
func (s *scene) firstCells() state.Board {
	if !s.run.Altered || kinds[s.source()].keeper != nil { // which will bring the same newcomers again
		return state.Encode(s.run.Start)
	}
	start := s.run.LastChange().Clone()
	start.SetGeneration(0)
	return state.Encode(start)
}

// notPlain matches what would need care in a config file.
var notPlain = regexp.MustCompile(`[^a-z0-9]+`)

// stored returns the owner's scene under an ID such as "brians-brain-9c1f04e2b7aa".
func (d *Director) stored() state.Scene {
	const longest = 24
	s, r, cells := d.current, d.current.run, d.current.firstCells()
	name := notPlain.ReplaceAllString(strings.ToLower(strings.ReplaceAll(d.Title(), "'", "")), "-")
	id := name[:min(len(name), longest)] + "-" + cells.Digest()
	return state.Scene{ID: id, Origin: kinds[s.source()].origin, Name: r.Name, Title: r.Title, Start: cells, View: viewOf(r.Framing)}
}

// Marked returns a function that tells whether an item plays the owner's scene.
func (d *Director) Marked() func(settings.Item) bool {
	s, r, patterns := d.current, d.current.run, d.Maker.Library
	if s.source() == play.Clock {
		return settings.Item.IsClock
	}
	cells, isPattern := s.firstCells(), s.source() == play.Pattern && !r.Altered && patterns.Exact(r.Name) != nil
	return func(item settings.Item) bool {
		switch stored := d.Maker.kept.find(item.Scene); {
		case stored != nil: // A pattern gets a new seed whenever it is placed, but is the same scene.
			return stored.Start.Same(cells) || isPattern && stored.Origin == state.FromLibrary && stored.Name == r.Name
		case isPattern:
			return patterns.Lookup(item.Name+item.Pattern) == patterns.Exact(r.Name)
		case s.Source == play.Soup && s.Playlist == settings.FavouritesPlaylist && s.Scene == "" && item.Pattern+item.Folder == "":
			// An item that names a rule stands for a soup only while it plays that soup.
			rule, _ := d.set.ParseRule(item.Name + item.Rule)
			return rule == r.Board.Rule() && item.Look.PaletteName() == s.Look.PaletteName()
		}
		return false
	}
}

// Keep stores the owner's scene, and returns the item that plays it again as it looks now.
func (d *Director) Keep() (settings.Item, error) {
	s, items := d.current, d.set.Playlist(settings.FavouritesPlaylist).Items
	stored, bytes := d.stored(), 0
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
		Palette: new(d.player.Picture.DayPalette(&life)), Speed: math.Round(life.Speed*100) / 100,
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
		species, _ := engine.NearestSpecies(r.Board.Rule())
		return settings.SpeciesRuleName(species)
	case r.Name == settings.RandomPattern:
		preset, _ := engine.PresetOf(r.Board.Rule())
		return preset.Name
	case (s.source() == play.Pattern || s.source() == play.Fleet) && d.Maker.Library.Exact(r.Name) != nil:
		return r.Name
	}
	return ""
}
