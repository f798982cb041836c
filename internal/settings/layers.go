package settings

import (
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"lifepanel/internal/settings/loosetoml"
)

// Saved is what [Layers] needs to carry over a restart. It is stored as JSON.
type Saved struct {
	// Changes are those made on the device, oldest first.
	Changes []Change `json:"changes,omitempty"`
	// Config is the text of the last good config file.
	Config string `json:"config,omitempty"`
	// Restored is the text of a restored backup's config, until that is put back. Doing so is no edit.
	Restored string `json:"restored_config,omitempty"`
}

// A Change is a value set on the device.
type Change struct {
	Key   Key    `json:"key"`
	Value string `json:"value"`
	// Overrode is what the config file said at the time, or "" if nothing. Once
	// it says something else, that is the later change. No clock is needed for
	// this, which is well, since a Pi has none that survives a power cut.
	Overrode string `json:"overrode,omitempty"`
}

// Source says where a value comes from.
type Source string

// The sources.
const (
	FromDefault Source = "default"
	FromConfig  Source = "config"
	FromDevice  Source = "device"
)

// A Value is a setting as it stands.
type Value struct {
	Key    Key    `json:"key"`
	Text   string `json:"value"` // "" if the key is unset and has no one default
	Source Source `json:"source"`
}

// Layers holds the defaults, the config file over them, and the changes made
// on the device over that, so that for each key the latest change wins. Its
// settings are always valid: a stored value that cannot be used now is skipped,
// and returns when it can be. It does no I/O and belongs to one goroutine.
type Layers struct {
	source Reader
	saved  Saved // less its changes
	// file is what fileText amounts to, without the keys in fileSkips.
	file      *resolution
	fileText  string
	fileSkips []problem
	changes   []Change
	skipped   map[Key]string // why each of the changes that are not in force is not
	current   *resolution
}

// NewLayers takes the results of [Reader.Load] and what was saved. A bad or empty
// file gives way to the last good one. A missing file gives the defaults, but
// does not count as an edit, so the changes made on the device stay.
func (s Reader) NewLayers(file *File, loadErr error, saved Saved) *Layers {
	l := &Layers{source: s, file: resolve(s, nil, nil), saved: saved}
	for _, c := range saved.Changes {
		if row, err := lookup(string(c.Key)); err == nil {
			c.Key = row.key
		}
		l.changes = with(l.changes, c)
	}
	switch empty := file != nil && file.text == "" && saved.Config != ""; {
	case empty:
		l.useStoredConfig(saved.Config)
		l.fileSkips = append(l.fileSkips, emptyProblem(file.name))
	case loadErr == nil:
		l.adopt(file)
	case !errors.Is(loadErr, fs.ErrNotExist):
		l.useStoredConfig(saved.Config)
	}
	l.reconcile()
	return l
}

// with returns a new list of changes that has c in place of any other to its key.
func with(changes []Change, c Change) []Change {
	return append(slices.DeleteFunc(slices.Clone(changes), func(old Change) bool { return old.Key == c.Key }), c)
}

// adopt takes a file, and forgets the changes that its edits supersede.
func (l *Layers) adopt(file *File) {
	if file == nil {
		file = &File{resolution: resolve(l.source, nil, nil)}
	}
	l.file, l.fileText, l.fileSkips = file.resolution, file.text, nil
	switch {
	case file.text != "" && file.text == l.saved.Restored:
		l.saved.Restored = ""
		l.tieChanges()
	case file.text == l.saved.Config:
		l.tieChanges()
	}
	l.saved.Config = file.text
	l.keepMarked(ItemsKey(FavouritesPlaylist))
	l.keepMarked(VarietyExclude)
	l.changes = slices.DeleteFunc(l.changes, func(c Change) bool { return c.Overrode != l.file.written(c.Key) })
}

// tieChanges makes every change count as later than the file.
func (l *Layers) tieChanges() {
	for i, c := range l.changes {
		l.changes[i].Overrode = l.file.written(c.Key)
	}
}

