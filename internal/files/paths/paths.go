// Package paths says where the config file, the state and the control socket
// are: in the system's folders for root and the service, and in the XDG
// folders for everyone else.
package paths

import (
	"errors"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"time"
)

const (
	name       = "lifepanel"
	configName = "config.toml"
	socketName = "control.sock"
)

// Config returns the config file of a daemon started by this user.
func Config() string { return current().own().config }

// StateDir returns the state folder of a daemon started by this user.
func StateDir() string { return current().own().state }

// Socket returns the control socket of a daemon started by this user.
// Its folder may not exist yet.
func Socket() string { return current().own().socket }

// Patterns returns the folder of the owner's pattern files.
func Patterns(stateDir string) string { return filepath.Join(stateDir, "patterns") }

// Rules returns the folder of the owner's rule tables.
func Rules(stateDir string) string { return filepath.Join(stateDir, "rules") }

// Compiled returns the folder in which the daemon keeps rule tables that were slow to compile.
func Compiled(stateDir string) string { return filepath.Join(stateDir, "compiled") }

// ClientConfig returns the config file that a tool should read: the user's
// own, unless only the service has one.
func ClientConfig() string { return current().client().config }

// ClientStateDir returns the state folder that a tool should read: the user's
// own, unless only the service has one.
func ClientStateDir() string { return current().client().state }

// ClientSocket returns the socket of the user's own daemon if that is running
// or no service is installed, and otherwise the service's.
func ClientSocket() string { return current().clientSocket() }

type locations struct{ config, state, socket string }

// environment is all that the locations depend on.
type environment struct {
	getenv  func(string) string
	isRoot  bool
	rootDir string
}

func current() environment {
	return environment{getenv: os.Getenv, isRoot: os.Geteuid() == 0, rootDir: "/"}
}

func (e environment) system() locations {
	return locations{
		config: filepath.Join(e.granted("CONFIGURATION_DIRECTORY", "etc"), configName),
		state:  e.granted("STATE_DIRECTORY", "var/lib"),
		socket: filepath.Join(e.granted("RUNTIME_DIRECTORY", "run"), socketName),
	}
}

func (e environment) granted(variable, parent string) string {
	if dir := e.fromSystemd(variable); dir != "" {
		return dir
	}
	return filepath.Join(e.rootDir, parent, name)
}

// fromSystemd returns a folder that systemd made for this program. A shell
// started by another service inherits that service's, which do not count.
func (e environment) fromSystemd(variable string) string {
	for _, dir := range filepath.SplitList(e.getenv(variable)) {
		if filepath.Base(dir) == name {
			return dir
		}
	}
	return ""
}

func (e environment) own() locations {
	if e.isRoot || e.fromSystemd("STATE_DIRECTORY") != "" || e.fromSystemd("RUNTIME_DIRECTORY") != "" {
		return e.system()
	}
	home := e.getenv("HOME")
	state := e.xdg("XDG_STATE_HOME", filepath.Join(home, ".local", "state"))
	return locations{
		config: filepath.Join(e.xdg("XDG_CONFIG_HOME", filepath.Join(home, ".config")), configName),
		state:  state,
		socket: filepath.Join(e.xdg("XDG_RUNTIME_DIR", filepath.Dir(state)), socketName),
	}
}

// xdg ignores a relative path, as the XDG specification demands.
func (e environment) xdg(variable, fallback string) string {
	if dir := e.getenv(variable); filepath.IsAbs(dir) {
		return filepath.Join(dir, name)
	}
	return filepath.Join(fallback, name)
}

func (e environment) client() locations {
	own, system := e.own(), e.system()
	if missing(own.config) && !missing(system.config) {
		own.config = system.config
	}
	if missing(own.state) && !missing(system.state) {
		own.state = system.state
	}
	return own
}

func (e environment) clientSocket() string {
	own, system := e.own(), e.system()
	if own.socket == system.socket || missing(system.socket) && missing(system.config) {
		return own.socket
	}
	// A daemon that was killed leaves its socket behind, so only an answer counts.
	conn, err := net.DialTimeout("unix", own.socket, time.Second)
	if err != nil {
		return system.socket
	}
	conn.Close()
	return own.socket
}

// missing is false for a path that is merely closed to this user, so that
// they get to see the "permission denied".
func missing(path string) bool {
	_, err := os.Stat(path)
	return errors.Is(err, fs.ErrNotExist)
}
