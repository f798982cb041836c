//go:build rig

package rig

import (
	"strings"
	"testing"

	"lifepanel/rig/guest"
)

// A step is part of a story in which each part needs those before it.
type step struct {
	name string
	run  func(*testing.T, *guest.Guest)
}

func runSteps(t *testing.T, g *guest.Guest, steps []step) {
	for _, s := range steps {
		if !t.Run(s.name, func(t *testing.T) { s.run(t, g.In(t)) }) {
			return
		}
	}
}

// openFiles lists what a process has open. ls fails if a file is closed meanwhile, which is no fault.
func openFiles(g *guest.Guest, pid string) string {
	return g.Run("cd /proc/" + pid + "/fd; ls -l || true")
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}
