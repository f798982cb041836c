package library

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// settleTime is how long the folder must be quiet before it is read, so that a copy can finish.
	settleTime = 250 * time.Millisecond
	// longestWait ends that wait in a folder that is never quiet.
	longestWait = 3 * time.Second
	// pollTime is the time between scans where the kernel will not tell of changes.
	pollTime = 3 * time.Second
)

// Watch calls changed with what it first finds in dir, and again whenever that
// changes, until ctx ends. The folder may be missing, removed or replaced at any time.
func Watch(ctx context.Context, dir string, changed func(*Library)) {
	var events <-chan fsnotify.Event
	var faults <-chan error
	watcher, err := fsnotify.NewWatcher()
	if err == nil {
		defer watcher.Close()
		events, faults = watcher.Events, watcher.Errors
	}
	owned := &folder{dir: dir} // under its given name, so that problems read the same as Scan's
	if absolute, err := filepath.Abs(dir); err == nil {
		dir = absolute
	}
	timer := time.NewTimer(0)
	defer timer.Stop()
	var deadline time.Time
	wait := func() {
		if deadline.IsZero() {
			deadline = time.Now().Add(longestWait)
		}
		timer.Reset(min(settleTime, time.Until(deadline)))
	}
	for {
		select {
		case <-ctx.Done():
			return
		case event := <-events:
			if within(event.Name, dir) || within(dir, event.Name) {
				wait()
			}
		case <-faults: // events were lost
			wait()
		case <-timer.C:
			deadline = time.Time{}
			// Watching starts before the scan, so that no change falls between them.
			if watcher == nil || !aim(watcher, dir) {
				timer.Reset(pollTime)
			}
			if s, differs := owned.scan(); differs {
				changed(s)
			}
		}
	}
}

// aim watches dir and its parent, or waits for dir in the nearest folder above
// that exists. It reports whether changes to dir will be told.
func aim(watcher *fsnotify.Watcher, dir string) bool {
	for _, path := range watcher.WatchList() {
		_ = watcher.Remove(path) // fails only for a folder that is gone, with its watch
	}
	above := filepath.Dir(dir)
	for isMissing(above) && above != filepath.Dir(above) {
		above = filepath.Dir(above)
	}
	if watcher.Add(above) != nil {
		return false
	}
	return watcher.Add(dir) == nil || isMissing(nextBelow(above, dir))
}

// nextBelow returns the first step on the way from a folder down to dir.
func nextBelow(above, dir string) string {
	for dir != above && filepath.Dir(dir) != above {
		dir = filepath.Dir(dir)
	}
	return dir
}

// within reports whether path is dir or lies under it.
func within(path, dir string) bool {
	return path == dir || strings.HasPrefix(path, dir+string(filepath.Separator))
}

func isMissing(path string) bool {
	_, err := os.Lstat(path)
	return errors.Is(err, fs.ErrNotExist)
}
