package app

import (
	"time"

	"lifepanel/internal/app/banner"
	"lifepanel/internal/app/scene"
)

// SetOn sets the owner's switch, whatever it was. Switching on wakes the panel as a touch does.
func (a *App) SetOn(on bool) {
	if !on {
		a.ui.SwitchOff()
		return
	}
	a.director.Changed = a.director.Changed || a.power.Off
	a.power.Touch()
}

// SetPlaying plays or pauses, whatever it was doing.
func (a *App) SetPlaying(playing bool) {
	if playing == a.director.Paused() {
		a.ui.SetPlaying(playing)
	}
}

// Message queues text for the panel. It reports false if that is dark, and will not show it.
func (a *App) Message(text string, stand time.Duration, wake bool) (shown bool, err error) {
	if text, err = banner.Fold(text); err != nil {
		return false, err
	}
	if err := a.director.Messages.Add(scene.Text{Words: text, For: min(max(stand, 0), time.Hour), Wake: wake}); err != nil {
		return false, err
	}
	a.takePower()
	return a.power.Lit(), nil
}
