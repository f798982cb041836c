//go:build !linux

package watch

import "sync/atomic"

// Without inotify a watcher hears of nothing. It is never reliable, so it polls.
type watcher struct {
	events        chan struct{}
	writing       atomic.Bool
	reliable      bool
	follow, close func()
}

func newWatcher(string) *watcher { return &watcher{follow: func() {}, close: func() {}} }

func (*watcher) enter(string) {}
