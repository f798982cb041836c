package daemon

import (
	"io/fs"
	"os"
	"path/filepath"
	"time"

	systemd "github.com/coreos/go-systemd/v22/daemon"

	"lifepanel/internal/report"
)

// service is the link to systemd.
type service struct {
	managed  bool
	watchdog time.Duration // its limit; 0 if there is none
	notify   func(state string)
}

func systemdService() service {
	watchdog, _ := systemd.SdWatchdogEnabled(false) // a malformed limit is none
	return service{
		managed: os.Getenv("NOTIFY_SOCKET") != "", watchdog: watchdog,
		// If systemd cannot be reached, its own time limits act.
		notify: func(state string) { _, _ = systemd.SdNotify(false, state) },
	}
}

// socketMode opens the service's socket to the service's group, and any other to its owner alone.
func socketMode(socket string) fs.FileMode {
	if dir := os.Getenv("RUNTIME_DIRECTORY"); dir != "" && filepath.Dir(socket) == filepath.Clean(dir) {
		return 0o660
	}
	return 0o600
}

// offerStatus passes a changed status line to reportStatus. It leaves out the
// generation, which would wake systemd at every frame.
func (d *daemon) offerStatus(c report.Caption) {
	if !d.service.managed {
		return
	}
	// Frames come many times a second, so the line is only built for a change.
	c = report.Caption{Rule: c.Rule, Pattern: c.Pattern, State: c.State, Problem: c.Problem}
	kind := d.app.Settings().Display.Type
	if c == d.reported.caption && kind == d.reported.kind {
		return
	}
	d.reported.caption, d.reported.kind = c, kind
	line := c.Rule + ", " + c.Pattern + ", " + c.State + " on " + string(kind)
	if d.unconfigured() {
		line = "No panel is configured; run 'sudo lifepanel setup'"
	}
	if c.Problem != "" {
		line += "; " + c.Problem
	}
	select {
	case <-d.status:
	default:
	}
	d.status <- line // the loop is the only sender, so there is room
}

func (d *daemon) reportStatus() {
	for {
		select {
		case <-d.ctx.Done():
			return
		case line := <-d.status:
			d.service.notify("STATUS=" + line)
		}
	}
}
