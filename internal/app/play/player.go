// Package play holds the run on show: it makes its generations at the right
// pace, remembers its past, asks for its future, and keeps its picture up to date.
package play

import (
	"context"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/autopilot"
	"lifepanel/internal/settings"
)

const (
	// outlookPoll is how often a slow run asks whether its future is known yet.
	outlookPoll = 250 * time.Millisecond
	// A staged run stands for firstLook once its title has gone, plays its
	// script at slowSpeed, and stands for pointLook where its point is made.
	firstLook, pointLook = 800 * time.Millisecond, 2 * time.Second
	lookPerCell          = 10 * time.Millisecond // more, up to 2 s, since a picture takes longer to see than a glider
	slowSpeed            = 4                     // generations a second
)

// Player plays one run at a time.
type Player struct {
	Picture Picture
	Lens    Lens
	Run     *Run

	owners *settings.Settings
	set    *settings.Settings // in force: the owner's, with the look of the run laid over them
	pilot  *autopilot.Pilot
	now    time.Time
	pace   pace
	ahead  ahead

	waiting    bool // for the title to go
	standUntil time.Time
	scripted   bool // the run's script is being followed
}

// NewPlayer returns a player that needs a run before anything else.
func NewPlayer(now time.Time, owners *settings.Settings, pilot *autopilot.Pilot) *Player {
	set := new(*owners)
	p := &Player{Picture: Picture{set: set}, owners: owners, set: set, pilot: pilot, now: now, pace: pace{speed: set.Life.Speed, origin: now}}
	p.Lens.player = p
	p.Picture.fitPanel()
	return p
}

// SetBackground moves costly generations off the loop. Until it is called, they are made at once.
func (p *Player) SetBackground(b Background) { p.ahead.errands.Background = b }

// Stop drops any generation that is being made.
func (p *Player) Stop() { p.ahead.forget() }

// Now returns the time of the last Advance.
func (p *Player) Now() time.Time { return p.now }

// Settings returns those in force for the run on show.
func (p *Player) Settings() *settings.Settings { return p.set }

// Show puts a run on show as it stands.
func (p *Player) Show(r *Run) {
	p.Run, *p.set = r, r.Look.Over(*p.owners)
	p.waiting, p.standUntil, p.scripted = false, time.Time{}, r.Board.Generation() == 0 && r.Script.SlowUntil+r.Script.PauseAt > 0
	p.ahead.forget()
	p.Picture.begin(p.now, r.Board)
	p.Lens.open()
	p.pace.going = false // the first generation gets its full time
}

// Stage makes the run wait until no toast covers it, and then a moment more.
func (p *Player) Stage() { p.waiting = true }

// SkipWait lets the run go on at once.
func (p *Player) SkipWait() { p.waiting, p.standUntil = false, time.Time{} }

// CutShort ends any waiting and slow motion.
func (p *Player) CutShort() {
	p.SkipWait()
	if p.scripted {
		p.scripted = false
		p.Lens.film()
	}
}

// Follow takes up new settings, and the night's palette while it is night.
func (p *Player) Follow(night bool) {
	*p.set = p.Run.Look.Over(*p.owners)
	p.Picture.follow(p.now, p.Run.Board, night)
	p.Lens.follow()
}

// Edit changes cells by hand. They are the start of the run from now on.
func (p *Player) Edit(name string, change func(*engine.Board)) {
	r := p.Run
	r.Detach()
	change(r.Board)
	r.Board.SetGeneration(0)
	r.Opening = Opening{Name: name, Start: r.Board.Clone(), Framing: r.Framing, Look: r.Look}
	r.Altered, r.Edited, r.populations = false, true, nil
	r.changed(r.Start)
	p.jumped()
}

// Alter carries the cells on under another rule, other edges or another age limit.
func (p *Player) Alter(config engine.Config) error {
	r := p.Run
	r.Detach()
	start, err := r.Start.With(config)
	if err != nil {
		return err
	}
	board, err := r.Board.With(config)
	if err != nil {
		return err
	}
	r.Opening = Opening{Name: r.Name, Start: start, Framing: r.Framing, Look: r.Look}
	r.Board, r.Altered = board, board.Generation() > 0
	r.changed(board.Clone())
	p.jumped()
	return nil
}

// jumped follows a board that has been given another future.
func (p *Player) jumped() {
	p.moved()
	p.Foresee()
}

// moved follows a board that has changed other than by a step.
func (p *Player) moved() {
	p.scripted = false
	p.ahead.forget()
	p.Picture.renderer.Edited(p.now, p.Run.Board)
	p.Picture.Repaint()
	p.Lens.film()
}

