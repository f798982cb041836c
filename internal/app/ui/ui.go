// Package ui is what the controls do: the buttons' actions, the menus, drawing and the rule editor.
package ui

import (
	"time"

	"lifepanel/input"
	"lifepanel/internal/app/play"
	"lifepanel/internal/app/power"
	"lifepanel/internal/app/scene"
	"lifepanel/internal/render/screen"
	"lifepanel/internal/settings"
	"lifepanel/patterns"
)

// longestRepeatGap is more than the time from a press to its hold, and between two repeats.
const longestRepeatGap = time.Second

// Parts is what the controls act on.
type Parts struct {
	Settings *settings.Settings // read only; Choose changes it
	Power    *power.Power
	Player   *play.Player
	Director *scene.Director
	Choose   func(...settings.Choice)
	// ChooseAndGoOn also plays what comes next, and SetUp first forgets what the controls have set. Each is one step for Undo.
	ChooseAndGoOn func(...settings.Choice)
	SetUp         func()
	About         func() About
	Save          func(*patterns.Pattern)
}

// About is what the Info screen shows.
type About struct {
	Version, Host string
	Addresses     []string
	// Problem says in a few words why nothing can be saved, such as "card full". It is empty if all is well.
	Problem string
}

// UI turns gestures into actions.
type UI struct {
	Parts
	Screens *Screens
	// Counts since the start. Turns is signed: clockwise is positive.
	Turns, Gestures int64

	byButtons bool // the last gesture came from a button, so hints speak of buttons
	// wakingUntil is how long repeats of the step button count as the press that woke the panel.
	wakingUntil  time.Time
	round        round
	unlocking    unlocking
	stroke       *stroke // of the mouse, while one is under way
	timerMinutes int     // as last chosen
}

// New returns a UI that takes over some screens, of which none is open.
func New(parts Parts, screens *Screens) *UI {
	u := &UI{Parts: parts, Screens: screens, timerMinutes: usualTimerMinutes}
	screens.ui = u
	return u
}

// Gesture does what a button, the knob or a key asks.
func (u *UI) Gesture(g input.Gesture) {
	u.Gestures++
	if g.Kind == input.Turn {
		u.Turns += int64(g.Steps)
	}
	u.byButtons = g.Kind != input.Turn && g.Control != input.Knob

	// A look at the time does not wake the panel, so that at night it has the night's brightness.
	if g.Kind != input.Turn && u.Settings.Gestures.Of(g) == timeAction && u.mayGlance() {
		_ = u.showTime() // the panel tells of a refusal
		return
	}

	// The step button goes on sending while it is down. If its press was
	// used up, the rest is part of that press.
	repeats := g.Control == input.Step && (g.Kind == input.Hold || g.Kind == input.Repeat)
	if now := u.Player.Now(); u.wakes() || repeats && now.Before(u.wakingUntil) {
		if g.Control == input.Step {
			u.wakingUntil = now.Add(longestRepeatGap)
		}
		return
	}
	u.wakingUntil = time.Time{}
	if u.Settings.Locked {
		u.unlocking.whileLocked(u, g)
		return
	}
	u.makeWay()

	switch {
	case !u.Screens.Busy() && g.Kind == input.Turn:
		u.turnOnBoard(g.Steps, g.Pressed)
	case !u.Screens.Busy():
		_, _ = u.Do(u.Settings.Gestures.Of(g)) // the panel tells of a refusal
	case g.Kind == input.Hold && g.Control == input.Play:
		u.SwitchOff()
	case g.Kind == input.Hold && g.Control == input.Rule:
		// The only way from the four buttons to the menu: hold for the editor, and hold again.
		u.Screens.Close()
		openMenu(u)
	default:
		if _, drawing := u.Screens.modes[0].(*canvas); drawing && g.Pressed {
			u.Screens.modes = u.Screens.modes[:1] // a slow push has opened the tools on its way to this turn
		}
		if m, ok := moveOf(g); ok {
			u.Screens.top().handle(u, m)
		}
	}
}

// Scroll is a turn that came from the up and down keys or the wheel, where up is positive.
// It raises a value as a clockwise turn does, but on a list or the canvas it goes up.
func (u *UI) Scroll(steps int) {
	switch m := u.Screens.top().(type) {
	case *list, *editor:
		steps = -steps
	case *panning:
		if m.control != screen.PanZoom {
			defer func(control screen.PanControl) { m.control = control }(m.control)
			steps, m.control = -steps, screen.PanDown
		}
	case *canvas:
		defer func(axis screen.Axis) { m.axis = axis }(m.axis)
		steps, m.axis = -steps, screen.Down
	}
	u.Gesture(input.Gesture{Kind: input.Turn, Control: input.Knob, Steps: steps})
}

// wakes notes a touch of the controls, and reports whether waking the panel or ending a message or a timer used it up.
func (u *UI) wakes() bool {
	u.Player.Picture.Repaint()
	u.Screens.touched = u.Player.Now()
	u.Director.Changed = u.Director.Changed || u.Power.Off
	seen, woke := u.Power.Lit(), u.Power.Touch()
	return seen && u.Director.Asides.Touched(u.Settings.Locked) || woke
}

// ignores is for touches that are no gestures. It reports whether one has been used up, or the lock has refused it.
func (u *UI) ignores() bool {
	if u.wakes() {
		return true
	}
	if u.Settings.Locked {
		u.Screens.Tell(lockToast(true))
		return true
	}
	u.makeWay()
	return false
}

// makeWay ends whatever would come between a touch and its result.
func (u *UI) makeWay() {
	u.Screens.toasts = nil
	u.Player.CutShort()
	u.Director.Touched()
}

// hint words what the three moves do, for the controls that the owner last used. An action may be empty.
func (u *UI) hint(turning, accepting, backing string) (hint screen.Hint) {
	controls := [3]string{"Turn", "Push", "Hold"}
	if u.byButtons {
		controls = [3]string{"Step/Rule", "Play", "Pattern"}
	}
	for i, action := range [3]string{turning, accepting, backing} {
		if action != "" {
			hint = append(hint, screen.Phrase{Control: controls[i], Action: action})
		}
	}
	return hint
}

// move is a gesture as a screen understands it, whether it came from the knob or a button.
type move struct {
	kind    moveKind
	steps   int  // of a turn
	pressed bool // the knob was pushed in as it turned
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
		return move{turn, g.Steps, g.Pressed}, true
	case g.Control == input.Step:
		return move{kind: turn, steps: 1}, true
	case g.Kind == input.Repeat:
		return move{}, false
	case g.Control == input.Rule:
		return move{kind: turn, steps: -1}, true
	case g.Control == input.Pattern, g.Kind == input.Hold:
		return move{kind: back}, true
	default:
		return move{kind: accept}, true
	}
}
