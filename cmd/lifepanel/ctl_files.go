package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"lifepanel/internal/daemon/control"
	"lifepanel/internal/text"
)

// fileCommands returns the verbs that work on the owner's files.
func (c *ctl) fileCommands() []*cobra.Command {
	edit := func(op control.Op) func(*cobra.Command, []string) error {
		return func(cmd *cobra.Command, args []string) error {
			response, err := c.call(control.Request{Op: op, Name: args[0], Value: strings.Join(args[1:], "")})
			if err == nil {
				_, err = fmt.Fprintln(cmd.OutOrStdout(), text.Name(response.Path))
			}
			return err
		}
	}
	return []*cobra.Command{
		{
			Use: "delete NAME", Short: "Delete one of your patterns", Example: "  lifepanel ctl delete drawing-3",
			Long: "Delete the file of one of your own patterns for good, and print its path.",
			Args: cobra.ExactArgs(1), RunE: edit(control.OpDelete),
		},
		{
			Use: "rename OLD NEW", Short: "Rename one of your patterns", Example: "  lifepanel ctl rename drawing-3 my-reef",
			Long: "Rename one of your own patterns, and print its new path. The file keeps its folder and format,\nand never replaces another.",
			Args: cobra.ExactArgs(2), RunE: edit(control.OpRename),
		},
		{
			Use: "backup FILE", Short: "Save all that is yours in one archive", Example: "  lifepanel ctl backup desk.tar.gz",
			Long: "Write one archive with the settings made on the device, the board, the records, your patterns and\na copy of the config file. - is standard output.\n\n" +
				"It is an ordinary .tar.gz, and replaces FILE only once it is whole. A file that the daemon cannot\n" +
				"read is left out and named, and the exit status is then 1.",
			Args: cobra.ExactArgs(1), RunE: c.backup,
		},
		{
			Use: "restore FILE", Short: "Put a backup back", Example: "  lifepanel ctl restore desk.tar.gz",
			Long: "Put back all of a backup, or nothing if it is damaged. What would be lost is kept in a folder, and\n" +
				"restoring that folder, or any copy of a state folder, works too. The config file is left alone: you\n" +
				"are told how to put the backup's in its place. - is standard input.\n\n" +
				"The whole patterns and rules folders are replaced. The archive is unpacked and checked first, so the\n" +
				"card needs room for it. If the power fails halfway, the next start finishes the restore.",
			Args: cobra.ExactArgs(1), RunE: c.restore,
		},
	}
}

// isListed reports whether something that looks like a path or a pattern's cells is one of the daemon's names.
func (c *ctl) isListed(name string) bool {
	response, err := c.call(control.Request{Op: control.OpFind, Name: name})
	return err == nil && response.Found
}