// TravelTo returns the job that takes the run to a tick, which must not be before
// its first. On the loop it calls leaving, which must put the run back on show, and then arrived.
func (p *Player) TravelTo(tick int64, leaving, arrived func()) Job {
	r := p.Run
	from := r.past[r.past.at(tick)]
	if from.tick <= r.tick && r.tick < tick {
		from.tick, from.board = r.tick, r.Board.Clone()
	}
	return func(ctx context.Context) func() error {
		// A checkpoint shortly before makes the next steps back quick.
		board, near := from.board.Clone(), mark{tick: tick - markEvery/2, origin: from.origin}
		var err error
		if near.tick > from.tick+markEvery {
			err = advance(ctx, board, near.tick-from.tick)
			near.board, from.tick = board.Clone(), near.tick
		}
		if err == nil {
			err = advance(ctx, board, tick-from.tick)
		}
		return func() error {
			if err != nil {
				return err
			}
			leaving()
			if near.board != nil {
				r.past = r.past.with(near)
			}
			since := r.lastChange()
			r.Board, r.tick, r.populations = board, tick, nil
			r.Start, r.Altered, r.Edited = from.start, from.altered, from.edited
			if r.Played = 0; r.lastChange() == since { // the same future lies ahead
				p.moved()
			} else {
				p.jumped()
			}
			arrived()
			return nil
		}
	}
}

// Foresee sets the run's clock to 0, and starts working out its future afresh.
func (p *Player) Foresee() {
	r := p.Run
	r.Outlook, r.Played = nil, 0
	if r.Performer == nil {
		p.pilot.Foresee(r.past[r.lastChange()].board)
	}
}

// Step makes one generation, which stands until further notice. It reports
// false, and does nothing, if that needs TravelTo.
func (p *Player) Step() bool {
	if p.Run.changesNext() || !p.ahead.ready(p.Run.Board) {
		return false
	}
	p.step(0)
	p.pollOutlook()
	return true
}

func (p *Player) step(interval time.Duration) {
	p.Run.step(p.ahead.step)
	p.Picture.renderer.Stepped(p.now, p.Run.Board, interval)
	p.Picture.stepped = true
	p.Lens.track()
}

func (p *Player) pollOutlook() {
	if p.Run.Outlook == nil && p.Run.Performer == nil {
		p.Run.Outlook = p.pilot.Outlook()
	}
}

// Tick moves the clock on.
func (p *Player) Tick(now time.Time) {
	if p.pace.going {
		p.Run.Played += now.Sub(p.now)
	}
	p.now = now
}

// Advance makes the generations that are due, if the run is running.
func (p *Player) Advance(running bool) {
	defer p.pollOutlook()
	if !running {
		return
	}
	if p.Run.Performer != nil {
		p.perform()
		return
	}
	if !p.ahead.ready(p.Run.Board) {
		return
	}
	for due := p.pace.due(p.now); due > 0 && p.ahead.ready(p.Run.Board); due-- {
		p.Run.dropFuture()
		p.step(p.pace.interval())
		if !p.scripted {
			continue
		}
		script, generation := p.Run.Script, p.Run.Board.Generation()
		if generation > max(script.SlowUntil, script.PauseAt) {
			p.CutShort()
		} else if generation == script.PauseAt {
			p.standUntil = p.now.Add(pointLook)
			return
		}
	}
}

// SetRunning starts or stops the generations, and follows a change of speed. Covered says that a toast is on show.
func (p *Player) SetRunning(running, covered bool) {
	if p.waiting && !covered {
		p.waiting, p.standUntil = false, p.now.Add(firstLook+time.Duration(min(p.Run.Board.Population(), 200))*lookPerCell)
	}
	if running && p.Run.Performer != nil {
		p.perform() // so that no frame shows where it stood while it was out of sight
	}
	p.ahead.prepare(p.Run.Board) // for the step button too
	running = running && !p.waiting && !p.now.Before(p.standUntil)
	speed := p.set.Life.Speed
	if p.scripted && p.Run.Board.Generation() < p.Run.Script.SlowUntil {
		speed = min(speed, slowSpeed)
	}
	if running == p.pace.going && p.pace.speed == speed {
		return
	}
	p.pace.restart(p.now, speed)
	p.pace.going = running
	if !running {
		p.Picture.renderer.Paused(p.now)
	}
}

// Moving reports whether generations are passing: the run is not paused, dark or standing for a look.
func (p *Player) Moving() bool { return p.pace.going }

// Wake returns when a running run next needs Advance, or zero while it waits for its title to go or for a costly generation.
func (p *Player) Wake() time.Time {
	switch {
	case p.Run.Finished:
		return time.Time{}
	case p.Run.Performer != nil:
		return p.Run.Performer.Due()
	case !p.pace.going && p.now.Before(p.standUntil):
		return p.standUntil
	case !p.pace.going, p.ahead.errands.Busy():
		return time.Time{}
	case p.Run.Outlook == nil:
		return Earliest(p.pace.next(), p.now.Add(outlookPoll))
	}
	return p.pace.next()
}

// Earliest takes the zero time for never.
func Earliest(times ...time.Time) (first time.Time) {
	for _, t := range times {
		if first.IsZero() || !t.IsZero() && t.Before(first) {
			first = t
		}
	}
	return first
}
