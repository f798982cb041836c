package tables

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func write(t *testing.T, dir, file, name string, states int) {
	t.Helper()
	table := fmt.Sprintf("@RULE %s\n@TABLE\nn_states:%d\nneighborhood:vonNeumann\nsymmetries:none\n0,1,0,0,0,1\n", name, states)
	if states == 0 {
		table = "@RULE " + name + "\n@COLORS\n1 255 0 0\n"
	}
	if err := os.WriteFile(filepath.Join(dir, file), []byte(table), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestTheNearestTableWins(t *testing.T) {
	beside, extra, own := t.TempDir(), t.TempDir(), t.TempDir()
	finder := In(extra, own)
	pattern := filepath.Join(beside, "p.rle")
	seen := map[string]bool{finder.Versions(pattern, "Fall"): true}
	for _, step := range []struct {
		dir, file    string
		states, want int
	}{
		{own, "Fall.rule", 3, 3},
		{own, "Fall.rule", 30, 30},
		{beside, "Fall.rule", 0, 30}, // only colours
		{extra, "FALL.RULE", 4, 4},
		{beside, "Fall.rule", 5, 5},
	} {
		write(t, step.dir, step.file, "Fall", step.states)
		rule, err := finder.Beside(pattern).Tables("Fall")
		versions := finder.Versions(pattern, "Fall")
		if err != nil || rule.States() != step.want || seen[versions] {
			t.Fatalf("after %+v: %v, %v, with the versions %q", step, rule, err, versions)
		}
		seen[versions] = true
	}
}

func TestFoundKeepsWhatHasGone(t *testing.T) {
	dir := t.TempDir()
	finder := In(dir)
	write(t, dir, "Fall.rule", "Fall", 3)
	if _, err := finder.Found("Fall"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("Found has read a file: %v", err)
	}
	rule, err := finder.Find("fall")
	if err = errors.Join(err, os.Remove(filepath.Join(dir, "Fall.rule"))); err != nil {
		t.Fatal(err)
	}
	if _, err := finder.Find("Fall"); !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), "put it in "+dir) {
		t.Errorf("the error is %v", err)
	}
	if kept, err := finder.Found("FALL"); kept != rule {
		t.Errorf("found %v, %v", kept, err)
	}
}

func TestFaultyFilesAreNamed(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "Good.rule", "Good", 2)
	write(t, dir, "Good (1).rule", "Good", 2)
	write(t, dir, "Many.rule", "Many", 999)
	write(t, dir, "Paint.rule", "Paint", 0)
	if err := syscall.Mkfifo(filepath.Join(dir, "Pipe.rule"), 0o600); err != nil {
		t.Fatal(err)
	}
	rules, problems := In(dir).All()
	if fmt.Sprint(rules) != "[Good]" || len(problems) != 2 ||
		!strings.Contains(problems[0].Error(), "rename the file to Good.rule") || !strings.Contains(problems[1].Error(), "Many.rule: line 3") {
		t.Errorf("found %v, with %v", rules, problems)
	}
	if _, err := In(filepath.Join(dir, "sub")).Find("../Good"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a name led out of the folder: %v", err)
	}
}
