package settings

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"lifepanel/engine"
	"lifepanel/internal/hardware/panels"
)

// tablesNamed makes up a table for each of its names.
type tablesNamed []string

func (names tablesNamed) Find(name string) (engine.Rule, error) {
	at := slices.IndexFunc(names, func(n string) bool { return strings.EqualFold(n, name) })
	if at < 0 {
		return nil, fs.ErrNotExist
	}
	return engine.ParseTable("@RULE " + names[at] + "\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n0,1,0,0,0,1\n")
}

// startWith returns the layers of a daemon that starts with this config and these tables.
func startWith(config string, saved Saved, names ...string) *Layers {
	source := Reader{Panels: panels.Catalog, Tables: tablesNamed(names)}
	file, err := source.Parse("config.toml", []byte(config))
	return source.NewLayers(file, err, saved)
}

func expectFavourites(t *testing.T, l *Layers, want string) {
	t.Helper()
	var got []string
	for _, item := range l.current.settings.Playlist(FavouritesPlaylist).Items {
		got = append(got, item.Name+item.Pattern+item.Rule)
	}
	if fmt.Sprint(got) != want {
		t.Fatalf("the favourites are %v, want %s", got, want)
	}
}

func TestMissingTableCostsOnlyWhatNamesIt(t *testing.T) {
	const items = `["acorn", { rule = "drift", speed = 3 }, { pattern = "glider" }]`
	for _, inConfig := range []bool{false, true} {
		config := "display.type = 'max7219'\n"
		if inConfig {
			config += "rules.mine = 'drift'\nlife.rule = 'mine'\nplaylists.favourites = " + items
		}
		l := startWith(config, Saved{}, "Drift")
		if !inConfig {
			must(t, l.Set("rules.mine", "drift"))
			must(t, l.Set(Rule, "drift"))
			must(t, l.Set(ItemsKey(FavouritesPlaylist), items))
		}
		for range 2 {
			l = startWith(config, l.Saved())
			expectFavourites(t, l, "[acorn glider]")
			expect(t, l, Rule, "B3/S23", FromDefault)
			expect(t, l, DisplayType, "max7219", FromConfig)
			if len(l.Warnings()) != 3 || !l.Skips(Rule) || l.Skips(Speed) {
				t.Fatalf("the warnings are %q", l.Warnings())
			}
		}
		l.Choose(ChooseItems(FavouritesPlaylist, []Item{{Pattern: "glider"}, {Name: "pulsar"}}))
		expectFavourites(t, l, "[glider pulsar]")

		restarted := startWith(config, l.Saved(), "Drift")
		if changed := l.SetTables(tablesNamed{"Drift"}); !slices.Contains(changed, Rule) {
			t.Errorf("the table changed %v", changed)
		}
		for _, l := range []*Layers{l, restarted} {
			expectFavourites(t, l, "[glider drift pulsar]")
			if s := l.Settings(); s.Life.Rule.String() != "Drift" || len(s.Rules) != 1 || len(l.Warnings()) != 0 {
				t.Errorf("once it is back: %v and %v, with %q", s.Life.Rule, s.Rules, l.Warnings())
			}
		}
	}
}

func TestChoiceMadeWhileTheConfigsRuleIsMissingStays(t *testing.T) {
	const config = "life.rule = 'drift'"
	l := startWith(config, startWith(config, Saved{}, "Drift").Saved())
	must(t, l.Set(Rule, "seeds"))
	expect(t, startWith(config, l.Saved(), "Drift"), Rule, "B2/S", FromDevice)
}

func TestNewValueMustBeUsable(t *testing.T) {
	l := startWith("#", Saved{Changes: []Change{{Key: Rule, Value: "Drift"}}})
	for key, value := range map[Key]string{Rule: "Drift", ItemsKey("a"): `["acorn", { rule = "Drift" }]`} {
		if l.Set(key, value) == nil {
			t.Errorf("%s = %s was taken", key, value)
		}
	}
	l.Choose(RuleField.To(engine.Life()))
	l.SetTables(tablesNamed{"Drift"})
	expect(t, l, Rule, "B3/S23", FromDevice)
}

func TestRenameReachesEveryList(t *testing.T) {
	l := startWith("life.pattern = 'my-reef'", Saved{}, "Drift")
	must(t, l.Set(ItemsKey(FavouritesPlaylist), `["My Reef", { pattern = "my-reef", rule = "Drift" }, { folder = "my-reef" }, "my-reef-2"]`))
	must(t, l.Set(ItemsKey("a"), "my-reef, acorn"))
	l.SetTables(tablesNamed{})
	l.RenamePattern("my-reef", "atoll")
	l.SetTables(tablesNamed{"Drift"})
	expect(t, l, Pattern, "atoll", FromDevice)
	expect(t, l, ItemsKey("a"), `["atoll", "acorn"]`, FromDevice)
	expect(t, l, ItemsKey(FavouritesPlaylist), `["atoll", {"pattern" = "atoll", "rule" = "Drift"}, {"folder" = "my-reef"}, "my-reef-2"]`, FromDevice)
}

func TestRestoredChangesOutlastBothConfigs(t *testing.T) {
	const old, fresh = "life.speed = 5\nlife.rule = 'maze'", "life.speed = 7\nlife.rule = 'seeds'\nlife.playlist = 'variety'"
	l := startWith(old, Saved{}, "Drift")
	must(t, l.Set(Speed, "30"))
	must(t, l.Set(Rule, "Drift"))
	must(t, l.Set(ItemsKey("mine"), "acorn"))
	must(t, l.Set(PlaylistKey, "mine"))
	saved := l.Saved().Over(fresh)
	for _, config := range []string{fresh, old, old + "\n# a comment"} {
		l = startWith(config, saved, "Drift")
		expect(t, l, Speed, "30", FromDevice)
		expect(t, l, Rule, "Drift", FromDevice)
		expect(t, l, PlaylistKey, "mine", FromDevice)
		saved = l.Saved()
	}
	l.SetFile(mustParse(t, "life.speed = 6"))
	l.SetFile(mustParse(t, old))
	expect(t, l, Speed, "5", FromConfig)
}

func TestMarkedFavouritesOutlastEditsOfTheFile(t *testing.T) {
	l := startWith("#", Saved{})
	l.Choose(ChooseItems(FavouritesPlaylist, []Item{{Pattern: "glider"}}))
	for _, step := range [][2]string{
		{"playlists.favourites = ['acorn', 'pulsar']", "[acorn pulsar glider]"},
		{"playlists.favourites = ['pulsar', 'maze']", "[pulsar maze glider]"},
		{"# none", "[glider]"},
	} {
		expectFavourites(t, startWith(step[0], l.Saved()), step[1])
		l.SetFile(mustParse(t, step[0]))
		expectFavourites(t, l, step[1])
	}
}
