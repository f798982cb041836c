package engine

import (
	"fmt"
	"math"
)

// FateKind is the way in which a run ends.
type FateKind uint8

const (
	// Running means that no generation is known to recur.
	Running FateKind = iota
	// Extinct means that the board is empty and stays so. An empty board that a
	// B0 rule fills again is not extinct.
	Extinct
	// Still means that the board has cells and no longer changes.
	Still
	// Cycle means that the board repeats with a period of 2 or more.
	Cycle
)

// String returns "running", "extinct", "still" or "cycle".
func (k FateKind) String() string {
	return nameOf(uint8(k), "FateKind", "running", "extinct", "still", "cycle")
}

// nameOf names a constant of an enumerated type.
func nameOf(n uint8, typeName string, names ...string) string {
	if int(n) < len(names) {
		return names[n]
	}
	return fmt.Sprintf("%s(%d)", typeName, n)
}

// MarshalText implements [encoding.TextMarshaler].
func (k FateKind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (k *FateKind) UnmarshalText(text []byte) error {
	for kind := Running; kind <= Cycle; kind++ {
		if kind.String() == string(text) {
			*k = kind
			return nil
		}
	}
	return fmt.Errorf("unknown fate %q: use running, extinct, still or cycle", text)
}

// Fate is how a run ends.
//
// A generation recurs if a later one is [Board.Equal] to it. So ages count under
// a maximum age, as do colonies, dying states and the history of a rule that
// scrolls. A Genetic board recurs only once nothing on it is left to chance: a
// picture that repeats by luck is not a cycle.
type Fate struct {
	Kind FateKind `json:"kind"`
	// Since is the first generation that recurs, not counting those before the
	// one that the board was in when asked. It is 0 for Running.
	Since int64 `json:"since"`
	// Period is the least number of generations after which it does: 1 for
	// Extinct and Still, and 0 for Running.
	Period int64 `json:"period"`
}

// Foresee returns the fate of b if that begins within limit generations, and
// otherwise Running. It leaves b untouched. See [Seer.Limit] for the work it does.
func Foresee(b *Board, limit int64) Fate {
	s := NewSeer(b)
	s.Limit(limit)
	for {
		if fate, done := s.Look(math.MaxInt32); done {
			return fate
		}
	}
}
