package app

import (
	"slices"
	"strconv"

	"lifepanel/engine"
	"lifepanel/internal/render/screen"
	"lifepanel/internal/settings"
	"lifepanel/patterns"
)

func (a *App) setPaused(paused bool) {
	a.paused = paused
	a.remember()
}

func (a *App) togglePlay() {
	a.setPaused(!a.paused)
	if a.paused {
		a.tell(screen.Toast{Text: screen.Text{Label: "Pause"}, Icon: screen.PauseIcon})
	} else {
		a.tell(screen.Toast{Text: screen.Text{Label: "Play"}, Icon: screen.PlayIcon})
	}
}

func (a *App) stepOnce() {
	// On a panel with no room for both, the board itself is the best report of a step.
	const roomForBoth = 32 // rows
	show := !a.paused || !a.set.Panel.Mono && a.set.Panel.Height >= roomForBoth
	a.setPaused(true)
	a.step(0)
	if show {
		generation := strconv.FormatInt(a.run.board.Generation(), 10)
		a.tell(screen.Toast{Text: screen.Text{Label: "Gen", Value: generation}, Icon: screen.StepIcon})
	}
	a.steer()
}

// rules returns the rule button's round.
func (a *App) rules() []engine.Rule {
	var rules []engine.Rule
	for _, preset := range engine.Presets() {
		rules = append(rules, preset.Rule)
	}
	if a.customRule != nil {
		rules = append(rules, a.customRule)
	}
	return rules
}

func (a *App) nextRule() {
	rules := a.rules()
	a.choose(settings.Rule, rules[around(slices.Index(rules, a.run.board.Rule()), 1, len(rules))].String())
	a.announce(settings.Rule)
}

// fitting returns the pattern button's round, less the soup that begins it.
func (a *App) fitting() []*patterns.Pattern {
	return slices.DeleteFunc(slices.Clone(a.library.All()), func(p *patterns.Pattern) bool { return a.fits(p) != nil })
}

func (a *App) nextPattern() {
	round := a.fitting()
	next := 1 + slices.IndexFunc(round, func(p *patterns.Pattern) bool { return p.Name == a.run.name })
	if next == len(round) {
		a.newSoup()
		return
	}
	a.choose(settings.Pattern, round[next].Name)
	a.announce(settings.Pattern)
}

func (a *App) newSoup() {
	a.choose(settings.Pattern, randomPattern)
	a.announce(settings.Pattern)
}

// ClearKey is Clear from a key, which like any touch only wakes a panel that sleeps.
func (a *App) ClearKey() {
	if !a.wakes() {
		a.Clear()
	}
}

// Clear empties the board and pauses, so that the autopilot leaves it for drawing on.
func (a *App) Clear() {
	a.endPreview()
	a.clear()
	a.tell(screen.Toast{Text: screen.Text{Label: "Clear"}, Icon: screen.ClearIcon})
}

func (a *App) clear() {
	a.run.board.Clear()
	a.setPaused(true)
	a.edited()
}

// Load puts a pattern of the owner's on show.
func (a *App) Load(p *patterns.Pattern) error {
	if err := a.fits(p); err != nil {
		return err
	}
	a.endPreview()
	if err := a.beginPattern(fromOwner, p); err != nil {
		return err
	}
	a.remember()
	a.tell(screen.Toast{Text: screen.Text{Label: "Pattern", Value: titleOf(p)}})
	return nil
}

// Saved shows the outcome of Options.Save.
func (a *App) Saved(name string, err error) {
	if err != nil {
		a.tell(screen.Toast{Text: screen.Text{Label: "Not saved", Value: err.Error(), Short: "Not saved"}, Icon: screen.WarningIcon})
		return
	}
	a.tell(screen.Toast{Text: screen.Text{Label: "Saved", Value: name}})
}

func titleOf(p *patterns.Pattern) string {
	if p.Title != "" {
		return p.Title
	}
	return p.Name
}

func ruleTitle(rule engine.Rule) string {
	if preset, ok := engine.PresetOf(rule); ok {
		return preset.Title
	}
	return rule.String()
}
