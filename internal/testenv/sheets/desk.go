package main

import (
	"fmt"
	"image"
	"slices"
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

// work gives the pilot its share of the time between two frames.
func (d *desk) work() {
	for pieces := 0; pieces < 8 && d.pilot.Work() > 0; pieces++ {
		continue
	}
}

// wait does what the daemon does for that long.
func (d *desk) wait(length time.Duration) {
	for end := d.now.Add(length); d.now.Before(end); d.draw() {
		d.work()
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
	d.wait(length)
	return picture.LEDs(d.shown, scale)
}

// skip is wait with few frames drawn, which is many times quicker. It reports whether the same run is still on show.
func (d *desk) skip(length time.Duration) bool {
	const stride, strides = 50 * time.Millisecond, 10 // the longest that is no stall, and how many lie between frames
	runs := d.Runs()
	for i := 1; i <= int(length/stride) && d.Runs() == runs; i++ {
		d.work()
		d.now = d.now.Add(stride)
		if d.Advance(d.now); i%strides == 1 || i == int(length/stride) {
			d.draw()
		}
	}
	return d.Runs() == runs
}

// scene returns some moments of the scene on show, spread over its length, and what it was. The last
// frame comes just after the one before it, to show how much moves. It leaves the next scene on show.
func (d *desk) scene(scale, moments int) (frames []*image.RGBA, about string) {
	const apart, blink = 1150 * time.Millisecond, 150 * time.Millisecond
	first, began := d.Status(), d.now
	var seen [][2]*image.RGBA
	shown := func() *image.RGBA {
		frame := *d.shown
		frame.Pix = slices.Clone(frame.Pix)
		return &frame
	}
	for d.skip(apart) && d.now.Sub(began) < time.Hour {
		if before := shown(); d.skip(blink) {
			seen = append(seen, [2]*image.RGBA{before, shown()})
		} else {
			break
		}
	}
	if seen == nil {
		seen = append(seen, [2]*image.RGBA{shown(), shown()})
	}
	for i := range moments {
		pair := seen[(2*i+1)*len(seen)/(2*moments)]
		if frames = append(frames, picture.LEDs(pair[0], scale)); i == moments-1 {
			frames = append(frames, picture.LEDs(pair[1], scale))
		}
	}
	name := first.Pattern
	if name == settings.RandomPattern {
		name = first.RuleName
	}
	return frames, fmt.Sprintf("%s %dx%d %.0fs", name, first.Width, first.Height, d.now.Sub(began).Seconds())
}
