package scene

import (
	"fmt"
	"image"
	"slices"
	"sync"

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

// Warnings gives what the settings or the run ask for and cannot have. That can take
// a while, so the loop leaves calling it to another goroutine.
type Warnings func() []error

// Warnings returns those of this moment.
func (d *Director) Warnings() Warnings {
	ofPattern, ofPlaylist := d.Maker.patternWarning(), d.Maker.playlistWarnings(d.Playlists.Name())
	ofRun := []error{clockWarning(d), d.owners.warning, d.Past.warning()}
	return func() []error {
		return slices.DeleteFunc(slices.Concat([]error{ofPattern}, ofPlaylist(), ofRun), func(err error) bool { return err == nil })
	}
}

func (m *Maker) patternWarning() error {
	if _, err := m.Chosen(); err != nil && m.Library.Complete() {
		return slowError(func() string { return "life.pattern cannot be shown: " + err.Error() })
	}
	return nil
}

// checkedPlaylist is a playlist with its warnings, which hold until the library changes.
type checkedPlaylist struct {
	name     string
	stops    []string
	items    []settings.Item
	warnings Warnings
}

func (m *Maker) playlistWarnings(name string) Warnings {
	stops, items := m.Settings.Life.TourStops, m.Settings.Playlist(name).Items
	if c := m.checked; c == nil || c.name != name || !slices.Equal(c.stops, stops) || !slices.Equal(c.items, items) {
		source := m.source()
		source.Settings = new(*m.Settings) // the loop goes on changing its own
		m.checked = &checkedPlaylist{name, stops, items, sync.OnceValue(func() []error { return checkPlaylist(source, name) })}
	}
	return m.checked.warnings
}

func checkPlaylist(source playlist.Source, name string) (warnings []error) {
	if !source.Library.Complete() {
		return nil
	}
	subject, skipped := "the playlist "+name, []error(nil)
	switch name {
	case settings.TourPlaylist:
		if subject = "the tour"; source.Settings.Life.TourStops != nil {
			skipped = source.List(name).Skipped
		}
	case settings.NoPlaylist, settings.VarietyPlaylist, settings.ExperimentsPlaylist, settings.ClockPlaylist:
	default:
		if skipped = source.List(name).Skipped; len(source.Settings.Playlist(name).Items) == 0 {
			warnings = append(warnings, fmt.Errorf("%s is empty, so soups play", subject))
		}
	}
	for _, err := range skipped[:min(len(skipped), mostSkips)] {
		warnings = append(warnings, fmt.Errorf("%s %w", subject, err))
	}
	if more := len(skipped) - mostSkips; more > 0 {
		warnings = append(warnings, fmt.Errorf("%s skips %d more stops; 'lifepanel check' lists them", subject, more))
	}
	return warnings
}
