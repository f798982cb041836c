package app

import (
	"fmt"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/render/screen"
	"lifepanel/patterns"
)

// longestStop ends a stop at an automaton, or at a pattern that never settles.
const longestStop = time.Minute

// shortestStop gives time to what is on its cycle from the start.
func shortestStop(fate engine.Fate) time.Duration {
	if fate.Kind == engine.Cycle {
		return 15 * time.Second
	}
	return 8 * time.Second
}

// stop is a pattern or else a rule.
type stop struct {
	pattern *patterns.Pattern
	rule    engine.Rule
}

// stops returns the tour, and what is wrong with those of the owner's stops that it leaves out.
func (a *App) stops() (stops []stop, skipped []error) {
	for _, name := range a.set.Life.TourStops {
		p, err := a.findPattern(name)
		rule, ruleErr := engine.ParseRule(name)
		switch {
		case err == nil:
			stops = append(stops, stop{pattern: p})
		case ruleErr == nil:
			stops = append(stops, stop{rule: rule})
		default:
			skipped = append(skipped, fmt.Errorf("the tour skips %q: %w", name, err))
		}
	}
	if stops != nil {
		return stops, skipped
	}
	// The automata are spread evenly among the patterns.
	fitting, presets := a.fitting(), engine.Presets()
	taken := 0
	for i, preset := range presets {
		for ; taken < (i+1)*len(fitting)/len(presets); taken++ {
			stops = append(stops, stop{pattern: fitting[taken]})
		}
		stops = append(stops, stop{rule: preset.Rule})
	}
	return stops, skipped
}

func (a *App) nextStop() {
	stops, _ := a.stops()
	at := around(a.plan.stop, 0, len(stops))
	a.plan.stop = at + 1
	config := a.boardConfig()
	config.MaxAge = 0 // the tour shows each stop as it is known
	var title screen.Text
	if p := stops[at].pattern; p != nil {
		board, err := a.placed(p, config)
		if err != nil {
			a.beginSoup()
			return
		}
		a.begin(newRun(fromTour, p.Name, board))
		title = screen.Text{Label: p.Family.String(), Value: titleOf(p)}
	} else {
		config.Rule = stops[at].rule
		a.begin(newRun(fromTour, randomPattern, a.plainSoup(config)))
		title = screen.Text{Label: "Rule", Value: ruleTitle(config.Rule)}
	}
	if len(a.ui.modes) == 0 {
		a.queue(screen.Toast{Text: title})
	}
}
