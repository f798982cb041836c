package text

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// invisibles undoes what editors and web pages slip into text unseen.
var invisibles = strings.NewReplacer(
	"\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\u0085", "\n", "\u2028", "\n", "\u2029", "\n",
	"\u00a0", " ", "\u2002", " ", "\u2003", " ", "\u2007", " ", "\u2009", " ", "\u202f", " ", "\u3000", " ", "\f", " ",
	"\ufeff", "", "\u200b", "", "\u200e", "", "\u200f", "", "\u2060", "", "\u00ad", "", "\x1a", "",
)

// Decode returns a file's text in UTF-8 with "\n" for line ends. UTF-32 is known
// by its byte order mark, and UTF-16 by its mark or the zero byte in its first
// character. In any other file, each byte that is not UTF-8 is Windows-1252.
// It reports false if the file or its text is longer than limit bytes.
func Decode(data []byte, limit int) (string, bool) {
	if len(data) > limit {
		return "", false
	}
	starts := func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }
	// These decoders do not fail: they put U+FFFD for what is invalid.
	switch even := data[:len(data)&^1]; {
	case len(even) == 0:
	case starts("\xff\xfe\x00\x00"), starts("\x00\x00\xfe\xff"):
		data, _ = utf32.UTF32(utf32.LittleEndian, utf32.UseBOM).NewDecoder().Bytes(data)
	case starts("\xff\xfe"), starts("\xfe\xff"), data[0] != 0 && data[1] == 0:
		data, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Bytes(even)
	case data[0] == 0 && data[1] != 0:
		data, _ = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder().Bytes(even)
	}
	if !utf8.Valid(data) {
		mended := make([]byte, 0, min(3*len(data), limit)+utf8.UTFMax)
		for len(data) > 0 && len(mended) <= limit {
			r, size := utf8.DecodeRune(data)
			if size == 1 {
				r = charmap.Windows1252.DecodeByte(data[0])
			}
			mended, data = utf8.AppendRune(mended, r), data[size:]
		}
		data = mended
	}
	if len(data) > limit {
		return "", false
	}
	return invisibles.Replace(keepCommentsWhole(string(data))), true
}

// rareLineEnds are Unicode's own line ends.
const rareLineEnds = "\u0085\u2028\u2029"

// keepCommentsWhole turns rareLineEnds into spaces in the lines that start with
// # or !, unless they are the only line ends in the text.
func keepCommentsWhole(s string) string {
	if !slices.ContainsFunc([]rune(rareLineEnds), func(r rune) bool { return strings.ContainsRune(s, r) }) ||
		!strings.ContainsAny(strings.TrimSpace(s), "\r\n") {
		return s
	}
	begun, comment := false, false
	return strings.Map(func(r rune) rune {
		switch rare := strings.ContainsRune(rareLineEnds, r); {
		case rare && comment:
			return ' '
		case rare || r == '\r' || r == '\n':
			begun, comment = false, false
		case !begun && !strings.ContainsRune(" \t>\ufeff", r):
			begun, comment = true, r == '#' || r == '!'
		}
		return r
	}, s)
}
