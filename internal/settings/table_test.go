package settings

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"lifepanel/internal/hardware/panels"

	"github.com/pelletier/go-toml/v2"
)

func TestEveryRow(t *testing.T) {
	if len(byFold) != len(specs) {
		t.Error("two keys are spelled alike")
	}
	for _, row := range specs {
		s := NewLayers(panels.Catalog, nil, nil, Saved{}).Settings()
		text, err := row.set(&s, cmp.Or(row.example, row.initial))
		if err != nil {
			t.Errorf("%s: the template's value is refused: %v", row.key, err)
			continue
		}
		if again, err := row.set(&s, text); again != text {
			t.Errorf("%s: %q reads back as %q, %v", row.key, text, again, err)
		}
		if key, _ := ParseKey(strings.ToUpper(string(row.key))); key != row.key || row.help == "" {
			t.Errorf("%s is found as %q and has the help %q", row.key, key, row.help)
		}
	}
}

func TestTemplate(t *testing.T) {
	blank := string(Template(nil))
	if given := mustParse(t, blank).Given(); len(given) != 0 {
		t.Errorf("the blank template sets %v", given)
	}
	in := interpret(Reader{Panels: panels.Catalog}, regexp.MustCompile(`(?m)^#(\S)`).ReplaceAllString(blank, "$1"))
	keys := slices.SortedFunc(maps.Keys(in.given), func(a, b Key) int { return in.given[a].line - in.given[b].line })
	var want []Key
	for _, row := range specs {
		want = append(want, row.key)
	}
	if want = append(want, paletteKey("sunset"), ruleKey("slow-fire"), "playlists.evening.shuffle", ItemsKey("evening"),
		"schedule.1.days", "schedule.1.from", "schedule.1.until", "schedule.1.playlist", "schedule.1.brightness"); !slices.Equal(keys, want) {
		t.Errorf("uncommented, the template has %v; want %v", keys, want)
	}

	given := mustParse(t, sample).Given()
	filled := Template(given)
	if again := mustParse(t, string(filled)).Given(); !maps.Equal(again, given) {
		t.Errorf("the template has %v; want %v", again, given)
	}
	if err := toml.Unmarshal(filled, new(map[string]any)); err != nil {
		t.Errorf("the template is not strict TOML: %v", err)
	}
}

func TestHelpNamesEveryTypeOfPanel(t *testing.T) {
	row, _ := lookup(string(DisplayType))
	for _, kind := range panels.Catalog.Types {
		if !strings.Contains(row.help, string(kind)) {
			t.Errorf("the help for %s does not name %s", DisplayType, kind)
		}
	}
}
