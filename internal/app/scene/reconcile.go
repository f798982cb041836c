package scene

import (
	"context"
	"slices"

	"lifepanel/engine"
	"lifepanel/internal/app/play"
	"lifepanel/internal/app/state"
	"lifepanel/internal/library"
	"lifepanel/internal/settings"
)

// Change is a step from one lot of settings to the present ones.
type Change struct {
	From state.Basis
	// Asked keys apply even if their values are the old ones, because a pattern may have brought its own.
	Asked []settings.Key
	// Revert takes the settings back. It is nil unless the owner changed them on the device.
	Revert func()
	// Turned is set for a step from the last value, as a knob makes, and not a value that the owner named.
	Turned bool
	// GoesOn is set if the scene makes way for the next in any case, which plays even after a pause.
	GoesOn bool
}

// SettingsChanged takes the run along with a change of settings, as one step for Undo.
func (d *Director) SettingsChanged(c Change) {
	d.Maker.settingsChanged()
	d.Changed = true
	asked := askedBy(c.Asked) | d.programme.settingsChanged(c, d.current.Playlist, d.player.Now())
	changed := taken{c.From, asked}.lacks(BasisOf(d.set))
	step := moment{paused: d.paused, settings: c.From, revert: c.Revert, keys: c.Asked, look: d.current.run.Look, of: d.current.id}
	switch {
	case d.bearing(changed) != 0 || c.GoesOn:
		step.scene = d.current
		d.history.note(step)
		d.overtake()
		d.uncover()
	case c.Revert != nil:
		d.history.noteSetting(step, c.Turned, d.player.Now())
	}
	d.current.run.Look = overruled(d.current.run.Look, c)
	d.current.taken.again |= asked
	if d.wanted != nil {
		d.wanted.taken.again |= asked
		if d.bearing(changed)&whatPlays != 0 {
			d.wanted = nil
		}
	}
	if c.GoesOn {
		d.wanted, d.paused = d.opening(), false
	}
	d.player.TakeSettings()
	d.reconcile()
}

// overruled returns a run's look without the values that the owner has just set, so that theirs show at once.
func overruled(look settings.Look, c Change) settings.Look {
	for _, key := range c.Asked {
		switch {
		case key == settings.Speed && !c.Turned:
			look.Speed, look.Tempo = 0, 0
		case key == settings.Speed:
			look.Speed = 0
		case key == settings.Palette:
			look.Palette = nil
		case key == settings.Zoom:
			look.Zoom = nil
		}
	}
	return look
}

// reconcile runs after every action and every finished job. It compares what is
// wanted with what is on show, and starts on the first difference.
func (d *Director) reconcile() {
	now := BasisOf(d.set)
	if d.job.Busy() && d.aim == now {
		return
	}
	d.job.Cancel()
	d.aim = now
	var lacks aspects
	if d.wanted == nil {
		lacks = d.owed()
		d.wanted = d.successor(lacks)
	}
	switch {
	case d.wanted != nil:
		d.prepare()
	case lacks != 0:
		d.alter(lacks)
	case d.jump != nil:
		d.waiters.release(d.waiters.failure, false)
		d.travel()
	default:
		d.releaseIfIdle()
	}
}

// bearing returns those of some changes that make a difference to the current scene.
func (d *Director) bearing(changed aspects) aspects {
	s := d.current
	if !s.soup() {
		changed &^= itsDensity
	}
	if s.run.Performer != nil {
		changed &^= itsEdges | itsMaxAge
	}
	if e, tooLarge := d.Maker.Chosen(); e != nil && tooLarge != nil {
		changed &^= itsPattern
	}
	// A playlist that the schedule overrules changes nothing for now, and nor does choosing none while none plays.
	playing := s.listed() || d.wanted != nil && d.wanted.Source == play.Next
	if name := d.programme.name(); name != d.set.Life.Playlist || name == settings.NoPlaylist && !playing {
		changed &^= itsPlaylist
	}
	return changed
}

// owed returns the settings that the current scene has yet to take up.
func (d *Director) owed() aspects {
	now, s := BasisOf(d.set), d.current
	lacks := d.bearing(s.taken.lacks(now))
	s.taken.takeUp(now, ^lacks)
	return lacks
}

