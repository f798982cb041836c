package scene

import (
	"errors"
	"fmt"

	"lifepanel/internal/render/screen"
)

const (
	// farthest keeps the sum of two generation numbers inside an int64.
	farthest = 1 << 60
	// longestTurn is more generations than the knob asks for while it waits for the first of them.
	longestTurn = 256
)

var errOvertaken = errors.New("another command or a press came before that generation was reached")

// jump is a move in time that is still to be made.
type jump struct {
	generations int64
	absolute    bool // generations is where to go, and not how far
	arrived     func()
}

// long is false for the few steps that a knob or a button adds up.
func (j *jump) long() bool { return j.absolute || max(j.generations, -j.generations) > longestTurn }

// Step pauses and goes that many generations on, or back as far as the run is
// remembered. It adds to a jump under way, and calls arrived unless something else comes first.
func (d *Director) Step(generations int64, arrived func()) {
	next := jump{}
	if d.jump != nil {
		next = *d.jump
	}
	next.generations, next.arrived = min(max(next.generations+min(max(generations, -farthest), farthest), -farthest), farthest), arrived
	d.askJump(next)
}

// Goto pauses and goes to a generation.
func (d *Director) Goto(generation int64, arrived func()) error {
	if first := d.current.run.FirstGeneration(); generation < first || generation > farthest {
		return fmt.Errorf("generation %d is out of reach; this run can go to any from %d to %d", generation, first, int64(farthest))
	}
	d.dropJump()
	d.askJump(jump{generation, true, arrived})
	return nil
}

// askJump lets a board that is on its way arrive first.
func (d *Director) askJump(j jump) {
	if d.jump != nil && d.wanted == nil {
		d.job.Cancel()
	}
	d.jump = nil
	d.uncover()
	d.paused, d.jump = true, &j
	d.waiters.asked++
	d.reconcile()
}

func (d *Director) dropJump() {
	if d.jump == nil {
		return
	}
	d.jump = nil
	d.job.Cancel()
	d.waiters.release(errOvertaken, true)
}

// travel makes the jump that is wanted.
func (d *Director) travel() {
	s, j := d.current, d.jump
	r, start := s.run, s.run.Start
	tick := min(r.Tick()+j.generations, farthest)
	if j.absolute {
		tick = r.TickOf(j.generations)
	}
	done := func(err error) {
		d.jump, d.waiters.failure, d.Changed = nil, err, true
		if err != nil {
			d.audience.Tell(screen.Warn("Step", err.Error(), "Too far"))
		} else if r.Performer == nil {
			j.arrived()
		}
		d.reconcile()
	}
	d.player.CutShort()
	// The clock keeps its own time.
	if r.Performer != nil || tick == r.Tick() || tick == r.Tick()+1 && d.player.Run == r && d.player.Step() {
		done(nil)
		return
	}
	d.job.Do(r.TravelTo(tick, func(err error) {
		if r.Start != start {
			d.file(start)
		}
		s.ending = nil
		d.player.Changed(r)
		done(err)
	}))
}
