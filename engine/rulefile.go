package engine

import (
	"errors"
	"fmt"
	"iter"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
	"unique"
)

// MaxTableText is the length, in bytes, of the longest text that [ParseTable] reads.
const MaxTableText = 16 << 20

const (
	maxTableName = 200     // bytes
	maxTableLine = 1 << 16 // bytes

	errTableTooLarge = unsupported("the rule is too intricate to prepare in the time and memory allowed: use fewer states, or fewer variables that appear twice in a line")
)

var errNotUTF8 = errors.New("this line has a byte that is not UTF-8: save the file as UTF-8")

// ParseTable reads the text of one of Golly's .rule files: the name after @RULE,
// the first @TABLE or @TREE, and @COLORS. It skips all else, and all before @RULE.
//
// Its time and memory are bounded, but can reach seconds on a small computer. If
// the text has no table or tree, or one that is too large, the error matches
// [errors.ErrUnsupported].
func ParseTable(text string) (Rule, error) {
	if len(text) > MaxTableText {
		return nil, unsupported(fmt.Sprintf("it is %d bytes long, and a rule file can have %d", len(text), MaxTableText))
	}
	head, definition, colors := findSections(text)
	if head.line == 0 {
		return nil, errors.New(`there is no @RULE line: a rule file begins with one, such as "@RULE WireWorld"`)
	}
	name := head.argument
	if hasStray(name) {
		return nil, fmt.Errorf("line %d: %w", head.line, errNotUTF8)
	}
	if name == "" || len(name) > maxTableName || strings.ContainsFunc(name, func(r rune) bool { return r == ':' || !unicode.IsPrint(r) }) {
		return nil, fmt.Errorf("line %d: %.40q cannot name a rule: after @RULE, give the file's name without .rule", head.line, name)
	}
	return lastTables.recall(name, definition, colors, func() (Rule, error) { return compileTable(head, definition, colors) })
}

func compileTable(head, definition, colors section) (Rule, error) {
	name := head.argument
	var content tableContent
	var err error
	switch definition.keyword {
	case "@TABLE":
		content, err = parseTransitions(definition)
	case "@TREE":
		content, err = parseTree(definition)
	default:
		err = unsupported(fmt.Sprintf("line %d: the rule %s has no @TABLE or @TREE to say how it runs: find the complete file", head.line, name))
	}
	if err != nil {
		return nil, err
	}
	content.name, content.colors = name, parseColors(colors, content.states)
	return ruleTable{unique.Make(content)}, nil
}

// section is a part of a rule file. Its line is that of its heading, or 0 if the file has none.
type section struct {
	line                    int
	keyword, argument, body string
}

// cutLine returns the first line of text, which ends in any of the three usual ways.
func cutLine(text string) (line, rest string) {
	end := strings.IndexAny(text, "\r\n")
	if end < 0 {
		return text, ""
	}
	return text[:end], strings.TrimPrefix(strings.TrimPrefix(text[end:], "\r"), "\n")
}

func findSections(text string) (head, definition, colors section) {
	var open *section
	for number, rest := 1, strings.TrimPrefix(text, "\ufeff"); rest != ""; number++ {
		line, after := cutLine(rest)
		if line = strings.TrimSpace(line); strings.HasPrefix(line, "@") {
			if open != nil {
				open.body, open = open.body[:len(open.body)-len(rest)], nil
			}
			words := append(strings.Fields(line[:min(len(line), 2*maxTableName)]), "")
			switch keyword := words[0]; {
			case keyword == "@RULE" && head.line == 0:
				open = &head
			case head.line == 0:
			case keyword == "@RULE": // the next rule begins
				return head, definition, colors
			case (keyword == "@TABLE" || keyword == "@TREE") && definition.line == 0:
				open = &definition
			case keyword == "@COLORS" && colors.line == 0:
				open = &colors
			}
			if open != nil {
				*open = section{number, words[0], words[1], after}
			}
		}
		rest = after
	}
	return head, definition, colors
}

// lines yields the lines that have more than a comment, with their numbers in the file.
func (s section) lines() iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for number, rest := s.line+1, s.body; rest != ""; number++ {
			var line string
			line, rest = cutLine(rest)
			line, _, _ = strings.Cut(line, "#")
			if line = strings.TrimSpace(line); line != "" && !yield(number, line) {
				return
			}
		}
	}
}

// read hands over each line, and puts its number before an error.
func (s section) read(readLine func(line string) error) error {
	for number, line := range s.lines() {
		if len(line) > maxTableLine {
			return fmt.Errorf("line %d: it is %d bytes long, and no line needs more than %d", number, len(line), maxTableLine)
		}
		if err := readLine(line); err != nil {
			if hasStray(line) {
				err = errNotUTF8
			}
			return fmt.Errorf("line %d: %w", number, err)
		}
	}
	return nil
}

// hasStray reports whether s has bytes that are not UTF-8, or what a decoder has put in their place.
func hasStray(s string) bool { return strings.ContainsRune(s, utf8.RuneError) }

// parseWithin reads a number from low to high. What says what it stands for.
func parseWithin(text, what string, low, high int) (int, error) {
	n, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil || n < low || n > high {
		return 0, fmt.Errorf("%.20q is not %s: use %d to %d", text, what, low, high)
	}
	return n, nil
}

