package main

import (
	"fmt"

	"github.com/spf13/cobra"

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
