package settings

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
	"golang.org/x/text/width"

	"lifepanel/internal/text"
)

// maxEntries is several times the number of keys there are.
const maxEntries = 1000

// An entry is one "key = value" of a file, with the table's name before the key.
type entry struct {
	key string
	assignment
}

// A document is the entries of a file, before any is looked up.
//
// The TOML parser gets one statement at a time. That way one mistake does not
// hide the next, and a line that is not TOML but has only one reading, such as
// rule = B3/S23, can be taken as it was meant.
type document struct {
	entries  []entry
	problems []problem
	notes    []problem
	broken   map[string]bool // see resolution

	table     string // with its dot; "" before the first heading
	lostTable bool   // the heading is beyond guessing, so its keys cannot be judged
	inList    bool   // the lines of a broken list are still going by
}

var straightQuotes = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "«", `"`, "»", `"`, "″", `"`, "‘", "'", "’", "'", "‚", "'")

func scan(text string) *document {
	d := &document{broken: map[string]bool{}}
	rest, straight := []byte(text), []byte(straightQuotes.Replace(width.Fold.String(text)))
	for line := 1; len(rest) > 0 && len(d.problems) <= maxProblems && len(d.entries) <= maxEntries; {
		lines := d.statement(line, rest, straight)
		for range lines {
			_, rest, _ = bytes.Cut(rest, []byte("\n"))
			_, straight, _ = bytes.Cut(straight, []byte("\n"))
		}
		line += lines
	}
	return d
}

// statement reads from the start of rest, of which straight is a copy without
// typographic quotes and full-width letters, and returns the number of lines used.
func (d *document) statement(line int, rest, straight []byte) int {
	first, _, _ := bytes.Cut(straight, []byte("\n"))
	text := strings.TrimSpace(string(first))
	if isComment(text) {
		if text != "" && text[0] != '#' {
			d.note(line, text, "a comment starts with #")
		}
		return 1
	}
	if strings.HasPrefix(text, "```") {
		d.note(line, text, "there is no such line; it was copied with an example")
		return 1
	}
	if d.inList && !strings.Contains(text, "=") && text[0] != '[' {
		return 1
	}
	d.inList = false
	if text[0] == '[' {
		d.heading(line, text)
		return 1
	}
	if lines, err := d.keyValue(line, rest); err == nil {
		return lines
	}
	lines, err := d.keyValue(line, straight)
	if err == nil {
		d.note(line, text, "quotes and signs are plain ASCII")
		return lines
	}
	d.looseKeyValue(line, text, err)
	return 1
}

func isComment(text string) bool {
	return text == "" || text[0] == '#' || text[0] == ';' || strings.HasPrefix(text, "//")
}

func (d *document) note(line int, written, message string) {
	d.notes = append(d.notes, problem{line: line, subject: text.Line(written, shownLength), message: "understood, but in TOML " + message})
}

func (d *document) fail(line int, written, message string) {
	d.problems = append(d.problems, problem{line: line, subject: text.Line(written, shownLength), message: message})
	d.broken[Key(d.table).table()] = true
}

func (d *document) add(line int, key, text string) {
	if !d.lostTable {
		d.entries = append(d.entries, entry{key, assignment{text, line}})
	}
}

var headingSyntax = regexp.MustCompile(`^(\[+)([^\[\]#]*)(\]*)\s*(.*)$`)

func (d *document) heading(line int, text string) {
	m := headingSyntax.FindStringSubmatch(text)
	path := strings.Split(m[2], ".")
	for i := range path {
		path[i] = strings.Trim(path[i], " \t\"'")
	}
	table, err := findTable(path[0])
	path[0] = table
	name := strings.Join(path, ".")
	d.table, d.lostTable = name+".", table == ""
	switch {
	case err != nil:
		d.fail(line, text, err.Error())
	case m[1] != "[" || m[3] != "]":
		d.fail(line, text, fmt.Sprintf("a table's name stands in one pair of brackets: [%s]", name))
	case !isComment(m[4]):
		d.fail(line, text, fmt.Sprintf("[%s] needs a line of its own", name))
	}
}

