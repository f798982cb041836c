// Package play holds the run on show: it makes its generations at the right
// pace, remembers its past, asks for its future, and keeps its picture up to date.
package play

import (
	"time"

	"lifepanel/engine"
	"lifepanel/internal/autopilot"
	"lifepanel/internal/settings"
)

const (
	// outlookPoll is how often a slow run asks whether its future is known yet.
	outlookPoll = 250 * time.Millisecond
	// A pattern stands for firstLook once its title has gone. If it has a script, it plays
	// that at slowSpeed, and stands for pointLook at the generation that the script names.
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
	// foreseen is the board whose future the pilot was last asked for.
	foreseen *engine.Board

	waiting    bool // for the title to go
	standUntil time.Time
	scripted   bool // the run's script is being followed
}

// NewPlayer returns a player that needs a run before anything else.
func NewPlayer(now time.Time, owners *settings.Settings, pilot *autopilot.Pilot) *Player {
	set := new(*owners)
	p := &Player{Picture: Picture{set: set}, owners: owners, set: set, pilot: pilot, now: now, pace: pace{speed: set.Life.Speed, origin: now}}
	p.Lens.player = p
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
	p.Picture.fitPanel()
	p.Picture.blur = r.Framing.Blur
	p.Picture.begin(p.now, r.Board)
	p.Lens.open()
	p.pace.going = false // the first generation gets its full time
	p.pollOutlook()
}

// WaitForTitle makes the run wait until no toast covers it, and then a moment more.
func (p *Player) WaitForTitle() { p.waiting = true }

// CutShort ends any waiting and slow motion.
func (p *Player) CutShort() {
	p.waiting, p.standUntil = false, time.Time{}
	if p.scripted {
		p.scripted = false
		p.Lens.film()
	}
}

// TakeSettings takes up new settings, or a change in the run's look.
func (p *Player) TakeSettings() {
	*p.set = p.Run.Look.Over(*p.owners)
	p.Picture.takeSettings(p.now, p.Run.Board)
	p.Lens.takeSettings()
}

// SetNight says whether the night's palette applies.
func (p *Player) SetNight(night bool) {
	p.Picture.night = night
	p.TakeSettings()
}

// Changed is due when a run's board has changed other than by a step. The run need not be on show.
func (p *Player) Changed(r *Run) {
	if r != p.Run {
		return
	}
	p.scripted = false
	p.ahead.forget()
	p.Picture.renderer.Edited(p.now, r.Board)
	p.Picture.Repaint()
	p.Lens.film()
	p.pollOutlook()
}

// Step makes one generation, which stands until further notice. It reports
// false, and does nothing, if that needs Run.TravelTo.
func (p *Player) Step() bool {
	if p.Run.changesNext() || !p.ahead.ready(p.Run.Board) {
		return false
	}
	p.step(0)
	p.pollOutlook()
	return true
}

func (p *Player) step(interval time.Duration) {
	if p.Run.step(p.ahead.step); p.Run.tend() {
		p.ahead.forget()
	}
	p.Picture.renderer.Stepped(p.now, p.Run.Board, interval)
	p.Picture.stepped = true
	p.Lens.track()
}

// pollOutlook asks the pilot how the run will end, or picks up its answer.
func (p *Player) pollOutlook() {
	r := p.Run
	if r.Outlook != nil || r.Performer != nil || r.Keeper != nil {
		return
	}
	if from := r.past[r.lastChange()].board; from != p.foreseen {
		p.foreseen = from
		p.pilot.Foresee(from)
	}
	r.Outlook = p.pilot.Outlook()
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

// SetRunning starts or stops the generations, and takes up a change of speed. Covered says that a toast is on show.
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
