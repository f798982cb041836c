package disk

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestWriteFile(t *testing.T) {
	dir := t.TempDir()
	target, link := filepath.Join(dir, "target"), filepath.Join(dir, "link")
	must(t, WriteFile(target, []byte("old"), 0o600))
	must(t, os.Symlink("target", link))
	must(t, WriteFile(link, []byte("new"), 0o664))
	data, _ := os.ReadFile(target)
	info, _ := os.Stat(target)
	entries, _ := os.ReadDir(dir)
	if string(data) != "new" || info.Mode() != 0o664 || len(entries) != 2 {
		t.Errorf("the target holds %q with mode %v, among %d files", data, info.Mode(), len(entries))
	}
	if err := WriteFile(dir, nil, 0o644); !errors.Is(err, ErrNotRegular) {
		t.Errorf("writing over a folder: %v", err)
	}
	missing := filepath.Join(dir, "no", "file")
	if err := WriteFile(missing, nil, 0o644); fmt.Sprint(err) != "write "+missing+": no such file or directory" {
		t.Errorf("writing into a missing folder: %v", err)
	}
}
