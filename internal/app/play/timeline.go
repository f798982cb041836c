package play

import (
	"math/bits"
	"slices"

	"lifepanel/engine"
)

const (
	// markEvery is the number of generations between the newest checkpoints.
	markEvery = 64
	// A timeline has at most mostMarks, and fewer where they would take more than marksBytes.
	fewestMarks, mostMarks, marksBytes = 3, 96, 2 << 20
)

// Weight estimates the bytes that a board takes.
func Weight(b *engine.Board) int {
	config := b.Config()
	planes := bits.Len(uint(config.Rule.States()-1)) + bits.Len(uint(config.MaxAge)) + 1
	return (config.Width + 64) * config.Height * planes / 4 // two bits for each: now and next
}

// A mark is a board from which the following generations can be made again.
// Its boards are never changed, so jobs may read them.
type mark struct {
	// tick counts the generations of the run, going on through edits, which number them from 0 again.
	tick  int64
	board *engine.Board
	// change is set if the board came about by an edit or a new rule, and not by a step.
	change bool
	origin
}

// origin is what the run is called and where it started, from a mark on. An edit or a new rule changes that.
type origin struct {
	name, title     string
	start           *engine.Board
	altered, edited bool
}

// timeline is the past of a run, in bounded memory: every change, and
// checkpoints that thin out with age. After going back it is the future too.
type timeline []mark

// at returns the index of the last mark at or before a tick, which must not be before the first.
func (t timeline) at(tick int64) int {
	after, _ := slices.BinarySearchFunc(t, tick, func(m mark, tick int64) int {
		if m.tick <= tick {
			return -1
		}
		return 1
	})
	return after - 1
}

// with returns the timeline with one more mark, in place of any other at its tick.
func (t timeline) with(m mark) timeline {
	if at := t.at(m.tick); at >= 0 && t[at].tick == m.tick {
		t[at] = m
	} else {
		t = slices.Insert(t, at+1, m)
	}
	if len(t) <= min(max(marksBytes/Weight(m.board), fewestMarks), mostMarks) {
		return t
	}
	// The checkpoint to go is the one that leaves the smallest gap for its distance from the new mark.
	drop, least := -1, 0.0
	for i := 1; i < len(t)-1; i++ {
		distance := max(t[i].tick-m.tick, m.tick-t[i].tick)
		// The mark just before the new one stays, so that one step back is always quick.
		if t[i].change || distance == 0 || t[i+1].tick == m.tick {
			continue
		}
		if gap := float64(t[i+1].tick-t[i-1].tick) / float64(distance); drop < 0 || gap < least {
			drop, least = i, gap
		}
	}
	switch {
	case drop >= 0:
	case t[0].tick == m.tick:
		drop = len(t) - 1
	default: // there is no checkpoint to spare, so the oldest part of the past is forgotten
		drop = 0
	}
	return slices.Delete(t, drop, drop+1)
}
