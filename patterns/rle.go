package patterns

import (
	"errors"
	"fmt"
	"image"
	"strconv"
	"strings"
	"unicode/utf8"

	"lifepanel/engine"
	"lifepanel/internal/text"
)

// isRLEHeader reports whether a line starts like "x = 3, y = 3".
func isRLEHeader(line string) bool {
	key, _, found := strings.Cut(line, "=")
	return found && (isWord(key, "x") || isWord(key, "y") || isWord(key, "rule"))
}

// isBareRLE reports whether a file with no header starts like RLE, and not like a picture or prose.
func isBareRLE(file passage) bool {
	for _, line := range file.lines() {
		if !isData(line) {
			continue
		}
		data, _, ended := strings.Cut(line, "!")
		if !consistsOf(data, "0123456789bo.$ \tpqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWX") {
			return false
		}
		if strings.Contains(data, "$") || strings.ContainsAny(data, "123456789b") && strings.ContainsAny(data, "oOA") {
			return true
		}
		if ended {
			return consistsOf(data, "0123456789bo.AB")
		}
	}
	return false
}

// isProse tells words from RLE that uses letters of its own for live cells:
// those are one letter, or several from the end of the alphabet.
func isProse(data string) bool {
	first := strings.IndexAny(data, "acdefghijklmn")
	return first >= 0 && !strings.Contains(data, "$") && !consistsOf(data, "0123456789bo \t"+data[first:first+1])
}

// parseRLE reads a file whose header is the given line. Text above that is a
// comment, marked or not, since people copy the words around a pattern too.
func (p *parser) parseRLE(file passage, number int, header string) error {
	above, body := file.cut(number)
	if err := above.each(isTagged, p.readRLEComment); err != nil {
		return err
	}
	header, cells, err := cutHeader(header)
	if err == nil {
		err = p.readHeader(header)
	}
	if err != nil {
		return &lineError{number, err}
	}
	if cells != "" {
		body = passage{cells + "\n" + body.text, number}
	}
	// Some programs give the rule a line of its own.
	for number, line := range body.lines() {
		if !isRLEHeader(line) {
			break
		}
		if err := p.readHeader(line); err != nil {
			return &lineError{number, err}
		}
		_, body = body.cut(number)
	}
	return p.readRuns(body)
}

func (p *parser) readRLEComment(line string) error {
	if rest, ok := strings.CutPrefix(line, "#CXRLE"); ok {
		_, rest, _ = strings.Cut(rest, "Pos=")
		rest, _, _ = strings.Cut(rest, " ")
		if at, ok := parsePoint(rest); ok {
			p.position = &at
		}
	} else if tag, comment := cutTag(line); tag == 'r' {
		return p.setRule(comment)
	} else {
		p.describe(tag, comment)
	}
	return nil
}

// readHeader reads "x = 3, y = 3, rule = B3/S23". A value runs up to the next
// key, because rules hold commas. Keys it does not know are skipped.
func (p *parser) readHeader(line string) (err error) {
	const separators = ",; \t"
	key, rest, more := strings.Cut(line, "=")
	for more {
		var value, next string
		if value, rest, more = strings.Cut(rest, "="); more {
			value = strings.TrimSpace(value)
			split := strings.LastIndexAny(value, separators) + 1
			value, next = value[:split], value[split:]
		}
		switch value = strings.Trim(value, separators); strings.ToLower(strings.TrimSpace(key)) {
		case "x":
			p.size.X, err = parseSide("x", value)
		case "y":
			p.size.Y, err = parseSide("y", value)
		case "rule":
			err = p.setRule(value)
		}
		if err != nil {
			return err
		}
		key = next
	}
	return nil
}

func parseSide(key, value string) (int, error) {
	side, err := strconv.Atoi(value)
	switch {
	case side > engine.MaxSide:
		return 0, fmt.Errorf("%s = %s: %w", key, text.Line(value, 20), errTooLarge)
	case err != nil || side < 0:
		return 0, fmt.Errorf("%s = %s is not a size: write the header like x = 3, y = 3, rule = B3/S23", key, excerpt(value))
	}
	return side, nil
}

