package playlist

import (
	"image"
	"math/rand/v2"
	"testing"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/app/play"
	"lifepanel/internal/autopilot"
	"lifepanel/internal/library"
	"lifepanel/internal/settings"
)

func TestAllChoicesButTheLastResortMustDifferFromTheLastScene(t *testing.T) {
	set := (*settings.File)(nil).Settings()
	set.Panel.Width, set.Panel.Height = 32, 8
	soup, _ := engine.New(engine.Config{Width: 32, Height: 8, Rule: engine.Life()})
	soup.Soup(1, 35)
	seen := autopilot.Rehearsal{Window: image.Pt(32, 8), Most: 30, Strict: true, Speed: 10, Work: 1 << 20}.Judge(t.Context(), soup).Impression
	s := Source{Settings: &set, Library: library.Builtin(), Random: rand.New(rand.NewPCG(1, 1))}
	other, _ := engine.ParseRule("highlife")
	s.Variety.Played(play.Request{Item: play.Item{Impression: seen}}, other, s.Now, time.Hour) // so that Life is due
	choices, others := varietyChoices(s), 0
	for i, r := range choices {
		if r.Unlike[0].Like(seen) != (i < len(choices)-1) {
			t.Errorf("choice %d of %d must differ from %+v", i+1, len(choices), r.Unlike)
		}
		if r.Rule != nil && r.Rule != engine.Life() {
			others++
		}
	}
	if others == 0 {
		t.Error("there is nothing but Life to choose from")
	}
}
