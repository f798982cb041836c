package settings

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"sync"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"lifepanel/internal/hardware/panels"
)

// fakeFile is a file and its notifier, in simulated time.
type fakeFile struct {
	deaf
	stir   chan struct{} // nil makes the watcher poll
	reload chan os.Signal

	mu      sync.Mutex
	text    string
	writing bool
	reads   int
	reports []string
}

const absent = "(no file)"

func (f *fakeFile) stirs() <-chan struct{} { return f.stir }
func (f *fakeFile) aim() bool              { return f.stir != nil }

func (f *fakeFile) beingWritten() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.writing
}

func (f *fakeFile) read(string) ([]byte, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.reads++; f.text == absent {
		return nil, fs.ErrNotExist
	}
	return []byte(f.text), nil
}

func summary(file *File, err error) string {
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "missing"
	case err != nil:
		return "bad"
	}
	return fmt.Sprint(file.Settings().Life.Speed)
}

func (f *fakeFile) watch(ctx context.Context) {
	w := watcher{catalog: panels.Catalog, notifier: f, read: f.read, changed: func(file *File, err error) {
		f.mu.Lock()
		defer f.mu.Unlock()
		f.reports = append(f.reports, summary(file, err))
	}}
	w.run(ctx, f.reload)
}

// A stage is what the file holds for a number of milliseconds.
type stage struct {
	text    string
	ms      time.Duration
	writing bool
}

func (f *fakeFile) play(stages ...stage) (reports []string, reads int) {
	for _, s := range stages {
		f.mu.Lock()
		f.text, f.writing = s.text, s.writing
		f.mu.Unlock()
		if f.stir != nil {
			f.stir <- struct{}{}
		}
		time.Sleep(s.ms * time.Millisecond)
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Clone(f.reports), f.reads
}

func TestWatcherWaitsForASaveToSettle(t *testing.T) {
	const old, next = "life.speed = 25\n", "life.speed = 36\n"
	done := stage{text: next, ms: 999}
	for name, c := range map[string]struct {
		stages []stage
		want   string
	}{
		"plain save":           {[]stage{done}, "[25 36]"},
		"saved unchanged":      {[]stage{{text: "", ms: 20}, {text: old, ms: 9000}}, "[25]"},
		"empty for a while":    {[]stage{{text: "", ms: 1500}, done}, "[25 36]"},
		"missing for a while":  {[]stage{{text: absent, ms: 1500}, done}, "[25 36]"},
		"half written":         {[]stage{{text: next[:14], ms: 100}, done}, "[25 36]"},
		"half written, slowly": {[]stage{{text: old[:14], ms: 500}, {text: next[:9], ms: 500}, done}, "[25 36]"},
		"still open":           {[]stage{{next[:14], 4000, true}, done}, "[25 36]"},
		"never closed":         {[]stage{{next, 6000, true}}, "[25 36]"},
		"end deleted":          {[]stage{{text: old[:14], ms: 999}}, "[25 2]"},
		"emptied":              {[]stage{{text: "", ms: 3000}}, "[25 bad]"},
		"only a comment":       {[]stage{{text: "#", ms: 999}}, "[25 10]"},
		"mistake, then mended": {[]stage{{text: "speed", ms: 999}, {text: old, ms: 999}}, "[25 bad 25]"},
		"gone, then back":      {[]stage{{text: absent, ms: 9000}, {text: old, ms: 999}}, "[25 missing 25]"},
		"touched all the time": {slices.Repeat([]stage{{text: next, ms: 10}}, 90), "[25 36]"},
	} {
		for _, stir := range []bool{true, false} {
			synctest.Test(t, func(t *testing.T) {
				f := &fakeFile{text: old}
				if stir {
					f.stir = make(chan struct{})
				}
				go f.watch(t.Context())
				time.Sleep(time.Second)
				if got, _ := f.play(c.stages...); fmt.Sprint(got) != c.want {
					t.Errorf("%s (notified: %v): reported %v, want %s", name, stir, got, c.want)
				}
			})
		}
	}
}

func TestWriterThatFinishesJustAfterAReadDoesNotVouchForIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := &fakeFile{text: "life.speed = 3", writing: true}
		w := watcher{catalog: panels.Catalog, notifier: f, read: f.read, changed: func(file *File, err error) { t.Errorf("reported %s", summary(file, err)) }}
		w.look()
		time.Sleep(time.Second)
		w.read = func(path string) ([]byte, error) {
			defer func() { f.text, f.writing = "life.speed = 36", false }()
			return f.read(path)
		}
		w.look()
	})
}

func TestWatcherIdlesAndReloads(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := &fakeFile{text: absent, stir: make(chan struct{}), reload: make(chan os.Signal)}
		go f.watch(t.Context())
		for _, text := range []string{absent, "life.speed = 3"} {
			_, before := f.play(stage{text: text, ms: 1000})
			time.Sleep(24 * time.Hour)
			if _, after := f.play(); after != before {
				t.Errorf("%d reads in a quiet day", after-before)
			}
		}
		f.reload <- syscall.SIGHUP
		time.Sleep(time.Second)
		if got, _ := f.play(); fmt.Sprint(got) != "[3 3]" {
			t.Errorf("reported %v", got)
		}
	})
}
