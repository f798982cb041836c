package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"sync"
	"syscall"

	"github.com/spf13/cobra"

	"lifepanel/internal/daemon/console"
	"lifepanel/internal/daemon/control"
	"lifepanel/internal/files/paths"
)

func init() { register(newWatchCommand) }

func newWatchCommand() *cobra.Command {
	var socket string
	cmd := &cobra.Command{
		Use:   "watch",
		Short: "Show the running panel, live, in this terminal",
		Long: `Mirror the panel of a running lifepanel. The keys and the mouse work as they do in
'lifepanel run'. Q leaves, and the display goes on.`,
		Example: "  lifepanel watch\n  ssh -t raspberrypi lifepanel watch",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
			defer stop()
			return watch(ctx, socket)
		},
	}
	cmd.Flags().StringVar(&socket, "socket", paths.ClientSocket(), "`path` of the daemon's control socket")
	return cmd
}

func watch(ctx context.Context, socket string) error {
	conn, response, err := control.Open(socket, control.Request{Op: control.OpWatch})
	if err != nil {
		return err
	}
	defer conn.Close()
	if !console.Available() {
		return errors.New("watch needs a terminal; over SSH use 'ssh -t', or save a picture with 'lifepanel ctl snapshot'")
	}
	terminal, err := console.Open()
	if err != nil {
		return err
	}
	defer terminal.Close()
	for {
		lost := mirror(ctx, terminal, conn, response)
		if lost == nil {
			return nil
		}
		// The daemon drops a watcher that takes no frames, as after Ctrl-Z.
		if conn, response, err = control.Open(socket, control.Request{Op: control.OpWatch}); err != nil {
			return lost
		}
	}
}

// mirror shows frames and sends keys until the owner leaves, or returns why the connection ended.
func mirror(ctx context.Context, terminal *console.Console, conn *control.Conn, response control.Response) (err error) {
	var keys sync.WaitGroup
	defer keys.Wait()
	ctx, leave := context.WithCancel(ctx)
	defer leave()
	keys.Go(func() {
		// A key that cannot be sent needs no message: the frames end too.
		console.ForwardKeys(ctx, terminal.Events(), func(r control.Request) { _ = conn.Send(r) })
		leave()
		conn.Close()
	})
	for err == nil && response.Frame != nil {
		if err = terminal.ShowFrame(response.Frame); err == nil {
			response, err = conn.Receive()
		}
	}
	if ctx.Err() != nil {
		return nil
	}
	return err
}
