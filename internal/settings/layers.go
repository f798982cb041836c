package settings

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"lifepanel/internal/settings/loosetoml"
)

// Saved is what [Layers] needs to carry over a restart. It is stored as JSON.
type Saved struct {
	// Changes are those made on the device, oldest first.
	Changes []Change `json:"changes,omitempty"`
	// Config is the text of the last good config file.
	Config string `json:"config,omitempty"`
}

// A Change is a value set on the device.
type Change struct {
	Key   Key    `json:"key"`
	Value string `json:"value"`
	// Overrode is what the config file said at the time, or "" if nothing. Once
	// it says something else, that is the later change. No clock is needed for
	// this, which is well, since a Pi has none that survives a power cut.
	Overrode string `json:"overrode,omitempty"`
	// Before is the tour that the menu's switch brings back.
	Before string `json:"before,omitempty"`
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
// settings are always valid. It does no I/O and belongs to one goroutine.
type Layers struct {
	source   Reader
	file     *resolution
	lastGood string
	changes  []Change
	current  *resolution
	warnings []error
}

// NewLayers takes the results of [Reader.Load] and what was saved. A bad or empty
// file gives way to the last good one. A missing file gives the defaults, but
// does not count as an edit, so the changes made on the device stay.
// It reads the rule tables that they name.
func (s Reader) NewLayers(file *File, loadErr error, saved Saved) *Layers {
	l := &Layers{source: s.inMemory(), file: resolve(s, nil, nil), lastGood: saved.Config}
	for _, c := range saved.Changes {
		if row, err := lookup(string(c.Key)); err != nil {
			l.drop(c, "this version has no such key")
		} else {
			c.Key = row.key
			s.Prepare(c.Value)
			l.changes = with(l.changes, c)
		}
	}
	if file != nil && file.text == "" && saved.Config != "" {
		loadErr = emptyProblem(file.name)
		l.warnings = append(l.warnings, loadErr)
	}
	switch {
	case loadErr == nil:
		l.adopt(file)
	case !errors.Is(loadErr, fs.ErrNotExist):
		if previous, err := l.parseLastGood(s); err != nil {
			l.warnings = append(l.warnings, err)
			l.file = cmp.Or(withoutRefusedControls(s, l.lastGood), l.file)
		} else {
			l.file = previous.resolution
		}
	}
	l.reconcile()
	return l
}

// withoutRefusedControls resolves a config that an earlier version took, less
// the controls on pins that this one refuses, so that an upgrade does not cost
// the owner their panel. It returns nil if anything else is wrong.
func withoutRefusedControls(s Reader, content string) *resolution {
	const unused = "none"
	r := interpret(s, content).resolution
	for len(r.problems) > 0 {
		keys := r.problems[0].keys
		at := slices.IndexFunc(keys, func(k Key) bool { return k.table() == inputTable && r.given[k].text != unused })
		if at < 0 {
			return nil
		}
		r.given[keys[at]] = assignment{text: unused, line: r.given[keys[at]].line}
		r = resolve(s, r.given, nil)
	}
	return r
}

// parseLastGood lets Life stand in, with a warning, for any rule table that has gone since.
func (l *Layers) parseLastGood(s Reader) (*File, error) {
	const name = "the last good config"
	file, err := s.Parse(name, []byte(l.lastGood))
	if err == nil || s.Tables == nil {
		return file, err
	}
	s.Tables = &lostTables{s.Tables, map[string]bool{}}
	if file, again := s.Parse(name, []byte(l.lastGood)); again == nil {
		l.source, l.warnings = s.inMemory(), append(l.warnings, fmt.Errorf("%w; Life runs in its place", err))
		return file, nil
	}
	return nil, err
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
	l.file, l.lastGood = file.resolution, file.text
	l.changes = slices.DeleteFunc(l.changes, func(c Change) bool { return c.Overrode != l.file.written(c.Key) })
}

func (l *Layers) resolve(changes []Change) *resolution {
	if len(changes) == 0 {
		return l.file
	}
	return l.file.withChanges(l.source, changes)
}

// reconcile drops the changes that are invalid, alone or with the file. The
// file is valid by itself, so that always ends well.
func (l *Layers) reconcile() {
	type suspect struct {
		Change
		reason string
	}
	var suspects []suspect
	for l.current = l.resolve(l.changes); len(l.current.problems) > 0; l.current = l.resolve(l.changes) {
		p := l.current.problems[0]
		i := slices.IndexFunc(l.changes, func(c Change) bool { return slices.Contains(p.keys, c.Key) })
		if i < 0 {
			// Keys that a problem does not name can only bear on it by way of the panel.
			i = max(0, slices.IndexFunc(l.changes, func(c Change) bool { return c.Key.table() == displayTable }))
		}
		suspects = append(suspects, suspect{l.changes[i], p.message})
		l.changes = slices.Delete(l.changes, i, i+1)
	}
	for _, s := range slices.Backward(suspects) {
		if l.try(s.Change) != nil {
			l.drop(s.Change, s.reason)
		}
	}
}

func (l *Layers) drop(c Change, reason string) {
	l.warnings = append(l.warnings, problem{
		subject: fmt.Sprintf("dropped %s, set on the device", assignmentText(string(c.Key), c.Value)),
		message: reason,
	})
}

// try makes a change if the result is valid.
func (l *Layers) try(c Change) error {
	changes := with(l.changes, c)
	r := l.resolve(changes)
	if len(r.problems) > 0 {
		for i := range r.problems {
			r.problems[i].line = 0 // The file is not at fault.
		}
		return joinProblems("", r.problems)
	}
	changes[len(changes)-1].Value = r.canonical[c.Key]
	l.changes, l.current = changes, r
	return nil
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
	if err := l.try(l.change(key, loosetoml.Unquote(text))); err != nil {
		return err
	}
	l.endTour(key)
	return nil
}

// Reapply makes a stored change again, as if it came after the present file.
func (l *Layers) Reapply(c Change) (Change, error) {
	c.Overrode = l.file.written(c.Key)
	return c, l.try(c)
}

// Reset forgets the changes made on the device to some keys. With none it
// forgets all but the named rules and the playlists, which are the owner's work.
func (l *Layers) Reset(keys ...Key) {
	l.changes = slices.DeleteFunc(slices.Clone(l.changes), func(c Change) bool {
		return slices.Contains(keys, c.Key) || keys == nil && c.Key.table() != rulesTable && c.Key.table() != playlistsTable
	})
	l.reconcile()
}

// SetFile takes a newer config file and returns the keys whose values in force
// it changed. A key that was edited, added or removed loses its change on the
// device, and so does one that would be invalid with the new file.
func (l *Layers) SetFile(file *File) (changed []Key) {
	before := map[Key]string{}
	for _, v := range l.Values() {
		before[v.Key] = v.Text
	}
	l.warnings = nil
	l.adopt(file)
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

// Warnings returns what [Reader.NewLayers] or the latest [Layers.SetFile] had to drop.
func (l *Layers) Warnings() []error { return l.warnings }

// Saved returns what to store. It shares nothing with l.
func (l *Layers) Saved() Saved { return Saved{Changes: slices.Clone(l.changes), Config: l.lastGood} }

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
