package app

import (
	"time"

	"lifepanel/internal/app/banner"
	"lifepanel/internal/app/scene"
	"lifepanel/internal/clock/timer"
)

// Text is a message for the panel.
type Text = scene.Text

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

// Message queues text for the panel. Its remark, if any, is for the sender.
func (a *App) Message(text Text) (remark string, err error) {
	if text.Words, err = banner.Fold(text.Words); err != nil {
		return "", err
	}
	switch text.For = min(max(text.For, 0), time.Hour); {
	case !a.power.LitFor(text.Wake):
		return "the panel is dark, so the message was not shown; --wake would light it", nil
	case a.director.Asides.Messages.Add(text):
		return "messages come faster than they can be read, so the oldest that waited was dropped; --replace shows the newest at once", nil
	}
	return "", nil
}

// Dismiss forgets all messages. If there are none, it ends what a touch would, without waking the panel.
func (a *App) Dismiss() { a.director.Asides.Dismiss() }

// SetTimer starts a timer, with its face or as a gauge. A length of 0 stops it.
func (a *App) SetTimer(length time.Duration, face bool) {
	if t := &a.director.Asides.Timer; length == 0 {
		t.Stop()
	} else {
		t.Start(min(max(length, timer.Shortest), timer.Longest), face)
	}
}

// SetProgress shows a percentage on the gauge for a time. No time takes it away.
func (a *App) SetProgress(percent float64, stand time.Duration) {
	a.director.Asides.SetProgress(min(max(percent, 0), 100), min(stand, timer.Longest))
}
