package settings

import (
	"cmp"
	"fmt"
	"maps"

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
	ZoomField       = Field[int]{Zoom, func(s *Settings) *int { return &s.Life.Zoom }, nil}
	RuleField       = Field[engine.Rule]{Rule, func(s *Settings) *engine.Rule { return &s.Life.Rule }, nil}
	EdgesField      = Field[engine.Edges]{Edges, func(s *Settings) *engine.Edges { return &s.Life.Edges }, nil}
	PatternField    = Field[string]{Pattern, func(s *Settings) *string { return &s.Life.Pattern }, nil}
	AutopilotField  = Field[bool]{Autopilot, func(s *Settings) *bool { return &s.Life.Autopilot }, nil}
	TourField       = Field[bool]{Tour, func(s *Settings) *bool { return &s.Life.Tour }, nil}
	PaletteField    = Field[palette.Palette]{
		Palette, func(s *Settings) *palette.Palette { return &s.Life.Palette }, func(p palette.Palette) string { return p.Name },
	}
)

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
	store func(*Settings)
}

// Choose changes a key on the device.
func (l *Layers) Choose(c Choice) {
	if c.Key == Tour {
		if c.text == "true" {
			c.text = cmp.Or(l.lastTour(), c.text)
		}
		_ = l.try(l.change(Tour, c.text)) // a list that has been in force is valid
		return
	}
	next := &resolution{given: map[Key]assignment{}, canonical: maps.Clone(l.current.canonical), settings: l.current.settings}
	maps.Copy(next.given, l.current.given)
	next.given[c.Key], next.canonical[c.Key] = assignment{text: c.text}, c.text
	c.store(&next.settings)
	next.settings.Life.EdgesChosen = next.has(Edges)
	l.changes, l.current = with(l.changes, l.change(c.Key, c.text)), next
}

func (l *Layers) change(key Key, value string) Change {
	c := Change{Key: key, Value: value, Overrode: l.file.written(key)}
	if key == Tour {
		c.Before = l.lastTour()
	}
	return c
}

// lastTour returns what life.tour was when it was last on, or "".
func (l *Layers) lastTour() string {
	if l.current.settings.Life.Tour {
		return l.current.canonical[Tour]
	}
	for _, c := range l.changes {
		if c.Key == Tour && c.Before != "" {
			return c.Before
		}
	}
	if l.file.settings.Life.Tour {
		return l.file.canonical[Tour]
	}
	return ""
}
