package autopilot

import (
	"slices"

	"lifepanel/engine"
)

// Signature is the same for runs that share their last [endingLength] generations
// before settling, in any position and orientation. It is 0, which stands for no
// ending, if a run is shorter than that or never settles.
//
// It is a hash of the populations of those generations, which no shift, turn or
// mirror changes. Records store it, so the way it is made must stay as it is.
type Signature uint64

// endingLength is about three seconds at the default speed: long enough to be recognised.
const endingLength = 32

// observe takes in a board that settles in so many generations from now.
func (s *Signature) observe(b *engine.Board, left int64) {
	const prime = 1099511628211 // as in the FNV hashes
	if left <= endingLength {
		*s = (*s + Signature(b.Population()) + 1) * prime
	}
}

// recentEndings holds the signatures of the last runs: on 8x8, those of about two hours.
type recentEndings struct {
	signatures [256]Signature
	next       int
}

func (r *recentEndings) has(s Signature) bool { return s != 0 && slices.Contains(r.signatures[:], s) }

func (r *recentEndings) add(s Signature) {
	if s != 0 && !r.has(s) {
		r.signatures[r.next] = s
		r.next = (r.next + 1) % len(r.signatures)
	}
}