// keyValue reads a statement of proper TOML, and returns the number of its lines.
func (d *document) keyValue(line int, rest []byte) (int, error) {
	var p unstable.Parser
	p.Reset(rest)
	if !p.NextExpression() {
		return 0, errors.Join(p.Error(), errNoValue)
	}
	node := p.Expression()
	end := node.Raw.Offset + node.Raw.Length
	after, _, _ := bytes.Cut(rest[end:], []byte("\n"))
	if after = bytes.TrimSpace(after); node.Kind != unstable.KeyValue || len(after) > 0 && after[0] != '#' {
		return 0, errNoValue
	}
	d.flatten(line, d.table, node)
	return 1 + bytes.Count(rest[:end], []byte("\n")), nil
}

var errNoValue = errors.New("not a key with one value")

func (d *document) flatten(line int, prefix string, keyValue *unstable.Node) {
	var path []string
	for it := keyValue.Key(); it.Next(); {
		path = append(path, string(it.Node().Data))
	}
	key := prefix + strings.Join(path, ".")
	switch value := keyValue.Value(); {
	case len(key) > longestName:
		d.fail(line, key, "the key is too long")
	case value.Kind == unstable.InlineTable:
		for it := value.Children(); it.Next(); {
			d.flatten(line, key+".", it.Node())
		}
	case value.Kind != unstable.Array:
		d.add(line, key, string(value.Data))
	default:
		if items, ok := nodeItems(value); ok {
			d.add(line, key, joinList(items))
		} else {
			d.fail(line, key, `a list holds plain values, such as ["one", "two"]`)
		}
	}
}

var (
	looseSyntax     = regexp.MustCompile(`^([\pL\pN_][\pL\pN_. \t-]*?)\s*([=:])\s*(.*)$`)
	quotedSyntax    = regexp.MustCompile(`^("[^"\\]*"|'[^']*')\s*[,;]?\s*(#.*|//.*|;.*)?$`)
	trailingComment = regexp.MustCompile(`\s*#.*|\s+(;|//).*`)
)

// looseKeyValue reads a line that the TOML parser refused with err, or says what is wrong with it.
func (d *document) looseKeyValue(line int, text string, err error) {
	m := looseSyntax.FindStringSubmatch(text)
	if m == nil {
		d.fail(line, text, "expected key = value, a [table], or a comment that starts with #")
		return
	}
	key, value := m[1], m[3]
	if quoted := quotedSyntax.FindStringSubmatch(value); quoted != nil {
		value = quoted[1][1 : len(quoted[1])-1]
	} else {
		value = strings.TrimRight(trailingComment.ReplaceAllString(value, ""), ",; \t")
		if message := looseMistake(m[2], m[3], value, err); message != "" {
			d.inList = strings.HasPrefix(value, "[")
			d.fail(line, text, message)
			return
		}
	}
	d.add(line, d.table+key, value)
	if row, err := lookup(d.table + key); err == nil {
		if strings.HasPrefix(value, "[") {
			if items, err := splitList(value); err == nil {
				value = joinList(items)
			}
		}
		d.note(line, text, fmt.Sprintf("it is %s = %s", strings.TrimPrefix(string(row.key), strings.ToLower(d.table)), literal(value)))
	}
}

// looseMistake says why a value without proper quotes has no sure reading, if
// so. raw is the value with its comment.
func looseMistake(separator, raw, value string, err error) string {
	isList := strings.HasPrefix(value, "[")
	switch {
	case value == "" && separator == ":":
		return "looks like YAML; in TOML a table is headed [name], and a key is set with ="
	case value == "" && raw != "" && raw[0] == '#', value == "[" && strings.Contains(raw, "]"):
		return "has no value, because # starts a comment; put a colour in quotes"
	case value == "":
		return "has no value; add one, or put # before the line to get the default"
	case isList && isArray(value):
		return ""
	case isList && (!strings.HasSuffix(value, "]") || strings.ContainsAny(value, `"'`)):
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
