package settings

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"lifepanel/internal/text"
)

// Key names a setting as "table.name", the way the config file spells it.
type Key string

func (k Key) table() string {
	table, _, _ := strings.Cut(string(k), ".")
	return table
}

func (k Key) name() string {
	_, name, _ := strings.Cut(string(k), ".")
	return name
}

// A spec is all there is to know about one key.
type spec struct {
	key Key
	// initial is the default. Without one, set runs only if the key is given.
	initial string
	// example stands in the template for a key that has no initial value.
	example string
	help    string
	// aliases are what people may try instead. They are only suggested from.
	aliases []string
	set     setter
	// resolved, if not nil, tells the default of a key where that depends on other keys.
	resolved func(*Settings) string
}

// A setter stores the value that text spells, and returns its one canonical
// spelling. Its error says what to write instead, without naming the key.
type setter func(s *Settings, text string) (canonical string, err error)

// to makes a setter that stores what r reads.
func to[T any](r reader[T], store func(*Settings, T)) setter {
	return func(s *Settings, text string) (string, error) {
		v, err := r.parse(text)
		if err != nil {
			return "", err
		}
		store(s, v)
		return r.format(v), nil
	}
}

// A group is keys of one table that share a heading in the template.
type group struct {
	heading string
	specs   []spec
}

// The tables of the file, in the template's order.
const (
	displayTable   = "display"
	inputTable     = "input"
	actionsTable   = "actions"
	lifeTable      = "life"
	varietyTable   = "variety"
	autopilotTable = "autopilot"
	nightTable     = "night"
	placeTable     = "place"
	lightTable     = "light"
	clockTable     = "clock"
	palettesTable  = "palettes"
	rulesTable     = "rules"
	playlistsTable = "playlists"
	scheduleTable  = "schedule"
)

// ownTables are those in which the owner chooses the names. Each may use the names of those before it.
var ownTables = []string{palettesTable, rulesTable, playlistsTable, scheduleTable}

var tables = append([]string{displayTable, inputTable, actionsTable, lifeTable, varietyTable, autopilotTable, nightTable, placeTable, lightTable, clockTable}, ownTables...)

// ownSpec makes the row for a key in one of ownTables. It reports false for any other table.
func ownSpec(table, name string) (row spec, own bool, err error) {
	switch table {
	case palettesTable:
		row, err = paletteSpec(name)
	case rulesTable:
		row, err = ruleSpec(name)
	case playlistsTable:
		row, err = playlistSpec(name)
	case scheduleTable:
		row, err = scheduleSpec(name)
	default:
		return spec{}, false, nil
	}
	return row, true, err
}

// own reports whether the owner chose the key's name.
func (k Key) own() bool { return slices.Contains(ownTables, k.table()) }

// ownKeys returns those keys of a map that the owner named, in the order of ownTables.
func ownKeys[V any](values map[Key]V) (keys []Key) {
	for key := range values {
		if key.own() {
			keys = append(keys, key)
		}
	}
	slices.SortFunc(keys, func(a, b Key) int {
		return cmp.Or(slices.Index(ownTables, a.table())-slices.Index(ownTables, b.table()), cmp.Compare(a, b))
	})
	return keys
}

// The key table. The keys_*.go files fill it before main starts.
var (
	groups []group
	specs  []spec
	byFold = map[string]spec{}
)

func addKeys(heading string, rows ...spec) {
	groups = append(groups, group{heading, rows})
	slices.SortStableFunc(groups, func(a, b group) int {
		return slices.Index(tables, a.specs[0].key.table()) - slices.Index(tables, b.specs[0].key.table())
	})
	specs = nil
	for _, g := range groups {
		specs = append(specs, g.specs...)
	}
	for _, row := range rows {
		byFold[fold(string(row.key))] = row
	}
}

// A Section is keys of one table that share a heading.
type Section struct {
	Table, Heading string
	Keys           []KeyHelp
}

// KeyHelp is what the template says of a key.
type KeyHelp struct {
	Key  Key
	Help string
}

