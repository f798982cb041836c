package scene

import (
	"fmt"

	"lifepanel/engine"
	"lifepanel/internal/app/play"
	"lifepanel/internal/render/screen"
	"lifepanel/patterns"
)

// stop is a pattern or else a rule.
type stop struct {
	pattern *patterns.Pattern
	rule    engine.Rule
}

// stops returns the tour, and what is wrong with those of the owner's stops that it leaves out.
func (m *Maker) stops() (stops []stop, skipped []error) {
	for _, name := range m.Settings.Life.TourStops {
		p, err := m.Find(name)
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
	fitting, presets := m.Fitting(), engine.Presets()
	taken := 0
	for i, preset := range presets {
		for ; taken < (i+1)*len(fitting)/len(presets); taken++ {
			stops = append(stops, stop{pattern: fitting[taken]})
		}
		stops = append(stops, stop{rule: preset.Rule})
	}
	return stops, skipped
}

func (d *Director) nextStop() {
	stops, _ := d.Maker.stops()
	at := max(d.stop, 0) % len(stops)
	d.stop = at + 1
	config := d.Maker.Config()
	config.MaxAge = 0 // the tour shows each stop as it is known
	p := stops[at].pattern
	if p == nil {
		config.Rule = stops[at].rule
		d.begin(tourStop{}, play.NewRun(random, d.Maker.PlainSoup(config)))
		d.Audience.Notify(screen.Say("Rule", RuleTitle(config.Rule)))
	} else if board, err := d.Maker.Place(p, config); err == nil {
		d.begin(tourStop{}, play.NewRun(p.Name, board))
		d.Audience.Notify(screen.Say(p.Family.String(), Title(p)))
	} else {
		d.beginSoup()
	}
}

// Warnings lists what the settings ask for and cannot have.
func (m *Maker) Warnings() (warnings []error) {
	if name := m.Settings.Life.Pattern; name != random {
		if _, err := m.Find(name); err != nil {
			warnings = append(warnings, fmt.Errorf("a soup stands in for life.pattern: %w", err))
		}
	}
	if m.Settings.Life.Tour {
		_, skipped := m.stops()
		warnings = append(warnings, skipped...)
	}
	return warnings
}
