package app

import (
	"slices"

	"lifepanel/internal/app/playlist"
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
	c.app.takeSchedule()
}

// apply puts the layers' settings into force.
func (c *Changes) apply(change scene.Change) {
	change.From = scene.BasisOf(&c.app.set)
	// What the owner sets on the device shows at once, though the schedule has a value of its own.
	for _, key := range change.Asked {
		switch onDevice := change.Revert != nil; {
		case key == settings.Brightness && onDevice:
			c.app.power.OverruleBrightness()
		case (key == settings.PlaylistKey || key == settings.Tour) && onDevice:
			c.app.power.OverrulePlaylist()
		case key.InSchedule():
			c.app.power.Obey()
		}
	}
	c.takeSettings()
	c.app.director.SettingsChanged(change)
}

// onDevice begins a change that Undo can take back, to some keys or to all. The lock is no part of that.
func (c *Changes) onDevice(keys ...settings.Key) scene.Change {
	if slices.Contains(keys, settings.Lock) {
		return scene.Change{Asked: keys}
	}
	undo, overruled := c.layers.Undoer(keys...), c.app.power.Overruled
	return scene.Change{Asked: keys, Revert: func() {
		undo()
		c.app.power.Overruled, c.reverted = overruled, true
		c.takeSettings()
	}}
}

func (c *Changes) choose(choices ...settings.Choice) {
	change := c.chosen(choices)
	change.Turned = true
	c.apply(change)
}

func (c *Changes) chooseAndGoOn(choices ...settings.Choice) {
	change := c.chosen(choices)
	change.GoesOn = true
	c.apply(change)
}

// backToSetUp lets the config and the schedule decide the show again, and plays what they name.
func (c *Changes) backToSetUp() {
	keys := settings.ShowKeys()
	change := scene.Change{Revert: c.onDevice(keys...).Revert, GoesOn: true}
	c.layers.Reset(keys...)
	c.app.power.Obey()
	c.apply(change)
}

// chosen makes some choices on the device, and returns the change that has yet to be applied.
func (c *Changes) chosen(choices []settings.Choice) scene.Change {
	keys := make([]settings.Key, len(choices))
	for i, choice := range choices {
		keys[i] = choice.Key
	}
	change := c.onDevice(keys...)
	for _, choice := range choices {
		c.layers.Choose(choice)
	}
	return change
}

// Set changes a setting on the device, and shows it.
func (c *Changes) Set(key settings.Key, value string) error {
	if set := c.app.director.Maker.Settings; key == settings.PlaylistKey {
		name, _ := set.ParsePlaylist(value) // the layers report an unknown name
		if err := playlist.Problem(set, name); err != nil {
			return err
		}
	}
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
	c.apply(change)
	c.app.ui.Announce(key)
	return nil
}

// Reset forgets what was changed on the device, so that the owner's file
// decides again. With no keys it does so for all but the rules that they named.
func (c *Changes) Reset(keys ...settings.Key) {
	change := scene.Change{Revert: c.onDevice(keys...).Revert}
	c.layers.Reset(keys...)
	// Forgetting a pattern or a rule is not choosing one, so it takes nothing over from a playlist.
	change.GoesOn = c.app.director.Listed() && scene.BasisOf(new(c.layers.Settings())) != scene.BasisOf(&c.app.set)
	if keys == nil || slices.Contains(keys, settings.Brightness) || slices.Contains(keys, settings.PlaylistKey) {
		c.app.power.Obey()
	}
	c.apply(change)
	if len(keys) == 0 || !c.app.ui.Announce(keys[0]) {
		c.app.ui.Screens.Tell(screen.Say("Settings", "Reset"))
	}
}

// SetConfig takes up a new version of the owner's file.
func (c *Changes) SetConfig(file *settings.File) { c.applyFiles(c.layers.SetFile(file)) }

// SetTables takes up a change in the rule tables that the settings name.
func (c *Changes) SetTables(tables settings.Tables) { c.applyFiles(c.layers.SetTables(tables)) }

// Saved returns the settings as they are stored, with those that are being skipped.
func (c *Changes) Saved() settings.Saved { return c.layers.Saved() }

func (c *Changes) applyFiles(changed []settings.Key) {
	c.apply(scene.Change{Asked: changed})
	for _, key := range changed {
		if c.app.ui.Announce(key) {
			break
		}
	}
}

// Renamed takes up a pattern's change of name, without starting it again.
func (c *Changes) Renamed(old, now string) {
	c.layers.RenamePattern(old, now)
	c.takeSettings()
	c.app.director.Renamed(old, now)
}

// ConfigFailed shows that the owner's file was refused.
func (c *Changes) ConfigFailed() {
	c.app.ui.Screens.Tell(screen.Warn("Config", "Error in config", "Error"))
}
