package loosetoml

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestStatements(t *testing.T) {
	const file = `[ "a" . b ] # c
items = ["x", {rule = "y", more.speed = 20},
  [1]]

[[schedule]]
days: mon-fri ; weekdays
from ＝ “9:00”
list = [
  'a' 'b'
]
[c
tour = [a, 2]`
	want := []string{
		"1 [a.b]",
		`2 items = ["x", {"rule" = "y", "more.speed" = 20}, [1]]`,
		"5 [[schedule]]",
		`6 days = "mon-fri", properly "mon-fri"`,
		`7 from = "9:00", quotes and signs are plain ASCII`,
		`8 , the list is broken; it needs quotes, commas and both brackets, as in ["one", "two"]`,
		"11 [c], a table's name stands in one pair of brackets: [c]",
		`12 tour = "[a, 2]", properly ["a", 2]`,
	}
	var got []string
	for s := range Statements(file) {
		line := map[Kind]string{Heading: "[" + s.Key + "]", ListHeading: "[[" + s.Key + "]]", Assignment: s.Key + " = " + s.Value.String()}[s.Kind]
		if s.Proper != "" {
			line += ", properly " + s.Proper
		}
		if remark := s.Note + s.Mistake; remark != "" {
			line += ", " + remark
		}
		if line != "" {
			got = append(got, fmt.Sprint(s.Line, " ", line))
		}
	}
	if !slices.Equal(got, want) {
		t.Error(cmp.Diff(want, got))
	}
}

func TestListsComeBack(t *testing.T) {
	list := Value{Kind: List, Items: []Value{
		{Text: "a\"\\\n\u00a0"}, {Text: "{b = 1}"}, {Text: "007"},
		{Kind: Table, Items: []Value{{Key: "for", Text: "3m"}, {Key: "days", Kind: List, Items: []Value{{Text: "1"}}}}},
	}}
	if items, ok := Items(list.String()); !ok || !cmp.Equal(items, list.Items) {
		t.Errorf("%s came back as %v", list, items)
	}
}