// successor returns the scene that the settings put in place of the current one, or nil if that can go on.
func (d *Director) successor(lacks aspects) *scene {
	var next play.Request
	s := d.current
	switch source := s.source(); {
	case lacks&(itsPlaylist|itsItems) != 0 && d.programme.wanted(), lacks&itsRoom != 0 && lacks&itsPattern == 0 && s.listed():
		return d.sceneOf(d.onward())
	case lacks&whatPlays != 0, lacks&itsRoom != 0 && !kinds[source].owners && source != play.Record:
		next = d.Maker.chosen()
	case lacks&itsDensity != 0, lacks&itsRule != 0 && s.run.Performer != nil:
		next = d.Maker.soup()
	case lacks&itsRoom != 0 && kinds[source].owners && !s.run.Framing.Grid:
		// Cells that do not fit go on as they are, and the panel is a window on them.
		p, board := play.PatternOf(s.run.Name, s.run.Start, false), d.Maker.Config()
		if p.Title = s.run.Title; p.Fits(board.Width, board.Height) != nil {
			return nil
		}
		next = play.Request{Source: source, Pattern: library.Holding(p)}
	default:
		return nil
	}
	successor := d.sceneOf(next)
	successor.taken.again = lacks & itsLaws
	return successor
}

// alter gives the run the owner's rule, edges or age limit. Under a new rule
// the cells go on if they will stay lively, and otherwise give way to a start that suits it.
func (d *Director) alter(lacks aspects) {
	s, config := d.current, d.altered(lacks)
	carryOn := func() {
		d.convert(lacks)
		d.reconcile()
	}
	if config.Rule == s.run.Board.Rule() || kinds[s.source()].owners || d.paused || !d.set.Life.Autopilot {
		carryOn()
		return
	}
	maker, cells := d.Maker.detached(hastyWork), s.run.Board.Clone()
	d.job.Do(func(ctx context.Context) func() {
		fresh := play.Request{Rule: config.Rule}
		if maker.staysLively(ctx, cells, config) || maker.prepareSoup(ctx, &fresh) != nil {
			return carryOn
		}
		return func() {
			if d.paused {
				carryOn()
			} else {
				d.wanted = d.sceneOf(fresh)
				d.reconcile()
			}
		}
	})
}

// altered returns the board's config with some of the owner's settings in it.
func (d *Director) altered(lacks aspects) engine.Config {
	life, s := &d.set.Life, d.current
	config := s.run.Board.Config()
	if lacks&itsRule != 0 && config.Rule != life.Rule {
		if config.Rule = life.Rule; s.source() == play.Soup { // the last rule may have brought walls
			config.Edges = life.Edges
		}
	}
	if lacks&itsEdges != 0 {
		config.Edges = life.Edges
	}
	if lacks&itsMaxAge != 0 {
		config.MaxAge = life.MaxAge
	}
	return config
}

// convert carries the cells on under the settings that they lack. Choosing a rule takes over from a playlist.
func (d *Director) convert(lacks aspects) {
	s, config := d.current, d.altered(lacks)
	s.taken.takeUp(BasisOf(d.set), lacks)
	if lacks&itsRule != 0 {
		s.Item = play.Item{}
	}
	if config == s.run.Board.Config() {
		return
	}
	d.file(s.run.Start)
	s.ending, s.told, d.Changed = nil, false, true
	if s.run.Alter(config) != nil { // the rule cannot run on a board of this shape
		d.wanted = d.sceneOf(d.Maker.soup())
	}
	d.player.Changed(s.run)
}

// SetLibrary takes up a change in the owner's patterns folder. A soup that stood in for a missing pattern gives way to it.
func (d *Director) SetLibrary(l *library.Library) {
	before, _ := d.Maker.Chosen()
	d.Maker.Library = l
	d.retryPlaylist()
	if e, err := d.Maker.Chosen(); before == nil && e != nil && err == nil && d.current.soup() && !d.paused {
		d.current.taken.again |= itsPattern
		d.job.Cancel()
		d.reconcile()
	}
}

// Renamed takes up a pattern's change of name, without starting it again.
func (d *Director) Renamed(old, now string) {
	for _, s := range slices.DeleteFunc(append(d.history.scenes(), d.current, d.wanted), func(s *scene) bool { return s == nil }) {
		if s.taken.Pattern == old {
			s.taken.Pattern = now
		}
	}
	if s := d.current; s.run.Name == old && s.source() == play.Pattern {
		s.run.Name, s.run.Title = now, ""
	}
	d.Maker.kept = d.Maker.kept.renamed(old, now)
	d.Maker.settingsChanged()
	d.Changed = true
}
