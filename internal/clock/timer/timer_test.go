package timer

import (
	"image"
	"testing"
	"time"

	"lifepanel/internal/app/play"
)

var start = time.Date(2030, time.June, 1, 12, 0, 0, 0, time.UTC)

func TestLabel(t *testing.T) {
	for left, want := range map[time.Duration]string{
		time.Millisecond: ":01", 59 * time.Second: ":59", 59*time.Second + 1: "1", time.Minute: "1", time.Minute + 1: "2",
		99 * time.Minute: "99", 99*time.Minute + 1: "1h40", Longest: "24h00",
	} {
		label, holds := Label(left)
		last, _ := Label(left - holds + 1)
		if next, _ := Label(left - holds); label != want || last != want || next == want {
			t.Errorf("%v is %q, and %v later turns from %q to %q", left, label, holds, last, next)
		}
	}
}

// Each glider must take its block and no other, on time. Only gliders are ever placed.
func TestGlidersEatTheBlocksOnTime(t *testing.T) {
	for _, panel := range []image.Point{{1, 1}, {8, 8}, {17, 7}, {32, 8}, {8, 32}, {16, 16}, {33, 19}, {64, 64}} {
		for _, length := range []time.Duration{Shortest, 47 * time.Second, Longest} {
			c := Countdown{length, start.Add(length)}
			f, now := NewFace(c, panel, start), start
			for move := play.Waited; move != play.Finished; {
				if now = f.Due(); now.After(c.Ends) {
					t.Fatalf("%v, %v: it goes on after the end", panel, length)
				}
				before, launching := f.board.Clone(), f.flown == 0
				if move, _ = f.Perform(now); move == play.Replaced {
					t.Fatalf("%v, %v: laid out again with %v left", panel, length, c.Left(now))
				}
				if before.Step(); move != play.Stepped {
					continue
				}
				if !launching && !before.Equal(f.board) {
					t.Fatalf("%v, %v: a generation is not Life's", panel, length)
				}
				if want := c.Parts(now, f.tiles); f.flown == 0 && f.board.Population() != 4*want {
					t.Fatalf("%v, %v: %d cells with %v left, want %d blocks", panel, length, f.board.Population(), c.Left(now), want)
				}
			}
			if !now.Equal(c.Ends) {
				t.Errorf("%v, %v: it ends %v early", panel, length, c.Left(now))
			}
		}
	}
}
