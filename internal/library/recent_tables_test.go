package library

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"lifepanel/engine"
	"lifepanel/patterns"
)

func TestRecentDrawingsShareTheirTable(t *testing.T) {
	f := &Folder{Dir: t.TempDir()}
	dir := filepath.Join(f.Dir, recentFolder)
	var rules []engine.Rule
	for i, name := range []string{"Own", "Own", "Own", "WireWorld"} {
		// The third has the name of the first two and another law, as after an edit.
		table := fmt.Sprintf("@RULE %s\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n0,1,0,0,0,%d\n", name, 1+i/2)
		p, err := patterns.Reader{}.Read(strings.NewReader(fmt.Sprintf("x = 0, y = 0, rule = %s\n%dB!\n%s", name, i+1, table)), "drawing")
		if err == nil {
			err = f.KeepRecent(t.Context(), p, time.Time{})
		}
		if err != nil {
			t.Fatal(err)
		}
		rules = append(rules, p.Rule)
	}
	check := func(drawings int, copies string) {
		t.Helper()
		l, _ := f.Scan(t.Context(), nil)
		for _, e := range l.Recent() {
			if p, err := e.Open(); err != nil || p.Rule != rules[p.Cells.Population()-1] {
				t.Errorf("%s opens as %v, %v", e.Name, p, err)
			}
		}
		var holders []string
		files, _ := os.ReadDir(dir)
		for _, file := range files {
			if data, _ := os.ReadFile(filepath.Join(dir, file.Name())); strings.Contains(string(data), "@RULE") {
				holders = append(holders, strings.TrimPrefix(file.Name(), "0001-01-01-"))
			}
		}
		if len(l.Recent()) != drawings || fmt.Sprint(holders) != copies {
			t.Fatalf("%d drawings, and tables in %v; want %d and %s", len(l.Recent()), holders, drawings, copies)
		}
	}
	check(4, "[3.rle 4.rle Own.rule]")
	f.removeRecent(filepath.Join(dir, "0001-01-01-1.rle"), nil)
	check(3, "[3.rle 4.rle Own.rule]")
	f.removeRecent(filepath.Join(dir, "0001-01-01-2.rle"), nil)
	check(2, "[3.rle 4.rle]")
}
