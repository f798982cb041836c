// Package reference finds the outside material and tools that tests compare against.
// What is missing skips the test, except in CI, where it fails it.
package reference

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Path returns the path of a file or folder under $LIFEPANEL_REFERENCE.
func Path(tb testing.TB, elem ...string) string {
	tb.Helper()
	root := os.Getenv("LIFEPANEL_REFERENCE")
	if root == "" {
		Missing(tb, "LIFEPANEL_REFERENCE is unset; point it at the folder of reference recordings")
	}
	return filepath.Join(append([]string{root}, elem...)...)
}

// Tool returns the path of a program, which the named Debian package provides.
func Tool(tb testing.TB, program, debianPackage string) string {
	tb.Helper()
	path, err := exec.LookPath(program)
	if err != nil {
		Missing(tb, program+" is not installed; it is in the Debian package "+debianPackage)
	}
	return path
}

// Missing ends a test that cannot run for the given reason.
func Missing(tb testing.TB, reason string) {
	tb.Helper()
	if os.Getenv("CI") != "" {
		tb.Fatal(reason)
	}
	tb.Skip(reason)
}

// Scale picks the size of a test: the first under -short, the last with
// LIFEPANEL_THOROUGH set, and otherwise the second.
func Scale(short, usual, thorough int) int {
	switch {
	case testing.Short():
		return short
	case os.Getenv("LIFEPANEL_THOROUGH") != "":
		return thorough
	}
	return usual
}
