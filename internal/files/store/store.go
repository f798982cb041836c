// Package store keeps the daemon's state on an SD card that may lose power at
// any moment, be full, or be read-only. It writes atomically, durably and
// rarely, and never makes its caller wait for the disk.
package store

import (
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"lifepanel/internal/files/disk"
)

const (
	settleTime = 2 * time.Second  // a state is written once it has stood this long,
	maxDelay   = 30 * time.Second // or has been changing for this long,
	minGap     = 5 * time.Second  // but never sooner than this after the last write.

	// A failed write is tried again, ever more rarely.
	firstRetry = time.Minute
	lastRetry  = 8 * time.Hour
)

// A Store writes values of T, as JSON, to the state file of one folder. It never
// writes over a file that it cannot read, or that somebody else has put there.
type Store[T any] struct {
	latest    chan T // holds the newest state that the writer has not seen
	jobs      chan func()
	recheck   chan struct{}
	closing   chan struct{}
	closeOnce sync.Once
	done      chan struct{}
	problem   atomic.Pointer[string] // nil while saving works

	// The rest belongs to the writer goroutine.
	file    stateFile[T]
	log     *slog.Logger
	claim   func() error // makes sure of the folder and its lock
	release func()
	state   T
	dirty   bool               // state has yet to be written
	swap    func(T) (T, error) // from CheckFile
}

// Open creates and locks dir, and returns the state last saved there, or the
// zero T. The only error is [ErrLocked]: a file that is damaged or from a newer
// version is moved aside, and that or an unusable disk costs one line in log.
func Open[T any](dir string, log *slog.Logger) (*Store[T], T, error) {
	lock := &folderLock{dir: dir}
	return open[T](realCard{disk.OS}, dir, log, lock.claim, lock.release)
}

