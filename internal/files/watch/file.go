package watch

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"
)

// One save can leave the file missing, empty or cut short for a moment, and a
// file that is cut short may well parse. So what is read must stay the same for
// a while before it counts, and the more it looks like a save under way, the longer.
const (
	usualWait    = 150 * time.Millisecond
	doubtfulWait = 600 * time.Millisecond // invalid, or the last contents with the end cut off
	absentWait   = 2 * time.Second        // missing or empty
	writerWait   = 5 * time.Second        // its writer has not closed it
)

var fileTiming = timing{quiet: 50 * time.Millisecond, longest: 50 * time.Millisecond, poll: 250 * time.Millisecond}

// A File is a file to watch, and what to do with it.
type File[T any] struct {
	Path    string
	Read    func(path string) ([]byte, error)
	Parse   func(data []byte, readErr error) (T, error)
	Changed func(T, error)

	reported *reading // nil until the file has been seen
	pending  *reading // has yet to stand for long enough, or nil
}

// A reading is the outcome of reading the file once.
type reading struct {
	data []byte
	err  error
	at   time.Time
}

func (r *reading) same(other *reading) bool {
	return other != nil && bytes.Equal(r.data, other.data) && fmt.Sprint(r.err) == fmt.Sprint(other.err)
}

// Watch calls Changed once the file is there and not empty, and then whenever
// other contents have settled or reload receives. It returns when ctx ends.
func (f *File[T]) Watch(ctx context.Context, reload <-chan os.Signal) {
	w := newWatcher(f.Path)
	defer w.close()
	w.run(ctx, fileTiming, reload, func(reload bool) bool { return f.look(w, reload) })
}

// look reads the file, and reports it once it has settled, if it is new or reload is set.
func (f *File[T]) look(w *watcher, reload bool) (again bool) {
	// Asked before the read as well, or a writer that finishes just after it would pass half a file as whole.
	writing := w.writing.Load()
	data, err := f.Read(f.Path)
	now, absent := &reading{data, err, time.Now()}, errors.Is(err, fs.ErrNotExist) || err == nil && len(data) == 0
	if absent && f.reported == nil || now.same(f.reported) && !reload {
		f.pending = nil
		return false
	}
	if !now.same(f.pending) {
		f.pending = now
	}
	wait, stood := usualWait, time.Since(f.pending.at)
	switch {
	case writing || w.writing.Load():
		wait = writerWait
	case absent:
		wait = absentWait
	case f.reported != nil && len(data) < len(f.reported.data) && bytes.HasPrefix(f.reported.data, data):
		wait = doubtfulWait
	}
	if stood >= wait {
		if parsed, err := f.Parse(data, err); err == nil || stood >= doubtfulWait {
			f.reported, f.pending = now, nil
			f.Changed(parsed, err)
		}
	}
	return f.pending != nil
}
