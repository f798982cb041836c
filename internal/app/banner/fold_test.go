package banner

import (
	"regexp"
	"strings"
	"testing"
	"unicode"

	"lifepanel/internal/render/font"
)

func TestSignsAndNumbers(t *testing.T) {
	for text, want := range map[string]string{
		"21°C ±2 €5 £3 4×5 m² m³ 9µs ←↑→↓": "21°C ±2 €5 £3 4×5 m² m³ 9µs ←↑→↓",
		"21℃ 9μs 20º ➡️ −3":                "21°C 9µs 20° → -3",
		"10² 10⁴ 2²³ 10⁻³ 2⁴5":             "10² 10^4 2^23 10^-3 2^4 5",
		"1½ ½ ¼¾ 1\u200b⅓":                 "1 1/2 1/2 1/4 3/4 1 1/3",
		"CO₂ 101₂ ①② １２ 1…3":               "CO2 101_2 1 2 12 1...3",
		"1≠2 3≮2 5‰ ٣ 🎉🎉\x07":              "1!=2 3≮2 5‰ ٣ 🎉🎉?",
	} {
		if got, err := Fold(text); got != want {
			t.Errorf("%q folds to %q, %v; want %q", text, got, err, want)
		}
	}
	if got := string(Lacking("é? 3≮2 日 🎉🎉\x07\n")); got != "≮日🎉\x07" {
		t.Errorf("lacking %q", got)
	}
}

func TestNoSignJoinsTheNumbersBesideIt(t *testing.T) {
	apart := regexp.MustCompile(`^7\D(.*\D)?7$`)
	for r := range rune(0x1FC00) {
		if !unicode.In(r, unicode.No, unicode.Nl, unicode.S, unicode.P) {
			continue
		}
		got, lacking := fold("7" + string(r) + "7")
		if !apart.MatchString(got) || strings.ContainsFunc(got, func(r rune) bool { return !font.Has(r) }) != (lacking != nil) {
			t.Errorf("7%c7 folds to %q", r, got)
		}
	}
}
