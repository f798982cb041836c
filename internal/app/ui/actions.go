package ui

import (
	"slices"
	"strconv"

	"lifepanel/internal/app/scene"
	"lifepanel/internal/app/state"
	"lifepanel/internal/render/screen"
	"lifepanel/internal/settings"
)

func (u *UI) togglePlay() { u.SetPlaying(u.Director.Paused()) }

// SetPlaying plays or pauses, and says so.
func (u *UI) SetPlaying(playing bool) {
	u.Director.SetPaused(!playing)
	if playing {
		u.Screens.Tell(screen.Say("Play", "").With(screen.PlayIcon))
	} else {
		u.Screens.Tell(screen.Say("Pause", "").With(screen.PauseIcon))
	}
}

// SwitchOff darkens the panel until the next touch.
func (u *UI) SwitchOff() {
	u.Screens.Close()
	u.Power.Off, u.Director.Changed = true, true
}

// Step pauses and goes that many generations on, or back.
func (u *UI) Step(generations int64) { u.Director.Step(generations, u.arrival()) }

// Goto pauses and goes to a generation.
func (u *UI) Goto(generation int64) error { return u.Director.Goto(generation, u.arrival()) }

func (u *UI) arrival() func() {
	// On a panel with no room for both, the board itself is the best report of a step.
	const roomForBoth = 32 // rows
	tell := !u.Director.Paused() || !u.Settings.Panel.Mono && u.Settings.Panel.Height >= roomForBoth
	return func() {
		u.Screens.toasts = nil
		u.Player.Picture.Repaint()
		if tell {
			u.Screens.Tell(screen.Say("Gen", strconv.FormatInt(u.Player.Run.Board.Generation(), 10)).With(screen.StepIcon))
		}
		u.Director.Steer(false, false)
	}
}

// pick changes a setting and shows it.
func (u *UI) pick(c settings.Choice) {
	u.Choose(c)
	u.Announce(c.Key)
}

// turnOnBoard sets the speed, or with the knob pushed in the brightness.
func (u *UI) turnOnBoard(steps int, pressed bool) {
	if pressed {
		u.pick(brightnessDial.next(u, steps))
	} else {
		u.pick(speedDial.next(u, steps))
	}
}

// offerBrightness is for a knob that is still pushed in, which is the moment to say what a turn would do.
func (u *UI) offerBrightness() {
	toast := screen.Toast{Icon: screen.BrightnessIcon, Hint: screen.Hint{{Control: "Hold", Action: "and turn"}}}
	toast.Text, toast.Gauge = brightnessDial.text(u)
	u.Screens.Tell(toast)
}

// Key does what a key asks, unless that is used up like any touch of a sleeping or locked panel.
func (u *UI) Key(act func()) {
	if !u.ignores() {
		act()
	}
}

// Clear empties the board and pauses, so that the autopilot leaves it for drawing on.
func (u *UI) Clear() {
	u.Director.Clear()
	u.Screens.Tell(screen.Say("Clear", "").With(screen.ClearIcon))
}

func (u *UI) restart() {
	u.Director.Restart()
	u.Screens.Tell(screen.Say("Restart", "").With(screen.RestartIcon))
}

func (u *UI) backToSetUp() {
	u.round = round{}
	u.Screens.Tell(screen.Say("As set up", "").With(screen.BackIcon))
	u.SetUp()
}

// Undo takes back the last thing done.
func (u *UI) Undo() error { return u.goBack(u.Director.Undo(), "Undo", screen.UndoIcon) }

// Previous plays the run before this one.
func (u *UI) Previous() error {
	return u.goBack(u.Director.Previous(), "Previous", screen.PreviousIcon)
}

func (u *UI) goBack(err error, label string, icon screen.Icon) error {
	toast := screen.Say(label, "").With(icon)
	if err != nil {
		toast = screen.Warn(label, "Nothing earlier", "None")
	}
	u.Screens.Tell(toast)
	return err
}

// Replay plays a record once.
func (u *UI) Replay(r state.Record) error {
	err := u.Director.Replay(r)
	if err == nil {
		u.Screens.Tell(screen.Say("Replay", scene.RecordTitle(r)))
	}
	return err
}

// Announce shows a setting's new value, and reports whether it is one that the panel can show.
func (u *UI) Announce(key settings.Key) bool {
	var toast screen.Toast
	switch at := slices.IndexFunc(dials, func(d dial) bool { return d.key == key }); {
	case at >= 0:
		toast.Text, toast.Gauge = dials[at].text(u)
	case key == settings.Rule:
		toast = screen.Say("Rule", u.Settings.RuleTitle(u.Director.Rule()))
	case key == settings.PlaylistKey, key == settings.Tour:
		toast = screen.Say("Playlist", capitalised(u.Settings.Life.Playlist)).With(screen.PlaylistIcon)
	case key == settings.Lock:
		u.Screens.Close()
		toast = lockToast(u.Settings.Locked)
	case key == settings.Pattern:
		switch e, err := u.Director.Maker.Chosen(); {
		case e == nil:
			toast = screen.Say("Pattern", "Random").With(screen.RandomIcon)
		case err != nil:
			toast = screen.Warn("Too large", titleOf(e), "Too large")
		default:
			toast = screen.Say("Pattern", titleOf(e))
		}
	default:
		return false
	}
	u.Screens.Tell(toast)
	return true
}
