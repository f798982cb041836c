package library

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"lifepanel/patterns"
)

func line(t *testing.T, length int) *patterns.Pattern {
	t.Helper()
	p, err := patterns.Read(strings.NewReader(fmt.Sprintf("%do!", length)), "drawing.rle")
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestRecentKeepsTheNewestAndNoCellsTwice(t *testing.T) {
	f := Folder{Dir: t.TempDir()}
	dir := filepath.Join(f.Dir, "recent")
	if err := os.Mkdir(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	files := map[string]string{"renamed.rle": "o$o$o!", "2030-06-01-500.rle": "x = 1, y = 1, rule = Missing\no!"}
	for n := 1; n < MostRecent; n++ {
		files[fmt.Sprintf("2030-06-01-%d.rle", n)] = fmt.Sprintf("%do!", n)
	}
	for name, cells := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(cells), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	forgotten := time.Date(1970, time.January, 2, 0, 0, 0, 0, time.UTC) // by a Pi with no clock
	for _, length := range []int{7, 600, 601, 600} {
		if err := f.KeepRecent(t.Context(), line(t, length), forgotten); err != nil {
			t.Fatal(err)
		}
	}
	recent := Scan(f.Dir).Recent()
	got := fmt.Sprintln(recent[0].Name, recent[0].Needs.X, recent[1].Name, recent[len(recent)-2].Name, recent[len(recent)-1].Name)
	if want := "1970-01-02-502 601 1970-01-02-501 2030-06-01-3 renamed\n"; got != want {
		t.Errorf("the ends of Recent are %q, want %q", got, want)
	}
	if left, _ := os.ReadDir(dir); len(left) != MostRecent+1 {
		t.Errorf("%d files are left, want %d and the one that was renamed", len(left), MostRecent)
	}
}
