package daemon

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"lifepanel/internal/app"
	"lifepanel/internal/app/state"
	"lifepanel/internal/daemon/control"
	"lifepanel/internal/files/backup"
	"lifepanel/internal/files/store"
	"lifepanel/internal/files/watch"
	"lifepanel/internal/settings"
	"lifepanel/internal/text"
)

var errNoArchive = errors.New("a backup or restore needs a connection of its own")

// backups makes archives, and takes up a state that has been put back.
type backups struct{ d *daemon }

// recheckCard has the store find out whether an error means that nothing can be saved.
func (d *daemon) recheckCard(err error) {
	if errors.As(err, new(syscall.Errno)) {
		d.state.Recheck()
	}
}

// cardProblem says why nothing can be saved, if so. Whoever asks may just have
// mended that, so the store tries again now and not in some hours.
func (d *daemon) cardProblem() string {
	problem := d.state.Problem()
	if problem != "" {
		d.state.Recheck()
	}
	return problem
}

// watchState puts a state file in force that the owner copies into the state folder.
func (b *backups) watchState() {
	watch.Folder(b.d.ctx, filepath.Join(b.d.stateDir, store.FileName), func(func(string)) { b.d.state.CheckFile(b.restart) })
}

// restart puts a new app with this memory in place of the one that runs, and returns that one's.
func (b *backups) restart(memory app.Memory) (replaced app.Memory, err error) {
	var old app.Memory // which the loop may still write after a stop has ended the wait
	err = b.d.config.withLayers(memory.Settings, func(layers *settings.Layers) error {
		options := b.d.appOptions(layers, keepRunning(memory, layers))
		return b.d.do(b.d.ctx, func() {
			old = b.d.app.FinalMemory()
			options.Memory = options.Memory.During(old)
			b.d.app.Stop()
			b.d.app = app.New(time.Now(), options)
			b.d.applySettings()
			if l := b.d.patterns.library.Load(); l != nil {
				b.d.patterns.setLibrary(l)
			}
		})
	})
	if err != nil {
		return replaced, err
	}
	return old, nil
}

func (b *backups) memory(ctx context.Context) (app.Memory, error) {
	memory := make(chan app.Memory, 1)
	if err := b.d.do(ctx, func() { memory <- b.d.app.FinalMemory() }); err != nil {
		return app.Memory{}, err
	}
	return <-memory, nil
}

// handleBackup takes the state from the loop and writes nothing to the card, so it works when that is full or failing.
func (b *backups) handleBackup(ctx context.Context, r control.Request) (response control.Response, err error) {
	if r.Archive == nil {
		return control.Response{}, errNoArchive
	}
	b.d.filesMu.Lock()
	defer b.d.filesMu.Unlock()
	memory, err := b.memory(ctx)
	if err != nil {
		return response, err
	}
	var contents backup.Contents
	if contents.State, err = store.Encode(memory); err != nil {
		return response, err
	}
	leaveOut := func(fault error) {
		response.Notes = append(response.Notes, "left out: "+fault.Error())
		response.Incomplete = response.Incomplete || !errors.Is(fault, fs.ErrNotExist) // A link to nowhere holds nothing.
	}
	if contents.Config, err = settings.ReadFile(b.d.configPath); err != nil && !errors.Is(err, fs.ErrNotExist) {
		leaveOut(err)
	}
	if problem := b.d.state.Problem(); problem != "" {
		response.Notes = append(response.Notes, "the backup has the state in use, not the card's: "+problem)
	}
	out := bufio.NewWriterSize(r.Archive, 64<<10)
	files, skipped, err := backup.Write(out, b.d.stateDir, contents)
	for _, file := range skipped {
		leaveOut(file)
	}
	if response.Files = files; err == nil {
		err = out.Flush()
	}
	return response, err
}

func (b *backups) handleRestore(ctx context.Context, r control.Request) (control.Response, error) {
	if r.Archive == nil {
		return control.Response{}, errNoArchive
	}
	b.d.filesMu.Lock()
	defer b.d.filesMu.Unlock()
	defer backup.Discard(b.d.stateDir)
	response, err := b.restoreLocked(ctx, r)
	if err != nil && response.Path == "" {
		b.d.recheckCard(err)
		return response, fmt.Errorf("%s was not restored: %w", text.Name(r.Name), err)
	}
	b.d.log.Info("restored a backup", "previous_state", response.Path)
	return response, err
}