// Sections returns the keys in the template's order, without those that the owner names.
func Sections() (sections []Section) {
	for _, g := range groups {
		s := Section{Table: g.specs[0].key.table(), Heading: g.heading}
		for _, row := range g.specs {
			s.Keys = append(s.Keys, KeyHelp{row.key, row.help})
		}
		sections = append(sections, s)
	}
	return sections
}

// fold makes maxAge, MAX-AGE and max_age one name, and colour and color another.
func fold(name string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text.Fold(name), "colour", "color"), "favour", "favor")
}

// ParseKey returns the key that text spells, in any letter case. The error
// suggests what may have been meant.
func ParseKey(spelling string) (Key, error) {
	row, err := lookup(spelling)
	if err != nil {
		return "", fmt.Errorf("%s: %w", text.Line(spelling, shownLength), err)
	}
	return row.key, nil
}

func lookup(spelling string) (spec, error) {
	if row, ok := byFold[fold(spelling)]; ok {
		return row, nil
	}
	table, name, dotted := strings.Cut(spelling, ".")
	if !dotted {
		table, name = "", table
	}
	table = fold(table)
	if row, own, err := ownSpec(table, name); own {
		return row, err
	}
	if meant := similarKeys(table, name); meant != nil {
		return spec{}, fmt.Errorf("unknown key; did you mean %s?", describeKeys(meant, table))
	}
	if names := namesIn(table); names != nil {
		return spec{}, fmt.Errorf("unknown key; [%s] takes %s", table, text.List(names))
	}
	return spec{}, fmt.Errorf("unknown key; a key belongs to one of the tables %s", text.List(tables))
}

func namesIn(table string) (names []string) {
	for _, row := range specs {
		if row.key.table() == table {
			names = append(names, row.key.name())
		}
	}
	return names
}

// similarKeys takes the right name in the wrong table for likelier than a
// misspelling, and the given table for likelier than another.
func similarKeys(table, name string) []Key {
	if meant, ok := text.Suggest(table, tables); ok {
		table = meant
	}
	for _, exact := range []bool{true, false} {
		for _, anywhere := range []bool{false, true} {
			words, keysOf := vocabulary(func(k Key) bool { return anywhere || k.table() == table })
			if word, ok := text.Suggest(name, words); ok && (!exact || fold(word) == fold(name)) {
				return keysOf[word]
			}
		}
	}
	return nil
}

// vocabulary returns the words for the chosen keys. Their names come before
// their aliases, and so win a tie.
func vocabulary(chosen func(Key) bool) (words []string, keysOf map[string][]Key) {
	var aliases []string
	keysOf = map[string][]Key{}
	for _, row := range specs {
		if chosen(row.key) {
			words, aliases = append(words, row.key.name()), append(aliases, row.aliases...)
			for _, word := range append([]string{row.key.name()}, row.aliases...) {
				keysOf[word] = append(keysOf[word], row.key)
			}
		}
	}
	return append(words, aliases...), keysOf
}

func describeKeys(keys []Key, table string) string {
	words := make([]string, len(keys))
	for i, key := range keys {
		if words[i] = string(key); key.table() != table {
			words[i] += fmt.Sprintf(" (%s under [%s])", key.name(), key.table())
		}
	}
	return text.List(words)
}

// tableAliases are what people may call a table, in folded form.
var tableAliases = map[string]string{
	"panel": displayTable, "matrix": displayTable, "screen": displayTable, "leds": displayTable, "hub75": displayTable,
	"buttons": inputTable, "controls": inputTable, "gpio": inputTable, "pins": inputTable, "encoder": inputTable,
	"game": lifeTable, "gameoflife": lifeTable, "sleep": nightTable, "location": placeTable, "sensor": lightTable,
	"colors": palettesTable,
}

// findTable returns the table that name spells. With an error it returns the
// one probably meant, or "".
func findTable(name string) (string, error) {
	if slices.Contains(tables, fold(name)) {
		return fold(name), nil
	}
	meant, ok := tableAliases[fold(name)]
	if !ok {
		meant, ok = text.Suggest(name, tables)
	}
	if !ok {
		return "", fmt.Errorf("unknown table; use %s", text.List(tables))
	}
	return meant, fmt.Errorf("unknown table; did you mean [%s]?", meant)
}
