package text

import (
	"strings"
	"testing"
)

func TestPrintable(t *testing.T) {
	for in, want := range map[string]string{
		"Gosper’s gun\nline two": "Gosper’s gun\nline two",
		"\x1b[2Jgone\r":          `\x1b[2Jgone\r`,
		"a\tb":                   "a b",
		"caf\xe9":                `caf\xe9`,
		"\u009b31m \u202eright":  `\u009b31m \u202eright`,
		"\U000e0041\ufffd":       `\U000e0041` + "\ufffd",
	} {
		if got := Printable(in); got != want {
			t.Errorf("Printable(%q) = %q, want %q", in, got, want)
		}
	}
}

func TestLine(t *testing.T) {
	for in, want := range map[string]string{"äöüß": "äöüß", "äöüßx": "äöüß...", "a\nb": `a\nb`} {
		if got := Line(in, 4); got != want {
			t.Errorf("Line(%q, 4) = %q, want %q", in, got, want)
		}
	}
}

func TestList(t *testing.T) {
	for in, want := range map[string]string{"": "", "a": "a", "a b": "a or b", "a b c": "a, b or c"} {
		if got := List(strings.Fields(in)); got != want {
			t.Errorf("List(%q) = %q, want %q", in, got, want)
		}
	}
}

func TestSuggest(t *testing.T) {
	known := []string{"speed", "rule", "max_age", "brightness", "gosper-glider-gun", "color_order", "x"}
	for word, want := range map[string]string{
		"sped": "speed", "SPEED": "speed", "rlue": "rule", "Max-Age": "max_age", "brigthnes": "brightness",
		"bright": "brightness", "gosper": "gosper-glider-gun", "colour order": "color_order", "speed_limit": "speed",
		"banana": "", "": "", "y": "", strings.Repeat("speed", 1000): "",
	} {
		if got, ok := Suggest(word, known); got != want || ok != (want != "") {
			t.Errorf("Suggest(%.20q) = %q, %v, want %q", word, got, ok, want)
		}
	}
}

func TestLabel(t *testing.T) {
	for in, want := range map[string]string{"\ta\tb\n": "a b", "\x1b[2J\u202e": "[2J", "äöüßäöü": "äöüßäö..."} {
		if got := Label(in, 6); got != want {
			t.Errorf("Label(%q, 6) = %q, want %q", in, got, want)
		}
	}
}
