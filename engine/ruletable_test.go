package engine

import (
	"errors"
	"fmt"
	"image/color"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unique"

	"lifepanel/internal/testenv/reference"
)

const gollyRules = "/usr/share/golly/Rules/"

func mustTable(tb testing.TB, text string) Rule {
	tb.Helper()
	rule, err := ParseTable(text)
	if err != nil {
		tb.Fatal(err)
	}
	return rule
}

// gollyTable reads one of the rule files that come with Golly.
func gollyTable(tb testing.TB, name string) Rule {
	tb.Helper()
	text, err := os.ReadFile(gollyRules + name + ".rule")
	if err != nil {
		reference.Missing(tb, err.Error()+"; it is in the Debian package golly")
	}
	return mustTable(tb, string(text))
}

// plainTable is a @TABLE as it is written, to be matched line by line.
type plainTable struct {
	states       int
	hood, orders string
	variables    map[string][]int
	lines        [][]string
}

// plainPlaces has the neighbours of a transition, as places in reading order.
var plainPlaces = map[string][]int{
	"vonNeumann": {1, 5, 7, 3}, "Moore": {1, 2, 5, 8, 7, 6, 3, 0}, "hexagonal": {1, 5, 8, 7, 3, 0}, "oneDimensional": {3, 5},
}

// randomPlainTable leaves empty space empty, as Golly requires.
func randomPlainTable(r *rand.Rand, hood, orders string, states int) plainTable {
	t := plainTable{states, hood, orders, map[string][]int{}, [][]string{slices.Repeat([]string{"0"}, len(plainPlaces[hood])+2)}}
	for i := range 9 {
		t.variables[fmt.Sprint("any", i)] = r.Perm(states)
	}
	t.variables["p"], t.variables["q"] = r.Perm(states)[:2], r.Perm(states)[:min(states, 2+r.IntN(2))]
	for range 1 + r.IntN(8) {
		var line []string
		for i := range len(plainPlaces[hood]) + 1 {
			line = append(line, fmt.Sprint("any", i))
		}
		next := fmt.Sprint(r.IntN(states))
		for range 2 + r.IntN(3) {
			line[r.IntN(len(line))] = pick(r, "p", "q", fmt.Sprint(r.IntN(states)), fmt.Sprint(r.IntN(states)))
		}
		if bound := pick(r, "p", "q"); slices.Contains(line, bound) {
			next = bound
		}
		t.lines = append(t.lines, append(line, next))
	}
	return t
}

func (t plainTable) String() string {
	text := fmt.Sprintf("@RULE Trial\n@TABLE\nn_states:%d\nneighborhood:%s\nsymmetries:%s\n", t.states, t.hood, t.orders)
	for name, states := range t.variables {
		text += fmt.Sprintf("var %s={%s}\n", name, strings.ReplaceAll(strings.Trim(fmt.Sprint(states), "[]"), " ", ","))
	}
	for _, line := range t.lines {
		text += strings.Join(line, ",") + "\n"
	}
	return text
}

func (t plainTable) next(nine [9]State) State {
	var around []State
	for _, place := range plainPlaces[t.hood] {
		around = append(around, nine[place])
	}
	for _, line := range t.lines {
		for _, q := range t.variables["q"] {
			for _, p := range t.variables["p"] {
				allows := func(entry string, s State) bool {
					if bound := slices.Contains(line[slices.Index(line, entry)+1:], entry); bound && (entry == "p" || entry == "q") {
						return int(s) == map[string]int{"p": p, "q": q}[entry]
					}
					return entry == fmt.Sprint(s) || slices.Contains(t.variables[entry], int(s))
				}
				if allows(line[0], nine[4]) && t.matches(line[1:len(line)-1], around, allows) {
					for s := State(0); ; s++ {
						if allows(line[len(line)-1], s) {
							return s
						}
					}
				}
			}
		}
	}
	return nine[4]
}

func (t plainTable) matches(entries []string, around []State, allows func(string, State) bool) bool {
	if t.orders == "permute" {
		entries = slices.DeleteFunc(slices.Clone(entries), func(e string) bool { return strings.HasPrefix(e, "any") })
		for i, s := range around {
			if len(entries) == 0 || allows(entries[0], s) && t.matches(entries[1:], slices.Delete(slices.Clone(around), i, i+1), allows) {
				return true
			}
		}
		return len(entries) == 0
	}
	n, turns := len(around), 1
	if _, err := fmt.Sscanf(t.orders, "rotate%1d", &turns); err != nil && t.orders == "reflect" {
		turns = 2
	}
	for turn := range turns {
		straight, mirrored := true, strings.Contains(t.orders, "reflect")
		for i, entry := range entries {
			straight = straight && allows(entry, around[(i+turn*n/turns)%n])
			mirrored = mirrored && allows(entry, around[(n-i+turn*n/turns)%n])
		}
		if straight || mirrored {
			return true
		}
	}
	return false
}

