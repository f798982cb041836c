package loosetoml

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"github.com/pelletier/go-toml/v2/unstable"
)

// ValueKind says what a [Value] holds.
type ValueKind uint8

// The kinds of value.
const (
	Plain ValueKind = iota // a string, number, switch or time: its key's reader decides which
	List
	Table // an inline one
)

// A Value is what a key is set to, or an item of a list.
type Value struct {
	Kind  ValueKind
	Key   string  // that it is given to, with any dots; "" in a list
	Text  string  // of a plain value, without quotes and escapes
	Items []Value // of a list or a table
}

func valueOf(node *unstable.Node) (v Value) {
	switch node.Kind {
	case unstable.KeyValue:
		var path []string
		for it := node.Key(); it.Next(); {
			path = append(path, string(it.Node().Data))
		}
		v = valueOf(node.Value())
		v.Key = strings.Join(path, ".")
		return v
	case unstable.Array:
		v.Kind = List
	case unstable.InlineTable:
		v.Kind = Table
	default:
		return Value{Text: string(node.Data)}
	}
	for it := node.Children(); it.Next(); {
		v.Items = append(v.Items, valueOf(it.Node()))
	}
	return v
}

var (
	bareSyntax   = regexp.MustCompile(`^(true|false|(0|-?[1-9]\d{0,17})(\.\d+)?)$`)
	quotedSyntax = regexp.MustCompile(`^("[^"\\]*"|'[^']*')\s*[,;]?\s*(#.*|//.*|;.*)?$`)
)

// String writes the value in TOML, on one line.
func (v Value) String() string { return string(v.appendTo(nil)) }

func (v Value) appendTo(b []byte) []byte {
	switch {
	case v.Kind == Plain && bareSyntax.MatchString(v.Text):
		return append(b, v.Text...)
	case v.Kind == Plain:
		return append(b, quote(v.Text)...)
	}
	brackets := "[]"
	if v.Kind == Table {
		brackets = "{}"
	}
	b = append(b, brackets[0])
	for i, item := range v.Items {
		if i > 0 {
			b = append(b, ", "...)
		}
		if v.Kind == Table {
			b = append(b, quote(item.Key)+" = "...)
		}
		b = item.appendTo(b)
	}
	return append(b, brackets[1])
}

// quote differs from strconv.Quote, which has escapes that TOML lacks.
func quote(s string) string {
	var b strings.Builder
	for _, r := range s {
		switch {
		case r == '"' || r == '\\':
			b.WriteString(`\` + string(r))
		case r <= 0xffff && !unicode.IsPrint(r):
			fmt.Fprintf(&b, `\u%04x`, r)
		default:
			b.WriteRune(r)
		}
	}
	return `"` + b.String() + `"`
}

// Unquote takes the quotes off a value that was copied from a file, and any comment after them.
func Unquote(s string) string {
	if m := quotedSyntax.FindStringSubmatch(s); m != nil {
		return m[1][1 : len(m[1])-1]
	}
	return s
}

// parse takes s for a list if it is one in TOML, and otherwise for a plain value.
func parse(s string) Value {
	if strings.HasPrefix(s, "[") && strings.HasSuffix(s, "]") {
		var list Statement
		if used, _ := list.readAssignment([]byte("a=" + s)); len(used) == len("a=")+len(s) {
			return list.Value
		}
	}
	return Value{Text: s}
}

// Literal writes in TOML the text of a plain value or of a list.
func Literal(s string) string { return parse(s).String() }

// IsList reports whether s is a list in TOML.
func IsList(s string) bool { return parse(s).Kind == List }

// Items returns the items of a list in TOML, or of one without quotes or
// brackets, as a shell leaves it.
func Items(s string) (items []Value, ok bool) {
	if v := parse(s); v.Kind == List {
		return v.Items, true
	}
	if strings.HasPrefix(s, "[") && strings.HasSuffix(s, "]") {
		s = s[1 : len(s)-1]
	}
	for item := range strings.SplitSeq(strings.TrimSuffix(strings.TrimSpace(s), ","), ",") {
		items = append(items, Value{Text: strings.TrimSpace(item)})
	}
	return items, !strings.ContainsAny(s, `"[]{}`)
}
