package daemon

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"lifepanel/input"
	"lifepanel/internal/app"
	"lifepanel/internal/autopilot"
	"lifepanel/internal/daemon/control"
	"lifepanel/internal/files/store"
	"lifepanel/internal/hardware/panels"
	"lifepanel/internal/library"
	"lifepanel/internal/settings"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var pressKnob = input.Gesture{Kind: input.Press, Control: input.Knob}

// world is the hardware and systemd around a daemon under test.
type world struct {
	*daemon
	t        testing.TB
	gestures chan input.Gesture
	ended    chan struct{}
	err      error // from run, once ended is closed

	mu           sync.Mutex
	journal      strings.Builder
	events       []string // hardware opened and closed; the latest only
	open         *fakePanel
	broken       error         // returned by every open and draw
	slow         time.Duration // taken by every draw
	explode      bool          // a draw panics
	scanStopped  bool
	onBrightness func(int)
	opens, pings int
	ready        bool
	status       string
}

func (w *world) change(f func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	f()
}

func read[T any](w *world, field *T) T {
	w.mu.Lock()
	defer w.mu.Unlock()
	return *field
}

func (w *world) Write(line []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.journal.Write(line)
}

func (w *world) logged() string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.journal.String()
}

func (w *world) note(event string) {
	w.change(func() { w.events = append(w.events[max(len(w.events)-16, 0):], event) })
}

func parse(t testing.TB, config string) *settings.File {
	t.Helper()
	file, err := settings.Parse(panels.Catalog, "config.toml", []byte(config))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func start(t testing.TB, config string, adjust ...func(*parts)) *world {
	w := &world{t: t, gestures: make(chan input.Gesture), ended: make(chan struct{})}
	dir, log := t.TempDir(), newLogger(w)
	state, _, err := store.Open[app.Memory](dir, log)
	if err != nil {
		t.Fatal(err)
	}
	p := parts{
		log: log, logDropped: func() int64 { return 0 }, state: state, pilot: autopilot.NewPilot(1, 1), stateDir: dir,
		devices: devices{openPanel: w.openPanel, readControls: w.readControls, hasTerminal: func() bool { return false }},
		service: service{managed: true, watchdog: 16 * time.Second, notify: w.notify},
	}
	for _, f := range adjust {
		f(&p)
	}
	w.daemon = newDaemon(t.Context(), p)
	w.app = app.New(time.Now(), app.Options{
		Layers: settings.NewLayers(panels.Catalog, parse(t, config), nil, settings.Saved{}), Library: library.Builtin(), Pilot: p.pilot,
		About: func() app.About { return app.About{} }, Save: w.patterns.saveDrawing, KeepRecent: w.patterns.keepRecent, Background: w.background,
	})
	go func() {
		defer close(w.ended)
		w.err = w.run()
	}()
	t.Cleanup(func() { <-w.ended })
	return w
}

func (w *world) ask(r control.Request) control.Response {
	w.t.Helper()
	response, err := w.Handle(w.t.Context(), r)
	if err != nil {
		w.t.Fatal(err)
	}
	return response
}

func (w *world) state() *control.Status { return w.ask(control.Request{Op: control.OpStatus}).Status }

func (w *world) notify(state string) {
	w.change(func() {
		switch name, value, _ := strings.Cut(state, "="); name {
		case "READY":
			w.ready = true
		case "WATCHDOG":
			w.pings++
		case "STATUS":
			w.status = value
		}
	})
}

func (w *world) readControls(ctx context.Context, config input.Config, emit func(input.Gesture)) error {
	w.note(fmt.Sprint("take pin ", int(config.Play)))
	defer w.note(fmt.Sprint("free pin ", int(config.Play)))
	for {
		select {
		case <-ctx.Done():
			return nil
		case g := <-w.gestures:
			emit(g)
		}
	}
}

func (w *world) openPanel(config panels.Config) (panels.Device, error) {
	w.change(func() { w.opens++ })
	info, err := panels.Describe(config)
	if err = errors.Join(err, read(w, &w.broken)); err != nil {
		return nil, err
	}
	p := &fakePanel{w: w, kind: config.Type, picture: image.NewRGBA(image.Rect(0, 0, info.Width, info.Height))}
	w.note("open " + string(p.kind))
	w.change(func() { w.open = p })
	return p, nil
}

// fakePanel is a display.Healer and a display.Scanner. The world's lock guards it.
type fakePanel struct {
	w                        *world
	kind                     panels.Type
	picture                  *image.RGBA
	brightness, draws, heals int
	refreshes                uint64
}

func (p *fakePanel) String() string          { return string(p.kind) }
func (p *fakePanel) Halt() error             { return p.SetBrightness(0) }
func (p *fakePanel) ColorModel() color.Model { return color.RGBAModel }
func (p *fakePanel) Bounds() image.Rectangle { return p.picture.Rect }
func (p *fakePanel) Err() error              { return nil }

func (p *fakePanel) Draw(r image.Rectangle, src image.Image, at image.Point) error {
	time.Sleep(read(p.w, &p.w.slow))
	if read(p.w, &p.w.explode) {
		panic("the driver exploded")
	}
	p.w.change(func() {
		draw.Draw(p.picture, r, src, at, draw.Src)
		p.draws++
	})
	return read(p.w, &p.w.broken)
}

func (p *fakePanel) SetBrightness(percent int) error {
	p.w.change(func() { p.brightness = percent })
	if tell := read(p.w, &p.w.onBrightness); tell != nil {
		tell(percent)
	}
	return nil
}

func (p *fakePanel) Heal() error {
	p.w.change(func() { p.heals++ })
	return read(p.w, &p.w.broken)
}

func (p *fakePanel) Refreshes() uint64 {
	if !read(p.w, &p.w.scanStopped) {
		p.refreshes++
	}
	return p.refreshes
}

func (p *fakePanel) Close() error {
	p.w.note("close " + string(p.kind))
	p.w.change(func() { p.w.open, p.brightness = nil, 0 })
	return nil
}

func expect[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}
