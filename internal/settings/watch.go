package settings

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"lifepanel/internal/hardware/panelconfig"
)

// One save can leave the file missing, empty or cut short for a moment, and a
// file that is cut short may well parse. So what is read must stay the same for
// a while before it counts, and the more it looks like a save under way, the longer.
const (
	rereadInterval = 50 * time.Millisecond
	soundWait      = 150 * time.Millisecond
	doubtfulWait   = 600 * time.Millisecond // invalid, or the last contents with the end cut off
	absentWait     = 2 * time.Second        // missing or empty
	writerWait     = 5 * time.Second        // its writer has not closed it

	// pollInterval applies only where the kernel cannot tell of changes.
	pollInterval = 250 * time.Millisecond
)

// A notifier tells when a file may have changed.
type notifier interface {
	// stirs receives after something happened to the file or the way to it.
	stirs() <-chan struct{}
	// aim follows the path afresh, and reports whether stirs can be relied on.
	aim() bool
	// beingWritten reports whether a program has written to the file and not yet closed it.
	beingWritten() bool
	close()
}

// Watch calls changed with the config file at path, or with what is wrong with
// it: once for what it first finds, and then whenever other contents have
// settled or reload receives. It returns when ctx ends.
//
// The file and its folders need not exist. A file that is missing or has no
// bytes is never a reset: at first it is not reported, and later as an error.
func Watch(ctx context.Context, catalog *panelconfig.Catalog, path string, reload <-chan os.Signal, changed func(*File, error)) {
	n := newNotifier(path)
	defer n.close()
	w := watcher{catalog: catalog, path: path, notifier: n, read: readFile, changed: changed}
	w.run(ctx, reload)
}

// A reading is the outcome of reading the file once.
type reading struct {
	data []byte
	err  error
}

func (r *reading) same(other *reading) bool {
	return other != nil && bytes.Equal(r.data, other.data) && fmt.Sprint(r.err) == fmt.Sprint(other.err)
}

func (r *reading) absent() bool {
	return errors.Is(r.err, fs.ErrNotExist) || r.err == nil && len(r.data) == 0
}

type watcher struct {
	catalog  *panelconfig.Catalog
	path     string
	notifier notifier
	read     func(path string) ([]byte, error)
	changed  func(*File, error)

	reported *reading // nil until the file has been seen
	again    bool     // report it even if it is unchanged

	// pending is a reading that has yet to stand for long enough, or nil.
	pending *reading
	since   time.Time
}

func (w *watcher) run(ctx context.Context, reload <-chan os.Signal) {
	next := time.After(0)
	for {
		select {
		case <-ctx.Done():
			return
		case <-reload:
			w.again = true
		case <-w.notifier.stirs():
		case <-next:
			next = nil
			// Aiming before reading leaves no gap in which a change could hide.
			reliable := w.notifier.aim()
			if w.look(); w.pending == nil {
				if !reliable {
					next = time.After(pollInterval)
				}
				continue
			}
		}
		if next == nil {
			next = time.After(rereadInterval)
		}
	}
}

// look reads the file, and reports it if it is new and has settled.
func (w *watcher) look() {
	// Asked before the read as well, or a writer that finishes just after it would vouch for half a file.
	writing := w.notifier.beingWritten()
	data, err := w.read(w.path)
	writing = writing || w.notifier.beingWritten()
	now := &reading{data, err}
	if now.absent() && w.reported == nil || now.same(w.reported) && !w.again {
		w.pending = nil
		return
	}
	if !now.same(w.pending) {
		w.pending, w.since = now, time.Now()
	}
	stood := time.Since(w.since)
	if stood < w.patience(now, writing) {
		return
	}
	var file *File
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = fmt.Errorf("%w; the last good settings stay until it is back", err)
	case now.absent():
		err = emptyProblem(w.path)
	case err == nil:
		file, err = Parse(w.catalog, w.path, data)
	}
	if err == nil || stood >= doubtfulWait {
		w.reported, w.pending, w.again = now, nil, false
		w.changed(file, err)
	}
}

func (w *watcher) patience(r *reading, writing bool) time.Duration {
	switch {
	case writing:
		return writerWait
	case r.absent():
		return absentWait
	case w.reported != nil && len(r.data) < len(w.reported.data) && bytes.HasPrefix(w.reported.data, r.data):
		return doubtfulWait
	}
	return soundWait
}

// deaf is the notifier that knows nothing, which makes the watcher poll.
type deaf struct{}

func (deaf) stirs() <-chan struct{} { return nil }
func (deaf) aim() bool              { return false }
func (deaf) beingWritten() bool     { return false }
func (deaf) close()                 {}
