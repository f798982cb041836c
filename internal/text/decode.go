package text

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
)

// Stray stands in decoded text for a byte that was not UTF-8. It does no harm in
// a comment. Anywhere else a reader answers it with [ErrNotUTF8].
const Stray = "\ufffd"

// ErrNotUTF8 is the fault of a line that has [Stray] outside a comment.
var ErrNotUTF8 = errors.New("this line has a byte that is not UTF-8: save the file as UTF-8")

// invisibles undoes what editors and web pages slip into text unseen.
var invisibles = strings.NewReplacer(
	"\r\r\n", "\n", "\r\n", "\n", "\r", "\n",
	"\u00a0", " ", "\u2002", " ", "\u2003", " ", "\u2007", " ", "\u2009", " ", "\u202f", " ", "\u3000", " ", "\f", " ",
	"\ufeff", "", "\u200b", "", "\u200e", "", "\u200f", "", "\u2060", "", "\u00ad", "", "\x1a", "",
)

// Decode returns the text of a file in UTF-8, or in UTF-16 with its byte order
// mark, with "\n" for line ends. It reports false if the file or its text is longer than limit bytes.
func Decode(data []byte, limit int) (string, bool) {
	if len(data) > limit {
		return "", false
	}
	var decoded strings.Builder
	decoded.Grow(len(data))
	source := transform.NewReader(bytes.NewReader(data), transform.Chain(unicode.BOMOverride(transform.Nop), runes.ReplaceIllFormed()))
	// io.Copy's own buffer would be 32 KB of garbage for each of thousands of small patterns.
	_, _ = io.CopyBuffer(&decoded, io.LimitReader(source, int64(limit)+1), make([]byte, 256)) // Neither end can fail.
	if decoded.Len() > limit {
		return "", false
	}
	return Replace(decoded.String(), invisibles), true
}

// Replace is like [strings.Replacer.Replace], for texts so long that its second copy of them matters.
func Replace(s string, r *strings.Replacer) string {
	var replaced strings.Builder
	replaced.Grow(len(s))
	_, _ = r.WriteString(&replaced, s) // A Builder cannot fail.
	return replaced.String()
}
