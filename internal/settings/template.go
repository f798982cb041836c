package settings

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"lifepanel/internal/settings/loosetoml"
	"lifepanel/internal/text"
)

const templateHead = `# lifepanel's settings. Every key is optional: remove the # before one to set it.
#
# A change takes effect within a second of saving. If the file has a mistake,
# the last good settings stay, and "lifepanel check" says what is wrong.
# lifepanel never writes here: what you change on the device is kept elsewhere,
# until you edit the same key. "lifepanel setup" finds the [display] and [input]
# keys by asking a few questions.
`

const templatePalettes = `
# Palettes of your own: colours from a newborn cell to an old one.
#[palettes.sunset]
#colors = ["#ffe066", "#ff6b35", "#8f2d56"]
`

const templateRules = `
# Rules of your own, by name. They join the rule button's round.
[rules]
#slow-fire = "B3/S238"
`

const templatePlaylists = `
# Playlists of your own: patterns, rules, folders of patterns, and the clock.
#[playlists.evening]
#shuffle = true
#items = ["acorn", "clock", { rule = "star-wars", speed = 20, for = "3m" }]
`

const templateSchedule = `
# A playlist and a brightness by day and hour. Repeat the table for each entry.
#[[schedule]]
#days = "mon-fri"
#from = "09:00"
#until = "17:00"
#playlist = "clock"
#brightness = 60
`

// FreshValues returns what a new config file sets. The defaults differ, so that a file that lacks these keys plays Life.
func FreshValues() map[Key]string { return map[Key]string{PlaylistKey: VarietyPlaylist} }

// Template returns a config file that explains every key, and sets those given.
func Template(values map[Key]string) []byte {
	b := bytes.NewBufferString(templateHead)
	table := ""
	for _, g := range groups {
		if next := g.specs[0].key.table(); next != table {
			table = next
			fmt.Fprintf(b, "\n\n[%s]", table)
		}
		fmt.Fprintf(b, "\n# ---- %s ----\n", g.heading)
		for _, row := range g.specs {
			fmt.Fprintf(b, "\n%s", strings.ReplaceAll(text.Wrap("# ", row.help), "\n ", "\n#"))
			if value, ok := values[row.key]; ok {
				fmt.Fprintf(b, "%s = %s\n", row.key.name(), loosetoml.Literal(value))
			} else {
				fmt.Fprintf(b, "#%s = %s\n", row.key.name(), loosetoml.Literal(cmp.Or(row.example, row.initial)))
			}
		}
	}
	b.WriteString("\n" + templatePalettes)
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if key.table() == palettesTable {
			name := strings.TrimSuffix(key.name(), ".colors")
			fmt.Fprintf(b, "\n[%s.%q]\ncolors = %s\n", palettesTable, name, loosetoml.Literal(values[key]))
		}
	}
	b.WriteString(templateRules)
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if key.table() == rulesTable {
			fmt.Fprintf(b, "%q = %s\n", key.name(), loosetoml.Literal(values[key]))
		}
	}
	b.WriteString(templatePlaylists)
	heading := ""
	for _, key := range ownKeys(values) {
		if name, field, _ := strings.Cut(key.name(), "."); key.table() == playlistsTable {
			if name != heading {
				heading = name
				fmt.Fprintf(b, "\n[%s.%q]\n", playlistsTable, name)
			}
			fmt.Fprintf(b, "%s = %s\n", field, loosetoml.Literal(values[key]))
		}
	}
	b.WriteString(templateSchedule)
	for number := 1; number <= mostEntries; number++ {
		heading := "\n[[schedule]]\n"
		for _, field := range scheduleFields {
			if value, ok := values[scheduleKey(number, field)]; ok {
				fmt.Fprintf(b, "%s%s = %s\n", heading, field, loosetoml.Literal(value))
				heading = ""
			}
		}
	}
	return b.Bytes()
}
