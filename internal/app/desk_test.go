package app

import (
	"encoding/json"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"lifepanel/input"
	"lifepanel/internal/app/play"
	"lifepanel/internal/app/state"
	"lifepanel/internal/app/ui"
	"lifepanel/internal/autopilot"
	"lifepanel/internal/hardware/panels"
	"lifepanel/internal/library"
	"lifepanel/internal/render/screen"
	"lifepanel/internal/settings"
	"lifepanel/patterns"
)

var noon = time.Date(2030, time.June, 1, 12, 0, 0, 0, time.UTC)

// desk is an appliance with a simulated clock and a pilot that works at once.
type desk struct {
	*App
	pilot     *autopilot.Pilot
	t         testing.TB
	shown     *image.RGBA
	drawn     []*patterns.Pattern // handed to Save
	recent    []*patterns.Pattern // handed to KeepRecent
	cardFault error               // for KeepRecent to return
	pen       screen.Canvas       // as last seen by the search for what can be reached
	jobs      []func() func()     // slow work that a test has put off
	stored    int                 // how often the memory was due
	// mostPieces, unless it is 0, bounds the pilot's work between two wakes.
	mostPieces int
}

func panel(width, height int) string {
	return fmt.Sprintf("[display]\ntype = 'none'\nwidth = %d\nheight = %d\n", width, height)
}

const matrix = "[display]\ntype = 'max7219'\nwidth = 32\nheight = 8\n"

func parse(t testing.TB, config string) *settings.File {
	t.Helper()
	file, err := settings.Parse(panels.Catalog, "config.toml", []byte(config))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func newDesk(t testing.TB, config string) *desk { return boot(t, parse(t, config), Memory{}, noon) }

func boot(t testing.TB, file *settings.File, memory Memory, now time.Time) *desk {
	d := &desk{t: t, pilot: autopilot.NewPilot(1, 0)}
	d.App = New(now, d.options(file, memory))
	return d
}

func (d *desk) options(file *settings.File, memory Memory) Options {
	return Options{
		Layers: settings.NewLayers(panels.Catalog, file, nil, memory.Settings), Library: library.Builtin(),
		Pilot: d.pilot, Memory: memory, Seed: 1,
		About: func() About { return About{Version: "1.0", Host: "desk", Addresses: []string{"192.0.2.7"}} },
		Save:  func(p *patterns.Pattern) { d.drawn = append(d.drawn, p) },
		KeepRecent: func(p *patterns.Pattern) error {
			if d.cardFault == nil {
				d.recent = append(d.recent, p)
			}
			return d.cardFault
		},
	}
}

func (d *desk) fitting() []*library.Entry {
	return slices.DeleteFunc(slices.Clone(d.director.Maker.Library.Entries()), func(e *library.Entry) bool { return !e.Fits(d.director.Maker.Room()) })
}

// warnings returns them all in one text.
func (d *desk) warnings() string { return fmt.Sprint(d.Warnings()()) }

// useFolder gives the owner those pattern files.
func (d *desk) useFolder(files map[string]string) string {
	dir := d.t.TempDir()
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			d.t.Fatal(err)
		}
	}
	d.SetLibrary(library.Scan(dir))
	return dir
}

func (d *desk) run() *play.Run       { return d.player.Run }
func (d *desk) now() time.Time       { return d.player.Now() }
func (d *desk) screens() *ui.Screens { return d.ui.Screens }

// putOff keeps slow work from now on until the test does it.
func (d *desk) putOff() {
	d.director.SetBackground(func(work func() func()) { d.jobs = append(d.jobs, work) })
}

// finish does all slow work, and any that follows from it.
func (d *desk) finish() {
	for len(d.jobs) > 0 {
		d.work()
	}
}

// origin is that of the run as it would be stored.
func (d *desk) origin() (origin state.Origin) {
	if run := d.FinalMemory().Run; run != nil {
		origin = run.Origin
	}
	return origin
}

