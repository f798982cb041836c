package scene

import (
	"fmt"
	"image"
	"slices"

	"lifepanel/internal/app/playlist"
	"lifepanel/internal/library"
	"lifepanel/internal/settings"
)

// mostSkips bounds the warnings about a playlist, each of which costs a search for a likely name.
const mostSkips = 5

func (m *Maker) source() playlist.Source {
	limit := Limit(m.Settings)
	return playlist.Source{
		Settings: m.Settings, Library: m.Library, Room: m.Room(),
		CheckSize: func(name string, needs image.Point) error { return CheckSize(name, needs, limit) },
	}
}

// Skipped returns an error for each item of a playlist that cannot be played.
func Skipped(set *settings.Settings, l *library.Library, name string) []error {
	return (&Maker{Settings: set, Library: l}).source().List(name).Skipped
}

// warnings are those about some settings, which hold until the library changes.
type warnings struct {
	pattern, playlist string
	stops             []string
	items             []settings.Item
	list              []error
}

func (m *Maker) warnings(playing string) []error {
	life, items := &m.Settings.Life, m.Settings.Playlist(playing).Items
	if w := m.warned; w != nil && w.pattern == life.Pattern && w.playlist == playing && slices.Equal(w.stops, life.TourStops) && slices.Equal(w.items, items) {
		return w.list
	}
	m.warned = &warnings{pattern: life.Pattern, playlist: playing, stops: life.TourStops, items: items}
	if !m.Library.Complete() {
		return nil
	}
	var list []error
	if _, err := m.Chosen(); err != nil {
		list = append(list, slowError(func() string { return "life.pattern cannot be shown: " + err.Error() }))
	}
	subject, skipped := "the playlist "+playing, []error(nil)
	switch playing {
	case settings.TourPlaylist:
		if subject = "the tour"; life.TourStops != nil {
			skipped = m.source().List(playing).Skipped
		}
	case settings.NoPlaylist, settings.VarietyPlaylist, settings.ExperimentsPlaylist, settings.ClockPlaylist:
	default:
		if skipped = m.source().List(playing).Skipped; len(items) == 0 {
			list = append(list, fmt.Errorf("%s is empty, so soups play", subject))
		}
	}
	for _, err := range skipped[:min(len(skipped), mostSkips)] {
		list = append(list, slowError(func() string { return subject + " " + err.Error() }))
	}
	if more := len(skipped) - mostSkips; more > 0 {
		list = append(list, fmt.Errorf("%s skips %d more stops; 'lifepanel check' lists them", subject, more))
	}
	m.warned.list = list
	return list
}
