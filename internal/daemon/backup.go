package daemon

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"lifepanel/internal/app"
	"lifepanel/internal/daemon/control"
	"lifepanel/internal/files/backup"
	"lifepanel/internal/files/store"
	"lifepanel/internal/files/watch"
	"lifepanel/internal/settings"
	"lifepanel/internal/text"
)

var errNoArchive = errors.New("a backup or restore needs a connection of its own")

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
func (d *daemon) watchState() {
	watch.Folder(d.ctx, filepath.Join(d.stateDir, store.FileName), func(func(string)) { d.state.FollowFile(d.restart) })
}

// restart puts a new app with this memory in place of the one that runs, and returns that one's.
func (d *daemon) restart(memory app.Memory) (replaced app.Memory, err error) {
	config := d.config.Load()
	options := d.appOptions(config, memory)
	var old app.Memory // which the loop may still write after a stop has ended the wait
	err = d.do(d.ctx, func() {
		old = d.app.FinalMemory()
		d.app.Stop()
		d.app = app.New(time.Now(), options)
		if newer := d.config.Load(); newer != config {
			d.app.SetConfig(newer.file)
		}
		d.followSettings()
		if l := d.library.Load(); l != nil {
			d.setLibrary(l)
		}
	})
	if err != nil {
		return replaced, err
	}
	return old, nil
}

func (d *daemon) memory(ctx context.Context) (app.Memory, error) {
	memory := make(chan app.Memory, 1)
	if err := d.do(ctx, func() { memory <- d.app.FinalMemory() }); err != nil {
		return app.Memory{}, err
	}
	return <-memory, nil
}

// handleBackup takes the state from the loop and writes nothing to the card, so it works when that is full or failing.
func (d *daemon) handleBackup(ctx context.Context, r control.Request) (response control.Response, err error) {
	if r.Archive == nil {
		return control.Response{}, errNoArchive
	}
	d.filesMu.Lock()
	defer d.filesMu.Unlock()
	memory, err := d.memory(ctx)
	if err != nil {
		return response, err
	}
	var contents backup.Contents
	if contents.State, err = store.Encode(memory); err != nil {
		return response, err
	}
	if contents.Config, err = settings.ReadFile(d.configPath); err != nil && !errors.Is(err, fs.ErrNotExist) {
		response.Notes = append(response.Notes, "left out: "+err.Error())
	}
	if problem := d.state.Problem(); problem != "" {
		response.Notes = append(response.Notes, "the backup has the state in use, not the card's: "+problem)
	}
	out := bufio.NewWriterSize(r.Archive, 64<<10)
	files, skipped, err := backup.Write(out, d.stateDir, contents)
	for _, file := range skipped {
		response.Notes = append(response.Notes, "left out: "+file.Error())
	}
	if response.Files = files; err == nil {
		err = out.Flush()
	}
	return response, err
}

func (d *daemon) handleRestore(ctx context.Context, r control.Request) (control.Response, error) {
	if r.Archive == nil {
		return control.Response{}, errNoArchive
	}
	d.filesMu.Lock()
	defer d.filesMu.Unlock()
	defer backup.Discard(d.stateDir)
	response, err := d.restoreLocked(ctx, r)
	if err != nil && response.Path == "" {
		d.recheckCard(err)
		return response, fmt.Errorf("%s was not restored: %w", text.Name(r.Name), err)
	}
	d.log.Info("restored a backup", "previous_state", response.Path)
	return response, err
}

// restoreLocked sets the response's Path once the files have changed.
func (d *daemon) restoreLocked(ctx context.Context, r control.Request) (response control.Response, err error) {
	contents, files, err := backup.Unpack(r.Archive, d.stateDir)
	if err != nil {
		return response, err
	}
	restored, err := store.Decode[app.Memory](contents.State)
	if err != nil {
		return response, fmt.Errorf("its %s is unusable: %w", store.FileName, err)
	}
	current, err := d.memory(ctx)
	if err != nil {
		return response, err
	}
	contested := keepChanges(d.settingsReader(), &restored.Settings, current.Settings.Config)
	if contents.State, err = store.Encode(restored); err != nil {
		return response, err
	}
	err = d.state.Replace(&current, func() (err error) {
		if response.Path, err = backup.Commit(d.stateDir, contents); err == nil {
			_ = d.rescanLocked(nil) // If the daemon is stopping, so says the restart.
		}
		return err
	}, func(found app.Memory) error {
		_, err := d.restart(found)
		return err
	})
	response.Files, response.Notes = files, d.configAdvice(contents.Config, contested)
	return response, err
}

// keepChanges ties the settings made on another device, or long ago, to the
// config in force. Otherwise each difference between the two configs would count
// as a later edit, and undo one of them. It returns the keys where that was so.
func keepChanges(source settings.Reader, saved *settings.Saved, config string) (contested []string) {
	file, _ := source.Parse("", []byte(config)) // It is the last good one.
	for i, change := range saved.Changes {
		layers := source.NewLayers(file, nil, settings.Saved{})
		source.Prepare(change.Value)
		if again, err := layers.Reapply(change); err == nil {
			if saved.Changes[i] = again; saved.Changes[i] == change {
				continue
			}
		} else if saved.Config == config {
			continue
		}
		contested = append(contested, string(change.Key))
	}
	saved.Config = config
	return contested
}

// configAdvice tells the owner how to put a backup's config back.
func (d *daemon) configAdvice(config []byte, contested []string) []string {
	if len(config) == 0 {
		return []string{"The backup has no config file."}
	}
	if now, _ := settings.ReadFile(d.configPath); bytes.Equal(now, config) { // One that cannot be read is not the same.
		return []string{"The config file is the same as in the backup."}
	}
	command := "cp " + shellWord(backup.ConfigPath(d.stateDir)) + " " + shellWord(d.configPath)
	if d.service.managed {
		command = "sudo " + command
	}
	advice := []string{"The config file differs from the backup's, and lifepanel never writes it. To put it back:", "    " + command}
	if contested != nil {
		advice = append(advice, "That will override "+strings.Join(contested, ", ")+", set on the device. Restore once more afterwards to have both.")
	}
	return advice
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
