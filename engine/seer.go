package engine

import (
	"math"
	"slices"
)

// Seer finds a board's fate a few steps at a time, by running a copy ahead.
//
// It compares whole boards, never hashes, so it raises no false alarm. It keeps
// a fixed number of copies, however long the run and its period are. A run that
// ends in a short period costs little more than its own length in steps.
type Seer struct {
	ahead, behind Board
	lookouts      [3]lookout
	phase         phase
	origin        int64 // the board's generation when it was handed over
	limit         int64 // the latest Since to report, counted from origin
	giveUp        int64 // the step at which the search ends without a fate
	fate          Fate
}

// phase is how far a Seer has come. Its boards count generations from 0.
type phase uint8

const (
	searching phase = iota // ahead runs until it meets a lookout's mark, which gives the period
	leading                // both went back to before the cycle; ahead gains one period
	tracing                // both run until they are equal, which is where the cycle begins
	finished
)

// lookout notices every period up to its span, by keeping one generation for
// that long and comparing each later one with it.
type lookout struct {
	span int64
	mark snapshot
	// before is a generation that is not after the start of any cycle that this
	// lookout can notice: its last mark, or the origin.
	before snapshot
	// telltale is a word in which the mark last differed. It nearly always does
	// again, so most comparisons read one word.
	telltale int
}

// The lookouts of a Seer, by the periods that they are for.
const (
	forAsh     = iota // the small oscillators that most runs end in
	forGliders        // a glider's lap of a wrapped board
	forAny            // its span doubles with each mark, as in Brent's method

	ashSpan              = 8
	minLapSpan           = 64
	maxLapSpan           = 1024
	minPatience          = 1 << 16 // generations
	maxPatientWork int64 = 1 << 34 // cells times generations
)

type snapshot struct {
	cells []word
	luck  random
	step  int64
}

func (s *snapshot) take(b *Board) {
	s.cells, s.luck, s.step = append(s.cells[:0], b.cells...), b.luck, b.generation
}

func (s *snapshot) restore(b *Board) {
	copy(b.cells, s.cells)
	b.luck, b.generation = s.luck, s.step
}

func (l *lookout) sees(b *Board) bool {
	if b.luck != l.mark.luck {
		return false
	}
	mark := l.mark.cells[:len(b.cells)]
	for i, w := range b.cells {
		if w != mark[i] {
			l.telltale = i
			return false
		}
	}
	return true
}

// NewSeer returns a Seer for the future of b as it is now. Later changes to b do not affect it.
func NewSeer(b *Board) *Seer {
	s := new(Seer)
	s.Reset(b)
	return s
}

// Reset starts again on another board, with no limit. It allocates only if that
// board needs more memory than any before.
func (s *Seer) Reset(b *Board) {
	s.ahead.CopyFrom(b)
	s.behind.CopyFrom(b)
	s.ahead.generation = 0
	s.phase, s.fate = searching, Fate{}
	s.origin, s.limit, s.giveUp = b.generation, math.MaxInt64, math.MaxInt64

	lap := int64(min(max(4*lcm(b.config.Width, b.config.Height), minLapSpan), maxLapSpan))
	for i, span := range [...]int64{forAsh: ashSpan, forGliders: lap, forAny: 4 * lap} {
		l := &s.lookouts[i]
		l.span, l.telltale = span, 0
		l.mark.take(&s.ahead)
		l.before.take(&s.ahead)
	}
}

func lcm(a, b int) int {
	divisor := a
	for rest := b; rest != 0; {
		divisor, rest = rest, divisor%rest
	}
	return a / divisor * b
}

// Limit makes the Seer report a fate only if that begins within the given number
// of generations, and otherwise finish with Running. Call it before [Seer.Look].
//
// A cycle that begins within the limit counts even if it comes round later. No
// amount of work could rule out every period, so the Seer looks past the limit
// for as many generations again, and for at least 65,536 (fewer on boards larger
// than 512x512, down to 1,024 on the largest). Only a longer period can be missed.
// Under a [Family.Smooth] rule it looks only 64 generations further.
func (s *Seer) Limit(generations int64) {
	s.limit = min(max(generations, 0), math.MaxInt64/2)
	area := int64(s.ahead.config.Width) * int64(s.ahead.config.Height)
	s.giveUp = s.limit + max(s.limit, min(minPatience, maxPatientWork/area))
	if s.ahead.smooth {
		s.giveUp = s.limit + minLapSpan
	}
}

// Look works for at most the given number of steps. Once it knows, it returns the
// fate and true, and goes on doing so. It does not allocate.
func (s *Seer) Look(steps int) (Fate, bool) {
	for ; steps > 0 && s.phase != finished; steps-- {
		switch s.phase {
		case searching:
			s.search()
		case leading:
			s.ahead.Step()
			if s.ahead.generation-s.behind.generation == s.fate.Period {
				s.phase = tracing
			}
		default:
			s.trace()
		}
	}
	if s.phase != finished {
		return Fate{}, false
	}
	return s.fate, true
}

func (s *Seer) search() {
	b := &s.ahead
	// If the fate begins by the limit, then the generation at the limit is on the
	// cycle. So that is the last mark for long periods, and it is kept to the end.
	if b.generation == s.limit {
		s.lookouts[forAny].mark.take(b)
		s.lookouts[forAny].span = math.MaxInt64
	}
	b.Step()
	for i := range s.lookouts {
		l := &s.lookouts[i]
		if b.cells[l.telltale] == l.mark.cells[l.telltale] && l.sees(b) {
			s.fate.Period, s.phase = b.generation-l.mark.step, leading
			l.before.restore(&s.ahead)
			l.before.restore(&s.behind)
			return
		}
		if b.generation-l.mark.step == l.span {
			if i == forAny {
				l.span *= 2
			} else {
				l.before, l.mark = l.mark, l.before
			}
			l.mark.take(b)
		}
	}
	if b.generation == s.giveUp {
		s.phase = finished
	}
}

// trace moves one of the two boards on by a step, or finds that they have met.
func (s *Seer) trace() {
	switch {
	case s.ahead.generation-s.behind.generation > s.fate.Period:
		s.behind.Step()
	case s.behind.generation > s.limit:
		s.fate, s.phase = Fate{}, finished
	case !s.ahead.sameState(&s.behind):
		s.ahead.Step()
	default:
		s.fate.Kind, s.fate.Since, s.phase = Cycle, s.origin+s.behind.generation, finished
		if s.fate.Period == 1 {
			s.fate.Kind = Extinct
			if slices.ContainsFunc(s.behind.cells, func(w word) bool { return w != 0 }) {
				s.fate.Kind = Still
			}
		}
	}
}

// Horizon returns a generation before which the run is known not to settle into
// a short period. A period is short if it is at most 64, or at most the time that
// a glider takes to come round a wrapped board of this size, up to 1,024. Once
// the fate is known, the horizon is its Since.
func (s *Seer) Horizon() int64 {
	if s.phase == finished && s.fate.Kind != Running {
		return s.fate.Since
	}
	return s.origin + s.lookouts[forGliders].before.step
}
