package app

import (
	"fmt"
	"strings"

	"lifepanel/engine"
	"lifepanel/internal/daemon/control"
	"lifepanel/internal/render/screen"
)

// Status describes the appliance, less the faults of hardware and files, which only the daemon knows.
func (a *App) Status() control.Status {
	r := a.run
	config := r.board.Config()
	s := control.Status{
		Width: config.Width, Height: config.Height, Rule: config.Rule.String(), Pattern: r.name, Edges: config.Edges,
		Generation: r.board.Generation(), Population: r.board.Population(), Shares: r.board.Shares(),
		Playing: !a.paused, Speed: a.set.Life.Speed, Brightness: a.set.Brightness, BrightnessNow: a.Brightness(),
		On: !a.power.off, Night: a.power.night, Settled: r.settled(),
		Screen: a.screenName(), Display: string(a.set.Display.Type), Warnings: []string{},
		Turns: a.counts.turns, Gestures: a.counts.gestures, Frames: a.counts.frames, Runs: a.counts.runs,
		Settings: map[string]control.Setting{},
	}
	if preset, ok := engine.PresetOf(config.Rule); ok {
		s.RuleName = preset.Name
	}
	if r.outlook != nil {
		s.Fate = r.outlook.Fate
	}
	for _, value := range a.layers.Values() {
		s.Settings[string(value.Key)] = control.Setting{Value: value.Text, Source: string(value.Source)}
	}
	for _, warning := range a.Warnings() {
		s.Warnings = append(s.Warnings, warning.Error())
	}
	return s
}

// Warnings lists what the settings or the patterns folder ask for and cannot have.
func (a *App) Warnings() []error {
	var warnings []error
	warnings = append(warnings, a.layers.Warnings()...)
	warnings = append(warnings, a.library.Problems()...)
	if name := a.set.Life.Pattern; name != randomPattern {
		if _, err := a.findPattern(name); err != nil {
			warnings = append(warnings, fmt.Errorf("a soup stands in for life.pattern: %w", err))
		}
	}
	if a.set.Life.Tour {
		_, skipped := a.stops()
		warnings = append(warnings, skipped...)
	}
	return warnings
}

func (a *App) screenName() string {
	switch {
	case len(a.ui.modes) > 0:
		return strings.ToLower(a.top().name())
	case len(a.ui.toasts) > 0:
		return "toast"
	}
	return "board"
}

// Caption is the status line for a terminal.
func (a *App) Caption() control.Caption {
	r := a.run
	c := control.Caption{
		Rule: ruleTitle(r.board.Rule()), Pattern: r.name, Generation: r.board.Generation(),
		Population: r.board.Population(), Speed: a.set.Life.Speed, State: "playing",
	}
	switch {
	case a.power.off:
		c.State = "off"
	case a.power.suspended:
		c.State = "waiting for a panel"
	case a.Brightness() == 0:
		c.State = "dark"
	case a.paused:
		c.State = "paused"
	}
	if len(a.ui.modes) > 0 {
		c.Screen = describe(a.top().screen(a))
	}
	return c
}

// describe puts a screen's selection and hint in one line.
func describe(s screen.Screen) string {
	line := func(selection string, hint screen.Hint) string {
		return strings.TrimSpace(selection) + "  |  " + hint.String()
	}
	switch s := s.(type) {
	case *screen.Menu:
		item := s.Items[s.Selected]
		return line(s.Title+" > "+item.Label+" "+item.Value, s.Hint)
	case *screen.Adjust:
		return line(s.Label+" "+s.Value, s.Hint)
	case *screen.Editor:
		return line(s.Rule, s.Hint)
	case *screen.Canvas:
		return line(fmt.Sprintf("Draw at %d,%d", s.Cursor.X, s.Cursor.Y), s.Hint)
	}
	return ""
}
