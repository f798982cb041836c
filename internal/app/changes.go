package app

import (
	"slices"

	"lifepanel/internal/app/scene"
	"lifepanel/internal/render/screen"
	"lifepanel/internal/settings"
)

// Changes puts a change of settings into force, wherever it comes from, and tells the owner of it.
type Changes struct {
	app      *App
	layers   *settings.Layers
	reverted bool // until TakeReverted
}

// TakeReverted reports, once, that Undo has taken settings back. The hardware's may be among them.
func (c *Changes) TakeReverted() bool {
	reverted := c.reverted
	c.reverted = false
	return reverted
}

func (c *Changes) takeSettings() {
	c.app.set = c.layers.Settings()
	c.app.player.Follow(c.app.shown.night)
	c.app.followSchedule()
}

// follow takes up the layers' settings. It reports whether that has put an unsaved board aside.
func (c *Changes) follow(change scene.Change) bool {
	change.From = scene.BasisOf(&c.app.set)
	c.overrule(change)
	c.takeSettings()
	return c.app.director.Follow(change)
}

// overrule makes what the owner has just set show at once, though the run or the schedule has a value of its own.
func (c *Changes) overrule(change scene.Change) {
	look, onDevice := &c.app.director.Owners().Look, change.Revert != nil
	for _, key := range change.Asked {
		switch {
		case key == settings.Speed && !change.Turned:
			look.Speed, look.Tempo = 0, 0
		case key == settings.Speed:
			look.Speed = 0
		case key == settings.Palette:
			look.Palette = nil
		case key == settings.Zoom:
			look.Zoom = nil
		case key == settings.Brightness && onDevice:
			c.app.power.OverruleBrightness()
		case (key == settings.PlaylistKey || key == settings.Tour) && onDevice:
			c.app.power.OverrulePlaylist()
		case key.InSchedule():
			c.app.power.Obey()
		}
	}
}

// onDevice begins a change to some keys that Undo can take back.
func (c *Changes) onDevice(keys ...settings.Key) scene.Change {
	undo := c.layers.Undoer(keys...)
	return scene.Change{Asked: keys, Revert: func() {
		undo()
		c.takeSettings()
		c.reverted = true
	}}
}

func (c *Changes) choose(choices ...settings.Choice) {
	keys := make([]settings.Key, len(choices))
	for i, choice := range choices {
		keys[i] = choice.Key
	}
	change := c.onDevice(keys...)
	change.Turned = true
	for _, choice := range choices {
		c.layers.Choose(choice)
	}
	c.follow(change)
}

func (c *Changes) tellIfPutAside(putAside bool) {
	if putAside {
		c.app.ui.Screens.Notify(screen.Say("Board kept", "").With(screen.SaveIcon))
	}
}

// Set changes a setting on the device, and shows it.
func (c *Changes) Set(key settings.Key, value string) error {
	change := c.onDevice(key)
	if key == settings.Pattern && !settings.IsRandom(value) {
		e, err := c.app.director.Maker.Find(value)
		if err != nil {
			return err
		}
		c.layers.Choose(settings.PatternField.To(e.Name))
	} else if err := c.layers.Set(key, value); err != nil {
		return err
	}
	if key == settings.Speed {
		c.app.player.CutShort()
	}
	putAside := c.follow(change)
	c.app.ui.Announce(key)
	c.tellIfPutAside(putAside)
	return nil
}

// Reset forgets what was changed on the device, so that the owner's file
// decides again. With no keys it does so for all but the rules that they named.
func (c *Changes) Reset(keys ...settings.Key) {
	c.layers.Reset(keys...)
	if keys == nil || slices.Contains(keys, settings.Brightness) || slices.Contains(keys, settings.PlaylistKey) {
		c.app.power.Obey()
	}
	putAside := c.follow(scene.Change{})
	if len(keys) == 0 || !c.app.ui.Announce(keys[0]) {
		c.app.ui.Screens.Tell(screen.Say("Settings", "Reset"))
	}
	c.tellIfPutAside(putAside)
}

// SetConfig follows a new version of the owner's file.
func (c *Changes) SetConfig(file *settings.File) { c.followFiles(c.layers.SetFile(file)) }

// SetTables follows a change in the rule tables that the settings name.
func (c *Changes) SetTables(tables settings.Tables) { c.followFiles(c.layers.SetTables(tables)) }

// Saved returns the settings as they are stored, with those that are being skipped.
func (c *Changes) Saved() settings.Saved { return c.layers.Saved() }

func (c *Changes) followFiles(changed []settings.Key) {
	putAside := c.follow(scene.Change{Asked: changed})
	for _, key := range changed {
		if c.app.ui.Announce(key) {
			break
		}
	}
	c.tellIfPutAside(putAside)
}

// Renamed follows a pattern's change of name, without starting it again.
func (c *Changes) Renamed(old, now string) {
	c.layers.RenamePattern(old, now)
	c.takeSettings()
	c.app.director.Renamed(old, now)
}

// ConfigFailed shows that the owner's file was refused.
func (c *Changes) ConfigFailed() {
	c.app.ui.Screens.Tell(screen.Warn("Config", "Error in config", "Error"))
}
