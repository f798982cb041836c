package store

import (
	"errors"
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

// ErrLocked means that another process has the state folder open.
var ErrLocked = errors.New("in use by another lifepanel")

// folderLock locks the folder itself, which works on a read-only disk and
// leaves nothing behind after a crash.
type folderLock struct {
	dir  string
	held *os.File
}

// claim may be called again, and then copes with a folder that was deleted.
// It also fails if nothing can be written there.
func (l *folderLock) claim() error {
	if err := l.lock(); err != nil {
		return err
	}
	if err := unix.Access(l.dir, unix.W_OK); err != nil {
		return &os.PathError{Op: "write in", Path: l.dir, Err: err}
	}
	return nil
}

func (l *folderLock) lock() error {
	if err := os.MkdirAll(l.dir, 0o750); err != nil {
		return err
	}
	if l.held != nil {
		held, _ := l.held.Stat()
		named, _ := os.Stat(l.dir)
		if os.SameFile(held, named) {
			return nil
		}
		l.release()
	}
	folder, err := os.Open(l.dir)
	if err != nil {
		return err
	}
	// Any other error is a file system without locks, which is no reason not to save.
	if err := unix.Flock(int(folder.Fd()), unix.LOCK_EX|unix.LOCK_NB); errors.Is(err, unix.EWOULDBLOCK) {
		folder.Close()
		return fmt.Errorf("the state folder %s is %w", l.dir, ErrLocked)
	}
	l.held = folder
	return nil
}

func (l *folderLock) release() {
	if l.held != nil {
		l.held.Close()
		l.held = nil
	}
}