// nextInTree is the plain stepper's way through a rule table.
func nextInTree(r ruleTable, nine [9]State) State {
	c := r.Value()
	at := c.nodeCount() - 1
	for _, place := range []int{0, 2, 6, 8, 1, 3, 5, 7, 4}[8-c.neighbours:] {
		at = c.field(at, 1+int(nine[place]))
	}
	return State(at)
}

func randomRuleTable(r *rand.Rand) Rule {
	hood := pick(r, tableHoods...)
	t := randomPlainTable(r, hood.name, pick(r, hood.symmetries[:2]...).name, pick(r, 2, 3, 4, 5))
	if r.IntN(4) == 0 {
		t = randomPlainTable(r, "oneDimensional", "none", pick(r, 17, 256))
	}
	t.lines = t.lines[r.IntN(2):] // empty space may come alive
	rule, err := ParseTable(t.String())
	if err != nil {
		panic(err)
	}
	return rule
}

func eachSymmetry(test func(hood, orders string)) {
	for _, hood := range tableHoods {
		for _, s := range hood.symmetries {
			test(hood.name, s.name)
		}
	}
}

// asList reads a table as if it were too large for a tree.
func asList(t *testing.T, text string) Rule {
	t.Helper()
	_, definition, _ := findSections(text)
	r := tableReader{variables: map[string]variable{}}
	if err := definition.read(r.readLine); err != nil {
		t.Fatal(err)
	}
	content, err := r.asList(definition)
	if err != nil {
		t.Fatal(err)
	}
	return ruleTable{unique.Make(content)}
}

func TestATableTooLargeForATreeRunsAndIsSaved(t *testing.T) {
	if reference.Scale(0, 0, 1) == 0 {
		t.Skip("builds the largest tree allowed; set LIFEPANEL_THOROUGH")
	}
	r, dir := seeded(), t.TempDir()
	table := randomPlainTable(r, "Moore", "none", 256)
	for i := range 200 {
		line := strings.Split("any0,any1,any2,any3,any4,any5,any6,any7,any8,1", ",")
		line[0], line[1+i%8], line[9] = fmt.Sprint(1+i), fmt.Sprint(i%5), fmt.Sprint(r.IntN(256))
		table.lines = append(table.lines, line)
	}
	rule := mustTable(t, table.String())
	if _, isList := rule.compile().(*transitionList); !isList {
		t.Fatal("it has a tree")
	}
	if err := os.WriteFile(filepath.Join(dir, "Trial.rule"), []byte(TableText(rule)), 0o600); err != nil {
		t.Fatal(err)
	}
	b, back := randomBoard(t, r, Config{Width: 24, Height: 20, Rule: rule}), new(Board)
	if err := back.UnmarshalBinary(mustMarshal(t, b)); err != nil || !back.Equal(b) {
		t.Fatalf("it does not come back: %v", err)
	}
	runsAsInGolly(t, back, ":T24,20", 3, dir)
}

func TestTablesDoWhatTheirLinesSay(t *testing.T) {
	r := seeded()
	eachSymmetry(func(hood, orders string) {
		for range reference.Scale(1, 1, 4) {
			table := randomPlainTable(r, hood, orders, 2+r.IntN(3))
			b := randomBoard(t, r, Config{Width: 9, Height: reference.Scale(1, 4, 6), Rule: mustTable(t, table.String())})
			p, want := newPlain(b), b.Grid()
			for i := range want.cells {
				want.cells[i] = table.next(p.around(i%9, i/9))
			}
			listed := b.Clone()
			listed.stepper = asList(t, table.String()).compile()
			b.Step()
			listed.Step()
			wantGrid(t, table.String(), b.Grid(), want)
			wantGrid(t, "as a list, "+table.String(), listed.Grid(), want)
		}
	})
}

