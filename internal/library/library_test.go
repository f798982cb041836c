package library

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/text/unicode/norm"

	"lifepanel/internal/testenv/memory"
	"lifepanel/internal/testenv/reference"
	"lifepanel/patterns"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func put(t testing.TB, dir, name, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
	must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
}

// owned lists the owner's patterns as "name:population".
func owned(t *testing.T, l *Library) string {
	t.Helper()
	var list []string
	for _, e := range l.Entries() {
		if e.Family == patterns.Unsorted {
			list = append(list, fmt.Sprint(e.Name, ":", population(t, e)))
		}
	}
	return strings.Join(list, " ")
}

// population is -1 for no entry.
func population(t *testing.T, e *Entry) int {
	t.Helper()
	if e == nil {
		return -1
	}
	p, err := e.Open()
	must(t, err)
	if p.Name != e.Name || p.Needs() != e.Needs {
		t.Errorf("%s, which needs %v, opens as %s, which needs %v", e.Name, e.Needs, p.Name, p.Needs())
	}
	return p.Cells.Population()
}

func folderOf(t *testing.T, files map[string]string) *Folder {
	t.Helper()
	f := &Folder{Dir: filepath.Join(t.TempDir(), "state", "patterns")}
	for name, text := range files {
		put(t, f.Dir, name, text)
	}
	return f
}

func scan(t testing.TB, f *Folder) *Library {
	t.Helper()
	l, err := f.Scan(t.Context(), nil)
	must(t, err)
	return l
}

func TestScan(t *testing.T) {
	dir := folderOf(t, map[string]string{
		"My Ship.RLE": "o!", "drawing-10.rle": "2o!", "drawing-2.rle": "3o!", "twin.cells": "OOOO", "twin.rle": "5o!",
		"glider.rle": "6o!", "random.rle": "7o!", "twin-2.rle": "8o!", "bad\x1b.rle": "x = 1, y = 1\n?!", "new\nline/bad.rle": "?",
		".hidden.rle": "?", "twin.rle~": "?", "new.rle.part": "?", ".git/config": "?", "cafe\u0301.rle": "10o!",
	}).Dir
	must(t, syscall.Mkfifo(filepath.Join(dir, "pipe.rle"), 0o644))
	must(t, os.Symlink("nowhere", filepath.Join(dir, "link.rle")))
	must(t, os.Symlink(".", filepath.Join(dir, "circle")))

	l := Scan(dir)
	if got, want := owned(t, l), "caf\u00e9:10 drawing-2:3 drawing-10:2 glider:6 my-ship:1 random-2:7 twin:4 twin-3:5 twin-2:8"; got != want {
		t.Errorf("own patterns are %s, want %s", got, want)
	}
	if got, want := len(l.Entries()), len(patterns.Library())-1+9; got != want {
		t.Errorf("%d patterns, want %d", got, want)
	}
	problems := fmt.Sprint(l.Problems())
	for _, want := range []string{".rle:2: ", "link.rle", "line/bad.rle", "pipe.rle is not a plain file"} {
		if len(l.Problems()) != 4 || !strings.Contains(problems, want) || strings.ContainsAny(problems, "\n\x1b") {
			t.Errorf("want %q among 4 problems of one line: %q", want, problems)
		}
	}
	for name, cells := range map[string]int{
		"my ship": 1, "myship": 1, "My Ship.RLE": 1, "/any/where/my-ship.rle": 1, "Glider": 6, "LWSS": 9,
		"CAF\u00c9": 10, "cafe\u0301": 10, "random": -1, "block.rle": -1, "": -1,
	} {
		if got := population(t, l.Lookup(name)); got != cells {
			t.Errorf("%q finds %d cells, want %d", name, got, cells)
		}
	}
	for name, want := range map[string]string{"pulser": `"pulsar"`, "my-shop": `"my-ship"`, "": "lifepanel patterns"} {
		if err := l.Unknown(name); !strings.Contains(err.Error(), want) {
			t.Errorf("%q: error is %v, want %s", name, err, want)
		}
	}
}

func TestSubfoldersAreGroupsAndHideNothing(t *testing.T) {
	l := scan(t, folderOf(t, map[string]string{
		"mine.rle": "o!", "Big Ships/mine.rle": "2o!", "Big Ships/glider.rle": "3o!", "Big Ships/lwss.rle": "4o!",
		"Big Ships/maze.rle": "5o!", "Big Ships/old/tug.rle": "6o!", "more/tug.rle": "7o!", "none/.keep": "",
	}))
	want := "mine:1 big-ships/glider:3 big-ships/lwss:4 big-ships/maze:5 big-ships/mine:2 tug:6 more/tug:7"
	if got := owned(t, l); got != want {
		t.Errorf("own patterns are %s, want %s", got, want)
	}
	var groups []string
	for _, g := range l.Groups() {
		groups = append(groups, g.Name)
	}
	want = "spaceship,oscillator,gun,methuselah,replicator,experiment,eater,still life,file,Big Ships,Big Ships/old,more"
	if got := strings.Join(groups, ","); got != want {
		t.Errorf("groups are %s, want %s", got, want)
	}
	for name, cells := range map[string]int{"glider": 5, "lwss": 9, "maze": -1, "Big Ships/old/tug": 6, "more/tug.rle": 7} {
		if got := population(t, l.Lookup(name)); got != cells {
			t.Errorf("%q finds %d cells, want %d", name, got, cells)
		}
	}
}

