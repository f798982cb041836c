package scene

import (
	"errors"
	"fmt"
	"image"

	"lifepanel/engine"
	"lifepanel/internal/app/play"
	"lifepanel/internal/app/playlist"
	"lifepanel/internal/app/state"
	"lifepanel/internal/library"
	"lifepanel/patterns"
)

// Load plays a pattern that a script has sent.
func (d *Director) Load(p *patterns.Pattern) error {
	if err := CheckSize(p.Name, p.Needs(), Limit(d.set)); err != nil {
		return err
	}
	d.ask(d.sceneOf(play.Request{Source: play.Loaded, Pattern: library.Holding(p)}))
	return nil
}

// Replay plays a record once.
func (d *Director) Replay(r state.Record) error {
	start, err := r.Start.Decode()
	if err != nil {
		return fmt.Errorf("the record is damaged: %w", err)
	}
	if err := CheckSize("the record", image.Pt(start.Width(), start.Height()), Limit(d.set)); err != nil {
		return err
	}
	d.ask(d.sceneOf(play.Request{Source: play.Record, Ready: &play.Opening{Name: "record", Start: start}}))
	return nil
}

// Clear gives the owner an empty board of their own size and rule, and pauses.
func (d *Director) Clear() {
	empty := d.Maker.newBoard(d.Maker.soupConfig(d.set.Life.Rule))
	d.ask(d.sceneOf(play.Request{Source: play.Drawing, Ready: &play.Opening{Name: play.DrawingName, Start: empty}}))
	d.SetPaused(true)
}

// Restart plays the run again from its start. Another run that is on its way comes all the same.
func (d *Director) Restart() {
	if d.wanted == nil {
		d.ask(d.current.again())
	}
}

// Next plays the playlist's next item. With no playlist it is a new soup, or life.pattern again.
func (d *Director) Next() {
	next := d.onward()
	next.Unasked = false
	d.ask(d.sceneOf(next))
}

// Previous plays the run before this one from its start, and each further call the one before that.
// Where a playlist has not played one yet, it goes back in its order.
func (d *Director) Previous() error {
	now, earlier := d.current, d.history.before(d.current.id)
	var next play.Request
	switch {
	case now.Playlist == d.programme.name() && playlist.Ordered(d.set, now.Playlist) && (earlier == nil || earlier.Playlist != now.Playlist):
		next, earlier = play.Request{Source: play.Next, Backwards: true, Item: play.Item{Playlist: now.Playlist, After: now.After}}, now
	case earlier == nil:
		return errors.New("there is no earlier run")
	default:
		next = d.programme.adopt(earlier.again()).Request
	}
	d.remember()
	d.history.pass(now.id, earlier.id)
	d.play(d.sceneOf(next))
	return nil
}

// Undo takes back the last thing that the owner did: to the board, to the settings, or to both.
func (d *Director) Undo() error {
	m, ok := d.history.undo()
	if !ok {
		return errors.New("there is nothing to undo")
	}
	if m.revert != nil {
		m.revert()
		d.Maker.settingsChanged()
	}
	d.programme.discard(d.player.Now())
	d.uncover()
	if m.scene == nil {
		if m.of == d.current.id {
			d.current.run.Look = m.look
		}
		d.player.TakeSettings()
		d.reconcile()
		return nil
	}
	if !d.current.undone { // there is no Redo, but one file serves for a whole series of Undo
		d.file(d.current.run.Start)
	}
	m.scene.undone = true
	if now := BasisOf(d.set); now != m.settings { // the config was edited since, and must not replace the board again
		m.scene.taken = taken{Basis: now}
	}
	d.play(d.programme.adopt(m.scene))
	d.paused = m.paused
	return nil
}

// Edit changes the cells by hand, and makes them the start of a run of the
// owner's own. If it continues the last edit, one Undo takes back both.
func (d *Director) Edit(continues bool, change func(*engine.Board)) {
	if !continues {
		d.remember()
	}
	d.overtake()
	s := d.current
	if s.source() != play.Drawing {
		d.history.noteLeft(s)
		d.scenes++
		s.id = d.scenes
	} else if s.run.Board.Generation() > 0 {
		d.file(s.run.Start)
	}
	s.run.Edit(change)
	s.Item, s.ending, s.told, s.won = play.Item{}, nil, false, false
	s.unfiled, s.undone = true, false
	s.taken.takeUp(BasisOf(d.set), whatPlays)
	d.wanted, d.Changed = nil, true
	d.player.Changed(s.run)
	d.reconcile()
}

// file hands the cells that the current run starts from to the Recent folder, if they were made by
// hand and are not there yet. It is due before anything replaces or converts them.
func (d *Director) file(cells *engine.Board) {
	if s := d.current; s.unfiled {
		s.unfiled, d.Changed = false, true
		d.Recent.add(cells)
	}
}
