package scene

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"lifepanel/internal/app/playlist"
	"lifepanel/internal/library"
	"lifepanel/internal/settings"
)

// mostSkips bounds the warnings about a playlist, each of which costs a search for a likely name.
const mostSkips = 5

// Skipped returns an error for each item of a playlist that cannot be played.
func Skipped(set *settings.Settings, l *library.Library, name string) []error {
	source := (&Maker{Settings: set, Library: l}).source()
	source.HasScene = func(string) bool { return true } // only the daemon knows
	return source.List(name).Skipped
}

// Warnings gives what the settings or the run ask for and cannot have. That can take
// a while, so the loop leaves calling it to another goroutine.
type Warnings func() []error

// Warnings returns those of this moment.
func (d *Director) Warnings() Warnings {
	known := []error{d.Recent.warning()}
	if _, err := d.Maker.Chosen(); err != nil && d.Maker.Library.Complete() {
		known = append(known, slowError(func() string { return "life.pattern cannot be shown: " + err.Error() }))
	}
	if warning := d.current.run.Warning; warning != "" {
		known = append(known, errors.New(warning))
	}
	names, ofPlaylists := []string{d.programme.name()}, []Warnings(nil)
	for _, entry := range d.set.Schedule {
		names = append(names, entry.Playlist)
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		ofPlaylists = append(ofPlaylists, d.Maker.playlistWarnings(name))
	}
	return func() []error {
		all := slices.DeleteFunc(slices.Clone(known), func(err error) bool { return err == nil })
		for _, warnings := range ofPlaylists {
			all = append(all, warnings()...)
		}
		return all
	}
}

func (m *Maker) playlistWarnings(name string) Warnings {
	if m.warnings == nil {
		m.warnings = map[string]Warnings{}
	}
	if m.warnings[name] == nil {
		source := m.source()
		source.Settings = new(*m.Settings) // the loop goes on changing its own
		m.warnings[name] = sync.OnceValue(func() (warnings []error) {
			if name == "" || name == settings.NoPlaylist || !source.Library.Complete() {
				return nil
			}
			if err := playlist.Problem(source.Settings, name); err != nil {
				return []error{fmt.Errorf("%w, so soups play", err)}
			}
			list := source.List(name)
			if list.Empty() {
				warnings = append(warnings, fmt.Errorf("the playlist %s has nothing to play, so soups play", name))
			}
			for _, err := range list.Skipped[:min(len(list.Skipped), mostSkips)] {
				warnings = append(warnings, fmt.Errorf("the playlist %s %w", name, err))
			}
			if more := len(list.Skipped) - mostSkips; more > 0 {
				warnings = append(warnings, fmt.Errorf("the playlist %s skips %d more items; 'lifepanel check' lists them", name, more))
			}
			return warnings
		})
	}
	return m.warnings[name]
}
