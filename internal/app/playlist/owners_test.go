package playlist

import (
	"math/rand/v2"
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
