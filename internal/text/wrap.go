package text

import (
	"bytes"
	"strings"
	"unicode/utf8"
)

// A Wrapper fills lines with words. A word wider than a line gets one to itself.
type Wrapper struct {
	bytes.Buffer
	Width  int    // of a line, in characters, without Indent
	Gap    string // between two words on a line
	Indent string // before each line but the first
	column int
}

// Add appends a word, on a new line if it does not fit on this one.
func (w *Wrapper) Add(word string) {
	length := utf8.RuneCountInString(word)
	if w.column > 0 && w.column+len(w.Gap)+length > w.Width {
		w.WriteString("\n" + w.Indent)
		w.column = 0
	} else if w.column > 0 && w.Gap != "" {
		w.WriteString(w.Gap)
		w.column += len(w.Gap)
	}
	w.WriteString(word)
	w.column += length
}

// Wrap returns a paragraph as whole lines for a terminal of 80 columns. The
// first starts with lead, and the others are indented as far.
func Wrap(lead, paragraph string) string {
	w := Wrapper{Width: 79 - len(lead), Gap: " ", Indent: strings.Repeat(" ", len(lead))}
	for word := range strings.FieldsSeq(paragraph) {
		w.Add(word)
	}
	return lead + w.String() + "\n"
}
