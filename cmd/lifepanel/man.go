package main

import (
	"github.com/spf13/cobra"

	"lifepanel/internal/command/manpage"
)

func init() { register(newManCommand) }

func newManCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "man",
		Short: "Print the manual page",
		Long: `Print the manual page, which gathers the help of every command, in the format
that man reads. The Debian package installs it.`,
		Example: "  lifepanel man | man -l -",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return manpage.Write(cmd.OutOrStdout(), cmd.Root(), buildVersion())
		},
	}
}
