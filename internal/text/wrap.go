package text

import (
	"strings"
	"unicode/utf8"
)

const columns = 79

// Wrap returns the paragraph as whole lines. The first starts with lead, and
// the others are indented as far.
func Wrap(lead, paragraph string) string {
	var b strings.Builder
	line, gap := lead, ""
	for word := range strings.FieldsSeq(paragraph) {
		if gap != "" && utf8.RuneCountInString(line+gap+word) > columns {
			b.WriteString(line + "\n")
			line, gap = strings.Repeat(" ", utf8.RuneCountInString(lead)), ""
		}
		line, gap = line+gap+word, " "
	}
	return b.String() + line + "\n"
}
