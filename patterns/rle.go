package patterns

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"iter"
	"regexp"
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

const rleMarks = "0123456789bo.$ \tpqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWX"

// isBareRLE reports whether a file with no header starts like RLE, and not like a picture or prose.
func isBareRLE(file passage) bool {
	lines, runs, rows, live := 0, false, false, false
	for _, line := range file.lines() {
		if line == "!" && (runs || rows) {
			return true
		} else if !isData(line) {
			continue
		}
		data, _, ended := strings.Cut(line, "!")
		if !consistsOf(data, rleMarks) {
			return rows || runs && lines == 1
		}
		lines++
		live, rows = live || !consistsOf(data, "0123456789b.$ \t"), rows || strings.Contains(data, "$")
		runs = runs || strings.ContainsAny(data, "123456789b") && strings.ContainsAny(data, "oOA")
		if rows && live || ended {
			return rows || runs || consistsOf(data, "0123456789bo.AB")
		}
	}
	// Several lines with nothing to end a row are the rows of a picture.
	return lines == 1 && (runs || rows)
}

// isPicture reports whether the lines below an RLE header are rows by themselves.
func (p *parser) isPicture(body passage) bool {
	lines := 0
	for _, line := range body.lines() {
		if isData(line) {
			if lines++; strings.ContainsAny(line, "$!") {
				return false
			}
		}
	}
	return lines > 1 && lines == p.size.Y
}

// looksLikeCells is true of text that is RLE, or a row of a picture, and not words.
func looksLikeCells(line string) bool {
	data, _, _ := strings.Cut(line, "!")
	return consistsOf(data, rleMarks) && strings.Contains(data, "$") && strings.ContainsAny(data, "oA") && !strings.Contains(data, " ") ||
		consistsOf(data, "0123456789bo") && strings.Contains(data, "o") && strings.ContainsAny(data, "123456789") ||
		consistsOf(line, ".O*") && strings.Contains(line, ".") && strings.ContainsAny(line, "O*")
}

// noteUnread tells of cells or a rule in the text before or after the pattern.
func (p *parser) noteUnread(unread passage, where string) {
	for number, line := range unread.lines() {
		if isData(line) && (looksLikeCells(line) || headerStart.MatchString(line) && isRLEHeader(line)) {
			p.note("line %d looks like more of a pattern, but was not read, as it comes %s: keep each pattern in a file of its own", number, where)
			return
		} else if !isTagged(line) {
			p.remarkOnRule(strings.TrimPrefix(line, "!"))
		}
	}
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
	if err := above.each(isTagged, p.readComment); err != nil {
		return err
	}
	p.noteUnread(above, "before the header")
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
		var err error
		switch tag, comment := cutTag(line + "  "); {
		case isRLEHeader(line):
			err = p.readHeader(line)
		case isTagged(line) && tag == 'r' && p.Rule == nil:
			err = p.setRule(comment)
		case isTagged(line):
			p.remarkOnRule(comment)
		case line != "":
			return p.readBody(body.from(number))
		}
		if err != nil {
			return &lineError{number, err}
		}
	}
	return p.readRuns(passage{})
}

func (p *parser) readBody(body passage) error {
	if p.isPicture(body) {
		return cmp.Or(body.each(isData, refuseStray), p.parsePlaintext(body))
	}
	return p.readRuns(body)
}

const headerSeparators = ",; \t"

// headerKey matches the start of a field. An = at the end of a value, as a MAP rule has, starts none.
var headerKey = regexp.MustCompile(`(?:^|[,; \t])([\pL_][\w-]{0,19})[ \t]*=`)

// headerFields yields the keys and values in "x = 3, y = 3, rule = B3/S23". A value runs up to the next key, because rules hold commas.
func headerFields(line string) iter.Seq2[string, string] {
	return func(yield func(key, value string) bool) {
		key, rest, _ := strings.Cut(line, "=")
		for {
			rest = strings.TrimLeft(rest, " \t")
			m := headerKey.FindStringSubmatchIndex(rest)
			if m != nil && m[2] == 0 && !isRLEHeader(rest[:m[1]]) { // the value itself
				skipped := m[1]
				m = headerKey.FindStringSubmatchIndex(rest[skipped:])
				for i := range m {
					m[i] += skipped
				}
			}
			if m == nil {
				yield(strings.TrimSpace(key), strings.Trim(rest, headerSeparators))
				return
			}
			if !yield(strings.TrimSpace(key), strings.Trim(rest[:m[2]], headerSeparators)) {
				return
			}
			key, rest = rest[m[2]:m[3]], rest[m[1]:]
		}
	}
}

// readHeader skips the keys that it does not know.
func (p *parser) readHeader(line string) (err error) {
	for key, value := range headerFields(line) {
		switch key = strings.ToLower(key); {
		case key == "x":
			p.size.X, err = parseSide("x", value)
		case key == "y":
			p.size.Y, err = parseSide("y", value)
		case key == "rule":
			err = p.setRule(value)
		case strings.Contains(key, "rul"):
			p.remarkOnRule("rule: " + value)
		default:
			p.remarkOnRule(value)
		}
		if err != nil {
			return err
		}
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
	scan := func(plot plot) error { return p.scanRuns(body, plot) }
	if err := p.measure(scan); err != nil {
		return err
	}
	box := image.Rectangle{Max: p.size}
	switch {
	case p.ended:
		p.blank = p.rows == 0
		p.noteUnread(p.after, "after the ! that ends the pattern")
	case p.bounds.Empty():
		return errors.New("the file ends before any cells: copy all of the pattern, up to the ! at its end")
	case p.rows < p.size.Y:
		p.note("the file ends without ! after %d of %d rows, so it may be cut short", p.rows, p.size.Y)
	case !box.Empty() && !p.bounds.In(box):
		p.note("the file has no ! and runs past its header's %dx%d, so text after the pattern may have been read as cells", p.size.X, p.size.Y)
	}
	if err := p.fill(scan, p.positionInGrid()); err != nil {
		return err
	}
	if !box.Empty() && p.bounds.In(box) {
		p.Box = box.Sub(p.bounds.Min)
	}
	// Between walls the position decides the outcome, so it holds on a larger board too.
	if p.position != nil && p.bounded && *p.Edges == engine.Wall {
		p.Box = p.grid
	}
	return nil
}

// positionInGrid returns where Golly puts the top left corner in a grid: at the
// file's Pos, or so that the header's box is in the middle if that fits, or else in the corner.
func (p *parser) positionInGrid() image.Point {
	fits := func(side, room int) bool { return side > 0 && (side <= room || room == 0) }
	switch {
	case p.position != nil:
		return *p.position
	case fits(p.size.X, p.Board.X) && fits(p.size.Y, p.Board.Y):
		return p.size.Div(-2)
	}
	return p.Board.Div(-2)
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
				_, p.after = body.cut(number)
				p.ended, p.after = true, passage{line[i+1:] + "\n" + p.after.text, number}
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
	s, err = p.checkState(state, data[:size])
	return s, size, err
}
