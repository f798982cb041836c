package patterns

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/testenv/reference"
)

// runGolly tries bgolly's algorithms until one opens the file, and returns the
// cropped cells, or nil, and the rule that it wrote.
func runGolly(t *testing.T, path, rules string, generations int) (cells *engine.Grid, rule string) {
	t.Helper()
	if testing.Short() {
		t.Skip("runs bgolly")
	}
	bgolly, out := reference.Tool(t, "bgolly", "golly"), filepath.Join(t.TempDir(), "out.rle")
	algorithms := []string{"QuickLife", "Generations", "Larger than Life", "RuleLoader", "JvN"}
	if strings.Contains(filepath.Base(path), ".mc") && !strings.HasSuffix(path, ".mcl") {
		algorithms[0] = "HashLife"
	}
	for _, algorithm := range algorithms {
		ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
		err := exec.CommandContext(ctx, bgolly, "-q", "-q", "-m", strconv.Itoa(generations), "-a", algorithm, "-s", rules+"/", "-o", out, path).Run()
		cancel()
		if written, _ := os.ReadFile(out); err == nil && len(written) > 0 {
			return decodeGolly(t, string(written))
		}
	}
	return nil, ""
}

var (
	gollyHeader = regexp.MustCompile(`(?m)^x = (\d+), y = (\d+), rule = (.*)$`)
	gollyRun    = regexp.MustCompile(`(\d*)([p-y]?[A-X]|[bo.$])`)
)

// decodeGolly reads bgolly's RLE without the reader under test. It gives no cells if they are too many.
func decodeGolly(t *testing.T, rle string) (cells *engine.Grid, rule string) {
	header := gollyHeader.FindStringSubmatch(rle)
	if header == nil {
		t.Fatalf("bgolly wrote %.80q", rle)
	}
	width, _ := strconv.Atoi(header[1])
	height, _ := strconv.Atoi(header[2])
	cells, err := engine.NewGrid(max(width, 1), max(height, 1))
	if err != nil {
		return nil, header[3]
	}
	states := map[string]engine.State{"o": 1}
	for s := range 256 {
		states[StateLetter(engine.State(s))] = engine.State(s)
	}
	_, data, _ := strings.Cut(rle, header[0])
	x, y := 0, 0
	for _, run := range gollyRun.FindAllStringSubmatch(data, -1) {
		count, _ := strconv.Atoi(run[1])
		for range max(count, 1) {
			if run[2] == "$" {
				x, y = 0, y+1
			} else {
				cells.Row(y)[x] = states[run[2]]
				x++
			}
		}
	}
	return cropped(cells), header[3]
}

func gollyTables(name string) (engine.Rule, error) {
	data, err := os.ReadFile(filepath.Join(gollyShare, "Rules", name+".rule"))
	if err != nil {
		return nil, missingTable(name)
	}
	return parseTable(name, string(data))
}

// evolve runs a pattern on its own grid, which is made so long where it is endless that nothing can reach the end.
func evolve(t *testing.T, p *Pattern, generations int) *engine.Grid {
	config := engine.Config{Rule: engine.Life(), Edges: engine.Wall, Shift: p.Shift}
	if p.Rule != nil {
		config.Rule = p.Rule
	}
	if p.Edges != nil {
		config.Edges = *p.Edges
	}
	margin := 2 + 2*generations*engine.Reach(config.Rule)
	if margin > largestSide && generations > 1 && p.Board == (image.Point{}) { // The board follows a fast ship.
		return evolve(t, &Pattern{Cells: evolve(t, p, 1), Rule: p.Rule}, generations-1)
	}
	config.Width, config.Height = p.Needs().X+margin, p.Needs().Y+margin
	if p.Board.X > 0 {
		config.Width = p.Board.X
	}
	if p.Board.Y > 0 {
		config.Height = p.Board.Y
	}
	b, err := engine.New(config)
	if err == nil {
		err = p.Place(b)
	}
	if err != nil {
		t.Fatal(err)
	}
	b.Advance(int64(generations))
	return cropped(b.Grid())
}

