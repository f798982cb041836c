package settings

import (
	"strings"
	"testing"

	"lifepanel/internal/hardware/panels"
)

func TestOtherEncodingsGetTheLineAndTheRemedy(t *testing.T) {
	for text, line := range map[string]string{
		"[life]\npattern = \"caf\xe9\"":                "line 2",
		"[life]\npattern = caf\xe9 # one":              "line 2",
		"[life]\nspeed\xa0=\xa05":                      "line 2",
		"[life]\nrule = \x93seeds\x94":                 "line 2",
		"\n[palettes.gr\xfcn]\ncolors = ['red']":       "line 2",
		"[playlists.a]\nitems = [\n'caf\xe9',\n]":      "line 2",
		"[[playlists.a.items]]\n\npattern = 'caf\xe9'": "line 3",
		"\x00[\x00l\x00i\x00f\x00e\x00]":               "line 1",
		"\xff\xfe\x00\x00#\x00\x00\x00":                "line 1",
		"# mine\u2028[life]\u2028speed = 5":            "line 1",
	} {
		_, err := Parse(panels.Catalog, "f", []byte(text))
		if err == nil || !strings.Contains(err.Error(), "f: "+line) || !strings.Contains(err.Error(), "save the file as UTF-8") {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestAccentsMayBeSeparateFromTheirLetters(t *testing.T) {
	for _, names := range [][2]string{{"gr\u00fcn", "gru\u0308n"}, {"gru\u0308n", "gr\u00fcn"}} {
		f := mustParse(t, "[life]\npalette = '"+names[0]+"'\n[palettes.'"+names[1]+"']\ncolors = ['#00ff00']")
		if got := f.Settings().Life.Palette.Name; got != names[1] {
			t.Errorf("%+q chooses the palette %+q", names[0], got)
		}
	}
}
