package banner

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"lifepanel/internal/render/font"
)

// Longest is the most characters in a message.
const Longest = 500

// spelled has the characters that Unicode does not take apart into what the fonts have.
var spelled = strings.NewReplacer(
	"ß", "ss", "æ", "ae", "Æ", "AE", "œ", "oe", "Œ", "OE", "ø", "o", "Ø", "O", "ł", "l", "Ł", "L", "đ", "d", "Đ", "D",
	"ð", "d", "Ð", "D", "þ", "th", "Þ", "TH", "ı", "i", "‘", "'", "’", "'", "“", `"`, "”", `"`, "„", `"`, "′", "'", "″", `"`,
	"«", `"`, "»", `"`, "‐", "-", "–", "-", "—", "-", "−", "-", "⁄", "/", "÷", "/", "≤", "<=", "≥", ">=", "≠", "!=", "≈", "~",
	"μ", "µ", "º", "°", "˚", "°", "⬅", "←", "➡", "→", "⬆", "↑", "⬇", "↓",
)

// piece matches what is folded as one: a raised number, a lowered one, or else a character.
var piece = regexp.MustCompile(`(?s)([⁰¹²³⁴-⁹⁺⁻ⁿ]+)|([₀-₉]+)|.`)

// Fold returns a message as the fonts can draw it: on one line, and without
// accents. What they lack becomes a question mark when it is drawn.
func Fold(message string) (string, error) {
	if count := utf8.RuneCountInString(norm.NFC.String(message)); count > Longest {
		return "", fmt.Errorf("the message has %d characters; shorten it to %d", count, Longest)
	}
	folded, _ := fold(message)
	if folded == "" {
		return "", fmt.Errorf("the message is empty; give 1 to %d characters", Longest)
	}
	return folded, nil
}

// Lacking returns the characters of a message that are drawn as question marks, once each.
func Lacking(message string) []rune {
	_, lacking := fold(message)
	return lacking
}

// fold never lets digits meet that were not written side by side as plain digits: 1½ is not 11/2, nor 10⁴ 104.
func fold(message string) (folded string, lacking []rune) {
	plain := true // the last piece is no fraction, power or the like
	for _, match := range piece.FindAllStringSubmatch(norm.NFC.String(message), -1) {
		written, raised, lowered := match[0], match[1] != "", match[2] != ""
		first, _ := utf8.DecodeRuneInString(written)
		shown, ok := drawable(written)
		if !ok && !slices.Contains(lacking, first) {
			lacking = append(lacking, first)
		}
		if shown == "" {
			continue
		}
		meet := folded != "" && isDigit(folded[len(folded)-1]) && isDigit(shown[0])
		switch {
		case raised && shown != written:
			folded += "^"
		case meet && lowered:
			folded += "_"
		case meet && (!plain || !unicode.IsDigit(first)):
			folded += " "
		}
		folded, plain = folded+shown, unicode.IsDigit(first)
	}
	return strings.Join(strings.Fields(folded), " "), lacking
}

func isDigit(b byte) bool { return b >= '0' && b <= '9' }

// drawable returns a piece in characters that the fonts have, or else as it is, with false.
func drawable(written string) (string, bool) {
	// The stroke through ≮ and its like is no accent: without it they mean the opposite.
	const negation = '\u0338'
	if r, _ := utf8.DecodeRuneInString(written); unicode.IsControl(r) && !unicode.IsSpace(r) {
		return "?", false
	}
	written = spelled.Replace(written)
	if r, size := utf8.DecodeRuneInString(written); size == len(written) && font.Has(r) && !unicode.IsLetter(r) && r != '…' {
		return written, true
	}
	bare := spelled.Replace(strings.Map(func(r rune) rune {
		switch {
		case r != negation && unicode.In(r, unicode.Mn, unicode.Cf):
			return -1
		case unicode.IsSpace(r):
			return ' '
		}
		return r
	}, norm.NFKD.String(written)))
	if strings.ContainsFunc(bare, func(r rune) bool { return !font.Has(r) }) {
		return written, false
	}
	return bare, true
}