// treeReader reads a @TREE section.
type treeReader struct {
	states, neighbours, count int
	builder                   *treeBuilder
	nodes                     []treeNode // by their numbers in the file
}

type treeNode struct {
	level  uint8
	number uint16 // in the builder
}

func parseTree(s section) (tableContent, error) {
	var r treeReader
	if err := s.read(r.readLine); err != nil {
		return tableContent{}, err
	}
	switch {
	case len(r.nodes) == 0 || len(r.nodes) != r.count:
		return tableContent{}, fmt.Errorf("line %d: the tree has %d nodes, and num_nodes is %d: see whether the file was cut short", s.line, len(r.nodes), r.count)
	case int(r.nodes[r.count-1].level) != r.neighbours+1:
		return tableContent{}, fmt.Errorf("line %d: the tree's last node is not its root: that line must begin with %d", s.line, r.neighbours+1)
	}
	// A root that repeats an earlier node is followed by nodes that it cannot use.
	end := (int(r.nodes[r.count-1].number) + 1) * 2 * (r.states + 1)
	return tableContent{states: r.states, neighbours: r.neighbours, nodes: string(r.builder.nodes[:end])}, nil
}

func (r *treeReader) readLine(line string) (err error) {
	key, value, isSetting := strings.Cut(line, "=")
	switch key = strings.TrimSpace(key); {
	case !isSetting:
		return r.readNode(strings.Fields(line))
	case r.builder != nil:
		return fmt.Errorf("%.20q comes after the first node: move it up", key)
	case key == "num_states":
		r.states, err = parseWithin(value, "a number of states", 2, maxStates)
	case key == "num_nodes":
		r.count, err = parseWithin(value, "a number of nodes", 1, maxBranches)
	case key == "num_neighbors":
		if r.neighbours, _ = strconv.Atoi(strings.TrimSpace(value)); r.neighbours != 4 && r.neighbours != 8 {
			return fmt.Errorf("%.20q is not a number of neighbours: use 4 or 8", value)
		}
	default:
		return fmt.Errorf("%.20q is not a setting of a tree: use num_states, num_neighbors and num_nodes", key)
	}
	return err
}

func (r *treeReader) readNode(fields []string) error {
	switch {
	case r.states == 0 || r.neighbours == 0 || r.count == 0:
		return errors.New("num_states, num_neighbors and num_nodes must all come before the first node")
	case len(fields) != r.states+1:
		return fmt.Errorf("the node has %d numbers: it needs its level, and one for each of %d states", len(fields), r.states)
	case len(r.nodes) == r.count:
		return fmt.Errorf("there are more nodes than the %d of num_nodes", r.count)
	case r.builder == nil:
		r.builder = newTreeBuilder(r.states)
	}
	level, err := parseWithin(fields[0], "a level", 1, r.neighbours+1)
	if err != nil {
		return err
	}
	branches := make([]uint16, r.states)
	for i, field := range fields[1:] {
		n, err := strconv.Atoi(field)
		switch {
		case level == 1:
			if n, err = parseWithin(field, "a state", 0, r.states-1); err != nil {
				return err
			}
			branches[i] = uint16(n)
		case err != nil || n < 0 || n >= len(r.nodes) || int(r.nodes[n].level) != level-1:
			return fmt.Errorf("%.20q is not the number of an earlier node of level %d", field, level-1)
		default:
			branches[i] = r.nodes[n].number
		}
	}
	number, err := r.builder.add(level, branches)
	r.nodes = append(r.nodes, treeNode{uint8(level), number})
	return err
}

// parseColors reads lines of a state and its colour, or of the two ends of a
// gradient over the live states. Like Golly, it passes over any other line.
func parseColors(s section, states int) string {
	colors, found := make([]byte, 4*states), false
	set := func(state, red, green, blue int) {
		copy(colors[4*state:], []byte{byte(red), byte(green), byte(blue), 0xff})
		found = true
	}
	var gradient []int // only the last counts, so a file full of them costs no more than one
	for _, line := range s.lines() {
		switch n := leadingBytes(line); {
		case len(n) == 6:
			gradient = n
			clear(colors[4:])
		case len(n) >= 4 && n[0] < states:
			set(n[0], n[1], n[2], n[3])
		}
	}
	for state := 1; state < states && gradient != nil; state++ {
		mix := func(i int) int { return gradient[i] + (gradient[i+3]-gradient[i])*(state-1)/max(states-2, 1) }
		if colors[4*state+3] == 0 {
			set(state, mix(0), mix(1), mix(2))
		}
	}
	if !found {
		return ""
	}
	return string(colors)
}

// leadingBytes returns up to six numbers from 0 to 255 with which a line begins.
func leadingBytes(line string) (numbers []int) {
	for field := range strings.FieldsFuncSeq(line, isTableSeparator) {
		n, err := strconv.ParseUint(field, 10, 8)
		if err != nil || len(numbers) == 6 {
			break
		}
		numbers = append(numbers, int(n))
	}
	return numbers
}

func isTableSeparator(r rune) bool { return r == ',' || unicode.IsSpace(r) }
