package engine

import (
	"cmp"
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"lifepanel/internal/testenv/reference"
)

// golly runs bgolly on a grid, and returns its live cells and Golly's own spelling of the rule.
func golly(t *testing.T, g *Grid, rule string, states, generations int) (*Grid, string) {
	t.Helper()
	if states > 2 {
		return gollyWith(t, g, rule, generations, "-a", "Generations")
	}
	return gollyWith(t, g, rule, generations, "-a", "QuickLife")
}

// gollyLetters spells a state in an RLE file.
func gollyLetters(s State) string {
	if s == 0 {
		return "."
	}
	return strings.TrimPrefix(string([]byte{byte('o' + (s-1)/24), byte('A' + (s-1)%24)}), "o")
}

// gollyStates is the reverse of gollyLetters, and has the letters for two states too.
var gollyStates = func() map[string]State {
	states := map[string]State{"b": 0, "o": 1}
	for s := range maxStates {
		states[gollyLetters(State(s))] = State(s)
	}
	return states
}()

func gollyWith(t *testing.T, g *Grid, rule string, generations int, options ...string) (*Grid, string) {
	t.Helper()
	if testing.Short() {
		t.Skip("runs bgolly")
	}
	text := fmt.Appendf(nil, "x = %d, y = %d, rule = %s\n", g.Width(), g.Height(), rule)
	for y := range g.Height() {
		for _, s := range g.Row(y) {
			text = append(text, gollyLetters(s)...)
		}
		text = append(text, "$\n"...)
	}
	in, out := filepath.Join(t.TempDir(), "in.rle"), filepath.Join(t.TempDir(), "out.rle")
	if err := os.WriteFile(in, append(text, '!'), 0o600); err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), reference.Tool(t, "bgolly", "golly"), append(options, "-q", "-q", "-m", strconv.Itoa(generations), "-o", out, in)...)
	said, runErr := cmd.CombinedOutput()
	result, err := os.ReadFile(out)
	if runErr != nil || err != nil {
		t.Fatalf("bgolly under %s: %v, %v\n%s", rule, runErr, err, said)
	}

	header, body, _ := strings.Cut(string(result), "\n")
	var width, height, x, y int
	if _, err := fmt.Sscanf(header, "x = %d, y = %d, rule = %s", &width, &height, &rule); err != nil {
		t.Fatalf("bgolly wrote %q: %v", header, err)
	}
	g = newGrid(max(width, 1), max(height, 1))
	for _, run := range regexp.MustCompile(`(\d*)([p-y]?[^\d\n!])`).FindAllStringSubmatch(body, -1) {
		count, _ := strconv.Atoi(run[1]) // no number is one
		for range max(count, 1) {
			if run[2] == "$" {
				x, y = 0, y+1
			} else {
				g.Set(x, y, gollyStates[run[2]])
				x++
			}
		}
	}
	return g, rule
}

func liveCells(b *Board) *Grid {
	g := b.Grid()
	return g.Crop(g.LiveBounds())
}

// agreesWithGolly runs a soup under a spelling that both read, and returns Golly's own spelling.
func agreesWithGolly(t *testing.T, r *rand.Rand, spelling string) string {
	t.Helper()
	c := Config{Width: pick(r, 16, 32, 37, 64, 70), Height: 20 + r.IntN(9), Rule: mustRule(t, spelling), Edges: pick(r, Wrap, Wall)}
	b := randomBoard(t, r, c)
	topology := fmt.Sprintf(":%c%d,%d", "TP"[c.Edges], c.Width, c.Height)
	want, canonical := golly(t, b.Grid(), spelling+topology, c.Rule.States(), 5)
	b.Advance(5)
	wantGrid(t, spelling+topology, liveCells(b), want)
	return strings.TrimSuffix(canonical, topology)
}

// runsAsInGolly steps a board beside bgolly, which looks for rule tables in a folder.
func runsAsInGolly(t *testing.T, b *Board, topology string, generations int, tables string) {
	t.Helper()
	algorithm := map[Family]string{Generations: "Generations", LargerThanLife: "Larger than Life", RuleTable: "RuleLoader"}[b.Rule().Family()]
	rule := GollyNotation(b.Rule()) + topology
	want, _ := gollyWith(t, b.Grid(), rule, generations, "-a", cmp.Or(algorithm, "QuickLife"), "-s", tables+"/")
	b.Advance(int64(generations))
	wantGrid(t, rule, liveCells(b), want)
}

func TestLargerThanLifeAgreesWithGolly(t *testing.T) {
	r := seeded()
	for range reference.Scale(1, 8, 60) {
		c := Config{Width: pick(r, 16, 37, 70), Height: 20, Rule: randomRule(r, LargerThanLife), Edges: pick(r, Wrap, Wall)}
		runsAsInGolly(t, randomBoard(t, r, c), fmt.Sprintf(":%c%d,20", "TP"[c.Edges], c.Width), 3, "")
	}
}

