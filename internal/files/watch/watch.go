// Package watch follows changes to a file or a folder. Either may be missing,
// replaced, or reached through links at any time. Where the kernel cannot tell
// of changes, it polls.
package watch

import (
	"context"
	"os"
	"time"
)

// timing says when to look: once events have paused for quiet, or else longest
// after the first of them; and every poll if events cannot be relied on.
type timing struct{ quiet, longest, poll time.Duration }

var folderTiming = timing{quiet: 250 * time.Millisecond, longest: 3 * time.Second, poll: 3 * time.Second}

// Folder calls scan at once, and again after anything in dir has changed, until
// ctx ends. scan must call enter with dir, and with each subfolder, before listing it.
func Folder(ctx context.Context, dir string, scan func(enter func(dir string))) {
	w := newWatcher(dir)
	defer w.close()
	w.run(ctx, folderTiming, nil, func(bool) bool { scan(w.enter); return false })
}

// run calls look until ctx ends, and soon again if it returns true.
func (w *watcher) run(ctx context.Context, t timing, reload <-chan os.Signal, look func(reload bool) (again bool)) {
	next, deadline, reloading := time.After(0), time.Time{}, false
	for {
		select {
		case <-ctx.Done():
			return
		case <-reload:
			reloading = true
		case <-w.events:
		case <-next:
			w.follow() // before looking, to leave no gap in which a change could hide
			if next, deadline = nil, (time.Time{}); !look(reloading) {
				if reloading = false; !w.reliable {
					next = time.After(t.poll)
				}
				continue
			}
		}
		if deadline.IsZero() {
			deadline = time.Now().Add(t.longest)
		}
		next = time.After(min(t.quiet, time.Until(deadline)))
	}
}
