package patterns

import (
	"fmt"
	"image"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// The characters that pictures of patterns are usually drawn with. What 0, and
// any other character, stands for depends on the rest of the picture.
const (
	deadMarks = ".-_·□░"
	liveMarks = "Oo*Xx1@#■█●"
	// faintMarks are dead in a picture with one other character and no mark for dead cells. The faintest comes first.
	faintMarks = "b0,⬜○◦☐▢▫⚪◻oO⬛"
	brackets   = "[]{}()"
	// maxMarks is more than the different characters of any picture.
	maxMarks = 32
)

// letterPairs are initials of words for dead and live.
var letterPairs = []string{"DA", "DL", "FT", "NY", "WB", "da", "dl", "ft", "ny", "wb"}

var decimalRow = regexp.MustCompile(`(?m)^[01]\.0[\deE+]* [01]\.0`)

// A pictureStyle says how the rows of one picture are written.
type pictureStyle struct {
	separator  string // between the cells of a table, in which an empty cell is dead
	counts     bool   // a number repeats the mark after it
	spaces     bool   // are dead cells, and not just layout
	dead, live string
}

// styleOf looks at all the rows of a picture, and notes any doubt about how to read them.
func (p *parser) styleOf(file passage, isRow func(string) bool, indented bool) *pictureStyle {
	s := new(pictureStyle)
	for _, separator := range []string{"\t", ",", ";", "|", " "} {
		// Spaces make a table only of decimal numbers. Between other marks they are layout, or dead cells.
		if s.separator == "" && (separator != " " || strings.Contains(file.text, "1.0") && decimalRow.MatchString(file.text)) && strings.Contains(file.text, separator) && isTable(file, isRow, separator) {
			s.separator = separator
		}
	}
	var marks []rune
	var first string
	varied, zeroFirst := false, false
	for _, row := range file.rows(isRow) {
		if first == "" {
			first = strings.TrimSpace(row)
		}
		varied = varied || strings.TrimSpace(row) != "" && strings.TrimSpace(row) != first
		for _, r := range s.marksOf(row) {
			if !isLayout(r) && len(marks) < maxMarks && !slices.Contains(marks, r) {
				marks = append(marks, r)
			}
		}
		s.counts = s.counts || s.separator == "" && hasCount(row)
		zeroFirst = zeroFirst || startsNumberWithZero(row)
	}
	// Digits alone are not counts, for they have nothing to repeat.
	if s.counts = s.counts && !zeroFirst && slices.ContainsFunc(marks, func(r rune) bool { return !isDigit(r) && !strings.ContainsRune(deadMarks, r) }); s.counts {
		marks = slices.DeleteFunc(marks, isDigit)
	}
	layout := layoutOf(file, isRow)
	if s.assign(marks, varied, layout.gaps) {
		p.note("the picture was read with %q for dead and %q for live cells: draw it with . and O if that is wrong", s.dead, s.live)
	}
	if s.spaces = indented && s.dead == ""; s.separator == "" && indented {
		layout.noteDoubts(p, s.spaces)
	}
	return s
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

// isLayout is also true of the selector that follows some emoji.
func isLayout(r rune) bool { return r == ' ' || r == '\t' || r == '\n' || r == '\ufe0f' }

// hasCount reports whether a row has digits that cannot be cells.
func hasCount(row string) bool {
	return strings.ContainsAny(row, "23456789") || strings.Contains(row, "10") || strings.Contains(row, "11")
}

// startsNumberWithZero is true of a row in which 0 must be a cell.
func startsNumberWithZero(row string) bool {
	for i := range len(row) {
		if row[i] == '0' && (i == 0 || !isDigit(rune(row[i-1]))) {
			return true
		}
	}
	return false
}

// cellIn returns the mark in a cell of a table, which is "" for an empty one.
func cellIn(field string) string {
	field = strings.Trim(field, " \t\n\"'\ufe0f"+brackets)
	switch {
	case strings.EqualFold(field, "true"):
		return "1"
	case strings.EqualFold(field, "false"):
		return "0"
	case len(field) > 2 && isDigit(rune(field[0])) && strings.ContainsAny(field, ".eE"):
		if n, err := strconv.ParseFloat(field, 64); err == nil && (n == 0 || n == 1) {
			return strconv.Itoa(int(n))
		}
	}
	return field
}

// isTable reports whether the separator is used, and has at most one mark between it and the next.
func isTable(file passage, isRow func(string) bool, separator string) bool {
	used := false
	for _, row := range file.rows(isRow) {
		used = used || strings.Contains(row, separator)
		for field := range strings.SplitSeq(row, separator) {
			for i := range cellIn(field) {
				if i > 0 {
					return false
				}
			}
		}
	}
	return used
}

// marksOf returns a row with a character for each cell. An empty cell of a table becomes a space.
func (s *pictureStyle) marksOf(row string) string {
	if s.separator == "" {
		return strings.Trim(row, "\n\""+brackets)
	}
	var marks strings.Builder
	for field := range strings.SplitSeq(row, s.separator) {
		if mark := cellIn(field); mark == "" {
			marks.WriteByte(' ')
		} else {
			marks.WriteString(mark)
		}
	}
	return marks.String()
}

// assign decides which of a picture's characters are dead and which live, and
// reports whether that was a guess. Those that it leaves out are faults.
func (s *pictureStyle) assign(marks []rune, varied, gaps bool) (guessed bool) {
	var other []rune
	for _, r := range marks {
		switch {
		case strings.ContainsRune(deadMarks, r):
			s.dead += string(r)
		case strings.ContainsRune(liveMarks, r):
			s.live += string(r)
		default:
			other = append(other, r)
		}
	}
	all := string(marks)
	switch {
	case string(other) == "0" && (strings.Contains(s.live, "1") || s.dead == "" && (s.live != "" || !varied)):
		s.dead += "0"
	case string(other) == "0":
		guessed, s.live = s.live != "", s.live+"0"
	case len(other) == 1 && s.live == "" && unicode.IsPrint(other[0]) && !isDigit(other[0]) && (s.dead != "" || varied):
		s.live = string(other)
	case len(marks) != 2 || strings.ContainsAny(all, "23456789"):
	case s.dead == all: // two marks for dead and none for live
		if marks[1] == '.' || marks[0] != '.' && strings.IndexRune(deadMarks, marks[1]) < strings.IndexRune(deadMarks, marks[0]) {
			slices.Reverse(marks)
		}
		s.dead, s.live, guessed = string(marks[0]), string(marks[1]), true
	case s.dead == "" && (!gaps || s.live != all):
		return s.assignPair(string(marks[0]), string(marks[1]))
	}
	return guessed
}

// assignPair is assign for two characters, of which neither is a usual mark for dead cells.
func (s *pictureStyle) assignPair(a, b string) (guessed bool) {
	rank := func(mark string) int {
		switch {
		case strings.Contains(faintMarks, mark):
			return strings.Index(faintMarks, mark)
		case strings.Contains(liveMarks, mark):
			return len(faintMarks) + 1
		}
		return len(faintMarks)
	}
	isUsual := func(mark string) bool { return strings.Contains(liveMarks, mark) }
	if slices.Contains(letterPairs, b+a) || !slices.Contains(letterPairs, a+b) && rank(b) < rank(a) {
		a, b = b, a
	}
	switch {
	case slices.Contains(letterPairs, a+b):
		s.dead, s.live = a, b
		return true
	case rank(a) == rank(b):
		return false
	case isUsual(a) && !isUsual(b): // O with a character that has no usual meaning
		a, b = b, a
	}
	s.dead, s.live = a, b
	return isUsual(a) || a == "⬛" || !strings.Contains(faintMarks, a)
}

// scanRow plots one line of a picture, starting at a point.
func (s *pictureStyle) scanRow(row string, at image.Point, plot plot) error {
	count := 0
	for _, r := range s.marksOf(row) {
		length := max(count, 1)
		switch {
		case s.counts && isDigit(r):
			count = min(count, maxCoordinate/100)*10 + int(r-'0')
			continue
		case r == ' ' && (s.spaces || s.separator != "") || strings.ContainsRune(s.dead, r):
		case strings.ContainsRune(s.live, r):
			if err := plot(at, length, 1); err != nil {
				return err
			}
		case isLayout(r):
			continue
		default:
			return fmt.Errorf("%s is not part of a pattern (unexpected %q): draw rows with . and O and start comments with !, or %s",
				excerpt(row), r, formatsHint)
		}
		if count, at.X = 0, at.X+length; at.X > maxCoordinate {
			return errTooLarge
		}
	}
	if count > 0 {
		return fmt.Errorf("%s ends in a count: put . or O after it", excerpt(row))
	}
	return nil
}

// layout is how a picture uses white space.
type layout struct {
	gaps, runs bool    // some marks have white space between them, and some have none
	innerTabs  bool    // or tabs that indent some rows more than others
	ragged     bool    // the rows after the first are not equally indented
	columns    [2]bool // whether the even and the odd columns have marks
}

func layoutOf(file passage, isRow func(string) bool) (l layout) {
	rows, lastIndent := 0, ""
	for _, row := range file.rows(isRow) {
		marks := strings.TrimSpace(row)
		if marks == "" {
			continue
		}
		indent, _, _ := strings.Cut(row, marks)
		l.gaps = l.gaps || strings.ContainsAny(marks, " \t")
		l.innerTabs = l.innerTabs || strings.Contains(marks, "\t") || rows > 0 && strings.Count(indent, "\t") != strings.Count(lastIndent, "\t")
		l.ragged = l.ragged || rows > 1 && indent != lastIndent
		rows, lastIndent = rows+1, indent
		column, afterMark := len(indent), false
		for _, r := range marks {
			if !isLayout(r) {
				l.runs, l.columns[column%2] = l.runs || afterMark, true
			}
			column, afterMark = column+1, !isLayout(r)
		}
	}
	return l
}

func (l layout) noteDoubts(p *parser, spacesAreCells bool) {
	const remedy = "draw every dead cell as . if that is wrong"
	switch {
	case spacesAreCells && l.innerTabs:
		p.note("the picture's tabs were skipped, and not read as dead cells: " + remedy)
	case spacesAreCells && l.gaps && l.columns[0] != l.columns[1]:
		p.note("each space in the picture was read as a dead cell, and not as a gap between cells: " + remedy)
	case !spacesAreCells && (l.gaps && l.runs || l.ragged):
		p.note("the picture's spaces were skipped, and not read as dead cells: " + remedy)
	}
}
