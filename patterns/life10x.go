package patterns

import (
	"fmt"
	"image"
	"regexp"
	"strconv"
	"strings"
)

// maxCoordinate bounds positions in a file, so that sums and differences of them fit 32 bits.
const maxCoordinate = 1_000_000_000

// lifeMark is a line such as "#Life 1.05".
var lifeMark = regexp.MustCompile(`^#(?i:Life)\s*(?:(1\.0[56])|([\d.]+)$)`)

// parsePoint reads two whole numbers with spaces, a comma or a semicolon between them.
func parsePoint(text string) (image.Point, bool) {
	const separators = " \t,;"
	split := strings.IndexAny(text, separators)
	if split < 0 {
		return image.Point{}, false
	}
	x, errX := strconv.Atoi(text[:split])
	y, errY := strconv.Atoi(strings.Trim(text[split:], separators))
	return image.Pt(x, y), errX == nil && errY == nil && min(x, y) >= -maxCoordinate && max(x, y) <= maxCoordinate
}

func errNotPoint(text string) error {
	return fmt.Errorf("%s is not a position: write two whole numbers of up to 9 digits, like -1 2", excerpt(text))
}

// parseLife reads the # lines that Life 1.05 and 1.06 share, and then the cells with scan.
func (p *parser) parseLife(file passage, scan scanner) error {
	if err := file.each(isTagged, func(line string) error {
		_, isMark := cutPrefixFold(line, "#Life")
		switch tag, comment := cutTag(line); {
		case tag == 'N' && comment == "": // "normal" rules
			return p.setRule("B3/S23")
		case tag == 'R':
			return p.setRule(comment)
		case !isMark:
			p.describe(tag, comment)
		}
		return nil
	}); err != nil {
		return err
	}
	return p.draw(file, scan)
}

// scanBlocks plots Life 1.05: pictures, each after a line "#P x y" that places it.
func scanBlocks(file passage, plot plot) error {
	var at image.Point
	return file.each(func(line string) bool { return isData(line) || strings.HasPrefix(line, "#P") }, func(line string) error {
		position, ok := strings.CutPrefix(line, "#P")
		if !ok { // an empty row is written "."
			at.Y++
			return scanRow(line, image.Pt(at.X, at.Y-1), false, plot)
		}
		position = strings.TrimSpace(position)
		if at, ok = parsePoint(position); !ok && position != "" {
			return errNotPoint(position)
		}
		return nil
	})
}

// scanPoints plots Life 1.06: a line "x y" for each live cell.
func scanPoints(file passage, plot plot) error {
	return file.each(isData, func(line string) error {
		if at, ok := parsePoint(line); ok {
			return plot(at, 1, 1)
		}
		return errNotPoint(line)
	})
}
