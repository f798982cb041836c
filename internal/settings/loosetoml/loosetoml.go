// Package loosetoml reads TOML as people write it. It knows no keys or tables.
//
// The TOML parser gets one statement at a time. That way one mistake does not
// hide the next, and a line that is not TOML but has only one reading, such as
// rule = B3/S23, can be taken as it was meant.
package loosetoml

import (
	"bytes"
	"errors"
	"fmt"
	"iter"
	"regexp"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
	"golang.org/x/text/width"
)

// Kind says what a [Statement] does.
type Kind uint8

// The kinds of statement.
const (
	Nothing     Kind = iota // a comment, an empty line, or a line that cannot be read
	Heading                 // [key]
	ListHeading             // [[key]], which adds a table to a list of them
	Assignment              // key = value
)

// A Statement is one line of a file, or several if its value runs over them.
type Statement struct {
	Kind    Kind
	Line    int    // from 1
	Source  string // its first line
	Key     string // with any dots, and without the heading above it
	Value   Value
	Mistake string // what is wrong, and the remedy
	Note    string // for what is understood but is not TOML; it continues "in TOML ..."
	Proper  string // the value in TOML, for an assignment that is understood but is not TOML
}

// Has reports whether the statement has a piece of text outside its comments.
func (s Statement) Has(piece string) bool {
	if s.Mistake != "" {
		return strings.Contains(trailingComment.ReplaceAllString(s.Source, ""), piece)
	}
	return strings.Contains(s.Key, piece) || strings.Contains(s.Value.String(), piece)
}

var straightQuotes = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "«", `"`, "»", `"`, "″", `"`, "‘", "'", "’", "'", "‚", "'")

// Statements yields the statements of a text that has "\n" for line ends.
func Statements(text string) iter.Seq[Statement] {
	return func(yield func(Statement) bool) {
		r := reader{rest: []byte(text), ascii: []byte(straightQuotes.Replace(width.Fold.String(text)))}
		for line := 1; len(r.rest) > 0; {
			s := Statement{Line: line}
			for range r.read(&s) {
				_, r.rest, _ = bytes.Cut(r.rest, newline)
				_, r.ascii, _ = bytes.Cut(r.ascii, newline)
				line++
			}
			if !yield(s) {
				return
			}
		}
	}
}

var newline = []byte("\n")

type reader struct {
	rest   []byte // from the start of a line
	ascii  []byte // the same, without typographic quotes and full-width letters
	inList bool   // the lines of a broken list are still going by
}

// read fills in the next statement, and returns the number of its lines.
func (r *reader) read(s *Statement) (lines int) {
	first, _, _ := bytes.Cut(r.ascii, newline)
	switch s.Source = strings.TrimSpace(string(first)); {
	case s.Source == "" || s.Source[0] == '#':
	case isComment(s.Source):
		s.Note = "a comment starts with #"
	case strings.HasPrefix(s.Source, "```"):
		s.Note = "there is no such line; it was copied with an example"
	case s.Source[0] == '[':
		r.inList = false
		s.readHeading()
	case !r.inList || strings.Contains(s.Source, "="):
		r.inList = false
		used, err := s.readAssignment(r.rest)
		if err != nil {
			if used, err = s.readAssignment(r.ascii); err == nil {
				s.Note = "quotes and signs are plain ASCII"
			} else {
				r.inList = s.readLoosely(err)
			}
		}
		return 1 + bytes.Count(used, newline)
	}
	return 1
}

func isComment(s string) bool {
	return s == "" || s[0] == '#' || s[0] == ';' || strings.HasPrefix(s, "//")
}

var headingSyntax = regexp.MustCompile(`^(\[+)([^\[\]#]*)(\]*)\s*(.*)$`)

