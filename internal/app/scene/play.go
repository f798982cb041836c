package scene

import (
	"context"

	"lifepanel/internal/app/play"
	"lifepanel/internal/render/screen"
)

// sceneOf returns a new scene, which takes the place of whatever the settings have asked for so far.
func (d *Director) sceneOf(r play.Request) *scene {
	d.scenes++
	return &scene{Request: r, id: d.scenes, taken: taken{Basis: BasisOf(d.set)}}
}

// ask plays a scene that the owner has asked for, as one step for Undo.
func (d *Director) ask(next *scene) {
	d.remember()
	d.play(next)
}

// play is the only way for a run to come on show. It drops whatever else was on its way.
func (d *Director) play(next *scene) {
	d.overtake()
	d.wanted = next
	d.reconcile()
}

// overtake drops the work under way. Nothing that the settings ask for is lost, since reconcile asks for it again.
func (d *Director) overtake() {
	d.waiters.asked++
	d.job.Cancel()
	d.dropJump()
}

// remember notes the owner's board for Undo, and clears the panel for what they are about to do to it.
func (d *Director) remember() {
	d.history.note(moment{scene: d.current, paused: d.paused, settings: BasisOf(d.set)})
	d.uncover()
}

// uncover ends the interludes, with any menu that one belongs to.
func (d *Director) uncover() {
	if d.Interludes.Showing(Preview) {
		d.audience.Close()
	}
	d.Interludes.makeWay()
	d.Touched()
	d.Changed = true
}

// prepare makes the cells of the scene that is wanted, off the loop unless they are at hand.
func (d *Director) prepare() {
	next := d.wanted
	if next.run != nil || next.Ready != nil {
		d.show(next)
		return
	}
	asked := next.Source == play.Next && !next.Unasked
	arrive := func(r play.Request, err error) {
		if next.taken.takeUp(d.aim, itsRoom|itsDensity); err != nil {
			d.fail(next, err)
			return
		}
		next.Request = r
		d.show(next)
		d.introduce(next, asked)
	}
	p, maker, request := &d.programme, d.Maker.detached(hastyWork), next.Request
	prepare := func(ctx context.Context) (play.Request, error) { return maker.prepare(ctx, request) }
	if request.Source == play.Next {
		if p.ready != nil && !request.Backwards {
			arrive(*p.ready, nil)
			return
		}
		p.discard(d.player.Now())
		prepare = p.preparer(&d.Maker, hastyWork, request, d.player.Now())
	}
	d.job.Do(func(ctx context.Context) func() {
		r, err := prepare(ctx)
		return func() { arrive(r, err) }
	})
}

// fail says why a scene cannot be played. The run goes on if that scene was a file
// of the owner's, and otherwise a soup stands in for what the settings name.
func (d *Director) fail(next *scene, err error) {
	d.audience.Tell(screen.Warn("Pattern", err.Error(), "Bad file"))
	d.waiters.failure = err
	d.programme.touched(d.player.Now()) // so that a playlist does not try again at once
	if !kinds[next.Source].owners {
		next.Request = d.Maker.soup()
	} else if d.wanted = nil; kinds[d.current.source()].owners {
		d.current.taken.takeUp(d.aim, itsRoom) // in case it was these cells that found no room
	}
	d.reconcile()
}

// show puts a scene whose cells are ready in place of the current one.
func (d *Director) show(next *scene) {
	if perform := kinds[next.Source].perform; next.run == nil && perform != nil {
		var err error
		if next.run, err = perform(&d.Maker, next.Request); err != nil {
			d.fail(next, err)
			return
		}
	} else if next.run == nil {
		next.run = play.NewRun(*next.Ready)
	}
	if keeper := kinds[next.source()].keeper; keeper != nil {
		next.run.Keeper = keeper(next.run.Board, d.set.PanelSize())
	}
	if old := d.current; old != nil && old.id != next.id {
		d.file(old.run.Start)
		d.history.noteLeft(old)
		d.Changed = d.Changed || old.lasting() || next.lasting() || d.paused
	}
	if d.Drawn() && (next.soup() || next.listed()) {
		d.paused = false // Clear and Draw pause the board. Unpause, so that the show goes on.
	}
	d.current, d.wanted, next.Ready = next, nil, nil
	d.Runs++
	d.programme.begun(next, d.player.Now())
	d.audience.DropNews()
	d.player.Picture.TurnPalette(&d.set.Life, d.Maker.random)
	d.Interludes.setBeneath(next.run)
	if next.lasting() && !next.Quick && next.run.Board.Generation() == 0 && !d.Interludes.Covering() {
		d.player.WaitForTitle()
	}
	// A rule or edges that were set along with a pattern are meant for its cells.
	lacks := d.owed()
	if d.wanted = d.successor(lacks); d.wanted == nil {
		d.convert(lacks)
	}
	d.reconcile()
}