// resolve lays changes over the file, but for those that are skipped.
func (l *Layers) resolve(changes []Change, typed Key) *resolution {
	changes = slices.DeleteFunc(slices.Clone(changes), func(c Change) bool { return l.skipped[c.Key] != "" && c.Key != typed })
	if len(changes) == 0 {
		return l.file
	}
	return l.file.withChanges(l.source, changes, typed)
}

// Settings returns the values in force.
func (l *Layers) Settings() Settings { return l.current.settings }

// Set changes a key on the device. After an error nothing has changed.
func (l *Layers) Set(key Key, text string) error {
	key, err := ParseKey(string(key))
	if err != nil {
		return err
	}
	if len(text) > maxFileSize {
		return problem{subject: string(key), message: "the value is too long"}
	}
	changes := with(l.changes, l.change(key, loosetoml.Unquote(text)))
	r := l.resolve(changes, key)
	if len(r.problems) > 0 {
		for i := range r.problems {
			r.problems[i].line = 0 // The file is not at fault.
		}
		return joinProblems("", r.problems)
	}
	changes[len(changes)-1].Value = r.canonical[key]
	if l.changes, l.current = changes, r; len(l.skipped) > 0 {
		l.reconcile()
	}
	return nil
}

// Reset forgets the changes made on the device to some keys. With none it
// forgets all but the named rules, the playlists and what variety leaves out, which are the owner's work.
func (l *Layers) Reset(keys ...Key) {
	l.changes = slices.DeleteFunc(slices.Clone(l.changes), func(c Change) bool {
		return slices.Contains(keys, c.Key) || keys == nil && c.Key.table() != rulesTable && c.Key.table() != playlistsTable && c.Key != VarietyExclude
	})
	l.reconcile()
}

// SetFile takes a newer config file and returns the keys whose values in force
// it changed. A key that was edited, added or removed loses its change on the device.
func (l *Layers) SetFile(file *File) (changed []Key) {
	return l.update(func() { l.adopt(file) })
}

// SetTables takes the rule tables as they are now, and returns the keys whose values in force they changed.
func (l *Layers) SetTables(tables Tables) (changed []Key) {
	return l.update(func() {
		l.source.Tables = tables
		l.useStoredConfig(l.fileText)
	})
}

func (l *Layers) update(change func()) (changed []Key) {
	before := map[Key]string{}
	for _, v := range l.Values() {
		before[v.Key] = v.Text
	}
	change()
	l.reconcile()
	for _, v := range l.Values() {
		// A palette's name can stay while its colours change.
		colors := paletteKey(v.Text)
		recolored := (v.Key == Palette || v.Key == NightPalette) && before[colors] != l.current.canonical[colors]
		if v.Text != before[v.Key] || recolored {
			changed = append(changed, v.Key)
		}
		if v.Key.own() {
			delete(before, v.Key)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(before)) {
		if key.own() {
			changed = append(changed, key)
		}
	}
	return changed
}

// Saved returns what to store. It shares nothing with l.
func (l *Layers) Saved() Saved {
	saved := l.saved
	saved.Changes = slices.Clone(l.changes)
	return saved
}

// Over returns restored settings for a display on which config is in force. Neither
// that config nor the backup's own, once it is put back, overrides their changes.
func (s Saved) Over(config string) Saved {
	if s.Config != config {
		s.Config, s.Restored = config, s.Config
	}
	return s
}

// Text returns all that was saved as one text, in which to search for names.
func (s Saved) Text() string {
	parts := []string{s.Config}
	for _, c := range s.Changes {
		parts = append(parts, c.Value)
	}
	return strings.Join(parts, "\n")
}

// Values returns every key, in the file's order.
func (l *Layers) Values() []Value {
	r := l.current
	var values []Value
	for _, row := range slices.Concat(specs, r.ownSpecs()) {
		v := Value{Key: row.key, Text: r.canonical[row.key], Source: FromDefault}
		switch a, given := r.given[row.key]; {
		case given && a.line > 0:
			v.Source = FromConfig
		case given:
			v.Source = FromDevice
		case row.resolved != nil:
			v.Text = row.resolved(&r.settings)
		}
		values = append(values, v)
	}
	return values
}
