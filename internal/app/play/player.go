// Package play holds the run on show: it makes its generations at the right
// pace, asks for its future, and keeps its picture up to date.
package play

import (
	"time"

	"lifepanel/engine"
	"lifepanel/internal/autopilot"
	"lifepanel/internal/settings"
)

// outlookPoll is how often a slow run asks whether its future is known yet.
const outlookPoll = 250 * time.Millisecond

// Player plays one run at a time.
type Player struct {
	Picture Picture
	Run     *Run

	set   *settings.Settings
	pilot *autopilot.Pilot
	now   time.Time
	pace  pace
}

// NewPlayer returns a player that needs a run before anything else.
func NewPlayer(now time.Time, set *settings.Settings, pilot *autopilot.Pilot) *Player {
	return &Player{Picture: Picture{set: set}, set: set, pilot: pilot, now: now, pace: pace{speed: set.Life.Speed, origin: now}}
}

// Now returns the time of the last Advance.
func (p *Player) Now() time.Time { return p.now }

// Show puts a run on show as it stands.
func (p *Player) Show(r *Run) {
	p.Run = r
	p.Picture.begin(p.now, r.Board)
	p.pace.going = false // the first generation gets its full time
}

// Edited goes on with a run whose cells or rule were changed by hand.
func (p *Player) Edited(r *Run) {
	p.Run = r
	p.Picture.renderer.Edited(p.now, r.Board)
	p.Picture.Repaint()
}

// Foresee sets the run's clock to 0, and starts working out its future afresh.
func (p *Player) Foresee() {
	r := p.Run
	r.Outlook, r.Played = nil, 0
	from := r.Start
	if r.Altered {
		from = r.Board
	}
	p.pilot.Foresee(from)
}

// Rule returns the rule on show.
func (p *Player) Rule() engine.Rule { return p.Run.Board.Rule() }

// Step makes one generation, which stands until further notice.
func (p *Player) Step() {
	p.step(0)
	p.pollOutlook()
}

func (p *Player) step(interval time.Duration) {
	p.Run.step()
	p.Picture.renderer.Stepped(p.now, p.Run.Board, interval)
	p.Picture.stepped = true
}

func (p *Player) pollOutlook() {
	if p.Run.Outlook == nil {
		p.Run.Outlook = p.pilot.Outlook()
	}
}

// Tick moves the clock on. Running says whether the time since the last tick was played.
func (p *Player) Tick(now time.Time, running bool) {
	if running {
		p.Run.Played += now.Sub(p.now)
	}
	p.now = now
}

// Advance makes the generations that are due, if the run is running.
func (p *Player) Advance(running bool) {
	if running {
		for range p.pace.due(p.now) {
			p.step(p.pace.interval())
		}
	}
	p.pollOutlook()
}

// SetRunning starts or stops the generations, and follows a change of speed.
func (p *Player) SetRunning(running bool) {
	if running == p.pace.going && p.pace.speed == p.set.Life.Speed {
		return
	}
	p.pace.restart(p.now, p.set.Life.Speed)
	p.pace.going = running
	if !running {
		p.Picture.renderer.Paused(p.now)
	}
}

// Wake returns when a running run next needs Advance.
func (p *Player) Wake() time.Time {
	if p.Run.Outlook == nil {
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
