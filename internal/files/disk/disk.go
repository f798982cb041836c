// Package disk writes files so that a power cut leaves each one whole, old or new, and with the right owner.
package disk

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// Layer is the calls that a write is made of. Tests put in one that fails or loses power.
type Layer interface {
	// CreateTemp is like [os.CreateTemp].
	CreateTemp(dir, pattern string) (File, error)
	Rename(from, to string) error
	Remove(path string) error
	// SyncDir makes the names in dir survive a power cut.
	SyncDir(dir string) error
}

// File is a file that is being written.
type File interface {
	io.WriteCloser
	Name() string
	Chmod(fs.FileMode) error
	Chown(uid, gid int) error
	Sync() error
}

// OS is the real [Layer].
var OS Layer = osDisk{}

type osDisk struct{}

func (osDisk) CreateTemp(dir, pattern string) (File, error) { return os.CreateTemp(dir, pattern) }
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

// ErrNotRegular is a folder, a pipe or a device where a file should be.
var ErrNotRegular = errors.New("not a regular file")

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
			return &fs.PathError{Op: "write", Path: path, Err: ErrNotRegular}
		}
		owner, _ = info.Sys().(*syscall.Stat_t)
	}
	return replace(osDisk{}, path, write, mode, owner)
}

// TempPrefix starts the name of a file that is to replace path. The dot hides
// it from whatever watches the folder.
func TempPrefix(path string) string { return "." + filepath.Base(path) + ".tmp" }

// IsTemporary reports whether a file's name is that of a write that has not finished.
func IsTemporary(name string) bool {
	return strings.HasPrefix(name, ".") && strings.HasSuffix(strings.TrimRight(name, "0123456789"), ".tmp")
}

// Replace is like [WriteFile] through any layer. The file gets the owner of its folder.
func Replace(d Layer, path string, data []byte, mode fs.FileMode) error {
	return replace(d, path, all(data), mode, ownerOf(filepath.Dir(path)))
}

func replace(d Layer, path string, write func(io.Writer) error, mode fs.FileMode, owner *syscall.Stat_t) (err error) {
	defer func() {
		// The temporary name would mean nothing to the reader of the message.
		if errno, ok := errors.AsType[syscall.Errno](err); ok {
			err = &fs.PathError{Op: "write", Path: path, Err: errno}
		}
	}()
	dir := filepath.Dir(path)
	f, err := d.CreateTemp(dir, TempPrefix(path))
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
