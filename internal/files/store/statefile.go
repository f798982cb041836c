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

	"lifepanel/internal/files/disk"
)

const (
	// FileName is the name of the state file in its folder.
	FileName = "state.json"
	fileMode = 0o640

	// formatVersion rises only when an older program would misread the file.
	// A new field needs no new version. Version 2 keeps rule tables apart from the boards.
	formatVersion = 2

	// maxAside bounds the copies that a failing card can pile up.
	maxAside = 9
)

var (
	errNewer   = errors.New("written by a newer version of lifepanel")
	errPutBack = errors.New("another state file was put in its place")
)

// unreadableError is a state file that may be sound, and so must stay as it is.
type unreadableError struct {
	path  string
	cause error
}

func (e unreadableError) Error() string { return fmt.Sprintf("%s cannot be read: %v", e.path, e.cause) }

type envelope struct {
	Version int             `json:"version"`
	State   json.RawMessage `json:"state"`
}

// Encode returns a state as the state file holds it.
func Encode[T any](state T) ([]byte, error) {
	body, err := json.Marshal(state)
	if err != nil {
		return nil, err
	}
	data, err := json.MarshalIndent(envelope{formatVersion, body}, "", " ")
	return append(data, '\n'), err
}

// Decode reads a state file. It returns the zero T with any error, never a half-filled one.
func Decode[T any](data []byte) (T, error) {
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
	disk card
	dir  string
	// seen is what the file held when it was last read or written, and stamp its
	// stamp then. A write that failed may have left unsure there instead.
	seen, unsure []byte
	stamp        disk.Stamp
	// written is the state that need not be written again, or nil.
	written []byte
	// unusable is why the present file must be moved aside before it is
	// replaced, or nil.
	unusable error
}

func (f *stateFile[T]) path() string { return filepath.Join(f.dir, FileName) }

// read takes a missing file for the zero T, and the file as the state in force.
func (f *stateFile[T]) read() (T, error) {
	stamp := f.disk.Stamp(f.path())
	data, state, err := f.load()
	if err == nil {
		f.seen, f.unsure, f.stamp = data, nil, stamp
		f.written, _ = Encode(state) // Failing that, the first write is not skipped.
	}
	return state, err
}

// load returns what the file holds now, and notes whether that is unusable.
func (f *stateFile[T]) load() (data []byte, state T, err error) {
	f.unusable = nil
	switch data, err = f.disk.ReadFile(f.path()); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, state, nil
	case err == nil:
		state, err = Decode[T](data)
	case !errors.Is(err, disk.ErrNotRegular) && !errors.Is(err, errTooLarge):
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err
		}
		return nil, state, unreadableError{f.path(), err}
	}
	if err != nil {
		f.unusable = fmt.Errorf("%s: %w", f.path(), err)
	}
	return data, state, f.unusable
}

// inspect returns errPutBack if somebody else has put a sound file in place.
// With exact, that includes a copy of what the file held anyway.
func (f *stateFile[T]) inspect(exact bool) error {
	stamp := f.disk.Stamp(f.path())
	switch data, _, err := f.load(); {
	case err != nil && f.unusable == nil:
		return err
	case err != nil || data == nil:
		f.written = nil
	case !bytes.Equal(data, f.seen) && !bytes.Equal(data, f.unsure), exact && stamp != f.stamp:
		return errPutBack
	default:
		f.seen = data
	}
	f.stamp = stamp
	return nil
}

// sweep removes what a power cut in the middle of a write left behind.
func (f *stateFile[T]) sweep() {
	names, _ := f.disk.Names(f.dir) // Leftovers that stay do no harm.
	for _, name := range names {
		if strings.HasPrefix(name, disk.TempPrefix(FileName)) {
			_ = f.disk.Remove(filepath.Join(f.dir, name))
		}
	}
}

// asidePath returns a name beside the state file under which nothing will be replaced.
func (f *stateFile[T]) asidePath(label string) (string, error) {
	taken, err := f.disk.Names(f.dir)
	var name string
	for n := 1; n <= maxAside; n++ {
		if name = fmt.Sprintf("%s.%s-%d", FileName, label, n); !slices.Contains(taken, name) {
			break
		}
	}
	return filepath.Join(f.dir, name), err
}

// setAside moves an unusable file out of the way.
func (f *stateFile[T]) setAside() (path string, err error) {
	label := "damaged"
	if errors.Is(f.unusable, errNewer) {
		label = "newer"
	}
	if path, err = f.asidePath(label); err != nil {
		return "", err
	}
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

// keep writes a state that has lost its place to a file that was put back.
func (f *stateFile[T]) keep(state T) (path string, err error) {
	data, err := Encode(state)
	if err != nil {
		return "", err
	}
	if path, err = f.asidePath("replaced"); err != nil {
		return "", err
	}
	return path, disk.Replace(f.disk, path, data, fileMode)
}

// write leaves the disk alone if it holds the state already. Call inspect first.
func (f *stateFile[T]) write(state T) error {
	data, err := Encode(state)
	if err != nil || bytes.Equal(data, f.written) {
		return err
	}
	if len(data) > MaxSize {
		return fmt.Errorf("the state is %w", errTooLarge)
	}
	if f.unusable != nil {
		if _, err := f.setAside(); err != nil {
			return err
		}
	}
	f.written = nil // After a failure the file may be either.
	err = disk.Replace(f.disk, f.path(), data, fileMode)
	if f.stamp = f.disk.Stamp(f.path()); err != nil {
		f.unsure = data
		return err
	}
	f.written, f.seen, f.unsure = data, data, nil
	return nil
}
