package app

import (
	"image"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/render/screen"
)

// How long a screen stays open untouched.
const (
	menuPatience    = 20 * time.Second
	readingPatience = time.Minute // for screens that the owner watches or copies from
	drawingPatience = 5 * time.Minute
)

// mode is a screen that takes the controls.
type mode interface {
	handle(a *App, m move)
	screen(a *App) screen.Screen
	// name is the screen's name in the status.
	name() string
	patience() time.Duration
}

// ui is what lies over the board.
type ui struct {
	modes     []mode // the last has the controls
	toasts    []timedToast
	touched   time.Time
	byButtons bool // the last gesture came from a button, so hints speak of buttons
	// wakingUntil is how long repeats of the step button count as the press that woke the panel.
	wakingUntil time.Time
	// The mouse stroke under way.
	stroking bool
	ink      engine.State
	stroke   image.Point
}

type timedToast struct {
	screen.Toast
	until time.Time
}

func (a *App) top() mode { return a.ui.modes[len(a.ui.modes)-1] }

func (a *App) open(m mode) { a.ui.modes = append(a.ui.modes, m) }

func (a *App) closeTop() {
	a.ui.modes = a.ui.modes[:len(a.ui.modes)-1]
	if len(a.ui.modes) > 0 {
		if l, ok := a.top().(*list); ok {
			l.showPreview(a)
			return
		}
	}
	a.unpark()
}

func (a *App) closeScreens() {
	a.ui.modes = nil
	a.unpark()
	a.view.stale = true
}

// preview shows a run for as long as the list that offers it is open.
func (a *App) preview(r *run) {
	if a.parked == nil {
		a.parked = a.run
	}
	a.begin(r)
}

func (a *App) unpark() {
	if r := a.parked; r != nil {
		a.parked = nil
		a.show(r)
		if r.outlook == nil {
			a.foresee()
		}
	}
}

// endPreview gives the owner's run back before something from outside changes it.
func (a *App) endPreview() {
	if a.parked != nil {
		a.closeScreens()
	}
}

// tell shows a toast at once, in place of any other.
func (a *App) tell(t screen.Toast) {
	a.ui.toasts = nil
	a.queue(t)
}

// queue shows a toast after those that are waiting.
func (a *App) queue(t screen.Toast) {
	t.Since = a.now
	if n := len(a.ui.toasts); n > 0 {
		t.Since = a.ui.toasts[n-1].until
	}
	a.ui.toasts = append(a.ui.toasts, timedToast{t, t.Since.Add(a.view.renderer.ReadingTime(&t))})
	a.view.stale = true
}

// notify queues a toast that the owner did not ask for, unless it would be in the way.
func (a *App) notify(t screen.Toast) {
	if len(a.ui.modes) == 0 && a.set.Life.Notices {
		a.queue(t)
	}
}

func (a *App) screen() screen.Screen {
	switch {
	case len(a.ui.toasts) > 0:
		return &a.ui.toasts[0].Toast
	case len(a.ui.modes) > 0:
		return a.top().screen(a)
	}
	return nil
}

func (a *App) expireScreens() {
	for len(a.ui.toasts) > 0 && !a.now.Before(a.ui.toasts[0].until) {
		a.ui.toasts = a.ui.toasts[1:]
		a.view.stale = true
	}
	if len(a.ui.modes) > 0 && !a.now.Before(a.ui.touched.Add(a.top().patience())) {
		a.closeScreens()
	}
}

func (a *App) screenWake() time.Time {
	var wake time.Time
	if len(a.ui.toasts) > 0 {
		wake = a.ui.toasts[0].until
	}
	if len(a.ui.modes) > 0 {
		wake = earliest(wake, a.ui.touched.Add(a.top().patience()))
	}
	return wake
}

// hint words what the three moves do, for the controls that the owner last used. A verb may be empty.
func (a *App) hint(turning, accepting, backing string) screen.Hint {
	controls := [3]string{"Turn", "Push", "Hold"}
	if a.ui.byButtons {
		controls = [3]string{"Step/Rule", "Play", "Pattern"}
	}
	var hint screen.Hint
	for i, verb := range [3]string{turning, accepting, backing} {
		if verb != "" {
			hint = append(hint, screen.Phrase{Control: controls[i], Action: verb})
		}
	}
	return hint
}
