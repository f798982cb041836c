package scene

import (
	"cmp"
	"fmt"
	"slices"

	"lifepanel/engine"
	"lifepanel/internal/library"
	"lifepanel/internal/render/screen"
)

// mostSkips bounds the warnings about the tour, each of which costs a search for a likely name.
const mostSkips = 5

// stop is a pattern or else a rule.
type stop struct {
	pattern *library.Entry
	rule    engine.Rule
}

// listed returns the owner's stop of that name.
func (m *Maker) listed(name string) (stop, error) {
	e, err := m.Find(name)
	if err == nil {
		return stop{pattern: e}, nil
	}
	if rule, ruleErr := m.Settings.ParseRule(name); ruleErr == nil {
		return stop{rule: rule}, nil
	}
	return stop{}, err
}

// stopFrom returns the first stop of the tour at or after a place, and the place after it.
func (m *Maker) stopFrom(place int) (s stop, next int) {
	names := m.Settings.Life.TourStops
	for i := range names {
		at := (place + i) % len(names)
		if s, err := m.listed(names[at]); err == nil {
			return s, at + 1
		}
	}
	room, presets := m.Room(), engine.Presets()
	fitting := slices.DeleteFunc(slices.Clone(m.Library.Entries()), func(e *library.Entry) bool { return !e.Fits(room) })
	// The automata are spread evenly among the patterns.
	at := place % (len(fitting) + len(presets))
	for i, preset := range presets {
		switch before := (i+1)*len(fitting)/len(presets) + i; {
		case at < before:
			return stop{pattern: fitting[at-i]}, at + 1
		case at == before:
			s.rule = preset.Rule
			return s, at + 1
		}
	}
	return stop{rule: engine.Life()}, 0
}

func (d *Director) nextStop() {
	var s stop
	s, d.stop = d.Maker.stopFrom(max(d.stop, 0))
	if s.pattern == nil {
		config := d.Maker.soupConfig(s.rule)
		config.MaxAge = 0 // the tour shows each stop as it is known
		d.begin(soupShow(tourStop{}, d.Maker.plainSoup(config)))
		d.Audience.Notify(screen.Say("Rule", d.set.RuleTitle(s.rule)))
		return
	}
	config := d.Maker.Config()
	config.MaxAge = 0
	d.Audience.Notify(screen.Say(s.pattern.Family.String(), cmp.Or(s.pattern.Title, s.pattern.Name)))
	d.beginPattern(tourStop{}, s.pattern.OpenFor, config, d.beginSoup)
}

// warnings are those about some settings, which hold until the library changes.
type warnings struct {
	pattern string
	stops   []string
	list    []error
}

func (m *Maker) warnings() []error {
	life := &m.Settings.Life
	stops := life.TourStops
	if w := m.warned; w != nil && w.pattern == life.Pattern && slices.Equal(w.stops, stops) {
		return w.list
	}
	m.warned = &warnings{pattern: life.Pattern, stops: stops}
	if !m.Library.Complete() {
		return nil
	}
	var list []error
	warn := func(lead string, err error) {
		list = append(list, slowError(func() string { return lead + ": " + err.Error() }))
	}
	if _, err := m.Chosen(); err != nil {
		warn("life.pattern cannot be shown", err)
	}
	skipped := 0
	for _, name := range stops {
		if _, err := m.listed(name); err != nil {
			if skipped++; skipped <= mostSkips {
				warn(fmt.Sprintf("the tour skips %q", name), err)
			}
		}
	}
	if skipped > mostSkips {
		list = append(list, fmt.Errorf("the tour skips %d more stops; 'lifepanel check' lists them", skipped-mostSkips))
	}
	m.warned.list = list
	return list
}
