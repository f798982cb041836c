package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"lifepanel": main})
}

// TestScripts runs the command transcripts in testdata/script.
func TestScripts(t *testing.T) {
	if testing.Short() {
		t.Skip("the scripts run this binary again, which qemu-user cannot")
	}
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", "script"),
		Setup: func(env *testscript.Env) error {
			env.Setenv("HOME", env.WorkDir)
			env.Setenv("XDG_RUNTIME_DIR", env.WorkDir)
			card, err := filepath.Abs("../../systemd/card/config.toml")
			env.Setenv("CARD_CONFIG", card)
			return err
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "await": await, "recipe": recipe, "released": released, "same-display": sameDisplay},
	})
}

// exits is the script command "exits STATUS PROGRAM ARGS...".
func exits(ts *testscript.TestScript, _ bool, args []string) {
	want, err := strconv.Atoi(args[0])
	ts.Check(err)
	got := 0
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		exit, ok := errors.AsType[*exec.ExitError](err)
		if !ok {
			ts.Fatalf("%v", err)
		}
		got = exit.ExitCode()
	}
	if got != want {
		ts.Fatalf("exit status %d, want %d", got, want)
	}
}

// await is the script command "await PATTERN PROGRAM ARGS...". It runs the
// program until it succeeds with output that matches.
func await(ts *testscript.TestScript, _ bool, args []string) {
	pattern, err := regexp.Compile(args[0])
	ts.Check(err)
	for deadline := time.Now().Add(30 * time.Second); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if ts.Exec(args[1], args[2:]...) == nil && pattern.MatchString(ts.ReadFile("stdout")) {
			return
		}
	}
	ts.Fatalf("no output matched %q", args[0])
}

// recipe is the script command "recipe PAGE HEADING FILE". It writes the code under that heading of a page of the manual.
func recipe(ts *testscript.TestScript, _ bool, args []string) {
	page, err := os.ReadFile(filepath.Join("../../docs", args[0]))
	ts.Check(err)
	code := regexp.MustCompile("(?s)\n## " + regexp.QuoteMeta(args[1]) + "\n.*?```[a-z]+\n(.*?)```").FindSubmatch(page)
	if code == nil {
		ts.Fatalf("%s has no recipe %q", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[2]), code[1], 0o600))
}
