// Package app is the appliance's state machine. It ties together the scene
// that plays, the player, the screens over the board, and the power.
//
// It does no I/O, starts no goroutine and reads no clock. One goroutine owns an
// App; it calls Advance with the time, then any actions, then Frame, and sleeps
// until Wake.
package app

import (
	"image"
	"time"

	"lifepanel/internal/app/play"
	"lifepanel/internal/app/power"
	"lifepanel/internal/app/scene"
	"lifepanel/internal/app/state"
	"lifepanel/internal/app/ui"
	"lifepanel/internal/autopilot"
	"lifepanel/internal/clock/zone"
	"lifepanel/internal/library"
	"lifepanel/internal/render/screen"
	"lifepanel/internal/settings"
	"lifepanel/patterns"
)

type (
	// Memory is the content of the state file.
	Memory = state.Memory
	// About is what the Info screen shows.
	About = ui.About
	// Warnings is slow to call, and may be called on any goroutine.
	Warnings = scene.Warnings
)

// Options is what an App needs from outside.
type Options struct {
	Layers  *settings.Layers
	Library *library.Library
	Pilot   *autopilot.Pilot
	Memory  Memory
	Seed    uint64
	About   func() About
	// Playlist, if not empty, is tried in place of what the settings and the schedule choose. It is not stored.
	Playlist string
	// Zone and TimeIsSet are as in power.Power.
	Zone      zone.Zone
	TimeIsSet func() bool
	// Boot tells this start of the system from any other. It may be empty.
	Boot string
	// Started is when the system's monotonic clock read 0, on the clock that Advance is given.
	Started time.Time
	// Background does slow work off the loop. If it is nil, the action that needs the work waits for it.
	Background play.Background
	// Save stores a drawing, without waiting, and reports later through App.Saved.
	Save func(*patterns.Pattern)
	// KeepRecent writes a drawing to the Recent folder. It is called off the loop.
	KeepRecent func(*patterns.Pattern) error
}

// App is the whole state of the appliance.
type App struct {
	set     settings.Settings // in force; the parts read it through a pointer
	changes Changes

	power    power.Power
	player   *play.Player
	director *scene.Director
	ui       *ui.UI

	boot    string
	started time.Time
	// What the last frame was made for.
	shown  light
	gauges screen.Gauges
}

// light is what the picture needs to know of the power.
type light struct {
	brightness int
	night      bool
}

// New returns the appliance as Options.Memory left it.
func New(now time.Time, o Options) *App {
	a := &App{set: o.Layers.Settings(), boot: o.Boot, started: o.Started}
	a.changes = Changes{app: a, layers: o.Layers}
	a.power = power.Power{Settings: &a.set, Off: o.Memory.Off, Zone: o.Zone, TimeIsSet: o.TimeIsSet}
	if o.Memory.Settings.Config == o.Layers.Saved().Config { // or else the schedule may be another
		a.power.Overruled = o.Memory.Overruled
	}
	a.power.Advance(now)
	a.power.RecallTime(&o.Memory, o.Boot)
	a.player = play.NewPlayer(now, &a.set, o.Pilot)
	screens, maker := new(ui.Screens), scene.Maker{Settings: &a.set, Library: o.Library, Pilot: o.Pilot, Time: &a.power}
	a.director = scene.NewDirector(a.player, screens, maker, o.Playlist, o.Seed)
	a.ui = ui.New(ui.Parts{
		Settings: &a.set, Power: &a.power, Player: a.player, Director: a.director,
		Choose: a.changes.choose, ChooseAndGoOn: a.changes.chooseAndGoOn, SetUp: a.changes.backToSetUp,
		About: o.About, Save: o.Save,
	}, screens)
	a.director.Recent.File = o.KeepRecent
	a.takeSchedule()
	a.director.Recall(o.Memory)
	a.director.Asides.Timer.Recall(o.Memory.Timer, o.Boot, o.Started)
	a.director.Changed = a.director.Changed || a.power.Synchronised() && o.Memory.TimeKnownIn != o.Boot
	a.director.SetBackground(o.Background) // only now, since there must be a first run
	a.Advance(now)
	return a
}

