package app

import (
	"fmt"
	"image"

	"lifepanel/internal/app/play"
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

// follow takes up the layers' settings, of which those keys were just asked for.
func (a *App) follow(asked ...settings.Key) {
	old := scene.BasisOf(&a.set)
	a.set = a.layers.Settings()
	a.player.Picture.Follow(a.player.Now(), a.player.Run.Board, a.shown.night)
	a.director.Follow(old, asked...)
}

func (a *App) choose(c settings.Choice) {
	a.layers.Choose(c)
	a.follow(c.Key)
}

// Set changes a setting on the device, and shows it.
func (a *App) Set(key settings.Key, value string) error {
	if key == settings.Pattern && !settings.IsRandom(value) {
		p, err := a.director.Maker.Find(value)
		if err != nil {
			return err
		}
		value = p.Name
	}
	if err := a.layers.Set(key, value); err != nil {
		return err
	}
	a.follow(key)
	a.ui.Announce(key)
	return nil
}

// Reset forgets what was changed on the device, so that the owner's file decides again.
func (a *App) Reset() {
	a.layers.Reset()
	a.follow()
	a.ui.Screens.Tell(screen.Say("Settings", "Reset"))
}

// SetConfig follows a new version of the owner's file.
func (a *App) SetConfig(file *settings.File) {
	changed := a.layers.SetFile(file)
	a.follow(changed...)
	for _, key := range changed {
		if a.ui.Announce(key) {
			break
		}
	}
}

// ConfigFailed shows that the owner's file was refused.
func (a *App) ConfigFailed() { a.ui.Screens.Tell(screen.Warn("Config", "Error in config", "Error")) }

// SetLibrary follows a change in the owner's patterns folder.
func (a *App) SetLibrary(l *library.Library) { a.director.SetLibrary(l) }

// Load puts a pattern of the owner's on show.
func (a *App) Load(p *patterns.Pattern) error {
	err := a.director.Load(p)
	if err == nil {
		a.ui.Screens.Tell(screen.Say("Pattern", scene.Title(p)))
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

// Pattern returns the live cells of the owner's board, with their rule and edges.
func (a *App) Pattern() *patterns.Pattern {
	r := a.director.Owners()
	return play.PatternOf(r.Name, r.Board)
}

// Saved shows the outcome of Options.Save.
func (a *App) Saved(name string, err error) {
	toast := screen.Say("Saved", name)
	if err != nil {
		toast = screen.Warn("Not saved", err.Error(), "Not saved")
	}
	a.ui.Screens.Tell(toast)
}

// Room returns the size of the board that the next run will have.
func (a *App) Room() image.Point {
	config := a.director.Maker.Config()
	return image.Pt(config.Width, config.Height)
}
