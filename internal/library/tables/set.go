package tables

import (
	"errors"
	"io/fs"
	"maps"
	"strings"

	"lifepanel/engine"
	"lifepanel/internal/text"
)

// A Set is some of a finder's tables, compiled and in memory, so that asking it never waits. It never changes.
type Set struct {
	finder *Finder
	byName map[string]outcome // in lower case
}

type outcome struct {
	rule engine.Rule
	err  error
}

// NewSet returns an empty set.
func (f *Finder) NewSet() *Set { return &Set{finder: f, byName: map[string]outcome{}} }

// Find is like [Finder.Find].
func (s *Set) Find(name string) (engine.Rule, error) {
	if found, ok := s.byName[strings.ToLower(name)]; ok {
		return found.rule, found.err
	}
	return nil, s.finder.missing(name, "")
}

// Update reads the set's tables again, and adds those whose names occur in mentions. The other
// files cost nothing, however many there are. A table stays as it was if its file has gone or
// turned bad, as it may in the middle of an edit. If nothing has changed, the result is s.
func (s *Set) Update(mentions string) *Set {
	next := &Set{s.finder, maps.Clone(s.byName)}
	maps.DeleteFunc(next.byName, func(_ string, o outcome) bool { return o.rule == nil })
	mentions = text.Fold(mentions)
	for _, name := range s.finder.names() {
		key := strings.ToLower(name)
		last, held := s.byName[key]
		if _, err := engine.ParseRule(name); err == nil || !held && !strings.Contains(mentions, text.Fold(name)) {
			continue // A built-in rule hides a table of its name.
		}
		if rule, err := s.finder.Find(name); err == nil || last.rule == nil && !errors.Is(err, fs.ErrNotExist) {
			next.byName[key] = outcome{rule, err}
		}
	}
	if maps.Equal(next.byName, s.byName) {
		return s
	}
	return next
}
