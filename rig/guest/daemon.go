//go:build rig

package guest

import (
	"encoding/json"
	"fmt"
)

// Where Start keeps the daemon's files.
const (
	ConfigPath = "/tmp/config.toml"
	StateDir   = "/tmp/state"
	logPath    = "/tmp/log"
	socketPath = "/tmp/control.sock"
)

// A User of a BusyBox guest.
type User string

// The users.
const (
	Root User = "root"
	// Pi may use GPIO, /dev/gpiomem and SPI, but not /dev/mem or real-time priority.
	Pi User = "pi"
)

// Start writes the config and runs the daemon of a BusyBox guest until it answers.
func (g *Guest) Start(user User, config string) {
	g.t.Helper()
	g.WriteFile(ConfigPath, config)
	g.Run(fmt.Sprintf(`rm -f /tmp/exit
		(
			set +e
			su %s -c 'exec /run/rig/lifepanel run --config %s --state-dir %s --socket %s' &
			echo $! >/tmp/pid
			wait $!
			echo $? >/tmp/exit
		) </dev/null >%s 2>&1 &`, user, ConfigPath, StateDir, socketPath, logPath))
	g.AwaitScript("[ -s /tmp/exit ] || " + g.ctl("status"))
	if status, ended := g.Try("cat /tmp/exit"); ended {
		g.t.Fatalf("the daemon ended with status %s:\n%s", status, g.Log())
	}
}

// Signal sends the started daemon a signal, such as "KILL", and returns its exit status when it has ended.
func (g *Guest) Signal(name string) (status string) {
	g.t.Helper()
	g.Run("kill -" + name + " $(cat /tmp/pid)")
	return g.AwaitScript("grep . /tmp/exit")
}

// Stop ends the started daemon, which must exit cleanly. Its state is kept.
func (g *Guest) Stop() {
	g.t.Helper()
	if status := g.Signal("TERM"); status != "0" {
		g.t.Fatalf("the daemon ended with status %s:\n%s", status, g.Log())
	}
}

// Log returns what the started daemon has printed.
func (g *Guest) Log() string {
	g.t.Helper()
	return string(g.ReadFile(logPath))
}

func (g *Guest) ctl(args string) string {
	if g.Systemd {
		return "lifepanel ctl " + args
	}
	return "lifepanel ctl --socket " + socketPath + " " + args
}

// Ctl runs lifepanel ctl against the started daemon, or the service.
func (g *Guest) Ctl(args string) string {
	g.t.Helper()
	return g.Run(g.ctl(args))
}

// Status is what ctl status --json prints. It is spelled out here, and not
// shared with the daemon, so that a renamed field fails a test.
type Status struct {
	Width, Height   int
	Rule, Pattern   string
	Generation      int64
	Population      int
	Playing, On     bool
	Speed           float64
	Brightness      int
	Turns, Gestures int
	Frames          int64
	Screen          string
	View            View
	ConfigError     string `json:"config_error"`
	PanelError      string `json:"panel_error"`
	InputError      string `json:"input_error"`
}

// View is the part of the board that the panel shows, in cells.
type View struct{ X, Y, Width, Height int }

// Status asks the daemon for its status.
func (g *Guest) Status() Status {
	g.t.Helper()
	return g.AwaitStatus("any status", func(Status) bool { return true })
}

// AwaitStatus waits until the daemon answers with a status that is as described.
func (g *Guest) AwaitStatus(description string, is func(Status) bool) (status Status) {
	g.t.Helper()
	g.Await(func() error {
		text, ok := g.Try(g.ctl("status --json"))
		if ok {
			status = Status{}
			must(g.t, json.Unmarshal([]byte(text), &status))
		}
		if !ok || !is(status) {
			return fmt.Errorf("want %s, got %s", description, text)
		}
		return nil
	})
	return status
}
