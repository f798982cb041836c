package scene

import (
	"time"

	"lifepanel/internal/app/play"
	"lifepanel/internal/render/screen"
)

// ending is the last act of a run. Its times are on the run's clock, Run.Played.
type ending struct {
	notices  []screen.Toast // not yet shown
	noticeAt time.Duration
	overAt   time.Duration
}

// steerEnding notices when the current run is over, tells how it went, and moves on if it is running.
func (d *Director) steerEnding(running bool) {
	s, r := d.current, d.current.run
	if winner, ok := s.lastColony(); ok && d.notices.credit >= 0 {
		d.notices.notify(winner)
	}
	if s.ending == nil && r.Settled() && r.Board.Generation() >= r.Outlook.Over {
		d.Changed = s.soup() && d.Records.enter(r, d.player.Now()) || d.Changed
		s.ending = d.planEnding()
	}
	at, ends := d.overAt()
	over := ends && running && r.Played >= at
	// Colonies that are still fighting when their time is up win on points.
	if over && s.ending == nil && d.set.Life.Notices && d.notices.credit >= 0 {
		if winner, ok := winnerOf(r.Board); ok {
			s.ending, over = &ending{[]screen.Toast{winner}, r.Played, r.Played + d.player.Picture.ReadingTime(&winner)}, false
		}
	}
	if end := s.ending; end != nil && end.notices != nil && r.Played >= end.noticeAt {
		for _, notice := range end.notices {
			d.notices.notify(notice)
		}
		end.notices, s.told = nil, true
	}
	if over = over || r.Finished && !d.job.Busy(); d.Asides.Glances.offer(over) || !over {
		return
	}
	switch s.sequel() {
	case replays:
		d.play(s.again())
	case anotherSoup:
		d.play(d.sceneOf(d.Maker.soup()))
	default:
		d.play(d.sceneOf(d.onward()))
	}
}

// endingWake returns when a moving run next needs steerEnding, or zero.
func (d *Director) endingWake() (wake time.Time) {
	s := d.current
	onRunClock := func(at time.Duration) time.Time { return d.player.Now().Add(max(at-s.run.Played, 0)) }
	if s.ending != nil && s.ending.notices != nil {
		wake = onRunClock(s.ending.noticeAt)
	}
	if at, ends := d.overAt(); ends {
		wake = play.Earliest(wake, onRunClock(at))
	}
	return wake
}

// overAt returns when the current run gives way to its sequel, on the run's clock, and false if it does not as things are.
func (d *Director) overAt() (time.Duration, bool) {
	s := d.current
	// A playlist waits for a screen, or its next item would swap the rule under the owner's hands.
	if !d.set.Life.Autopilot || d.paused || d.job.Busy() || s.listed() && d.audience.Busy() {
		return 0, false
	}
	if s.ending != nil {
		return s.ending.overAt, s.sequel() != stays
	}
	limit := s.timeLimit(d.set)
	return limit, limit > 0
}

// planEnding shows first the ash, then the news, and then the sequel.
func (d *Director) planEnding() *ending {
	s, r, end := d.current, d.current.run, new(ending)
	staying := s.sequel() == stays || !d.set.Life.Autopilot
	var reading time.Duration
	// A still life or an oscillator that was one from the start has no news, and nor has an item that is cut to length.
	if r.Outlook.Fate.Since > 0 && d.set.Life.Notices && !s.told && !s.Unasked && (!s.Curated || s.Length == 0) {
		end.notices, reading = d.notices.afford(noticesOf(r, s.soup()), staying)
	}
	hold, empty := d.set.Autopilot.Hold, r.Board.Population() == 0 && (s.soup() || s.Curated)
	if empty { // there is no ash to look at
		hold /= 5
	}
	end.overAt = r.Played + max(hold, reading)
	if end.noticeAt = end.overAt - reading; staying {
		end.noticeAt = r.Played + min(max(reading-d.notices.credit, 0)*textShare, longestWait)
	}
	if !empty {
		end.overAt = max(end.overAt, s.leastTime(d.set))
	}
	if s.Length > 0 {
		end.overAt = min(end.overAt, s.timeLimit(d.set))
	}
	return end
}

// lastColony announces, once, the last colony left, which can be long before it settles.
func (s *scene) lastColony() (screen.Toast, bool) {
	if s.won || s.run.Settled() {
		return screen.Toast{}, false
	}
	if _, s.won = s.run.Board.Leader(); s.won {
		if _, unopposed := s.run.Start.Leader(); !unopposed {
			return winnerOf(s.run.Board)
		}
	}
	return screen.Toast{}, false
}
