package daemon

import (
	"cmp"
	"time"
)

const (
	// quickStart is how long systemd is kept waiting for the panel to open, before it is told READY without that.
	quickStart = 300 * time.Millisecond
	// longestStart is where a slow start counts as a hang, and the watchdog may end it.
	longestStart = 10 * time.Minute
)

// prepare runs the work that must come before the loop. That can be compiling a rule table, which may take a
// Pi Zero longer than systemd waits, so it keeps systemd informed. It reports false if the daemon was stopped meanwhile.
func (d *daemon) prepare(work func()) bool {
	done := make(chan struct{})
	go d.guard(func() { work(); close(done) }) // A compile cannot be interrupted, so a stop does not wait for it.
	slow, hung := time.After(quickStart), time.After(longestStart)
	var ping <-chan time.Time
	for {
		select {
		case <-done:
			return true
		case <-d.ctx.Done():
			return false
		case <-slow:
			d.service.notify("READY=1\nSTATUS=Reading the rule tables and the last board")
			ping = time.Tick(cmp.Or(d.service.watchdog/4, longestStart))
		case <-ping:
			d.service.notify("WATCHDOG=1")
		case <-hung:
			ping = nil
		}
	}
}
