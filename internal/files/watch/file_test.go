package watch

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

	"go.uber.org/goleak"

	"lifepanel/internal/hardware/panels"
	"lifepanel/internal/settings"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// fakeFile is a file and its watcher, in simulated time.
type fakeFile struct {
	watcher // without events, it polls
	reload  chan os.Signal

	mu      sync.Mutex
	text    string
	reads   int
	reports []string
}

const absent = "(no file)"

func (f *fakeFile) read(string) ([]byte, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.reads++; f.text == absent {
		return nil, fs.ErrNotExist
	}
	return []byte(f.text), nil
}

func summary(file *settings.File, err error) string {
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "missing"
	case err != nil:
		return "bad"
	}
	return fmt.Sprint(file.Settings().Life.Speed)
}

func config(path string, read func(string) ([]byte, error), report func(string)) *File[*settings.File] {
	return &File[*settings.File]{Path: path, Read: read,
		Parse: func(data []byte, err error) (*settings.File, error) {
			return settings.Reader{Panels: panels.Catalog}.Reparse(path, data, err)
		},
		Changed: func(file *settings.File, err error) { report(summary(file, err)) }}
}

func (f *fakeFile) watch(ctx context.Context) {
	file := config("", f.read, func(report string) {
		f.mu.Lock()
		defer f.mu.Unlock()
		f.reports = append(f.reports, report)
	})
	f.follow = func() { f.reliable = f.events != nil }
	f.run(ctx, fileTiming, f.reload, func(reload bool) bool { return file.look(&f.watcher, reload) })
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
		f.text = s.text
		f.writing.Store(s.writing)
		f.mu.Unlock()
		if f.events != nil {
			f.events <- struct{}{}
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
		for _, notified := range []bool{true, false} {
			synctest.Test(t, func(t *testing.T) {
				f := &fakeFile{text: old}
				if notified {
					f.events = make(chan struct{})
				}
				go f.watch(t.Context())
				time.Sleep(time.Second)
				if got, _ := f.play(c.stages...); fmt.Sprint(got) != c.want {
					t.Errorf("%s (notified: %v): reported %v, want %s", name, notified, got, c.want)
				}
			})
		}
	}
}

func TestWriterThatFinishesJustAfterAReadDoesNotPassItAsWhole(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := &fakeFile{text: "life.speed = 3"}
		f.writing.Store(true)
		file := config("", f.read, func(report string) { t.Errorf("reported %s", report) })
		file.look(&f.watcher, false)
		time.Sleep(time.Second)
		file.Read = func(path string) ([]byte, error) {
			defer f.writing.Store(false)
			return f.read(path)
		}
		file.look(&f.watcher, false)
	})
}

func TestWatcherIdlesAndReloads(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := &fakeFile{text: absent, watcher: watcher{events: make(chan struct{})}, reload: make(chan os.Signal)}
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

func TestFolderIsScannedOnceQuietOrAfterTheLongestWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, start := &watcher{events: make(chan struct{}), follow: func() {}, reliable: true}, time.Now()
		scans := make(chan time.Duration, 100)
		go w.run(t.Context(), folderTiming, nil, func(bool) bool { scans <- time.Since(start); return false })
		time.Sleep(time.Second)
		for range 30 {
			w.events <- struct{}{}
			time.Sleep(130 * time.Millisecond)
		}
		time.Sleep(time.Hour)
		if got := fmt.Sprint(len(scans), <-scans, <-scans, <-scans); got != "3 0s 4s 5.02s" {
			t.Errorf("the number of scans, and their times: %s", got)
		}
	})
}
