package cells

import (
	"fmt"
	"image/color"
	"testing"

	"lifepanel/engine"
	"lifepanel/internal/render/palette"
	"lifepanel/internal/render/pixel"
)

// tableWith returns a rule in which every live cell dies.
func tableWith(t *testing.T, states int, colors string) engine.Rule {
	t.Helper()
	text := fmt.Sprintf("@RULE T\n@TABLE\nn_states:%d\nneighborhood:oneDimensional\nsymmetries:none\n", states)
	for state := range states {
		text += fmt.Sprintf("%d,0,0,0\n", state)
	}
	rule, err := engine.ParseTable(text + "@COLORS\n" + colors)
	if err != nil {
		t.Fatal(err)
	}
	return rule
}

func TestEveryStateOfATableIsLitInAColourOfItsOwn(t *testing.T) {
	red := pixel.Of(color.RGBA{255, 0, 0, 255})
	for _, c := range []struct {
		states int
		colors string
		first  pixel.Color // 0 for any
	}{
		{2, "1 255 0 0", red},
		{4, "1 255 0 0\n2 0 0 9\n3 0 0 0", red},
		{3, "0 255 255 255\n1 0 0 0\n2 255 0 0", pixel.White},
		{3, "0 255 255 255\n1 0 0 0\n2 0 0 0", 0},
		{256, "", 0},
	} {
		var tones tones
		tones.setColor(tableWith(t, c.states, c.colors), &palette.Builtin()[0])
		seen := map[pixel.Color]bool{}
		for state, tone := range tones[1:c.states] {
			if !tone.Lit() || seen[tone] || state == 0 && c.first != 0 && tone != c.first {
				t.Errorf("%d states, %q: state %d is %x", c.states, c.colors, state+1, tone)
			}
			seen[tone] = true
		}
	}
}

func TestAMonochromePanelShowsWhatHappensUnderATable(t *testing.T) {
	wireWorld, _ := engine.ParseRule("wireworld")
	for rule, want := range map[engine.Rule][3]bool{
		wireWorld:           {true, false, true},
		tableWith(t, 4, ""): {true, true, true},
		tableWith(t, 4, "1 90 90 90\n2 62 62 62\n3 0 255 0"):  {false, false, true},
		tableWith(t, 4, "1 90 90 90\n2 62 62 62\n3 70 70 70"): {true, true, true},
	} {
		var tones tones
		tones.setMono(rule)
		if got := [3]bool{tones[1].Lit(), tones[2].Lit(), tones[3].Lit()}; got != want {
			t.Errorf("%v: states 1 to 3 are lit as %v, want %v", engine.Colors(rule), got, want)
		}
	}
}
