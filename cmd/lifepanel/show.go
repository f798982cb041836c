package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"log/slog"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"lifepanel/display"
	"lifepanel/internal/command/show"
	"lifepanel/internal/command/testcard"
	"lifepanel/internal/daemon/control"
	"lifepanel/internal/files/paths"
	"lifepanel/internal/hardware/panels"
	"lifepanel/internal/settings"
	"lifepanel/internal/text"
)

func init() { register(newShowCommand) }

type showOptions struct {
	image, config, socket, record string
	brightness                    int
}

func newShowCommand() *cobra.Command {
	var o showOptions
	cmd := &cobra.Command{
		Use:   "show [PICTURE]",
		Short: "Show the test card, or a picture",
		Long: `Show a picture on the panel until interrupted, and then leave the panel dark.
Without an image it is the test card, on which a mirrored, turned, snaking or
colour-swapped panel is obvious. A running daemon lends its panel meanwhile.

The picture may be a PNG, JPEG, GIF, WebP or BMP. One smaller than the panel is
centred, and a larger one is scaled down.

With --record no hardware is opened. The file gets what the driver would send:
for an SPI panel a line of hex for each transfer, with "# frame" between start-up
and the picture, and for HUB75 the GPIO writes of one refresh. With timing = "dpi"
it is one frame: on each line a count of pixel clocks, and the pins' levels in hex.
To record a picture's values unchanged on a colour SPI panel, set brightness = 100,
gamma = 1 and current_limit = "none".`,
		Example: `  lifepanel show
  lifepanel show heart.png --brightness 10
  lifepanel show --config new.toml --record sent.txt`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 {
				o.image = args[0]
			}
			return o.run(cmd)
		},
	}
	cmd.Flags().StringVar(&o.config, "config", "", "take the panel from this config `file`")
	cmd.Flags().StringVar(&o.record, "record", "", "write what would be sent to this `file`, or - for standard output")
	cmd.Flags().StringVar(&o.socket, "socket", "", "borrow the panel from the daemon at this `path`")
	cmd.Flags().Var(countInto(&o.brightness), "brightness", "use this `percent` in place of the config's")
	return cmd
}

func (o showOptions) run(cmd *cobra.Command) error {
	if err := display.CheckBrightness(o.brightness); err != nil {
		return usageError{fmt.Errorf("--%w", err)}
	}
	// An empty name, as from an unset shell variable, must not fall through to driving the hardware.
	if cmd.Flags().Changed("record") && o.record == "" {
		return usageError{errors.New("--record needs a file name, or - for standard output")}
	}
	configPath := cmp.Or(o.config, paths.ClientConfig())
	file, err := configReader("").Load(configPath)
	if err != nil && (o.config != "" || !errors.Is(err, fs.ErrNotExist)) {
		return err
	}
	s := file.Settings()
	if cmd.Flags().Changed("brightness") {
		s.Brightness = o.brightness
	}
	frame, err := o.picture(cmd, s.Panel)
	if err != nil {
		return err
	}
	if s.Brightness == 0 {
		cmd.PrintErrln("The brightness is 0, so the panel stays dark; try --brightness 40.")
	}
	if o.record != "" {
		return o.writeRecording(cmd, s, frame, configPath)
	}
	return o.hold(cmd, s, frame)
}

func (o showOptions) picture(cmd *cobra.Command, panel panels.Info) (*image.RGBA, error) {
	if o.image == "" {
		return testcard.Draw(panel.Width, panel.Height, panel.Mono), nil
	}
	file, err := os.Open(o.image)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	frame, notes, err := show.Read(file, image.Pt(panel.Width, panel.Height))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", text.Name(o.image), err)
	}
	for _, note := range notes {
		cmd.PrintErrf("%s: %s\n", text.Name(o.image), note)
	}
	return frame, nil
}

func (o showOptions) writeRecording(cmd *cobra.Command, s settings.Settings, frame *image.RGBA, configPath string) error {
	var written bytes.Buffer
	if err := panels.Record(s.Display, s.Brightness, frame, &written); err != nil {
		return err
	}
	if buffer := panels.SPIBuffer(os.DirFS("/")); s.Panel.SPITransfer > buffer {
		cmd.PrintErrln("On the panel itself,", &display.BufferError{Need: s.Panel.SPITransfer, Have: buffer})
	}
	if o.record == "-" {
		_, err := written.WriteTo(cmd.OutOrStdout())
		return err
	}
	if target, err := os.Stat(o.record); err == nil {
		for _, path := range []string{o.image, configPath} {
			if source, err := os.Stat(path); err == nil && source.Mode().IsRegular() && os.SameFile(source, target) {
				return usageError{fmt.Errorf("--record would overwrite %s; give it a file of its own", text.Name(path))}
			}
		}
	}
	return os.WriteFile(o.record, written.Bytes(), 0o666)
}

func (o showOptions) hold(cmd *cobra.Command, s settings.Settings, frame *image.RGBA) error {
	// A dropped SSH session or a closed pipe must darken the panel as Ctrl-C does.
	ctx, stop := signal.NotifyContext(cmd.Context(), syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT, syscall.SIGPIPE)
	defer stop()
	switch kind := s.Display.Type; {
	case kind.IsTerminal():
		return show.HoldInTerminal(ctx, frame, s.Brightness, text.Name(cmp.Or(o.image, "test card")))
	case kind == panels.None:
		return errors.New(`display.type is "none", so there is nothing to show a picture on; 'lifepanel setup' chooses a panel`)
	}

	// Without a daemon that answers, the panel's own lock says whether it is free.
	giveBack, borrowErr := control.Borrow(cmp.Or(o.socket, paths.ClientSocket()))
	if borrowErr == nil {
		defer giveBack()
	}
	panel, err := panels.Open(s.Display, slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), nil)))
	if errors.Is(err, panels.ErrBusy) && !errors.Is(borrowErr, control.ErrNotRunning) {
		err = errors.Join(err, borrowErr)
	}
	if err != nil {
		return err
	}
	if o.image == "" {
		legend := testcard.Legend(s.Panel.Width, s.Panel.Height, s.Panel.Mono)
		cmd.PrintErrf("You should see:\n  %s\nIf not, 'lifepanel setup' finds the right settings.\n", strings.Join(legend, "\n  "))
	}
	cmd.PrintErrln("Press Ctrl-C to stop.")
	return show.Hold(ctx, panel, frame, s.Brightness)
}
