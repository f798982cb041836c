package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"lifepanel/internal/daemon/control"
	"lifepanel/internal/files/backup"
	"lifepanel/internal/files/disk"
	"lifepanel/internal/files/store"
	"lifepanel/internal/text"
)

func (c *ctl) backup(cmd *cobra.Command, args []string) error {
	var response control.Response
	var err error
	if name := args[0]; name == "-" {
		response, err = c.download(cmd, cmd.OutOrStdout())
	} else {
		written := disk.Stream(name, func(w io.Writer) error {
			response, err = c.download(cmd, w)
			return err
		}, disk.UserMode(name))
		if written != nil { // The download's own error comes first, since Stream would blame the file.
			return fmt.Errorf("no backup was written to %s: %w", text.Name(name), cmp.Or(err, written))
		}
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "Saved the settings, the records and %s in %s.\n", countFiles(response.Files), text.Name(name))
	}
	if err == nil && response.Incomplete {
		return errors.New("the backup can be restored, but lacks what was left out: mend that, and make another")
	}
	return err
}

// download passes the daemon's archive on to w, and checks on the way that a restore would take it.
func (c *ctl) download(cmd *cobra.Command, w io.Writer) (control.Response, error) {
	received, sink := io.Pipe()
	defer received.Close()
	// A first Ctrl-C ends the transfer, so that no half-written file is left. A second ends the program.
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	context.AfterFunc(ctx, func() { sink.CloseWithError(context.Cause(ctx)); stop() })
	var response control.Response
	go func() {
		var err error
		response, err = control.Download(c.socket, control.Request{Op: control.OpBackup}, sink)
		sink.CloseWithError(err)
	}()
	source := &errorKeeper{Reader: io.TeeReader(received, w)}
	if err := backup.Verify(source); source.err != nil {
		return control.Response{}, source.err
	} else if err != nil {
		return control.Response{}, fmt.Errorf("the backup could not be restored: %w", err)
	}
	warn(cmd, response.Notes...) // Verify has read to the end, so Download has returned.
	return response, nil
}

// errorKeeper remembers why reading failed, which its reader would report as damage.
type errorKeeper struct {
	io.Reader
	err error
}

func (k *errorKeeper) Read(buffer []byte) (int, error) {
	n, err := k.Reader.Read(buffer)
	if err != io.EOF { // An error that only wraps EOF is a connection that broke.
		k.err = cmp.Or(k.err, err)
	}
	return n, err
}

func warn(cmd *cobra.Command, notes ...string) {
	for _, note := range notes {
		fmt.Fprintln(cmd.ErrOrStderr(), "lifepanel: warning:", text.Printable(note))
	}
}

func (c *ctl) restore(cmd *cobra.Command, args []string) error {
	name, source := args[0], cmd.InOrStdin()
	if name == "-" {
		name = "standard input"
	} else {
		file, err := openBackup(cmd, name)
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
	report := []string{fmt.Sprintf("Restored the settings, the records and %s.", countFiles(response.Files))}
	if response.Path != "" {
		report = append(report, fmt.Sprintf("What they replaced is kept in %s, which 'lifepanel ctl restore' takes too.", response.Path))
	}
	_, err = fmt.Fprintln(cmd.OutOrStdout(), text.Printable(strings.Join(append(report, response.Notes...), "\n")))
	return err
}

// openBackup opens an archive, or makes one of a copy of a state folder as it is read.
func openBackup(cmd *cobra.Command, path string) (io.ReadCloser, error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return os.Open(path)
	}
	state, err := os.ReadFile(filepath.Join(path, store.FileName))
	if err != nil {
		return nil, fmt.Errorf("%s was not restored: %w; give a backup, or a copy of a state folder", text.Name(path), err)
	}
	archive, sink := io.Pipe()
	go func() {
		_, skipped, err := backup.Write(sink, path, backup.Contents{State: state})
		for _, fault := range skipped {
			if errors.Is(fault, fs.ErrNotExist) { // A link that leads nowhere has nothing to lose.
				warn(cmd, "left out: "+fault.Error())
			} else {
				err = errors.Join(err, fault)
			}
		}
		if err != nil {
			err = fmt.Errorf("%s was not restored: %w", text.Name(path), err)
		}
		sink.CloseWithError(err)
	}()
	return archive, nil
}

func countFiles(n int) string {
	if n == 1 {
		return "1 file"
	}
	return fmt.Sprint(n, " files")
}
