package store

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"lifepanel/internal/files/disk"
)

func expectFile(t *testing.T, path string, want state) {
	t.Helper()
	if data, err := os.ReadFile(path); !bytes.Equal(data, encoded(t, want)) {
		t.Errorf("%s holds %s, %v; want %v", filepath.Base(path), data, err, want)
	}
}

func TestStateThatIsPutBackIsNeverWrittenOver(t *testing.T) {
	for name, copied := range map[string]state{"another state": numbered(7), "the state on the card": numbered(1)} {
		for _, noticed := range []string{"at once", "by a write", "only at the stop"} {
			t.Run(name+", noticed "+noticed, func(t *testing.T) {
				synctest.Test(t, func(t *testing.T) {
					dir, log := t.TempDir(), &journal{}
					path := filepath.Join(dir, FileName)
					must(t, os.WriteFile(path, encoded(t, numbered(1)), 0o640))
					s, live, err := Open[state](dir, log.logger())
					must(t, err)
					swap := func(found state) (replaced state, _ error) { replaced, live = live, found; return replaced, nil }
					s.CheckFile(swap)
					live = numbered(2)
					s.Save(live)
					must(t, disk.WriteFile(path, encoded(t, copied), 0o640))
					switch noticed {
					case "at once":
						s.CheckFile(swap)
					case "by a write":
						time.Sleep(time.Minute)
					}
					s.Close()
					expectFile(t, path, copied)
					expectFile(t, path+".replaced-1", numbered(2))
					if live != copied && noticed != "only at the stop" || len(log.lines) != 1 {
						t.Errorf("in force is %v, and the log is %q", live, log.lines)
					}
				})
			})
		}
	}
}

func TestOwnWritesAndATouchAreNotTakenForAnotherState(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		path := filepath.Join(dir, FileName)
		s, _, err := Open[state](dir, (&journal{}).logger())
		must(t, err)
		defer s.Close()
		for n, meddle := range []func() error{
			func() error { return nil },
			func() error { return os.Chtimes(path, time.Time{}, time.Unix(5, 0)) },
			func() error { return os.Remove(path) },
			func() error { return os.WriteFile(path, []byte("damaged"), 0o640) },
		} {
			must(t, meddle())
			s.CheckFile(func(found state) (state, error) { t.Errorf("step %d: took up %v", n, found); return found, nil })
			s.Save(numbered(n + 1))
			time.Sleep(time.Minute)
			expectFile(t, path, numbered(n+1))
		}
		if kept, _ := os.ReadFile(path + ".damaged-1"); string(kept) != "damaged" {
			t.Errorf("kept %q", kept)
		}
	})
}

// unreadableDisk fails to read while its fault is set.
type unreadableDisk struct {
	*fakeDisk
	fault *error
}

func (d unreadableDisk) ReadFile(path string) ([]byte, error) {
	if *d.fault != nil {
		return nil, &fs.PathError{Op: "open", Path: path, Err: *d.fault}
	}
	return d.fakeDisk.ReadFile(path)
}

func TestUnreadableFileIsNotADamagedOne(t *testing.T) {
	for fault, remedy := range map[error]string{syscall.EACCES: "chown", syscall.EIO: "check the card"} {
		synctest.Test(t, func(t *testing.T) {
			d, log := newFakeDisk(map[string][]byte{FileName: encoded(t, numbered(1))}), &journal{}
			s, live, err := open[state](unreadableDisk{d, &fault}, "dir", log.logger(), func() error { return nil }, func() {})
			must(t, err)
			defer s.Close()
			s.Save(numbered(2))
			time.Sleep(24 * time.Hour)
			synctest.Wait()
			if len(d.created) != 0 || len(d.names) != 1 || len(log.lines) != 1 || !strings.Contains(s.Problem(), remedy) {
				t.Errorf("%d writes, %d files, the problem %q and the log %q", len(d.created), len(d.names), s.Problem(), log.lines)
			}
			fault = nil
			s.CheckFile(func(found state) (state, error) { live = found; return numbered(2), nil })
			if live != numbered(1) || s.Problem() != "" || !d.holds(encoded(t, numbered(2))) {
				t.Errorf("once readable, in force is %v, and the problem is %q", live, s.Problem())
			}
		})
	}
}

func TestProblemLastsUntilSavingWorks(t *testing.T) {
	for fault, want := range map[error]string{syscall.ENOSPC: "card full: ", syscall.EROFS: "card read-only: ", syscall.EIO: "cannot save: "} {
		synctest.Test(t, func(t *testing.T) {
			d := newFakeDisk(nil)
			s, _, _ := openFake(t, d)
			defer s.Close()
			d.setFault(fault)
			s.Recheck()
			if time.Sleep(24 * time.Hour); !strings.HasPrefix(s.Problem(), want) {
				t.Errorf("the problem is %q, want %q", s.Problem(), want)
			}
			d.setFault(nil)
			s.Recheck()
			if time.Sleep(minGap); s.Problem() != "" {
				t.Errorf("once mended, the problem is %q", s.Problem())
			}
		})
	}
}

func TestRootLeavesFilesToTheFoldersOwner(t *testing.T) {
	dir := t.TempDir()
	if os.Chown(dir, 1234, 5678) != nil {
		t.Skip("only root can give files away")
	}
	s, _, err := Open[state](dir, (&journal{}).logger())
	must(t, err)
	s.Save(numbered(1))
	s.Close()
	must(t, disk.MakeFolder(filepath.Join(dir, "a", "b")))
	must(t, disk.Create(filepath.Join(dir, "a", "b", "c"), nil, 0o664))
	for _, name := range []string{FileName, "a", "a/b", "a/b/c"} {
		info, err := os.Stat(filepath.Join(dir, name))
		must(t, err)
		if owner := info.Sys().(*syscall.Stat_t); owner.Uid != 1234 || owner.Gid != 5678 {
			t.Errorf("%s belongs to %d:%d", name, owner.Uid, owner.Gid)
		}
	}
	if err := disk.Create(filepath.Join(dir, FileName), nil, 0o664); !errors.Is(err, fs.ErrExist) {
		t.Errorf("creating a file that is there: %v", err)
	}
}
