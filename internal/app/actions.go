package app

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"lifepanel/internal/app/scene"
	"lifepanel/internal/app/ui"
	"lifepanel/internal/library"
	"lifepanel/internal/render/screen"
	"lifepanel/internal/settings"
	"lifepanel/patterns"
)

// Controls takes the owner's gestures, keys and mouse.
func (a *App) Controls() *ui.UI { return a.ui }

// Settings returns the settings in force.
func (a *App) Settings() settings.Settings { return a.set }

// TakeReverted reports, once, that Undo has taken settings back. The hardware's may be among them.
func (a *App) TakeReverted() bool {
	reverted := a.reverted
	a.reverted = false
	return reverted
}

// Await acts, and calls done once any board that this asked for is on show, or has failed.
func (a *App) Await(act func(), done func(error)) { a.director.Await(act, done) }

// Stop ends any slow work, when the app is no longer wanted.
func (a *App) Stop() { a.director.Stop() }

func (a *App) takeSettings() {
	a.set = a.layers.Settings()
	a.player.Follow(a.shown.night)
	a.followSchedule()
}

// follow takes up the layers' settings. It reports whether that has put an unsaved board aside.
func (a *App) follow(c scene.Change) bool {
	c.From = scene.BasisOf(&a.set)
	a.overrule(c)
	a.takeSettings()
	return a.director.Follow(c)
}

// overrule makes what the owner has just set show at once, though the run or the schedule has a value of its own.
func (a *App) overrule(c scene.Change) {
	look, onDevice := &a.director.Owners().Look, c.Revert != nil
	for _, key := range c.Asked {
		switch {
		case key == settings.Speed && !c.Turned:
			look.Speed, look.Tempo = 0, 0
		case key == settings.Speed:
			look.Speed = 0
		case key == settings.Palette:
			look.Palette = nil
		case key == settings.Zoom:
			look.Zoom = nil
		case key == settings.Brightness && onDevice:
			a.power.OverruleBrightness()
		case (key == settings.PlaylistKey || key == settings.Tour) && onDevice:
			a.power.OverrulePlaylist()
		case key.InSchedule():
			a.power.Obey()
		}
	}
}

// onDevice begins a change to some keys that Undo can take back.
func (a *App) onDevice(keys ...settings.Key) scene.Change {
	undo := a.layers.Undoer(keys...)
	return scene.Change{Asked: keys, Revert: func() {
		undo()
		a.takeSettings()
		a.reverted = true
	}}
}

func (a *App) choose(choices ...settings.Choice) {
	keys := make([]settings.Key, len(choices))
	for i, c := range choices {
		keys[i] = c.Key
	}
	change := a.onDevice(keys...)
	change.Turned = true
	for _, c := range choices {
		a.layers.Choose(c)
	}
	a.follow(change)
}

func (a *App) tellIfPutAside(putAside bool) {
	if putAside {
		a.ui.Screens.Notify(screen.Say("Board kept", "").With(screen.SaveIcon))
	}
}

// Set changes a setting on the device, and shows it.
func (a *App) Set(key settings.Key, value string) error {
	change := a.onDevice(key)
	if key == settings.Pattern && !settings.IsRandom(value) {
		e, err := a.director.Maker.Find(value)
		if err != nil {
			return err
		}
		a.layers.Choose(settings.PatternField.To(e.Name))
	} else if err := a.layers.Set(key, value); err != nil {
		return err
	}
	if key == settings.Speed {
		a.player.CutShort()
	}
	putAside := a.follow(change)
	a.ui.Announce(key)
	a.tellIfPutAside(putAside)
	return nil
}

// Reset forgets what was changed on the device, so that the owner's file
// decides again. With no keys it does so for all but the rules that they named.
func (a *App) Reset(keys ...settings.Key) {
	a.layers.Reset(keys...)
	if keys == nil || slices.Contains(keys, settings.Brightness) || slices.Contains(keys, settings.PlaylistKey) {
		a.power.Obey()
	}
	putAside := a.follow(scene.Change{})
	if len(keys) == 0 || !a.ui.Announce(keys[0]) {
		a.ui.Screens.Tell(screen.Say("Settings", "Reset"))
	}
	a.tellIfPutAside(putAside)
}

// SetConfig follows a new version of the owner's file.
func (a *App) SetConfig(file *settings.File) {
	changed := a.layers.SetFile(file)
	putAside := a.follow(scene.Change{Asked: changed})
	for _, key := range changed {
		if a.ui.Announce(key) {
			break
		}
	}
	a.tellIfPutAside(putAside)
}

// Renamed follows a pattern's change of name, without starting it again.
func (a *App) Renamed(old, now string) {
	if a.set.Life.Pattern == old {
		a.layers.Choose(settings.PatternField.To(now))
		a.takeSettings()
	}
	a.director.Renamed(old, now)
}

// ConfigFailed shows that the owner's file was refused.
func (a *App) ConfigFailed() { a.ui.Screens.Tell(screen.Warn("Config", "Error in config", "Error")) }

// SetLibrary follows a change in the owner's patterns folder.
func (a *App) SetLibrary(l *library.Library) { a.director.SetLibrary(l) }

// Load puts a pattern of the owner's on show.
func (a *App) Load(p *patterns.Pattern) error {
	err := a.director.Load(p)
	if err == nil {
		a.ui.Screens.Tell(screen.Say("Pattern", cmp.Or(p.Title, p.Name)))
	}
	return err
}

// Replay plays a record once, counting from 1.
func (a *App) Replay(number int) error {
	all := a.director.Records.All()
	if number < 1 || number > len(all) {
		return fmt.Errorf("there is no record %d among the %d that 'lifepanel ctl records' lists", number, len(all))
	}
	return a.ui.Replay(all[number-1])
}

// Pattern returns the live cells of the owner's board, whatever a menu shows in its place.
func (a *App) Pattern() *patterns.Pattern { return a.director.Pattern() }

// Saved shows the outcome of Options.Save.
func (a *App) Saved(name string, err error) {
	toast := screen.Say("Saved", name)
	if err != nil {
		toast = screen.Warn("Not saved", err.Error(), "Not saved")
	} else {
		a.director.Playlists.Saved()
	}
	a.ui.Screens.Tell(toast)
}

// Room returns the size of the owner's board, and of the largest pattern that can be played.
func (a *App) Room() (board, limit image.Point) {
	config := a.director.Maker.Config()
	return image.Pt(config.Width, config.Height), scene.Limit(&a.set)
}
