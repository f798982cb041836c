package settings

import (
	"fmt"
	"maps"
	"regexp"
	"strings"
	"testing"

	"lifepanel/internal/hardware/panels"
)

func TestPlaylistsAndScheduleInEveryForm(t *testing.T) {
	want := mustParse(t, `[playlists.evening]
items = [{ rule = "maze", for = "3m" }, { pattern = "acorn", zoom = 2, world = "auto", speed = 5, palette = "fire" }]
[[schedule]]
days = "fri-mon"
playlist = "evening"
[[schedule]]
from = "22:00"
brightness = 0
`).Given()
	for _, text := range []string{string(Template(want)), `schedule = [{days = ["Saturday", "sun, mon", "Fri"], playlist = "Evening"}, {from = "10pm", brightness = "0%"}]
[[playlists.Evening.items]]
rule = maze
length = 180 sec
[[playlists.Evening.items]]
Palette = "FIRE"
pattern = "acorn"
speed = 5.0
world = "auto"
zoom = 2
`} {
		if got := mustParse(t, text).Given(); !maps.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestMistakesInPlaylistsAndSchedule(t *testing.T) {
	for text, want := range map[string]string{
		"[life]\nplaylist = 'varity'":                             `line 2: life.playlist = "varity": must be none, variety.*did you mean "variety"`,
		"[life]\npalette = ['fire', 'ocen']":                      `line 2: .*item 2: .*did you mean "ocean"`,
		"[life]\npalette = []":                                    `line 2: .*names no palette`,
		"[playlists.variety]\nitems = []":                         `line 2: .*is built in`,
		"[playlists]\nitems = ['a']":                              `line 2: .*needs a name`,
		"[playlists.a]\nitems = ['a', {rule = 'mase'}]":           `line 2: .*item 2: rule = "mase": .*did you mean "maze"`,
		"[playlists.a]\nitems = [{rule = 'maze', sped = 1}]":      `item 1: the key "sped" .*did you mean "speed"`,
		"[playlists.a]\nitems = [{rule = 'maze', for = 3}]":       `item 1: for = 3: .*with its unit`,
		"[playlists.a]\nitems = [{speed = 1}]":                    `item 1: says nothing to play`,
		"[playlists.a]\nitems = [{pattern = 'a', folder = 'b'}]":  `item 1: has more than one`,
		"[schedule]\nbrightness = 1":                              `line 1: .*two pairs of brackets`,
		"[[schedule]]\ndays = 'mon-fry'":                          `line 2: schedule.1.days = "mon-fry": must be days`,
		"[[schedule]]\n[[schedule]]\nplaylist = 'work'":           `line 3: schedule.2.playlist = "work": must be none`,
		"[[schedule]]\nfrom = '9:00'\nuntil = '9am'":              `line 3: .*begins and ends at the same time`,
		strings.Repeat("[[schedule]]\nfrom = 1\n", mostEntries+1): `more than 64 entries`,
	} {
		if _, err := Parse(panels.Catalog, "c", []byte(text)); err == nil || !regexp.MustCompile(want).MatchString(err.Error()) {
			t.Errorf("%.60q gives %v, want %s", text, err, want)
		}
	}
}

func TestOverlapsAreNoted(t *testing.T) {
	const late = "[[schedule]]\ndays = 'sun'\nfrom = '22:00'\nuntil = '02:00'\nbrightness = 1\n[[schedule]]\nbrightness = 2\n"
	for second, want := range map[string]string{
		"days = 'mon'\nfrom = '01:00'":  "overlaps the one at line 2, as on Monday at 01:00",
		"days = 'mon'\nfrom = '02:00'":  "[]",
		"days = 'sun'\nuntil = '22:00'": "[]",
		"days = 'weekends'":             "as on Sunday at 22:00",
	} {
		if got := fmt.Sprint(mustParse(t, late+second).Notes()); !strings.Contains(got, want) {
			t.Errorf("%q gives %s, want %s", second, got, want)
		}
	}
}
