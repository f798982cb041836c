package console

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/gdamore/tcell/v2"
	"golang.org/x/term"
)

// Available reports whether the output goes to a terminal that can show a panel.
func Available() bool {
	return term.IsTerminal(int(os.Stdout.Fd())) && os.Getenv("TERM") != "dumb"
}

// Open takes over the terminal until [Console.Close]. Defer that, so that the
// report of a panic can be read and the shell used.
func Open() (*Console, error) {
	if !Available() {
		return nil, errors.New("the output is not a terminal that can show a panel; over SSH, use ssh -t")
	}
	fd := int(os.Stdout.Fd())
	found, errState := term.GetState(fd)
	tty, err := tcell.NewDevTty()
	if err != nil {
		// A process in a session of its own has no /dev/tty.
		tty, err = tcell.NewStdIoTty()
	}
	var screen tcell.Screen
	if err = cmp.Or(errState, err); err == nil {
		screen, err = newScreen(tty, os.Getenv("TERM"))
	}
	if err != nil {
		return nil, fmt.Errorf("taking over the terminal: %w", err)
	}
	return start(screen, func() { _ = term.Restore(fd, found) }, ownJob), nil
}

func newScreen(tty tcell.Tty, name string) (tcell.Screen, error) {
	info, err := tcell.LookupTerminfo(name)
	if err != nil {
		// SSH brings the names of terminals that a Pi has never heard of. They are all like this one.
		if info, err = tcell.LookupTerminfo("xterm-256color"); err != nil {
			return nil, err
		}
	}
	tcell.SetEncodingFallback(tcell.EncodingFallbackASCII)
	screen, err := tcell.NewTerminfoScreenFromTtyTerminfo(tty, info)
	if err != nil {
		return nil, err
	}
	return screen, screen.Init()
}
