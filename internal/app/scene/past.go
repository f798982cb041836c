package scene

import (
	"errors"
	"fmt"
	"slices"

	"lifepanel/internal/app/play"
	"lifepanel/internal/app/state"
)

const (
	// Undo has at most mostUndos boards and Previous mostRuns, and each fewer where they would take more than pastBytes.
	mostUndos, mostRuns, pastBytes = 32, 8, 2 << 20
	// farthest keeps the sum of two generation numbers inside an int64.
	farthest = 1 << 60
)

// Past takes the owner back: to an earlier generation, an earlier run, or the board before a change.
type Past struct {
	d     *Director
	undos []*snapshot // oldest first
	runs  []*show     // at their starts, oldest first
	// kept is the last unsaved board that lost its place. Unlike the rest it is stored.
	kept *snapshot
	// returns says that a change of settings put kept aside, and that it is due back when they allow.
	returns bool
	// earlier is the drawing that was kept until a change of settings put another board aside. It is stored too.
	earlier *snapshot
	heading *int64 // the tick that the errand under way is travelling to, or nil
}

// snapshot is the owner's run at one moment.
type snapshot struct {
	show
	paused bool
	basis  state.Basis
	revert func() // takes back the settings that were chosen with the change; may be nil
}

// precious reports that the cells may exist nowhere else.
func (s *snapshot) precious() bool { return s.traits().unsaved && s.run.Start.Population() > 0 }

func (p *Past) snapshot(basis state.Basis, revert func()) *snapshot {
	d := p.d
	s := &snapshot{show: *d.owners, paused: d.paused, basis: basis, revert: revert}
	s.run, s.ending = s.run.Copy(), nil
	p.undos = append(p.undos, s)
	weight := 0
	for _, s := range p.undos {
		weight += 2 * play.Weight(s.run.Board)
	}
	for len(p.undos) > mostUndos || len(p.undos) > 1 && weight > pastBytes {
		// A drawing outlasts any number of presses.
		drop := slices.IndexFunc(p.undos[:len(p.undos)-1], func(s *snapshot) bool { return s != p.kept && s != p.earlier })
		if drop < 0 {
			break
		}
		weight -= 2 * play.Weight(p.undos[drop].run.Board)
		p.undos = slices.Delete(p.undos, drop, drop+1)
	}
	d.Changed = true
	return s
}

// remember is called before the owner changes the board.
func (p *Past) remember(revert func()) *snapshot {
	p.returns = false
	p.d.Endings.Touched()
	return p.snapshot(BasisOf(p.d.set), revert)
}

// rememberReplaced is called before the owner replaces it.
func (p *Past) rememberReplaced(revert func()) {
	if s := p.remember(revert); s.precious() {
		p.kept, p.earlier = s, nil
	}
}

// putAside is called before a change of settings replaces the board. It reports whether the board will return.
func (p *Past) putAside(basis state.Basis, revert func()) bool {
	s := p.snapshot(basis, revert)
	if p.returns || !s.precious() && (!s.paused || p.d.owners.run.Performer != nil || s.run.Board.Population() == 0) {
		return false
	}
	if p.kept != nil && p.kept.precious() {
		p.earlier = p.kept
	}
	p.kept, p.returns = s, true
	return true
}

// bringBack shows the board that was put aside if the change of settings allows, and returns the settings that it had.
func (p *Past) bringBack(old, now state.Basis) (state.Basis, bool) {
	if !p.returns || now != p.kept.basis && (!sameRoom(now, p.kept.basis) || sameRoom(now, old)) {
		return old, false
	}
	s := p.kept
	p.restore(s)
	return s.basis, true
}

func (p *Past) restore(s *snapshot) {
	p.undos = slices.DeleteFunc(p.undos, func(other *snapshot) bool { return other == s })
	if s == p.kept {
		p.kept, p.earlier, p.returns = p.earlier, nil, false
	}
	p.d.SetPaused(s.paused)
	p.d.begin(&s.show)
}

func (p *Past) warning() error {
	if !p.returns {
		return nil
	}
	return errors.New("the board from before the settings changed is kept; change them back, or run 'lifepanel ctl undo'")
}

// Undo brings back the board, and the settings that went with it, from before the last change.
func (p *Past) Undo() error {
	if len(p.undos) == 0 {
		return errors.New("there is nothing to undo")
	}
	p.d.Interrupt()
	p.d.Endings.Touched()
	s := p.undos[len(p.undos)-1]
	if s == p.kept && s.run.Name == drawingName && p.d.Owners().Name == drawingName {
		p.addRun(p.d.owners) // no mere stroke is being taken back, but a whole drawing
	}
	if s.revert != nil {
		s.revert()
	}
	p.restore(s)
	return nil
}

