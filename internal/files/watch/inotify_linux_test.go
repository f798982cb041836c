package watch

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"lifepanel/internal/hardware/panels"
	"lifepanel/internal/settings"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A desk is a real folder in which a config file is edited.
type desk struct {
	t    *testing.T
	root string
}

func (d desk) path(name string) string { return filepath.Join(d.root, name) }

func (d desk) write(name string, speed int) {
	must(d.t, os.MkdirAll(filepath.Dir(d.path(name)), 0o755))
	must(d.t, os.WriteFile(d.path(name), fmt.Appendf(nil, "life.speed = %d\n", speed), 0o644))
}

func (d desk) rename(from, to string) { must(d.t, os.Rename(d.path(from), d.path(to))) }

func (d desk) link(target, name string) {
	must(d.t, os.Symlink(target, d.path("new-link")))
	d.rename("new-link", name)
}

func TestWatchFollowsThePath(t *testing.T) {
	const path = "etc/panel/config.toml"
	// Each edit makes the speed the number of that edit, from 1.
	first := func(d desk) { d.write(path, 1) }
	for name, edits := range map[string][]func(desk){
		"editors": {first,
			func(d desk) { d.write(path, 2) },
			func(d desk) { d.write(path+".tmp", 3); d.rename(path+".tmp", path) },
			func(d desk) { d.rename(path, path+"~"); d.write(path, 4) },
		},
		"folders": {first,
			func(d desk) { must(d.t, os.RemoveAll(d.path("etc"))); time.Sleep(usualWait); d.write(path, 2) },
			func(d desk) { d.write("new/panel/config.toml", 3); d.rename("etc", "old"); d.rename("new", "etc") },
			func(d desk) { d.write(path, 4) },
		},
		"links": {first,
			func(d desk) { d.write("v1/c", 2); d.link("v1", "now"); d.link("../../now/c", path) },
			func(d desk) { d.write("v1/tmp", 3); d.rename("v1/tmp", "v1/c") },
			func(d desk) { d.write("v2/c", 4); d.link(d.path("v2"), "now") },
			func(d desk) { must(d.t, os.Link(d.path("v2/c"), d.path("hard"))); d.write("hard", 5) },
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d, reports := desk{t, t.TempDir()}, make(chan string, 100)
			ctx, cancel := context.WithCancel(t.Context())
			var watching sync.WaitGroup
			defer watching.Wait()
			defer cancel()
			file := config(d.path(path), settings.ReadFile, func(report string) { reports <- report })
			watching.Go(func() { file.Watch(ctx, nil) })
			time.Sleep(fileTiming.quiet) // so that, as a rule, the watch begins without any folder
			for i, edit := range edits {
				edit(d)
				for got := ""; got != fmt.Sprint(i+1); {
					select {
					case got = <-reports:
					case <-time.After(20 * time.Second):
						t.Fatalf("edit %d went unnoticed; the last report was %q", i+1, got)
					}
				}
			}
		})
	}
}

func TestWatcherKnowsAnOpenFileAndIgnoresOthers(t *testing.T) {
	d := desk{t, t.TempDir()}
	d.write("config.toml", 1)
	n := newWatcher(d.path("config.toml"))
	defer n.close()
	if n.follow(); !n.reliable {
		t.Fatal("inotify is not available")
	}
	if n.enter(d.path("missing")); !n.reliable {
		t.Error("a missing folder would be polled")
	}
	d.write(".config.toml.swp", 2)
	select {
	case <-n.events:
		t.Error("woken by another file")
	case <-time.After(fileTiming.quiet):
	}
	await := func(writing bool) {
		t.Helper()
		for n.writing.Load() != writing {
			select {
			case <-n.events:
			case <-time.After(20 * time.Second):
				t.Fatalf("writing stays %v", !writing)
			}
		}
	}
	f, err := os.Create(d.path("config.toml"))
	must(t, err)
	await(true)
	must(t, f.Close())
	await(false)
}

func TestFolderFollowsItsFilesAndSubfolders(t *testing.T) {
	if testing.Short() {
		t.Skip("waits for the real clock")
	}
	t.Parallel()
	d, scans := desk{t, t.TempDir()}, make(chan string, 100)
	dir := d.path("state/patterns")
	ctx, cancel := context.WithCancel(t.Context())
	var watching sync.WaitGroup
	defer watching.Wait()
	defer cancel()
	watching.Go(func() {
		Folder(ctx, dir, func(enter func(string)) {
			var speeds []any
			_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
				if err == nil && entry.IsDir() {
					enter(path)
				} else if err == nil {
					speeds = append(speeds, summary(settings.Reader{Panels: panels.Catalog}.Load(path)))
				}
				return nil
			})
			scans <- fmt.Sprint(speeds)
		})
	})
	await := func(want string) {
		t.Helper()
		for got := "nothing"; got != want; {
			select {
			case got = <-scans:
			case <-time.After(20 * time.Second):
				t.Fatalf("the last scan found %s, want %s", got, want)
			}
		}
	}
	await("[]")
	d.write("state/patterns/a", 1)
	d.write("state/patterns/b/c/d", 2)
	await("[1 2]")
	d.write("state/patterns/b/c/d", 3)
	await("[1 3]")
	d.write("state/new/e", 4)
	d.rename("state/patterns", "state/old")
	d.rename("state/new", "state/patterns")
	await("[4]")
	must(t, os.RemoveAll(d.path("state")))
	await("[]")
	d.write("state/patterns/f", 5)
	await("[5]")

	d.write("state/state.json", 6)
	select {
	case <-scans:
		t.Error("a file beside the folder caused a scan")
	case <-time.After(2 * folderTiming.quiet):
	}
}