// reboot starts again from the memory, by way of JSON as the state file does.
func (d *desk) reboot(config string, memory Memory) *desk {
	d.t.Helper()
	data, err := json.Marshal(memory)
	var read Memory
	if err == nil {
		err = json.Unmarshal(data, &read)
	}
	if err != nil {
		d.t.Fatal(err)
	}
	return boot(d.t, parse(d.t, config), read, d.now())
}

// publish does what the daemon does after every action and wake.
func (d *desk) publish() {
	if img := d.Frame(); img != nil {
		d.shown = img
	}
	if _, due := d.TakeMemory(); due {
		d.stored++
	}
}

// tick sleeps until the appliance wants waking, or until limit.
func (d *desk) tick(limit time.Time) {
	d.t.Helper()
	d.publish()
	for pieces := 1; d.pilot.Work() > 0 && pieces != d.mostPieces; {
		pieces++
	}
	wake := play.Earliest(d.Wake(), limit)
	if wake.Before(d.now()) {
		d.t.Fatalf("asked to wake %v in the past", d.now().Sub(wake))
	}
	d.Advance(wake)
}

func (d *desk) wait(duration time.Duration) {
	d.t.Helper()
	end := d.now().Add(duration)
	for d.now().Before(end) {
		d.tick(end)
	}
	d.publish()
}

func (d *desk) until(what string, within time.Duration, happened func() bool) {
	d.t.Helper()
	for end := d.now().Add(within); !happened(); d.tick(end) {
		if !d.now().Before(end) {
			d.t.Fatalf("%s did not happen within %v", what, within)
		}
	}
}

func press(c input.Control) input.Gesture { return input.Gesture{Kind: input.Press, Control: c} }
func hold(c input.Control) input.Gesture  { return input.Gesture{Kind: input.Hold, Control: c} }
func twist(steps int) input.Gesture {
	return input.Gesture{Kind: input.Turn, Control: input.Knob, Steps: steps}
}

func (d *desk) do(gestures ...input.Gesture) {
	for _, g := range gestures {
		d.ui.Gesture(g)
		d.publish()
	}
}

func (d *desk) mustSet(key settings.Key, value string) {
	d.t.Helper()
	if err := d.changes.Set(key, value); err != nil {
		d.t.Fatal(err)
	}
}

func (d *desk) load(rle string) {
	d.t.Helper()
	p, err := patterns.Read(strings.NewReader(rle), "test.rle")
	if err == nil {
		err = d.Load(p)
	}
	if err != nil {
		d.t.Fatal(err)
	}
}

// point turns the knob to the row of the open list that has the label.
func (d *desk) point(label string) {
	d.t.Helper()
	menu, ok := d.screens().Top().(*screen.Menu)
	if !ok {
		d.t.Fatalf("looking for %q on %s", label, d.screens().Name())
	}
	at := slices.IndexFunc(menu.Items, func(item screen.Item) bool { return strings.EqualFold(item.Label, label) })
	if at < 0 {
		d.t.Fatalf("no %q among %v", label, menu.Items)
	}
	d.do(twist(at - menu.Selected))
}

var menuGroups = map[string][]string{
	"Board":    {"Previous", "Next", "Random", "Restart", "Clear", "Edit rule", "Keep rule"},
	"Look":     {"Palette", "Zoom", "Pan", "Follow"},
	"Settings": {"Speed", "World", "Edges", "Density", "Max age", "Autopilot", "Lock"},
	"About":    {"Records", "Stats", "Info"},
}

// pick chooses those rows in turn, opening the menu and a group in it first if need be.
func (d *desk) pick(labels ...string) {
	d.t.Helper()
	if !d.screens().Busy() {
		d.do(press(input.Knob))
	}
	if d.screens().Name() == "menu" {
		for group, members := range menuGroups {
			if slices.Contains(members, labels[0]) {
				labels = append([]string{group}, labels...)
			}
		}
	}
	for _, label := range labels {
		d.point(label)
		d.do(press(input.Knob))
	}
}

// toast returns the words on the panel, or "".
func (d *desk) toast() string {
	if toast, ok := d.screens().Overlay().(*screen.Toast); ok {
		return strings.TrimSpace(toast.Label + " " + toast.Value)
	}
	return ""
}

func expect[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}