// publicFiles returns the patterns of Debian's golly and of the two collections, by collection.
func publicFiles(t *testing.T) map[string][]string {
	roots := map[string]string{"golly": gollyShare + "/Patterns"}
	for _, name := range []string{"lifewiki", "mcell"} {
		roots[name] = t.TempDir()
		archive := reference.Path(t, "life", "collections", name+".tar.xz")
		if log, err := exec.Command(reference.Tool(t, "tar", "tar"), "-xf", archive, "-C", roots[name]).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, log)
		}
	}
	files := map[string][]string{}
	for name, root := range roots {
		if err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && filepath.Ext(path) != ".lua" {
				files[name] = append(files[name], path)
			}
			return err
		}); err != nil {
			t.Fatal(err)
		}
	}
	return files
}

// unzipped does for bgolly what Golly does with an archive: it returns the first pattern, and a folder with the rules.
func unzipped(t *testing.T, path string) (pattern, rules string) {
	archive, err := zip.OpenReader(path)
	if err != nil {
		t.Fatal(err)
	}
	defer archive.Close()
	dir := t.TempDir()
	if err := os.CopyFS(dir, archive); err != nil {
		t.Fatal(err)
	}
	var found []string
	for _, glob := range []string{"*.rle", "*.mc", "*/*/*.mc"} {
		matches, _ := filepath.Glob(filepath.Join(dir, glob))
		found = append(found, matches...)
	}
	if own, _ := filepath.Glob(filepath.Join(dir, "*.rule")); own == nil {
		return append(found, path)[0], gollyShare + "/Rules"
	}
	return append(found, path)[0], dir
}

const (
	same        = "the same cells"
	largestSide = 1024
)

// misreadByGolly has the files that bgolly 3.3 opens wrongly, with the number of cells that they really have.
var misreadByGolly = map[string]int{
	"pseudobarberpole_synth.rle": 116, // indented, and so taken for a picture
	// Xlife files, which it takes for empty RLE
	"Vanishing star.lif": 377, "baker.lif": 29, "billiards.lif": 914, "futility.lif": 107, "sun.lif": 120,
}

// refusalCauses are the causes, each with a part of its message, for which bgolly must fail too, if it can be asked.
var refusalCauses = map[string]string{
	"another MCell game": "MCell's game", "a rule table that Golly lacks too": ".rule was not found", "only a script": "only a script",
}

var birthOnZero = regexp.MustCompile(`^B0|^[^/]*/0|,B0\.\.`)

// compareWithGolly returns the outcome for one file, in words.
func compareWithGolly(t *testing.T, path string) string {
	const generations = 30
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	p, err := Reader{Tables: gollyTables}.Read(bytes.NewReader(data), path)
	switch {
	case errors.Is(err, errTooLarge) || errors.Is(err, errTooLong):
		return "refused: larger than 4096x4096"
	case strings.Contains(fmt.Sprint(err), "von Neumann algorithms"):
		return "refused: a von Neumann algorithm"
	case err == nil && max(p.Needs().X, p.Needs().Y, p.Board.X, p.Board.Y) > largestSide:
		return "read, and too large to compare"
	}
	gollyPath, rules := path, gollyShare+"/Rules"
	if strings.HasSuffix(path, ".zip") {
		gollyPath, rules = unzipped(t, path)
	}
	want, gollyRule := runGolly(t, gollyPath, rules, generations)
	if err != nil {
		for cause, part := range refusalCauses {
			if strings.Contains(err.Error(), part) && (want == nil || gollyPath == path && strings.HasSuffix(path, ".zip")) {
				return "refused: " + cause
			}
		}
		t.Errorf("refused, though bgolly has the rule %q: %v", gollyRule, err)
		return "wrongly refused"
	}
	population, misread := misreadByGolly[filepath.Base(path)]
	switch {
	case want == nil:
		t.Log("bgolly does not open", path)
		return "read, though bgolly does not open it"
	case evolve(t, p, generations).Equal(want):
		if p.Notes != nil {
			t.Log(path, p.Notes)
		}
		return same
	case birthOnZero.MatchString(gollyRule):
		return "read; Golly alters its B0 rule"
	case misread && population == p.Cells.Population():
		return "read; bgolly misreads it"
	}
	t.Errorf("%s (%d cells in %v under %v, %q) differs from bgolly's %d cells under %s",
		path, p.Cells.Population(), p.Needs(), p.Rule, p.Notes, want.Population(), gollyRule)
	return "different"
}

