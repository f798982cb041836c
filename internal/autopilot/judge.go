package autopilot

import (
	"math/bits"

	"lifepanel/engine"
	"lifepanel/internal/autopilot/camera"
)

// judge scores a run by its lively generations. A cell is busy if it differs
// from two generations before, which leaves out still lifes and blinkers. A
// generation counts in full when enough cells are busy, and in part otherwise,
// so a lone glider on its way to a last collision earns little.
type judge struct {
	board      *engine.Board
	past       [2][]uint64 // the cells at the last even and the last odd generation
	enough     int
	life, seen int64
	score      float64
	signature  Signature // of the run, if it settles at the end of its life
}

func newJudge(like *engine.Board) *judge {
	words := like.Height() * len(like.Words(0))
	enough := camera.Lively(like.Width() * like.Height())
	if like.Rule().Family().Smooth() {
		enough = smoothEnough
	}
	return &judge{
		board:  like.Clone(),
		past:   [2][]uint64{make([]uint64, words), make([]uint64, words)},
		enough: enough,
	}
}

func (j *judge) begin(start *engine.Board, life int64) {
	j.board.CopyFrom(start)
	clear(j.past[0])
	clear(j.past[1])
	j.life, j.seen, j.score, j.signature = life, 0, 0, 0
}

// watch scores some more generations, and reports whether the run is over.
func (j *judge) watch(generations int) bool {
	for ; generations > 0 && j.seen < j.life; generations-- {
		if j.life >= endingLength {
			j.signature.observe(j.board, j.life-j.seen)
		}
		j.score += j.step()
	}
	return j.seen == j.life
}

// step returns how lively the present generation is, from 0 to 1, and moves on to the next.
func (j *judge) step() float64 {
	past, busy := j.past[j.seen%2], 0
	for y := range j.board.Height() {
		row := j.board.Marks(y)
		for i, word := range row {
			busy += bits.OnesCount64(word ^ past[i])
			past[i] = word
		}
		past = past[len(row):]
	}
	j.seen++
	j.board.Step()
	return float64(min(busy, j.enough)) / float64(j.enough)
}
