//go:build rig

package guest

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"lifepanel/rig/wire"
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
	g.Run(fmt.Sprintf(`: >/tmp/exit
		(
			set +e
			su %s -c 'exec /run/rig/lifepanel run --config %s --state-dir %s --socket %s' &
			echo $! >/tmp/pid
			wait $!
			echo $? >/tmp/exit
		) </dev/null >%s 2>&1 &`, user, ConfigPath, StateDir, socketPath, logPath))
	g.Await(func() error {
		_, err := g.askStatus()
		if status := g.exitStatus(); status != "" {
			g.t.Fatalf("the daemon ended with status %s:\n%s", status, g.Log())
		}
		return err
	})
}

// Signal sends the started daemon a signal, such as "KILL", and returns its exit status when it has ended.
func (g *Guest) Signal(name string) (status string) {
	g.t.Helper()
	g.Run("kill -" + name + " $(cat /tmp/pid)")
	g.Await(func() error {
		if status = g.exitStatus(); status == "" {
			return errors.New("the daemon has not ended")
		}
		return nil
	})
	return status
}

// exitStatus is empty while the started daemon runs.
func (g *Guest) exitStatus() string { return strings.TrimSpace(string(g.ReadFile("/tmp/exit"))) }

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

func (g *Guest) socket() string {
	if g.Systemd {
		return "/run/lifepanel/control.sock"
	}
	return socketPath
}

// Ctl runs lifepanel ctl against the started daemon, or the service.
func (g *Guest) Ctl(args string) string {
	g.t.Helper()
	return g.Run("GOMAXPROCS=1 exec lifepanel ctl --socket " + g.socket() + " " + args) // One thread is quicker to emulate.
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
	g.Await(func() (err error) {
		if status, err = g.askStatus(); err == nil && !is(status) {
			err = fmt.Errorf("want %s, got %+v", description, status)
		}
		return err
	})
	return status
}

// askStatus goes straight to the socket, since tests ask often.
func (g *Guest) askStatus() (Status, error) {
	g.t.Helper()
	reply := g.ask(wire.Request{Socket: g.socket(), Input: []byte(`{"op":"status"}` + "\n")})
	var response struct{ Status *Status }
	if json.Unmarshal(reply.Output, &response) != nil || response.Status == nil {
		return Status{}, fmt.Errorf("no status: %s", reply.Output)
	}
	return *response.Status, nil
}
