package playlist

import (
	"math/rand/v2"
	"slices"
	"testing"

	"lifepanel/internal/app/play"
	"lifepanel/internal/library"
	"lifepanel/internal/settings"
)

func TestVarietyHasTheAquariumOnColourPanelsWithRoom(t *testing.T) {
	for _, c := range []struct {
		width, height int
		mono, want    bool
	}{{32, 32, false, true}, {64, 64, false, true}, {32, 32, true, false}, {16, 16, false, false}, {64, 8, false, false}} {
		set := (*settings.File)(nil).Settings()
		set.Panel.Width, set.Panel.Height, set.Panel.Mono = c.width, c.height, c.mono
		s, got := Source{Settings: &set, Library: library.Builtin(), Random: rand.New(rand.NewPCG(1, 1))}, false
		for range 60 {
			got = got || slices.ContainsFunc(varietyChoices(s), func(r play.Request) bool { return r.Source == play.Aquarium })
		}
		if got != c.want {
			t.Errorf("%+v: offered is %v", c, got)
		}
	}
}
