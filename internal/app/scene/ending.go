package scene

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/app/play"
	"lifepanel/internal/render/screen"
	"lifepanel/internal/settings"
)

const (
	// textShare keeps text that nobody asked for under a tenth of the time: each
	// second of it must be earned by that many of playing, since the last touch.
	textShare = 11
	// mostCredit bounds what can be saved up, and longestWait how late news may come.
	mostCredit, longestWait = 30 * time.Second, 90 * time.Second
)

// Endings notices when a run is over, tells how it went, and moves on.
type Endings struct {
	d       *Director
	credit  time.Duration // for notices
	counted time.Time     // when the credit was last brought up to date
}

// ending is the last act of a run. Its times are on the run's clock, Run.Played.
type ending struct {
	notices  []screen.Toast // not yet shown
	noticeAt time.Duration
	// next follows at nextAt. It is nil if the run stays.
	next   func()
	nextAt time.Duration
}

// Touched says that the owner has just done something, whose result no notice may crowd out.
func (e *Endings) Touched() {
	p, now := &e.d.Playlists, e.d.player.Now()
	e.credit, p.touched, p.stirred = min(e.credit, 0), now, now
}

// mention shows text that nobody asked for if it has been earned, and reports whether it has.
func (e *Endings) mention(t screen.Toast) bool {
	d := e.d
	if !d.set.Life.Notices || d.player.Picture.ReadingTime(&t) > e.credit {
		return false
	}
	e.notify(t)
	return true
}

func (e *Endings) notify(t screen.Toast) {
	if d := e.d; d.set.Life.Notices && !d.Audience.Busy() {
		e.credit -= d.player.Picture.ReadingTime(&t)
		d.Audience.Notify(t)
	}
}

// Steer is due after each generation, and when Wake says.
func (e *Endings) Steer(running bool) {
	d := e.d
	s, r := d.shown, d.shown.run
	if now := d.player.Now(); d.player.Moving() {
		e.credit = min(e.credit+now.Sub(e.counted)/textShare, mostCredit)
	}
	e.counted = d.player.Now()
	if r.Finished {
		if next, _ := s.sequel(d, r); !d.errands.Busy() || s.traits().passing {
			next()
		}
		return
	}
	if winner, ok := s.lastColony(); ok && e.credit >= 0 {
		e.notify(winner)
	}
	if s.ending == nil && r.Settled() && r.Board.Generation() >= r.Outlook.Over {
		if d.Random() {
			d.Records.enter(r, d.player.Now())
		}
		s.ending = e.plan()
	}
	if end := s.ending; end != nil && end.notices != nil && r.Played >= end.noticeAt {
		for _, notice := range end.notices {
			e.notify(notice)
		}
		end.notices, s.told = nil, true
	}
	if next, at := e.successor(); next != nil && r.Played >= at && running {
		next()
	}
}

// Wake returns when a moving run next needs Steer, or zero.
func (e *Endings) Wake() (wake time.Time) {
	d := e.d
	onRunClock := func(at time.Duration) time.Time { return d.player.Now().Add(max(at-d.shown.run.Played, 0)) }
	if end := d.shown.ending; end != nil && end.notices != nil {
		wake = onRunClock(end.noticeAt)
	}
	if next, at := e.successor(); next != nil {
		wake = play.Earliest(wake, onRunClock(at))
	}
	return wake
}