func TestPresetsAgreeWithGolly(t *testing.T) {
	r := seeded()
	for _, p := range Presets() {
		if p.Rule.Family() <= NonTotalistic {
			agreesWithGolly(t, r, GollyNotation(p.Rule))
		} else if p.Rule.Family() >= LargerThanLife {
			tables := gollyRules
			if p.Name == "cyclic" { // Golly has no file for it
				tables = t.TempDir()
				if err := os.WriteFile(filepath.Join(tables, "Cyclic.rule"), []byte(cyclic), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			b := mustBoard(t, Config{Width: 48, Height: 40, Rule: p.Rule})
			b.Soup(1, 45) // which has every state, and ants that meet
			runsAsInGolly(t, b, ":T48,40", 5, tables)
		}
	}
}

// Golly alters B0 rules, so these have none.
func TestRandomRulesAgreeWithGolly(t *testing.T) {
	r := seeded()
	for range reference.Scale(1, 4, 60) {
		hood, states := pick(r, moore, orthogonal, diagonal, hexagonal), pick(r, 2, 2, 3, 6, 24)
		c := randomCounts(r, hood.size())
		c.birth &^= 1
		agreesWithGolly(t, r, GollyNotation(totalistic{c, hood, states}))

		table := randomTable(r)
		table[0] = 0
		spelling := GollyNotation(fromTable(table, states))
		if canonical := agreesWithGolly(t, r, spelling); canonical != spelling {
			t.Errorf("Golly spells %s as %s", spelling, canonical)
		}
	}
}

func TestShortMapsAgreeWithGolly(t *testing.T) {
	r := seeded()
	for _, spelling := range []string{"MAPHmlphg", "MAPHm/phg==/4", "MAPFgFoF2gXgH5oF4B+gH4A6A", "MAPFgFoF2g/gH5oF4B+gH4A7A==/3"} {
		agreesWithGolly(t, r, spelling)
	}
	// Only a lopsided table shows the order of the neighbours. It needs a third state,
	// because with two Golly 3.3 exchanges the pairs of hexagonal neighbours above and below.
	agreesWithGolly(t, r, "MAPVNRl6SceBlCe8wGS0p6c6g/3")
}

func TestHenselLettersAgreeWithGolly(t *testing.T) {
	// Each letter is in the rules that spell its place in binary, so any two that
	// were exchanged would differ in one of these.
	r := seeded()
	for digit := range 4 {
		half := ""
		for count := 1; count <= 7; count++ {
			letters, _ := henselLetters(count)
			var chosen []byte
			for i := range letters {
				if (i+1)>>digit&1 == 1 {
					chosen = append(chosen, letters[i])
				}
			}
			if len(chosen) > 0 {
				half += strconv.Itoa(count) + string(chosen)
			}
		}
		rule := mustRule(t, "B"+half+"/S"+half)
		all := newGrid(4*32, 4*16) // every arrangement, each clear of the others
		for a := range arrangements {
			for place := range 9 {
				all.Set(a%32*4+place%3, a/32*4+place/3, State(a>>place&1))
			}
		}
		b := mustBoard(t, Config{Width: all.Width(), Height: all.Height(), Rule: rule})
		b.Load(all, 0, 0)
		b.Step()
		want, _ := golly(t, all, "B"+half+"/S"+half+":T128,64", 2, 1)
		wantGrid(t, rule.String(), liveCells(b), want)
		agreesWithGolly(t, r, rule.String())
	}
}

// Golly draws a one-dimensional rule downwards on an endless plane, and has only the even ones.
func TestOneDimensionalRulesAgreeWithGolly(t *testing.T) {
	const rows, start = 12, "O.OO...OOO.O"
	for number := 2; number < 256; number += reference.Scale(256, 28, 2) {
		rule := fmt.Sprintf("W%d", number)
		want, _ := golly(t, picture(start), rule, 2, rows-1)
		b := mustBoard(t, Config{Width: 64, Height: rows, Rule: mustRule(t, rule)})
		b.Load(picture(start), 26, rows-1)
		b.Advance(rows - 1)
		wantGrid(t, rule, liveCells(b), want)
	}
}

func TestOpenEdgesShowThePlaneWhileOnlyGlidersLeave(t *testing.T) {
	b := centred(t, Config{Width: 160, Height: 128, Rule: Life(), Edges: Open}, rPentomino)
	plane, _ := golly(t, picture(rPentomino), "B3/S23", 2, 1103)
	b.Advance(1103)
	ash := liveCells(b)
	if plane.Population() != 116 || ash.Population() != 116-6*5 {
		t.Fatalf("%d cells on the plane and %d on the board, want 116 and six gliders fewer", plane.Population(), ash.Population())
	}
	// Lay the first live cell of the ash on each live cell of the plane in turn.
	first := slices.Index(ash.Row(0), 1)
	for y := range plane.Height() {
		for x, s := range plane.Row(y) {
			if s != 0 && plane.Crop(image.Rect(0, 0, ash.Width(), ash.Height()).Add(image.Pt(x-first, y))).Equal(ash) {
				return
			}
		}
	}
	t.Errorf("the ash is not that of the endless plane:%s", show(ash))
}
