// Package text handles text that came from outside: it decodes files, makes
// their text safe to print, wraps it, and guesses what a mistyped word meant.
package text

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// Printable returns s with everything that a terminal would obey or hide spelled
// out as an escape, such as \x1b. Newlines stay, and a tab becomes a space.
func Printable(s string) string {
	var b strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case r == '\t':
			b.WriteByte(' ')
		case r == '\n' || unicode.IsGraphic(r) && (r != utf8.RuneError || size > 1):
			b.WriteString(s[:size])
		default:
			b.WriteString(strings.Trim(strconv.Quote(s[:size]), `"`))
		}
		s = s[size:]
	}
	return b.String()
}

// Line is like [Printable], but gives one line of at most limit characters of s,
// followed by "..." if s had more.
func Line(s string, limit int) string {
	return strings.ReplaceAll(Printable(shorten(s, limit)), "\n", `\n`)
}

// Name is [Line] for the name or path of a file, which may hold newlines.
func Name(path string) string { return Line(path, 4096) }

// Label is like [Line], for a title or a name: it leaves out what Line would
// spell as an escape. The result does not keep s in memory.
func Label(s string, limit int) string {
	return strings.Clone(strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return ' '
		} else if !unicode.IsGraphic(r) {
			return -1
		}
		return r
	}, shorten(s, limit))))
}

func shorten(s string, limit int) string {
	for i := range s {
		if limit--; limit < 0 {
			return s[:i] + "..."
		}
	}
	return s
}

// List joins words as "a, b or c".
func List(words []string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	last := len(words) - 1
	return strings.Join(words[:last], ", ") + " or " + words[last]
}

// Fold returns the form in which names are compared: lower case, with accents
// composed, and without full-width letters, spaces, dashes and underscores.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if r >= utf8.RuneSelf {
			r = cmp.Or(width.LookupRune(r).Folded(), r)
		}
		if r == '_' || unicode.Is(unicode.Dash, r) || unicode.IsSpace(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFC.String(name))
}

// longestName bounds the work of Suggest, which is quadratic in the length.
const longestName = 100

// Suggest returns the known word that word most likely meant, if any is close.
// Of equally close words it takes the first.
func Suggest(word string, known []string) (string, bool) {
	word = Fold(word)
	length := utf8.RuneCountInString(word)
	if length == 0 || length > longestName {
		return "", false
	}
	best, bestDistance := "", max(1, length/3)+1
	for _, candidate := range known {
		if d := distance(word, Fold(candidate)); d < bestDistance && d < length {
			best, bestDistance = candidate, d
		}
	}
	if best != "" {
		return best, true
	}
	for _, candidate := range known {
		name := Fold(candidate)
		if min(length, len(name)) >= 3 && (strings.Contains(name, word) || strings.HasPrefix(word, name)) {
			return candidate, true
		}
	}
	return "", false
}

// distance counts typing mistakes. Two swapped letters count as one.
func distance(word, name string) int {
	best := levenshtein.ComputeDistance(word, name)
	if best != 2 {
		return best
	}
	letters := []rune(word)
	for i := 1; i < len(letters); i++ {
		letters[i-1], letters[i] = letters[i], letters[i-1]
		if string(letters) == name {
			return 1
		}
		letters[i-1], letters[i] = letters[i], letters[i-1]
	}
	return best
}