func open[T any](d card, dir string, log *slog.Logger, claim func() error, release func()) (*Store[T], T, error) {
	s := &Store[T]{
		latest: make(chan T, 1), closing: make(chan struct{}), done: make(chan struct{}),
		jobs: make(chan func()), recheck: make(chan struct{}, 1),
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
	s.state = state
	go s.run()
	return s, state, nil
}

func (s *Store[T]) load() T {
	s.file.sweep()
	state, err := s.file.read()
	if s.file.unusable == nil {
		s.report(err)
		return state
	}
	kept, asideErr := s.file.setAside()
	if asideErr != nil {
		s.problem.Store(new(describe(asideErr)))
		s.log.Warn("the saved state is unusable and cannot be replaced; starting afresh", "reason", err, "error", asideErr)
	} else {
		s.log.Warn("the saved state is unusable; starting afresh", "reason", err, "kept_as", kept)
	}
	return state
}

// Peek returns the state saved in dir, or the zero T if there is none. It takes
// no lock and changes nothing, so it is safe beside a running daemon.
func Peek[T any](dir string) (T, error) {
	f := stateFile[T]{disk: realCard{disk.OS}, dir: dir}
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

// Problem says why saving fails, starting with a few words and a colon. It is empty while saving works.
func (s *Store[T]) Problem() string {
	if problem := s.problem.Load(); problem != nil {
		return *problem
	}
	return ""
}

// Recheck has the state written soon, changed or not, to bring Problem up to date. It returns at once.
func (s *Store[T]) Recheck() {
	select {
	case s.recheck <- struct{}{}:
	default:
	}
}

// do runs a job on the writer goroutine, with the newest state taken up.
func (s *Store[T]) do(job func() error) error {
	result := make(chan error)
	select {
	case s.jobs <- func() { s.takeLatest(); result <- job() }:
		return <-result
	case <-s.done:
		return fs.ErrClosed
	}
}

func (s *Store[T]) takeLatest() {
	select {
	case s.state = <-s.latest:
		s.dirty = true
	default:
	}
}

// CheckFile looks at the state file. If another was put in its place, it calls
// swap, which must put that state in force and return the one it replaced. So
// does any later write that finds such a file.
func (s *Store[T]) CheckFile(swap func(found T) (replaced T, err error)) {
	_ = s.do(func() error { s.swap = swap; s.check(); return nil }) // After Close there is nothing to check.
}

func (s *Store[T]) check() {
	// A copy of the very same contents matters only if it undoes a change that is yet to be written.
	switch err := s.file.inspect(s.dirty && s.Problem() == ""); {
	case errors.Is(err, errPutBack):
		_ = s.adopt(func(found T) error { // The next write tries again.
			replaced, err := s.swap(found)
			if err == nil {
				s.keep(replaced)
			}
			return err
		})
	case err != nil:
		s.report(err)
	case s.Problem() != "":
		s.Recheck()
	}
}

// Replace writes current if it is not nil, runs change, which puts another state file in
// place while nothing else is written, and calls swap to put that state in force.
func (s *Store[T]) Replace(current *T, change func() error, swap func(found T) error) error {
	return s.do(func() error {
		if current != nil {
			s.state, s.dirty = *current, true
		}
		_ = s.write() // A file that cannot be written over is kept as it is.
		if err := change(); err != nil {
			return err
		}
		return s.adopt(swap)
	})
}

// adopt makes the file's state the one in force. If swap fails, the file stays safe from being written over.
func (s *Store[T]) adopt(swap func(found T) error) error {
	file := s.file
	found, err := file.read()
	if err == nil {
		err = swap(found)
	}
	if err == nil {
		s.file, s.state, s.dirty = file, found, false
		s.report(s.claim())
	}
	return err
}

func (s *Store[T]) keep(replaced T) {
	if path, err := s.file.keep(replaced); err != nil {
		s.log.Warn("another state file was put in place; the state before it could not be kept", "error", err)
	} else {
		s.log.Warn("another state file was put in place, and is used from now on", "previous_state", path)
	}
}

func (s *Store[T]) run() {
	defer close(s.done)
	defer s.release()
	var (
		deadline  time.Time // of a state that keeps changing
		notBefore time.Time
		retry     = firstRetry
	)
	timer := time.NewTimer(lastRetry)
	timer.Stop()
	defer timer.Stop()
	settle := func() {
		if s.dirty = true; deadline.IsZero() {
			deadline = time.Now().Add(maxDelay)
		}
		timer.Reset(max(min(settleTime, time.Until(deadline)), time.Until(notBefore)))
	}
	for {
		select {
		case s.state = <-s.latest:
			settle()
		case <-s.recheck:
			s.file.written, s.dirty = nil, true
			timer.Reset(time.Until(notBefore))
		case job := <-s.jobs:
			if job(); s.dirty {
				settle()
			}
		case <-timer.C:
			if err := s.write(); errors.Is(err, errPutBack) && s.swap != nil {
				s.check()
			} else if err != nil {
				timer.Reset(retry)
				retry = min(2*retry, lastRetry)
			} else {
				retry = firstRetry
			}
			deadline, notBefore = time.Time{}, time.Now().Add(minGap)
		case <-s.closing:
			if s.takeLatest(); errors.Is(s.write(), errPutBack) {
				s.keep(s.state)
			}
			return
		}
	}
}

func (s *Store[T]) write() error {
	if !s.dirty {
		return nil
	}
	err := s.claim()
	if err == nil {
		err = s.file.inspect(s.Problem() == "")
	}
	if errors.Is(err, errPutBack) {
		return err
	}
	if reason := s.file.unusable; err == nil {
		if err = s.file.write(s.state); err == nil && reason != nil && s.Problem() == "" {
			s.log.Warn("the state file had become unusable, and is kept beside the new one", "reason", reason)
		}
	}
	s.dirty = err != nil
	s.report(err)
	return err
}

// report takes the outcome of a write. A spell of failures is logged once.
func (s *Store[T]) report(err error) {
	if err == nil {
		s.problem.Store(nil)
	} else if problem := describe(err); s.problem.Swap(&problem) == nil {
		s.log.Warn(problem)
	}
}

func describe(err error) string {
	what, remedy := "cannot save", "check the card and the state folder"
	const giveBack = "give the state folder and all in it to the user that runs lifepanel, with chown -R"
	switch unreadable, isUnreadable := errors.AsType[unreadableError](err); {
	case isUnreadable && errors.Is(unreadable.cause, fs.ErrPermission):
		what, remedy = "state unreadable", giveBack
	case isUnreadable:
		what, remedy = "state unreadable", "check the card, or move the file away to start afresh"
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT):
		what, remedy = "card full", "free some space"
	case errors.Is(err, syscall.EROFS):
		what, remedy = "card read-only", "mount it for writing, or replace it if it is worn out"
	case errors.Is(err, fs.ErrPermission):
		what, remedy = "state folder read-only", giveBack
	}
	return fmt.Sprintf("%s: changes made on the device are not saved (%v); %s", what, err, remedy)
}