// lastColony announces, once, the last colony left, which can be long before it settles.
func (s *show) lastColony() (screen.Toast, bool) {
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

// successor returns what follows the run and when, on the run's clock, or nil if nothing does.
func (e *Endings) successor() (next func(), at time.Duration) {
	d, s := e.d, e.d.shown
	// A playlist waits for a screen, or its next stop would swap the rule under the owner's hands.
	if !s.traits().passing && (!d.set.Life.Autopilot || d.paused || d.errands.Busy() || (s.traits().listed || d.Playlists.Name() == settings.TourPlaylist) && d.Audience.Busy()) {
		return nil, 0
	}
	if s.ending != nil {
		return s.ending.next, s.ending.nextAt
	}
	if limit := s.timeLimit(d, s.run); limit > 0 {
		return e.timeUp, limit
	}
	return nil, 0
}

func (e *Endings) plan() *ending {
	d, s, r := e.d, e.d.shown, e.d.shown.run
	next, least := s.sequel(d, r)
	follows := next != nil && d.set.Life.Autopilot
	end := &ending{next: next}
	var reading time.Duration
	// A still life or an oscillator that was one from the start has no news.
	if r.Outlook.Fate.Since > 0 && d.set.Life.Notices && !s.traits().passing && !s.told {
		credit := e.credit
		if !follows {
			credit += longestWait / textShare
		}
		for _, notice := range slices.Backward(noticesOf(r, s.traits().random)) {
			// A find or a winner is rare, and may be paid for afterwards.
			if needs := d.player.Picture.ReadingTime(&notice); reading+needs <= credit || !notice.Notice && reading <= e.credit {
				end.notices = slices.Insert(end.notices, 0, notice)
				reading += needs
			}
		}
	}
	end.nextAt = r.Played + max(d.set.Autopilot.Hold, reading)
	end.noticeAt = end.nextAt - reading // first the ash, then the news, then the next run
	if !follows {
		end.noticeAt = r.Played + min(max(reading-e.credit, 0)*textShare, longestWait)
	}
	end.nextAt = max(end.nextAt, least)
	if l, ok := s.Scene.(*listed); ok && l.Length > 0 {
		end.nextAt = min(end.nextAt, l.timeLimit(d, r))
	}
	return end
}

// timeUp ends a run that has not settled. Colonies that are still fighting win on points.
func (e *Endings) timeUp() {
	d, s, r := e.d, e.d.shown, e.d.shown.run
	next, _ := s.sequel(d, r)
	winner, ok := winnerOf(r.Board)
	if !ok || !d.set.Life.Notices || e.credit < 0 {
		next()
		return
	}
	s.ending = &ending{
		notices: []screen.Toast{winner}, noticeAt: r.Played,
		next: next, nextAt: r.Played + d.player.Picture.ReadingTime(&winner),
	}
}

// noticesOf tells how a run ended, who won it, and what rare thing a soup left.
func noticesOf(r *play.Run, soup bool) []screen.Toast {
	fate := r.Outlook.Fate
	at := "gen " + strconv.FormatInt(fate.Since, 10)
	how := map[engine.FateKind]string{
		engine.Extinct: "Died", engine.Still: "Still", engine.Cycle: fmt.Sprintf("Period %d", fate.Period),
	}[fate.Kind]
	notices := []screen.Toast{{Text: screen.Text{Label: how, Value: at, Short: how + " " + at}, Notice: true}}
	if winner, ok := winnerOf(r.Board); ok {
		notices = append(notices, winner)
	}
	if rare := r.Outlook.Rarest; rare != nil && soup {
		notices = append(notices, screen.Toast{Text: screen.Text{Label: "Found", Value: rare.Name}, Icon: screen.StarIcon, Mark: rare.Bounds})
	}
	return notices
}

// winnerOf names the largest colony, if there are any.
func winnerOf(board *engine.Board) (screen.Toast, bool) {
	shares := board.Shares()
	if shares == nil || board.Population() == 0 {
		return screen.Toast{}, false
	}
	colony, alone := board.Leader()
	if colony == 0 {
		return screen.Toast{Text: screen.Text{Label: "Colonies", Value: "A draw"}}, true
	}
	result := fmt.Sprintf("Colony %c wins", 'A'+colony-1)
	if !alone {
		result += fmt.Sprintf(", %d%%", 100*shares[colony-1]/board.Population())
	}
	return screen.Toast{Text: screen.Text{Label: "Winner", Value: result}, Icon: screen.StarIcon}, true
}
