package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"lifepanel/internal/app/banner"
	"lifepanel/internal/daemon/control"
	"lifepanel/internal/settings"
	"lifepanel/internal/text"
)

// scriptCommands set a state whatever it was, so that a script need not ask first.
func (c *ctl) scriptCommands() []*cobra.Command {
	return []*cobra.Command{
		c.plain(control.OpOn, "Switch the panel on", "Switch the panel on. In the night hours it wakes for night.wake, as it does at a touch."),
		c.plain(control.OpPlay, "Play", "Let the generations run, if they are paused."),
		c.plain(control.OpPause, "Pause", "Stop the generations, if they are running."),
		{
			Use: "get KEY", Short: "Print a setting", Example: "  lifepanel ctl get display.brightness",
			Long: "Print the value in force for a setting, as 'ctl set' takes it.", Args: cobra.ExactArgs(1), RunE: c.get,
		},
		c.messageCommand(),
	}
}

func (c *ctl) get(cmd *cobra.Command, args []string) error {
	key, err := settings.ParseKey(args[0])
	if err != nil {
		return err
	}
	response, err := c.call(control.Request{Op: control.OpStatus})
	if err != nil {
		return err
	}
	setting, ok := response.Status.Settings[string(key)]
	if !ok {
		return fmt.Errorf("%s is not set; 'lifepanel ctl status' lists the keys that are", key)
	}
	_, err = fmt.Fprintln(cmd.OutOrStdout(), text.Printable(setting.Value))
	return err
}

func (c *ctl) messageCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "message TEXT", Short: "Show some text, which then burns away",
		Long: "Show up to 500 characters, which scroll if they must and then burn away as live cells. The run on\n" +
			"show waits meanwhile. Any touch ends it. It waits for an open menu, and up to five can queue.\n" +
			"On a dark panel it is dropped, unless --wake is given.\n\n" +
			"The font has ASCII and ° € £ ¥ µ ± × ² ³ ← → ↑ ↓. Accents are left off, and anything else is shown\n" +
			"as ?. Put -- before a text that looks like a flag, such as -x.",
		Example: "  lifepanel ctl message 'Build failed'\n  lifepanel ctl message TEA --for 30s --wake",
		Args:    cobra.MinimumNArgs(1),
	}
	stand := cmd.Flags().Duration("for", 0, "the least `time` to show it, such as 10s (default 5s, or once through if it scrolls)")
	wake := cmd.Flags().Bool("wake", false, "light the panel for it, even if that is off or it is night")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if cmd.Flags().Changed("for") && (*stand <= 0 || *stand > time.Hour) {
			return usageError{fmt.Errorf("--for %v is out of range; give a time up to 1h, such as 10s", *stand)}
		}
		words := strings.Join(args, " ")
		response, err := c.call(control.Request{Op: control.OpMessage, Value: words, For: *stand, Wake: *wake})
		if err == nil {
			nameLacking(cmd, words)
		}
		if response.Dark {
			fmt.Fprintln(cmd.ErrOrStderr(), "lifepanel: the panel is dark, so the message was not shown; --wake would light it")
		}
		return err
	}
	return cmd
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
