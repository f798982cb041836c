package patterns

import (
	"fmt"
	"image"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// lifeMark is a line such as "#Life 1.05".
var lifeMark = regexp.MustCompile(`^#(?i:Life)\s*(?:(1\.0\d)|([\d.]+)$)`)

const pointSeparators = " \t,;"

// parsePoint reads two whole numbers with spaces, a comma or a semicolon between them.
func parsePoint(text string) (image.Point, bool) {
	split := strings.IndexAny(text, pointSeparators)
	if split < 0 {
		return image.Point{}, false
	}
	x, errX := strconv.Atoi(text[:split])
	y, errY := strconv.Atoi(strings.Trim(text[split:], pointSeparators))
	return image.Pt(x, y), errX == nil && errY == nil && min(x, y) >= -maxCoordinate && max(x, y) <= maxCoordinate
}

func errNotPoint(text string) error {
	return fmt.Errorf("%s is not a position: write two whole numbers of up to 9 digits, like -1 2", excerpt(text))
}

// cutBlockStart returns what follows "#P", unless that starts a word as in "#Period 30".
func cutBlockStart(line string) (position string, ok bool) {
	position, ok = strings.CutPrefix(line, "#P")
	return strings.TrimSpace(position), ok && (!strings.ContainsFunc(position, unicode.IsLetter) || strings.ContainsAny(position[:1], " \t+-0123456789"))
}

// isNumbers is true of a line that is meant as a position, and not as a row of a picture.
func isNumbers(line string) bool {
	return consistsOf(line, "0123456789+-"+pointSeparators) && strings.ContainsAny(line, "0123456789") &&
		(strings.ContainsAny(line, pointSeparators) || !consistsOf(line, "01-"))
}

// parseLife reads Life 1.02 to 1.06 and Xlife. Their cells are lines "x y", or
// pictures that each follow a line "#P x y", or both.
func (p *parser) parseLife(file passage) error {
	normal := false
	if err := file.each(isTagged, func(line string) error {
		switch tag, comment := cutTag(line); {
		case tag == 'N' && comment == "":
			normal = true
		case tag == 'I':
			return unsupported("Xlife's inclusion of one pattern in another (%s) is not supported: %s", excerpt(line), saveWhole)
		case tag == 'R' && comment != "" && !isNumbers(comment):
			return p.setRule(comment)
		case !lifeMark.MatchString(line):
			return p.readComment(line)
		}
		return nil
	}); err != nil {
		return err
	}
	if normal && p.Rule == nil {
		_ = p.setRule("B3/S23") // which cannot fail
	}
	isRow := func(line string) bool { return isData(line) && !isNumbers(line) }
	style := p.styleOf(file, isRow, false)
	return p.draw(func(plot plot) error { return scanLife(file, style, plot) })
}

const saveWhole = "save it from Xlife as one picture or as RLE"

func scanLife(file passage, style *pictureStyle, plot plot) error {
	var pen, origin image.Point // of the next row, and of positions
	return file.each(func(line string) bool { return isData(line) || isTagged(line) }, func(line string) error {
		if position, ok := cutBlockStart(line); ok {
			if pen, ok = parsePoint(position); !ok && position != "" {
				return errNotPoint(position)
			}
			return nil
		}
		if isTagged(line) {
			if tag, offset := cutTag(line); tag == 'A' || tag == 'R' && (offset == "" || isNumbers(offset)) {
				origin, _ = parsePoint(offset)
			}
			return nil
		}
		if !isNumbers(line) { // an empty row is written "."
			pen.Y++
			return style.scanRow(line, image.Pt(pen.X, pen.Y-1), plot)
		}
		at, ok := parsePoint(line)
		if !ok || !at.Add(origin).In(everywhere) {
			return errNotPoint(line)
		}
		return plot(at.Add(origin), 1, 1)
	})
}

// isListOfPoints tells an unmarked list of positions from a picture in 0 and 1 with gaps between its cells.
func (p *parser) isListOfPoints(file passage) bool {
	seen, repeats := map[image.Point]bool{}, false
	for _, line := range file.lines() {
		if !isData(line) {
			continue
		}
		at, ok := parsePoint(line)
		if !consistsOf(line, "01"+pointSeparators) || ok && max(at.X, at.Y) > 1 {
			return true
		}
		repeats = repeats || !ok || seen[at] || strings.Count(line, "\t")+strings.Count(line, ",")+strings.Count(line, ";") > 1
		seen[at] = true
	}
	if !repeats {
		p.note("the lines were read as positions, and not as a picture in 0 and 1: start with #Life 1.06 to confirm that, or draw with . and O")
	}
	return !repeats
}
