package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/spf13/cobra"

	"lifepanel/internal/command/doctor"
	"lifepanel/internal/command/setup"
	"lifepanel/internal/daemon/control"
	"lifepanel/internal/files/paths"
	"lifepanel/internal/hardware/host"
	"lifepanel/internal/hardware/panels"
	"lifepanel/internal/settings"
)

func init() { register(newSetupCommand) }

func newSetupCommand() *cobra.Command {
	var config, socket string
	cmd := &cobra.Command{
		Use:   "setup",
		Short: "Find the panel's and controls' settings by a few questions",
		Long: `Ask which panel you have and show a test card on it. If that looks wrong, light
a few LEDs and ask what you see, until orientation, layout, colour order and
multiplexing are known. Then learn the buttons and knob as you use each one.

The result is a commented config file. Your other settings are carried over,
and the earlier file is kept beside it. A running daemon lends the panel for
the while, and then takes up the new settings.`,
		Example: `  sudo lifepanel setup
  lifepanel setup --config trial.toml`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			// A dropped SSH connection must leave the panel dark too.
			ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT, syscall.SIGPIPE)
			defer stop()
			root, path := os.DirFS("/"), cmp.Or(config, paths.ClientConfig())
			absolute, _ := filepath.Abs(path) // Without it there is no warning.
			return setup.Run(ctx, setup.Env{
				Path:      path,
				Temporary: host.Detect(root).IsPi() && host.OnOverlay(root, absolute),
				Out:       cmd.OutOrStdout(),
				Answers:   readLines(ctx, cmd.InOrStdin()),
				Borrow: func() (func(), error) {
					giveBack, err := control.Borrow(cmp.Or(socket, paths.ClientSocket()))
					if errors.Is(err, control.ErrNotRunning) {
						return nil, nil
					}
					return giveBack, err
				},
				// The drivers' warnings would repeat the doctor's in the middle of a question.
				OpenPanel: func(c panels.Config) (panels.Device, error) { return panels.Open(c, slog.New(slog.DiscardHandler)) },
				Examine:   func(s settings.Settings) []doctor.Finding { return doctor.Examine(doctor.ThisMachine(), s) },
				Claims:    host.Claims(root),
				PinOwners: host.PinOwners,
				WatchPins: host.WatchPins,
			})
		},
	}
	cmd.Flags().StringVar(&config, "config", "", "the config `FILE` to write (default: your own, or else the service's)")
	cmd.Flags().StringVar(&socket, "socket", "", "the control socket of a running daemon, at `PATH`")
	return cmd
}

// readLines delivers lines until the input or ctx ends. A read that is blocked
// on a terminal cannot be interrupted, and ends with the process.
func readLines(ctx context.Context, r io.Reader) <-chan string {
	lines := make(chan string)
	go func() {
		defer close(lines)
		for scanner := bufio.NewScanner(r); scanner.Scan(); {
			select {
			case lines <- scanner.Text():
			case <-ctx.Done():
				return
			}
		}
	}()
	return lines
}
