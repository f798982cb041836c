package settings

import (
	"errors"
	"fmt"
	"io/fs"

	"lifepanel/engine"
	"lifepanel/internal/hardware/panelconfig"
)

// A Reader reads settings, and has what their values may refer to.
type Reader struct {
	Panels *panelconfig.Catalog
	Tables Tables // nil for none
}

// Tables finds the owner's rule tables by name. For a missing one, the error matches [fs.ErrNotExist].
// Those of a [Layers] must answer from memory.
type Tables interface {
	Find(name string) (engine.Rule, error)
}

// Parse is [Reader.Parse] with no rule tables.
func Parse(catalog *panelconfig.Catalog, name string, data []byte) (*File, error) {
	return Reader{Panels: catalog}.Parse(name, data)
}

// NewLayers is [Reader.NewLayers] with no rule tables.
func NewLayers(catalog *panelconfig.Catalog, file *File, loadErr error, saved Saved) *Layers {
	return Reader{Panels: catalog}.NewLayers(file, loadErr, saved)
}

// MayNameRules reports whether the key's value can hold the name of a rule table.
func (k Key) MayNameRules() bool {
	return k == Rule || k == Tour || k.table() == rulesTable || k.table() == playlistsTable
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
