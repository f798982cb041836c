package main

import (
	"testing"

	"lifepanel/engine"
)

func TestTheSearchTellsAGoodEggFromABadOne(t *testing.T) {
	scutium, _ := engine.SpeciesNamed("scutium")
	s := newSearch(scutium.Rule(), scutium.Mass, 1)
	good, bad := design{turns: 1, middle: scutium.Egg}, design{turns: 1, middle: scutium.Egg[:1]}
	s.lay(good.egg(), 0.3)
	if _, hatched := s.watch(); !hatched {
		t.Error("the built-in egg does not hatch")
	}
	if s.judge(&bad); bad.hatched != 0 || bad.score > 0.5 {
		t.Errorf("a round egg, which has no way to face, gets %+v", bad)
	}
}
