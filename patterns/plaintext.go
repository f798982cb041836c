package patterns

import (
	"image"
	"regexp"
	"strings"
	"unicode/utf8"
)

// dblifeMove is a line of dblife's commands, which says where the picture starts: "5k10h@!".
var dblifeMove = regexp.MustCompile(`^(\d*[hjkl])+@!?$`)

// parsePlaintext reads a picture with a line for each row, and "!" before comments.
func (p *parser) parsePlaintext(file passage) error {
	// Where # draws the cells, it cannot also start a comment.
	hashesAreCells, begun := true, false
	for number, line := range file.lines() {
		if !isData(line) {
			continue
		}
		isMove := strings.Contains(line, "@") && dblifeMove.MatchString(line)
		if isMove && begun {
			return &lineError{number, unsupported("dblife's move %s in the middle of a picture is not supported: keep one picture to a file", excerpt(line))}
		}
		begun = begun || !isMove
		hashesAreCells = hashesAreCells && (isMove || consistsOf(line, hashRowMarks))
	}
	isRow := func(line string) bool {
		if isComment(line) {
			return hashesAreCells && isHashRow(line)
		}
		return !isBrackets(line) && !isSeparatorHint(line) && (!strings.Contains(line, "@") || !dblifeMove.MatchString(line))
	}
	if err := file.each(isComment, func(line string) error {
		if isRow(line) {
			return nil
		}
		return p.readPictureComment(line)
	}); err != nil {
		return err
	}
	style := p.styleOf(file, isRow, true)
	var size image.Point
	scan := func(plot plot) error {
		size = image.Point{}
		for number, row := range file.rows(isRow) {
			if err := style.scanRow(row, image.Pt(0, size.Y), plot); err != nil {
				return &lineError{number, err}
			}
			size = image.Pt(max(size.X, utf8.RuneCountInString(style.marksOf(row))), size.Y+1)
		}
		return nil
	}
	if err := p.measure(scan); err != nil {
		return err
	}
	if size != p.Board || p.bounds.Empty() {
		return p.fill(scan, p.middle())
	}
	// It shows the whole board, as [WritePlaintext] does, so the cells keep their places.
	p.Box = image.Rectangle{Max: size}.Sub(p.bounds.Min)
	return p.fill(scan, size.Div(-2))
}

// isBrackets is true of the lines that open and close an array in a program.
func isBrackets(line string) bool {
	return strings.ContainsAny(line, brackets) && consistsOf(line, brackets+",; ")
}

// isSeparatorHint is true of the line "sep=," that tells a spreadsheet how to read a file.
func isSeparatorHint(line string) bool {
	return strings.HasPrefix(line, "sep=") && len(line) <= len("sep=,")
}

// endsInCells matches the row of a table that starts with a spreadsheet's error, such as #N/A.
var endsInCells = regexp.MustCompile(`^#[A-Z/0]+[!?]?([,;\t].?)+$`)

const hashRowMarks = "#0b \t,;|" + deadMarks

func isHashRow(line string) bool { return isTagged(line) && consistsOf(line, hashRowMarks) }

func (p *parser) readPictureComment(line string) error {
	comment := line[1:]
	if isTagged(line) {
		_, comment = cutTag(line)
	}
	rule, isRule := cutPrefixFold(strings.TrimSpace(comment), "rule:")
	switch {
	case isRule:
		return p.setRule(rule)
	case isTagged(line) && strings.Contains(line, ".") && consistsOf(line, "."+liveMarks):
		p.note("%s was read as a comment, and not as cells: draw all live cells with the same character", excerpt(line))
	case isHashRow(line):
	case endsInCells.MatchString(line):
		p.note("%s was read as a comment, and not as cells: correct its first cell", excerpt(line))
	case isTagged(line):
		return p.readComment(line)
	case line[0] == '!':
		p.remarkOnRule(comment)
		p.describe('C', comment)
	}
	return nil
}
