package ui

import (
	"slices"
	"strconv"

	"lifepanel/engine"
	"lifepanel/internal/app/scene"
	"lifepanel/internal/app/state"
	"lifepanel/internal/render/screen"
	"lifepanel/internal/settings"
	"lifepanel/patterns"
)

func (u *UI) togglePlay() { u.setPlaying(u.Director.Paused()) }

func (u *UI) setPlaying(playing bool) {
	u.Director.SetPaused(!playing)
	if playing {
		u.Screens.Tell(screen.Say("Play", "").With(screen.PlayIcon))
	} else {
		u.Screens.Tell(screen.Say("Pause", "").With(screen.PauseIcon))
	}
}

func (u *UI) switchOff() {
	u.Screens.Close()
	u.Power.Off, u.Director.Changed = true, true
}

func (u *UI) stepOnce() {
	// On a panel with no room for both, the board itself is the best report of a step.
	const roomForBoth = 32 // rows
	tell := !u.Director.Paused() || !u.Settings.Panel.Mono && u.Settings.Panel.Height >= roomForBoth
	u.Director.SetPaused(true)
	u.Player.Step()
	if tell {
		u.Screens.Tell(screen.Say("Gen", strconv.FormatInt(u.Player.Run.Board.Generation(), 10)).With(screen.StepIcon))
	}
	u.Director.Steer(false)
}

// pick changes a setting and shows it.
func (u *UI) pick(c settings.Choice) {
	u.Choose(c)
	u.Announce(c.Key)
}

func (u *UI) turnSpeed(steps int) { u.pick(speedDial.next(u, steps)) }

func (u *UI) nextRule() {
	rules := u.Director.Maker.Rules()
	u.pick(settings.RuleField.To(rules[around(slices.Index(rules, u.Player.Rule()), 1, len(rules))]))
}

func (u *UI) nextPattern() {
	round := u.Director.Maker.Fitting()
	next := 1 + slices.IndexFunc(round, func(p *patterns.Pattern) bool { return p.Name == u.Player.Run.Name })
	if next == len(round) {
		u.newSoup()
		return
	}
	u.pick(settings.PatternField.To(round[next].Name))
}

func (u *UI) newSoup() { u.pick(settings.PatternField.To(settings.RandomPattern)) }

// ClearKey is Clear from a key, which like any touch only wakes a panel that sleeps.
func (u *UI) ClearKey() {
	if !u.wakes() {
		u.Clear()
	}
}

// Clear empties the board and pauses, so that the autopilot leaves it for drawing on.
func (u *UI) Clear() {
	u.clear()
	u.Screens.Tell(screen.Say("Clear", "").With(screen.ClearIcon))
}

func (u *UI) clear() {
	u.Director.Edit((*engine.Board).Clear)
	u.Director.SetPaused(true)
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
		toast = screen.Say("Rule", scene.RuleTitle(u.Player.Rule()))
	case key == settings.Pattern && u.Director.Random():
		toast = screen.Say("Pattern", "Random").With(screen.RandomIcon)
	case key == settings.Pattern:
		toast = screen.Say("Pattern", u.Director.Title())
	default:
		return false
	}
	u.Screens.Tell(toast)
	return true
}
