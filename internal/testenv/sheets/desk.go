package main

import (
	"fmt"
	"image"
	"time"

	"lifepanel/input"
	"lifepanel/internal/app"
	"lifepanel/internal/app/play"
	"lifepanel/internal/autopilot"
	"lifepanel/internal/hardware/panels"
	"lifepanel/internal/library"
	"lifepanel/internal/render/picture"
	"lifepanel/internal/settings"
	"lifepanel/patterns"
)

// desk is the appliance on a simulated clock.
type desk struct {
	*app.App
	pilot *autopilot.Pilot
	now   time.Time
	shown *image.RGBA
}

// newDesk takes the lines of the table [life], and any tables after it.
func newDesk(size image.Point, mono bool, life string, seed uint64) (*desk, error) {
	kind := map[bool]string{false: "none", true: "max7219"}[mono]
	config := fmt.Sprintf("[display]\ntype = %q\nwidth = %d\nheight = %d\n[life]\n%s\n", kind, size.X, size.Y, life)
	source := settings.Reader{Panels: panels.Catalog}
	file, err := source.Parse("the sheet's config", []byte(config))
	if err != nil {
		return nil, err
	}
	d := &desk{pilot: autopilot.NewPilot(seed, 0), now: time.Date(2030, time.June, 1, 12, 0, 0, 0, time.UTC)}
	d.App = app.New(d.now, app.Options{
		Layers: source.NewLayers(file, nil, settings.Saved{}), Library: library.Builtin(), Pilot: d.pilot, Seed: seed,
		About: func() app.About { return app.About{} }, Save: func(*patterns.Pattern) {}, KeepRecent: func(*patterns.Pattern) error { return nil },
	})
	d.draw()
	return d, nil
}

func (d *desk) draw() {
	if img := d.Frame(); img != nil {
		d.shown = img
	}
}

// wait does what the daemon does for that long, or until done says so.
func (d *desk) wait(length time.Duration, done func() bool) {
	for end := d.now.Add(length); d.now.Before(end) && (done == nil || !done()); d.draw() {
		const share = 8 // pieces of the pilot's work between two frames
		for pieces := 0; pieces < share && d.pilot.Work() > 0; pieces++ {
			continue
		}
		d.now = play.Earliest(d.Wake(), end)
		d.Advance(d.now)
	}
}

func (d *desk) do(gestures ...input.Gesture) {
	for _, g := range gestures {
		d.Controls().Gesture(g)
		d.draw()
	}
}

// after returns the panel as LEDs, once some time has passed.
func (d *desk) after(length time.Duration, scale int) *image.RGBA {
	d.wait(length, nil)
	return picture.LEDs(d.shown, scale)
}

// scene returns the scene on show after each of some waits, and what it was. It leaves the next scene on show.
func (d *desk) scene(scale int, waits ...time.Duration) (frames []*image.RGBA, about string) {
	first, began := d.Status(), d.now
	last := picture.LEDs(d.shown, scale)
	over := func() bool { return d.Runs() != first.Runs }
	for _, wait := range waits {
		if d.wait(wait, over); !over() {
			last = picture.LEDs(d.shown, scale)
		}
		frames = append(frames, last)
	}
	d.wait(time.Hour, over)
	return frames, fmt.Sprintf("%s under %s on %dx%d, for %v", first.Pattern, first.RuleName, first.Width, first.Height, d.now.Sub(began).Round(time.Second))
}
