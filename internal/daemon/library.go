package daemon

import (
	"cmp"
	"context"
	"runtime/debug"
	"time"

	"lifepanel/internal/daemon/control"
	"lifepanel/internal/files/backup"
	"lifepanel/internal/files/watch"
	"lifepanel/internal/library"
	"lifepanel/internal/settings"
	"lifepanel/patterns"
)

// startWait is the longest that the first frame waits for the patterns that the settings name.
const startWait = 500 * time.Millisecond

// startLibrary returns a library with what a new app is about to show.
func (d *daemon) startLibrary(set settings.Settings) *library.Library {
	ctx, cancel := context.WithTimeout(d.ctx, startWait)
	defer cancel()
	names := []string{set.Life.Pattern}
	playing := cmp.Or(d.playlist, set.Life.Playing)
	if playing == settings.TourPlaylist {
		names = append(names, set.Life.TourStops...)
	}
	for _, item := range set.Playlist(playing).Items {
		if name := cmp.Or(item.Name, item.Pattern); name != "" {
			names = append(names, name)
		}
	}
	return library.Start(ctx, d.folder.Dir, names...)
}

func (d *daemon) watchPatterns() {
	first := true
	watch.Folder(d.ctx, d.folder.Dir, func(enter func(string)) {
		d.filesMu.Lock()
		defer d.filesMu.Unlock()
		before := d.library.Load()
		if d.rescanLocked(enter) != nil {
			return
		}
		if first {
			first = false
			d.folder.RemoveLeftovers()
			backup.Discard(d.stateDir)
		}
		if before != d.library.Load() {
			debug.FreeOSMemory() // Reading a collection leaves garbage, and an idle display would hold it for long.
		}
	})
}

// rescanLocked brings the app's library up to date. The lock keeps an older scan from overtaking a newer one.
func (d *daemon) rescanLocked(enter func(dir string)) error {
	l, err := d.folder.Scan(d.ctx, enter)
	if err != nil {
		return errStopping
	}
	if l == d.library.Load() {
		return nil
	}
	return d.do(d.ctx, func() { d.setLibrary(l) })
}

func (d *daemon) setLibrary(l *library.Library) {
	d.library.Store(l)
	d.app.SetLibrary(l)
	d.logWarnings()
}

// find looks a name up. If that fails it scans first, since the file may have been copied in just now.
func (d *daemon) find(name string, lookup func(*library.Library, string) *library.Entry) (*library.Entry, error) {
	if l := d.library.Load(); l != nil {
		if e := lookup(l, name); e != nil {
			return e, nil
		}
	}
	d.filesMu.Lock()
	defer d.filesMu.Unlock()
	err := d.rescanLocked(nil)
	if err != nil {
		return nil, err
	}
	return lookup(d.library.Load(), name), nil
}

// choosePattern returns the action that makes a name life.pattern.
func (d *daemon) choosePattern(name string, response *control.Response) (func() error, error) {
	if !settings.IsRandom(name) {
		e, err := d.find(name, (*library.Library).Lookup)
		if err != nil {
			return nil, err
		} else if e == nil {
			return nil, d.library.Load().Unknown(name)
		}
		name, response.Notes = e.Name, e.Notes()
	}
	return func() error { return d.set(settings.Pattern, name) }, nil
}

// editLibrary changes the patterns folder, and returns once the app knows the outcome.
func (d *daemon) editLibrary(edit func() (library.Edit, error)) (library.Edit, error) {
	d.filesMu.Lock()
	defer d.filesMu.Unlock()
	done, err := edit()
	d.recheckCard(err)
	_ = d.rescanLocked(nil) // If the daemon is stopping, the edit stands all the same.
	return done, err
}

// saveDrawing is called on the loop, which must not wait for the card.
func (d *daemon) saveDrawing(p *patterns.Pattern) {
	d.spawn(func() {
		if _, err := d.savePattern("", p); err != nil {
			d.log.Warn("the drawing was not saved", "error", err)
		}
	})
}

func (d *daemon) savePattern(name string, p *patterns.Pattern) (string, error) {
	// A drawing that was saved just before a stop must still reach the card.
	ctx := context.WithoutCancel(d.ctx)
	saved, err := d.editLibrary(func() (library.Edit, error) { return d.folder.Save(ctx, name, p) })
	d.post(func() { d.app.Saved(saved.NewName, err) })
	return saved.Path, err
}

func (d *daemon) handleSave(ctx context.Context, r control.Request) (control.Response, error) {
	var p *patterns.Pattern
	if err := d.do(ctx, func() { p = d.app.Pattern() }); err != nil {
		return control.Response{}, err
	}
	path, err := d.savePattern(r.Name, p)
	return control.Response{Path: path}, err
}

func (d *daemon) handleFind(r control.Request) (control.Response, error) {
	e, err := d.find(r.Name, (*library.Library).Exact)
	return control.Response{Found: e != nil}, err
}

func (d *daemon) handleDelete(ctx context.Context, r control.Request) (control.Response, error) {
	deleted, err := d.editLibrary(func() (library.Edit, error) { return d.folder.Delete(ctx, r.Name) })
	return control.Response{Path: deleted.Path}, err
}

func (d *daemon) handleRename(ctx context.Context, r control.Request) (control.Response, error) {
	renamed, err := d.editLibrary(func() (library.Edit, error) { return d.folder.Rename(ctx, r.Name, r.Value) })
	if err == nil && renamed.NewName != "" {
		d.post(func() { d.app.Renamed(renamed.OldName, renamed.NewName) })
	}
	return control.Response{Path: renamed.Path}, err
}