func (p *parser) readRuns(body passage) error {
	p.letters = p.history || p.Rule != nil && p.Rule.States() > 2 || !isUpperCased(body)
	if err := p.draw(body, p.scanRuns); err != nil {
		return err
	}
	if !p.ended && p.bounds.Empty() {
		return errors.New("the file ends before any cells: copy all of the pattern, up to the ! at its end")
	}
	box := image.Rectangle{Max: p.size}
	if p.position != nil && p.Board != (image.Point{}) && *p.Edges == engine.Wall {
		// Between walls the position decides the outcome. Golly counts from the grid's middle.
		if walls := (image.Rectangle{Max: p.Board}).Sub(p.Board.Div(2)).Sub(*p.position); p.bounds.In(walls) {
			box = walls
		}
	}
	if !box.Empty() && p.bounds.In(box) {
		p.Box = box.Sub(p.bounds.Min)
	}
	switch {
	case p.ended:
	case p.rows < p.size.Y:
		p.Notes = append(p.Notes, fmt.Sprintf("the file ends without ! after %d of %d rows, so it may be cut short", p.rows, p.size.Y))
	case min(p.size.X, p.size.Y) > 0 && !p.bounds.In(image.Rectangle{Max: p.size}):
		p.Notes = append(p.Notes, fmt.Sprintf("the file has no ! and runs past its header's %dx%d, so text after the pattern may have been read as cells",
			p.size.X, p.size.Y))
	}
	if p.walls {
		p.Notes = append(p.Notes, "LifeHistory's boundary cells (F) are not supported, and are plain dead cells here")
	}
	return nil
}

// isUpperCased reports whether the data spells b and o as B and O.
func isUpperCased(body passage) bool {
	live := false
	for _, line := range body.lines() {
		if isTagged(line) {
			continue
		}
		data, _, ended := strings.Cut(line, "!")
		if strings.ContainsAny(data, ".A") {
			return false
		}
		if live = live || strings.ContainsAny(data, "Oo"); ended {
			break
		}
	}
	return live
}

// scanRuns plots the runs of the data. Counts and positions stop growing at
// maxCoordinate, which no live cell may reach, so that they never overflow.
func (p *parser) scanRuns(body passage, plot plot) error {
	var at image.Point
	count, lastLine := -1, 0 // -1 is no count, which means a length of 1
	for number, line := range body.lines() {
		if !isData(line) && !strings.HasPrefix(line, "!") {
			continue
		}
		lastLine = number
		if data, _, _ := strings.Cut(line, "!"); isProse(data) {
			return &lineError{number, fmt.Errorf("%s is not RLE data: end the pattern with !, or start a comment with #C", excerpt(line))}
		}
		for i := 0; i < len(line); i++ {
			c, length := line[i], max(count, -count)
			switch {
			case c == ' ' || c == '\t':
				continue
			case '0' <= c && c <= '9':
				count = min(max(count, 0), maxCoordinate/10)*10 + int(c-'0')
				continue
			case c == '!':
				p.ended = true
				return nil
			case c == '$':
				if length > 0 {
					at = image.Pt(0, min(at.Y+length, maxCoordinate))
				}
			default:
				state, size, err := p.state(line[i:])
				switch {
				case state == 0 || length == 0:
				case at.X+length >= maxCoordinate || at.Y >= maxCoordinate:
					err = errTooLarge
				default:
					err = plot(at, length, state)
				}
				if err != nil {
					return &lineError{number, err}
				}
				at.X, p.rows = min(at.X+length, maxCoordinate), at.Y+1
				i += size - 1
			}
			count = -1
		}
	}
	if count >= 0 {
		return &lineError{lastLine, fmt.Errorf("the file ends after the count %d: copy all of the pattern, up to the ! at its end", count)}
	}
	return nil
}

// lettersPerPrefix is the number of capitals that stand for states, A to X.
// Higher states put one of p to y in front.
const lettersPerPrefix = 24

// state reads the cell that data starts with, and returns how many bytes it took.
func (p *parser) state(data string) (s engine.State, size int, err error) {
	isState := func(c byte) bool { return p.letters && 'A' <= c && c <= 'X' }
	var state int
	switch c := data[0]; {
	case c == 'b' || c == '.' || c == 'B' && !p.letters:
		return 0, 1, nil
	case isState(c):
		state, size = int(c-'A')+1, 1
	case 'p' <= c && c <= 'y' && len(data) > 1 && isState(data[1]):
		state, size = int(c-'o')*lettersPerPrefix+int(data[1]-'A')+1, 2
	case 'a' <= c && c <= 'z' || c == '*' || 'A' <= c && c <= 'Z' && !p.letters:
		return 1, 1, nil
	default:
		r, _ := utf8.DecodeRuneInString(data)
		return 0, 0, fmt.Errorf("unexpected %q in %s: RLE has counts, b for dead, o for live, $ to end a row and ! to finish", r, excerpt(data))
	}
	switch {
	case p.history:
		p.walls = p.walls || state == 6
		state %= 2
	case p.Rule != nil && state >= p.Rule.States():
		return 0, 0, fmt.Errorf("%q is state %d, but the rule %s has %d states: correct the rule in the header", data[:size], state, p.Rule, p.Rule.States())
	case state > 255:
		return 0, 0, fmt.Errorf("%q is not a state: the highest is yO, 255", data[:size])
	}
	return engine.State(state), size, nil
}