func TestEveryNameFindsItsOwnEntry(t *testing.T) {
	stems := []string{"[1]", "'Snark'", "snark", "_random", "random", "ran dom", "caf\u00e9", "cafe\u0301", "ship", "Ship", "ship-2",
		"ship_2", "ship-3", "glider", "g-lider", "lwss", "-", "_", "a.b", "\xff", "wow!", "7", "ship.rle"}
	for seed := range uint64(reference.Scale(1, 4, 30)) {
		random, files := rand.New(rand.NewPCG(seed, 1)), map[string]string{}
		pick := func(from ...string) string { return from[random.IntN(len(from))] }
		for n := range 40 {
			files[pick("", "", "a/", "A/", "a/b/")+pick(stems...)+pick(".rle", ".cells", ".rle.gz")] = fmt.Sprint(100+n, "o!")
		}
		f := folderOf(t, files)
		l, own := scan(t, f), 0
		for i, e := range l.Entries() {
			if l.Lookup(e.Name) != e || l.Exact(norm.NFD.String(e.Name)) != e || e.Name == soup {
				t.Fatalf("seed %d: %q does not find its entry", seed, e.Name)
			}
			if e.Index != i || e.Group.Entries[i-e.Group.Entries[0].Index] != e {
				t.Fatalf("seed %d: %q is out of place", seed, e.Name)
			}
			if e.file == nil {
				continue
			}
			own++
			if early := f.Start(t.Context(), e.Name).Lookup(e.Name); early == nil || early.Ready() == nil ||
				early.Name != e.Name || early.file.path != e.file.path {
				t.Fatalf("seed %d: at the start, %q finds %+v", seed, e.Name, early)
			}
		}
		if own != len(files) {
			t.Fatalf("seed %d: %d of %d files are listed: %v", seed, own, len(files), l.Problems())
		}
	}
}

func TestStartReadsOnlyWhatIsNamed(t *testing.T) {
	f := folderOf(t, map[string]string{"a.rle": "o!", "b.rle": "2o!", "glider.rle": "3o!", "bad.rle": "?", "sub/pulsar.rle": "o!"})
	for name, want := range map[string]string{"B.rle": "b:2", "Glider": "glider:3", "pulsar": "", "random": ""} {
		if l := f.Start(t.Context(), name); owned(t, l) != want || l.Complete() || l.Problems() != nil {
			t.Errorf("for %s it has %q, and the problems %v", name, owned(t, l), l.Problems())
		}
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if l := f.Start(ended, "a"); len(l.Entries()) != len(Builtin().Entries()) {
		t.Errorf("with no time left it has %q", owned(t, l))
	}
	if _, err := f.Scan(ended, nil); err == nil {
		t.Error("a scan outlived its context")
	}
}

func TestScanWithoutAFolder(t *testing.T) {
	dir := t.TempDir()
	put(t, dir, "file", "")
	for name, problems := range map[string]int{"missing": 0, "file": 1} {
		if l := Scan(filepath.Join(dir, name)); len(l.Problems()) != problems || len(l.Entries()) != len(Builtin().Entries()) {
			t.Errorf("%s: %d patterns, problems %v", name, len(l.Entries()), l.Problems())
		}
	}
}

func TestScanReadsOnlyWhatChanged(t *testing.T) {
	f := folderOf(t, map[string]string{"a.rle": "o!", "sub/b.rle": "2o!", "bad.rle": "?"})
	must(t, os.Symlink("nowhere", filepath.Join(f.Dir, "link.rle")))
	first := scan(t, f)
	var entered []string
	if again, _ := f.Scan(t.Context(), func(dir string) { entered = append(entered, filepath.Base(dir)) }); again != first || fmt.Sprint(entered) != "[patterns sub]" {
		t.Errorf("an unchanged folder gave a new library, or entered %v", entered)
	}
	put(t, f.Dir, "sub/b.rle", "10o!")
	if l := scan(t, f); owned(t, l) != "a:1 b:10" || l.Lookup("a").file != first.Lookup("a").file {
		t.Errorf("after a change to b it has %s, or read a again", owned(t, l))
	}
	must(t, os.Remove(filepath.Join(f.Dir, "a.rle")))
	if _, err := first.Lookup("a").Open(); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("opening a file that has gone: %v", err)
	}
}

