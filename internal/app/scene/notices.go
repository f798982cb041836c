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

// notices rations the text that nobody asked for.
type notices struct {
	set      *settings.Settings
	player   *play.Player
	audience Audience
	credit   time.Duration // of text that has been earned
	counted  time.Time     // when the credit was last brought up to date
}

func (n *notices) earn() {
	now := n.player.Now()
	if n.player.Moving() {
		n.credit = min(n.credit+now.Sub(n.counted)/textShare, mostCredit)
	}
	n.counted = now
}

func (n *notices) touched() { n.credit = min(n.credit, 0) }

// mention shows text if it has been earned, and reports whether it has.
func (n *notices) mention(t screen.Toast) bool {
	earned := n.set.Life.Notices && n.player.Picture.ReadingTime(&t) <= n.credit
	if earned {
		n.notify(t)
	}
	return earned
}

func (n *notices) notify(t screen.Toast) {
	if n.set.Life.Notices && !n.audience.Busy() {
		n.credit -= n.player.Picture.ReadingTime(&t)
		n.audience.Notify(t)
	}
}

// afford returns those of some notices that there is credit for, and the time that they
// take to read. Credit that can be earned by waiting counts too, if the run will stay.
func (n *notices) afford(all []screen.Toast, stays bool) (chosen []screen.Toast, reading time.Duration) {
	credit := n.credit
	if stays {
		credit += longestWait / textShare
	}
	for _, notice := range slices.Backward(all) {
		// A find or a winner is rare, and may be paid for afterwards.
		if needs := n.player.Picture.ReadingTime(&notice); reading+needs <= credit || !notice.Notice && reading <= n.credit {
			chosen, reading = slices.Insert(chosen, 0, notice), reading+needs
		}
	}
	return chosen, reading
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
