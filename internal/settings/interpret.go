package settings

import (
	"fmt"
	"strings"

	"lifepanel/internal/settings/loosetoml"
	"lifepanel/internal/text"
)

// maxEntries bounds the keys and the notes of a file. It is several times the number of keys there are.
const maxEntries = 1000

// An interpreter looks up the statements of a file in the table of keys.
type interpreter struct {
	given           map[Key]assignment
	broken          map[string]bool // see resolution
	problems, notes []problem
	entries         int

	table     string // with its dot; "" before the first heading
	scheduled int    // entries of the schedule so far
	// items gathers the tables of a playlist that is written as [[playlists.NAME.items]]. It is nil under any other heading.
	items        *loosetoml.Value
	itemsLine    int
	unknownTable bool // the heading is beyond guessing, so its keys cannot be judged
}

// interpret returns a file without a name, which is valid only if it has no problems.
func interpret(source Reader, content string) *File {
	in := interpreter{given: map[Key]assignment{}, broken: map[string]bool{}}
	for s := range loosetoml.Statements(content) {
		if in.statement(s); in.full() {
			break
		}
	}
	in.endItems()
	r := resolve(source, in.given, in.broken)
	r.problems = append(in.problems, r.problems...)
	return &File{text: content, notes: in.notes, resolution: r}
}

// full reports whether reading on would only add to a file's problems.
func (in *interpreter) full() bool { return len(in.problems) > maxProblems || in.entries > maxEntries }

func (in *interpreter) statement(s loosetoml.Statement) {
	switch {
	case s.Has(text.Stray):
		s.Mistake = text.ErrNotUTF8.Error()
		in.unknownTable = in.unknownTable || s.Kind == loosetoml.Heading || s.Kind == loosetoml.ListHeading
	case s.Kind == loosetoml.Heading || s.Kind == loosetoml.ListHeading:
		s.Mistake = in.heading(s)
	case s.Kind == loosetoml.Assignment && in.unknownTable:
		in.entries++
	case s.Kind == loosetoml.Assignment && in.items != nil:
		item := &in.items.Items[len(in.items.Items)-1]
		s.Value.Key = s.Key
		item.Items = append(item.Items, s.Value)
	case s.Kind == loosetoml.Assignment:
		if key := in.assign(s.Line, in.table+s.Key, s.Value); s.Proper != "" {
			s.Note = fmt.Sprintf("it is %s = %s", strings.TrimPrefix(string(key), strings.ToLower(in.table)), s.Proper)
		}
	}
	if subject := text.Line(s.Source, shownLength); s.Mistake != "" {
		in.fail(in.table, problem{line: s.Line, subject: subject, message: s.Mistake})
	} else if s.Note != "" && len(in.notes) < maxEntries {
		in.notes = append(in.notes, problem{line: s.Line, subject: subject, message: "understood, but in TOML " + s.Note})
	}
}

// heading enters a table, and says what is wrong with its heading, if anything.
func (in *interpreter) heading(s loosetoml.Statement) (mistake string) {
	name, _, _ := strings.Cut(s.Key, ".")
	table, err := findTable(name)
	path := table + s.Key[len(name):]
	if in.items != nil && (s.Kind != loosetoml.ListHeading || path != in.items.Key) {
		in.endItems()
	}
	in.table, in.unknownTable = path+".", table == ""
	if path == scheduleTable {
		in.table = in.nextEntry() + "."
	}
	switch {
	case err != nil:
		return err.Error()
	case path == scheduleTable && s.Kind != loosetoml.ListHeading:
		return "each entry of the schedule is headed [[schedule]], in two pairs of brackets"
	case path == scheduleTable:
	case table == playlistsTable && s.Kind == loosetoml.ListHeading && strings.HasSuffix(path, ".items"):
		if in.items == nil {
			in.items, in.itemsLine = &loosetoml.Value{Kind: loosetoml.List, Key: path}, s.Line
		}
		in.items.Items = append(in.items.Items, loosetoml.Value{Kind: loosetoml.Table})
	case s.Kind == loosetoml.ListHeading:
		return fmt.Sprintf("a table's name stands in one pair of brackets: [%s]", s.Key)
	}
	return s.Mistake
}

func (in *interpreter) nextEntry() string {
	in.scheduled++
	return fmt.Sprintf("%s.%d", scheduleTable, in.scheduled)
}

func (in *interpreter) endItems() {
	if items := in.items; items != nil {
		in.items = nil
		in.assign(in.itemsLine, items.Key, *items)
	}
}

// assign records a value, or each value of an inline table. It returns the key's proper spelling.
func (in *interpreter) assign(line int, key string, v loosetoml.Value) Key {
	switch in.entries++; {
	case in.entries > maxEntries:
		in.fail(key, problem{line: line, message: fmt.Sprintf("more than %d keys, which no config file has; is it the right file?", maxEntries)})
		return ""
	case len(key) > longestName:
		in.fail(key, problem{line: line, subject: text.Line(key, shownLength), message: "the key is too long"})
		return ""
	case v.Kind == loosetoml.List && fold(key) == scheduleTable:
		for i := 0; i < len(v.Items) && !in.full(); i++ {
			in.assign(line, in.nextEntry(), v.Items[i])
		}
		return ""
	case v.Kind == loosetoml.Table:
		for i := 0; i < len(v.Items) && !in.full(); i++ {
			in.assign(line, key+"."+v.Items[i].Key, v.Items[i])
		}
		return ""
	}
	if v.Kind != loosetoml.Plain {
		v.Text = v.String()
	}
	row, err := lookup(key)
	if first, ok := in.given[row.key]; ok {
		err = fmt.Errorf("already set on line %d; remove one of the two", first.line)
	}
	if err != nil {
		in.fail(key, problem{line: line, subject: assignmentText(key, v.Text), message: err.Error()})
	} else {
		in.given[row.key] = assignment{text: v.Text, line: line}
	}
	return row.key
}

// fail records a problem in the table that key belongs to.
func (in *interpreter) fail(key string, p problem) {
	in.problems = append(in.problems, p)
	in.broken[fold(Key(key).table())] = true
}
