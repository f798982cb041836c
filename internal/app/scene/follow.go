package scene

import (
	"context"
	"slices"

	"lifepanel/engine"
	"lifepanel/internal/app/state"
	"lifepanel/internal/autopilot"
	"lifepanel/internal/settings"
)

// BasisOf returns the settings that a run depends on.
func BasisOf(s *settings.Settings) state.Basis {
	life := &s.Life
	b := state.Basis{
		Pattern: life.Pattern, Rule: life.Rule.String(), Edges: life.Edges, MaxAge: life.MaxAge, Density: life.Density,
		Tour: life.Tour, Width: s.Panel.Width, Height: s.Panel.Height, Zoom: life.Zoom.Level.LEDs(),
	}
	if life.Playlist != settings.NoPlaylist {
		b.Playlist = life.Playlist
	}
	if merged := life.Zoom.Level.Cells(); merged > 1 {
		b.Merge = merged
	}
	if life.World != (settings.WorldSize{}) {
		b.World = life.World.String()
	}
	return b
}

// sameRoom reports whether two lots of settings give boards of one size.
func sameRoom(a, b state.Basis) bool {
	sized := a.World != "" && a.World != settings.WorldSize{Auto: true}.String()
	return a.World == b.World && (sized || a.Width == b.Width && a.Height == b.Height && a.Zoom == b.Zoom && a.Merge == b.Merge)
}

// Change is a step from one lot of settings to the present ones.
type Change struct {
	From state.Basis
	// Asked keys apply even if their values are the old ones, because a pattern may have brought its own.
	Asked []settings.Key
	// Revert takes the settings back. It is nil unless the owner changed them on the device.
	Revert func()
	// Turned is set for a step from the last value, as a knob makes, and not a value that the owner named.
	Turned bool
	// atStart is set for edits that were made while the daemon was stopped.
	atStart bool
}

// Follow takes the run along with a change of settings. It reports whether it has put an unsaved board aside.
func (d *Director) Follow(c Change) (putAside bool) {
	d.Maker.keepCustomRule()
	d.Changed = true
	now := BasisOf(d.set)
	old, back := d.Past.bringBack(c.From, now)
	if back && c.Revert == nil {
		c.Asked = nil // the file's keys are as that board knew them
	}
	pattern := now.Pattern != old.Pattern || slices.Contains(c.Asked, settings.Pattern)
	rule := now.Rule != old.Rule || slices.Contains(c.Asked, settings.Rule)
	edges := now.Edges != old.Edges || slices.Contains(c.Asked, settings.Edges)
	maxAge := now.MaxAge != old.MaxAge
	if e, err := d.Maker.Chosen(); e != nil && err != nil {
		pattern = false // it is too large, so the run goes on
	}

	var replace func()
	resized := false
	begins, ends := d.Playlists.follows(old, now, c)
	switch s := d.owners; {
	case begins:
		replace, rule, edges, maxAge = d.Playlists.begin, false, false, false
	case pattern, ends:
		replace = d.beginAsked
	case !sameRoom(now, old):
		replace, resized = func() { s.refit(d, s.run) }, true
	case now.Density != old.Density && s.traits().random:
		replace = d.beginSoup
	case s.run.Performer != nil && rule:
		replace = d.beginSoup
	case s.run.Performer != nil, !rule && !edges && !maxAge:
		return false
	}
	d.Interrupt()
	if !c.atStart {
		d.Endings.Touched()
	}
	switch {
	case replace == nil:
		d.Past.snapshot(old, c.Revert)
	case resized || c.Revert == nil:
		putAside = d.Past.putAside(old, c.Revert)
	default:
		d.Past.rememberReplaced(c.Revert)
	}
	if replace != nil {
		replace()
	} else if rule && d.Playlists.playing() { // the owner takes over
		d.owners.Scene, d.owners.ending = soup{}, nil
	}
	d.ruleAsked = rule
	// A rule that comes with a pattern is meant for that pattern.
	keepCells := replace != nil || c.atStart
	d.errands.Afterwards(func() { d.alter(rule, edges, maxAge, keepCells) })
	return putAside
}

// beginAsked starts the pattern that has just been chosen. If its file turns out bad, the run goes on.
func (d *Director) beginAsked() {
	if e, _ := d.Maker.Chosen(); e != nil {
		d.beginPattern(pattern{}, e.OpenFor, d.Maker.Config(), nil)
		return
	}
	if d.Drawn() { // or the soup would seem to be stuck
		d.paused = false
	}
	d.beginSoup()
}

// alter gives the run the owner's rule, edges or age limit. Under a new rule
// the cells go on if they will stay lively, and otherwise give way to a start that suits it.
func (d *Director) alter(rule, edges, maxAge, keepCells bool) {
	life, s := &d.set.Life, d.owners
	if s.run.Performer != nil { // the clock needs Life as it is
		return
	}
	config := s.run.Board.Config()
	newRule := rule && config.Rule != life.Rule
	if newRule {
		config.Rule = life.Rule
	}
	if edges || newRule && s.traits().random { // the last rule may have brought walls
		config.Edges = life.Edges
	}
	if maxAge {
		config.MaxAge = life.MaxAge
	}
	if config == s.run.Board.Config() {
		return
	}
	carryOn := func() {
		d.Interrupt()
		s.ending, s.told, d.Changed = nil, false, true
		if d.player.Alter(config) != nil {
			d.beginSoup()
		}
	}
	if !newRule || keepCells || s.traits().unsaved || d.paused || !life.Autopilot {
		carryOn()
		return
	}
	trial, generations := s.run.Board.Clone(), d.Maker.livelyFor()
	fresh := d.Maker.livelySoup(soup{}, d.Maker.soupConfig(config.Rule))
	d.do(func(ctx context.Context) func() error {
		var next *show
		if needsItsOwnStart(config.Rule) || !staysLively(ctx, trial, config, generations) {
			next, _ = fresh(ctx) // without one, the cells go on
		}
		return func() error {
			if next == nil || d.paused {
				carryOn()
			} else {
				d.Interrupt()
				d.begin(next)
			}
			return nil
		}
	})
}

// needsItsOwnStart is true of rules whose states are parts of a machine. Another rule's cells would be mere noise to them, however lively.
func needsItsOwnStart(rule engine.Rule) bool {
	preset, _ := engine.PresetOf(rule)
	return preset.Start.Shape == engine.Circuits || preset.Start.Shape == engine.Ants
}

func staysLively(ctx context.Context, b *engine.Board, config engine.Config, generations int) bool {
	b, err := b.With(config)
	return err == nil && autopilot.StaysLively(ctx, b, generations)
}
