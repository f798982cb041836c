package text

import (
	"strings"
	"testing"
)

func TestWrap(t *testing.T) {
	long := strings.Repeat("é", 75)
	for paragraph, want := range map[string]string{
		"a  b\nc":           "- a b c\n",
		long + " a b":       "- " + long + " a\n  b\n",
		long + long + " ab": "- " + long + long + "\n  ab\n",
	} {
		if got := Wrap("- ", paragraph); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
