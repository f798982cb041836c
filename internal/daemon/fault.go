package daemon

import (
	"errors"
	"io/fs"
	"log/slog"
	"sync"
	"time"

	"lifepanel/internal/hardware/drm"
	"lifepanel/internal/hardware/host"
)

const (
	firstRetry = 250 * time.Millisecond
	lastRetry  = 10 * time.Second
	// provenAfter is how long a device must work before its next failure is news again.
	provenAfter = 10 * time.Minute
	// appearWithin is how long after the start a device may still be on its way, or waiting for its group.
	appearWithin = 5 * time.Second
)

// fault follows one device through failure and recovery. It logs a spell of
// failures once, however often the device comes and goes within it.
type fault struct {
	device  string
	started time.Time
	log     *slog.Logger
	changed func() // called when text changes, with no lock held

	mu                sync.Mutex
	current           string
	last              string // outlasts a recovery
	count             int
	delay             time.Duration // 0 outside a spell
	lastFailed        time.Time
	logged, recovered bool // this spell's failure, and its recovery, have been logged
}

// failed notes a failure and returns how long to wait before trying again.
func (f *fault) failed(err error) time.Duration {
	f.mu.Lock()
	if f.delay == 0 || time.Since(f.lastFailed) > provenAfter {
		f.delay, f.logged, f.recovered = firstRetry/2, false, false
	}
	notYet := errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) || errors.Is(err, host.ErrNoGPIO) || errors.Is(err, drm.ErrNoOutput)
	counts := !notYet || time.Since(f.started) > appearWithin
	if counts {
		f.last = err.Error()
		f.count++
	}
	news := counts && !f.logged
	f.logged = f.logged || news
	f.delay, f.lastFailed = min(2*f.delay, lastRetry), time.Now()
	delay, differs := f.delay, f.current != err.Error()
	f.current = err.Error()
	f.mu.Unlock()
	if news {
		f.log.Error(f.device+" failed and will be retried", "error", err)
	}
	if differs {
		f.changed()
	}
	return delay
}

// worked notes that the device is doing its job.
func (f *fault) worked() {
	f.mu.Lock()
	wasFailing, news := f.current != "", f.logged && !f.recovered
	f.current, f.recovered = "", f.logged
	f.mu.Unlock()
	if wasFailing && news {
		f.log.Info(f.device + " recovered")
	}
	if wasFailing {
		f.changed()
	}
}

// forget starts afresh, for a device with other settings.
func (f *fault) forget() {
	f.mu.Lock()
	wasFailing := f.current != ""
	f.current, f.last, f.count, f.delay = "", "", 0, 0
	f.mu.Unlock()
	if wasFailing {
		f.changed()
	}
}

func (f *fault) text() string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.current
}

// history returns the last failure and how many there have been, leaving out those of a device that was still on its way.
func (f *fault) history() (last string, count int) {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.last, f.count
}
