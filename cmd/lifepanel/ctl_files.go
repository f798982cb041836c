package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"lifepanel/internal/daemon/control"
	"lifepanel/internal/files/backup"
	"lifepanel/internal/files/store"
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
			Long: "Write one archive with the settings made on the device, the board, the records, your patterns and\na copy of the config file. - is standard output.",
			Args: cobra.ExactArgs(1), RunE: c.backup,
		},
		{
			Use: "restore FILE", Short: "Put a backup back", Example: "  lifepanel ctl restore desk.tar.gz",
			Long: "Put back all of a backup, or nothing if it is damaged. What it replaces is kept in a folder, and\n" +
				"restoring that folder, or any copy of a state folder, works too. The config file is left alone: you\n" +
				"are told how to put the backup's in its place. - is standard input.",
			Args: cobra.ExactArgs(1), RunE: c.restore,
		},
	}
}

// isListed reports whether something that looks like a path or a pattern's cells is one of the daemon's names.
func (c *ctl) isListed(name string) bool {
	response, err := c.call(control.Request{Op: control.OpFind, Name: name})
	return err == nil && response.Found
}

func (c *ctl) backup(cmd *cobra.Command, args []string) error {
	// Nothing is written until all has arrived, so a failure spares an earlier backup.
	var archive bytes.Buffer
	response, err := control.Download(c.socket, control.Request{Op: control.OpBackup}, &archive)
	if err != nil {
		return err
	}
	for _, note := range response.Notes {
		fmt.Fprintln(cmd.ErrOrStderr(), "lifepanel: warning:", text.Printable(note))
	}
	if args[0] == "-" {
		_, err = archive.WriteTo(cmd.OutOrStdout())
		return err
	}
	if err := store.WriteFile(args[0], archive.Bytes(), store.UserMode(args[0])); err != nil {
		return err
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "Saved the settings, the records and %s in %s.\n", countFiles(response.Files), text.Name(args[0]))
	return err
}

func (c *ctl) restore(cmd *cobra.Command, args []string) error {
	name, source := args[0], cmd.InOrStdin()
	if name == "-" {
		name = "standard input"
	} else if info, err := os.Stat(name); err == nil && info.IsDir() {
		if source, err = packFolder(name); err != nil {
			return fmt.Errorf("%s was not restored: %w", text.Name(name), err)
		}
	} else {
		file, err := os.Open(name)
		if err != nil {
			return err
		}
		defer file.Close()
		source = file
	}
	response, err := control.Upload(c.socket, control.Request{Op: control.OpRestore, Name: name}, source)
	if err != nil {
		return err
	}
	report := fmt.Sprintf("Restored the settings, the records and %s.\nWhat they replaced is kept in %s, which 'lifepanel ctl restore' takes too.\n%s\n",
		countFiles(response.Files), response.Path, strings.Join(response.Notes, "\n"))
	_, err = io.WriteString(cmd.OutOrStdout(), text.Printable(report))
	return err
}

// packFolder makes an archive of a copy of a state folder.
func packFolder(dir string) (io.Reader, error) {
	state, err := os.ReadFile(filepath.Join(dir, store.FileName))
	if err != nil {
		return nil, fmt.Errorf("%w; give a backup, or a copy of a state folder", err)
	}
	var archive bytes.Buffer
	_, skipped, err := backup.Write(&archive, dir, backup.Contents{State: state})
	return &archive, errors.Join(append(skipped, err)...)
}

func countFiles(n int) string {
	if n == 1 {
		return "1 file"
	}
	return fmt.Sprint(n, " files")
}
