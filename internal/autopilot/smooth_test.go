package autopilot

import (
	"testing"

	"lifepanel/engine"
)

func TestTheEndOfASmoothRunIsForeseen(t *testing.T) {
	for spelling, want := range map[string]engine.FateKind{
		"lenia/scutium": engine.Running, "lenia/s0.005": engine.Extinct, "lenia/scutium,s0.075": engine.Still,
	} {
		rule, _ := engine.ParseRule(spelling)
		b, _ := engine.New(engine.Config{Width: 64, Height: 64, Rule: rule})
		b.Soup(1, 35)
		f := newForesight(b.Clone())
		for known := false; !known; {
			known = f.work(7)
		}
		fate := f.outlook.Fate
		if fate.Kind != want || f.outlook.Over != fate.Since {
			t.Errorf("%s: %+v, want %v", spelling, f.outlook, want)
		}
		if lively := press(150).Judge(t.Context(), b).Good; want != engine.Still && lively != (want == engine.Running) {
			t.Errorf("%s: lively is %v", spelling, lively)
		}
		if want == engine.Extinct && fate != engine.Foresee(b, 100) {
			t.Errorf("%s: %+v, and the engine foresees %+v", spelling, fate, engine.Foresee(b, 100))
		}
	}
}
