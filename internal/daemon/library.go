package daemon

import (
	"cmp"
	"context"
	"runtime/debug"
	"sync/atomic"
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

// patternFolder keeps the app's library up to date with the owner's folder, and changes that folder.
type patternFolder struct {
	d      *daemon
	folder library.Folder // guarded by d.filesMu
	// library is set by the loop, for others to read. It is nil until the first scan.
	library atomic.Pointer[library.Library]
}

// startLibrary returns a library with what a new app is about to show.
func (f *patternFolder) startLibrary(set settings.Settings) *library.Library {
	ctx, cancel := context.WithTimeout(f.d.ctx, startWait)
	defer cancel()
	names := []string{set.Life.Pattern}
	for _, item := range set.Playlist(cmp.Or(f.d.playlist, set.Life.Playlist)).Items {
		if name := cmp.Or(item.Name, item.Pattern); name != "" {
			names = append(names, name)
		}
	}
	return f.folder.Start(ctx, names...)
}

func (f *patternFolder) watchPatterns() {
	first := true
	watch.Folder(f.d.ctx, f.folder.Dir, func(enter func(string)) {
		f.d.filesMu.Lock()
		defer f.d.filesMu.Unlock()
		before := f.library.Load()
		if f.rescanLocked(enter) != nil {
			return
		}
		if first {
			first = false
			f.folder.RemoveLeftovers()
			backup.Discard(f.d.stateDir)
		}
		if before != f.library.Load() {
			debug.FreeOSMemory() // Reading a collection leaves garbage, and an idle display would hold it for long.
		}
	})
}

// rescanLocked brings the app's library up to date. The lock keeps an older scan from overtaking a newer one.
func (f *patternFolder) rescanLocked(enter func(dir string)) error {
	l, err := f.folder.Scan(f.d.ctx, enter)
	if err != nil {
		return errStopping
	}
	if l == f.library.Load() {
		return nil
	}
	return f.d.do(f.d.ctx, func() { f.setLibrary(l) })
}

func (f *patternFolder) setLibrary(l *library.Library) {
	f.library.Store(l)
	f.d.app.SetLibrary(l)
	f.d.logWarnings()
}

// find looks a name up. If that fails it scans first, since the file may have been copied in just now.
func (f *patternFolder) find(name string, lookup func(*library.Library, string) *library.Entry) (*library.Entry, error) {
	if l := f.library.Load(); l != nil {
		if e := lookup(l, name); e != nil {
			return e, nil
		}
	}
	f.d.filesMu.Lock()
	defer f.d.filesMu.Unlock()
	err := f.rescanLocked(nil)
	if err != nil {
		return nil, err
	}
	return lookup(f.library.Load(), name), nil
}

// choosePattern returns the action that makes a name life.pattern.
func (f *patternFolder) choosePattern(name string, response *control.Response) (func() error, error) {
	if !settings.IsRandom(name) {
		e, err := f.find(name, (*library.Library).Lookup)
		if err != nil {
			return nil, err
		} else if e == nil {
			return nil, f.library.Load().Unknown(name)
		}
		name, response.Notes = e.Name, e.Notes()
	}
	return func() error { return f.d.set(settings.Pattern, name) }, nil
}

// editLibrary changes the patterns folder, and returns once the app knows the outcome.
func (f *patternFolder) editLibrary(edit func() (library.Edit, error)) (library.Edit, error) {
	f.d.filesMu.Lock()
	defer f.d.filesMu.Unlock()
	done, err := edit()
	f.d.recheckCard(err)
	_ = f.rescanLocked(nil) // If the daemon is stopping, the edit stands all the same.
	return done, err
}

// saveDrawing is called on the loop, which must not wait for the card.
func (f *patternFolder) saveDrawing(p *patterns.Pattern) {
	f.d.spawn(func() {
		if _, err := f.savePattern("", p); err != nil {
			f.d.log.Warn("the drawing was not saved", "error", err)
		}
	})
}

// keepRecent is called off the loop.
func (f *patternFolder) keepRecent(p *patterns.Pattern) error {
	_, err := f.editLibrary(func() (library.Edit, error) {
		return library.Edit{}, f.folder.KeepRecent(f.d.ctx, p, f.d.zone.Load().In(time.Now()))
	})
	return err
}

// keepAtStop files the drawings that only the state file has, since removing the package deletes that file.
func (f *patternFolder) keepAtStop(drawings []*patterns.Pattern) {
	const longest = 5 * time.Second
	ctx, cancel := context.WithTimeout(context.WithoutCancel(f.d.ctx), longest)
	defer cancel()
	for _, p := range drawings {
		f.d.filesMu.Lock()
		_ = f.folder.KeepRecent(ctx, p, f.d.zone.Load().In(time.Now())) // The state file still has it.
		f.d.filesMu.Unlock()
	}
}

func (f *patternFolder) savePattern(name string, p *patterns.Pattern) (string, error) {
	// A drawing that was saved just before a stop must still reach the card.
	ctx := context.WithoutCancel(f.d.ctx)
	saved, err := f.editLibrary(func() (library.Edit, error) { return f.folder.Save(ctx, name, p) })
	f.d.post(func() { f.d.app.Saved(saved.NewName, err) })
	return saved.Path, err
}

func (f *patternFolder) handleSave(ctx context.Context, r control.Request) (control.Response, error) {
	var p *patterns.Pattern
	if err := f.d.do(ctx, func() { p = f.d.app.Pattern() }); err != nil {
		return control.Response{}, err
	}
	path, err := f.savePattern(r.Name, p)
	return control.Response{Path: path}, err
}

func (f *patternFolder) handleFind(r control.Request) (control.Response, error) {
	e, err := f.find(r.Name, (*library.Library).Exact)
	return control.Response{Found: e != nil}, err
}

func (f *patternFolder) handleDelete(ctx context.Context, r control.Request) (control.Response, error) {
	deleted, err := f.editLibrary(func() (library.Edit, error) { return f.folder.Delete(ctx, r.Name) })
	return control.Response{Path: deleted.Path}, err
}

func (f *patternFolder) handleRename(ctx context.Context, r control.Request) (control.Response, error) {
	renamed, err := f.editLibrary(func() (library.Edit, error) { return f.folder.Rename(ctx, r.Name, r.Value) })
	if err == nil && renamed.NewName != "" {
		f.d.post(func() { f.d.app.Changes().Renamed(renamed.OldName, renamed.NewName); f.d.logWarnings() })
	}
	return control.Response{Path: renamed.Path}, err
}