func (s *Statement) readHeading() {
	m := headingSyntax.FindStringSubmatch(s.Source)
	path := strings.Split(m[2], ".")
	for i := range path {
		path[i] = strings.Trim(path[i], " \t\"'")
	}
	s.Kind, s.Key = Heading, strings.Join(path, ".")
	if brackets := m[1] + m[3]; brackets == "[[]]" {
		s.Kind = ListHeading
	} else if brackets != "[]" {
		s.Mistake = fmt.Sprintf("a table's name stands in one pair of brackets: [%s]", s.Key)
		return
	}
	if !isComment(m[4]) {
		s.Mistake = m[1] + s.Key + m[3] + " needs a line of its own"
	}
}

var errNoValue = errors.New("not a key with one value")

// readAssignment reads the key and value, in proper TOML, that data starts
// with, and returns the bytes that they take.
func (s *Statement) readAssignment(data []byte) (used []byte, err error) {
	var p unstable.Parser
	if p.Reset(data); !p.NextExpression() {
		return nil, errors.Join(p.Error(), errNoValue)
	}
	node := p.Expression()
	used = data[:node.Raw.Offset+node.Raw.Length]
	after, _, _ := bytes.Cut(data[len(used):], newline)
	if after = bytes.TrimSpace(after); node.Kind != unstable.KeyValue || len(after) > 0 && after[0] != '#' {
		return nil, errNoValue
	}
	s.Kind, s.Value = Assignment, valueOf(node)
	s.Key = s.Value.Key
	return used, nil
}

var (
	looseSyntax     = regexp.MustCompile(`^([\pL\pN_][\pL\pN_. \t-]*?)\s*([=:])\s*(.*)$`)
	trailingComment = regexp.MustCompile(`\s*#.*|\s+(;|//).*`)
)

// readLoosely reads a line that the TOML parser refused with err, or says what is wrong with it.
func (s *Statement) readLoosely(err error) (brokenList bool) {
	m := looseSyntax.FindStringSubmatch(s.Source)
	if m == nil {
		s.Mistake = "expected key = value, a [table], or a comment that starts with #"
		return false
	}
	value := Unquote(m[3])
	if value == m[3] {
		value = strings.TrimRight(trailingComment.ReplaceAllString(value, ""), ",; \t")
		if s.Mistake = looseMistake(m[2], m[3], value, err); s.Mistake != "" {
			return strings.HasPrefix(value, "[")
		}
	}
	s.Kind, s.Key, s.Value, s.Proper = Assignment, m[1], Value{Text: value}, Literal(value)
	if items, ok := Items(value); ok && strings.HasPrefix(value, "[") {
		s.Proper = Value{Kind: List, Items: items}.String()
	}
	return false
}

// looseMistake says why a value without proper quotes has no sure reading, if
// so. raw is the value with its comment.
func looseMistake(separator, raw, value string, err error) string {
	bracket := strings.HasPrefix(value, "[")
	switch {
	case value == "" && separator == ":":
		return "looks like YAML; in TOML a table is headed [name], and a key is set with ="
	case value == "" && raw != "" && raw[0] == '#', value == "[" && strings.Contains(raw, "]"):
		return "has no value, because # starts a comment; put a colour in quotes"
	case value == "":
		return "has no value; add one, or put # before the line to get the default"
	case bracket && IsList(value):
		return ""
	case bracket && (!strings.HasSuffix(value, "]") || strings.ContainsAny(value, `"'`)):
		return `the list is broken; it needs quotes, commas and both brackets, as in ["one", "two"]`
	case strings.HasPrefix(value, "{"):
		if parseErr, ok := errors.AsType[*unstable.ParserError](err); ok {
			return parseErr.Message + "; or give the table a [heading], and each key a line"
		}
		return "only a comment may follow the }"
	case strings.Contains(value, "="):
		return "has a second =; give each key a line of its own"
	case strings.Contains(value, `\`):
		return `a backslash starts an escape between "double quotes"; use 'single quotes'`
	case strings.Contains(value, `"`) || value[0] == '\'' || value[len(value)-1] == '\'':
		return `the quotes do not match; put one " before the value and one after it`
	}
	return ""
}
