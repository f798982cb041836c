package sim

import (
	"testing"

	"lifepanel/engine"
)

func TestARuleStartsAlikeInAnySpelling(t *testing.T) {
	for _, p := range engine.Presets() {
		rule, err := engine.ParseRule(p.Rule.String())
		if got, _ := (Start{Rule: rule}).soup(); got != p.Start || err != nil {
			t.Errorf("%s starts as %+v, want %+v: %v", p.Rule, got, p.Start, err)
		}
	}
}
