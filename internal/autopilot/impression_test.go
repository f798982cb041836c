package autopilot

import (
	"image"
	"testing"

	"lifepanel/engine"
)

// unasked returns a strict rehearsal of half a minute, and the goal of a rule's own start on a board that fills the panel.
func unasked(rule string, width, height int) (Rehearsal, Goal) {
	goal := lifeGoal([2]int{width, height})
	goal.Config.Rule, _ = engine.ParseRule(rule)
	preset, _ := engine.PresetOf(goal.Config.Rule)
	goal.Start = preset.Start
	return Rehearsal{Window: image.Pt(width, height), Least: 100, Most: 300, Strict: true, Speed: 10, Work: 1 << 21}, goal
}

func found(t *testing.T, r Rehearsal, goal Goal, leeway Leeway) (*engine.Board, Verdict) {
	t.Helper()
	b, verdict, err := r.Search(t.Context(), goal, leeway, 1)
	if err != nil {
		t.Fatal(err)
	}
	return b, verdict
}

func TestStaticIsRefusedAndGoodScenesAreKept(t *testing.T) {
	for _, c := range []struct {
		rule          string
		width, height int
		good          bool
	}{
		{"gnarl", 64, 32, false}, {"orthogonal", 64, 32, false}, {"34-life", 64, 32, false}, {"seeds", 32, 8, false},
		{"twin-layers", 8, 8, false}, {"rule-30", 32, 8, false},
		{"life", 64, 32, true}, {"life", 32, 8, true}, {"star-wars", 64, 32, true}, {"virus", 64, 32, true}, {"rule-30", 64, 32, true},
	} {
		r, goal := unasked(c.rule, c.width, c.height)
		b, verdict := found(t, r, goal, OwnStart)
		if verdict.Good != c.good {
			t.Errorf("%+v: the span is %d", c, verdict.Span)
		}
		if r.Strict = false; !r.Judge(t.Context(), b).Good {
			t.Errorf("%+v: it is refused even when asked for", c)
		}
	}
}

func TestABoilingRuleGetsAKaleidoscopeBeforeItIsDropped(t *testing.T) {
	r, goal := unasked("34-life", 32, 8)
	if _, verdict := found(t, r, goal, Mirrors); !verdict.Good || verdict.Impression.mirrors != 2 || !verdict.Impression.Smears() {
		t.Errorf("%+v", verdict)
	}
	if _, verdict := found(t, r, goal, OtherStarts); verdict.Impression.mirrors != 0 {
		t.Errorf("with symmetry ruled out: %+v", verdict)
	}
}

// Each of these is busy enough from start to end.
func TestABusySceneEndsWhenItTurnsDull(t *testing.T) {
	begin := func(rule string, width, height int, start engine.Start) *engine.Board {
		_, goal := unasked(rule, width, height)
		b, _ := engine.New(goal.Config)
		b.Begin(start, 1, 0)
		return b
	}
	stripes := begin("life", 61, 8, engine.Start{})
	for y := range 8 {
		for _, x := range []int{3, 4, 9, 20, 22, 23, 41} {
			stripes.Set(x, y, 1)
		}
	}
	ships := begin("brians-brain", 256, 32, engine.Start{})
	for x := 0; x < 256; x += 32 {
		for y := range 2 {
			ships.Set(x, x/16+y, 1)
			ships.Set(x+1, x/16+y, 2)
		}
	}
	for name, c := range map[string]struct {
		board *engine.Board
		by    int
	}{
		"bands that stand":        {begin("anneal", 128, 64, engine.Start{Density: 50}), 130},
		"a town within its walls": {begin("walled-cities", 64, 32, engine.Start{Shape: engine.Patch, Size: 24, Density: 40}), 250},
		"stripes":                 {stripes, 60},
		"a few ships in the dark": {ships, 60},
	} {
		r, _ := unasked("life", c.board.Width(), c.board.Height())
		span := r.Judge(t.Context(), c.board).Span
		if r.Repeats = true; span > c.by || r.Judge(t.Context(), c.board).Span != r.Most { // which leaves only the count of busy cells
			t.Errorf("%s: the span is %d, and %d by busy cells", name, span, r.Judge(t.Context(), c.board).Span)
		}
	}
}

func TestMoreOfTheSameIsRefused(t *testing.T) {
	r, goal := unasked("life", 32, 8)
	life, verdict := found(t, r, goal, OwnStart)
	_, goal = unasked("day-and-night", 32, 8)
	_, other := found(t, r, goal, OwnStart)
	_, goal = unasked("drylife", 32, 8)
	_, twin := found(t, r, goal, OwnStart)
	for name, c := range map[string]struct {
		recent     Recent
		mono, good bool
	}{
		"after its like, in one colour":  {Recent{twin.Impression}, true, false},
		"after another, in one colour":   {Recent{other.Impression, twin.Impression}, true, true},
		"after its like, in colour":      {Recent{twin.Impression, other.Impression}, false, true},
		"after two like it, in colour":   {Recent{twin.Impression, verdict.Impression}, false, false},
		"as the first of all, in colour": {Recent{}, false, true},
	} {
		if r.Recent, r.Mono = c.recent, c.mono; r.Judge(t.Context(), life).Good != c.good {
			t.Errorf("%s: want %v for %+v after %+v", name, c.good, verdict.Impression, c.recent)
		}
	}
}

func TestOneColourShowsNoDyingCells(t *testing.T) {
	r, goal := unasked("brians-brain", 32, 8)
	b, colour := found(t, r, goal, OwnStart)
	r.Mono = true
	if mono := r.Judge(t.Context(), b); mono.Impression.lit == 0 || mono.Impression.lit > 0.7*colour.Impression.lit {
		t.Errorf("%+v in one colour, and %+v in many", mono, colour)
	}
}
