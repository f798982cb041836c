package main

import (
	"github.com/spf13/cobra"

	"lifepanel/internal/hardware/host"
)

func init() { register(newNoteClockCommand) }

func newNoteClockCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "note-clock",
		Short: "Note whether this boot's core clock is steady",
		Long: `Find out whether the core clock stays still on this boot, as WS2812 panels need,
and keep the answer in /run for every other lifepanel process. The Debian package
runs this as root at each boot. Without the package, run it once a boot yourself,
or run lifepanel with sudo.`,
		Example: "  sudo lifepanel note-clock",
		Hidden:  true,
		Args:    cobra.NoArgs,
		RunE:    func(*cobra.Command, []string) error { return host.NoteClock("/", host.FirmwareClock()) },
	}
}
