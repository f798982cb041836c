package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
)

const (
	fileName = "state.json"
	fileMode = 0o640

	// formatVersion rises only when an older program would misread the file.
	// A new field needs no new version.
	formatVersion = 1

	// maxAside bounds the copies that a failing card can pile up.
	maxAside = 9
)

var errNewer = errors.New("written by a newer version of lifepanel")

type envelope struct {
	Version int             `json:"version"`
	State   json.RawMessage `json:"state"`
}

func encode[T any](state T) ([]byte, error) {
	body, err := json.Marshal(state)
	if err != nil {
		return nil, err
	}
	data, err := json.MarshalIndent(envelope{formatVersion, body}, "", " ")
	return append(data, '\n'), err
}

// decode returns the zero T with any error, never a half-filled one.
func decode[T any](data []byte) (T, error) {
	var state, zero T
	var e envelope
	switch err := json.Unmarshal(data, &e); {
	case err != nil:
		return zero, err
	case e.Version > formatVersion:
		return zero, fmt.Errorf("%w (format %d)", errNewer, e.Version)
	case e.Version < 1 || e.State == nil:
		return zero, errors.New("not a lifepanel state file")
	}
	if err := json.Unmarshal(e.State, &state); err != nil {
		return zero, err
	}
	return state, nil
}

// stateFile is the file itself, without locks or timing.
type stateFile[T any] struct {
	disk disk
	dir  string
	// written is what the file is known to hold, or nil.
	written []byte
	// unusable is why the present file must be moved aside before it is
	// replaced, or nil.
	unusable error
}

func (f *stateFile[T]) path() string { return filepath.Join(f.dir, fileName) }

// read takes a missing file for the zero T.
func (f *stateFile[T]) read() (state T, err error) {
	data, err := f.disk.ReadFile(f.path())
	if err == nil {
		state, err = decode[T](data)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		f.unusable = err
		return state, fmt.Errorf("%s: %w", f.path(), err)
	}
	f.written, _ = encode(state) // Failing that, the first write is not skipped.
	return state, nil
}

// sweep removes what a power cut in the middle of a write left behind.
func (f *stateFile[T]) sweep() {
	names, _ := f.disk.Names(f.dir) // Leftovers that stay do no harm.
	for _, name := range names {
		if strings.HasPrefix(name, tempPrefix(fileName)) {
			_ = f.disk.Remove(filepath.Join(f.dir, name))
		}
	}
}

// setAside gives an unusable file a name under which it will not be replaced.
func (f *stateFile[T]) setAside() (path string, err error) {
	label := "damaged"
	if errors.Is(f.unusable, errNewer) {
		label = "newer"
	}
	taken, err := f.disk.Names(f.dir)
	if err != nil {
		return "", err
	}
	var name string
	for n := 1; n <= maxAside; n++ {
		if name = fmt.Sprintf("%s.%s-%d", fileName, label, n); !slices.Contains(taken, name) {
			break
		}
	}
	path = filepath.Join(f.dir, name)
	if err := f.disk.Rename(f.path(), path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	// Without this, a power cut could keep the next file and lose this name.
	if err := f.disk.SyncDir(f.dir); err != nil {
		return "", err
	}
	f.unusable = nil
	return path, nil
}

// write leaves the disk alone if it holds the state already.
func (f *stateFile[T]) write(state T) error {
	data, err := encode(state)
	if err != nil || bytes.Equal(data, f.written) {
		return err
	}
	if len(data) > maxSize {
		return fmt.Errorf("the state is larger than %d MiB", maxSize>>20)
	}
	if f.unusable != nil {
		if _, err := f.setAside(); err != nil {
			return err
		}
	}
	f.written = nil // After a failure the file may be either.
	if err := replace(f.disk, f.path(), data, fileMode, nil); err != nil {
		return err
	}
	f.written = data
	return nil
}
