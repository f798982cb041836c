package main

import (
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"lifepanel/internal/daemon/control"
)

// timeCommands move within a run, and back through changes and earlier runs.
func (c *ctl) timeCommands() []*cobra.Command {
	travel := func(op control.Op) func(*cobra.Command, []string) error {
		return func(_ *cobra.Command, args []string) (err error) {
			request := control.Request{Op: op, Generations: 1}
			if len(args) == 1 {
				if request.Generations, err = strconv.ParseInt(args[0], 10, 64); err != nil {
					return usageError{fmt.Errorf("%s takes a whole number of generations such as 30, not %q", op, args[0])}
				}
			}
			return c.send(request)
		}
	}
	return []*cobra.Command{
		{
			Use: "step [N]", Short: "Pause, and go N generations on or back", Example: "  lifepanel ctl step 30\n  lifepanel ctl step -1",
			Long: "Pause, and go N generations on, or back if N is negative. Going back passes through edits and\nchanges of rule, and stops at the start of the run.",
			Args: cobra.MaximumNArgs(1), RunE: travel(control.OpStep),
		},
		{
			Use: "goto GENERATION", Short: "Pause, and go to a generation", Example: "  lifepanel ctl goto 1103",
			Long: "Pause, and go to a generation of this run, earlier or later. An edit numbers them from 0 again.",
			Args: cobra.ExactArgs(1), RunE: travel(control.OpGoto),
		},
		c.plain(control.OpUndo, "Take back the last change to the board", "Bring back the board from before it was last replaced or edited. Repeat it to go further back."),
		c.plain(control.OpPrevious, "Play the run before this one", "Play the run before this one, from its start. Repeat it to go further back.\nIn a playlist it is the item before."),
		c.plain(control.OpNext, "Play the next item of the playlist", "Play the next item of the playlist, and end any wait for it to resume. With no playlist,\nstart a new soup, or life.pattern again."),
		c.plain(control.OpFavourite, "Add what is on show to the favourites", "Add what is on show to the playlist \"favourites\", or take it out if it is there."),
	}
}
