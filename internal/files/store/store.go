// Package store keeps the daemon's state on an SD card that may lose power at
// any moment, be full, or be read-only. It writes atomically, durably and
// rarely, and never makes its caller wait for the disk.
package store

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

const (
	settleTime = 2 * time.Second  // a state is written once it has stood this long,
	maxDelay   = 30 * time.Second // or has been changing for this long,
	minGap     = 5 * time.Second  // but never sooner than this after the last write.

	// A failed write is tried again, ever more rarely.
	firstRetry = time.Minute
	lastRetry  = 8 * time.Hour
)

// ErrLocked means that another process has the state folder open.
var ErrLocked = errors.New("in use by another lifepanel")

// A Store writes values of T, as JSON, to the state file of one folder.
type Store[T any] struct {
	latest    chan T // holds the newest state that the writer has not seen
	closing   chan struct{}
	closeOnce sync.Once
	done      chan struct{}

	// The rest belongs to the writer goroutine.
	file    stateFile[T]
	log     *slog.Logger
	claim   func() error // makes sure of the folder and its lock
	release func()
	failing bool // a failure to write has been logged, and none has succeeded since
}

// Open creates and locks dir, and returns the state last saved there, or the
// zero T. The only error is [ErrLocked]: a file that is damaged or from a newer
// version is moved aside, and that or an unusable disk costs one line in log.
func Open[T any](dir string, log *slog.Logger) (*Store[T], T, error) {
	lock := &folderLock{dir: dir}
	return open[T](osDisk{}, dir, log, lock.claim, lock.release)
}

func open[T any](d disk, dir string, log *slog.Logger, claim func() error, release func()) (*Store[T], T, error) {
	s := &Store[T]{
		latest: make(chan T, 1), closing: make(chan struct{}), done: make(chan struct{}),
		file: stateFile[T]{disk: d, dir: dir}, log: log, claim: claim, release: release,
	}
	var state T
	switch err := claim(); {
	case errors.Is(err, ErrLocked):
		return nil, state, err
	case err != nil:
		s.report(err)
		state, _ = s.file.read() // One line has been logged for this folder.
	default:
		state = s.load()
	}
	go s.run()
	return s, state, nil
}

func (s *Store[T]) load() T {
	s.file.sweep()
	state, err := s.file.read()
	if err == nil {
		return state
	}
	kept, asideErr := s.file.setAside()
	if asideErr != nil {
		s.failing = true
		s.log.Warn("the saved state is unusable and cannot be replaced; starting afresh", "reason", err, "error", asideErr)
	} else {
		s.log.Warn("the saved state is unusable; starting afresh", "reason", err, "kept_as", kept)
	}
	return state
}

// Peek returns the state saved in dir, or the zero T if there is none. It takes
// no lock and changes nothing, so it is safe beside a running daemon.
func Peek[T any](dir string) (T, error) {
	f := stateFile[T]{disk: osDisk{}, dir: dir}
	return f.read()
}

// Save hands over a state to be written once changes have settled, and returns
// at once. The caller must not modify anything that state refers to afterwards.
func (s *Store[T]) Save(state T) {
	for {
		select {
		case s.latest <- state:
			return
		case <-s.latest: // superseded
		}
	}
}

// Close writes the last state saved, if that is still to do, and unlocks the folder.
func (s *Store[T]) Close() {
	s.closeOnce.Do(func() { close(s.closing) })
	<-s.done
}

func (s *Store[T]) run() {
	defer close(s.done)
	defer s.release()
	var (
		state     T
		dirty     bool
		deadline  time.Time // of a state that keeps changing
		notBefore time.Time
		retry     = firstRetry
	)
	timer := time.NewTimer(lastRetry)
	timer.Stop()
	defer timer.Stop()
	for {
		select {
		case state = <-s.latest:
			if deadline.IsZero() {
				dirty, deadline = true, time.Now().Add(maxDelay)
			}
			timer.Reset(max(min(settleTime, time.Until(deadline)), time.Until(notBefore)))
		case <-timer.C:
			if dirty = !s.write(state); dirty {
				timer.Reset(retry)
				retry = min(2*retry, lastRetry)
			} else {
				retry = firstRetry
			}
			deadline, notBefore = time.Time{}, time.Now().Add(minGap)
		case <-s.closing:
			select {
			case state = <-s.latest:
				dirty = true
			default:
			}
			if dirty {
				s.write(state)
			}
			return
		}
	}
}

func (s *Store[T]) write(state T) bool {
	err := s.claim()
	if err == nil {
		err = s.file.write(state)
	}
	if err != nil {
		s.report(err)
		return false
	}
	s.failing = false
	return true
}

func (s *Store[T]) report(err error) {
	if !s.failing {
		s.failing = true
		s.log.Warn("cannot save the state; changes made on the device may not survive a restart", "error", err)
	}
}

// folderLock locks the folder itself, which works on a read-only disk and
// leaves nothing behind after a crash.
type folderLock struct {
	dir  string
	held *os.File
}

// claim may be called again, and then copes with a folder that was deleted.
func (l *folderLock) claim() error {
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
