package play

import (
	"math"
	"testing"
	"time"
)

func TestPaceDoesNotDriftOrBurst(t *testing.T) {
	noon := time.Date(2030, time.June, 1, 12, 0, 0, 0, time.UTC)
	for _, speed := range []float64{0.1, 0.45, 1, 7, 10, 45, 180, 240} {
		p := pace{}
		p.restart(noon, speed)
		p.going = true
		made, now := 0, noon
		for now.Sub(noon) < 5*time.Minute {
			now = p.next().Add(time.Duration(made%7) * 3 * time.Millisecond) // a wake is always late
			made += p.due(now)
		}
		if want := now.Sub(noon).Seconds() * speed; math.Abs(float64(made)-want) > 1 {
			t.Errorf("at %v a second: %d generations, want %.1f", speed, made, want)
		}
		now = now.Add(time.Minute)
		if due := p.due(now); due != 1 || p.next().Sub(now) != p.interval() {
			t.Errorf("after a stall: %d generations, then a wait of %v", due, p.next().Sub(now))
		}
	}
}
