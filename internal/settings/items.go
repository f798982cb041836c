package settings

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"lifepanel/internal/render/palette"
	"lifepanel/internal/settings/loosetoml"
)

// Item is one entry of a playlist. Pattern files come and go, so the names of patterns and folders are not checked here.
type Item struct {
	// Name is an item that was written as a bare name: "clock", or else a pattern, a rule, a folder or a playlist.
	Name string
	// Rule alone plays soups. With a pattern or a folder it replaces their own.
	Pattern, Folder, Rule string
	Playlist              string
	// Scene names the cells of a favourite, which are in the state file.
	Scene  string
	Look   Look
	Length time.Duration // 0 leaves it to the run
}

// Look is the settings that one run has in place of the owner's. Each zero field keeps theirs.
type Look struct {
	Palette *palette.Palette
	Speed   float64 // generations a second
	// Tempo multiplies the owner's speed, so that the knob still sets the pace.
	Tempo float64
	World *WorldSize
	Zoom  *ZoomLevel
}

// PaletteName returns "" if the look leaves the palette to the owner.
func (l Look) PaletteName() string { return cmp.Or(l.Palette, new(palette.Palette)).Name }

// Over returns the settings in force for the run.
func (l Look) Over(s Settings) Settings {
	life := &s.Life
	if l.Palette != nil {
		life.Palette, life.Palettes = *l.Palette, nil
	}
	if l.Tempo != 0 {
		const fine = 1000 // so that 10 times 0.42 is shown as 4.2
		life.Speed = min(max(math.Round(life.Speed*l.Tempo*fine)/fine, MinSpeed), MaxSpeed)
	}
	life.Speed = cmp.Or(l.Speed, life.Speed)
	if l.World != nil {
		life.World = *l.World
	}
	if l.Zoom != nil && l.Zoom.Level.LEDs() <= min(s.Panel.Width, s.Panel.Height) {
		life.Zoom, life.ZoomChosen = *l.Zoom, true
	}
	return s
}

// itemField is a key of an item's table. Its text is "" where the item leaves it out.
type itemField struct {
	name  string
	parse func(s *Settings, item *Item, text string) error
	text  func(Item) string
}

func plainField[T comparable](name string, r reader[T], at func(*Item) *T) itemField {
	return itemField{name,
		func(_ *Settings, item *Item, text string) (err error) {
			*at(item), err = r.parse(text)
			return err
		},
		func(item Item) string {
			if v := *at(&item); v != *new(T) {
				return r.format(v)
			}
			return ""
		}}
}

func optional[T any](r reader[T]) reader[*T] {
	return reader[*T]{
		parse: func(text string) (*T, error) {
			v, err := r.parse(text)
			return &v, err
		},
		format: func(v *T) string { return r.format(*v) },
	}
}

var itemFields = []itemField{
	plainField("name", freeName(), func(i *Item) *string { return &i.Name }),
	plainField("pattern", freeName(), func(i *Item) *string { return &i.Pattern }),
	plainField("folder", freeName(), func(i *Item) *string { return &i.Folder }),
	plainField("playlist", freeName(), func(i *Item) *string { return &i.Playlist }),
	plainField("scene", freeName(), func(i *Item) *string { return &i.Scene }),
	{"rule", func(s *Settings, item *Item, text string) error {
		item.Rule = text
		_, err := s.ParseRule(text)
		return err
	}, func(i Item) string { return i.Rule }},
	{"palette", func(s *Settings, item *Item, text string) (err error) {
		item.Look.Palette, err = optional(s.paletteNamed()).parse(text)
		return err
	}, func(i Item) string { return i.Look.PaletteName() }},
	plainField("speed", speedReader(), func(i *Item) *float64 { return &i.Look.Speed }),
	plainField("world", optional(parsed(parseWorld)), func(i *Item) **WorldSize { return &i.Look.World }),
	plainField("zoom", optional(oneOf(ZoomLevels...)), func(i *Item) **ZoomLevel { return &i.Look.Zoom }),
	plainField("for", duration(time.Second, 7*day, ""), func(i *Item) *time.Duration { return &i.Length }),
}

var errItems = errors.New(`must be a list of names and tables, such as ["acorn", { rule = "maze", for = "1m" }]`)

// An itemError is about one item of a list, and leaves the others usable.
type itemError struct{ error }

// A skippedItem is one that cannot be used now. It stays in its list as it was written.
type skippedItem struct {
	at     int // its place among all of the list's items
	value  loosetoml.Value
	reason string
}

// parseItems returns an [itemError] for the first item that it skips.
func (s *Settings) parseItems(text string) (items []Item, skipped []skippedItem, first error) {
	values, ok := loosetoml.Items(text)
	if !ok {
		return nil, nil, errItems
	}
	tooMany := fmt.Errorf("the list has %d items; at most %d are allowed, so put the patterns in a folder and name that", len(values), MostItems)
	if len(values) > 2*MostItems { // Skipped items do not count towards the limit, so there is room for them.
		return nil, nil, tooMany
	}
	for i, v := range values {
		item, err := Item{}, tooMany
		if len(items) < MostItems {
			err = s.parseItem(&item, v)
		}
		if err == nil {
			items = append(items, item)
			continue
		}
		err = itemError{fmt.Errorf("item %d: %w", i+1, err)}
		skipped, first = append(skipped, skippedItem{i, v, err.Error()}), cmp.Or(first, err)
	}
	return items, skipped, first
}

func (s *Settings) parseItem(item *Item, v loosetoml.Value) error {
	if v.Kind == loosetoml.Plain {
		item.Name = strings.TrimSpace(v.Text)
		return checkName(item.Name)
	}
	if v.Kind == loosetoml.List {
		return errItems
	}
	for _, pair := range v.Items {
		if key := fold(pair.Key); key == "length" || key == "duration" {
			pair.Key = "for"
		}
		field, err := choose(pair.Key, itemFields, func(f itemField) string { return f.name })
		switch {
		case err != nil:
			return fmt.Errorf("the key %q %w", pair.Key, err)
		case field.text(*item) != "":
			return fmt.Errorf("%s is set twice; remove one of the two", field.name)
		case pair.Kind != loosetoml.Plain:
			return fmt.Errorf("%s takes one value, not a list or a table", field.name)
		}
		if err := field.parse(s, item, strings.TrimSpace(pair.Text)); err != nil {
			return fmt.Errorf("%s: %w", assignmentText(field.name, pair.Text), err)
		}
	}
	switch named := len(slices.DeleteFunc([]string{item.Name, item.Pattern, item.Folder, item.Playlist, item.Scene}, func(name string) bool { return name == "" })); {
	case named > 1:
		return errors.New("has more than one of name, pattern, folder, playlist and scene; make them separate items")
	case named == 0 && item.Rule == "":
		return errors.New("says nothing to play; add a pattern, a rule or a folder")
	}
	return nil
}

func (item Item) value() loosetoml.Value {
	if item == (Item{Name: item.Name}) {
		return loosetoml.Value{Text: item.Name}
	}
	table := loosetoml.Value{Kind: loosetoml.Table}
	for _, field := range itemFields {
		if text := field.text(item); text != "" {
			table.Items = append(table.Items, loosetoml.Value{Key: field.name, Text: text})
		}
	}
	return table
}

// IsClock reports whether the item is the clock. The oscillator of that name is { pattern = "clock" }.
func (item Item) IsClock() bool { return fold(item.Name) == ClockPlaylist }
