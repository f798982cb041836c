package settings

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"lifepanel/engine"
	"lifepanel/internal/hardware/panelconfig"
)

// A Reader reads settings, and has what their values may refer to.
type Reader struct {
	Panels *panelconfig.Catalog
	Tables Tables // nil for none
}

// Tables finds the owner's rule tables by name. For a missing one, the error matches [fs.ErrNotExist].
type Tables interface {
	// Find may read a file.
	Find(name string) (engine.Rule, error)
	// Found knows only what Find has returned, and does no I/O.
	Found(name string) (engine.Rule, error)
}

// Parse is [Reader.Parse] with no rule tables.
func Parse(catalog *panelconfig.Catalog, name string, data []byte) (*File, error) {
	return Reader{Panels: catalog}.Parse(name, data)
}

// NewLayers is [Reader.NewLayers] with no rule tables.
func NewLayers(catalog *panelconfig.Catalog, file *File, loadErr error, saved Saved) *Layers {
	return Reader{Panels: catalog}.NewLayers(file, loadErr, saved)
}

// Prepare reads the rule tables that a value may name, so that [Layers] can take it without reading a file.
func (s Reader) Prepare(value string) {
	switch t := s.Tables.(type) {
	case nil, foundTables:
		return
	case *lostTables: // A name that may be a pattern's gets no stand-in.
		s.Tables = t.Tables
	}
	names := strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune(" \t\n\"',=[]{}", r) })
	for _, name := range names[:min(len(names), mostPrepared)] {
		if _, err := engine.ParseRule(name); err != nil {
			_, _ = s.Tables.Find(name) // Most values are not rules at all, and a fault shows when the value is set.
		}
	}
}

// prepareTables reads the tables that the tour and the playlists may name, after which the settings read no more files.
func (s *Settings) prepareTables() {
	source := s.source()
	s.tables = source.inMemory().Tables
	for _, stop := range s.Life.TourStops {
		source.Prepare(stop)
	}
	for _, list := range s.Playlists {
		for _, item := range list.Items {
			source.Prepare(item.Name)
		}
	}
}

// mostPrepared bounds the words of one value that are tried as the names of tables.
const mostPrepared = 1000

// inMemory returns a source that reads no files.
func (s Reader) inMemory() Reader {
	if _, already := s.Tables.(foundTables); s.Tables != nil && !already {
		s.Tables = foundTables{s.Tables}
	}
	return s
}

type foundTables struct{ Tables }

func (t foundTables) Find(name string) (engine.Rule, error) { return t.Found(name) }

// lostTables lets Life stand in for the tables of a config that was good while they were there.
// Without that, deleting a rule file would take the panel's settings with it.
type lostTables struct {
	Tables
	lost map[string]bool
}

func (t *lostTables) Find(name string) (engine.Rule, error) {
	rule, err := t.Tables.Find(name)
	if err != nil {
		t.lost[name] = true
		return engine.Life(), nil
	}
	return rule, nil
}

func (t *lostTables) Found(name string) (engine.Rule, error) {
	rule, err := t.Tables.Found(name)
	if err != nil && t.lost[name] {
		return engine.Life(), nil
	}
	return rule, err
}

// parseRule reads a rule in notation, or the name of a preset or of a table.
func (s Reader) parseRule(written string) (engine.Rule, error) {
	rule, err := parseRule(written)
	if err == nil || s.Tables == nil {
		return rule, err
	}
	table, tableErr := s.Tables.Find(written)
	switch _, cause := engine.ParseRule(written); {
	case !errors.Is(tableErr, fs.ErrNotExist):
		return table, tableErr
	case errors.Is(cause, engine.ErrUnknownRule):
		return nil, fmt.Errorf("%w (if it is a rule table, %s)", err, tableErr.Error())
	}
	return nil, err
}
