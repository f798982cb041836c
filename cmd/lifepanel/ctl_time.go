package main

import (
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"lifepanel/internal/daemon/control"
)

// timeCommands move within a run.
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
			Long: "Pause, and go to a generation of this run, earlier or later. An edit numbers them from 0 again.\n" +
				"A run that repeats can go to any generation. Any other can jump only so far at a time, and less\nfar in a large world.",
			Args: cobra.ExactArgs(1), RunE: travel(control.OpGoto),
		},
	}
}