// With LIFEPANEL_COLLECTIONS=all it takes every file, and logs how many agree, and why the rest were not compared.
func TestPublicCollectionsRunAsInGolly(t *testing.T) {
	all := os.Getenv("LIFEPANEL_COLLECTIONS") == "all"
	if !all && !thorough() || testing.Short() {
		t.Skip("runs bgolly on many files: set LIFEPANEL_THOROUGH, or LIFEPANEL_COLLECTIONS=all")
	}
	const sample, sampledBytes = 40, 10_000
	files := publicFiles(t)
	for _, collection := range slices.Sorted(maps.Keys(files)) {
		paths := files[collection]
		if !all {
			paths = slices.DeleteFunc(paths, func(path string) bool { info, _ := os.Stat(path); return info.Size() > sampledBytes })
			rand.New(rand.NewPCG(1, 8)).Shuffle(len(paths), func(i, j int) { paths[i], paths[j] = paths[j], paths[i] })
			paths = paths[:sample]
		}
		outcomes := map[string]int{}
		for _, path := range paths {
			t.Run(filepath.Base(path), func(t *testing.T) { outcomes[compareWithGolly(t, path)]++ }) // which removes its files
		}
		for _, outcome := range slices.Sorted(maps.Keys(outcomes)) {
			t.Logf("%-8s %4d %s", collection, outcomes[outcome], outcome)
		}
		if outcomes[same] < len(paths)/4 {
			t.Errorf("only %d of %d files in %s were compared", outcomes[same], len(paths), collection)
		}
	}
}

// Each file is placed in an odd and an even grid, and run until it has crossed the seams.
func TestGridsRunAsInGolly(t *testing.T) {
	const cells = "3b2o$2b2o2bo$3bo$o5bo!\n"
	path := filepath.Join(t.TempDir(), "grid.rle")
	check := func(file string) *Pattern {
		p := mustRead(t, file)
		if err := os.WriteFile(path, []byte(file), 0o600); err != nil {
			t.Fatal(err)
		}
		if got, want := evolve(t, p, 20), inGolly(t, path, 20); !got.Equal(want) {
			t.Errorf("%s\ngives %s, and in Golly %s", file, picture(got), picture(want))
		}
		return p
	}
	grids := []string{"P10,9", "T9,8", "T9+2,8", "T10,7-3", "K10*,7", "K10*+1,7", "K9,8*+1", "K9,8", "C9,8", "S9", "T0,7", "T8,0", "P0,6", "P9,0", "T5,3"}
	for i, grid := range grids {
		header := []string{"x = 7, y = 4", "#CXRLE Pos=-4,-3\nx = 7, y = 4", "x = 0, y = 0"}[i%3]
		if grid == "T5,3" {
			header = "x = 7, y = 4"
		}
		p := check(header + ", rule = B36/S235:" + grid + "\n" + cells)
		if q := check(written(t, WriteRLE, p)); !evolve(t, q, 20).Equal(evolve(t, p, 20)) || *q.Edges != *p.Edges || q.Shift != p.Shift || q.Board != p.Board {
			t.Errorf("%s is another run once it is written", grid)
		}
	}
	check("#MCell 4.20\n#GAME Life\n#RULE 235/36\n#BOARD 10x9\n#WRAP 0\n#L 3.2A$2.2A2.A$3.A$A5.A\n")
	path = filepath.Join(t.TempDir(), "grid.mc")
	check("[M2]\n#R B36/S235:P18,17\n...**$..**..*$...*$*.....*$\n4 0 0 0 1\n")
}

func TestEveryKindOfBoardIsSavedWhole(t *testing.T) {
	table, err := engine.ParseTable(driftTable)
	if err != nil {
		t.Fatal(err)
	}
	larger, _ := engine.ParseRule("R2,C3,M1,S5..12,B7..9,NC")
	for edges := engine.Wrap; edges <= engine.UprightTube; edges++ {
		for i, rule := range []engine.Rule{engine.Life(), larger, table} {
			size := []image.Point{{12, 10}, {11, 11}, {9, 14}}[i]
			b, err := engine.New(engine.Config{Width: size.X, Height: size.Y, Rule: rule, Edges: edges, Shift: []image.Point{{1, 0}, {0, -3}, {}}[i]})
			if err != nil {
				t.Fatal(err)
			}
			b.Load(mustRead(t, gliderRLE).Cells, 1, 5)
			p := mustRead(t, written(t, WriteRLE, FromBoard(b)))
			if p.Rule != rule || *p.Edges != edges || p.Shift != b.Config().Shift || p.Board != size || p.Notes != nil ||
				!placed(t, p, size, edges).Grid().Equal(b.Grid()) {
				t.Errorf("%v under %v came back as %+v", edges, rule, p)
			}
		}
	}
}
