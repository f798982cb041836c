package engine

import (
	"strings"
	"testing"
)

const oneLineTable = "@RULE Small\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n0,1,0,0,0,2\n"

func TestTheSameTableIsCompiledOnce(t *testing.T) {
	var memory tableMemory
	for _, step := range []struct {
		text     string
		compiled bool
	}{
		{oneLineTable, true},
		{strings.ReplaceAll(oneLineTable, "\n", " # a comment\r\n"), false},
		{oneLineTable + "@COLORS\n1 255 0 0\n", true},
		{oneLineTable, false},
		{strings.Replace(oneLineTable, "0,2", "0,1", 1), true},
		{strings.Replace(oneLineTable, "Small", "Other", 1), true},
		{oneLineTable, true}, // It has been forgotten by now.
	} {
		head, definition, colors := findSections(step.text)
		compiled := false
		rule, err := memory.recall(head.argument, definition, colors, func() (Rule, error) {
			compiled = true
			return compileTable(head, definition, colors)
		})
		if want, _ := compileTable(head, definition, colors); err != nil || rule != want || compiled != step.compiled {
			t.Errorf("%q gives %v, %v; compiled: %v", step.text, rule, err, compiled)
		}
	}
}

func TestATableThatRunsAsAListSaysSo(t *testing.T) {
	list := mustTable(t, strings.Replace(oneLineTable, "@TABLE\n", "@TABLE\n"+listNote, 1))
	head, definition, colors := findSections(TableText(list))
	again, err := compileTable(head, definition, colors)
	if _, isList := list.compile().(*transitionList); !isList || err != nil || again != list {
		t.Fatalf("a list: %v; read again, it gives %v, %v", isList, again, err)
	}
	a := randomBoard(t, seeded(), Config{Width: 16, Height: 16, Rule: list})
	b := randomBoard(t, seeded(), Config{Width: 16, Height: 16, Rule: mustTable(t, oneLineTable)})
	a.Step()
	b.Step()
	for i := range 16 * 16 {
		if x, y := i%16, i/16; a.state(x, y) != b.state(x, y) {
			t.Fatalf("the list and the tree differ at %d, %d", x, y)
		}
	}
}

func TestBoardsCanShareOneCopyOfTheirTable(t *testing.T) {
	rule := mustTable(t, oneLineTable)
	b, back := randomBoard(t, seeded(), Config{Width: 9, Height: 7, Rule: rule}), new(Board)
	data, err := b.MarshalWithoutTable()
	if err != nil || strings.Contains(string(data), "@RULE") {
		t.Fatalf("saved as %q, %v", data, err)
	}
	if err := back.UnmarshalWithTable(data, rule); err != nil || !back.Equal(b) {
		t.Errorf("it does not come back: %v", err)
	}
	if back.UnmarshalWithTable(data, Life()) == nil {
		t.Error("it opens under another rule")
	}
}
