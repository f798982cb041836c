package scene

import (
	"cmp"
	"slices"
	"time"

	"lifepanel/internal/app/banner"
	"lifepanel/internal/app/play"
	"lifepanel/internal/clock"
	"lifepanel/internal/render/palette"
)

const (
	messageName = "message"
	// mostWaiting bounds the queue, so that the panel is never far behind a script.
	mostWaiting = 5
)

// Text is a message for the panel.
type Text struct {
	Words string
	// For is how long it is shown if no other follows, or 0 for the usual time.
	For time.Duration
	// Wake shows it at the day's brightness, even if the panel is off or it is night.
	Wake bool
	// Replace puts it in place of the one on show and those that wait.
	Replace bool
	Palette *palette.Palette // nil is the owner's
}

// Messages shows messages one after another. Each gives way to the next once it has been read through.
type Messages struct {
	asideParts
	waiting []Text
	shown   Text
	// readAt returns when the one on show has been read through, or zero while it scrolls towards its end.
	readAt func() time.Time
}

// Add queues a message whose words are from banner.Fold. It reports whether the oldest that waited has made room for it.
func (m *Messages) Add(next Text) (overflowed bool) {
	if next.Replace {
		m.waiting, m.readAt = nil, m.now
	}
	if overflowed = len(m.waiting) == mostWaiting; overflowed {
		m.waiting = m.waiting[1:]
	}
	m.waiting = append(m.waiting, next)
	return overflowed
}

func (m *Messages) waking() bool {
	return slices.ContainsFunc(m.waiting, func(t Text) bool { return t.Wake })
}

// dismiss ends the message on show and forgets those that wait. It reports whether there was any.
func (m *Messages) dismiss() bool {
	some := m.interludes.Showing(Message) || len(m.waiting) > 0
	m.waiting = nil
	m.interludes.End(Message)
	return some
}

// unread reports whether a message has begun and has yet to be read through.
func (m *Messages) unread() bool {
	return m.interludes.Showing(Message) && (m.readAt().IsZero() || m.now().Before(m.readAt()))
}

// steer begins the next message if the panel is free. A dark panel drops them all, since they would be stale by morning.
func (m *Messages) steer(lit, free bool) {
	covered := m.interludes.Covering() && !m.interludes.OnTop(Message) && !m.interludes.OnTop(Countdown)
	switch {
	case !lit:
		m.dismiss()
	case covered && m.unread(): // it will begin again
		m.waiting = slices.Insert(m.waiting[max(len(m.waiting)+1-mostWaiting, 0):], 0, m.shown)
		m.interludes.End(Message)
	case len(m.waiting) > 0 && free && !covered && !m.unread():
		m.shown, m.waiting = m.waiting[0], m.waiting[1:]
		run := play.Perform(messageName, m.perform())
		run.Look.Palette = m.shown.Palette
		m.begin(interlude{kind: Message, run: run, wakes: m.shown.Wake})
	}
}

// wake returns when the message on show will give way to one that waits, or zero.
func (m *Messages) wake() time.Time {
	if len(m.waiting) > 0 && m.unread() {
		return m.readAt()
	}
	return time.Time{}
}

// perform grows a short message in capitals out of noise, and writes any other. Growing takes seconds, so one of a series is written.
func (m *Messages) perform() play.Performer {
	panel, next := m.maker.Settings.PanelSize(), m.shown
	if len(m.waiting) == 0 && !m.interludes.Showing(Message) && clock.MessageFits(panel, next.Words) {
		options := clock.Options{Panel: panel, Seed: m.maker.random.Uint64()}
		if grown, err := clock.NewMessage(options, next.Words, cmp.Or(next.For, banner.DefaultStand), m.now()); err == nil {
			read := m.now().Add(grown.GrowingTime() + banner.ReadingTime(next.Words))
			m.readAt = func() time.Time { return read }
			return &growth{Run: grown, wall: m.now}
		}
	}
	written := banner.New(next.Words, panel, next.For, m.now())
	m.readAt = written.ReadAt
	return written
}
