package settings

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"lifepanel/internal/hardware/panels"
)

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
	const config = "etc/panel/config.toml"
	// Each edit makes the speed the number of that edit, from 1.
	first := func(d desk) { d.write(config, 1) }
	for name, edits := range map[string][]func(desk){
		"editors": {first,
			func(d desk) { d.write(config, 2) },
			func(d desk) { d.write(config+".tmp", 3); d.rename(config+".tmp", config) },
			func(d desk) { d.rename(config, config+"~"); d.write(config, 4) },
		},
		"folders": {first,
			func(d desk) { must(d.t, os.RemoveAll(d.path("etc"))); time.Sleep(soundWait); d.write(config, 2) },
			func(d desk) { d.write("new/panel/config.toml", 3); d.rename("etc", "old"); d.rename("new", "etc") },
			func(d desk) { d.write(config, 4) },
		},
		"links": {first,
			func(d desk) { d.write("v1/c", 2); d.link("v1", "now"); d.link("../../now/c", config) },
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
			watching.Go(func() {
				Watch(ctx, panels.Catalog, d.path(config), nil, func(f *File, err error) { reports <- summary(f, err) })
			})
			time.Sleep(rereadInterval) // so that, as a rule, the watch begins without any folder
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

func TestNotifierKnowsAnOpenFileAndIgnoresOthers(t *testing.T) {
	d := desk{t, t.TempDir()}
	d.write("config.toml", 1)
	n := newNotifier(d.path("config.toml"))
	defer n.close()
	if !n.aim() {
		t.Fatal("inotify is not available")
	}
	d.write(".config.toml.swp", 2)
	select {
	case <-n.stirs():
		t.Error("stirred by another file")
	case <-time.After(rereadInterval):
	}
	await := func(writing bool) {
		t.Helper()
		for n.beingWritten() != writing {
			select {
			case <-n.stirs():
			case <-time.After(20 * time.Second):
				t.Fatalf("beingWritten stays %v", !writing)
			}
		}
	}
	f, err := os.Create(d.path("config.toml"))
	must(t, err)
	await(true)
	must(t, f.Close())
	await(false)
}