// restoreLocked returns an error with a Path only if the files have changed.
func (b *backups) restoreLocked(ctx context.Context, r control.Request) (response control.Response, err error) {
	contents, files, err := backup.Unpack(r.Archive, b.d.stateDir)
	if err != nil {
		return response, err
	}
	restored, err := store.Decode[app.Memory](contents.State)
	if err != nil {
		return response, fmt.Errorf("its %s is unusable: %w", store.FileName, err)
	}
	current, err := b.memory(ctx)
	if err != nil {
		return response, err
	}
	if len(contents.Config) == 0 { // as in a copy of a state folder
		contents.Config = []byte(restored.Settings.Config)
	}
	restored.Settings = restored.Settings.Over(current.Settings.Config)
	if contents.State, err = store.Encode(restored); err != nil {
		return response, err
	}
	var unwritten bool
	err = b.d.state.Replace(&current, func() (err error) {
		unwritten = b.d.state.Problem() != ""
		if response.Path, err = backup.Commit(b.d.stateDir, contents); err == nil {
			_ = b.d.patterns.rescanLocked(nil) // If the daemon is stopping, so says the restart.
		}
		return err
	}, func(found app.Memory) error {
		_, err := b.restart(found)
		return err
	})
	if err != nil {
		return response, err
	}
	// A state file that could not be written over may hold anything.
	needed := unwritten || !holdsAll(restored, current)
	if response.Files = files; !needed && backup.RemoveIfSame(b.d.stateDir, response.Path) {
		response.Path = ""
	}
	for _, gone := range backup.Prune(b.d.stateDir) {
		response.Notes = append(response.Notes, fmt.Sprintf("The newest %d such folders are kept, so %s was deleted.", backup.MostKept, gone))
	}
	response.Notes = append(response.Notes, b.configAdvice(contents.Config)...)
	return response, nil
}

// holdsAll reports whether a memory has every setting, record and hand-made board that another has.
func holdsAll(m, other app.Memory) bool {
	records := slices.Concat(m.Records.Longest, m.Records.Rarest)
	for _, record := range slices.Concat(other.Records.Longest, other.Records.Rarest) {
		if !slices.ContainsFunc(records, func(r state.Record) bool { return r.Start == record.Start }) {
			return false
		}
	}
	for _, change := range other.Settings.Changes {
		if !slices.ContainsFunc(m.Settings.Changes, func(c settings.Change) bool { return c.Key == change.Key && c.Value == change.Value }) {
			return false
		}
	}
	if run := other.Run; run != nil && isOwnersWork(run) &&
		(m.Run == nil || !run.Start.Same(m.Run.Start) || !run.Board.Same(m.Run.Board)) {
		return false
	}
	return (other.CustomRule == "" || other.CustomRule == m.CustomRule) && len(other.Unfiled) == 0
}

func isOwnersWork(run *state.Run) bool {
	return run.Origin == state.FromHand || run.Origin == state.FromScript || run.Altered
}

// configAdvice tells the owner how to put a backup's config back.
func (b *backups) configAdvice(config []byte) []string {
	if len(config) == 0 {
		return []string{"The backup has no config file."}
	}
	if now, _ := settings.ReadFile(b.d.configPath); bytes.Equal(now, config) { // One that cannot be read is not the same.
		return []string{"The config file is the same as in the backup."}
	}
	command := "cp " + shellWord(backup.ConfigPath(b.d.stateDir)) + " " + shellWord(b.d.configPath)
	if b.d.service.managed {
		command = "sudo " + command
	} else if folder := filepath.Dir(b.d.configPath); !exists(folder) {
		command = "mkdir -p " + shellWord(folder) + " && " + command
	}
	return []string{"The config file differs from the backup's, and lifepanel never writes it. To put it back:", "    " + command}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// shellWord writes a path so that it can be pasted into a shell in any folder.
func shellWord(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if !strings.ContainsAny(path, " \t\n'\"\\$`&|;<>()*?[]{}#~!") {
		return path
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}
