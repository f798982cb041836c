package staging

import (
	"image"

	"lifepanel/engine"
	"lifepanel/patterns"
)

// methuselahWorlds gives the box, around the cells of each methuselah of the
// library, in which it settles when it does on an endless plane and leaves the same
// ash. With open edges that needs room for all the ash, but so little more that the
// last glider has left by then. TestMethuselahWorlds derives a row that is wrong or missing.
var methuselahWorlds = map[string]image.Rectangle{
	"r-pentomino":  image.Rect(-66, -43, 95, 60),
	"acorn":        image.Rect(-138, -152, 78, 111),
	"b-heptomino":  image.Rect(-30, -35, 25, 63),
	"pi-heptomino": image.Rect(-51, -40, 54, 49),
	"thunderbird":  image.Rect(-45, -39, 48, 47),
	"century":      image.Rect(-40, -36, 46, 46),
	"herschel":     image.Rect(-24, -29, 56, 37),
}

// libraryWorld returns the room for a pattern of the library, whose needs are known without a survey.
func libraryWorld(p *patterns.Pattern, o Options) world {
	if box, ok := methuselahWorlds[p.Name]; ok && p.Family == patterns.Methuselah {
		w := world{box.Size(), engine.Open, box}
		if o.KeepEdges {
			w.edges = o.Config.Edges
		}
		return w
	}
	size := atLeast(sizeOf(o.Config), p.Needs())
	if p.Family == patterns.Replicator && o.Auto {
		size = atLeast(size, image.Pt(soupSide, soupSide))
	}
	return world{size, o.Config.Edges, p.Box}
}

// Script says how to play a pattern of the library so that its point is seen.
type Script struct {
	// SlowUntil is the generation up to which it is played slowly, or 0.
	SlowUntil int64
	// PauseAt is the generation at which it stands for a moment, or 0.
	PauseAt int64
	// Bounds holds the live cells of every generation up to SlowUntil, or is empty if that is 0.
	Bounds image.Rectangle
	// Machine is zero unless the pattern is one that has to be watched at a certain place.
	Machine Machine
}

// Machine says where to look at a pattern that goes on working, in cells.
type Machine struct {
	// Whole is all of it, and Focus the part to show on a panel too small for that.
	Whole, Focus image.Rectangle
	// Output is where the answer of a gate passes, and is empty for anything else.
	Output image.Rectangle
}

var (
	notGate = Machine{image.Rect(0, 0, 43, 31), image.Rect(22, 8, 38, 24), image.Rect(30, 16, 36, 22)}
	andGate = Machine{image.Rect(0, 0, 56, 53), image.Rect(40, 14, 56, 30), image.Rect(49, 15, 55, 21)}
	// machines are measured from the corner of the pattern's live cells.
	machines = map[string]Machine{
		"not-gate-0": notGate, "not-gate-1": notGate,
		"and-gate-00": andGate, "and-gate-01": andGate, "and-gate-10": andGate, "and-gate-11": andGate,
		"gun-and-eater": {Whole: image.Rect(0, 0, 38, 24), Focus: image.Rect(22, 8, 38, 24)},
	}
)

// moments gives the generation that a pattern's description is about, where that is not the one at which it settles.
var moments = map[string]int64{
	"highlife-replicator": 15,
	"fredkin-glider":      8,
	"fredkin-cross":       4,
	"one-cell-replicator": 2,
	"gun-from-gliders":    30,
}

const (
	// longestSlow is the most generations that are played slowly.
	longestSlow = 40
	// slowOpening is how many are, of a run that is longer than that.
	slowOpening = 10
	// An end to pause at is looked for up to generation latestPause, for at most scriptSteps.
	latestPause = 150
	scriptSteps = 512
)

// scriptFor works out the script of a pattern on its board, which it only reads.
func scriptFor(p *patterns.Pattern, b *engine.Board) Script {
	if p.Family != patterns.Experiment && p.Family != patterns.Methuselah && p.Family != patterns.Replicator {
		return Script{}
	}
	if m, ok := machines[p.Name]; ok {
		corner := liveBounds(b).Min
		return Script{Machine: Machine{m.Whole.Add(corner), m.Focus.Add(corner), m.Output.Add(corner)}}
	}
	s := Script{PauseAt: moments[p.Name]}
	if s.PauseAt == 0 {
		seer := engine.NewSeer(b)
		seer.Limit(latestPause)
		fate, known := seer.Look(int(min(scriptSteps, 2*surveyWork/b.StepCost())))
		switch {
		case p.Family == patterns.Experiment && (b.Config().Edges == engine.Open || fate.Period > 2):
			return Script{} // guns at work, whose point is that they go on
		case known && fate.Kind != engine.Running && (fate.Since <= longestSlow || fate.Kind == engine.Extinct):
			s.PauseAt = fate.Since
		}
	}
	if s.SlowUntil = s.PauseAt; s.SlowUntil == 0 || s.SlowUntil > longestSlow {
		s.SlowUntil = slowOpening
	}
	ahead := b.Clone()
	for range s.SlowUntil + 1 {
		s.Bounds = s.Bounds.Union(liveBounds(ahead))
		ahead.Step()
	}
	return s
}
