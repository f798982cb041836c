// Package text helps to word messages about text that came from outside:
// it makes such text safe to print, and guesses what a mistyped word meant.
package text

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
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
		case size == 1:
			fmt.Fprintf(&b, `\x%02x`, s[0])
		case r <= 0xffff:
			fmt.Fprintf(&b, `\u%04x`, r)
		default:
			fmt.Fprintf(&b, `\U%08x`, r)
		}
		s = s[size:]
	}
	return b.String()
}

// Line is like [Text], but gives one line of at most limit characters of s,
// followed by "..." if s had more.
func Line(s string, limit int) string {
	count := 0
	for i := range s {
		if count == limit {
			s = s[:i] + "..."
			break
		}
		count++
	}
	return strings.ReplaceAll(Printable(s), "\n", `\n`)
}

// List joins words as "a, b or c".
func List(words []string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	last := len(words) - 1
	return strings.Join(words[:last], ", ") + " or " + words[last]
}

// Fold returns the form in which names are compared: lower case, without
// spaces, dashes and underscores.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || unicode.Is(unicode.Dash, r) || unicode.IsSpace(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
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

// distance counts the slips of a typist, for whom two swapped letters are one.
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
