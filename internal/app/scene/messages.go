package scene

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"lifepanel/internal/app/banner"
	"lifepanel/internal/app/play"
	"lifepanel/internal/clock"
)

// mostWaiting bounds the queue, so that a script gone wrong cannot take the panel for hours.
const mostWaiting = 5

// Message is text for the panel.
type Message struct {
	Text string // from banner.Fold
	// For is the least time that it is shown, or 0 for the time that it takes to read.
	For time.Duration
	// Wake shows it at the day's brightness, even if the panel is off or it is night.
	Wake bool
}

// message stands in for the owner's run until it has burnt away.
type message struct {
	preview
	Message
}

func (message) sequel(d *Director, _ *play.Run) (func(), time.Duration) { return d.Previews.End, 0 }

// Messages shows messages one after another.
type Messages struct {
	d       *Director
	waiting []Message
}

// Add queues a message.
func (m *Messages) Add(next Message) error {
	if len(m.waiting) >= mostWaiting {
		return fmt.Errorf("%d messages are waiting already; send this one later", len(m.waiting))
	}
	m.waiting = append(m.waiting, next)
	return nil
}

// Showing reports whether a message is on the panel.
func (m *Messages) Showing() bool {
	_, showing := m.d.shown.Scene.(message)
	return showing
}

// Waking reports whether a message needs the panel lit.
func (m *Messages) Waking() bool {
	shown, _ := m.d.shown.Scene.(message)
	return shown.Wake || slices.ContainsFunc(m.waiting, func(m Message) bool { return m.Wake })
}

// Dismiss gives the panel back to the owner, and forgets those that wait.
func (m *Messages) Dismiss() {
	if m.Showing() {
		m.waiting = nil
		m.d.Previews.End()
	}
}

// Steer shows the next message if the panel is free. A dark one drops them all, since they would be stale by morning.
func (m *Messages) Steer(lit, free bool) {
	d := m.d
	if !lit {
		m.Dismiss()
		m.waiting = nil
	}
	if len(m.waiting) == 0 || !free || d.shown != d.owners || d.errands.Busy() {
		return
	}
	next := m.waiting[0]
	m.waiting = m.waiting[1:]
	d.begin(&show{Scene: message{Message: next}, run: play.Perform("message", m.performer(next))})
}

// performer grows a short message in capitals out of noise, and writes any other.
func (m *Messages) performer(next Message) play.Performer {
	d, panel := m.d, panelOf(m.d.set)
	if clock.MessageFits(panel, next.Text) {
		options := clock.Options{Panel: panel, Seed: d.Maker.random.Uint64()}
		if grown, err := clock.NewMessage(options, next.Text, cmp.Or(next.For, banner.DefaultStand), d.player.Now()); err == nil {
			return &growth{Run: grown, wall: d.player.Now}
		}
	}
	return banner.New(next.Text, panel, next.For, d.player.Now())
}
