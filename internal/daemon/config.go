package daemon

import (
	"errors"
	"io/fs"
	"os"
	"sync"
	"time"

	"lifepanel/internal/app"
	"lifepanel/internal/files/paths"
	"lifepanel/internal/files/watch"
	"lifepanel/internal/hardware/panels"
	"lifepanel/internal/library/tables"
	"lifepanel/internal/settings"
)

// configFiles keeps the app's settings up to date with the config file, and with the rule
// tables that they name. It reads and compiles on its caller's goroutine, never on the loop.
type configFiles struct {
	d *daemon

	// mu is held until the loop has taken a result, so that an older one cannot overtake a newer.
	mu     sync.Mutex
	tables *tables.Set
	// inForce is the file as it was at the start, or else the last good one since.
	inForce configReading
	// refused is the latest file if that has a mistake, which a rule table may yet mend. Otherwise it is nil.
	refused []byte
}

// A configReading is the result of [settings.ReadFile].
type configReading struct {
	data []byte
	err  error
}

func (c *configFiles) reader() settings.Reader {
	return settings.Reader{Panels: panels.Catalog, Tables: c.tables}
}

// start reads the config, and makes the first app. The loop is not running yet.
func (c *configFiles) start(memory app.Memory, required bool) {
	c.inForce.data, c.inForce.err = settings.ReadFile(c.d.configPath)
	layers, err := c.layersLocked(memory.Settings)
	c.d.app = app.New(time.Now(), c.d.appOptions(layers, keepRunning(memory, layers)))
	switch missing := errors.Is(err, fs.ErrNotExist); {
	case missing && required:
		c.d.configFailed("starting with the defaults", err)
	case !missing && err != nil:
		c.refused = c.inForce.data
		c.d.configFailed(keepingSettings, err)
	}
}

// keepRunning lets cells that the owner drew, loaded or paused go on under their own copy of a rule table
// that has gone. Otherwise the rule that stands in would count as the owner's choice, and convert them.
func keepRunning(memory app.Memory, layers *settings.Layers) app.Memory {
	if memory.Run != nil && (memory.Paused || isOwnersWork(memory.Run)) && layers.Skips(settings.Rule) {
		memory.Run = new(*memory.Run)
		memory.Run.Basis.Rule = layers.Settings().Life.Rule.String()
	}
	return memory
}

// layersLocked lays stored settings over the config in force. The error says what is wrong with that config.
func (c *configFiles) layersLocked(saved settings.Saved) (*settings.Layers, error) {
	c.tables = c.tables.Update(string(c.inForce.data) + saved.Text())
	var file *settings.File
	err := c.inForce.err
	if err == nil {
		file, err = c.reader().Parse(c.d.configPath, c.inForce.data)
	}
	return c.reader().NewLayers(file, err, saved), err
}

// withLayers gives use the layers for a new app, and holds other changes back until it has put that app in place.
func (c *configFiles) withLayers(saved settings.Saved, use func(*settings.Layers) error) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	layers, _ := c.layersLocked(saved) // A mistake in the config has been reported already.
	if err := use(layers); err != nil {
		return err
	}
	c.readTablesLocked("") // The new app may have come with the table that a refused config lacked.
	return nil
}

func (c *configFiles) watchFile(reload <-chan os.Signal) {
	file := watch.File[configReading]{
		Path: c.d.configPath, Read: settings.ReadFile,
		Parse: func(data []byte, readErr error) (configReading, error) {
			_, err := settings.Reader{Panels: panels.Catalog, Tables: c.d.patterns.folder.Tables}.Reparse(c.d.configPath, data, readErr)
			return configReading{data, readErr}, err
		},
		Changed: func(now configReading, _ error) { c.fileChanged(now) },
	}
	file.Watch(c.d.ctx, reload)
}

func (c *configFiles) fileChanged(now configReading) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.takeLocked(now, "")
}

// takeLocked gives the app a file and the tables that it names in one action, so that nobody sees one without the other.
func (c *configFiles) takeLocked(now configReading, mentions string) {
	d, takeTables := c.d, c.updateTablesLocked(string(now.data)+mentions)
	file, err := c.reader().Reparse(d.configPath, now.data, now.err)
	if err != nil {
		c.refused = now.data
		d.post(func() { takeTables(); d.configFailed(keepingSettings, err) })
		return
	}
	c.inForce, c.refused = now, nil
	d.post(func() {
		if takeTables(); d.configError != "" {
			d.configError = ""
			d.log.Info("the config file is good again")
		}
		d.app.Changes().SetConfig(file)
		d.applySettings()
	})
}

// readTables gives the app the tables that a text names, and the newest versions of those that it has.
func (c *configFiles) readTables(mentions string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.readTablesLocked(mentions)
}

func (c *configFiles) readTablesLocked(mentions string) {
	if len(c.refused) > 0 {
		c.takeLocked(configReading{data: c.refused}, mentions)
	} else {
		c.d.post(c.updateTablesLocked(mentions))
	}
}

// updateTablesLocked reads the tables, and returns the action that hands them to the app.
func (c *configFiles) updateTablesLocked(mentions string) (take func()) {
	before, now := c.tables, c.tables.Update(mentions)
	c.tables = now
	return func() {
		if now != before {
			c.d.app.Changes().SetTables(now)
			c.d.applySettings()
		}
	}
}

// watchRules follows the rules folder, on which both the patterns and the settings may depend.
func (c *configFiles) watchRules() {
	d, dir := c.d, paths.Rules(c.d.stateDir)
	watch.Folder(d.ctx, dir, func(enter func(string)) {
		enter(dir)
		if d.patterns.library.Load() != nil { // or else the first scan is still to come
			d.filesMu.Lock()
			_ = d.patterns.rescanLocked(nil) // It fails only if the daemon is stopping.
			d.filesMu.Unlock()
		}
		var saved settings.Saved
		if d.do(d.ctx, func() { saved = d.app.Changes().Saved() }) == nil {
			c.readTables(saved.Text())
		}
	})
}

const keepingSettings = "keeping the last good settings"

func (d *daemon) configFailed(outcome string, err error) {
	if err.Error() == d.configError {
		return
	}
	d.configError = err.Error()
	d.log.Warn(outcome, "error", err)
	d.app.Changes().ConfigFailed()
}
