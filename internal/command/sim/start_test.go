package sim

import (
	"testing"

	"lifepanel/engine"
)

func TestNamingARuleLeavesItsNotationsStartAlone(t *testing.T) {
	presets := engine.Presets()
	if last := presets[firstPresets-1].Name; last != "genetic" {
		t.Fatalf("the first presets end with %s: add new ones at the end", last)
	}
	for i, p := range presets {
		for text, own := range map[string]bool{p.Name: true, p.Title: true, p.Rule.String(): i < firstPresets || p.Rule.Family() == engine.RuleTable} {
			var want engine.Start
			if own {
				want = p.Start
			}
			if got, _ := (Start{Rule: p.Rule, RuleNamed: IsRuleName(text)}).soup(); got != want {
				t.Errorf("%s starts as %+v, want %+v", text, got, want)
			}
		}
	}
}
