package app

import (
	"fmt"
	"strconv"
	"time"

	"lifepanel/engine"
	"lifepanel/internal/autopilot"
	"lifepanel/internal/render/screen"
	"lifepanel/internal/settings"
)

// outlookPoll is how often a slow run asks whether its future is known yet.
const outlookPoll = 250 * time.Millisecond

// plan is what the autopilot has in mind for the next run.
type plan struct {
	symmetric bool
	stop      int // the tour's next stop
}

// ending is the last act of a run that has settled. Its times are on the run's clock, run.played.
type ending struct {
	notices  []screen.Toast // not yet shown
	noticeAt time.Duration
	// next follows at nextAt. It is nil if the run stays.
	next   func(*App)
	nextAt time.Duration
}

func (a *App) chooseSymmetry() {
	const oneIn = 4
	a.plan.symmetric = a.random.IntN(oneIn) == 0
	a.chooseSymmetryIfFixed()
}

func (a *App) chooseSymmetryIfFixed() {
	if symmetry := a.set.Autopilot.Symmetry; symmetry != settings.SymmetrySometimes {
		a.plan.symmetric = symmetry == settings.SymmetryAlways
	}
}

// directSearch keeps the search on the soup that will be wanted next, and only while one will be.
func (a *App) directSearch() {
	if !a.view.stale {
		return
	}
	share := 0
	if a.running() && a.set.Life.Autopilot && !a.set.Life.Tour && a.parked == nil && a.run.origin == fromSoup {
		share = a.set.Autopilot.CPU
	}
	a.pilot.Stand(!a.running())
	a.pilot.Seek(a.goal(a.boardConfig()), share)
}

func (r *run) settled() bool {
	return r.outlook != nil && r.outlook.Fate.Kind != engine.Running && r.board.Generation() >= r.outlook.Fate.Since
}

// steer notices the end of a run, and moves on when it is time.
func (a *App) steer() {
	r := a.run
	if r.outlook == nil {
		r.outlook = a.pilot.Outlook()
	}
	a.hailSurvivor(r)
	if r.ending == nil && r.settled() && r.board.Generation() >= r.outlook.Over {
		a.enter(r)
		r.ending = a.planEnding(r)
	}
	if e := r.ending; e != nil && (r.played >= e.noticeAt || a.paused) {
		for _, notice := range e.notices {
			a.notify(notice)
		}
		e.notices = nil
	}
	if next, at := a.successor(); next != nil && r.played >= at && a.running() {
		next(a)
	}
}

// hailSurvivor announces the last colony left, which can be long before it settles.
func (a *App) hailSurvivor(r *run) {
	if r.won || r.board.Rule().Family() != engine.Virus || r.settled() {
		return
	}
	if _, r.won = r.board.Leader(); !r.won {
		return
	}
	if _, unopposed := r.start.Leader(); !unopposed {
		winner, _ := winnerOf(r.board)
		a.notify(winner)
	}
}

// endless reports that no end is in sight. On a small board even a chaotic rule
// must repeat in the end, and the search favours the soups that take longest
// over it, so under rules other than Life a far end counts as none.
func (r *run) endless() bool {
	const far = 20_000 // generations: over half an hour at the default speed
	return r.outlook == nil || r.outlook.Fate.Kind == engine.Running ||
		r.outlook.Fate.Since >= far && !autopilot.IsLife(r.board.Config())
}

// successor returns what follows the run and when, on the run's clock, or nil if nothing does.
func (a *App) successor() (next func(*App), at time.Duration) {
	r := a.run
	switch {
	case !a.set.Life.Autopilot && a.parked == nil:
		return nil, 0
	case a.set.Life.Tour && len(a.ui.modes) > 0 && a.parked == nil:
		return nil, 0 // the next stop would swap the rule under the owner's hands
	case r.ending != nil:
		return r.ending.next, r.ending.nextAt
	case a.parked != nil:
		return nil, 0
	}
	endless := r.endless()
	switch limit := a.set.Autopilot.TimeLimit; {
	case r.origin == fromTour && (endless || r.name == randomPattern):
		return (*App).timeUp, longestStop
	case r.origin == fromSoup && endless && limit > 0:
		return (*App).timeUp, limit
	}
	return nil, 0
}

func (a *App) planEnding(r *run) *ending {
	e := &ending{next: a.afterEnding(r)}
	var reading time.Duration
	// A still life or an oscillator that was one from the start has no news.
	if r.outlook.Fate.Since > 0 && a.set.Life.Notices && a.parked == nil {
		e.notices = noticesOf(r)
		for i := range e.notices {
			reading += a.view.renderer.ReadingTime(&e.notices[i])
		}
	}
	e.noticeAt, e.nextAt = r.played, r.played+max(a.set.Autopilot.Hold, reading)
	if e.next != nil && a.set.Life.Autopilot {
		e.noticeAt = e.nextAt - reading // first the ash, then the news, then the next run
	}
	if r.origin == fromTour {
		e.nextAt = max(e.nextAt, shortestStop(r.outlook.Fate))
	}
	return e
}

// afterEnding respects the owner: what they chose replays if it wore out, and otherwise stays.
func (a *App) afterEnding(r *run) func(*App) {
	switch {
	case a.parked == nil && (r.origin == fromSoup || r.origin == fromTour || r.origin == fromRecords || r.start.Population() == 0):
		return (*App).moveOn
	case r.outlook.Ash && r.outlook.Fate.Since > 0:
		return (*App).restart
	}
	return nil
}

// timeUp ends a run that has not settled. Colonies that are still fighting win on points.
func (a *App) timeUp() {
	r := a.run
	winner, ok := winnerOf(r.board)
	if !ok || !a.set.Life.Notices {
		a.moveOn()
		return
	}
	r.ending = &ending{
		notices: []screen.Toast{winner}, noticeAt: r.played,
		next: (*App).moveOn, nextAt: r.played + a.view.renderer.ReadingTime(&winner),
	}
}

func (a *App) moveOn() {
	switch {
	case a.set.Life.Tour:
		a.nextStop()
	case a.run.origin == fromSoup:
		a.beginSoup()
	default:
		a.beginChosen()
	}
}

func (a *App) steerWake() time.Time {
	r := a.run
	onRunClock := func(at time.Duration) time.Time { return a.now.Add(max(at-r.played, 0)) }
	var wake time.Time
	if r.outlook == nil {
		wake = a.now.Add(outlookPoll)
	}
	if r.ending != nil && r.ending.notices != nil {
		wake = onRunClock(r.ending.noticeAt)
	}
	if next, at := a.successor(); next != nil {
		wake = earliest(wake, onRunClock(at))
	}
	return wake
}

// noticesOf tells how a run ended, who won it, and what rare thing it left.
func noticesOf(r *run) []screen.Toast {
	fate := r.outlook.Fate
	at := "gen " + strconv.FormatInt(fate.Since, 10)
	how := map[engine.FateKind]string{
		engine.Extinct: "Died", engine.Still: "Still", engine.Cycle: fmt.Sprintf("Period %d", fate.Period),
	}[fate.Kind]
	notices := []screen.Toast{{Text: screen.Text{Label: how, Value: at, Short: how + " " + at}, Notice: true}}
	if winner, ok := winnerOf(r.board); ok {
		notices = append(notices, winner)
	}
	if rare := r.outlook.Rarest; rare != nil {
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
