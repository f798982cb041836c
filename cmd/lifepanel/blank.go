package main

import (
	"errors"

	"github.com/spf13/cobra"

	"lifepanel/internal/daemon"
	"lifepanel/internal/hardware/panels"
)

func init() { register(newBlankCommand) }

func newBlankCommand() *cobra.Command {
	var config, stateDir string
	cmd := &cobra.Command{
		Use:   "blank",
		Short: "Darken a panel that a killed daemon left lit",
		Long: `Darken the configured panel. Most panels keep their last picture when their program
is killed, so the service runs this after every stop. A panel that another program
is driving is left alone.`,
		Example: "  sudo lifepanel blank",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if err := panels.Blank(daemon.StartSettings(config, stateDir).Display); !errors.Is(err, panels.ErrBusy) {
				return err
			}
			return nil
		},
	}
	addFileFlags(cmd, &config, &stateDir)
	return cmd
}
