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

func TestOlderFilesServeWhereThereIsNoRuleFile(t *testing.T) {
	beside, own := t.TempDir(), t.TempDir()
	finder := In(own)
	for _, step := range []struct{ dir, file, content, want string }{
		{own, "Elder.tree", "num_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n2 0 0\n3 1 1\n4 2 2\n5 3 3\n", "Elder has 2"},
		{beside, "Elder.TABLE", "# old\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n0,1,0,0,0,1\n", "Elder has 3"},
		{beside, "Elder.TABLE", "# old\nn_states:999\n", "Elder.TABLE: line 2: "},
		{own, "Elder.rule", "@RULE Elder\n@TABLE\nn_states:4\nneighborhood:Moore\nsymmetries:none\n", "Elder has 4"},
	} {
		if err := os.WriteFile(filepath.Join(step.dir, step.file), []byte(step.content), 0o600); err != nil {
			t.Fatal(err)
		}
		rule, err := finder.Beside(filepath.Join(beside, "p.rle")).Tables("elder")
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(rule, " has ", rule.States())
		}
		if all, _ := finder.All(); !strings.Contains(got, step.want) || fmt.Sprint(all) != "[Elder]" {
			t.Errorf("after %s: got %s, want %s; the folder lists %v", step.file, got, step.want, all)
		}
	}
}

func TestSetHasOnlyWhatIsNamed(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "Fall.rule", "Fall", 3)
	write(t, dir, "Rise.rule", "Rise", 3)
	write(t, dir, "Bad.rule", "Bad", 999)
	finder := In(dir)
	set := finder.NewSet().Update(`items = ["fall", { rule = "Bad" }]`)
	if _, err := set.Find("Rise"); !errors.Is(err, fs.ErrNotExist) || len(finder.files) != 2 {
		t.Errorf("%d files were read, and one that nothing names gives %v", len(finder.files), err)
	}
	if _, err := set.Find("bad"); !strings.Contains(fmt.Sprint(err), "Bad.rule: line 3") {
		t.Errorf("a faulty file gives %v", err)
	}
	if set.Update("") != set {
		t.Error("the set is another, though nothing has changed")
	}
	for _, step := range []struct{ states, want int }{{4, 4}, {999, 4}, {-1, 4}, {50, 50}} {
		if write(t, dir, "Fall.rule", "Fall", step.states); step.states < 0 {
			if err := os.Remove(filepath.Join(dir, "Fall.rule")); err != nil {
				t.Fatal(err)
			}
		}
		set = set.Update("")
		if rule, err := set.Find("FALL"); err != nil || rule.States() != step.want {
			t.Fatalf("after %+v: %v, %v", step, rule, err)
		}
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

func TestCompiledTableOutlastsTheProgram(t *testing.T) {
	dir, cache := t.TempDir(), &Cache{Dir: filepath.Join(t.TempDir(), "compiled"), Version: "1"}
	expectStates := func(when string, want int) {
		t.Helper()
		finder := In(dir)
		finder.Cache = cache
		if rule, err := finder.Find("Fall"); err != nil || rule.States() != want {
			t.Fatalf("%s: %v, %v; want %d states", when, rule, err, want)
		}
	}
	// Another table under the cached heading shows which of the two files was read.
	swapCached := func(states int) {
		path := filepath.Join(cache.Dir, "fall.rule")
		cached, readErr := os.ReadFile(path)
		heading, _, _ := strings.Cut(string(cached), "\n")
		write(t, cache.Dir, "fall.rule", "Fall", states)
		other, _ := os.ReadFile(path)
		if err := errors.Join(readErr, os.WriteFile(path, []byte(heading+"\n"+string(other)), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	write(t, dir, "Fall.rule", "Fall", 3)
	expectStates("at first", 3)
	expectStates("from the cache", 3)
	swapCached(7)
	expectStates("with another in the cache", 7)
	cache.Version = "2"
	expectStates("after an upgrade", 3)
	swapCached(999)
	expectStates("with a damaged cache", 3)
	write(t, dir, "Fall.rule", "Fall", 4)
	expectStates("after an edit", 4)
}
