package store

import (
	"bytes"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

type journal struct {
	mu    sync.Mutex
	lines []string
}

func (j *journal) Write(p []byte) (int, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.lines = append(j.lines, string(p))
	return len(p), nil
}

func (j *journal) logger() *slog.Logger { return slog.New(slog.NewTextHandler(j, nil)) }

func openFake(t *testing.T, d *fakeDisk) (*Store[state], state, *journal) {
	t.Helper()
	j := &journal{}
	s, found, err := open[state](d, "dir", j.logger(), func() error { return nil }, func() {})
	if err != nil {
		t.Fatal(err)
	}
	return s, found, j
}

func expectOnDisk(t *testing.T, d *fakeDisk, want state) {
	t.Helper()
	if got, err := (&stateFile[state]{disk: d}).read(); got != want || err != nil {
		t.Errorf("the disk holds %v, %v; want %v", got, err, want)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestWritesOnceSettled(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newFakeDisk(nil)
		s, _, log := openFake(t, d)
		for n := 1; n <= 20; n++ {
			s.Save(numbered(n))
			time.Sleep(time.Second)
		}
		expectOnDisk(t, d, state{})
		time.Sleep(2 * time.Second)
		expectOnDisk(t, d, numbered(20))

		s.Save(numbered(21))
		s.Save(numbered(20))
		time.Sleep(30 * 24 * time.Hour)
		s.Save(numbered(20))
		s.Close()
		if len(d.created) != 1 || len(log.lines) != 0 {
			t.Errorf("%d writes and the log %q; want one write and silence", len(d.created), log.lines)
		}
	})
}

func TestConstantChange(t *testing.T) {
	for _, every := range []time.Duration{100, 1900, 2100, 3000, 4900, 7000} {
		every *= time.Millisecond
		synctest.Test(t, func(t *testing.T) {
			d := newFakeDisk(nil)
			s, _, _ := openFake(t, d)
			start := time.Now()
			for n := 1; time.Since(start) < 5*time.Minute; n++ {
				s.Save(numbered(n))
				time.Sleep(every)
			}
			s.Close()
			times := append([]time.Time{start}, d.created...)
			for i := 1; i < len(times); i++ {
				gap, isEnd := times[i].Sub(times[i-1]), i == 1 || i == len(times)-1
				if gap < 5*time.Second && !isEnd || gap > 32*time.Second {
					t.Fatalf("with a change every %v, write %d came after %v", every, i, gap)
				}
			}
		})
	}
}

func TestSlowDiskDelaysNobody(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newFakeDisk(nil)
		d.delay = time.Minute
		s, _, _ := openFake(t, d)
		s.Save(numbered(1))
		time.Sleep(10 * time.Second)
		start := time.Now()
		for n := 2; n <= 100; n++ {
			s.Save(numbered(n))
		}
		if waited := time.Since(start); waited != 0 {
			t.Errorf("Save waited %v", waited)
		}
		s.Close()
		s.Close()
		expectOnDisk(t, d, numbered(100))
	})
}

func TestFullOrReadOnlyDiskCostsOneLine(t *testing.T) {
	for _, fault := range []error{syscall.ENOSPC, syscall.EROFS} {
		for _, old := range [][]byte{encoded(t, numbered(1)), []byte("damaged")} {
			synctest.Test(t, func(t *testing.T) {
				d := newFakeDisk(map[string][]byte{FileName: old})
				d.setFault(fault)
				s, _, log := openFake(t, d)
				for n := 2; n <= 5; n++ {
					s.Save(numbered(n))
					time.Sleep(24 * time.Hour)
				}
				d.setFault(nil)
				time.Sleep(9 * time.Hour)
				expectOnDisk(t, d, numbered(5))
				s.Close()
				if len(log.lines) != 1 || !strings.Contains(log.lines[0], fault.Error()) {
					t.Errorf("the log is %q; want one line with %q", log.lines, fault)
				}
				if d.steps > 50 {
					t.Errorf("%d attempts in four days", d.steps)
				}
				if string(old) == "damaged" && !d.holds(old) {
					t.Error("the damaged file was overwritten")
				}
			})
		}
	}
}

func TestUnusableFileIsKeptAside(t *testing.T) {
	for text, want := range map[string]string{
		"":                         "state.json.damaged-1",
		"\x00\x00\x00":             "state.json.damaged-1",
		"null":                     "state.json.damaged-1",
		`{"first": 1}`:             "state.json.damaged-1",
		`{"version": 1, "state": `: "state.json.damaged-1",
		`{"version": 1, "state": {"first": 1, "last": "x"}}`: "state.json.damaged-1",
		`{"version": 9, "state": {"first": 1}}`:              "state.json.newer-1",
	} {
		d := newFakeDisk(map[string][]byte{FileName: []byte(text), ".state.json.tmp7": []byte("{")})
		s, found, log := openFake(t, d)
		s.Save(numbered(1))
		s.Close()
		expectOnDisk(t, d, numbered(1))
		names, _ := d.Names("")
		if kept, _ := d.ReadFile(want); found != (state{}) || string(kept) != text || !slices.Equal(names, []string{FileName, want}) {
			t.Errorf("%q: found %v, kept %q, files %q", text, found, kept, names)
		}
		if len(log.lines) != 1 || !strings.Contains(log.lines[0], want) {
			t.Errorf("%q: the log is %q", text, log.lines)
		}
	}
}

func TestCopiesKeptAsideAreBounded(t *testing.T) {
	d := newFakeDisk(nil)
	for n := range 20 {
		d.names[FileName] = &inode{data: fmt.Append(nil, "damage ", n)}
		s, _, _ := openFake(t, d)
		s.Close()
	}
	if len(d.names) != maxAside || !d.holds([]byte("damage 0")) || !d.holds([]byte("damage 19")) {
		t.Errorf("%d files; want %d, with the first and the last", len(d.names), maxAside)
	}
}

// Devices in the field have files like this one. It must stay readable.
func TestVersion1(t *testing.T) {
	dir := filepath.Join("testdata", "version1")
	if got, err := Peek[state](dir); got != numbered(3) || err != nil {
		t.Errorf("Peek = %v, %v", got, err)
	}
	if want, _ := os.ReadFile(filepath.Join(dir, FileName)); !bytes.Equal(encoded(t, numbered(3)), bytes.Replace(want, []byte("1"), []byte("2"), 1)) {
		t.Error("the envelope differs in more than its version")
	}
}

func TestRealFolder(t *testing.T) {
	dir, log := filepath.Join(t.TempDir(), "new", "state"), &journal{}
	s, _, err := Open[state](dir, log.logger())
	must(t, err)
	if _, _, err := Open[state](dir, log.logger()); !errors.Is(err, ErrLocked) || !strings.Contains(err.Error(), dir) {
		t.Errorf("a second Open returned %v", err)
	}
	must(t, os.RemoveAll(dir))
	s.Save(numbered(4))
	s.Close()

	s, found, err := Open[state](dir, log.logger())
	must(t, err)
	s.Close()
	if found != numbered(4) || len(log.lines) != 0 {
		t.Errorf("found %v, logged %q", found, log.lines)
	}
}

func TestFolderThatCannotBeMade(t *testing.T) {
	log := &journal{}
	s, _, err := Open[state](filepath.Join(os.DevNull, "state"), log.logger())
	must(t, err)
	s.Save(numbered(1))
	s.Close()
	if len(log.lines) != 1 {
		t.Errorf("the log is %q; want one line", log.lines)
	}
}