func TestProblemsAreBounded(t *testing.T) {
	files := map[string]string{}
	for n := range 50 {
		files[fmt.Sprint(n)] = "?"
	}
	l := scan(t, folderOf(t, files))
	if got := l.Problems(); len(got) != maxProblems+1 || !strings.HasPrefix(got[maxProblems].Error(), "30 more") || len(l.AllProblems()) != 50 {
		t.Errorf("problems are %v", got)
	}
}

// allocated returns how many bytes work allocates, whether or not it keeps them.
func TestGiantsAreListedWithoutTheirCells(t *testing.T) {
	dir := t.TempDir()
	fill(t, dir, 50, "o4095$4095bo!")
	var l *Library
	if bytes := memory.Allocated(func() { l = Scan(dir) }); bytes > 8<<20 { // One grid is 16 MiB.
		t.Errorf("the scan allocated %d bytes", bytes)
	}
	if e := l.Lookup("pattern-49"); l.Problems() != nil || population(t, e) != 2 || e.Fits(image.Pt(4096, 4095)) || !e.Fits(image.Pt(4096, 4096)) {
		t.Errorf("the last one is %+v, and the problems are %v", e, l.Problems())
	}
}

func TestLifeWikiIsListedWhole(t *testing.T) {
	if reference.Scale(0, 0, 1) == 0 {
		t.Skip("only with LIFEPANEL_THOROUGH")
	}
	dir := t.TempDir()
	reference.Tool(t, "xz", "xz-utils")
	must(t, exec.Command("tar", "-xf", reference.Path(t, "life", "collections", "lifewiki.tar.xz"), "-C", dir).Run())
	files, _ := filepath.Glob(filepath.Join(dir, "*", "*"))
	listed := map[string]*Entry{}
	for _, e := range Scan(dir).Entries() {
		if e.file != nil {
			listed[e.file.path] = e
		}
	}
	for _, path := range files {
		p, err := readFile(path, patterns.Read)
		if e := listed[path]; (e == nil) != (err != nil) || e != nil && e.Needs != p.Needs() {
			t.Errorf("%s reads with the error %v, and is listed as %+v", path, err, e)
		}
	}
	if len(listed) < 2000 {
		t.Errorf("only %d files are listed", len(listed))
	}
}

// fill makes n files with the same text.
func fill(t testing.TB, dir string, n int, text string) {
	put(t, dir, "pattern-0.rle", text)
	for i := 1; i < n; i++ {
		must(t, os.Link(filepath.Join(dir, "pattern-0.rle"), filepath.Join(dir, fmt.Sprintf("pattern-%d.rle", i))))
	}
}

func TestTheLimitOnFiles(t *testing.T) {
	if reference.Scale(0, 0, 1) == 0 {
		t.Skip("only with LIFEPANEL_THOROUGH")
	}
	f, glider := folderOf(t, nil), Builtin().Lookup("glider").Ready()
	fill(t, filepath.Join(f.Dir, "sub"), MaxFiles-2, "o!")
	_, err := f.Save(t.Context(), "last", glider)
	must(t, err)
	if l := scan(t, f); l.Lookup("last") == nil || l.Problems() != nil {
		t.Errorf("at the limit, the problems are %v", l.Problems())
	}
	if _, err := f.Save(t.Context(), "too many", glider); err == nil || !strings.Contains(err.Error(), "20000 files") {
		t.Errorf("a save beyond the limit: %v", err)
	}
	put(t, f.Dir, "zebra.rle", "o!")
	if l := scan(t, f); l.Lookup("zebra") == nil || len(l.Problems()) != 1 || len(l.Entries())-len(Builtin().Entries()) != MaxFiles-1 {
		t.Errorf("beyond the limit it has %d patterns, and the problems %v", len(l.Entries()), l.Problems())
	}
}

func BenchmarkFolder(b *testing.B) {
	for _, n := range []int{2000, MaxFiles} {
		f := &Folder{Dir: b.TempDir()}
		fill(b, f.Dir, n, "#N Glider\n#C The smallest spaceship.\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!")
		l := scan(b, f)
		for _, c := range []struct {
			name string
			work func()
		}{
			{"first", func() { Scan(f.Dir) }},
			{"again", func() { scan(b, f) }},
			{"start", func() { f.Start(b.Context(), "pattern-1234") }},
			{"lookup", func() { l.Lookup("pattern-1234") }},
			{"miss", func() { l.Lookup("star-wars") }},
		} {
			b.Run(fmt.Sprintf("files=%d/%s", n, c.name), func(b *testing.B) {
				for b.Loop() {
					c.work()
				}
			})
		}
	}
}
