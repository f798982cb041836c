package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"lifepanel/internal/daemon"
	"lifepanel/internal/files/paths"
)

func init() { register(newPanelTypeCommand) }

func newPanelTypeCommand() *cobra.Command {
	var config, stateDir string
	cmd := &cobra.Command{
		Use:   "panel-type",
		Short: "Print the type of panel that the daemon would start with",
		Long: `Print the type of panel that the daemon would start with: that of the config
file or, if the file has a mistake in it, that of the last good one. The Debian
package asks this to decide which rights the service gets. A HUB75 panel with
timing = "dpi" needs other rights, and is printed as hub75-dpi.`,
		Example: "  lifepanel panel-type",
		Hidden:  true,
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			s := daemon.StartSettings(config, stateDir)
			name := string(s.Display.Type)
			if s.Panel.Backend != nil && s.Panel.Backend.UsesDPI {
				name += "-dpi"
			}
			_, err := fmt.Fprintln(cmd.OutOrStdout(), name)
			return err
		},
	}
	cmd.Flags().StringVar(&config, "config", paths.Config(), "the config `file`")
	cmd.Flags().StringVar(&stateDir, "state-dir", paths.StateDir(), "the `folder` of the state file")
	return cmd
}
