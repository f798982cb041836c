package main

import (
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"lifepanel/internal/daemon"
	"lifepanel/internal/files/paths"
)

func init() { register(newRunCommand) }

func newRunCommand() *cobra.Command {
	var o daemon.Options
	cmd := &cobra.Command{
		Use:   "run",
		Short: "Run the display (the default)",
		Long: `Run Life on the panel that the config file names, or in this terminal if it names none.

In the terminal: Space plays or pauses, N steps, U changes the rule, P the pattern,
R starts a random soup, C clears, the arrows set the speed, Enter opens the menu,
Esc goes back, L changes the playlist, the mouse draws, and Q quits.

The config file applies as soon as it is saved. What is changed with the controls
is kept in the state folder.

SIGINT or SIGTERM stops it and leaves the panel dark; SIGHUP reads the config again.
A second copy on the same socket or state folder is refused. With no panel and no
terminal it runs unseen, for 'lifepanel watch'; as a service it waits for a panel.`,
		Example: `  lifepanel
  lifepanel --playlist variety
  lifepanel run --config desk.toml --state-dir ./state --socket ./lifepanel.sock`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			hangups := make(chan os.Signal, 1)
			signal.Notify(hangups, syscall.SIGHUP)
			defer signal.Stop(hangups)
			// A log whose reader has gone must not kill the daemon with the panel lit.
			signal.Ignore(syscall.SIGPIPE)
			o.Reload, o.Version, o.ConfigRequired = hangups, buildVersion(), cmd.Flags().Changed("config")
			return daemon.Run(ctx, o)
		},
	}
	addFileFlags(cmd, &o.ConfigPath, &o.StateDir)
	cmd.Flags().StringVar(&o.Socket, "socket", paths.Socket(), "`path` of the control socket")
	cmd.Flags().StringVar(&o.Playlist, "playlist", "", "try the playlist of this `name`, such as variety, without changing the settings")
	return cmd
}

func addFileFlags(cmd *cobra.Command, config, stateDir *string) {
	cmd.Flags().StringVar(config, "config", paths.Config(), "the config `file`")
	cmd.Flags().StringVar(stateDir, "state-dir", paths.StateDir(), "the `folder` for state and the owner's patterns")
}
