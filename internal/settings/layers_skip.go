package settings

import (
	"fmt"
	"slices"
)

// useStoredConfig takes the text of a config that was good once. It skips the keys that cannot
// be used now, so that a lost rule file or a refused pin does not cost the owner their panel.
func (l *Layers) useStoredConfig(content string) {
	const name, noPin = "the last good config", "none"
	given := interpret(l.source, content).given
	for key, a := range given {
		a.stored = true
		given[key] = a
	}
	l.fileText, l.fileSkips = content, nil
	for l.file = resolve(l.source, given, nil); len(l.file.problems) > 0; l.file = resolve(l.source, given, nil) {
		p := l.file.problems[0]
		p.file, p.subject = name, "skipping "+p.subject
		l.fileSkips = append(l.fileSkips, p)
		pin := slices.IndexFunc(p.keys, func(k Key) bool { return k.table() == inputTable && given[k].text != noPin })
		other := slices.IndexFunc(p.keys, func(k Key) bool { return k.table() != displayTable && l.file.has(k) })
		switch {
		case pin >= 0: // Without its key, the control would move to its default pin.
			given[p.keys[pin]] = assignment{text: noPin, line: given[p.keys[pin]].line}
		case other >= 0:
			delete(given, p.keys[other])
		default: // A panel is driven as it was described, or not at all.
			given = nil
		}
	}
	if content != "" {
		l.tieChanges()
	}
}

// reconcile puts in force the changes that can be used, and notes why the others cannot.
// Of two that conflict, the newer wins. The file is valid by itself, so this always ends.
func (l *Layers) reconcile() {
	l.skipped = map[Key]string{}
	var suspects []Key
	for _, c := range l.changes {
		if _, err := lookup(string(c.Key)); err != nil {
			l.skipped[c.Key] = "this version has no such key"
		}
	}
	for l.current = l.resolve(l.changes, ""); len(l.current.problems) > 0; l.current = l.resolve(l.changes, "") {
		p := l.current.problems[0]
		first := func(among func(Key) bool) int {
			return slices.IndexFunc(l.changes, func(c Change) bool { return l.skipped[c.Key] == "" && among(c.Key) })
		}
		i := first(func(k Key) bool { return slices.Contains(p.keys, k) })
		if i < 0 { // Keys that a problem does not name most likely bear on it by way of the panel.
			i = first(func(k Key) bool { return k.table() == displayTable })
		}
		if i < 0 {
			i = first(func(Key) bool { return true })
		}
		key := l.changes[i].Key
		suspects, l.skipped[key] = append(suspects, key), p.message
	}
	// A suspect may have been in conflict only with one that was found later.
	for i := len(suspects) - 2; i >= 0; i-- {
		key, reason := suspects[i], l.skipped[suspects[i]]
		delete(l.skipped, key)
		if r := l.resolve(l.changes, ""); len(r.problems) == 0 {
			l.current = r
		} else {
			l.skipped[key] = reason
		}
	}
}

// mostItemWarnings bounds the warnings about the items of one playlist.
const mostItemWarnings = 5

// Warnings returns a line for each stored setting or item that is being skipped.
func (l *Layers) Warnings() []error {
	var warnings []error
	for _, p := range l.fileSkips {
		warnings = append(warnings, p)
	}
	for _, c := range l.changes {
		if reason := l.skipped[c.Key]; reason != "" {
			subject := fmt.Sprintf("skipping %s, set on the device, until it can be used or is reset", assignmentText(string(c.Key), c.Value))
			warnings = append(warnings, problem{subject: subject, message: reason})
		}
	}
	for _, p := range l.current.settings.Playlists {
		for _, item := range p.skipped[:min(len(p.skipped), mostItemWarnings)] {
			warnings = append(warnings, problem{subject: "the playlist " + p.Name + " skips an item until it can be used", message: item.reason})
		}
		if more := len(p.skipped) - mostItemWarnings; more > 0 {
			warnings = append(warnings, fmt.Errorf("the playlist %s skips %d more items", p.Name, more))
		}
	}
	return warnings
}

// Skips reports whether a stored value of the key cannot be used now, so that another stands in for it.
func (l *Layers) Skips(key Key) bool {
	if slices.ContainsFunc(l.changes, func(c Change) bool { return c.Key == key }) {
		return l.skipped[key] != ""
	}
	return slices.ContainsFunc(l.fileSkips, func(p problem) bool { return slices.Contains(p.keys, key) })
}
