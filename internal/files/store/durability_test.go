package store

import (
	"bytes"
	"fmt"
	"strings"
	"syscall"
	"testing"

	"lifepanel/internal/files/disk"
)

// state has the same number in two places, far apart, so that a mix would show.
type state struct {
	First   int    `json:"first"`
	Padding string `json:"padding"`
	Last    int    `json:"last"`
}

func numbered(n int) state { return state{n, strings.Repeat("x", n%7), n} }

func encoded(t *testing.T, s state) []byte {
	t.Helper()
	data, err := Encode(s)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// faults are the ways in which step n goes wrong.
var faults = map[string]func(n int) func(step int) error{
	"power cut": func(n int) func(int) error {
		return func(step int) error { return errorIf(step >= n, syscall.EIO) }
	},
	"one failure": func(n int) func(int) error {
		return func(step int) error { return errorIf(step == n, syscall.ENOSPC) }
	},
}

func errorIf(condition bool, err error) error {
	if condition {
		return err
	}
	return nil
}

// survives writes state 2 over the given files, with a fault at each step in
// turn and the power cut afterwards. It returns the first way in which the card
// could then hold neither old nor 2, lack a write that was confirmed, or have
// lost a file that must be kept.
func survives(files map[string][]byte, old state, keep []byte, layer func(*fakeDisk) card) (outcomes int, err error) {
	for kind, fault := range faults {
		for n, finished := 1, false; !finished; n++ {
			d := newFakeDisk(files)
			d.fault = fault(n)
			f := stateFile[state]{disk: layer(d)}
			_, _ = f.read()
			confirmed := f.write(numbered(2)) == nil
			finished = d.steps < n
			for _, card := range d.afterPowerCut() {
				outcomes++
				got, readErr := (&stateFile[state]{disk: card}).read()
				switch {
				case readErr != nil && !bytes.Equal(card.names[FileName].data, keep):
					err = readErr
				case readErr == nil && keep != nil && !card.holds(keep):
					err = fmt.Errorf("the unusable file is gone")
				case got != numbered(2) && (confirmed || got != old):
					err = fmt.Errorf("found %v, confirmed %v", got, confirmed)
				}
				if err != nil {
					return outcomes, fmt.Errorf("%s at step %d: %w", kind, n, err)
				}
			}
		}
	}
	return outcomes, nil
}

func (d *fakeDisk) holds(data []byte) bool {
	for _, n := range d.names {
		if bytes.Equal(n.data, data) {
			return true
		}
	}
	return false
}

func TestStateIsAlwaysOldOrNew(t *testing.T) {
	damaged, newer := []byte(`{"version": 1, "sta`), []byte(`{"version": 99, "state": []}`)
	for name, c := range map[string]struct {
		file, keep []byte
		old        state
	}{
		"first write":       {},
		"over a state":      {file: encoded(t, numbered(1)), old: numbered(1)},
		"over a damaged":    {file: damaged, keep: damaged},
		"over a newer file": {file: newer, keep: newer},
	} {
		files := map[string][]byte{}
		if c.file != nil {
			files[FileName] = c.file
		}
		outcomes, err := survives(files, c.old, c.keep, func(d *fakeDisk) card { return d })
		if err != nil {
			t.Errorf("%s: %v", name, err)
		}
		t.Logf("%s: %d outcomes", name, outcomes)
	}
}

type (
	noDirSync  struct{ card }
	noFileSync struct{ card }
	unsynced   struct{ disk.File }
)

func (noDirSync) SyncDir(string) error { return nil }
func (unsynced) Sync() error           { return nil }

func (d noFileSync) CreateTemp(dir, pattern string) (disk.File, error) {
	f, err := d.card.CreateTemp(dir, pattern)
	return unsynced{f}, err
}

// The proof is only worth something if it fails without either sync.
func TestProofNoticesAMissingSync(t *testing.T) {
	files := map[string][]byte{FileName: encoded(t, numbered(1))}
	for name, layer := range map[string]func(*fakeDisk) card{
		"folder": func(d *fakeDisk) card { return noDirSync{d} },
		"file":   func(d *fakeDisk) card { return noFileSync{d} },
	} {
		if _, err := survives(files, numbered(1), nil, layer); err == nil {
			t.Errorf("the state survived without a sync of the %s", name)
		}
	}
}

// A write that failed late may have replaced the file, so going back to the
// earlier state must not be skipped as "unchanged".
func TestWriteAfterAFailure(t *testing.T) {
	for n := 1; n <= 10; n++ {
		d := newFakeDisk(map[string][]byte{FileName: encoded(t, numbered(1))})
		f := stateFile[state]{disk: d}
		_, _ = f.read()
		d.fault = faults["one failure"](n)
		_ = f.write(numbered(2))
		d.fault = nil
		if err := f.write(numbered(1)); err != nil {
			t.Fatal(err)
		}
		for _, card := range d.afterPowerCut() {
			if got, err := (&stateFile[state]{disk: card}).read(); got != numbered(1) || len(card.names) != 1 {
				t.Fatalf("failure at step %d: found %v, %v, in %d files", n, got, err, len(card.names))
			}
		}
	}
}
