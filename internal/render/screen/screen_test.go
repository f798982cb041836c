package screen

import "testing"

func TestHintOnOneLine(t *testing.T) {
	for want, hint := range map[string]Hint{
		"":                         nil,
		"Turn: move  Push: choose": {{"Turn", "move"}, {"Push", "choose"}},
		"Locked  Hold: unlock":     {{"", "Locked"}, {"Hold", "unlock"}},
	} {
		if got := hint.String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
