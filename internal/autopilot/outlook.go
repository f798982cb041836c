package autopilot

import (
	"math/bits"

	"lifepanel/engine"
	"lifepanel/internal/autopilot/census"
)

// horizon is how many generations ahead a run's end is looked for. A run with
// no end that near is taken never to settle.
const horizon = 100_000

// longestEncore is the most generations of a lively cycle that are shown.
const longestEncore = 1024

// largestCensus is the most live cells among which rare objects are looked for.
// A census cannot be cut into slices, and a larger one would hold up the pilot's other work.
const largestCensus = 10_000

// Outlook is the future of a run.
type Outlook struct {
	// Fate is engine.Running if the run does not settle within the horizon.
	Fate engine.Fate
	// Over is the generation from which there is nothing new to see. It is
	// Fate.Since, or one period later if the cycle itself is the show, as under
	// the parity rules. Life has no such cycles.
	Over int64
	// Ash says that the run ends in nothing, or mostly in still lifes and
	// blinkers. A gun that fires for ever, or a spaceship, is no ash.
	Ash bool
	// Rarest is the rarest object that a Life run ends with, if that is worth pointing out.
	Rarest *census.Object
	// Signature tells this run's ending from others.
	Signature Signature
}

// foresight works out an Outlook in slices of any length.
type foresight struct {
	board   *engine.Board
	seer    *engine.Seer // nil if the board is too large, or has a smoothSeer
	smooth  *smoothSeer
	judge   *judge // of the final cycle, once the board is there
	origin  int64  // the board's generation when it was handed over
	cost    int64  // so far, as [engine.Board.StepCost] counts
	outlook Outlook
}

// largestForeseen keeps a Seer, which holds ten copies of a board's bits, to about 10 MB.
// Only a very large world with a maximum age or many states has more, and it is taken never to settle.
const largestForeseen = 7 << 20

// bitsIn returns about how many bits a board needs for its states and ages.
func bitsIn(c engine.Config) int {
	ages := bits.Len(uint(c.MaxAge))
	if c.Rule.Family().StateKind() == engine.LayerStates {
		ages *= 2
	}
	return c.Width * c.Height * (bits.Len(uint(c.Rule.States()-1)) + ages)
}

// newForesight takes the board over.
func newForesight(b *engine.Board) *foresight {
	if bitsIn(b.Config()) > largestForeseen {
		return &foresight{board: b}
	}
	if b.Rule().Family().Smooth() {
		return &foresight{board: b, smooth: newSmoothSeer(b)}
	}
	seer := engine.NewSeer(b)
	seer.Limit(horizon)
	return &foresight{board: b, seer: seer, origin: b.Generation()}
}

// work looks about that many generations further, and reports whether the outlook is complete.
func (f *foresight) work(generations int) bool {
	if f.smooth != nil {
		fate, known := f.smooth.look(generations)
		f.outlook = Outlook{Fate: fate, Over: fate.Since, Ash: fate.Kind != engine.Running}
		return known
	}
	if f.seer == nil {
		return true
	}
	f.cost += int64(generations) * f.board.StepCost()
	fate, known := f.seer.Look(generations)
	if fate.Kind == engine.Running {
		return known
	}
	if f.judge == nil {
		for range min(fate.Since-f.board.Generation(), int64(generations)) {
			if fate.Since-f.origin >= endingLength {
				f.outlook.Signature.observe(f.board, fate.Since-f.board.Generation())
			}
			f.board.Step()
		}
		if f.board.Generation() < fate.Since {
			return false
		}
		f.judge = newJudge(f.board)
		f.judge.begin(f.board, min(fate.Period, longestEncore))
	}
	if !f.judge.watch(generations) {
		return false
	}
	config := f.board.Config()
	var objects []census.Object
	if f.board.Population() <= largestCensus {
		objects = census.Take(f.board)
	}
	f.outlook.Fate, f.outlook.Over, f.outlook.Ash = fate, fate.Since, fate.Period <= 2 || mostlyAtRest(f.board)
	if !f.outlook.Ash && !IsLife(config) && 2*f.judge.score > float64(f.judge.life) {
		f.outlook.Over += f.judge.life
	}
	// A ship that is half way through an open edge would pass for something new.
	// So would the halves of anything that lies across a twisted seam.
	leaving := config.Edges == engine.Open && !f.outlook.Ash || config.Edges > engine.Open
	if len(objects) > 0 && objects[0].Rare() && !leaving {
		f.outlook.Rarest = &objects[0]
	}
	return true
}

// IsLife reports whether a board runs Conway's rule unaltered.
func IsLife(config engine.Config) bool {
	return config.MaxAge == 0 && config.Rule == engine.Life()
}

// mostlyAtRest reports whether over half of the live cells are alive in every
// second generation for a while. It steps the board.
func mostlyAtRest(b *engine.Board) bool {
	const glances = 16 // enough for a glider to clear its own footprint
	var resting []uint64
	for y := range b.Height() {
		resting = append(resting, b.Marks(y)...)
	}
	population := 0
	for _, word := range resting {
		population += bits.OnesCount64(word)
	}
	count := 0
	for range glances {
		b.Advance(2)
		count = 0
		for y := range b.Height() {
			row := b.Marks(y)
			for x, word := range row {
				resting[y*len(row)+x] &= word
				count += bits.OnesCount64(resting[y*len(row)+x])
			}
		}
	}
	return 2*count > population
}
