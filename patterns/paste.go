package patterns

import (
	"errors"
	"regexp"
	"strings"
)

var headerStart = regexp.MustCompile(`x *=[\d, ]*y *=`)

// findInlineHeader finds an RLE header that a paste has left behind other text
// on its line: a quotation mark, a code fence, or a forum's "Code: Select all".
// Only the first candidate is tried, and it counts only if RLE follows it.
func findInlineHeader(file passage) (number int, header string, ok bool) {
	for number, line := range file.lines() {
		start := headerStart.FindStringIndex(line)
		if start == nil || line[0] == '!' {
			continue
		}
		header = line[start[0]:]
		hasCells := strings.Contains(header, "$") || strings.Contains(header, "o!")
		// A comment may speak of a position, but then it names no rule.
		if hasCells || line[0] != '#' || strings.Contains(header, "rule") {
			_, below := file.cut(number)
			return number, header, hasCells || isBareRLE(below)
		}
	}
	return 0, "", false
}

// hashShape hides the # with which a rule of Larger than Life may end.
var hashShape = strings.NewReplacer(",N#", ",N_", ",n#", ",n_")

// cutHeader separates a header from a remark after it, or from cells that follow on
// its line because a paste has lost the line break.
func cutHeader(line string) (header, cells string, err error) {
	mark := strings.IndexAny(hashShape.Replace(line), "#$!")
	switch {
	case mark < 0:
		return line, "", nil
	case line[mark] == '#':
		return line[:mark], "", nil
	}
	// The cells start after the last value. Without a space there, "S232bo$" could be split in two ways.
	equals := strings.LastIndexByte(strings.ReplaceAll(line[:mark], "==", "__"), '=') // a MAP rule may end in two
	value := strings.TrimLeft(line[equals+1:mark], " \t")
	space := strings.LastIndexAny(value, " \t")
	if space < 0 {
		return "", "", errors.New("the header runs into the cells: put a line break between them")
	}
	split := mark - len(value) + space
	return line[:split], line[split:], nil
}