// noteRun is called before next takes the place of the owner's run.
func (p *Past) noteRun(next *show) {
	old := p.d.owners
	if old == nil || old.run.Start == next.run.Start && old.run != next.run || old.run.Name == drawingName && next.run.Name == drawingName {
		return
	}
	p.addRun(old)
}

func (p *Past) addRun(old *show) {
	if old.run.Start.Population() == 0 {
		return
	}
	p.runs = append(p.runs, &show{Scene: old.Scene, run: &play.Run{Opening: old.run.Opening}, title: old.title, warning: old.warning})
	most := min(max(pastBytes/play.Weight(old.run.Start), 1), mostRuns)
	p.runs = slices.Delete(p.runs, 0, max(len(p.runs)-most, 0))
}

// Previous plays the run before this one from its start, and each further call the one before that.
func (p *Past) Previous() error {
	if p.d.Playlists.stepBack() {
		return nil
	}
	if len(p.runs) == 0 {
		return errors.New("there is no earlier run")
	}
	p.d.Interrupt()
	p.rememberReplaced(nil)
	s, earlier := p.runs[len(p.runs)-1], slices.Clone(p.runs[:len(p.runs)-1])
	s.run = play.NewRun(s.run.Opening)
	p.d.begin(s)
	p.runs = earlier
	if !s.traits().random {
		p.d.player.Stage()
	}
	return nil
}

// Step pauses and goes that many generations on, or back as far as the run is
// remembered. It calls arrived unless something else comes first.
func (p *Past) Step(generations int64, arrived func()) {
	p.whenReady(func(r *play.Run, from int64) {
		p.travel(min(max(from+min(max(generations, -farthest), farthest), r.FirstTick()), farthest), arrived)
	})
}

// Goto pauses and goes to a generation.
func (p *Past) Goto(generation int64, arrived func()) error {
	r := p.d.owners.run
	if first := max(r.Board.Generation()-(r.Tick()-r.FirstTick()), 0); generation < first || generation > farthest {
		return fmt.Errorf("generation %d is out of reach; this run can go to any from %d to %d", generation, first, int64(farthest))
	}
	p.whenReady(func(r *play.Run, _ int64) { p.travel(max(r.TickOf(generation), r.FirstTick()), arrived) })
	return nil
}

// travelling reports whether a jump in time is under way, and nothing else waits for it.
func (p *Past) travelling() bool {
	return p.heading != nil && p.d.errands.Busy() && !p.d.errands.Queued()
}

// whenReady waits for a board that is on its way, but takes over from a jump in time.
func (p *Past) whenReady(act func(r *play.Run, tick int64)) {
	d := p.d
	d.SetPaused(true)
	if p.travelling() {
		d.Interrupt()
		act(d.owners.run, *p.heading)
		return
	}
	d.errands.Afterwards(func() {
		d.Interrupt()
		act(d.owners.run, d.owners.run.Tick())
	})
}

func (p *Past) travel(tick int64, arrived func()) {
	d := p.d
	d.errands.Cancel()
	d.player.CutShort()
	s := d.owners
	if s.run.Performer != nil { // the clock keeps its own time
		return
	}
	if tick == s.run.Tick() || tick == s.run.Tick()+1 && d.player.Step() {
		arrived()
		return
	}
	leaving := func() {
		d.Interrupt()
		if s.run.LeavesLastEdit(tick) { // which playing on would forget
			p.rememberReplaced(nil)
		}
	}
	job := d.player.TravelTo(tick, leaving, func() {
		s.ending, d.Changed = nil, true
		s.followEdits()
		arrived()
	})
	d.do(job)
	p.heading = &tick
}

// identity is what a show is taken for.
type identity struct {
	scene       Scene
	name, title string
}

// beforeEdit returns what the show is to be taken for after going back over its edits.
func (s *show) beforeEdit() *identity {
	if s.run.Edited {
		return s.unedited
	}
	before := &identity{s.Scene, s.run.Name, s.title}
	if !s.traits().kept && s.Scene != (soup{}) {
		before.scene = replay{} // whatever it was a part of has moved on
	}
	return before
}

// followEdits makes the show a drawing only at the times when it was one.
func (s *show) followEdits() {
	switch before := s.unedited; {
	case before == nil:
	case s.run.Edited:
		s.Scene, s.run.Name, s.title = drawing{}, drawingName, ""
	default:
		s.Scene, s.run.Name, s.title = before.scene, before.name, before.title
	}
}
