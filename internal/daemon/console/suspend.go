package console

import (
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// foregroundPoll is how often a suspended console looks whether it has the terminal
// again. No signal says so after bg and fg, or where no shell stops the process at all.
const foregroundPoll = 250 * time.Millisecond

// job is this process under a shell's job control.
type job struct {
	stop         func()
	inForeground func() bool
}

var ownJob = job{
	// The whole group, as the terminal would: a shell waits for sudo or a script too.
	stop: func() { _ = unix.Kill(0, unix.SIGTSTP) },
	inForeground: func() bool {
		group, err := unix.IoctlGetInt(int(os.Stdout.Fd()), unix.TIOCGPGRP)
		return err != nil || group == unix.Getpgrp()
	},
}

// suspend gives the terminal back until resume, and drops any keys that were typed ahead.
func (c *Console) suspend() {
	suspended := make(chan error)
	go func() { suspended <- c.screen.Suspend() }()
	for {
		select {
		case <-c.incoming: // The screen cannot stop while its queue is full.
		case <-suspended:
			c.poll = time.After(foregroundPoll)
			return
		}
	}
}

// resume takes the terminal again if the shell has handed it over, and otherwise tries later.
func (c *Console) resume() {
	if !c.job.inForeground() {
		c.poll = time.After(foregroundPoll)
		return
	}
	if err := c.screen.Resume(); err != nil {
		c.post(Event{Kind: Quit})
		return
	}
	c.poll, c.brush, c.pasting = nil, brush{}, false
	c.redraw()
	c.draw()
}

func (c *Console) suspended() bool { return c.poll != nil }
