package font

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestSheetsAreRegular(t *testing.T) {
	for sheet, f := range map[string]*Font{smallSheet: Small, largeSheet: Large} {
		for strip := range strings.SplitSeq(strings.TrimSpace(sheet), "\n\n") {
			lines := strings.Split(strip, "\n")
			names := strings.Fields(lines[0])
			if rows := len(lines) - 1; rows != f.Height && rows != f.Cap {
				t.Errorf("strip %q has %d rows", names, rows)
			}
			for _, line := range lines[1:] {
				rows := strings.Fields(line)
				if len(rows) != len(names) {
					t.Fatalf("strip %q has a row of %d glyphs", names, len(rows))
				}
				for i, row := range rows {
					if len(row) != f.Width(names[i]) || strings.Trim(row, "#.") != "" {
						t.Errorf("glyph %s has the row %q", names[i], row)
					}
				}
			}
		}
	}
}

func TestEveryCharacterHasItsOwnShape(t *testing.T) {
	characters := []rune("▶⏸⏭⚄✕★⚠✓°€£¥µ±×²³←→↑↓")
	for r := '!'; r <= '~'; r++ {
		characters = append(characters, r)
	}
	for _, f := range []*Font{Small, Large} {
		for i, r := range characters {
			if slices.Max(f.Glyph(r)) == 0 {
				t.Errorf("%c is blank at height %d", r, f.Cap)
			}
			for _, other := range characters[:i] {
				sameLetter := f == Small && strings.EqualFold(string(r), string(other))
				if slices.Equal(f.Glyph(r), f.Glyph(other)) != sameLetter {
					t.Errorf("%c and %c at height %d: want the same shape only for one letter in two cases", r, other, f.Cap)
				}
			}
		}
	}
}

func TestStandIns(t *testing.T) {
	if a, b := utf8.RuneCountInString(foreign), utf8.RuneCountInString(familiar); a != b {
		t.Fatalf("%d characters have %d stand-ins", a, b)
	}
	for r, want := range map[rune]rune{'é': 'e', 'Ü': 'U', '’': '\'', '•': '·', '生': '?', -1: '?', '\x1b': ' '} {
		if !slices.Equal(Large.Glyph(r), Large.Glyph(want)) {
			t.Errorf("%q is not shown as %q", r, want)
		}
	}
}

func TestCommonSpeedsFitEightDots(t *testing.T) {
	for _, text := range []string{"0.1", "10", "60", "S3"} {
		if w := Small.Width(text); w > 8 {
			t.Errorf("%q is %d dots wide", text, w)
		}
	}
}

func TestBreak(t *testing.T) {
	for _, c := range []struct {
		text       string
		width      int
		line, rest string
	}{
		{"", 10, "", ""},
		{"AB CD", 17, "AB CD", ""},
		{"AB CD", 16, "AB", "CD"},
		{"AB CD EF", 17, "AB CD", "EF"},
		{"ABCD  EF", 3, "ABCD", "EF"},
		{"ABCD", 3, "ABCD", ""},
	} {
		if line, rest := Small.Break(c.text, c.width); line != c.line || rest != c.rest {
			t.Errorf("Break(%q, %d) = %q, %q, want %q, %q", c.text, c.width, line, rest, c.line, c.rest)
		}
	}
}
