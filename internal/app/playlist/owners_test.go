package playlist

import (
	"errors"
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"lifepanel/engine"
	"lifepanel/internal/app/play"
	"lifepanel/internal/library"
	"lifepanel/internal/settings"
)

// If every choice failed its rehearsal, a soup of the owner's rule would stand in, and that is usually Life.
func TestWithLifeLeftOutOtherRulesAreTheLastResort(t *testing.T) {
	set := (*settings.File)(nil).Settings()
	set.Variety.Exclude = []string{"life"}
	s := Source{Settings: &set, Library: library.Builtin(), Random: rand.New(rand.NewPCG(1, 1))}
	for _, p := range engine.Presets() {
		s.Variety.rules = append(s.Variety.rules, p.Rule)
	}
	choices := varietyChoices(s)
	for _, r := range choices {
		if r.Source == play.Soup && r.Rule == engine.Life() {
			t.Error("a soup of Life is offered")
		}
	}
	if len(choices) < 20 {
		t.Errorf("only %d scenes are offered", len(choices))
	}
}

func TestVarietyOffersWhatIsTheOwnersAndNothingLeftOut(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"mine", "old/other", "recent/2030-01-01-1"} {
		path := filepath.Join(dir, name+".rle")
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte("b2o$2o$bo!"), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	set := (*settings.File)(nil).Settings()
	set.Panel.Width, set.Panel.Height = 64, 32
	set.Variety.Exclude = []string{"maze", "Spaceship", "acorn", "old", "aquarium"}
	set.Playlists = []settings.Playlist{{Name: settings.FavouritesPlaylist, Items: []settings.Item{{Scene: "marked"}}}}
	s := Source{
		Settings: &set, Library: library.Scan(dir), Room: image.Pt(64, 32), Random: rand.New(rand.NewPCG(1, 1)),
		HasScene: func(string) bool { return true },
	}
	offered := map[string]int{}
	for range 400 {
		for _, r := range varietyChoices(s) {
			switch offered[restName(r)]++; {
			case r.Pattern != nil:
				offered[r.Pattern.Group.Name]++
			case r.Source == play.Aquarium:
				offered["aquarium"]++
			case r.Rule != nil:
				offered[set.RuleName(r.Rule)]++
			}
		}
	}
	for _, name := range []string{"maze", "spaceship", "acorn", "other", "aquarium", "2030-01-01-1"} {
		if offered[name] > 0 {
			t.Errorf("%s is offered", name)
		}
	}
	if offered["mine"] == 0 || offered["methuselah"] == 0 || offered["coral"] == 0 || offered["marked"] < 25 || offered["marked"] > 75 {
		t.Errorf("for 400 scenes: %v", offered)
	}
}
