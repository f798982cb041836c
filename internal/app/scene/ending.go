package scene

import (
	"fmt"
	"strconv"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/app/play"
	"lifepanel/internal/render/screen"
)

// ending is the last act of a run. Its times are on the run's clock, Run.Played.
type ending struct {
	notices  []screen.Toast // not yet shown
	noticeAt time.Duration
	// next follows at nextAt. It is nil if the run stays.
	next   func()
	nextAt time.Duration
}

// Steer notices the end of a run, and moves on when it is time.
func (d *Director) Steer(running bool) {
	s, r := d.shown, d.shown.run
	if winner, ok := s.lastColony(); ok && d.set.Life.Notices {
		d.Audience.Notify(winner)
	}
	if s.ending == nil && r.Settled() && r.Board.Generation() >= r.Outlook.Over {
		if d.Random() {
			d.Records.enter(r, d.player.Now())
		}
		s.ending = d.planEnding()
	}
	if e := s.ending; e != nil && (r.Played >= e.noticeAt || d.paused) {
		for _, notice := range e.notices {
			if d.set.Life.Notices {
				d.Audience.Notify(notice)
			}
		}
		e.notices = nil
	}
	if next, at := d.successor(); next != nil && r.Played >= at && running {
		next()
	}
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
func (d *Director) successor() (next func(), at time.Duration) {
	s := d.shown
	// The tour waits for a screen, or its next stop would swap the rule under the owner's hands.
	if !s.traits().passing && (!d.set.Life.Autopilot || d.set.Life.Tour && d.Audience.Busy()) {
		return nil, 0
	}
	if s.ending != nil {
		return s.ending.next, s.ending.nextAt
	}
	if limit := s.timeLimit(d, s.run); limit > 0 {
		return d.timeUp, limit
	}
	return nil, 0
}

func (d *Director) planEnding() *ending {
	s, r := d.shown, d.shown.run
	next, least := s.sequel(d, r)
	e := &ending{next: next, noticeAt: r.Played}
	var reading time.Duration
	// A still life or an oscillator that was one from the start has no news.
	if r.Outlook.Fate.Since > 0 && d.set.Life.Notices && !s.traits().passing {
		e.notices = noticesOf(r)
		for i := range e.notices {
			reading += d.player.Picture.ReadingTime(&e.notices[i])
		}
	}
	e.nextAt = r.Played + max(d.set.Autopilot.Hold, reading)
	if next != nil && d.set.Life.Autopilot {
		e.noticeAt = e.nextAt - reading // first the ash, then the news, then the next run
	}
	e.nextAt = max(e.nextAt, least)
	return e
}

// timeUp ends a run that has not settled. Colonies that are still fighting win on points.
func (d *Director) timeUp() {
	s, r := d.shown, d.shown.run
	next, _ := s.sequel(d, r)
	winner, ok := winnerOf(r.Board)
	if !ok || !d.set.Life.Notices {
		next()
		return
	}
	s.ending = &ending{
		notices: []screen.Toast{winner}, noticeAt: r.Played,
		next: next, nextAt: r.Played + d.player.Picture.ReadingTime(&winner),
	}
}

// noticesOf tells how a run ended, who won it, and what rare thing it left.
func noticesOf(r *play.Run) []screen.Toast {
	fate := r.Outlook.Fate
	at := "gen " + strconv.FormatInt(fate.Since, 10)
	how := map[engine.FateKind]string{
		engine.Extinct: "Died", engine.Still: "Still", engine.Cycle: fmt.Sprintf("Period %d", fate.Period),
	}[fate.Kind]
	notices := []screen.Toast{{Text: screen.Text{Label: how, Value: at, Short: how + " " + at}, Notice: true}}
	if winner, ok := winnerOf(r.Board); ok {
		notices = append(notices, winner)
	}
	if rare := r.Outlook.Rarest; rare != nil {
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
