package app

import (
	"cmp"
	"fmt"
	"image"

	"lifepanel/internal/app/scene"
	"lifepanel/internal/app/ui"
	"lifepanel/internal/library"
	"lifepanel/internal/render/screen"
	"lifepanel/internal/settings"
	"lifepanel/patterns"
)

// Controls takes the owner's gestures, keys and mouse.
func (a *App) Controls() *ui.UI { return a.ui }

// Changes takes new settings, from the socket and the config file.
func (a *App) Changes() *Changes { return &a.changes }

// Settings returns the settings in force.
func (a *App) Settings() settings.Settings { return a.set }

// Await acts, and calls done once any board that this asked for is on show, or has failed.
// The function that it returns drops that work, for a client that has gone.
func (a *App) Await(act func(), done func(error)) (abandon func()) {
	return a.director.Await(act, done)
}

// Stop ends any slow work, when the app is no longer wanted.
func (a *App) Stop() { a.director.Stop() }

// SetLibrary takes up a change in the owner's patterns folder.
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
	}
	a.ui.Screens.Tell(toast)
}

// Room returns the size of the owner's board, and of the largest pattern that can be played.
func (a *App) Room() (board, limit image.Point) {
	config := a.director.Maker.Config()
	return image.Pt(config.Width, config.Height), scene.Limit(&a.set)
}
