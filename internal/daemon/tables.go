package daemon

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"syscall"

	"lifepanel/engine"
	"lifepanel/internal/daemon/control"
	"lifepanel/internal/files/paths"
	"lifepanel/internal/files/watch"
	"lifepanel/internal/hardware/panels"
	"lifepanel/internal/settings"
)

func (d *daemon) settingsReader() settings.Reader {
	return settings.Reader{Panels: panels.Catalog, Tables: d.patterns.folder.Tables}
}

// watchRules follows the rules folder, on which both the patterns and the config may depend.
func (d *daemon) watchRules(reloadConfig chan<- os.Signal) {
	dir, first := paths.Rules(d.stateDir), true
	watch.Folder(d.ctx, dir, func(enter func(string)) {
		enter(dir)
		if d.patterns.library.Load() != nil { // or else the first scan is still to come
			d.filesMu.Lock()
			_ = d.patterns.rescanLocked(nil) // It fails only if the daemon is stopping.
			d.filesMu.Unlock()
		}
		var status *control.Status
		if d.do(d.ctx, func() { status = d.describe() }) != nil {
			return
		}
		if warning := d.tableWarning(status); warning != "" {
			d.log.Warn(warning)
		}
		if !first && (status.ConfigError != "" || isTableName(status.Rule)) {
			sendOnce(reloadConfig, syscall.SIGHUP)
		}
		first = false
	})
}

// isTableName reports whether a rule's text is only a name, for which a file is needed.
func isTableName(rule string) bool {
	_, err := engine.ParseRule(rule)
	return err != nil
}

// tableWarning says so if the run's rule table has left the rules folder, or is not
// there after a restart. It reads files, so it must not run on the loop.
func (d *daemon) tableWarning(status *control.Status) string {
	if !isTableName(status.Rule) {
		return ""
	}
	_, neverFound := d.patterns.folder.Tables.Found(status.Rule)
	_, err := d.patterns.folder.Tables.Find(status.Rule)
	if err == nil || neverFound != nil && (status.Rule != d.startRule || status.Runs > 1) {
		return ""
	}
	if l := d.patterns.library.Load(); neverFound != nil && errors.Is(err, fs.ErrNotExist) && (l == nil || l.Exact(status.Pattern) != nil) {
		return "" // The pattern's own file, or its folder, has the table.
	}
	return fmt.Sprintf("the rule %s runs on from a copy that is kept with this run only; %v", status.Rule, err)
}

// handleTable gives a client a table from the rules folder, which the client may not be allowed to read.
func (d *daemon) handleTable(r control.Request) (control.Response, error) {
	rule, err := d.patterns.folder.Tables.Find(r.Name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return control.Response{Notes: []string{err.Error()}}, nil
	case err != nil:
		return control.Response{}, err
	}
	return control.Response{Found: true, Data: []byte(engine.TableText(rule))}, nil
}
