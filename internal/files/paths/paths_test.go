package paths

import (
	"net"
	"os"
	"path/filepath"
	"testing"
)

type variables map[string]string

func (v variables) get(name string) string { return v[name] }

func TestOwn(t *testing.T) {
	system := locations{"/etc/lifepanel/config.toml", "/var/lib/lifepanel", "/run/lifepanel/control.sock"}
	home := locations{"/h/.config/lifepanel/config.toml", "/h/.local/state/lifepanel", "/h/.local/state/lifepanel/control.sock"}
	for name, c := range map[string]struct {
		root bool
		env  variables
		want locations
	}{
		"root":            {true, variables{"HOME": "/root", "XDG_RUNTIME_DIR": "/run/user/0"}, system},
		"service":         {false, variables{"STATE_DIRECTORY": "/var/lib/lifepanel"}, system},
		"user":            {false, variables{"HOME": "/h"}, home},
		"relative XDG":    {false, variables{"HOME": "/h", "XDG_CONFIG_HOME": "c"}, home},
		"another service": {false, variables{"HOME": "/h", "RUNTIME_DIRECTORY": "/run/sshd"}, home},
		"XDG": {false, variables{"XDG_CONFIG_HOME": "/c", "XDG_STATE_HOME": "/s", "XDG_RUNTIME_DIR": "/r"},
			locations{"/c/lifepanel/config.toml", "/s/lifepanel", "/r/lifepanel/control.sock"}},
		"moved service": {false, variables{"STATE_DIRECTORY": "/s/lifepanel/patterns:/s/lifepanel"},
			locations{system.config, "/s/lifepanel", system.socket}},
	} {
		if got := (environment{c.env.get, c.root, "/"}).own(); got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestClientPrefersOwnThenService(t *testing.T) {
	t.Chdir(t.TempDir()) // Relative paths keep the socket's name within the kernel's limit.
	e := environment{getenv: variables{"HOME": "home"}.get, rootDir: "root"}
	expect := func(when string, want locations) {
		t.Helper()
		got := e.client()
		if got.socket = e.clientSocket(); got != want {
			t.Errorf("%s: got %v, want %v", when, got, want)
		}
	}
	install := func(l locations) {
		t.Helper()
		for _, dir := range []string{l.config, l.state, filepath.Dir(l.socket)} {
			if err := os.MkdirAll(dir, 0o755); err != nil {
				t.Fatal(err)
			}
		}
	}
	own, system := e.own(), e.system()
	expect("nothing installed", own)
	install(system)
	expect("service installed", system)

	install(own)
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: own.socket})
	if err != nil {
		t.Fatal(err)
	}
	expect("own daemon running", own)
	listener.SetUnlinkOnClose(false)
	listener.Close()
	expect("own daemon killed", locations{own.config, own.state, system.socket})
}
