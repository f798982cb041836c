package scene

import "time"

// beginClock puts the clock on show for a length of time, or for ever if that is 0. It reports whether the clock can play now.
func (d *Director) beginClock(time.Duration) bool { return false }
