// Command lifepanel runs a Game of Life desk display, and the tools around it.
package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"lifepanel/internal/text"
)

// Exit statuses.
const (
	exitDone   = 0
	exitFailed = 1
	exitUsage  = 2
)

// subcommands is filled by each subcommand's file, so that adding one touches no other.
var subcommands []func() *cobra.Command

func register(command func() *cobra.Command) { subcommands = append(subcommands, command) }

// usageError marks a mistake on the command line, as opposed to a failure of the work asked for.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func newRootCommand() *cobra.Command {
	root := newRunCommand() // which is what lifepanel does when told nothing else
	root.Use, root.Short = "lifepanel", "A Game of Life desk display for a Raspberry Pi and an LED matrix"
	root.Long = root.Short + ".\n\n" + root.Long
	root.Args = nil // so that cobra suggests a command for a mistyped one
	root.Version = buildVersion()
	root.SilenceErrors, root.SilenceUsage = true, true
	for _, command := range subcommands {
		root.AddCommand(command())
	}
	return root
}

// markStart makes every command note that cobra accepted its flags and
// arguments. An error before that point is one of usage.
func markStart(cmd *cobra.Command, started *bool) {
	if run := cmd.RunE; run != nil {
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			*started = true
			return run(cmd, args)
		}
	}
	for _, child := range cmd.Commands() {
		markStart(child, started)
	}
}

// message makes an error safe to print. It keeps the error's own line breaks,
// but not those in a file's name from the command line, which the system's errors repeat as they are.
func message(err error, args []string) string {
	s := err.Error()
	for name := range strings.FieldsFuncSeq(strings.Join(args, "/"), func(r rune) bool { return r == '/' || r == '=' }) {
		if strings.Contains(name, "\n") {
			s = strings.ReplaceAll(s, name, text.Name(name))
		}
	}
	return text.Printable(s)
}

func execute(args []string) int {
	root := newRootCommand()
	root.SetArgs(shieldDashes(root, args))
	started := false
	markStart(root, &started)
	cmd, err := root.ExecuteC()
	if err == nil {
		return exitDone
	}
	fmt.Fprintln(os.Stderr, "lifepanel:", message(err, args))
	if !started || errors.As(err, new(usageError)) {
		fmt.Fprintf(os.Stderr, "Try '%s --help'.\n", cmd.CommandPath())
		return exitUsage
	}
	return exitFailed
}

func main() { os.Exit(execute(os.Args[1:])) }
