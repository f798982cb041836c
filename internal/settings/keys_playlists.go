package settings

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"lifepanel/internal/settings/loosetoml"
)

// The names that [PlaylistKey] takes besides the owner's.
const (
	NoPlaylist          = "none"
	VarietyPlaylist     = "variety"
	TourPlaylist        = "tour"
	ExperimentsPlaylist = "experiments"
	AquariumPlaylist    = "aquarium"
	ClockPlaylist       = "clock"
	// FavouritesPlaylist is one of the owner's, but may be named before it has any items.
	FavouritesPlaylist = "favourites"
)

// PlaylistKey chooses the playlist.
const PlaylistKey Key = "life.playlist"

// MostItems bounds a playlist.
const MostItems = maxItems

var builtinPlaylists = []string{NoPlaylist, VarietyPlaylist, TourPlaylist, ExperimentsPlaylist, ClockPlaylist, AquariumPlaylist}

// Playlist is one of the owner's, under [playlists].
type Playlist struct {
	Name    string
	Shuffle bool
	Items   []Item // those that can be used now

	skipped []skippedItem
}

// PlaylistNames returns every value that [PlaylistKey] takes, the built-in ones first.
func (s *Settings) PlaylistNames() []string {
	names := append(slices.Clone(builtinPlaylists), FavouritesPlaylist)
	for _, p := range s.Playlists {
		if !slices.Contains(names, p.Name) {
			names = append(names, p.Name)
		}
	}
	return names
}

// ParsePlaylist returns the proper spelling of a playlist's name.
func (s *Settings) ParsePlaylist(name string) (string, error) {
	found, err := choose(name, s.PlaylistNames(), strings.Clone)
	if on, notSwitch := boolean().parse(name); err != nil && notSwitch == nil && !on {
		return NoPlaylist, nil
	}
	return found, err
}

// FindPlaylist returns the proper spelling of the playlist that an item names, if there is one.
func (s *Settings) FindPlaylist(name string) (string, bool) {
	names := s.PlaylistNames()
	if at := slices.IndexFunc(names, func(known string) bool { return known != NoPlaylist && fold(known) == fold(name) }); at >= 0 {
		return names[at], true
	}
	return "", false
}

// Playlist returns the owner's playlist of that name, which has no items if there is none.
func (s *Settings) Playlist(name string) Playlist {
	if name == TourPlaylist {
		return s.tour()
	}
	if at := slices.IndexFunc(s.Playlists, func(p Playlist) bool { return p.Name == name }); at >= 0 {
		return s.Playlists[at]
	}
	return Playlist{Name: name}
}

func setPlaylist(s *Settings, text string) (string, error) {
	return to(parsed(s.ParsePlaylist), func(s *Settings, v string) { s.Life.Playlist = v })(s, text)
}

// ItemsKey returns the key that has a playlist's items.
func ItemsKey(name string) Key { return Key(playlistsTable + "." + name + ".items") }

// playlistSpec makes the row for a key below [playlists]: "NAME.shuffle", and "NAME.items" or just "NAME".
func playlistSpec(path string) (spec, error) {
	name, field, dotted := strings.Cut(path, ".")
	if name, field = strings.ToLower(strings.TrimSpace(name)), fold(field); fold(name) == fold(FavouritesPlaylist) {
		name = FavouritesPlaylist
	}
	switch {
	case dotted && field != "items" && field != "shuffle":
		return spec{}, errors.New("unknown key; a playlist has the keys items and shuffle")
	case !dotted && (name == "items" || name == "shuffle"):
		return spec{}, errors.New("the playlist needs a name; head it [playlists.NAME]")
	case !isOwnName(name):
		return spec{}, errors.New("a playlist's name has up to 32 letters, digits and dashes")
	// The aquarium is younger than playlists are, so an owner may have one of that name. Theirs takes its place.
	case slices.Contains(builtinPlaylists, fold(name)) && name != AquariumPlaylist:
		return spec{}, fmt.Errorf("the playlist %q is built in; choose another name", name)
	}
	key := ItemsKey(name)
	if field == "shuffle" {
		key = Key(playlistsTable + "." + name + ".shuffle")
	}
	return spec{key: key, set: func(s *Settings, text string) (string, error) {
		// A broken playlist keeps its name, so that its use is not a second error.
		at := slices.IndexFunc(s.Playlists, func(p Playlist) bool { return p.Name == name })
		if at < 0 {
			at, s.Playlists = len(s.Playlists), append(s.Playlists, Playlist{Name: name})
		}
		if field == "shuffle" {
			return to(boolean(), func(s *Settings, v bool) { s.Playlists[at].Shuffle = v })(s, text)
		}
		items, skipped, err := s.parseItems(text)
		s.Playlists[at].Items, s.Playlists[at].skipped = items, skipped
		return formatItems(items, skipped), err
	}}, nil
}

// ChooseItems returns the choice of a playlist's items, which must be valid and at most [MostItems].
// The items that are being skipped stay in the list.
func ChooseItems(name string, items []Item) Choice {
	return Choice{Key: ItemsKey(name), compose: func(s *Settings) string { return formatItems(items, s.Playlist(name).skipped) }}
}

// ChoosePlaylist returns the choice of a playlist that exists.
func ChoosePlaylist(name string) Choice { return Choice{Key: PlaylistKey, text: name} }

func formatItems(items []Item, skipped []skippedItem) string {
	all := loosetoml.Value{Kind: loosetoml.List}
	for _, item := range items {
		all.Items = append(all.Items, item.value())
	}
	for _, item := range skipped {
		all.Items = slices.Insert(all.Items, min(item.at, len(all.Items)), item.value)
	}
	return all.String()
}

// notePlaylist takes life.tour as a spelling of life.playlist = "tour". Of the two, the
// later change on the device wins. Within the file, a playlist other than none does.
func (r *resolution) notePlaylist() {
	life, tour, playlist := &r.settings.Life, r.given[Tour].order, r.given[PlaylistKey].order
	if life.Tour && (tour > playlist || playlist == 0 && life.Playlist == NoPlaylist) {
		life.Playlist = TourPlaylist
	}
}

// tour returns the playlist of the names in life.tour. There, "clock" is the oscillator.
func (s *Settings) tour() Playlist {
	tour := Playlist{Name: TourPlaylist}
	for _, name := range s.Life.TourStops {
		item := Item{Name: name}
		if item.IsClock() {
			item = Item{Pattern: name}
		}
		tour.Items = append(tour.Items, item)
	}
	return tour
}

// UsesClock reports whether the playlist in force, or one that the schedule names, shows the clock.
func (s *Settings) UsesClock() bool {
	visited := map[string]bool{}
	var shows func(name string) bool
	shows = func(name string) bool {
		name, found := s.FindPlaylist(name)
		if !found || visited[name] {
			return false
		}
		visited[name] = true
		return name == ClockPlaylist || slices.ContainsFunc(s.Playlist(name).Items, func(item Item) bool { return shows(item.Name + item.Playlist) })
	}
	return shows(s.Life.Playlist) || slices.ContainsFunc(s.Schedule, func(e ScheduleEntry) bool { return shows(e.Playlist) })
}
