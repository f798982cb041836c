package play

import "time"

// stall is how late the generations may be and still be made up for. Beyond it
// they are dropped, because a burst would look like a fault.
const stall = 50 * time.Millisecond

// pace says when generations are due. It counts from an origin, so that rounding and late wakes do not add up.
type pace struct {
	going  bool
	speed  float64 // generations a second
	origin time.Time
	made   int64 // generations since origin
}

// restart changes the speed, or starts after a pause. The generation under way keeps the part it has done.
func (p *pace) restart(now time.Time, speed float64) {
	done := 0.0
	if p.going {
		done = min(max(now.Sub(p.origin).Seconds()*p.speed-float64(p.made), 0), 1)
	}
	p.speed, p.made = speed, 0
	p.origin = now.Add(-time.Duration(done * float64(p.interval())))
}

func (p *pace) interval() time.Duration { return time.Duration(float64(time.Second) / p.speed) }

func (p *pace) next() time.Time {
	return p.origin.Add(time.Duration(float64(p.made+1) * float64(time.Second) / p.speed))
}

// due returns how many generations to make now, and counts them as made.
func (p *pace) due(now time.Time) int {
	if !p.going {
		return 0
	}
	if now.Sub(p.next()) > stall {
		p.origin, p.made = now, 0
		return 1
	}
	count := 0
	for !p.next().After(now) {
		p.made++
		count++
	}
	return count
}
