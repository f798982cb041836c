package ui

import (
	"time"

	"lifepanel/input"
	"lifepanel/internal/render/screen"
	"lifepanel/internal/settings"
)

const (
	holdsToUnlock = 3
	// longestUnlockGap is the most time from one of those holds to the next.
	longestUnlockGap = 5 * time.Second
)

// unlocking counts the holds of one control in a row.
type unlocking struct {
	control input.Control
	holds   int
	last    time.Time
}

func lock(u *UI) { u.pick(settings.LockField.To(true)) }

func lockToast(locked bool) screen.Toast {
	if !locked {
		return screen.Say("Unlocked", "").With(screen.DoneIcon)
	}
	toast := screen.Say("Locked", "").With(screen.LockIcon)
	toast.Hint = screen.Hint{{Control: "Hold", Action: "3 times"}}
	return toast
}

// whileLocked takes a gesture that would otherwise do something.
func (l *unlocking) whileLocked(u *UI, g input.Gesture) {
	now := u.Player.Now()
	switch {
	case g.Control != l.control || now.Sub(l.last) > longestUnlockGap || g.Kind == input.Turn:
		l.holds = 0
	case g.Kind == input.Press && g.Control != input.Step: // which presses on its way to each hold
		l.holds = 0
	}
	l.control, l.last = g.Control, now
	if g.Kind == input.Hold {
		l.holds++
	}
	if l.holds == holdsToUnlock {
		l.holds = 0
		u.pick(settings.LockField.To(false))
		return
	}
	toast := lockToast(true)
	if l.holds > 0 {
		toast.Gauge = screen.Gauge{Value: l.holds, Max: holdsToUnlock}
	}
	u.Screens.Tell(toast)
}
