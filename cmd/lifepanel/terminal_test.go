package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"lifepanel/internal/testenv/reference"
)

// startTmux returns a way to run tmux in a folder with a config, and a way to wait for what a person would see there.
func startTmux(t *testing.T) (tmux func(...string) string, see func(pattern string)) {
	if testing.Short() {
		t.Skip("runs other programs")
	}
	program, dir := reference.Tool(t, "tmux", "tmux"), t.TempDir()
	t.Parallel()
	tmux = func(args ...string) string {
		t.Helper()
		cmd := exec.Command(program, append([]string{"-u", "-f", os.DevNull, "-S", filepath.Join(dir, "tmux")}, args...)...)
		cmd.Dir, cmd.Env = dir, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + dir, "SHELL=/bin/sh", "LC_ALL=C.UTF-8"}
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("tmux %v: %v\n%s", args, err, out)
		}
		return string(out)
	}
	see = func(pattern string) {
		t.Helper()
		for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(50 * time.Millisecond) {
			screen := tmux("capture-pane", "-p")
			if regexp.MustCompile(pattern).MatchString(screen) {
				return
			}
			if time.Now().After(deadline) {
				t.Fatalf("no %s on the screen:\n%s", pattern, screen)
			}
		}
	}
	if err := os.WriteFile(filepath.Join(dir, "config.toml"), []byte("life.pattern = 'glider'\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	return tmux, see
}

func TestSuspendingInARealTerminal(t *testing.T) {
	tmux, see := startTmux(t)
	tmux("new-session", "-d", "-x", "80", "-y", "24", "HISTFILE= PS1='ready> ' bash --norc")
	defer tmux("kill-server")
	const run = "lifepanel run --config config.toml --state-dir state --socket socket"
	for _, command := range []string{run, "lifepanel watch --socket socket"} {
		tmux("send-keys", "clear; "+command, "Enter")
		see(`(?s)▀.*pop 5 .*playing`)
		tmux("send-keys", "C-z")
		see(`(?s)Stopped.*ready>`)
		if modes := tmux("display-message", "-p", "#{alternate_on} #{cursor_flag} #{mouse_any_flag}"); modes != "0 1 0\n" {
			t.Errorf("%s: alternate screen, cursor and mouse are %q", command, modes)
		}
		tmux("send-keys", "fg", "Enter")
		see(`(?s)▀.*pop 5 .*playing`)
		tmux("send-keys", "Space")
		see(`paused`)
		tmux("send-keys", "Space")
		see(`playing`)
		tmux("send-keys", "C-z")
		see(`(?s)Stopped.*Stopped.*ready>`)
		tmux("send-keys", "bg", "Enter") // and so the daemon plays on, for watch
	}
	tmux("send-keys", "clear; kill %2; wait %2; echo watch $?; kill %1; wait %1; echo run $?", "Enter")
	see(`(?s)watch 0.*run 0`)
}

func TestInARealTerminal(t *testing.T) {
	tmux, see := startTmux(t)
	tmux("new-session", "-d", "-x", "80", "-y", "24", `before=$(stty -g)
		lifepanel run --config config.toml --state-dir state --socket socket
		status=$?; test "$(stty -g)" = "$before" && echo "restored after exit $status"; read wait`)
	defer tmux("kill-server")

	see(`(?s)▀.*pop 5 .*playing.*Q quit`)
	tmux("send-keys", "Space")
	see(`paused`)
	tmux("resize-window", "-x", "140", "-y", "40")
	see(`^[^●▀]*(●[^●▀]*){5}$`) // the glider's five LEDs, once the notice has gone
	tmux("send-keys", "q")
	see(`^restored after exit 0\s*$`)
	if modes := tmux("display-message", "-p", "#{alternate_on} #{cursor_flag} #{mouse_any_flag}"); modes != "0 1 0\n" {
		t.Errorf("alternate screen, cursor and mouse are %q", modes)
	}
}
