package store

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// disk is the file layer. Tests put in one that fails or loses power.
type disk interface {
	// CreateTemp is like [os.CreateTemp].
	CreateTemp(dir, pattern string) (file, error)
	Rename(from, to string) error
	Remove(path string) error
	// SyncDir makes the names in dir survive a power cut.
	SyncDir(dir string) error
	// ReadFile refuses a file of more than MaxSize bytes.
	ReadFile(path string) ([]byte, error)
	Names(dir string) ([]string, error)
	// Stamp is zero for a file that is not there.
	Stamp(path string) Stamp
}

type file interface {
	io.WriteCloser
	Name() string
	Chmod(fs.FileMode) error
	Chown(uid, gid int) error
	Sync() error
}

// MaxSize is the size of the largest state file. It is far beyond the state of the largest panel,
// and within a Pi Zero's memory.
const MaxSize = 32 << 20

type osDisk struct{}

func (osDisk) CreateTemp(dir, pattern string) (file, error) { return os.CreateTemp(dir, pattern) }
func (osDisk) Rename(from, to string) error                 { return os.Rename(from, to) }
func (osDisk) Remove(path string) error                     { return os.Remove(path) }

func (osDisk) SyncDir(dir string) error {
	d, err := os.Open(dir)
	if err != nil {
		return err
	}
	defer d.Close()
	// Some file systems cannot sync a folder, and there is nothing better to do on them.
	if err := d.Sync(); !errors.Is(err, syscall.EINVAL) && !errors.Is(err, errors.ErrUnsupported) {
		return err
	}
	return nil
}

func (osDisk) ReadFile(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errNotRegular
	case info.Size() > MaxSize:
		return nil, errTooLarge
	}
	return os.ReadFile(path)
}

func (osDisk) Names(dir string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	return names, err
}

func (osDisk) Stamp(path string) Stamp {
	info, err := os.Stat(path)
	if err != nil {
		return Stamp{}
	}
	return StampOf(info)
}

var (
	errNotRegular = errors.New("not a regular file")
	errTooLarge   = fmt.Errorf("larger than %d MiB", MaxSize>>20)
)

// WriteFile replaces the file at path so that, whenever the power is cut, it
// holds either its old contents or all of data, and data once WriteFile has
// returned nil. It follows a symbolic link, and keeps the file's owner and
// group where the caller may. The folder must exist.
func WriteFile(path string, data []byte, mode fs.FileMode) error {
	return Stream(path, all(data), mode)
}

// all returns a function that writes data.
func all(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

// Stream is like [WriteFile] for contents that write produces. If that fails, the old file stays.
func Stream(path string, write func(io.Writer) error, mode fs.FileMode) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	var owner *syscall.Stat_t
	if info, err := os.Stat(path); err == nil {
		if !info.Mode().IsRegular() {
			return &fs.PathError{Op: "write", Path: path, Err: errNotRegular}
		}
		owner, _ = info.Sys().(*syscall.Stat_t)
	}
	return replace(osDisk{}, path, write, mode, owner)
}

// tempPrefix starts the name of a file that is to replace path. The dot hides
// it from whatever watches the folder.
func tempPrefix(path string) string { return "." + filepath.Base(path) + ".tmp" }

// IsTemporary reports whether a file's name is that of a write that has not finished.
func IsTemporary(name string) bool {
	return strings.HasPrefix(name, ".") && strings.HasSuffix(strings.TrimRight(name, "0123456789"), ".tmp")
}

func replace(d disk, path string, write func(io.Writer) error, mode fs.FileMode, owner *syscall.Stat_t) (err error) {
	defer func() {
		// The temporary name would mean nothing to the reader of the message.
		if errno, ok := errors.AsType[syscall.Errno](err); ok {
			err = &fs.PathError{Op: "write", Path: path, Err: errno}
		}
	}()
	dir := filepath.Dir(path)
	f, err := d.CreateTemp(dir, tempPrefix(path))
	if err != nil {
		return err
	}
	give(f.Chown, owner)
	_ = f.Chmod(mode) // FAT has no modes; the file then stays as private as it was made.
	if err = write(f); err == nil {
		err = f.Sync()
	}
	if err = errors.Join(err, f.Close()); err == nil {
		err = d.Rename(f.Name(), path)
	}
	if err != nil {
		_ = d.Remove(f.Name()) // The first error is the one to report.
		return err
	}
	return d.SyncDir(dir)
}