// Advance brings the appliance up to now, which never goes back on the monotonic clock.
func (a *App) Advance(now time.Time) {
	a.player.Tick(now)
	synchronised := a.power.Synchronised()
	if a.power.Advance(now); a.power.Synchronised() != synchronised {
		a.director.Changed = true
		a.director.TimeChanged()
	}
	a.director.Asides.Timer.Ring()
	a.takePower()
	a.takeSchedule()
	a.ui.Screens.Expire()
	a.player.Advance(a.running())
	a.director.Steer(a.running(), a.power.Lit())
}

// running reports whether generations pass by themselves. A dark panel waits, to cost nothing.
func (a *App) running() bool { return a.director.Playing() && a.power.Lit() }

func (a *App) takeSchedule() { a.director.Schedule(a.power.Scheduled().Playlist) }

// SetZone takes up a change of time zone.
func (a *App) SetZone(z zone.Zone) {
	a.power.Zone = z
	a.director.TimeChanged()
	a.takeSchedule()
}

// Sense takes a reading of the light sensor, and returns how long to wait for the next.
func (a *App) Sense(lux float64) time.Duration { return a.power.Sense(lux) }

// LoseSensor goes back to the set brightness.
func (a *App) LoseSensor() { a.power.LoseSensor() }

// Lit reports whether anything can be seen.
func (a *App) Lit() bool { return a.power.Lit() }

func (a *App) takePower() {
	a.power.Needed, a.power.Glancing = a.director.Asides.Waking(), a.director.Interludes.Showing(scene.Glance)
	if now := (light{a.power.Brightness(), a.power.Night()}); now != a.shown {
		a.shown = now
		a.player.SetNight(now.night)
	}
}

// Frame returns the picture, which the next call overwrites, or nil if the last one still stands.
func (a *App) Frame() *image.RGBA {
	for range 2 { // since a message that woke the panel may give way to one that does not
		a.takePower()
		a.director.Asides.Steer(a.power.Lit(), a.ui.Screens.Free())
	}
	if gauges, _ := a.director.Asides.Gauges(); gauges != a.gauges && a.power.Lit() {
		a.gauges = gauges
		a.Redraw()
	}
	a.player.SetRunning(a.running(), a.ui.Screens.Covered())
	a.director.DirectSearch(a.running())
	return a.player.Frame(a.power.Lit(), a.overlay)
}

// overlay adds the gauges to the screen, unless the owner needs all of the panel for that.
func (a *App) overlay() screen.Screen {
	if a.gauges == (screen.Gauges{}) || !a.ui.Screens.Free() {
		return a.ui.Screens.Overlay()
	}
	return &screen.Gauged{Screen: a.ui.Screens.Overlay(), Gauges: a.gauges}
}

// Wake returns when Advance is next needed, or zero if nothing will happen by itself. Call it after Frame.
func (a *App) Wake() time.Time {
	return play.Earliest(a.wakeWithoutFrames(), a.player.Picture.Wake(a.player.Now()))
}

func (a *App) wakeWithoutFrames() time.Time {
	wake := play.Earliest(a.power.Wake(), a.ui.Screens.Wake(), a.director.Wake(a.power.Lit()), a.director.Asides.Wake(a.power.Lit()))
	if a.running() {
		wake = play.Earliest(wake, a.player.Wake())
	}
	return wake
}

// Redraw makes the next call of Frame return a picture.
func (a *App) Redraw() { a.player.Picture.Repaint() }

// Brightness returns the brightness for the panel at this moment, in percent.
func (a *App) Brightness() int { return a.power.Brightness() }

// Suspend stops or resumes everything, while the panel is lent or none is configured.
func (a *App) Suspend(suspended bool) {
	a.power.Suspended = suspended
	a.Redraw()
}

// TakeMemory returns the memory if it is time to store it.
func (a *App) TakeMemory() (Memory, bool) {
	if !a.director.TakeChanged() {
		return Memory{}, false
	}
	return a.memory(a.director.Paused() || a.power.Off), true
}

// FinalMemory returns the memory for a clean stop, with the board as it stands.
func (a *App) FinalMemory() Memory { return a.memory(true) }

func (a *App) memory(standing bool) Memory {
	m := Memory{Settings: a.changes.layers.Saved(), Off: a.power.Off, Overruled: a.power.Overruled}
	m.Timer = a.director.Asides.Timer.Store(a.boot, a.started)
	a.power.StoreTime(&m, a.boot)
	a.director.Store(&m, standing)
	return m
}
