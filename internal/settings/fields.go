package settings

import (
	"fmt"
	"maps"
	"slices"

	"lifepanel/engine"
	"lifepanel/internal/render/palette"
)

// Field is a setting that the controls change, with its value's own type.
type Field[T any] struct {
	Key    Key
	at     func(*Settings) *T
	format func(T) string // for the status and the state file; nil prints the value
}

// The fields. The controls offer only valid values, so no other key need be checked again.
var (
	BrightnessField = Field[int]{Brightness, func(s *Settings) *int { return &s.Brightness }, nil}
	SpeedField      = Field[float64]{Speed, func(s *Settings) *float64 { return &s.Life.Speed }, formatNumber}
	DensityField    = Field[float64]{Density, func(s *Settings) *float64 { return &s.Life.Density }, formatNumber}
	MaxAgeField     = Field[int]{MaxAge, func(s *Settings) *int { return &s.Life.MaxAge }, nil}
	ZoomField       = Field[ZoomLevel]{Zoom, func(s *Settings) *ZoomLevel { return &s.Life.Zoom }, nil}
	WorldField      = Field[WorldSize]{World, func(s *Settings) *WorldSize { return &s.Life.World }, nil}
	CameraField     = Field[CameraMode]{Camera, func(s *Settings) *CameraMode { return &s.Life.Camera }, nil}
	LockField       = Field[bool]{Lock, func(s *Settings) *bool { return &s.Locked }, nil}
	RuleField       = Field[engine.Rule]{Rule, func(s *Settings) *engine.Rule { return &s.Life.Rule }, nil}
	EdgesField      = Field[engine.Edges]{Edges, func(s *Settings) *engine.Edges { return &s.Life.Edges }, nil}
	PatternField    = Field[string]{Pattern, func(s *Settings) *string { return &s.Life.Pattern }, nil}
	AutopilotField  = Field[bool]{Autopilot, func(s *Settings) *bool { return &s.Life.Autopilot }, nil}
	PaletteField    = Field[palette.Palette]{
		Palette, func(s *Settings) *palette.Palette { return &s.Life.Palette }, func(p palette.Palette) string { return p.Name },
	}
)

// ShowKeys returns the keys that say what plays and how it looks, as against those of the hardware and the owner's lists.
func ShowKeys() []Key {
	keys := []Key{Brightness}
	for _, row := range specs {
		if row.key.table() == lifeTable && row.key != Lock {
			keys = append(keys, row.key)
		}
	}
	return keys
}

// In returns the field's value.
func (f Field[T]) In(s *Settings) T { return *f.at(s) }

// To returns the choice of a value.
func (f Field[T]) To(value T) Choice {
	c := Choice{Key: f.Key, text: fmt.Sprint(value), store: func(s *Settings) { *f.at(s) = value }}
	if f.format != nil {
		c.text = f.format(value)
	}
	return c
}

// Choice is a new value for a Field.
type Choice struct {
	Key   Key
	text  string
	store func(*Settings) // nil if the value bears on other keys
	// compose, if not nil, makes the text from the settings in force.
	compose func(*Settings) string
}

// Choose changes a key on the device.
func (l *Layers) Choose(c Choice) {
	if c.compose != nil {
		c.text = c.compose(&l.current.settings)
	}
	if c.store == nil {
		l.changes = with(l.changes, l.change(c.Key, c.text))
		l.reconcile()
		return
	}
	next := &resolution{given: map[Key]assignment{}, canonical: maps.Clone(l.current.canonical), settings: l.current.settings}
	maps.Copy(next.given, l.current.given)
	next.given[c.Key], next.canonical[c.Key] = assignment{text: c.text}, c.text
	c.store(&next.settings)
	next.noteChosen()
	delete(l.skipped, c.Key)
	l.changes, l.current = with(l.changes, l.change(c.Key, c.text)), next
}

// Undoer returns a function that takes the device's changes to some keys, or to all, back to what they are now.
func (l *Layers) Undoer(keys ...Key) func() {
	if keys == nil {
		for _, c := range l.changes {
			keys = append(keys, c.Key)
		}
	} else if slices.Contains(keys, PlaylistKey) || slices.Contains(keys, Tour) { // whose order matters
		keys = append(slices.Clip(keys), PlaylistKey, Tour)
	}
	among := func(c Change) bool { return slices.Contains(keys, c.Key) }
	earlier := slices.DeleteFunc(slices.Clone(l.changes), func(c Change) bool { return !among(c) })
	return func() {
		l.changes = slices.DeleteFunc(slices.Clone(l.changes), among)
		for _, c := range earlier {
			if c.Overrode == l.file.written(c.Key) { // or else the file has been edited since, and wins
				l.changes = append(l.changes, c)
			}
		}
		l.reconcile()
	}
}

func (l *Layers) change(key Key, value string) Change {
	return Change{Key: key, Value: value, Overrode: l.file.written(key)}
}
