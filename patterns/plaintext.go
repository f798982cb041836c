package patterns

import (
	"fmt"
	"image"
	"strings"
)

// The characters that pictures of patterns are drawn with.
const (
	deadMarks = ".-_0·□░"
	liveMarks = "Oo*Xx1@#■█●"
)

// parsePlaintext reads a picture with a line for each row, and "!" before comments.
func (p *parser) parsePlaintext(file passage) error {
	// Where # draws the cells, it cannot also start a comment.
	hashesAreCells := true
	for _, line := range file.lines() {
		hashesAreCells = hashesAreCells && (!isData(line) || consistsOf(line, "# "+deadMarks))
	}
	if err := file.each(isComment, p.readPictureComment); err != nil {
		return err
	}
	isRow := func(line string) bool { return !isComment(line) || hashesAreCells && isHashRow(line) }

	// Spaces are dead cells in a picture that has no other mark for them, and else only layout.
	spacesAreCells := true
	for _, line := range file.lines() {
		spacesAreCells = spacesAreCells && (!isRow(line) || !strings.ContainsAny(line, deadMarks))
	}
	return p.draw(file, func(file passage, plot plot) error {
		number, y := file.first, 0
		for line := range strings.Lines(file.text) {
			if isRow(trimLine(line)) {
				if err := scanRow(strings.TrimLeft(line, ">"), image.Pt(0, y), spacesAreCells, plot); err != nil {
					return &lineError{number, err}
				}
				y++
			}
			number++
		}
		return nil
	})
}

func isHashRow(line string) bool { return isTagged(line) && consistsOf(line, "#. ") }

func (p *parser) readPictureComment(line string) error {
	comment := line[1:]
	if isTagged(line) {
		_, comment = cutTag(line)
	}
	if rule, ok := cutPrefixFold(strings.TrimSpace(comment), "rule:"); ok {
		return p.setRule(rule)
	} else if line[0] != '`' && !isHashRow(line) {
		p.describe('C', comment)
	}
	return nil
}

// scanRow plots one line of a picture, starting at a point.
func scanRow(line string, at image.Point, spacesAreCells bool, plot plot) error {
	for _, r := range line {
		switch {
		case r == '.' || r == ' ' && spacesAreCells || strings.ContainsRune(deadMarks, r):
			at.X++
		case strings.ContainsRune(liveMarks, r):
			if err := plot(at, 1, 1); err != nil {
				return err
			}
			at.X++
		case r != ' ' && r != '\t' && r != '\n':
			return fmt.Errorf("%s is not part of a pattern (unexpected %q): draw rows with . and O and start comments with !, or %s",
				excerpt(line), r, formatsHint)
		}
	}
	return nil
}
