package app

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

func TestImportsNoDriverTerminalOrWatcher(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the go command")
	}
	out, err := exec.Command("go", "list", "-deps", "./...").Output()
	if err != nil || !strings.Contains(string(out), "lifepanel/engine") {
		t.Fatalf("go list gave %q, %v", out, err)
	}
	forbidden := regexp.MustCompile(`^lifepanel/display/|^periph\.io/x/host|/hardware/(panels|host|privilege)|tcell|x/term|/daemon|fsnotify|/files/(watch|store)`)
	for path := range strings.Lines(string(out)) {
		if path = strings.TrimSpace(path); forbidden.MatchString(path) {
			t.Errorf("the state machine depends on %s", path)
		}
	}
}
