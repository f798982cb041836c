package input

import "time"

const (
	// settleTime is how long a level must last to count. Nearly all switches
	// stop bouncing within 7 ms, and the gaps inside a bounce are shorter still.
	settleTime = 10 * time.Millisecond
	// holdTime is how long a button stays down before it is a Hold.
	holdTime = 600 * time.Millisecond
	// repeatTime is the gap between the Repeats of a held Step.
	repeatTime = 100 * time.Millisecond
)

// A button debounces one switch and tells presses from holds.
type button struct {
	control Control
	repeats bool      // it presses on the way down, and goes on while it is held
	closed  bool      // the contact, bounce and all
	changed time.Time // when closed last changed
	down    bool      // the debounced state
	spent   bool      // this push owes no Press on release
	jammed  bool      // this push was under way at the start
	held    bool      // this push has had its Hold
	due     time.Time // the next Hold or Repeat; zero if there is none
}

// newButton ignores a push that is already under way, so that a jammed or
// miswired button does nothing at start-up.
func newButton(control Control, repeats, closed bool) *button {
	return &button{control: control, repeats: repeats, closed: closed, down: closed, spent: closed, jammed: closed}
}

func (b *button) set(now time.Time, closed bool, emit func(Gesture)) {
	// A level that lasted long enough counts even if nobody looked in time.
	b.settle(now, emit)
	if closed != b.closed {
		b.closed, b.changed = closed, now
	}
}

func (b *button) settle(now time.Time, emit func(Gesture)) {
	if b.closed == b.down || now.Sub(b.changed) < settleTime {
		return
	}
	b.down, b.jammed = b.closed, false
	if b.down {
		b.spent, b.held, b.due = b.repeats, false, b.changed.Add(holdTime)
		if b.repeats {
			emit(Gesture{Kind: Press, Control: b.control})
		}
		return
	}
	b.due = time.Time{}
	if !b.spent {
		emit(Gesture{Kind: Press, Control: b.control})
	}
}

func (b *button) tick(now time.Time, emit func(Gesture)) {
	b.settle(now, emit)
	if !b.closed || b.due.IsZero() || now.Before(b.due) {
		return
	}
	kind := Hold
	if b.held {
		kind = Repeat
	}
	b.spent, b.held, b.due = true, true, time.Time{}
	if b.repeats {
		// Counted from now, so that a stall is not followed by a burst.
		b.due = now.Add(repeatTime)
	}
	emit(Gesture{Kind: kind, Control: b.control})
}

func (b *button) deadline() time.Time {
	if b.closed != b.down {
		return b.changed.Add(settleTime)
	}
	return b.due
}
