package app

import (
	"time"

	"lifepanel/input"
	"lifepanel/internal/render/screen"
	"lifepanel/internal/settings"
)

// longestRepeatGap is more than the time from a press to its hold, and between two repeats.
const longestRepeatGap = time.Second

// Gesture does what a button, the knob or a key asks.
func (a *App) Gesture(g input.Gesture) {
	a.counts.gestures++
	if g.Kind == input.Turn {
		a.counts.turns += int64(g.Steps)
	}
	a.ui.byButtons = g.Kind != input.Turn && g.Control != input.Knob

	// The step button goes on sending while it is down. If its press woke the
	// panel, the rest is part of that press.
	repeats := g.Control == input.Step && (g.Kind == input.Hold || g.Kind == input.Repeat)
	if a.wakes() || repeats && a.now.Before(a.ui.wakingUntil) {
		if g.Control == input.Step {
			a.ui.wakingUntil = a.now.Add(longestRepeatGap)
		}
		return
	}
	a.ui.wakingUntil = time.Time{}
	a.ui.toasts = nil

	switch {
	case g.Kind == input.Hold && g.Control == input.Play:
		a.switchOff()
	case len(a.ui.modes) == 0:
		a.onBoard(g)
	case g.Kind == input.Hold && g.Control == input.Rule:
		// The only way from the four buttons to the menu: hold for the editor, and hold again.
		a.closeScreens()
		a.openMenu()
	default:
		if m, ok := moveOf(g); ok {
			a.top().handle(a, m)
		}
	}
}

// Scroll is a turn that came from the up and down keys or the wheel, where up is positive.
// It raises a value as a clockwise turn does, but on a list or the canvas it goes up.
func (a *App) Scroll(steps int) {
	if len(a.ui.modes) > 0 {
		switch m := a.top().(type) {
		case *list, *editor:
			steps = -steps
		case *canvas:
			defer func(axis screen.Axis) { m.axis = axis }(m.axis)
			steps, m.axis = -steps, screen.Down
		}
	}
	a.Gesture(input.Gesture{Kind: input.Turn, Control: input.Knob, Steps: steps})
}

// wakes notes a touch of the controls, and reports whether waking the panel used it up.
func (a *App) wakes() bool {
	a.view.stale = true
	a.ui.touched = a.now
	return a.touch()
}

func (a *App) onBoard(g input.Gesture) {
	switch g.Kind {
	case input.Turn:
		speedDial.turn(a, g.Steps)
		a.announce(settings.Speed)
	case input.Press:
		switch g.Control {
		case input.Play:
			a.togglePlay()
		case input.Step:
			a.stepOnce()
		case input.Rule:
			a.nextRule()
		case input.Pattern:
			a.nextPattern()
		case input.Knob:
			a.openMenu()
		}
	case input.Hold, input.Repeat:
		switch g.Control {
		case input.Step:
			a.stepOnce()
		case input.Rule:
			a.openEditor()
		case input.Pattern:
			a.newSoup()
		}
	}
}

// move is a gesture as a screen understands it, whether it came from the knob or a button.
type move struct {
	kind  moveKind
	steps int // of a turn
}

type moveKind uint8

const (
	turn moveKind = iota
	accept
	back
)

func moveOf(g input.Gesture) (move, bool) {
	switch {
	case g.Kind == input.Turn:
		return move{turn, g.Steps}, true
	case g.Control == input.Step:
		return move{turn, 1}, true
	case g.Kind == input.Repeat:
		return move{}, false
	case g.Control == input.Rule:
		return move{turn, -1}, true
	case g.Control == input.Pattern, g.Kind == input.Hold:
		return move{kind: back}, true
	default:
		return move{kind: accept}, true
	}
}
