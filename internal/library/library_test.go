package library

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"lifepanel/patterns"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func put(t *testing.T, dir, name, text string) {
	t.Helper()
	must(t, os.MkdirAll(dir, 0o755))
	must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
}

// owned lists the owner's patterns as "name:population".
func owned(s *Library) string {
	var list []string
	for _, p := range s.All() {
		if p.Family == patterns.Unsorted {
			list = append(list, fmt.Sprint(p.Name, ":", p.Cells.Population()))
		}
	}
	return strings.Join(list, " ")
}

func TestScan(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"My Ship.RLE": "o!", "drawing-10.rle": "2o!", "drawing-2.rle": "3o!", "twin.cells": "OOOO", "twin.rle": "5o!",
		"glider.rle": "6o!", "random.rle": "7o!", "bad\x1b.rle": "x = 1, y = 1\n?!",
		".hidden.rle": "?", "twin.rle~": "?", "new.rle.part": "?",
	} {
		put(t, dir, name, text)
	}
	must(t, syscall.Mkfifo(filepath.Join(dir, "pipe.rle"), 0o644))
	must(t, os.Symlink("nowhere", filepath.Join(dir, "link.rle")))
	must(t, os.Mkdir(filepath.Join(dir, "more"), 0o755))

	s := Scan(dir)
	if got, want := owned(s), "drawing-2:3 drawing-10:2 glider:6 my-ship:1 random-2:7 twin:4 twin-2:5"; got != want {
		t.Errorf("own patterns are %s, want %s", got, want)
	}
	if got, want := len(s.All()), len(patterns.Library())-1+7; got != want {
		t.Errorf("%d patterns, want %d", got, want)
	}
	problems := fmt.Sprint(s.Problems())
	for _, want := range []string{"bad.rle:2: ", "link.rle", "more is not a plain file", "pipe.rle is not a plain file"} {
		if len(s.Problems()) != 4 || !strings.Contains(problems, want) {
			t.Errorf("want %q among 4 problems: %s", want, problems)
		}
	}
	for name, cells := range map[string]int{"my ship": 1, "My Ship.RLE": 1, "Glider": 6, "twin-2": 5, "LWSS": 9} {
		if p, err := s.Find(name); err != nil || p.Cells.Population() != cells {
			t.Errorf("%q finds %v, %v", name, p, err)
		}
	}
	for name, want := range map[string]string{"pulser": `"pulsar"`, "my-shop": `"my-ship"`, "": "lifepanel patterns"} {
		if _, err := s.Find(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: error is %v, want %s", name, err, want)
		}
	}
}

func TestScanWithoutAFolder(t *testing.T) {
	dir := t.TempDir()
	put(t, dir, "file", "")
	for name, problems := range map[string]int{"missing": 0, "file": 1} {
		if s := Scan(filepath.Join(dir, name)); len(s.Problems()) != problems || len(s.All()) != len(Builtin().All()) {
			t.Errorf("%s: %d patterns, problems %v", name, len(s.All()), s.Problems())
		}
	}
}

func TestLargePatternsShareABudget(t *testing.T) {
	dir := t.TempDir()
	const huge = "o2999$2999bo!"
	put(t, dir, "a.rle", huge)
	put(t, dir, "b.rle", huge)
	put(t, dir, "c.rle", "o!")
	f := &Folder{Dir: dir}
	first, _ := f.Scan()
	if owned(first) != "a:2 c:1" || !strings.Contains(fmt.Sprint(first.Problems()), "b.rle") {
		t.Errorf("took %s, problems %v", owned(first), first.Problems())
	}
	if again, changed := f.Scan(); changed || again.own[0].Cells != first.own[0].Cells || again.problems[0] != first.problems[0] { //nolint:errorlint // the very same value
		t.Error("an unchanged folder was read again")
	}
	must(t, os.Remove(filepath.Join(dir, "a.rle")))
	if s, changed := f.Scan(); !changed || owned(s) != "b:2 c:1" {
		t.Errorf("with room made, took %s", owned(s))
	}
}

func TestTooManyFiles(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under emulation")
	}
	dir := t.TempDir()
	put(t, dir, "0", "o!")
	for n := range maxFiles {
		must(t, os.Link(filepath.Join(dir, "0"), filepath.Join(dir, fmt.Sprint(n+1))))
	}
	if s := Scan(dir); len(s.own) != maxFiles || len(s.Problems()) != 1 {
		t.Errorf("took %d, problems %v", len(s.own), s.Problems())
	}
}

func TestSave(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "state", "patterns")
	glider, _ := patterns.Lookup("glider")
	for _, test := range [][2]string{{"", "drawing-1.rle"}, {" ", "drawing-2.rle"}, {"Jörg's Ship", "jörg's-ship.rle"}, {"v1.2.RLE", "v1.2.rle"}} {
		path, err := Save(dir, test[0], glider)
		if err != nil || path != filepath.Join(dir, test[1]) {
			t.Fatalf("%q is saved as %s, %v", test[0], path, err)
		}
		if p, err := Scan(dir).Find(patterns.NameOf(path)); err != nil || !p.Cells.Equal(glider.Cells) {
			t.Errorf("%q comes back as %v, %v", test[0], p, err)
		}
	}
	put(t, dir, "Mine.cells", "O")
	before := owned(Scan(dir))
	block, _ := patterns.Lookup("block")
	for _, name := range []string{"Drawing 1", "mine"} {
		if _, err := Save(dir, name, block); !errors.Is(err, fs.ErrExist) {
			t.Errorf("%q: error is %v", name, err)
		}
	}
	if err := create(filepath.Join(dir, "drawing-1.rle"), nil); !errors.Is(err, fs.ErrExist) {
		t.Errorf("a file that appears meanwhile: error is %v", err)
	}
	for _, name := range []string{"../up", "a/b", ".hidden", "..", ".rle", "a\nb", "Random", strings.Repeat("n", 81)} {
		if _, err := Save(dir, name, block); err == nil || !strings.Contains(err.Error(), "cannot name") {
			t.Errorf("%q: error is %v", name, err)
		}
	}
	if files, _ := os.ReadDir(dir); len(files) != 5 || owned(Scan(dir)) != before {
		t.Errorf("refused saves left %v", files)
	}
}
