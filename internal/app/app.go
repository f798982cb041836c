// Package app is the appliance's state machine: what is running, what the
// controls do, and what the panel should show.
//
// It does no I/O, starts no goroutine and reads no clock. One goroutine owns an
// App; it calls Advance with the time, then any actions, then Frame, and sleeps
// until Wake.
package app

import (
	"image"
	"math/rand/v2"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/autopilot"
	"lifepanel/internal/library"
	"lifepanel/internal/render"
	"lifepanel/internal/settings"
	"lifepanel/patterns"
)

// Options is what an App needs from outside.
type Options struct {
	Layers  *settings.Layers
	Library *library.Library
	Pilot   *autopilot.Pilot
	Memory  Memory
	Seed    uint64
	// About tells the version, host name and addresses, for the info screen.
	About func() About
	// Save stores a drawing, without waiting, and reports later through App.Saved.
	Save func(*patterns.Pattern)
}

// About is what the info screen shows.
type About struct {
	Version, Host string
	Addresses     []string
}

// App is the whole state of the appliance.
type App struct {
	layers  *settings.Layers
	set     settings.Settings
	library *library.Library
	pilot   *autopilot.Pilot
	random  *rand.Rand
	about   func() About
	save    func(*patterns.Pattern)
	now     time.Time

	run *run
	// parked is the owner's run while a menu previews something else.
	parked *run
	paused bool
	pace   pace
	plan   plan
	// customRule is the last rule of the owner's that is no preset. It keeps a place in the rule button's round.
	customRule engine.Rule
	records    records

	power power
	ui    ui

	view   view
	unsent unsent
	counts counts
}

type counts struct{ turns, gestures, frames, runs int64 }

// view is the picture and when it must be made again.
type view struct {
	renderer *render.Renderer
	black    *image.RGBA
	stale    bool      // an action changed what is shown
	stepped  bool      // only the board moved on, which can wait for the panel's frame rate
	drawn    time.Time // when the last frame was made
	next     time.Time // when it changes by itself; zero if never
	dark     bool      // the last frame was black for want of light
}

// New returns the appliance as Options.Memory left it.
func New(now time.Time, o Options) *App {
	a := &App{
		layers: o.Layers, set: o.Layers.Settings(), library: o.Library, pilot: o.Pilot,
		random: rand.New(rand.NewPCG(o.Seed, 2)), about: o.About, save: o.Save, now: now,
	}
	a.fitPanel()
	a.recall(o.Memory)
	a.pace.restart(now, a.set.Life.Speed)
	a.Advance(now)
	return a
}

// Settings returns the settings in force.
func (a *App) Settings() settings.Settings { return a.set }

// fitPanel makes the renderer for the panel in the settings.
func (a *App) fitPanel() {
	panel := a.set.Panel
	a.view.renderer = render.New(panel.Width, panel.Height, panel.Mono)
	a.view.black = image.NewRGBA(image.Rect(0, 0, panel.Width, panel.Height))
	for alpha := 3; alpha < len(a.view.black.Pix); alpha += 4 {
		a.view.black.Pix[alpha] = 0xff
	}
	a.view.dark = false
}

func (a *App) restyle() {
	style := render.Style{
		Palette: a.set.Life.Palette, Zoom: a.zoomFor(a.run.board.Config()),
		Fade: a.set.Life.Fade, CrossFade: a.set.Life.CrossFade,
	}
	if a.power.night && a.set.Night.Palette != nil {
		style.Palette = *a.set.Night.Palette
	}
	a.view.renderer.SetStyle(style)
	a.view.stale = true
}

// Advance brings the appliance up to now, which never goes back on the monotonic clock.
func (a *App) Advance(now time.Time) {
	if a.running() {
		a.run.played += now.Sub(a.now)
	}
	a.now = now
	a.followNight()
	a.expireScreens()
	if a.running() {
		for range a.pace.due(now) {
			a.step(a.pace.interval())
		}
	}
	a.steer()
}

// running reports whether generations pass by themselves. A dark panel waits, to cost nothing.
func (a *App) running() bool {
	return (!a.paused || a.parked != nil) && a.Brightness() > 0 && !a.power.suspended
}

// Frame returns the picture, which the next call overwrites, or nil if the last one still stands.
func (a *App) Frame() *image.RGBA {
	a.coordinate()
	v := &a.view
	if a.Brightness() == 0 || a.power.suspended {
		wasDark := v.dark && !v.stale
		v.dark, v.stale = true, false
		if wasDark {
			return nil
		}
		return v.black
	}
	if due := a.frameDue(); !v.stale && !v.dark && (due.IsZero() || due.After(a.now)) {
		return nil
	}
	img, next := v.renderer.Frame(a.now, a.screen())
	v.stale, v.stepped, v.dark, v.drawn, v.next = false, false, false, a.now, next
	a.counts.frames++
	return img
}

// Redraw makes the next call of Frame return a picture.
func (a *App) Redraw() { a.view.stale = true }

// coordinate lets pace and search follow whatever the last actions changed.
func (a *App) coordinate() {
	if running := a.running(); running != a.pace.going || a.pace.speed != a.set.Life.Speed {
		a.pace.restart(a.now, a.set.Life.Speed)
		a.pace.going = running
		if !running {
			a.view.renderer.Paused(a.now)
		}
	}
	a.directSearch()
}

// frameDue returns when time alone calls for a new frame, or zero.
func (a *App) frameDue() time.Time {
	const fastest = 60 // frames a second
	due := a.view.next
	if a.view.stepped {
		due = a.now
	}
	rate := fastest
	if limit := a.set.Panel.MaxFPS; limit > 0 {
		rate = min(rate, limit)
	}
	if earliest := a.view.drawn.Add(time.Second / time.Duration(rate)); !due.IsZero() && due.Before(earliest) {
		return earliest
	}
	return due
}

// Wake returns when Advance is next needed, or zero if nothing will happen by itself. Call it after Frame.
func (a *App) Wake() time.Time {
	wake := earliest(a.nightWake(), a.screenWake())
	if !a.view.dark {
		wake = earliest(wake, a.frameDue())
	}
	if a.running() {
		wake = earliest(earliest(wake, a.pace.next()), a.steerWake())
	}
	return wake
}

// earliest takes the zero time for never.
func earliest(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}
