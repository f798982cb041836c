package library

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lifepanel/engine"
	"lifepanel/patterns"
)

// tree lists every file in the folder, hidden or not.
func tree(t *testing.T, f *Folder) string {
	t.Helper()
	var names []string
	must(t, fs.WalkDir(os.DirFS(f.Dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return err
	}))
	return strings.Join(names, " ")
}

func TestWhatSaveAcceptsComesBack(t *testing.T) {
	f := folderOf(t, nil)
	for i, test := range [][2]string{
		{"", "drawing-1"}, {" ", "drawing-2"}, {"Jo\u0308rg's Ship", "j\u00f6rg's-ship"}, {"v1", "v1"}, {"v1.2.RLE", "v1.2"},
		{"v1.gz", "v1.gz"}, {"old.bak", "old.bak"}, {"dash-", "dash"}, {"xs4_33", "xs4_33"},
	} {
		p := Builtin().Entries()[i].Ready()
		saved, err := f.Save(t.Context(), test[0], p)
		if err != nil || saved != (Edit{Path: filepath.Join(f.Dir, test[1]+".rle"), NewName: test[1]}) {
			t.Fatalf("%q is saved as %v, %v", test[0], saved, err)
		}
		for _, name := range test {
			if strings.TrimSpace(name) == "" {
				continue
			}
			if back, err := scan(t, f).Lookup(name).Open(); err != nil || !back.Cells.Equal(p.Cells) {
				t.Errorf("%q comes back as %v, %v", name, back, err)
			}
		}
	}
}

func TestSaveRefuses(t *testing.T) {
	f := folderOf(t, map[string]string{"twin.rle": "o!", "twin.cells": "OO", "Mine.cells": "O", "bad.cells": "?", "sub/deep.rle": "o!"})
	before, block := tree(t, f), Builtin().Lookup("block").Ready()
	for why, names := range map[string][]string{
		"already exists": {"twin", "twin-2", "Twin 2", "twin2", "mine", "bad", "deep"},
		"built-in":       {"glider", "Gosper gun", "LWSS"},
		"cannot name":    {"../up", "a/b", ".hidden", "..", ".rle", "a\nb", "Random", "ran-dom", strings.Repeat("n", 81)},
	} {
		for _, name := range names {
			_, err := f.Save(t.Context(), name, block)
			if err == nil || !strings.Contains(err.Error(), why) || errors.Is(err, fs.ErrExist) == (why == "cannot name") {
				t.Errorf("%q: error is %v, want %q", name, err, why)
			}
		}
	}
	empty, _ := engine.NewGrid(3, 3)
	if _, err := f.Save(t.Context(), "nothing", &patterns.Pattern{Cells: empty}); err == nil || !strings.Contains(err.Error(), "empty") {
		t.Errorf("an empty board: error is %v", err)
	}
	if err := create(filepath.Join(f.Dir, "twin.rle"), block); !errors.Is(err, fs.ErrExist) {
		t.Errorf("a file that appears meanwhile: error is %v", err)
	}
	if after := tree(t, f); after != before {
		t.Errorf("refused saves left %s", after)
	}
}

func TestLeftoversOfKilledSavesAreRemoved(t *testing.T) {
	const random = "ABCDEFGHIJKLMNOPQRSTUVWXY2"
	f := folderOf(t, map[string]string{".a.rle.tmp123": "", "." + random: "", ".." + random + ".tmp4": "", ".notes": "", ".a.rle.swp": "", "a.rle": "o!"})
	scan(t, f)
	if f.RemoveLeftovers(); tree(t, f) != ".a.rle.swp .notes a.rle" {
		t.Errorf("left: %s", tree(t, f))
	}
}

func TestDelete(t *testing.T) {
	f := folderOf(t, map[string]string{
		"twin.cells": "O", "twin.rle": "2o!", "My Ship.rle": "3o!", "glider.rle": "4o!", "bad.rle": "?", "sub/block.rle": "5o!", "my_own.rle": "6o!", "../state.json": "",
	})
	for name, why := range map[string]string{"block": "built-in", "my-own": `"my_own"`, "other/twin": "unknown", "../state.json": "unknown", "sub": "unknown", "": "unknown"} {
		if _, err := f.Delete(t.Context(), name); err == nil || !strings.Contains(err.Error(), why) {
			t.Errorf("%q: error is %v, want %s", name, err, why)
		}
	}
	for _, name := range []string{"twin-2", "My Ship", "glider", "bad.rle", "sub/block"} {
		_, err := f.Delete(t.Context(), name)
		must(t, err)
	}
	if l := scan(t, f); tree(t, f) != "my_own.rle twin.cells" || population(t, l.Lookup("glider")) != 5 {
		t.Errorf("left: %s", tree(t, f))
	}
}

func TestRename(t *testing.T) {
	f := folderOf(t, map[string]string{
		"drawing-1.rle": "#N drawing-1\no!", "b.cells": "OO", "sub/glider.rle": "#N Guy's own\n3o!", "[1].RLE.gz": "4o!", "plain": "5o!", "taken.rle": "6o!",
	})
	for _, test := range [][3]string{
		{"b", "taken", "already exists"}, {"b", "pulsar", "built-in"}, {"b", "../b", "cannot name"}, {"b", "", "cannot name"},
		{"pulsar", "mine", "built-in"}, {"nothing", "mine", "unknown"},
	} {
		if _, err := f.Rename(t.Context(), test[0], test[1]); err == nil || !strings.Contains(err.Error(), test[2]) {
			t.Errorf("%v: error is %v", test, err)
		}
	}
	for _, test := range [][4]string{
		{"drawing-1", "My Reef", "my-reef", "My Reef"}, {"my-reef", "MY REEF", "my-reef", "MY REEF"}, {"b", "c", "c", "c"},
		{"sub/glider", "sub/flier", "flier", "Guy's own"}, {"[1]", "one", "one", "one"}, {"plain", "v1.2", "v1.2", "v1.2"},
	} {
		renamed, err := f.Rename(t.Context(), test[0], test[1])
		if e := scan(t, f).Exact(test[2]); err != nil || renamed.OldName != test[0] || renamed.NewName != test[2] || e.Title != test[3] {
			t.Errorf("%v: renamed %v, %v, to %+v", test, renamed, err, e)
		}
	}
	if tree(t, f) != "c.cells my-reef.rle one.RLE.gz sub/flier.rle taken.rle v1.2.txt" || owned(t, scan(t, f)) != "c:2 my-reef:1 one:4 taken:6 v1.2:5 flier:3" {
		t.Errorf("left: %s, which are %s", tree(t, f), owned(t, scan(t, f)))
	}
}
