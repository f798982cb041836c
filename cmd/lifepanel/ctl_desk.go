package main

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"lifepanel/internal/app/banner"
	"lifepanel/internal/clock/timer"
	"lifepanel/internal/daemon/control"
	"lifepanel/internal/text"
)

// deskCommands show something beside Life.
func (c *ctl) deskCommands() []*cobra.Command {
	return []*cobra.Command{
		c.messageCommand(), c.timerCommand(), c.progressCommand(),
		c.plain(control.OpDismiss, "End the messages",
			"End the message on show and forget those that wait. If there is none, end a timer's ringing\nor put its face away, as a touch would."),
	}
}

func (c *ctl) messageCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "message TEXT|-", Short: "Show some text, which then burns away",
		Long: "Show up to 500 characters, which scroll if they must and then burn away as live cells; - reads them\n" +
			"from standard input. The run on show waits meanwhile. Any touch ends it. It waits for an open menu.\n" +
			"Once it has been read through it gives way to the next. Five can wait, and a sixth pushes the oldest\n" +
			"out. On a dark panel it is dropped, unless --wake is given.\n\n" +
			"The font has ASCII and ° € £ ¥ µ ± × ² ³ ← → ↑ ↓. Accents are left off, and anything else is shown\n" +
			"as ?. Put -- before a text that looks like a flag, such as -x.",
		Example: "  lifepanel ctl message 'Build failed' --color red --for 1h\n  lifepanel ctl message TEA --for 30s --wake\n  uptime -p | lifepanel ctl message -",
		Args:    cobra.MinimumNArgs(1),
	}
	request, flags := control.Request{Op: control.OpMessage}, cmd.Flags()
	flags.DurationVar(&request.For, "for", 0, "the `time` to show it unless another follows (default 5s, or once through if it scrolls)")
	flags.BoolVar(&request.Wake, "wake", false, "light the panel for it, even if that is off or it is night")
	flags.BoolVar(&request.Replace, "replace", false, "show it at once, in place of the one on show and those that wait")
	flags.StringVar(&request.Color, "color", "", "its `colour`, such as red or '#ff8000'")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if flags.Changed("for") && (request.For <= 0 || request.For > time.Hour) {
			return usageError{fmt.Errorf("--for %v is out of range; give a time up to 1h, such as 10s", request.For)}
		}
		if _, err := banner.Ink(request.Color); err != nil {
			return usageError{fmt.Errorf("--color: %w", err)}
		}
		if request.Value = strings.Join(args, " "); request.Value == "-" {
			if request.Value, err = readMessage(cmd.InOrStdin()); err != nil {
				return err
			}
		}
		response, err := c.call(request)
		if err == nil {
			nameLacking(cmd, request.Value)
		}
		if response.Report != "" {
			fmt.Fprintln(cmd.ErrOrStderr(), "lifepanel:", text.Printable(response.Report))
		}
		return err
	}
	return cmd
}

func readMessage(from io.Reader) (string, error) {
	const limit = 16 * banner.Longest // bytes, which leaves room for accents
	data, err := io.ReadAll(io.LimitReader(from, limit+1))
	words, fits := text.Decode(data, limit)
	if err == nil && !fits {
		err = fmt.Errorf("standard input is too long for a message; shorten it to %d characters", banner.Longest)
	}
	return strings.TrimSpace(words), err
}

// nameLacking tells the sender of a message which of its characters the panel cannot draw.
func nameLacking(cmd *cobra.Command, message string) {
	var names []string
	for _, r := range banner.Lacking(message) {
		names = append(names, fmt.Sprintf("%#U", r)) // which leaves out a character that is not safe to print
	}
	if names != nil {
		fmt.Fprintf(cmd.ErrOrStderr(), "lifepanel: shown as ?, since the panel's font lacks it: %s\n", strings.Join(names, ", "))
	}
}

func (c *ctl) timerCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "timer TIME|off", Short: "Start or stop the timer",
		Long: "Start the timer, for 1s to 24h, in place of any that runs. The time left is a field of blocks that gliders\n" +
			"eat. After a touch the show goes on, with a gauge along its bottom edge. The end lights even a dark panel,\n" +
			"until a touch or for a minute. A timer outlasts a restart of the daemon, but not of the Pi.",
		Example: "  lifepanel ctl timer 25m\n  lifepanel ctl timer 1h30m --gauge\n  lifepanel ctl timer off",
		Args:    cobra.ExactArgs(1),
	}
	request := control.Request{Op: control.OpTimer}
	cmd.Flags().BoolVar(&request.Gauge, "gauge", false, "let the show go on, with only the gauge")
	cmd.RunE = func(_ *cobra.Command, args []string) (err error) {
		if args[0] != "off" {
			if request.For, err = time.ParseDuration(args[0]); err != nil || request.For < timer.Shortest || request.For > timer.Longest {
				return usageError{fmt.Errorf("timer takes a time from 1s to 24h with its unit, such as 25m, or off; not %q", args[0])}
			}
		}
		return c.send(request)
	}
	return cmd
}

func (c *ctl) progressCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "progress PERCENT|off", Short: "Show a gauge beside the show",
		Long: "Show a gauge from 0 to 100 along the bottom edge, or along the top while the timer's is there. The newest\n" +
			"value shows at once, and a gauge that is not updated goes away. It does not light a dark panel.",
		Example: "  lifepanel ctl progress 60\n  lifepanel ctl progress 60 --for 1h\n  lifepanel ctl progress off",
		Args:    cobra.ExactArgs(1),
	}
	stand := cmd.Flags().Duration("for", time.Minute, "the `time` that it stays without an update")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if args[0] == "off" {
			return c.send(control.Request{Op: control.OpProgress})
		}
		percent, err := strconv.ParseFloat(strings.TrimSuffix(args[0], "%"), 64)
		if inRange := percent >= 0 && percent <= 100; err != nil || !inRange {
			return usageError{fmt.Errorf("progress takes a number from 0 to 100, or off; not %q", args[0])}
		}
		if *stand <= 0 || *stand > timer.Longest {
			return usageError{fmt.Errorf("--for %v is out of range; give a time up to 24h, such as 10m", *stand)}
		}
		return c.send(control.Request{Op: control.OpProgress, Percent: percent, For: *stand})
	}
	return cmd
}
