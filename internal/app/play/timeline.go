package play

import (
	"context"
	"fmt"
	"math/bits"
	"slices"

	"lifepanel/engine"
)

const (
	// markEvery is the number of generations between the newest checkpoints.
	markEvery = 64
	// A timeline has at most mostMarks, and fewer where they would take more than marksBytes.
	fewestMarks, mostMarks, marksBytes = 3, 96, 2 << 20
	// A jump works through at most jumpCells cell updates, but always allows shortestLimit generations.
	jumpCells, shortestLimit, longestLimit = 1 << 32, 10_000, 4_000_000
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

// origin is the run's Start, Altered and Edited, from a mark on.
type origin struct {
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
		if t[i].change || distance == 0 {
			continue
		}
		if gap := float64(t[i+1].tick-t[i-1].tick) / float64(distance); drop < 0 || gap < least {
			drop, least = i, gap
		}
	}
	switch {
	case drop >= 0:
	case m.change: // there are only changes left, so the oldest is forgotten
		drop = 0
	default:
		drop = t.at(m.tick)
	}
	return slices.Delete(t, drop, drop+1)
}

// advance makes n generations, and skips whole periods once the board repeats.
// It fails if that would be more work than a jump is allowed.
func advance(ctx context.Context, b *engine.Board, n int64) error {
	limit := min(max(jumpCells/int64(b.Width()*b.Height()), shortestLimit), longestLimit)
	end, earlier := b.Generation()+n, b.Clone()
	for made := int64(1); b.Generation() < end; made++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		if made > limit {
			return fmt.Errorf("that is too far, since this run does not repeat; go at most %d generations at a time", limit)
		}
		b.Step()
		if b.Equal(earlier) {
			b.SetGeneration(end - (end-b.Generation())%(b.Generation()-earlier.Generation()))
		}
		if made&(made-1) == 0 {
			earlier.CopyFrom(b)
		}
	}
	return nil
}
