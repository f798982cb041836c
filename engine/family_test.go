package engine

import "testing"

func TestTraitsOfEachFamily(t *testing.T) {
	seen := map[Family]bool{}
	for _, c := range []struct {
		rule              string
		kind              StateKind
		live              int
		scrolls, usesSeed bool
	}{
		{"life", PlainStates, 1, false, false},
		{"star-wars", DyingStates, 1, false, false},
		{"tlife", PlainStates, 1, false, false},
		{"rule-30", PlainStates, 1, true, false},
		{"two-layer", LayerStates, 3, false, false},
		{"quadlife", ColonyStates, 4, false, false},
		{"genetic", PlainStates, 3, true, true},
		{"R2,C5,M0,S3..5,B4..4,NC", DyingStates, 1, false, false},
		{"wireworld", PlainStates, 3, false, false},
		{"lenia", LevelStates, 255, false, false},
	} {
		rule := mustRule(t, c.rule)
		f := rule.Family()
		seen[f] = true
		if f.StateKind() != c.kind || LiveStates(rule) != c.live || f.Scrolls() != c.scrolls || f.UsesSeed() != c.usesSeed {
			t.Errorf("%s has %+v and %d live states", c.rule, f.describe().traits, LiveStates(rule))
		}
	}
	if len(seen) != len(families) {
		t.Errorf("only %d of %d families are listed here", len(seen), len(families))
	}
}
