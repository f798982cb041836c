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

// Text is a message for the panel.
type Text struct {
	Words string // from banner.Fold
	// For is the least time that it is shown, or 0 for the time that it takes to read.
	For time.Duration
	// Wake shows it at the day's brightness, even if the panel is off or it is night.
	Wake bool
}

// Messages shows messages one after another, as interludes.
type Messages struct {
	interludes *Interludes
	maker      *Maker
	waiting    []Text
}

// Add queues a message.
func (m *Messages) Add(next Text) error {
	if len(m.waiting) >= mostWaiting {
		return fmt.Errorf("%d messages are waiting already; send this one later", len(m.waiting))
	}
	m.waiting = append(m.waiting, next)
	return nil
}

// Waking reports whether a message that is waiting needs the panel lit.
func (m *Messages) Waking() bool {
	return slices.ContainsFunc(m.waiting, func(t Text) bool { return t.Wake })
}

// Dismiss ends the message on show and forgets those that wait. It reports whether there was one.
func (m *Messages) Dismiss() bool {
	showing := m.interludes.Showing(Message)
	if showing {
		m.waiting = nil
		m.interludes.End(Message)
	}
	return showing
}

// Steer begins the next message if the panel is free, and reports whether it has.
// A dark panel drops them all, since they would be stale by morning.
func (m *Messages) Steer(lit, free bool) bool {
	if !lit {
		m.Dismiss()
		m.waiting = nil
	}
	if len(m.waiting) == 0 || !free || m.interludes.Covering() {
		return false
	}
	next := m.waiting[0]
	m.waiting = m.waiting[1:]
	m.interludes.begin(interlude{kind: Message, run: play.Perform("message", m.performer(next)), wakes: next.Wake})
	return true
}

// performer grows a short message in capitals out of noise, and writes any other.
func (m *Messages) performer(next Text) play.Performer {
	panel, now := panelOf(m.maker.Settings), m.interludes.player.Now
	if clock.MessageFits(panel, next.Words) {
		options := clock.Options{Panel: panel, Seed: m.maker.random.Uint64()}
		if grown, err := clock.NewMessage(options, next.Words, cmp.Or(next.For, banner.DefaultStand), now()); err == nil {
			return &growth{Run: grown, wall: now}
		}
	}
	return banner.New(next.Words, panel, next.For, now())
}
