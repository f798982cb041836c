// Package timer shows a countdown in Life. The time left is a field of blocks, which gliders
// eat one by one, and the end is a beacon that turns over a soup.
//
// It reads no clock: a [Face] or a [Beacon] says when it is next due, and its owner calls it then.
package timer

import (
	"fmt"
	"time"
)

// The limits of a countdown's length.
const (
	Shortest = time.Second
	Longest  = 24 * time.Hour
)

// Countdown is a length of time, and the moment at which it is up.
type Countdown struct {
	Length time.Duration // from Shortest to Longest
	Ends   time.Time
}

// Left returns the time to go, which is 0 after the end.
func (c Countdown) Left(now time.Time) time.Duration { return min(max(c.Ends.Sub(now), 0), c.Length) }

// Parts returns how many of n equal parts are not yet over.
func (c Countdown) Parts(now time.Time, n int) int {
	return int((c.Left(now)*time.Duration(n) + c.Length - 1) / c.Length)
}

// DownTo returns the moment from which only that many of n parts are left.
func (c Countdown) DownTo(parts, n int) time.Time {
	return c.Ends.Add(-c.Length * time.Duration(parts) / time.Duration(n))
}

// Label words a time left, rounded up: "1h05", "25" for minutes, or ":45" for seconds. It also returns how long that holds.
func Label(left time.Duration) (label string, holds time.Duration) {
	unit := time.Minute
	if left <= 59*time.Second {
		unit = time.Second
	}
	count := (left + unit - 1) / unit
	switch holds = left - (count-1)*unit; {
	case unit == time.Second:
		return fmt.Sprintf(":%02d", count), holds
	case count == 1:
		return "1", left - 59*time.Second
	case count < 100:
		return fmt.Sprintf("%d", count), holds
	}
	return fmt.Sprintf("%dh%02d", count/60, count%60), holds
}
