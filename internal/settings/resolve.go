package settings

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"lifepanel/display"
	"lifepanel/internal/render/palette"
)

// An assignment is the value given to a key.
type assignment struct {
	text  string
	line  int // in the file; 0 if set on the device
	order int // among the changes on the device, from 1; 0 if in the file
	// stored marks a value that was good when it was given. An item of it that cannot be used now is skipped.
	stored bool
}

// A resolution is what a set of assignments amounts to. Its settings count
// only if there are no problems.
type resolution struct {
	given    map[Key]assignment
	settings Settings
	// canonical has the values of the keys given, and of those with a fixed default.
	canonical map[Key]string
	problems  []problem
	// broken marks the tables that have a value missing or wrong. Checks across
	// keys skip them, since they would judge what the owner did not mean.
	broken map[string]bool
}

func resolve(source Reader, given map[Key]assignment, broken map[string]bool) *resolution {
	r := &resolution{given: given, canonical: map[Key]string{}, broken: map[string]bool{}}
	maps.Copy(r.broken, broken)
	r.settings.catalog, r.settings.tables, r.settings.Palettes = source.Panels, source.Tables, slices.Clip(palette.Builtin())
	// What the owner has named comes first, because other keys use those names.
	return r.apply(slices.Concat(r.ownSpecs(), specs))
}

// withChanges resolves the assignments of r, which must have no problems, with some changed on the device.
// All of those count as stored, except that of the key typed.
// It spares the loop a second reading of all that the owner has named, which can be most of a large file.
func (r *resolution) withChanges(source Reader, changes []Change, typed Key) *resolution {
	given := map[Key]assignment{}
	maps.Copy(given, r.given)
	for i, c := range changes {
		given[c.Key] = assignment{text: c.Value, order: i + 1, stored: c.Key != typed}
	}
	if slices.ContainsFunc(changes, func(c Change) bool { return c.Key.table() == palettesTable }) {
		return resolve(source, given, nil)
	}
	same := func(key Key) bool { return key.own() && key.table() != rulesTable && given[key].line > 0 }
	next := &resolution{given: given, canonical: maps.Clone(r.canonical), broken: map[string]bool{}}
	maps.DeleteFunc(next.canonical, func(key Key, _ string) bool { return !same(key) })
	next.settings = Settings{
		catalog: source.Panels, tables: source.Tables, Palettes: slices.Clip(r.settings.Palettes),
		Playlists: slices.Clone(r.settings.Playlists), Schedule: slices.Clone(r.settings.Schedule),
	}
	rest := maps.Clone(given)
	maps.DeleteFunc(rest, func(key Key, _ assignment) bool { return same(key) })
	return next.apply(append(specsOf(ownKeys(rest)), specs...))
}

// apply sets the keys of these rows, checks the settings as a whole, and returns r.
func (r *resolution) apply(rows []spec) *resolution {
	for _, row := range rows {
		a, ok := r.given[row.key]
		if !ok {
			if a.text = row.initial; a.text == "" {
				continue
			}
		}
		text, err := row.set(&r.settings, strings.TrimSpace(a.text))
		if err != nil && (!a.stored || !errors.As(err, new(itemError))) {
			r.conflict(err.Error(), row.key)
			r.broken[row.key.table()] = true
			continue
		}
		r.canonical[row.key] = text
	}
	r.checkDisplay()
	r.noteChosen()
	r.checkInput()
	r.checkActions()
	r.checkNight()
	r.checkSchedule()
	return r
}

func (r *resolution) ownSpecs() []spec { return specsOf(ownKeys(r.given)) }

func specsOf(keys []Key) (rows []spec) {
	for _, key := range keys {
		if row, err := lookup(string(key)); err == nil {
			rows = append(rows, row)
		}
	}
	return rows
}

// noteChosen records the keys that mean less when they are only defaults.
func (r *resolution) noteChosen() {
	r.settings.Life.EdgesChosen, r.settings.Life.ZoomChosen = r.has(Edges), r.has(Zoom)
	if life := &r.settings.Life; r.canonical[Palette] == life.Palette.Name { // the dial has chosen one in place of a list
		life.Palettes, life.ShufflePalettes = nil, false
	}
	r.notePlaylist()
}

func (r *resolution) has(key Key) bool {
	_, ok := r.given[key]
	return ok
}

// written returns the canonical value of a key that was given, and otherwise "".
func (r *resolution) written(key Key) string {
	if !r.has(key) {
		return ""
	}
	return r.canonical[key]
}

func (r *resolution) givenValues() map[Key]string {
	values := maps.Clone(r.canonical)
	maps.DeleteFunc(values, func(key Key, _ string) bool { return !r.has(key) })
	return values
}

// conflict records a problem at the first of the keys that was given.
func (r *resolution) conflict(message string, keys ...Key) {
	p := problem{subject: string(keys[0]), message: message, keys: keys}
	if i := slices.IndexFunc(keys, r.has); i >= 0 {
		a := r.given[keys[i]]
		p.line, p.subject = a.line, assignmentText(string(keys[i]), a.text)
	}
	r.problems = append(r.problems, p)
}

func (r *resolution) checkDisplay() {
	if r.broken[displayTable] {
		return
	}
	info, err := r.settings.catalog.Describe(r.settings.Display)
	if err != nil {
		r.broken[displayTable] = true
		r.reportDisplay(err)
		return
	}
	r.settings.Panel = info
	if zoom := r.settings.Life.Zoom.Level.LEDs(); zoom > min(info.Width, info.Height) {
		r.conflict(fmt.Sprintf("no cell of that size fits a panel of %dx%d; use a smaller zoom", info.Width, info.Height), Zoom)
	}
}

func (r *resolution) reportDisplay(err error) {
	bad, ok := errors.AsType[*display.OptionError](err)
	if ok && r.has(Key("display."+bad.Option)) {
		r.conflict(bad.Problem, Key("display."+bad.Option), DisplayType)
		return
	}
	// A key that is missing has no line, so point at the type that needs it.
	r.conflict(err.Error(), DisplayType)
}
