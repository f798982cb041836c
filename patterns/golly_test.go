package patterns

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"lifepanel/engine"
	"lifepanel/internal/testenv/reference"
)

// gollyShare is where Debian's golly package keeps its patterns and rule tables.
const gollyShare = "/usr/share/golly"

func readPath(path string) (*Pattern, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Read(bytes.NewReader(data), path)
}

func TestEverydayFiles(t *testing.T) {
	const want = "OO..........O./O...........OO/............../............../...O........../..OOO........."
	paths, _ := filepath.Glob(reference.Path(t, "life", "files", "*"))
	if len(paths) < 24 {
		t.Fatalf("found %d files", len(paths))
	}
	for _, path := range paths {
		p, err := readPath(path)
		if err != nil {
			t.Error(err)
			continue
		}
		if b := placed(t, p, image.Pt(14, 6), engine.Wrap); picture(b.Grid()) != want || b.Rule() != engine.Life() || p.Notes != nil {
			t.Errorf("%s: %s under %s, notes %q", path, picture(b.Grid()), b.Rule(), p.Notes)
		}
	}
}

// inGolly returns the cells after bgolly has read a file by itself and run it.
func inGolly(t *testing.T, path string, rule engine.Rule, generations int) *engine.Grid {
	t.Helper()
	if testing.Short() {
		t.Skip("runs bgolly")
	}
	out := filepath.Join(t.TempDir(), "out.rle")
	args := []string{"-q", "-q", "-m", strconv.Itoa(generations), "-o", out}
	if text, _ := os.ReadFile(path); bytes.Contains(text, []byte("rule = LifeHistory")) {
		args = append(args, "-a", "RuleLoader", "-s", gollyShare+"/Rules/")
	} else if rule != nil && rule.Family() == engine.Generations {
		args = append(args, "-a", "Generations")
	}
	if log, err := exec.Command(reference.Tool(t, "bgolly", "golly"), append(args, path)...).CombinedOutput(); err != nil {
		t.Fatalf("bgolly %s: %v\n%s", path, err, log)
	}
	p, err := readPath(out)
	if err != nil {
		t.Fatal(err)
	}
	return p.Cells
}

// Files are told apart by their header, without the reader, so that it cannot excuse itself from any.
func gollyHeader(t *testing.T, path string) (size image.Point, rule string) {
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	data, _ := load(file)
	for line := range strings.Lines(data[:min(len(data), 1<<16)]) {
		if n, _ := fmt.Sscanf(strings.ReplaceAll(line, " ", ""), "x=%d,y=%d,rule=%s", &size.X, &size.Y, &rule); n >= 2 {
			break
		}
	}
	return size, rule
}

func TestGollysOwnPatterns(t *testing.T) {
	if testing.Short() {
		t.Skip("runs bgolly")
	}
	reference.Tool(t, "bgolly", "golly")
	generations, largest := 30, 40
	if thorough() {
		generations, largest = 200, 400
	}
	otherTopologies := map[string]bool{
		"LifeHistory:C40,20": true, "LifeHistory:K40*,20": true, "LifeHistory:S30": true, "LifeHistory:T30+7,20": true, "B3/S23:T0,68": true,
	}
	compared, refused := 0, 0
	err := filepath.WalkDir(gollyShare+"/Patterns", func(path string, _ fs.DirEntry, err error) error {
		isLife105 := strings.HasSuffix(path, ".lif")
		if !isLife105 && !strings.HasSuffix(path, ".rle") && (!thorough() || !strings.HasSuffix(path, ".rle.gz")) {
			return err
		}
		size, rule := gollyHeader(t, path)
		if max(size.X, size.Y) > largest || size.X == 0 && !isLife105 {
			return nil
		}
		p, err := readPath(path)
		if err == nil && p.Rule != nil && p.Rule.Family() >= engine.LargerThanLife {
			return nil // the engine's tests compare these families
		}
		ours := isLife105 || rule == "" || strings.Contains(rule, "/") || strings.HasPrefix(rule, "B3_") ||
			strings.HasPrefix(rule, "MAP") || strings.HasPrefix(rule, "LifeHistory")
		if !ours || otherTopologies[rule] {
			if refused++; !errors.Is(err, errors.ErrUnsupported) {
				t.Errorf("%s, with rule %s, is not refused as unsupported: %v", path, rule, err)
			}
			return nil
		}
		if err != nil {
			t.Error(err)
			return nil
		}
		compared++
		if got, want := evolve(t, p, generations), inGolly(t, path, p.Rule, generations); !sameOnBoard(p, got, want) {
			t.Errorf("%s differs from Golly at generation %d", path, generations)
		}
		return nil
	})
	if t.Logf("%d compared, %d refused", compared, refused); err != nil || compared < 15 || refused < 15 {
		t.Fatalf("too few files: %v", err)
	}
}

// evolve runs a pattern on its own board, or on one that nothing can reach the edge of.
func evolve(t *testing.T, p *Pattern, generations int) *engine.Grid {
	size, edges := p.Needs().Add(image.Pt(2*generations+4, 2*generations+4)), engine.Wrap
	if p.Edges != nil {
		size, edges = p.Board, *p.Edges
	}
	b := placed(t, p, size, edges)
	b.Advance(int64(generations))
	return b.Grid()
}

// sameOnBoard compares a board with Golly's cropped result. On a torus the file
// may have lain anywhere, so any shift will do.
func sameOnBoard(p *Pattern, got, want *engine.Grid) bool {
	if cropped(got).Equal(want) {
		return true
	}
	if p.Edges == nil || *p.Edges != engine.Wrap || got.Population() != want.Population() {
		return false
	}
	width, height := got.Width(), got.Height()
	for shift := range width * height {
		same := true
		for i := 0; same && i < width*height; i++ {
			same = want.At(i%width, i/width) == got.At((i+shift)%width, (i/width+shift/width)%height)
		}
		if same {
			return true
		}
	}
	return false
}

func TestGollyReadsWhatIsWritten(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	path := filepath.Join(t.TempDir(), "written")
	save := func(write func(io.Writer, *Pattern) error, p *Pattern) {
		if err := os.WriteFile(path, []byte(written(t, write, p)), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range []string{"life", "seeds", "B2/S34H", "B13/S13V", "B13/S13X", "B2-a/S12", "star-wars", "B2/S/C40"} {
		rule, err := engine.ParseRule(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, edges := range []engine.Edges{engine.Wrap, engine.Wall} {
			b := randomBoard(t, random, rule, edges)
			for b.Population() < 40 {
				b = randomBoard(t, random, rule, edges)
			}
			save(WriteRLE, FromBoard(b))
			if b.Advance(12); !inGolly(t, path, rule, 12).Equal(cropped(b.Grid())) {
				t.Errorf("Golly runs %s with %s edges differently", name, edges)
			}
		}
	}
	for _, p := range []*Pattern{mustLookup(t, "and-gate-00"), {Cells: mustLookup(t, "pulsar").Cells}} {
		for _, write := range []func(io.Writer, *Pattern) error{WriteRLE, WritePlaintext} {
			if save(write, p); !inGolly(t, path, nil, 0).Equal(p.Cells) {
				t.Errorf("Golly misreads\n%s", written(t, write, p))
			}
		}
	}
}
