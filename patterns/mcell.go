package patterns

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"lifepanel/engine"
	"lifepanel/internal/text"
)

// mcellGames are those whose rules are written as Golly writes them.
var mcellGames = []string{"", "life", "generations", "larger than life"}

// How two of MCell's rule tables start: Life that leaves a trace, and plain Life.
const (
	mcellHistory = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2"
	mcellLife    = "1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1"
)

// mcellMarks turns the states of MCell's longer table for Life with a trace into those of LifeHistory.
var mcellMarks = map[int]int{3: 5, 5: 3, 8: 4}

// mcellValue matches the lines that give cells, the rule or the grid.
var mcellValue = regexp.MustCompile(`(?i)^#(L|GAME|RULE|GOLLY|BOARD|WRAP)\b`)

func cutKeyword(line string) (keyword, value string) {
	end := strings.IndexAny(line, " \t")
	if end < 0 {
		end = len(line)
	}
	return strings.ToUpper(line[:end]), strings.TrimSpace(line[end:])
}

// mcellField is the value of a keyword, and the line that it starts on.
type mcellField struct {
	value string
	line  int
}

// parseMCell reads a file of Mirek's Cellebration, in which every line starts with a keyword.
func (p *parser) parseMCell(file passage) error {
	fields := map[string]mcellField{}
	for number, line := range file.lines() {
		switch keyword, value := cutKeyword(line); {
		case keyword == "#D":
			p.describe('D', value)
		case keyword == "#N":
			p.describe('N', value)
		case hasStray(line) && mcellValue.MatchString(line):
			return &lineError{number, text.ErrNotUTF8}
		case keyword == "#RULE" && strings.Contains(fields[keyword].value, ","): // a long rule takes several lines
			if old := fields[keyword]; len(old.value) < maxRuleText {
				fields[keyword] = mcellField{old.value + value, old.line}
			}
		case slices.Contains([]string{"#GAME", "#RULE", "#GOLLY", "#BOARD", "#WRAP"}, keyword):
			fields[keyword] = cmp.Or(fields[keyword], mcellField{value, number})
		case keyword == "#DIV":
			p.note("MCell's diversities (#DIV), which add cells during a run, are left out")
		case line != "" && !isTagged(line):
			p.note("lines that do not start with #L were not read as cells")
		}
	}
	marks, err := p.setMCellRule(fields["#GAME"], fields["#RULE"], fields["#GOLLY"])
	if err != nil {
		return err
	}
	if board := fields["#BOARD"]; board.value != "" {
		letter := "P"
		if wrap, _ := strconv.Atoi(fields["#WRAP"].value); wrap != 0 {
			letter = "T"
		}
		if err := p.setGrid(letter + strings.NewReplacer("x", ",", "X", ",", " ", "").Replace(board.value)); err != nil {
			return &lineError{board.line, fmt.Errorf("#BOARD %s is not a size within the limit of %dx%[2]d: write it like 200x100", excerpt(board.value), engine.MaxSide)}
		}
	}
	scan := func(plot plot) error { return p.scanMCell(file, marks, plot) }
	if err := p.measure(scan); err != nil {
		return err
	}
	// MCell centres the cells, and rounds up.
	corner := p.Board.Add(image.Pt(1, 1)).Sub(p.bounds.Size()).Div(2)
	if !p.bounds.Add(corner).In(image.Rectangle{Max: p.Board}) {
		corner = corner.Sub(p.bounds.Min)
	}
	return p.fill(scan, corner.Sub(p.Board.Div(2)))
}

// setMCellRule returns the states that must be renumbered, if there are any.
func (p *parser) setMCellRule(game, rule, golly mcellField) (marks map[int]int, err error) {
	switch {
	case golly.value != "":
		rule = golly
	case strings.HasPrefix(rule.value, mcellHistory+","):
		rule.value, marks = "LifeHistory", mcellMarks
	case rule.value == mcellHistory:
		rule.value = "LifeHistory"
	case rule.value == mcellLife:
		rule.value = "B3/S23"
	case !slices.Contains(mcellGames, strings.ToLower(game.value)):
		return nil, &lineError{game.line, unsupported("MCell's game %s is not supported: only Life, Generations and Larger than Life are", excerpt(game.value))}
	case rule.value == "" && game.value != "" && !isWord(game.value, "life"):
		return nil, &lineError{game.line, fmt.Errorf("the game %s has no rule: add a #RULE line", excerpt(game.value))}
	}
	if err := p.setRule(cmp.Or(rule.value, "B3/S23")); err != nil {
		return nil, &lineError{rule.line, err}
	}
	p.Rule = cmp.Or(p.Rule, engine.Life())
	return marks, nil
}

// scanMCell plots the #L lines. They are like RLE, but the states above 24 put one of a to j in front.
func (p *parser) scanMCell(file passage, marks map[int]int, plot plot) error {
	var at image.Point
	count, base, lastLine := 0, 0, 0
	for number, line := range file.lines() {
		keyword, data := cutKeyword(line)
		if keyword != "#L" {
			continue
		}
		lastLine = number
		for i, r := range data {
			length := max(count, 1)
			switch {
			case r == ' ' || r == '\t':
				continue
			case 'A' <= r && r <= 'X':
				if max(at.X+length, at.Y) >= maxCoordinate {
					return &lineError{number, errTooLarge}
				}
				state := base + int(r-'A') + 1
				if s := p.mcellState(cmp.Or(marks[state], state)); s != 0 {
					if err := plot(at, length, s); err != nil {
						return &lineError{number, err}
					}
				}
				at.X += length
			case base == 0 && isDigit(r):
				count = min(count, maxCoordinate/10)*10 + int(r-'0')
				continue
			case base == 0 && 'a' <= r && r <= 'j':
				base = int(r-'a'+1) * lettersPerPrefix
				continue
			case base == 0 && r == '.':
				at.X = min(at.X+length, maxCoordinate)
			case base == 0 && r == '$':
				at = image.Pt(0, min(at.Y+length, maxCoordinate))
			default:
				return &lineError{number, fmt.Errorf("unexpected %q in %s: MCell has counts, . for dead, A to X for live and $ to end a row", r, excerpt(data[i:]))}
			}
			count, base = 0, 0
		}
	}
	if count > 0 || base > 0 {
		return &lineError{lastLine, errors.New("the file ends in the middle of a run of cells: copy all of it")}
	}
	return nil
}

// mcellState makes a state that the rule lacks a plain live cell. Under two states, MCell keeps a cell's age there.
func (p *parser) mcellState(state int) engine.State {
	s, err := p.checkState(state, "")
	if err == nil {
		return s
	}
	if p.Rule.States() > 2 {
		p.note("cells in states that the rule does not have were made plain live cells")
	}
	return 1
}