func TestEverySymmetryAgreesWithGolly(t *testing.T) {
	r, dir := seeded(), t.TempDir()
	eachSymmetry(func(hood, orders string) {
		table := randomPlainTable(r, hood, orders, 3+r.IntN(2))
		if orders == "permute" { // Golly spells out every order of sets that are written differently
			for i := range 9 {
				slices.Sort(table.variables[fmt.Sprint("any", i)])
			}
		}
		rule := mustTable(t, table.String())
		for _, text := range []string{table.String(), TableText(rule)}[:reference.Scale(1, 1, 2)] {
			if err := os.WriteFile(filepath.Join(dir, "Trial.rule"), []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
			runsAsInGolly(t, randomBoard(t, r, Config{Width: 24, Height: 20, Rule: rule}), ":T24,20", 2, dir)
		}
	})
}

func TestGollysOwnTablesAgreeWithIt(t *testing.T) {
	if testing.Short() {
		t.Skip("runs bgolly")
	}
	names := []string{"WireWorld", "Langtons-Loops", "Perrier", "Sand-Margolus-emulated"}
	if files, _ := filepath.Glob(gollyRules + "*.rule"); reference.Scale(0, 0, 1) == 1 {
		for _, file := range files {
			if name := strings.TrimSuffix(filepath.Base(file), ".rule"); name != "Life" && !strings.HasSuffix(name, "-shared") {
				names = append(names, name)
			}
		}
	}
	r := seeded()
	for _, name := range names {
		runsAsInGolly(t, randomBoard(t, r, Config{Width: 40, Height: 30, Rule: gollyTable(t, name), Edges: Wall}), ":P40,30", 4, gollyRules)
	}
}

const (
	tableHead  = "@RULE T\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n"
	smallTable = tableHead + "0,1,0,0,0,2\n"
	treeHead   = "@RULE T\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n"
	smallTree  = treeHead + "1 0 1\n2 0 0\n3 1 1\n4 2 2\n5 3 3\n"
)

func TestTablesWithTheSameContentAreEqual(t *testing.T) {
	want := mustTable(t, smallTable)
	for _, text := range []string{
		TableText(want), "\ufeff" + smallTable, "x = 1, y = 1\no!\n" + smallTable,
		strings.ReplaceAll(smallTable, "\n", "\r\n"), strings.ReplaceAll(smallTable, "\n", " # note\r"),
		tableHead + "000102", tableHead + "0 0 1 0 0 2 a remark", tableHead + "var a = {1}\nvar b={2}\n0,a,0,0,0,b",
		smallTable + "@TREE\nnonsense\n@ICONS\nXPM\n", smallTable + "@RULE Next\n@COLORS\n1 2 3 4\n", strings.Replace(smallTable, "vonN", " VONn", 1),
	} {
		if mustTable(t, text) != want {
			t.Errorf("%q is another rule", text)
		}
	}
	for _, text := range []string{tableHead, smallTable + "@COLORS\n1 2 3 4", strings.Replace(smallTable, "RULE T", "RULE U", 1)} {
		if mustTable(t, text) == want {
			t.Errorf("%q is the same rule", text)
		}
	}
}

func TestColorsOfATable(t *testing.T) {
	red, blue := color.RGBA{255, 0, 0, 255}, color.RGBA{0, 0, 255, 255}
	for text, want := range map[string][]color.RGBA{
		"":                                      nil,
		"7 1 2 3\nnonsense\n1 300 0 0":          nil,
		"2 255 0 0 red, as in 1 2":              {{}, {}, red},
		"1 9 9 9\n255 0 0  0 0 255\n0,0,0,255":  {blue, red, blue},
		"255 0 0 0 0 255 a ramp\n1 0 0 255 # b": {{}, blue, blue},
	} {
		if got := Colors(mustTable(t, smallTable+"@COLORS\n"+text)); !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
}

var tableMistakes = map[string]string{
	"n_states:3":                                    "no @RULE line",
	"\n@RULE\n":                                     `line 2: "" cannot name a rule`,
	"@RULE a\x1b[2J":                                `"a\x1b[2J" cannot name`,
	"@RULE T\n@COLORS\n":                            "no @TABLE or @TREE",
	"@RULE T\n@TABLE\n":                             "line 2: a table must begin with",
	"@RULE T\n@TABLE\nn_states:257":                 `line 3: "257" is not a number of states: use 2 to 256`,
	"@RULE T\n@TABLE\nneighborhood:Margolus":        "use one of vonNeumann, Moore",
	"@RULE T\n@TABLE\nsymmetries:none":              "exchange the two lines",
	tableHead + "symmetries:rotate8":                `line 6: "rotate8" is not a symmetry`,
	tableHead + "colour:red":                        "not a setting",
	tableHead + "0,1,0,0,2":                         "line 6: the transition has 5 entries: it needs 6",
	tableHead + "\r\n0,1,0,0,3,2":                   `line 7: "3" is not a state or a declared variable: use 0 to 2`,
	tableHead + "0,{1,2},0,0,0,2":                   "needs a name",
	tableHead + "var a":                             "needs a name and states",
	tableHead + "var a={1,2}\n0,1,0,0,0,a":          `line 7: the next state "a" could be any of 2`,
	tableHead + "0,1,0,0,0,3]":                      `"3" is not a state`,
	tableHead + "var \xe9={1,2}":                    "line 6: this line has a byte that is not UTF-8",
	tableHead + "var a={1\ufffd2}":                  "line 6: this line has a byte that is not UTF-8",
	"@RULE caf\xe9":                                 "line 1: this line has a byte that is not UTF-8",
	smallTable + "n_states:2":                       "line 7: n_states changes",
	"@RULE T\n@TREE\n1 0 1":                         "line 3: num_states, num_neighbors and num_nodes must",
	"@RULE T\n@TREE\nnum_neighbors=6":               "use 4 or 8",
	treeHead + "1 0 1":                              "has 1 nodes, and num_nodes is 5",
	treeHead + "1 0":                                "line 6: the node has 2 numbers",
	treeHead + "1 0 2":                              `"2" is not a state`,
	treeHead + "1 0 1\n3 0 0":                       "not the number of an earlier node of level 2",
	treeHead + "2 0 0":                              "not the number of an earlier node",
	treeHead + strings.Repeat("1 0 1\n", 5):         "last node is not its root",
	smallTree + "1 0 0":                             "more nodes than the 5",
	smallTree + "num_states=3":                      "after the first node",
	tableHead + strings.Repeat("0", maxTableLine+1): "line 6: it is 65537 bytes long",
}

func TestSlipsThatGollyForgivesAreForgiven(t *testing.T) {
	const clean = "var a={0,1,2}\n0,1,a,0,0,2\n"
	for _, lines := range []string{"VAR a={0,1,2}\n0,1,a,0,0,2\n", "Var a={0,1,2]\n0,1,a,0,0,2;\n", "var a={0,1x,2} # caf\xe9\n0,1,a,0,0,2 caf\xe9\n"} {
		if mustTable(t, tableHead+lines) != mustTable(t, tableHead+clean) {
			t.Errorf("%q is not the rule %q", lines, clean)
		}
	}
}

func TestMistakesInTablesAreExplained(t *testing.T) {
	for text, want := range tableMistakes {
		if _, err := ParseTable(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.200q: got %v, want %q", text, err, want)
		}
	}
}

func TestTablesThatWouldTakeTooMuchAreRefused(t *testing.T) {
	if reference.Scale(0, 0, 1) == 0 {
		t.Skip("uses up the whole allowance of work; set LIFEPANEL_THOROUGH")
	}
	wide := randomPlainTable(seeded(), "Moore", "rotate8reflect", 256)
	for _, line := range []string{"any0,any0,any1,any1,any2,any2,any3,any3,any4,any4", "any0,any1,any2,any3,any4,any1,any6,7,8,any2"} {
		wide.lines = [][]string{strings.Split(line, ",")}
		if _, err := ParseTable(wide.String()); !errors.Is(err, errors.ErrUnsupported) || !strings.HasPrefix(err.Error(), "line ") {
			t.Errorf("%s: got %v", line, err)
		}
	}
}

func FuzzParseTable(f *testing.F) {
	r := seeded()
	eachSymmetry(func(hood, orders string) { f.Add(randomPlainTable(r, hood, orders, 2).String()) })
	f.Add(smallTree + "@COLORS\n1 2 3 4\n1 2 3 4 5 6\n")
	f.Add(tableHead + "000102\n")
	for text := range tableMistakes {
		f.Add(text[:min(len(text), 200)])
	}
	f.Fuzz(func(t *testing.T, text string) {
		rule, err := ParseTable(text)
		if err != nil {
			if strings.ContainsFunc(err.Error(), func(r rune) bool { return r < ' ' }) {
				t.Errorf("the message %q has a control character", err)
			}
			return
		}
		readsBack(t, rule)
		if b := randomBoard(t, seeded(), Config{Width: 5, Height: 3, Rule: rule}); rule.(ruleTable).Value().nodes != "" {
			agreesWithPlain(t, b, 2)
		} else if b.Step(); !wellFormed(b) {
			t.Error("a list of transitions gave a state that the rule lacks")
		}
	})
}
